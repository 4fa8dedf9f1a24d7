#pragma once

#include <Wildmere/Mathematics/Algebra/Perpendicular.h>
#include <Wildmere/Mathematics/Curves/SurfaceCurvature.h>

namespace wm::curves
{
/// `bend(a, b)` is the part along b of how the unit normal changes with a step a; both are tangents.
[[nodiscard]] SurfaceCurvature<double> FindPrincipalCurvatures(const Vector3<double>& normal, const auto& bend)
{
    const auto [x, y, z] = CompleteBasis(normal).columns;
    const double mean = 0.5 * (bend(x, x) + bend(y, y));
    const Vector2<double> skew{0.5 * (bend(y, y) - bend(x, x)), -bend(x, y)};
    const double angle = 0.5 * std::atan2(skew.y, skew.x);
    const Vector3<double> least = x * std::cos(angle) + y * std::sin(angle);
    return {mean - Length(skew), mean + Length(skew), Matrix3<double>::FromColumns(least, Cross(z, least), z)};
}
} // namespace wm::curves
