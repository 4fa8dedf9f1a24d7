#pragma once

#include <Wildmere/Mathematics/Shapes/Faceted.h>
#include <Wildmere/Mathematics/Shapes/Polytopes.h>

namespace wm
{
// A polygon does not cross itself. Whatever takes a polyhedron throws if a triangle names a vertex that is not there.

template <class Real, std::size_t Size>
[[nodiscard]] Real GetPerimeter(const BasicTriangle<Real, Size>& triangle);
template <class Real>
[[nodiscard]] Real GetPerimeter(const Polygon2<Real>& polygon);

template <class Real, std::size_t Size>
[[nodiscard]] Real GetArea(const BasicTriangle<Real, Size>& triangle);
template <class Real>
[[nodiscard]] Real GetArea(const Polygon2<Real>& polygon);
/// Negative if it runs clockwise.
template <class Real>
[[nodiscard]] Real GetSignedArea(const Polygon2<Real>& polygon);

template <class Real>
[[nodiscard]] Real GetSurfaceArea(const Tetrahedron3<Real>& tetrahedron);
template <class Real>
[[nodiscard]] Real GetSurfaceArea(const Polyhedron3<Real>& polyhedron);

template <class Real>
[[nodiscard]] Real GetVolume(const Tetrahedron3<Real>& tetrahedron);
/// Negative if it is inside out.
template <class Real>
[[nodiscard]] Real GetVolume(const Polyhedron3<Real>& polyhedron);

template <class Real, std::size_t Size>
[[nodiscard]] Vector<Real, Size> GetCentroid(const BasicTriangle<Real, Size>& triangle);
template <class Real>
[[nodiscard]] Vector3<Real> GetCentroid(const Tetrahedron3<Real>& tetrahedron);
/// Of its area; nothing if it has none.
template <class Real>
[[nodiscard]] std::optional<Vector2<Real>> GetCentroid(const Polygon2<Real>& polygon);
/// Of its volume; nothing if it has none.
template <class Real>
[[nodiscard]] std::optional<Vector3<Real>> GetCentroid(const Polyhedron3<Real>& polyhedron);

/// The vertices' weights, which sum to 1, that make the point, or the nearest to it in the triangle's plane. Nothing if
/// the shape is flat, or they are not finite.
template <class Real, std::size_t Size>
[[nodiscard]] std::optional<std::array<Real, 3>> GetBarycentrics(const BasicTriangle<Real, Size>& triangle,
                                                                 const Vector<Real, Size>& point);
template <class Real>
[[nodiscard]] std::optional<std::array<Real, 4>> GetBarycentrics(const Tetrahedron3<Real>& tetrahedron,
                                                                 const Vector3<Real>& point);

/// Exact. It may run either way, repeat a vertex at once, and have vertices in line. It may also cross itself, and is
/// then not convex.
template <class Real>
[[nodiscard]] bool IsConvex(const Polygon2<Real>& polygon);
/// Exact: whether no corner is in front of any triangle. The time is proportional to vertices times triangles.
template <class Real>
[[nodiscard]] bool IsConvex(const Polyhedron3<Real>& polyhedron);
} // namespace wm
