#pragma once

#include <Wildmere/Mathematics/Algebra/Vector.h>

#include <cstdint>

namespace wm
{
/// A direction in 16 bits, to within 0.65°; the six along the axes are exact. It may have any length. Zero, and one
/// that is not finite, become +z. The codes will not change, so they can be stored.
[[nodiscard]] std::uint16_t CompressNormal(const Float3& normal) noexcept;
/// A unit vector, for any code.
[[nodiscard]] Float3 DecompressNormal(std::uint16_t code) noexcept;
} // namespace wm
