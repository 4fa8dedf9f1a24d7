#include <Wildmere/Core/InputOutput/BinaryIO.h>

#include <Wildmere/Core/Diagnostics/Error.h>

#include <algorithm>
#include <vector>

namespace wm
{
namespace
{
void SwapEach(std::span<std::byte> bytes, std::size_t bytesEach) noexcept
{
    for (std::size_t first = 0; first < bytes.size(); first += bytesEach)
        std::ranges::reverse(bytes.subspan(first, bytesEach));
}
} // namespace

void BinaryIO::SetPosition(std::uint64_t position)
{
    if (position > mSize)
        throw Error("{}: byte {} is beyond its {} bytes", mName, position, mSize);
    mPosition = position;
}

void BinaryIO::ReadNumbers(std::span<std::byte> bytes, std::size_t bytesEach)
{
    if (bytes.size() > mSize - mPosition)
        throw Error("{}: it is cut short: {} bytes are expected at byte {}, where {} remain", mName, bytes.size(),
                    mPosition, mSize - mPosition);
    ReadAt(mPosition, bytes);
    mPosition += bytes.size();
    if (mOrder != Endian::native && bytesEach > 1)
        SwapEach(bytes, bytesEach);
}

void BinaryIO::WriteNumbers(std::span<const std::byte> bytes, std::size_t bytesEach)
{
    std::vector<std::byte> swapped;
    if (mOrder != Endian::native && bytesEach > 1)
    {
        swapped.assign(bytes.begin(), bytes.end());
        SwapEach(swapped, bytesEach);
        bytes = swapped;
    }
    WriteAt(mPosition, bytes);
    mPosition += bytes.size();
    mSize = std::max(mSize, mPosition);
}
} // namespace wm
