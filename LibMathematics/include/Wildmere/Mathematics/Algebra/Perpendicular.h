#pragma once

#include <Wildmere/Mathematics/Algebra/Matrix.h>

namespace wm
{
/// The z of the cross product: positive where `b` is counter-clockwise of `a`.
template <class Real>
[[nodiscard]] constexpr Real Cross(const Vector2<Real>& a, const Vector2<Real>& b) noexcept
{
    return a.x * b.y - a.y * b.x;
}

/// A quarter turn counter-clockwise.
template <class Real>
[[nodiscard]] constexpr Vector2<Real> Perpendicular(const Vector2<Real>& a) noexcept
{
    return {-a.y, a.x};
}

/// A rotation whose third column is `z`, a unit vector.
template <class Real>
[[nodiscard]] Matrix3<Real> CompleteBasis(const Vector3<Real>& z) noexcept
{
    // Duff and others, "Building an Orthonormal Basis, Revisited" (2017).
    const Real sign = std::copysign(Real{1}, z.z);
    const Real a = -1 / (sign + z.z);
    const Real b = z.x * z.y * a;
    return Matrix3<Real>::FromColumns({1 + sign * z.x * z.x * a, sign * b, -sign * z.x},
                                      {b, sign + z.y * z.y * a, -z.y}, z);
}
} // namespace wm
