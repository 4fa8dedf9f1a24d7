#pragma once

#include <Wildmere/Mathematics/Algebra/Matrix.h>

namespace wm
{
/// The principal curvatures. They are positive where a surface bends away from its normal, as a ball's does.
template <class Real>
struct SurfaceCurvature
{
    Real least{};
    Real greatest{};
    Matrix3<Real> axes{}; ///< A rotation, whose columns are the directions of those two, and the normal.

    [[nodiscard]] constexpr Real GetMean() const noexcept { return (least + greatest) / 2; }
    [[nodiscard]] constexpr Real GetGaussian() const noexcept { return least * greatest; }
    void Fields(auto& visit) { visit(least, greatest, axes); }
};
} // namespace wm
