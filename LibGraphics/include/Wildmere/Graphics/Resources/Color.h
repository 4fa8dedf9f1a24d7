#pragma once

#include <Wildmere/Graphics/Resources/TextureFormat.h>
#include <Wildmere/Mathematics/Algebra/Vector.h>

#include <cstddef>
#include <span>
#include <type_traits>

namespace wm
{
[[nodiscard]] float SrgbToLinear(float encoded) noexcept;
[[nodiscard]] float LinearToSrgb(float linear) noexcept;

/// The linear colour, as the API takes it, of the bytes that a colour picker shows.
[[nodiscard]] Float4 SrgbColor(std::uint8_t red, std::uint8_t green, std::uint8_t blue,
                               std::uint8_t alpha = 255) noexcept;
/// Fractions would be cut down to black: use SrgbToLinear.
template <class... Channels>
    requires(std::is_floating_point_v<Channels> || ...)
Float4 SrgbColor(Channels...) = delete;

/// IEEE binary16, rounding to the nearest even. What is too large becomes infinite.
[[nodiscard]] std::uint16_t FloatToHalf(float value) noexcept;
[[nodiscard]] float HalfToFloat(std::uint16_t half) noexcept;

/// Convert between texels and the linear colours that a shader would read. A compressed format throws Error.
void DecodeTexels(TextureFormat format, std::span<const std::byte> texels, std::span<Float4> colors);
void EncodeTexels(TextureFormat format, std::span<const Float4> colors, std::span<std::byte> texels);
} // namespace wm
