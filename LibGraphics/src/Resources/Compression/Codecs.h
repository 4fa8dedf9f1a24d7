#pragma once

#include "Resources/Compression/Blocks.h"

#include <array>

/// Each format's block, to and from its 4x4 texels, which run row by row.
namespace wm::bc
{
template <class Texel>
using Tile = std::array<Texel, 16>;
using Rgba8 = std::array<std::uint8_t, 4>;
using Rgba16F = std::array<std::uint16_t, 4>;

using ShortBlock = std::uint64_t;
using LongBlock = std::array<ShortBlock, 2>;

[[nodiscard]] Tile<Rgba8> DecodeBc1(ShortBlock block) noexcept;
[[nodiscard]] Tile<Rgba8> DecodeBc2(LongBlock block) noexcept;
[[nodiscard]] Tile<Rgba8> DecodeBc3(LongBlock block) noexcept;
[[nodiscard]] Tile<std::uint8_t> DecodeBc4(ShortBlock block) noexcept;
[[nodiscard]] Tile<std::array<std::uint8_t, 2>> DecodeBc5(LongBlock block) noexcept;
[[nodiscard]] Tile<Rgba16F> DecodeBc6h(LongBlock block) noexcept;
[[nodiscard]] Tile<Rgba8> DecodeBc7(LongBlock block) noexcept;

[[nodiscard]] Tile<std::uint16_t> DecodeSignedBc4(ShortBlock block) noexcept;
[[nodiscard]] Tile<std::array<std::uint16_t, 2>> DecodeSignedBc5(LongBlock block) noexcept;
[[nodiscard]] Tile<Rgba16F> DecodeSignedBc6h(LongBlock block) noexcept;

/// An alpha below a half becomes transparent black.
[[nodiscard]] ShortBlock EncodeBc1(const Tile<Rgba8>& texels);
[[nodiscard]] LongBlock EncodeBc2(const Tile<Rgba8>& texels);
[[nodiscard]] LongBlock EncodeBc3(const Tile<Rgba8>& texels);
[[nodiscard]] ShortBlock EncodeBc4(const Tile<std::uint8_t>& texels);
[[nodiscard]] LongBlock EncodeBc5(const Tile<std::array<std::uint8_t, 2>>& texels);
/// Negative values and NaN become 0, and infinity the largest half float.
[[nodiscard]] LongBlock EncodeBc6h(const Tile<Rgba16F>& texels);
[[nodiscard]] LongBlock EncodeBc7(const Tile<Rgba8>& texels);

/// Widens a value of 4 bits or more to 8, by repeating its highest bits.
[[nodiscard]] constexpr std::uint8_t WidenToByte(std::uint32_t value, std::uint32_t bits) noexcept
{
    return static_cast<std::uint8_t>(value << (8 - bits) | value >> (2 * bits - 8));
}
} // namespace wm::bc
