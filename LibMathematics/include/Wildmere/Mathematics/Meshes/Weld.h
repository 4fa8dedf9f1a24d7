#pragma once

#include <Wildmere/Mathematics/Shapes/Polytopes.h>

#include <span>

namespace wm
{
template <class Real, std::size_t Size>
struct WeldedMesh
{
    std::vector<Vector<Real, Size>> vertices; ///< Each once, in the order in which they first came.
    /// Where each of the given vertices went. If those came three to a triangle, this is their index buffer.
    std::vector<std::uint32_t> places;
    std::vector<TriangleIndices> triangles; ///< Those given, renumbered, but for any that now repeat a vertex.

    void Fields(auto& visit) { visit(vertices, places, triangles); }
};

/// Merges vertices that are equal, as 0 and -0 are. One that is not finite is merged with nothing. Throws Error if an
/// index is out of range.
[[nodiscard]] WeldedMesh<double, 2> WeldVertices(std::span<const Vector2<double>> vertices,
                                                 std::span<const TriangleIndices> triangles = {});
[[nodiscard]] WeldedMesh<double, 3> WeldVertices(std::span<const Vector3<double>> vertices,
                                                 std::span<const TriangleIndices> triangles = {});
[[nodiscard]] WeldedMesh<float, 2> WeldVertices(std::span<const Float2> vertices,
                                                std::span<const TriangleIndices> triangles = {});
[[nodiscard]] WeldedMesh<float, 3> WeldVertices(std::span<const Float3> vertices,
                                                std::span<const TriangleIndices> triangles = {});
} // namespace wm
