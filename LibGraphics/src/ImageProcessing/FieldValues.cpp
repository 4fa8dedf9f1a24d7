#include "ImageProcessing/FieldValues.h"

#include "ImageProcessing/TextureSize.h"

#include <array>
#include <cstring>

namespace wm
{
namespace
{
TextureFormat GetFloatFormat(std::size_t channels) noexcept
{
    using enum TextureFormat;
    return std::array{R32F, RG32F, RGBA32F, RGBA32F}[channels - 1];
}

/// Calls `visit(index, x, y)` with each cell's index and texel.
template <class Visit>
void ForEachTiledCell(const ImageTiling& tiling, const Visit& visit)
{
    const auto width = static_cast<std::uint32_t>(tiling.GetSize().x);
    for (std::size_t row = 0; row < tiling.GetCellCount(); row += width)
    {
        const Int2 first = tiling.CellToTexel(tiling.IndexToCell(row));
        for (std::uint32_t x = 0; x < width; ++x)
            visit(row + x, static_cast<std::uint32_t>(first.x) + x, static_cast<std::uint32_t>(first.y));
    }
}
} // namespace

Texture2DPtr TileValues(const ImageTiling& tiling, std::span<const float> values, std::size_t channels)
{
    Texture2DPtr tiled = MakeTexture(GetFloatFormat(channels), tiling.GetTextureSize());
    const std::span<std::byte> bytes = tiled->Edit();
    const std::size_t rowBytes = tiled->GetRowBytes();
    const std::size_t texelBytes = GetInfo(tiled->GetFormat()).blockBytes;
    ForEachTiledCell(tiling, [&](std::size_t index, std::uint32_t x, std::uint32_t y) {
        std::memcpy(&bytes[y * rowBytes + x * texelBytes], &values[index * channels], channels * sizeof(float));
    });
    return tiled;
}

std::vector<float> ListValues(const ImageTiling& tiling, const Texture& tiled)
{
    const std::size_t channels = GetInfo(tiled.GetFormat()).channels;
    const std::size_t cellBytes = channels * sizeof(float);
    const std::span<const std::byte> bytes = tiled.GetData();
    const std::size_t rowBytes = tiled.GetRowBytes();
    const bool holdsFloats = tiled.GetFormat() == GetFloatFormat(channels);
    std::vector<float> values(tiling.GetCellCount() * channels);
    ForEachTiledCell(tiling, [&](std::size_t index, std::uint32_t x, std::uint32_t y) {
        if (holdsFloats)
        {
            std::memcpy(&values[index * channels], &bytes[y * rowBytes + x * cellBytes], cellBytes);
            return;
        }
        const Float4 texel = tiled.GetTexel(x, y);
        std::memcpy(&values[index * channels], &texel, cellBytes);
    });
    return values;
}
} // namespace wm
