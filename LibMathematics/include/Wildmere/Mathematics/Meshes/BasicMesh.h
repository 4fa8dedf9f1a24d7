#pragma once

#include <Wildmere/Mathematics/Shapes/Polytopes.h>

#include <optional>
#include <span>

namespace wm
{
/// What touches what in a triangle mesh that does not change. It need not be a manifold. Every list is in ascending
/// order, and lives as long as the mesh. A triangle that repeats a vertex keeps its number, and touches nothing.
class BasicMesh
{
public:
    /// Throws Error if an index is not below `vertexCount`.
    BasicMesh(std::size_t vertexCount, std::span<const TriangleIndices> triangles);

    [[nodiscard]] std::size_t GetVertexCount() const noexcept { return mVertexEdges.starts.size() - 1; }
    [[nodiscard]] std::span<const TriangleIndices> GetTriangles() const noexcept { return mTriangles; }
    /// Each once, with its lesser vertex first. An edge's number is its place here.
    [[nodiscard]] std::span<const EdgeIndices> GetEdges() const noexcept { return mEdges; }
    /// Takes the vertices in either order.
    [[nodiscard]] std::optional<std::uint32_t> FindEdge(std::uint32_t a, std::uint32_t b) const;

    [[nodiscard]] std::span<const std::uint32_t> GetVertexNeighbors(std::size_t vertex) const;
    /// One for each of those neighbours.
    [[nodiscard]] std::span<const std::uint32_t> GetVertexEdges(std::size_t vertex) const;
    [[nodiscard]] std::span<const std::uint32_t> GetVertexTriangles(std::size_t vertex) const;
    /// One on the boundary, two within a manifold, and more where the mesh branches.
    [[nodiscard]] std::span<const std::uint32_t> GetEdgeTriangles(std::size_t edge) const;
    /// The one across the edge that faces `corner` (0, 1 or 2); nothing unless just two triangles have that edge.
    [[nodiscard]] std::optional<std::uint32_t> FindTriangleNeighbor(std::size_t triangle, std::size_t corner) const;
    /// Whether one of its edges has only one triangle.
    [[nodiscard]] bool IsOnBoundary(std::size_t vertex) const;

private:
    /// Many lists in one allocation.
    struct Lists
    {
        Lists() = default;
        /// Each pair is a list's number, and an item for it.
        Lists(std::size_t count, std::span<const std::array<std::uint32_t, 2>> pairs);
        std::span<const std::uint32_t> operator[](std::size_t list) const;

        std::vector<std::size_t> starts;
        std::vector<std::uint32_t> items;
    };

    std::vector<TriangleIndices> mTriangles;
    std::vector<EdgeIndices> mEdges;
    Lists mVertexNeighbors;
    Lists mVertexEdges;
    Lists mVertexTriangles;
    Lists mEdgeTriangles;
};
} // namespace wm
