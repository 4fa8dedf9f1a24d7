#include "Resources/Compression/Codecs.h"

#include <Wildmere/Graphics/Resources/Color.h>

#include <algorithm>

namespace wm::bc
{
namespace
{
Rgba8 UnpackRgb565(std::uint32_t color) noexcept
{
    return {WidenToByte(color >> 11U, 5), WidenToByte(color >> 5U & 63U, 6), WidenToByte(color & 31U, 5), 255};
}

/// One part of `other` to `parts` of `color`.
Rgba8 MixColors(Rgba8 color, int parts, Rgba8 other) noexcept
{
    for (std::size_t channel = 0; channel < 3; ++channel)
        color[channel] = static_cast<std::uint8_t>((parts * color[channel] + other[channel] + 1) / (parts + 1));
    return color;
}

enum class Holes : std::uint8_t
{
    Never,
    IfEndsAscend ///< The fourth colour is then transparent black.
};

/// Two colours, and then two bits a texel.
Tile<Rgba8> DecodeColors(ShortBlock block, Holes holes) noexcept
{
    const auto first = static_cast<std::uint16_t>(block);
    const auto second = static_cast<std::uint16_t>(block >> 16U);
    const Rgba8 a = UnpackRgb565(first);
    const Rgba8 b = UnpackRgb565(second);
    const auto palette = holes == Holes::IfEndsAscend && first <= second
                             ? std::array{a, b, MixColors(a, 1, b), Rgba8{}}
                             : std::array{a, b, MixColors(a, 2, b), MixColors(b, 2, a)};
    Tile<Rgba8> texels{};
    for (std::size_t i = 0; i < texels.size(); ++i)
        texels[i] = palette[block >> (32 + 2 * i) & 3U];
    return texels;
}

/// Two bytes, and then three bits a texel. `finish` makes a texel of a value from `least` to `most`.
template <class Texel>
Tile<Texel> DecodeRamp(ShortBlock block, std::array<float, 2> ends, float least, float most,
                       Texel (*finish)(float)) noexcept
{
    const std::size_t steps = ends[0] > ends[1] ? 7 : 5;
    const float a = std::max(ends[0], least);
    const float b = std::max(ends[1], least);
    std::array<Texel, 8> palette{finish(a), finish(b), 0, 0, 0, 0, finish(least), finish(most)};
    for (std::size_t step = 1; step < steps; ++step)
        palette[step + 1] = finish(a + (b - a) * static_cast<float>(step) / static_cast<float>(steps));
    Tile<Texel> texels{};
    for (std::size_t i = 0; i < texels.size(); ++i)
        texels[i] = palette[block >> (16 + 3 * i) & 7U];
    return texels;
}

template <class Byte>
std::array<float, 2> GetRampEnds(ShortBlock block) noexcept
{
    return {static_cast<float>(static_cast<Byte>(block)), static_cast<float>(static_cast<Byte>(block >> 8U))};
}

template <class Channel>
Tile<std::array<Channel, 2>> Interleave(const Tile<Channel>& reds, const Tile<Channel>& greens) noexcept
{
    Tile<std::array<Channel, 2>> texels{};
    for (std::size_t i = 0; i < texels.size(); ++i)
        texels[i] = {reds[i], greens[i]};
    return texels;
}
} // namespace

Tile<Rgba8> DecodeBc1(ShortBlock block) noexcept
{
    return DecodeColors(block, Holes::IfEndsAscend);
}

Tile<Rgba8> DecodeBc2(LongBlock block) noexcept
{
    Tile<Rgba8> texels = DecodeColors(block[1], Holes::Never);
    for (std::size_t i = 0; i < texels.size(); ++i)
        texels[i][3] = WidenToByte(block[0] >> (4 * i) & 15U, 4);
    return texels;
}

Tile<Rgba8> DecodeBc3(LongBlock block) noexcept
{
    Tile<Rgba8> texels = DecodeColors(block[1], Holes::Never);
    const Tile<std::uint8_t> alphas = DecodeBc4(block[0]);
    for (std::size_t i = 0; i < texels.size(); ++i)
        texels[i][3] = alphas[i];
    return texels;
}

Tile<std::uint8_t> DecodeBc4(ShortBlock block) noexcept
{
    return DecodeRamp<std::uint8_t>(block, GetRampEnds<std::uint8_t>(block), 0.0f, 255.0f,
                                    [](float value) { return static_cast<std::uint8_t>(std::lrint(value)); });
}

Tile<std::uint16_t> DecodeSignedBc4(ShortBlock block) noexcept
{
    return DecodeRamp<std::uint16_t>(block, GetRampEnds<std::int8_t>(block), -127.0f, 127.0f,
                                     [](float value) { return FloatToHalf(value / 127.0f); });
}

Tile<std::array<std::uint8_t, 2>> DecodeBc5(LongBlock block) noexcept
{
    return Interleave(DecodeBc4(block[0]), DecodeBc4(block[1]));
}

Tile<std::array<std::uint16_t, 2>> DecodeSignedBc5(LongBlock block) noexcept
{
    return Interleave(DecodeSignedBc4(block[0]), DecodeSignedBc4(block[1]));
}
} // namespace wm::bc
