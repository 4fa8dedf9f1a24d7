#pragma once

#include <Wildmere/Mathematics/Algebra/Vector.h>

#include <array>
#include <vector>

namespace wm
{
/// Places in a list of vertices.
using EdgeIndices = std::array<std::uint32_t, 2>;
using TriangleIndices = std::array<std::uint32_t, 3>;
using TetrahedronIndices = std::array<std::uint32_t, 4>;

/// Filled. Its last vertex is joined to its first.
template <class Real>
struct Polygon2
{
    std::vector<Vector2<Real>> vertices;

    void Fields(auto& visit) { visit(vertices); }
    bool operator==(const Polygon2&) const = default;
};

/// One that its maker promises is convex and counter-clockwise, which lets queries be quicker.
template <class Real>
struct ConvexPolygon2 : Polygon2<Real>
{
};

/// Solid. Its surface is closed, and its triangles run counter-clockwise, seen from outside.
template <class Real>
struct Polyhedron3
{
    std::vector<Vector3<Real>> vertices;
    std::vector<TriangleIndices> triangles;

    void Fields(auto& visit) { visit(vertices, triangles); }
    bool operator==(const Polyhedron3&) const = default;
};

/// One that its maker promises is convex.
template <class Real>
struct ConvexPolyhedron3 : Polyhedron3<Real>
{
};
} // namespace wm
