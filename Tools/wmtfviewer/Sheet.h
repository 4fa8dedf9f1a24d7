#pragma once

#include <Wildmere/Graphics/Resources/Texture.h>

/// Which of a texture's flat images is meant.
struct SheetIndex
{
    std::uint32_t level = 0;
    std::uint32_t face = 0;
    std::uint32_t slice = 0; ///< Of a volume; or a layer of an array, or a cube of an array of them.

    bool operator==(const SheetIndex&) const = default;
};

/// How many of each a texture has. The slices of a volume are those of `level`.
[[nodiscard]] SheetIndex CountSheets(const wm::Texture& texture, std::uint32_t level);

/// A copy of one image, as a 2D texture with mipmaps of its own, so that one shader shows every type.
/// `texture` is not compressed.
[[nodiscard]] wm::Texture2DPtr CutSheet(const wm::Texture& texture, SheetIndex index);

/// The values that are shown as black and as white.
struct ValueRange
{
    float low = 0.0f;
    float high = 1.0f;

    bool operator==(const ValueRange&) const = default;
};

/// From the least finite value of a sheet's colours to the greatest. Of depths, the 0 of a cleared buffer is left out,
/// and the farthest surface stays lighter than that.
[[nodiscard]] ValueRange FindRange(const wm::Texture& sheet, bool isDepth);

/// A texel's channels as they are stored: whole numbers, or floats.
[[nodiscard]] std::string DescribeTexel(const wm::Texture& sheet, std::uint32_t x, std::uint32_t y);

[[nodiscard]] bool HasFloats(wm::TextureFormat format);
