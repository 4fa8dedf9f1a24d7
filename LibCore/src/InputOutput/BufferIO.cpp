#include <Wildmere/Core/InputOutput/BufferIO.h>

#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/Memory/Bytes.h>

#include <algorithm>
#include <utility>

namespace wm
{
BufferIO::BufferIO(Endian order) : BinaryIO("a buffer", order), mWritable(true) {}

BufferIO::BufferIO(std::span<const std::byte> bytes, std::string_view name, Endian order)
    : BinaryIO(std::string(name), order), mBytes(bytes), mWritable(false)
{
    SetSize(bytes.size());
}

std::vector<std::byte> BufferIO::TakeBytes()
{
    WM_ASSERT(mWritable, "{} is for reading", GetName());
    SetPosition(0);
    SetSize(0);
    mBytes = {};
    return std::exchange(mWritten, {});
}

void BufferIO::ReadAt(std::uint64_t position, std::span<std::byte> bytes)
{
    detail::CopyBytes(mBytes.subspan(position, bytes.size()), bytes.data());
}

void BufferIO::WriteAt(std::uint64_t position, std::span<const std::byte> bytes)
{
    WM_ASSERT(mWritable, "{} is for reading", GetName());
    mWritten.resize(std::max<std::size_t>(mWritten.size(), position + bytes.size()));
    detail::CopyBytes(bytes, std::span(mWritten).subspan(position).data());
    mBytes = mWritten;
}
} // namespace wm
