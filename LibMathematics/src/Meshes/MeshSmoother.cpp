#include <Wildmere/Mathematics/Meshes/MeshSmoother.h>

#include "Meshes/MeshChecks.h"
#include "Meshes/Neighborhood.h"

#include <Wildmere/Mathematics/Base/Cast.h>

namespace wm
{
namespace meshes
{
namespace
{
void CheckSmoothing(const MeshSmoothingOptions& options, std::size_t vertexCount)
{
    const auto checkFraction = [](std::string_view name, double value) {
        if (!(value >= 0.0 && value <= 1.0))
            throw Error("SmoothMesh: {} is {}, and must be from 0 to 1", name, value);
    };
    checkFraction("the tangent weight", options.tangentWeight);
    checkFraction("the normal weight", options.normalWeight);
    for (const double influence : options.influences)
        checkFraction("an influence", influence);
    if (!options.influences.empty() && options.influences.size() != vertexCount)
        throw Error("SmoothMesh: there are {} influences for {} vertices", options.influences.size(), vertexCount);
}

Vector3<double> FindSmoothingMove(const BasicMesh& mesh, std::span<const Vector3<double>> vertices, std::size_t vertex,
                                  const MeshSmoothingOptions& options)
{
    const auto neighbors = mesh.GetVertexNeighbors(vertex);
    if (neighbors.empty() || (options.boundary == SmoothedBoundary::Fixed && mesh.IsOnBoundary(vertex)))
        return {};
    Vector3<double> toMean;
    for (const std::uint32_t neighbor : neighbors)
        toMean += vertices[neighbor] - vertices[vertex];
    toMean /= static_cast<double>(neighbors.size());

    const Vector3<double> normal = GetVertexNormal(mesh, vertices, vertex);
    const Vector3<double> alongNormal = normal * Dot(normal, toMean);
    const double influence = options.influences.empty() ? 1.0 : options.influences[vertex];
    return ((toMean - alongNormal) * options.tangentWeight + alongNormal * options.normalWeight) * influence;
}
} // namespace
} // namespace meshes

std::vector<Vector3<double>> SmoothMesh(std::span<const Vector3<double>> vertices,
                                        std::span<const TriangleIndices> triangles, const MeshSmoothingOptions& options)
{
    meshes::CheckMesh("SmoothMesh", vertices, triangles);
    meshes::CheckSmoothing(options, vertices.size());
    const BasicMesh mesh(vertices.size(), triangles);
    std::vector<Vector3<double>> current(vertices.begin(), vertices.end());
    std::vector<Vector3<double>> next(vertices.size());
    for (std::size_t step = 0; step < options.steps; ++step)
    {
        for (std::size_t i = 0; i < current.size(); ++i)
            next[i] = current[i] + meshes::FindSmoothingMove(mesh, current, i, options);
        current.swap(next);
    }
    return current;
}

std::vector<Float3> SmoothMesh(std::span<const Float3> vertices, std::span<const TriangleIndices> triangles,
                               const MeshSmoothingOptions& options)
{
    return Cast<float>(SmoothMesh(Cast<double>(vertices), triangles, options));
}
} // namespace wm
