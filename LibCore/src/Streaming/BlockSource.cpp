#include "Streaming/BlockSource.h"

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Core/InputOutput/FileHeader.h>

#include <vector>

namespace wm
{
void BlockSource::Read(const StoredBlock& block, std::span<std::byte> bytes)
{
    {
        const std::scoped_lock lock(mMutex);
        mInput->SetPosition(block.offset);
        mInput->Read(bytes);
    }
    if (detail::ComputeChecksum({bytes}) != block.checksum)
        throw Error("{}: the file is damaged: the {} bytes from byte {} do not match their checksum", mInput->GetName(),
                    block.size, block.offset);
}

void BlockSource::Verify(const StoredBlock& block)
{
    std::vector<std::byte> bytes(block.size);
    Read(block, bytes);
}
} // namespace wm
