#pragma once

#include <Wildmere/Mathematics/Algebra/Vector.h>
#include <Wildmere/Mathematics/Numerics/GMatrix.h>

#include <functional>

namespace wm
{
/// A direction in 16 bits, to within 0.65°; the six along the axes are exact. It may have any length. Zero, and one
/// that is not finite, become +z. The codes will not change, so they can be stored.
[[nodiscard]] std::uint16_t CompressNormal(const Float3& normal) noexcept;
/// A unit vector, for any code.
[[nodiscard]] Float3 DecompressNormal(std::uint16_t code) noexcept;

/// A unit vector of any size, with every direction as likely. `uniform` gives random numbers from 0 up to 1.
[[nodiscard]] GVector MakeRandomDirection(std::size_t size, const std::function<double()>& uniform);
} // namespace wm
