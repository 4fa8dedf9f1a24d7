#pragma once

#include <Wildmere/Mathematics/Shapes/Polytopes.h>
#include <Wildmere/Mathematics/Shapes/Round.h>

namespace wm
{
// A shape contains its boundary, and no point that is not finite.

// These are exact.

template <class Real, std::size_t Size>
[[nodiscard]] bool Contains(const BasicAxisAlignedBox<Real, Size>& box, const Vector<Real, Size>& point);
template <class Real, std::size_t Size>
[[nodiscard]] bool Contains(const BasicTriangle<Real, Size>& triangle, const Vector<Real, Size>& point);
template <class Real>
[[nodiscard]] bool Contains(const Tetrahedron3<Real>& tetrahedron, const Vector3<Real>& point);
/// It may run either way. Where it crosses itself, what it encloses an odd number of times is inside.
template <class Real>
[[nodiscard]] bool Contains(const Polygon2<Real>& polygon, const Vector2<Real>& point);
template <class Real>
[[nodiscard]] bool Contains(const ConvexPolygon2<Real>& polygon, const Vector2<Real>& point);
/// Its triangles may run either way. Throws if one names a vertex that is not there.
template <class Real>
[[nodiscard]] bool Contains(const Polyhedron3<Real>& polyhedron, const Vector3<Real>& point);
/// Throws likewise.
template <class Real>
[[nodiscard]] bool Contains(const ConvexPolyhedron3<Real>& polyhedron, const Vector3<Real>& point);

// These are computed in double, so rounding decides for a point within about 1e-15 of the coordinates' size from the
// boundary.

template <class Real>
[[nodiscard]] bool Contains(const Halfspace3<Real>& halfspace, const Vector3<Real>& point);
template <class Real, std::size_t Size>
[[nodiscard]] bool Contains(const BasicBox<Real, Size>& box, const Vector<Real, Size>& point);
template <class Real>
[[nodiscard]] bool Contains(const Frustum3<Real>& frustum, const Vector3<Real>& point);
template <class Real, std::size_t Size>
[[nodiscard]] bool Contains(const BasicSphere<Real, Size>& sphere, const Vector<Real, Size>& point);
template <class Real, std::size_t Size>
[[nodiscard]] bool Contains(const BasicEllipsoid<Real, Size>& ellipsoid, const Vector<Real, Size>& point);
template <class Real>
[[nodiscard]] bool Contains(const Capsule3<Real>& capsule, const Vector3<Real>& point);
template <class Real>
[[nodiscard]] bool Contains(const Lozenge3<Real>& lozenge, const Vector3<Real>& point);
template <class Real>
[[nodiscard]] bool Contains(const Cylinder3<Real>& cylinder, const Vector3<Real>& point);
template <class Real>
[[nodiscard]] bool Contains(const Cone3<Real>& cone, const Vector3<Real>& point);
template <class Real>
[[nodiscard]] bool Contains(const Torus3<Real>& torus, const Vector3<Real>& point);
} // namespace wm
