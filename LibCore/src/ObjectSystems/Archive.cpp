#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <algorithm>

namespace wm
{
std::size_t Archive::Count(std::size_t count)
{
    std::uint64_t wide = count;
    Transfer(wide);
    Expect(wide, 1);
    return static_cast<std::size_t>(wide);
}

void Archive::TransferReference(ObjectPtr&, Ownership)
{
    throw Error("this archive holds plain values only, and was given a reference to an object");
}

void Archive::Transfer(bool& value)
{
    std::uint8_t byte = value ? 1 : 0;
    Transfer(byte);
    if (IsLoading())
        value = byte != 0;
}

void ByteWriter::TransferBytes(std::span<std::byte> bytes)
{
    mBytes.insert(mBytes.end(), bytes.begin(), bytes.end());
}

void ByteReader::TransferBytes(std::span<std::byte> bytes)
{
    Expect(bytes.size(), 1);
    std::ranges::copy(mBytes.subspan(mOffset, bytes.size()), bytes.begin());
    mOffset += bytes.size();
}

void ByteReader::Expect(std::uint64_t count, std::size_t bytesEach)
{
    if (count > GetRemaining() / bytesEach)
        throw Error("the data is cut short: {} values are expected at byte {}, where {} bytes remain", count, mOffset,
                    GetRemaining());
}
} // namespace wm
