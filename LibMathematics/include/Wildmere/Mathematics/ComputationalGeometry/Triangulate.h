#pragma once

#include <Wildmere/Mathematics/Shapes/Polytopes.h>

#include <optional>
#include <span>

namespace wm
{
/// Its triangles and neighbours are as Delaunay2 gives them.
struct ConstrainedTriangulation
{
    /// What the points span. If it is less than 2, the lists are empty.
    int dimension = -1;
    std::vector<TriangleIndices> triangles{};
    std::vector<TriangleIndices> neighbors{};
    /// The places of the constraints that were left out, as they cross an earlier one where there is no point.
    std::vector<std::uint32_t> crossing{};
};

/// The constrained Delaunay triangulation: it fills the points' hull, and each constraint is an edge, or several if
/// points lie on it. It is exact. Throws Error if a point is not finite, or an index is out of range.
[[nodiscard]] ConstrainedTriangulation TriangulateConstrained(std::span<const Vector2<float>> points,
                                                              std::span<const EdgeIndices> constraints);
[[nodiscard]] ConstrainedTriangulation TriangulateConstrained(std::span<const Vector2<double>> points,
                                                              std::span<const EdgeIndices> constraints);

/// Counter-clockwise triangles that fill all that is inside an odd number of the outlines: polygons, less their holes,
/// and islands in those. The outlines may have any order and either winding, and may touch and share edges.
/// Indices count through the vertices of them all; of equal vertices, they name the first.
/// Nothing if two edges cross where there is no vertex. It is exact. Throws Error if a vertex is not finite.
[[nodiscard]] std::optional<std::vector<TriangleIndices>> Triangulate(std::span<const Polygon2<float>> outlines);
[[nodiscard]] std::optional<std::vector<TriangleIndices>> Triangulate(std::span<const Polygon2<double>> outlines);

template <class Real>
[[nodiscard]] std::optional<std::vector<TriangleIndices>> Triangulate(const Polygon2<Real>& polygon)
{
    return Triangulate(std::span(&polygon, 1));
}
} // namespace wm
