#pragma once

#include <Wildmere/Mathematics/Algebra/Vector.h>

// Each returns -1, 0 or 1, and is exact for all finite floats and doubles. If a coordinate is not finite, it returns 0.
namespace wm
{
/// 1 if a, b and c run counter-clockwise, -1 if clockwise, and 0 if they are in line.
template <class Real>
[[nodiscard]] int Orient(const Vector2<Real>& a, const Vector2<Real>& b, const Vector2<Real>& c);

/// 1 if d is on the side of the plane to which `Cross(b - a, c - a)` points, -1 if on the other, and 0 if in it.
template <class Real>
[[nodiscard]] int Orient(const Vector3<Real>& a, const Vector3<Real>& b, const Vector3<Real>& c,
                         const Vector3<Real>& d);

/// 1 if `point` is inside the circle through a, b and c, -1 if outside, and 0 if on it.
/// The sign is the other where `Orient(a, b, c)` is -1.
template <class Real>
[[nodiscard]] int InCircle(const Vector2<Real>& a, const Vector2<Real>& b, const Vector2<Real>& c,
                           const Vector2<Real>& point);

/// 1 if `point` is inside the sphere through a, b, c and d, -1 if outside, and 0 if on it.
/// The sign is the other where `Orient(a, b, c, d)` is -1.
template <class Real>
[[nodiscard]] int InSphere(const Vector3<Real>& a, const Vector3<Real>& b, const Vector3<Real>& c,
                           const Vector3<Real>& d, const Vector3<Real>& point);
} // namespace wm
