#pragma once

#include <Wildmere/Mathematics/Algebra/Vector.h>

#include <array>

namespace wm
{
/// The columns of the matrix that takes (s, t, 1) to a direction; s and t run from -1 at a face's top left to 1.
[[nodiscard]] const std::array<Float3, 3>& GetCubeFaceAxes(std::uint32_t face) noexcept;
} // namespace wm
