#pragma once

#include <Wildmere/Mathematics/Algebra/Vector.h>
#include <Wildmere/Mathematics/Curves/BSplineBasis.h>

#include <numbers>

namespace wm::test
{
using V2 = Vector2<double>;
using V3 = Vector3<double>;
using Points = std::vector<V3>;
using Basis = BSplineBasis;
inline constexpr double gHalfTurn = std::numbers::pi;
} // namespace wm::test
