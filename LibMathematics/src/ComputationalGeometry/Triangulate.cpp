#include <Wildmere/Mathematics/ComputationalGeometry/Triangulate.h>

#include "ComputationalGeometry/PlanarMesh.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Mathematics/Base/Cast.h>

namespace wm
{
namespace triangulation
{
namespace
{
enum class Filling : std::uint8_t
{
    WholeHull,
    Enclosed
};

ConstrainedTriangulation TriangulateEdges(std::span<const Point2> points, std::span<const EdgeIndices> constraints,
                                          Filling filling)
{
    ConstrainedTriangulation result{.dimension = static_cast<int>(FindSimplex(points).size()) - 1};
    if (result.dimension < 2)
        return result;

    InsertionOrder<2> order(points);
    PlanarMesh mesh;
    const std::vector<Index> vertices = mesh.InsertAll(order);
    for (Index i = 0; i < constraints.size(); ++i)
    {
        if (!mesh.Constrain(vertices[constraints[i][0]], vertices[constraints[i][1]]))
            result.crossing.push_back(i);
    }
    Simplices<2> simplices = filling == Filling::Enclosed ? mesh.Extract(mesh.FindEnclosed()) : mesh.Extract();
    simplices.Renumber(order.sources);
    result.triangles = std::move(simplices.corners);
    result.neighbors = std::move(simplices.neighbors);
    return result;
}
} // namespace
} // namespace triangulation

ConstrainedTriangulation TriangulateConstrained(std::span<const Vector2<double>> points,
                                                std::span<const EdgeIndices> constraints)
{
    triangulation::CheckPoints(points, "TriangulateConstrained");
    for (std::size_t i = 0; i < constraints.size(); ++i)
    {
        if (const std::uint32_t end = std::max(constraints[i][0], constraints[i][1]); end >= points.size())
            throw Error("TriangulateConstrained: constraint {} ends at point {}, and there are {}", i, end,
                        points.size());
    }
    return triangulation::TriangulateEdges(points, constraints, triangulation::Filling::WholeHull);
}

ConstrainedTriangulation TriangulateConstrained(std::span<const Vector2<float>> points,
                                                std::span<const EdgeIndices> constraints)
{
    return TriangulateConstrained(Cast<double>(points), constraints);
}

std::optional<std::vector<TriangleIndices>> Triangulate(std::span<const Polygon2<double>> outlines)
{
    using triangulation::ToIndex;
    std::vector<Vector2<double>> points;
    std::vector<EdgeIndices> edges;
    for (const auto& [vertices] : outlines)
    {
        for (std::size_t i = 0; i < vertices.size(); ++i)
            edges.push_back({ToIndex(points.size() + i), ToIndex(points.size() + (i + 1) % vertices.size())});
        points.insert(points.end(), vertices.begin(), vertices.end());
    }
    triangulation::CheckPoints<Vector2<double>>(points, "Triangulate");
    ConstrainedTriangulation result = triangulation::TriangulateEdges(points, edges, triangulation::Filling::Enclosed);
    if (!result.crossing.empty())
        return std::nullopt;
    return std::move(result.triangles);
}

std::optional<std::vector<TriangleIndices>> Triangulate(std::span<const Polygon2<float>> outlines)
{
    return Triangulate(Cast<double>(outlines));
}
} // namespace wm
