#include <Wildmere/Graphics/ImageProcessing/ImageTiling.h>

#include "ImageProcessing/TextureSize.h"

#include <algorithm>
#include <cstring>

namespace wm
{
namespace
{
std::int32_t DivideUp(std::int32_t count, std::int32_t by) noexcept
{
    return (count - 1) / by + 1;
}

std::int32_t FindLargestCube(std::int32_t maxSide) noexcept
{
    std::int32_t side = 1;
    while (std::int64_t{maxSide / (side + 1)} * (maxSide / (side + 1)) > side)
        ++side;
    return side;
}

Int2 ChooseTiles(const Int3& size, std::int32_t maxSide)
{
    if (std::min({size.x, size.y, size.z}) < 1)
        throw Error("an image of {} has no cells", Describe(size));
    const Int2 most{maxSide / size.x, maxSide / size.y};
    const std::int64_t mostSlices = std::min<std::int64_t>(std::int64_t{most.x} * most.y, maxSide);
    if (size.z == 1 && mostSlices == 0)
        throw Error("an image of {} is too large for the device, which allows sides of {}", Describe(size), maxSide);
    if (size.z > mostSlices)
        throw Error("a volume of {0} is too large for the device, whose textures have sides of {1}: there may be {2} "
                    "slices of that size, and the largest cube is {3}x{3}x{3}",
                    Describe(size), maxSide, mostSlices, FindLargestCube(maxSide));
    const double square = std::sqrt(static_cast<double>(size.z) * size.y / size.x);
    const std::int32_t across =
        std::clamp(static_cast<std::int32_t>(std::lround(square)), DivideUp(size.z, most.y), std::min(most.x, size.z));
    return {across, DivideUp(size.z, across)};
}

/// Calls `visit(volumeOffset, tiledOffset, bytes)` for each row of cells.
template <class Visit>
void ForEachRow(const ImageTiling& tiling, TextureFormat format, const Visit& visit)
{
    const std::size_t texelBytes = GetInfo(format).blockBytes;
    const auto width = static_cast<std::size_t>(tiling.GetSize().x);
    const auto tiledWidth = static_cast<std::size_t>(tiling.GetTextureSize().x);
    for (std::size_t index = 0; index < tiling.GetCellCount(); index += width)
    {
        const auto [x, y] = tiling.CellToTexel(tiling.IndexToCell(index));
        const std::size_t texel = static_cast<std::size_t>(y) * tiledWidth + static_cast<std::size_t>(x);
        visit(index * texelBytes, texel * texelBytes, width * texelBytes);
    }
}

void RequirePlainTexels(const Texture& texture)
{
    if (!texture.HasData() || GetInfo(texture.GetFormat()).blockSide > 1)
        throw Error("the texture '{}' is compressed, or has no copy in system memory", texture.GetName());
}
} // namespace

ImageTiling::ImageTiling(const Int3& size, std::uint32_t maxSide)
    : mSize(size), mTiles(ChooseTiles(size, static_cast<std::int32_t>(std::min(maxSide, 1U << 30U))))
{
}

std::size_t ImageTiling::GetCellCount() const noexcept
{
    return CellToIndex({0, 0, mSize.z});
}

std::size_t ImageTiling::CellToIndex(const Int3& cell) const noexcept
{
    return static_cast<std::size_t>(cell.x + mSize.x * (cell.y + std::int64_t{mSize.y} * cell.z));
}

Int3 ImageTiling::IndexToCell(std::size_t index) const noexcept
{
    const auto row = static_cast<std::int64_t>(index) / mSize.x;
    return {static_cast<std::int32_t>(static_cast<std::int64_t>(index) % mSize.x),
            static_cast<std::int32_t>(row % mSize.y), static_cast<std::int32_t>(row / mSize.y)};
}

Int2 ImageTiling::CellToTexel(const Int3& cell) const noexcept
{
    return {cell.z % mTiles.x * mSize.x + cell.x, cell.z / mTiles.x * mSize.y + cell.y};
}

Int3 ImageTiling::TexelToCell(const Int2& texel) const noexcept
{
    return {texel.x % mSize.x, texel.y % mSize.y, texel.y / mSize.y * mTiles.x + texel.x / mSize.x};
}

Texture2DPtr ImageTiling::CreateTiledImage(const Texture& volume) const
{
    RequireShape(volume, TextureType::Texture3D, mSize);
    RequirePlainTexels(volume);
    Texture2DPtr tiled = MakeTexture(volume.GetFormat(), GetTextureSize());
    ForEachRow(*this, volume.GetFormat(),
               [from = volume.GetData(), to = tiled->Edit()](std::size_t cell, std::size_t texel, std::size_t bytes) {
                   std::memcpy(&to[texel], &from[cell], bytes);
               });
    return tiled;
}

Texture3DPtr ImageTiling::CreateVolume(const Texture& tiled) const
{
    RequireShape(tiled, TextureType::Texture2D, {GetTextureSize().x, GetTextureSize().y, 1});
    RequirePlainTexels(tiled);
    Texture3DPtr volume = MakeTexture(tiled.GetFormat(), mSize);
    ForEachRow(*this, tiled.GetFormat(),
               [from = tiled.GetData(), to = volume->Edit()](std::size_t cell, std::size_t texel, std::size_t bytes) {
                   std::memcpy(&to[cell], &from[texel], bytes);
               });
    return volume;
}

Texture2DPtr ImageTiling::CreateOffsetTexture() const
{
    Texture2DPtr offsets = MakeTexture(TextureFormat::RG32F, Int2{mSize.z, 1});
    offsets->SetName("tile offsets");
    for (std::int32_t z = 0; z < mSize.z; ++z)
    {
        const auto [x, y] = CellToTexel({0, 0, z});
        offsets->SetTexel({static_cast<float>(x), static_cast<float>(y)}, static_cast<std::uint32_t>(z));
    }
    return offsets;
}
} // namespace wm
