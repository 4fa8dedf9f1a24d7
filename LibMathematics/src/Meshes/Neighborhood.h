#pragma once

#include <Wildmere/Mathematics/Algebra/Matrix.h>
#include <Wildmere/Mathematics/Meshes/BasicMesh.h>

namespace wm::meshes
{
/// The mean of its triangles' normals, weighted by their angles there. Zero if they have no area, or cancel.
[[nodiscard]] Vector3<double> GetVertexNormal(const BasicMesh& mesh, std::span<const Vector3<double>> vertices,
                                              std::size_t vertex);

/// The other vertices within two edges, except those reached only through the hub of a large fan.
[[nodiscard]] std::vector<std::uint32_t> ListTwoRings(const BasicMesh& mesh, std::size_t vertex);

/// The height at p is `Dot(slope, p) + Dot(p, bend * p) / 2`.
struct LocalQuadratic
{
    Vector2<double> slope{};
    Matrix2<double> bend{.columns = {}};
};

/// Which terms are taken to be small when the samples are too few, or too near a conic, to settle them all.
enum class SmallTerms : std::uint8_t
{
    Slope,
    Bend
};

/// Fits z to x and y, through the origin, favouring the nearer samples. Zero if x and y lie on a line through it.
[[nodiscard]] LocalQuadratic FitLocalQuadratic(std::span<const Vector3<double>> samples, SmallTerms smallTerms);
} // namespace wm::meshes
