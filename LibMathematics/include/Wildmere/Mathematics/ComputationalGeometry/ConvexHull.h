#pragma once

#include <Wildmere/Mathematics/Shapes/Polytopes.h>

#include <span>

namespace wm
{
/// Its indices are places among the points that it was made from. Of equal points, it names the first.
struct ConvexHull
{
    /// What the points span: -1 if there are none, 0 for a point, 1 for a line, 2 for a plane and 3 for space.
    int dimension = -1;
    /// The corners, and no point that lies between others. In dimension 1, the lesser end and the greater. In dimension
    /// 2, in order round the polygon, which for 2D points is counter-clockwise. In dimension 3, ascending.
    std::vector<std::uint32_t> vertices{};
    /// In dimension 3 alone. They run counter-clockwise, seen from outside, and each has an area.
    std::vector<TriangleIndices> triangles{};
    /// For each triangle, those across from each of its corners.
    std::vector<TriangleIndices> neighbors{};
};

/// Exact. Throws Error if a point is not finite.
[[nodiscard]] ConvexHull ComputeConvexHull(std::span<const float> points);
[[nodiscard]] ConvexHull ComputeConvexHull(std::span<const double> points);
[[nodiscard]] ConvexHull ComputeConvexHull(std::span<const Vector2<float>> points);
[[nodiscard]] ConvexHull ComputeConvexHull(std::span<const Vector2<double>> points);
[[nodiscard]] ConvexHull ComputeConvexHull(std::span<const Vector3<float>> points);
[[nodiscard]] ConvexHull ComputeConvexHull(std::span<const Vector3<double>> points);
} // namespace wm
