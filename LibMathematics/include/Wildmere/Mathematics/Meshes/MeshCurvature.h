#pragma once

#include <Wildmere/Mathematics/Curves/SurfaceCurvature.h>
#include <Wildmere/Mathematics/Shapes/Polytopes.h>

#include <span>

namespace wm
{
/// The principal curvatures, at each vertex, of the smooth surface that the mesh samples. They are zero at a vertex
/// that has no normal, such as an unused one. Throws Error if an index is out of range, or a vertex is not finite.
[[nodiscard]] std::vector<SurfaceCurvature<double>> EstimateCurvatures(std::span<const Vector3<double>> vertices,
                                                                       std::span<const TriangleIndices> triangles);
[[nodiscard]] std::vector<SurfaceCurvature<float>> EstimateCurvatures(std::span<const Float3> vertices,
                                                                      std::span<const TriangleIndices> triangles);
} // namespace wm
