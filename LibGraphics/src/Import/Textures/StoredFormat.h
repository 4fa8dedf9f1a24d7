#pragma once

#include <Wildmere/Graphics/Import/LoadTexture.h>

#include <array>

namespace wm
{
enum class TexelCoding : std::uint8_t
{
    Native,          ///< As in a texture.
    BitFields,       ///< Normalised integers, under masks.
    SignedBitFields, ///< Likewise, in two's complement.
    WithoutAlpha,    ///< Three floats or half floats.
    SharedExponent,  ///< Three mantissas of 9 bits, and an exponent of 5.
    SignedBlocks,    ///< Of BC4, BC5 or BC6H.
    OpaqueBlocks     ///< Of BC1, with black in place of its holes.
};

/// How a file stores its texels.
struct StoredFormat
{
    TextureFormat format = TextureFormat::RGBA8; ///< That of its blocks, or else what it loads as.
    TexelCoding coding = TexelCoding::Native;
    std::size_t texelBytes = 0;           ///< Unless it is native, or has blocks.
    std::array<std::uint64_t, 4> masks{}; ///< Of red, green, blue and alpha, in a little-endian word.

    /// Of a texel, or of a block.
    [[nodiscard]] std::size_t GetUnitBytes() const noexcept
    {
        return texelBytes != 0 ? texelBytes : GetInfo(format).blockBytes;
    }
};

/// `layout` names the fields from the lowest bit up, as in "b5g6r5". `l` is all three colours, and `x` is unused.
[[nodiscard]] constexpr StoredFormat BitFields(std::string_view layout, TextureFormat format = TextureFormat::RGBA8,
                                               TexelCoding coding = TexelCoding::BitFields)
{
    StoredFormat stored{format, coding};
    std::size_t position = 0;
    for (std::size_t i = 0; i < layout.size();)
    {
        const char letter = layout[i++];
        std::size_t bits = 0;
        for (; i < layout.size() && layout[i] <= '9'; ++i)
            bits = 10 * bits + static_cast<std::size_t>(layout[i] - '0');
        for (std::size_t channel = 0; channel < 4; ++channel)
        {
            if (letter == "rgba"[channel] || (letter == 'l' && channel < 3))
                stored.masks[channel] = ((std::uint64_t{1} << bits) - 1) << position;
        }
        position += bits;
    }
    stored.texelBytes = position / 8;
    return stored;
}

[[nodiscard]] constexpr StoredFormat SignedFields(std::string_view layout, TextureFormat format)
{
    return BitFields(layout, format, TexelCoding::SignedBitFields);
}

inline constexpr StoredFormat gStoredRgb16F{TextureFormat::RGBA16F, TexelCoding::WithoutAlpha, 6};
inline constexpr StoredFormat gStoredRgb32F{TextureFormat::RGBA32F, TexelCoding::WithoutAlpha, 12};
inline constexpr StoredFormat gStoredRgb9E5{TextureFormat::RGBA16F, TexelCoding::SharedExponent, 4};

/// A row of a file format's table.
struct NumberedFormat
{
    std::uint32_t number = 0;
    StoredFormat stored;
};

/// Numbers that stand for something that is not read.
struct UnreadFormats
{
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    std::string_view name;
};

class ImageFile;

/// Throws Error, with the format's name if `unread` has it, and else with its number.
[[nodiscard]] StoredFormat FindStoredFormat(const ImageFile& file, std::uint32_t number,
                                            std::span<const NumberedFormat> formats,
                                            std::span<const UnreadFormats> unread);

/// The first number that stores `format` natively, which there must be. A stencil is not stored.
[[nodiscard]] std::uint32_t FindFormatNumber(TextureFormat format, std::span<const NumberedFormat> formats);

/// The format with the same bytes in that colour space, if there is one; or else `format`.
[[nodiscard]] TextureFormat Relabel(TextureFormat format, ColorSpace space) noexcept;

/// Fills `texels`, which are in `stored.format`. Not for blocks.
void UnpackTexels(const StoredFormat& stored, std::span<const std::byte> bytes, std::span<std::byte> texels);
} // namespace wm
