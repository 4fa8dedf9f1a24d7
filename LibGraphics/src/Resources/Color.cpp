#include <Wildmere/Graphics/Resources/Color.h>

#include "Resources/ByteTables.h"
#include "Resources/Components.h"
#include "Resources/SmallFloat.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/Diagnostics/Error.h>

#include <algorithm>
#include <cstring>

namespace wm
{
namespace
{
template <std::size_t Channels>
void DecodeColorBytes(bool srgb, const std::byte* texel, std::span<Float4> colors)
{
    const auto& color = ByteTables::Get().GetDecoder(srgb);
    const auto& alpha = ByteTables::Get().GetDecoder(false);
    for (Float4& decoded : colors)
    {
        const auto at = [texel](std::size_t channel) { return std::to_integer<std::size_t>(texel[channel]); };
        decoded = {color[at(0)], color[at(1)], color[at(2)], Channels == 4 ? alpha[at(3)] : 1.0f};
        texel += Channels;
    }
}

template <std::size_t Channels>
void EncodeColorBytes(bool srgb, std::span<const Float4> colors, std::byte* texel)
{
    const ByteTables& tables = ByteTables::Get();
    const auto encode = [&](float value) { return srgb ? tables.EncodeSrgb(value) : Quantize(value, 255.0f); };
    for (const Float4& color : colors)
    {
        const std::uint32_t word =
            encode(color.x) | encode(color.y) << 8U | encode(color.z) << 16U | Quantize(color.w, 255.0f) << 24U;
        std::memcpy(texel, &word, Channels);
        texel += Channels;
    }
}

Float4 UnpackWord(TextureFormat format, std::uint32_t word) noexcept
{
    if (format == TextureFormat::RG11B10F)
        return {SmallFloat<6>::Decode(word), SmallFloat<6>::Decode(word >> 11U), SmallFloat<5>::Decode(word >> 22U), 1};
    const auto tenBits = [word](std::uint32_t shift) { return static_cast<float>(word >> shift & 1023U) / 1023.0f; };
    return {tenBits(0), tenBits(10), tenBits(20), static_cast<float>(word >> 30U) / 3.0f};
}

/// As devices do it: negative values become 0, and finite ones stay finite.
template <std::uint32_t MantissaBits>
std::uint32_t PackUnsignedFloat(float value) noexcept
{
    using Small = SmallFloat<MantissaBits>;
    const std::uint32_t bits = value < 0.0f ? 0 : Small::Encode(value);
    return std::isfinite(value) ? std::min(bits, Small::msInfinity - 1) : bits;
}

std::uint32_t PackWord(TextureFormat format, const Float4& color) noexcept
{
    if (format == TextureFormat::RG11B10F)
        return PackUnsignedFloat<6>(color.x) | PackUnsignedFloat<6>(color.y) << 11U |
               PackUnsignedFloat<5>(color.z) << 22U;
    return Quantize(color.x, 1023.0f) | Quantize(color.y, 1023.0f) << 10U | Quantize(color.z, 1023.0f) << 20U |
           Quantize(color.w, 3.0f) << 30U;
}

/// Of a format whose channels are whole bytes, with no sRGB curve.
AttributeTypeInfo GetChannelLayout(TextureFormat format) noexcept
{
    const TextureFormatInfo& info = GetInfo(format);
    const auto layout = [&](ComponentType component, bool normalized) {
        return AttributeTypeInfo{component, info.channels, info.blockBytes, normalized};
    };
    if (format == TextureFormat::R16F || format == TextureFormat::RG16F || format == TextureFormat::RGBA16F)
        return layout(ComponentType::Float16, false);
    switch (info.blockBytes / info.channels)
    {
    case 1: return layout(ComponentType::UInt8, true);
    case 2: return layout(ComponentType::UInt16, true);
    default: return layout(ComponentType::Float32, false);
    }
}

void CheckConvertible(const TextureFormatInfo& info, std::size_t bytes, std::size_t colors)
{
    if (info.blockSide > 1)
        throw Error("the texels of the compressed format {} cannot be converted", info.name);
    WM_ASSERT(bytes == colors * info.blockBytes, "{} bytes are not {} texels of {}", bytes, colors, info.name);
}
} // namespace

float SrgbToLinear(float encoded) noexcept
{
    const double wide = encoded;
    return static_cast<float>(wide <= 0.04045 ? wide / 12.92 : std::pow((wide + 0.055) / 1.055, 2.4));
}

float LinearToSrgb(float linear) noexcept
{
    const double wide = linear;
    return static_cast<float>(wide <= 0.0031308 ? wide * 12.92 : 1.055 * std::pow(wide, 1.0 / 2.4) - 0.055);
}

Float4 SrgbColor(std::uint8_t red, std::uint8_t green, std::uint8_t blue, std::uint8_t alpha) noexcept
{
    const auto& linear = ByteTables::Get().GetDecoder(true);
    return {linear[red], linear[green], linear[blue], static_cast<float>(alpha) / 255.0f};
}

std::uint16_t FloatToHalf(float value) noexcept
{
    return static_cast<std::uint16_t>((std::signbit(value) ? 0x8000U : 0U) | SmallFloat<10>::Encode(value));
}

float HalfToFloat(std::uint16_t half) noexcept
{
    const float magnitude = SmallFloat<10>::Decode(half);
    return half >= 0x8000U ? -magnitude : magnitude;
}

void DecodeTexels(TextureFormat format, std::span<const std::byte> texels, std::span<Float4> colors)
{
    const TextureFormatInfo& info = GetInfo(format);
    CheckConvertible(info, texels.size(), colors.size());
    switch (format)
    {
    case TextureFormat::RGB8:
    case TextureFormat::RGB8Srgb: DecodeColorBytes<3>(info.srgb, texels.data(), colors); break;
    case TextureFormat::RGBA8:
    case TextureFormat::RGBA8Srgb: DecodeColorBytes<4>(info.srgb, texels.data(), colors); break;
    case TextureFormat::RGB10A2:
    case TextureFormat::RG11B10F:
        for (std::size_t i = 0; i < colors.size(); ++i)
        {
            std::uint32_t word = 0;
            std::memcpy(&word, &texels[i * sizeof word], sizeof word);
            colors[i] = UnpackWord(format, word);
        }
        break;
    default: DecodeComponents(GetChannelLayout(format), texels.data(), colors); break;
    }
}

void EncodeTexels(TextureFormat format, std::span<const Float4> colors, std::span<std::byte> texels)
{
    const TextureFormatInfo& info = GetInfo(format);
    CheckConvertible(info, texels.size(), colors.size());
    switch (format)
    {
    case TextureFormat::RGB8:
    case TextureFormat::RGB8Srgb: EncodeColorBytes<3>(info.srgb, colors, texels.data()); break;
    case TextureFormat::RGBA8:
    case TextureFormat::RGBA8Srgb: EncodeColorBytes<4>(info.srgb, colors, texels.data()); break;
    case TextureFormat::RGB10A2:
    case TextureFormat::RG11B10F:
        for (std::size_t i = 0; i < colors.size(); ++i)
        {
            const std::uint32_t word = PackWord(format, colors[i]);
            std::memcpy(&texels[i * sizeof word], &word, sizeof word);
        }
        break;
    default: EncodeComponents(GetChannelLayout(format), colors, texels.data()); break;
    }
}
} // namespace wm
