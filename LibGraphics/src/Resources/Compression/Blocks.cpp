#include "Resources/Compression/Blocks.h"

#include "Resources/Compression/Codecs.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/Threading/ParallelFor.h>

#include <algorithm>
#include <cstring>

namespace wm::bc
{
namespace
{
/// Calls `visit(block, x, y)` with the index and the top left texel of each block, on all cores.
void ForEachBlock(Size size, const std::function<void(std::size_t, std::size_t, std::size_t)>& visit)
{
    constexpr std::size_t blocksPerJob = 256;
    const std::size_t columns = (size.width + 3) / 4;
    ParallelFor(columns * ((size.height + 3) / 4), blocksPerJob, [&](std::size_t begin, std::size_t end) {
        for (std::size_t block = begin; block < end; ++block)
            visit(block, block % columns * 4, block / columns * 4);
    });
}

template <class Block, class Texel>
void DecodeWith(Tile<Texel> (*decode)(Block) noexcept, Size size, std::span<const std::byte> blocks,
                std::span<std::byte> texels)
{
    ForEachBlock(size, [&](std::size_t index, std::size_t x, std::size_t y) {
        Block block{};
        std::memcpy(&block, &blocks[index * sizeof block], sizeof block);
        const Tile<Texel> tile = decode(block);
        const std::size_t rowBytes = std::min<std::size_t>(4, size.width - x) * sizeof(Texel);
        for (std::size_t row = 0; row < 4 && y + row < size.height; ++row)
            std::memcpy(&texels[((y + row) * size.width + x) * sizeof(Texel)], &tile[4 * row], rowBytes);
    });
}

/// Beyond the image, its edges are repeated.
template <class Block, class Texel>
void EncodeWith(Block (*encode)(const Tile<Texel>&), Size size, std::span<const std::byte> texels,
                std::span<std::byte> blocks)
{
    ForEachBlock(size, [&](std::size_t index, std::size_t x, std::size_t y) {
        Tile<Texel> tile{};
        for (std::size_t i = 0; i < tile.size(); ++i)
        {
            const std::size_t texel =
                std::min(y + i / 4, size.height - 1) * size.width + std::min(x + i % 4, size.width - 1);
            std::memcpy(&tile[i], &texels[texel * sizeof(Texel)], sizeof(Texel));
        }
        const Block block = encode(tile);
        std::memcpy(&blocks[index * sizeof block], &block, sizeof block);
    });
}
} // namespace

void DecodeImage(TextureFormat format, Size size, std::span<const std::byte> blocks, std::span<std::byte> texels,
                 Sign sign)
{
    WM_ASSERT(GetInfo(format).blockSide > 1, "{} is not compressed", GetInfo(format).name);
    using enum TextureFormat;
    const auto run = [&](auto decode) { DecodeWith(decode, size, blocks, texels); };
    switch (format)
    {
    case BC1:
    case BC1Srgb: run(DecodeBc1); break;
    case BC2:
    case BC2Srgb: run(DecodeBc2); break;
    case BC3:
    case BC3Srgb: run(DecodeBc3); break;
    case BC4: sign == Sign::Signed ? run(DecodeSignedBc4) : run(DecodeBc4); break;
    case BC5: sign == Sign::Signed ? run(DecodeSignedBc5) : run(DecodeBc5); break;
    case BC6H: run(sign == Sign::Signed ? DecodeSignedBc6h : DecodeBc6h); break;
    default: run(DecodeBc7); break;
    }
}

void EncodeImage(TextureFormat format, Size size, std::span<const std::byte> texels, std::span<std::byte> blocks)
{
    WM_ASSERT(GetInfo(format).blockSide > 1, "{} is not compressed", GetInfo(format).name);
    using enum TextureFormat;
    const auto run = [&](auto encode) { EncodeWith(encode, size, texels, blocks); };
    switch (format)
    {
    case BC1:
    case BC1Srgb: run(EncodeBc1); break;
    case BC2:
    case BC2Srgb: run(EncodeBc2); break;
    case BC3:
    case BC3Srgb: run(EncodeBc3); break;
    case BC4: run(EncodeBc4); break;
    case BC5: run(EncodeBc5); break;
    case BC6H: run(EncodeBc6h); break;
    default: run(EncodeBc7); break;
    }
}
} // namespace wm::bc
