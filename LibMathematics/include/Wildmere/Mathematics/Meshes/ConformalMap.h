#pragma once

#include <Wildmere/Mathematics/Shapes/Polytopes.h>

#include <optional>
#include <span>

namespace wm
{
template <class Real>
struct ConformalMap
{
    /// A unit vector for each vertex, or zero for an unused one. Weighted by the mesh's areas, their mean is zero,
    /// which leaves only their rotation arbitrary.
    std::vector<Vector3<Real>> points;
    /// Triangles that came out clockwise, seen from outside. Very obtuse ones can, and those on long thin limbs.
    std::size_t foldCount = 0;

    void Fields(auto& visit) { visit(points, foldCount); }
};

/// Maps a surface to the unit sphere, keeping its angles as nearly as its triangles allow. Nothing unless it is one
/// closed, consistently oriented manifold with no handle, and no triangle without area. Throws Error if an index is out
/// of range, or a vertex is not finite.
[[nodiscard]] std::optional<ConformalMap<double>> MapToSphere(std::span<const Vector3<double>> vertices,
                                                              std::span<const TriangleIndices> triangles);
[[nodiscard]] std::optional<ConformalMap<float>> MapToSphere(std::span<const Float3> vertices,
                                                             std::span<const TriangleIndices> triangles);
} // namespace wm
