#include <Wildmere/Mathematics/Meshes/MeshCurvature.h>

#include "Meshes/MeshChecks.h"
#include "Meshes/Neighborhood.h"

#include <Wildmere/Mathematics/Algebra/Perpendicular.h>
#include <Wildmere/Mathematics/Base/Cast.h>
#include <Wildmere/Mathematics/Numerics/Decompositions.h>

namespace wm
{
namespace meshes
{
namespace
{
/// Of the graph of `height` over the first two columns of `frame`, at its origin.
SurfaceCurvature<double> MeasureGraph(const LocalQuadratic& height, const Matrix3<double>& frame)
{
    const Vector3<double> up{-height.slope.x, -height.slope.y, 1.0};
    const Matrix3<double> tilted = CompleteBasis(Normalize(up));
    const auto& [u, v, normal] = tilted.columns;
    const auto shadows = Matrix2<double>::FromColumns({u.x, u.y}, {v.x, v.y});
    const auto shape = DecomposeSymmetric(Transpose(shadows) * height.bend * shadows * (-1.0 / Length(up)));
    if (!shape)
        return {};
    const Vector3<double> least = u * shape->vectors(0, 0) + v * shape->vectors(1, 0);
    return {shape->values.x, shape->values.y,
            frame * Matrix3<double>::FromColumns(least, Cross(normal, least), normal)};
}
} // namespace
} // namespace meshes

std::vector<SurfaceCurvature<double>> EstimateCurvatures(std::span<const Vector3<double>> vertices,
                                                         std::span<const TriangleIndices> triangles)
{
    meshes::CheckMesh("EstimateCurvatures", vertices, triangles);
    const BasicMesh mesh(vertices.size(), triangles);
    std::vector<Vector3<double>> normals(vertices.size());
    for (std::size_t i = 0; i < vertices.size(); ++i)
        normals[i] = meshes::GetVertexNormal(mesh, vertices, i);

    std::vector<SurfaceCurvature<double>> curvatures(vertices.size());
    std::vector<Vector3<double>> samples;
    for (std::uint32_t i = 0; i < vertices.size(); ++i)
    {
        if (normals[i] == Vector3<double>{})
            continue;
        const Matrix3<double> frame = CompleteBasis(normals[i]);
        samples.clear();
        for (const std::uint32_t other : meshes::ListTwoRings(mesh, i))
        {
            // Where the surface has turned right round, it is no longer a graph over this tangent plane.
            if (Dot(normals[other], normals[i]) > 0.1 || mesh.FindEdge(i, other))
                samples.push_back(Transpose(frame) * (vertices[other] - vertices[i]));
        }
        curvatures[i] = meshes::MeasureGraph(meshes::FitLocalQuadratic(samples, meshes::SmallTerms::Slope), frame);
    }
    return curvatures;
}

std::vector<SurfaceCurvature<float>> EstimateCurvatures(std::span<const Float3> vertices,
                                                        std::span<const TriangleIndices> triangles)
{
    return Cast<float>(EstimateCurvatures(Cast<double>(vertices), triangles));
}
} // namespace wm
