#include "Import/Textures/StoredFormat.h"

#include "Import/Textures/ImageFile.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/Memory/Bytes.h>
#include <Wildmere/Graphics/Resources/Color.h>

#include <algorithm>

namespace wm
{
namespace
{
/// A field's value is its share of its mask, so nothing need be shifted.
float UnpackField(std::uint64_t word, std::uint64_t mask, TexelCoding coding) noexcept
{
    if (coding == TexelCoding::BitFields)
        return static_cast<float>(word & mask) / static_cast<float>(mask);
    const std::uint64_t magnitude = mask & mask >> 1U;
    const float value = static_cast<float>(word & magnitude) - static_cast<float>(word & mask & ~magnitude);
    return std::max(value / static_cast<float>(std::max<std::uint64_t>(magnitude, 1)), -1.0f);
}

Float4 UnpackTexel(const StoredFormat& stored, std::span<const std::byte> bytes) noexcept
{
    Float4 color{0.0f, 0.0f, 0.0f, 1.0f};
    if (stored.coding == TexelCoding::WithoutAlpha && stored.format == TextureFormat::RGBA32F)
    {
        detail::CopyBytes(bytes, reinterpret_cast<std::byte*>(&color));
        return color;
    }
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i)
        word |= std::to_integer<std::uint64_t>(bytes[i]) << (8 * i);
    for (std::size_t channel = 0; channel < 4; ++channel)
    {
        if (stored.masks[channel] != 0)
            color[channel] = UnpackField(word, stored.masks[channel], stored.coding);
        else if (channel < 3 && stored.coding == TexelCoding::WithoutAlpha)
            color[channel] = HalfToFloat(static_cast<std::uint16_t>(word >> (16 * channel)));
        else if (channel < 3 && stored.coding == TexelCoding::SharedExponent)
            color[channel] =
                std::ldexp(static_cast<float>(word >> (9 * channel) & 511U), static_cast<int>(word >> 27U) - 24);
    }
    return color;
}

/// Most files' fields are whole bytes, which need only be moved.
bool HasByteFields(const StoredFormat& stored) noexcept
{
    return stored.coding == TexelCoding::BitFields &&
           Relabel(stored.format, ColorSpace::Linear) == TextureFormat::RGBA8 &&
           std::ranges::all_of(stored.masks, [](std::uint64_t mask) {
               return mask == 0 || mask == std::uint64_t{0xFF} << (std::countr_zero(mask) / 8 * 8);
           });
}

void MoveByteFields(const StoredFormat& stored, std::span<const std::byte> bytes, std::span<std::byte> texels) noexcept
{
    for (std::size_t channel = 0; channel < 4; ++channel)
    {
        const std::uint64_t mask = stored.masks[channel];
        const std::byte absent = channel == 3 ? std::byte{255} : std::byte{};
        auto from = static_cast<std::size_t>(std::countr_zero(mask) / 8);
        for (std::size_t to = channel; to < texels.size(); to += 4, from += stored.texelBytes)
            texels[to] = mask != 0 ? bytes[from] : absent;
    }
}
} // namespace

StoredFormat FindStoredFormat(const ImageFile& file, std::uint32_t number, std::span<const NumberedFormat> formats,
                              std::span<const UnreadFormats> unread)
{
    if (const auto found = std::ranges::find(formats, number, &NumberedFormat::number); found != formats.end())
        return found->stored;
    for (const auto& [first, last, name] : unread)
    {
        if (number >= first && number <= last)
            file.FailUnsupported(Format("{} (format {})", name, number));
    }
    file.FailUnsupported(Format("the format {} ({:#x})", number, number));
}

std::uint32_t FindFormatNumber(TextureFormat format, std::span<const NumberedFormat> formats)
{
    const TextureFormat wanted = GetInfo(format).stencil ? TextureFormat::Depth32F : format;
    const auto found = std::ranges::find_if(formats, [&](const NumberedFormat& each) {
        return each.stored.format == wanted && each.stored.coding == TexelCoding::Native;
    });
    WM_ASSERT(found != formats.end(), "the table lacks {}", GetInfo(format).name);
    return found->number;
}

TextureFormat Relabel(TextureFormat format, ColorSpace space) noexcept
{
    using enum TextureFormat;
    constexpr auto twins = std::to_array<std::pair<TextureFormat, TextureFormat>>(
        {{RGB8, RGB8Srgb}, {RGBA8, RGBA8Srgb}, {BC1, BC1Srgb}, {BC2, BC2Srgb}, {BC3, BC3Srgb}, {BC7, BC7Srgb}});
    for (const auto& [linear, srgb] : twins)
    {
        if (format == linear || format == srgb)
            return space == ColorSpace::Srgb ? srgb : linear;
    }
    return format;
}

void UnpackTexels(const StoredFormat& stored, std::span<const std::byte> bytes, std::span<std::byte> texels)
{
    if (stored.coding == TexelCoding::Native)
    {
        detail::CopyBytes(bytes.first(texels.size()), texels.data());
        return;
    }
    if (HasByteFields(stored))
    {
        MoveByteFields(stored, bytes, texels);
        return;
    }
    std::vector<Float4> colors(texels.size() / GetInfo(stored.format).blockBytes);
    for (std::size_t i = 0; i < colors.size(); ++i)
        colors[i] = UnpackTexel(stored, bytes.subspan(i * stored.texelBytes, stored.texelBytes));
    EncodeTexels(Relabel(stored.format, ColorSpace::Linear), colors, texels);
}
} // namespace wm
