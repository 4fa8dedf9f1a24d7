#include "Resources/Compression/Codecs.h"

#include "Resources/Compression/Fitting.h"

#include <algorithm>
#include <cstring>

#if !defined(__clang_analyzer__) // the library's code is not ours to lint
#define STB_DXT_STATIC
#define STB_DXT_IMPLEMENTATION
#endif
#include <stb_dxt.h>

namespace wm::bc
{
namespace
{
constexpr std::array<std::uint32_t, 3> gRgb565Bits{5, 6, 5};

/// Calls one of stb_dxt's functions.
template <class Block>
Block Compress(auto function, const auto& texels, auto... settings)
{
    Block block{};
    function(reinterpret_cast<unsigned char*>(&block), reinterpret_cast<const unsigned char*>(texels.data()),
             settings...);
    return block;
}

bool IsHole(const Rgba8& texel) noexcept
{
    return texel[3] < 128;
}

Segment SnapToRgb565(Segment ends) noexcept
{
    for (Float4& end : ends)
    {
        for (std::size_t channel = 0; channel < 3; ++channel)
            end[channel] = SnapByte(end[channel], gRgb565Bits[channel]);
    }
    return ends;
}

std::uint32_t PackRgb565(const Float4& color) noexcept
{
    std::uint32_t packed = 0;
    for (std::size_t channel = 0; channel < 3; ++channel)
        packed =
            packed << gRgb565Bits[channel] | static_cast<std::uint32_t>(color[channel]) >> (8 - gRgb565Bits[channel]);
    return packed;
}

/// The form with three colours and a hole, which stb_dxt never writes.
ShortBlock EncodeWithHoles(const Tile<Rgba8>& texels)
{
    const Rgba8 solid = std::ranges::max(texels, {}, [](const Rgba8& texel) { return texel[3]; });
    Tile<Float4> colors;
    for (std::size_t i = 0; i < texels.size(); ++i)
    {
        colors[i] = ToColor(IsHole(texels[i]) ? solid : texels[i]);
        colors[i].w = 0.0f;
    }
    constexpr std::array<std::uint8_t, 3> weights{0, 32, 64};
    const Fit fit = FitBlock(colors, GetPartition(1, 0), weights, SnapToRgb565);

    const std::uint32_t first = PackRgb565(fit.segments[0][0]);
    const std::uint32_t second = PackRgb565(fit.segments[0][1]);
    const auto codes = first <= second ? std::array<ShortBlock, 3>{0, 2, 1} : std::array<ShortBlock, 3>{1, 2, 0};
    ShortBlock block = std::min(first, second) | std::max(first, second) << 16U;
    for (std::size_t i = 0; i < texels.size(); ++i)
        block |= (IsHole(texels[i]) ? 3 : codes[fit.indices[i]]) << (32 + 2 * i);
    return block;
}
} // namespace

ShortBlock EncodeBc1(const Tile<Rgba8>& texels)
{
    return std::ranges::any_of(texels, IsHole) ? EncodeWithHoles(texels) : EncodeBc3(texels)[1];
}

LongBlock EncodeBc2(const Tile<Rgba8>& texels)
{
    LongBlock block{0, EncodeBc3(texels)[1]};
    for (std::size_t i = 0; i < texels.size(); ++i)
        block[0] |= ShortBlock{(texels[i][3] + 8U) / 17U} << (4 * i);
    return block;
}

LongBlock EncodeBc3(const Tile<Rgba8>& texels)
{
    constexpr int withAlpha = 1;
    return Compress<LongBlock>(stb_compress_dxt_block, texels, withAlpha, STB_DXT_HIGHQUAL);
}

ShortBlock EncodeBc4(const Tile<std::uint8_t>& texels)
{
    return Compress<ShortBlock>(stb_compress_bc4_block, texels);
}

LongBlock EncodeBc5(const Tile<std::array<std::uint8_t, 2>>& texels)
{
    return Compress<LongBlock>(stb_compress_bc5_block, texels);
}
} // namespace wm::bc
