#pragma once

#include <Wildmere/Graphics/Resources/Texture.h>

/// A swizzle gives the source of red, green, blue and alpha: each is one of r, g, b, a, 0 and 1.
namespace wm
{
/// Whether a shader would read the same from that many channels, with the swizzle and without.
[[nodiscard]] bool ChangesNothing(std::string_view swizzle, std::size_t channels) noexcept;

/// An uncompressed format with four channels, which holds the values of `format`.
[[nodiscard]] TextureFormat GetSwizzledFormat(TextureFormat format) noexcept;

/// Moves the stored numbers, whatever their colour space. The texture's format is one that GetSwizzledFormat gives.
void Swizzle(Texture& texture, std::string_view swizzle);
} // namespace wm
