#pragma once

#include <Wildmere/Mathematics/Shapes/Polytopes.h>

#include <span>

namespace wm
{
enum class SmoothedBoundary : std::uint8_t
{
    Fixed,
    Free
};

/// A step moves each vertex some of the way to the mean of its neighbours. Weights and influences are from 0 to 1.
struct MeshSmoothingOptions
{
    std::size_t steps = 1;
    double tangentWeight = 0.5; ///< Of the move along the surface, which evens the triangles.
    double normalWeight = 0.5;  ///< Of the move along the normal, which takes out bumps, and shrinks a solid.
    SmoothedBoundary boundary = SmoothedBoundary::Fixed;
    std::span<const double> influences{}; ///< None, or a factor for each vertex's move.
};

/// The vertices, moved. Throws Error if an index or an option is out of range, or a vertex is not finite.
[[nodiscard]] std::vector<Vector3<double>> SmoothMesh(std::span<const Vector3<double>> vertices,
                                                      std::span<const TriangleIndices> triangles,
                                                      const MeshSmoothingOptions& options = {});
[[nodiscard]] std::vector<Float3> SmoothMesh(std::span<const Float3> vertices,
                                             std::span<const TriangleIndices> triangles,
                                             const MeshSmoothingOptions& options = {});
} // namespace wm
