#include <Wildmere/Mathematics/Meshes/BasicMesh.h>

#include "Meshes/MeshChecks.h"

#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Mathematics/Meshes/SimplexKey.h>

#include <numeric>

namespace wm
{
BasicMesh::Lists::Lists(std::size_t count, std::span<const std::array<std::uint32_t, 2>> pairs)
    : starts(count + 1), items(pairs.size())
{
    for (const auto& [list, item] : pairs)
        ++starts[list];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (std::size_t i = pairs.size(); i-- > 0;)
        items[--starts[pairs[i][0]]] = pairs[i][1];
}

std::span<const std::uint32_t> BasicMesh::Lists::operator[](std::size_t list) const
{
    WM_ASSERT(list < starts.size() - 1, "there is no such vertex or edge");
    return std::span(items).subspan(starts[list], starts[list + 1] - starts[list]);
}

BasicMesh::BasicMesh(std::size_t vertexCount, std::span<const TriangleIndices> triangles)
    : mTriangles(triangles.begin(), triangles.end())
{
    meshes::CheckIndices("BasicMesh", triangles, vertexCount);

    std::vector<std::array<std::uint32_t, 2>> pairs;
    std::vector<std::pair<EdgeKey, std::uint32_t>> sides;
    for (std::uint32_t i = 0; i < triangles.size(); ++i)
    {
        if (TriangleKey(triangles[i]).RepeatsVertex())
            continue;
        for (std::size_t corner = 0; corner < 3; ++corner)
        {
            pairs.push_back({triangles[i][corner], i});
            sides.emplace_back(EdgeKey({triangles[i][corner], triangles[i][(corner + 1) % 3]}), i);
        }
    }
    mVertexTriangles = Lists(vertexCount, pairs);

    std::ranges::sort(sides);
    pairs.clear();
    for (const auto& [edge, triangle] : sides)
    {
        if (mEdges.empty() || mEdges.back() != edge.GetVertices())
            mEdges.push_back(edge.GetVertices());
        pairs.push_back({static_cast<std::uint32_t>(mEdges.size() - 1), triangle});
    }
    mEdgeTriangles = Lists(mEdges.size(), pairs);

    pairs.clear();
    std::vector<std::array<std::uint32_t, 2>> neighbors;
    for (std::uint32_t i = 0; i < mEdges.size(); ++i)
    {
        for (std::size_t end = 0; end < 2; ++end)
        {
            pairs.push_back({mEdges[i][end], i});
            neighbors.push_back({mEdges[i][end], mEdges[i][1 - end]});
        }
    }
    mVertexEdges = Lists(vertexCount, pairs);
    mVertexNeighbors = Lists(vertexCount, neighbors);
}

std::optional<std::uint32_t> BasicMesh::FindEdge(std::uint32_t a, std::uint32_t b) const
{
    if (a >= GetVertexCount())
        return std::nullopt;
    const auto neighbors = mVertexNeighbors[a];
    const auto found = std::ranges::lower_bound(neighbors, b);
    if (found == neighbors.end() || *found != b)
        return std::nullopt;
    return mVertexEdges[a][static_cast<std::size_t>(found - neighbors.begin())];
}

std::span<const std::uint32_t> BasicMesh::GetVertexNeighbors(std::size_t vertex) const
{
    return mVertexNeighbors[vertex];
}

std::span<const std::uint32_t> BasicMesh::GetVertexEdges(std::size_t vertex) const
{
    return mVertexEdges[vertex];
}

std::span<const std::uint32_t> BasicMesh::GetVertexTriangles(std::size_t vertex) const
{
    return mVertexTriangles[vertex];
}

std::span<const std::uint32_t> BasicMesh::GetEdgeTriangles(std::size_t edge) const
{
    return mEdgeTriangles[edge];
}

std::optional<std::uint32_t> BasicMesh::FindTriangleNeighbor(std::size_t triangle, std::size_t corner) const
{
    WM_ASSERT(triangle < mTriangles.size() && corner < 3, "there is no such triangle or corner");
    const TriangleIndices& vertices = mTriangles[triangle];
    if (TriangleKey(vertices).RepeatsVertex())
        return std::nullopt;
    const auto sharers = mEdgeTriangles[*FindEdge(vertices[(corner + 1) % 3], vertices[(corner + 2) % 3])];
    if (sharers.size() != 2)
        return std::nullopt;
    return sharers[sharers[0] == triangle ? 1 : 0];
}

bool BasicMesh::IsOnBoundary(std::size_t vertex) const
{
    return std::ranges::any_of(mVertexEdges[vertex],
                               [&](std::uint32_t edge) { return mEdgeTriangles[edge].size() == 1; });
}
} // namespace wm
