#pragma once

#include <Wildmere/Mathematics/Algebra/HMatrix.h>
#include <Wildmere/Mathematics/Shapes/Polytopes.h>

#include <concepts>
#include <span>

namespace wm
{
namespace detail::collision
{
inline HMatrix ToMatrix(const HMatrix& matrix) noexcept
{
    return matrix;
}

template <class Placement>
auto ToMatrix(const Placement& placement) -> decltype(HMatrix(placement.GetMatrix()))
{
    return placement.GetMatrix();
}
} // namespace detail::collision

/// Triangles in model space. ComputePositions gives a vector or a span.
template <class Mesh>
concept TriangleSource = requires(const Mesh& mesh, std::uint32_t triangle) {
    std::span<const Float3>(mesh.ComputePositions());
    { mesh.GetTriangleCount() } -> std::convertible_to<std::size_t>;
    { mesh.GetTriangle(triangle) } -> std::convertible_to<TriangleIndices>;
};

/// Those, with a place in the world: an affine HMatrix, or something whose GetMatrix gives one. A Visual is one.
template <class Mesh>
concept CollisionMesh =
    TriangleSource<Mesh> && requires(const Mesh& mesh) { detail::collision::ToMatrix(mesh.GetWorldTransform()); };

/// A volume round some points. Meets says whether another may touch it while moving by a vector, and must err towards
/// yes. BoxBound is one, and so is LibGraphics' Bound.
template <class Bound>
concept CollisionBound =
    std::copyable<Bound> && requires(const Bound& bound, std::span<const Float3> points, HMatrix m, AVector travel) {
        { Bound::FromPoints(points) } -> std::same_as<Bound>;
        { bound.TransformBy(m) } -> std::same_as<Bound>;
        { bound.Meets(bound, travel) } -> std::convertible_to<bool>;
    };

/// Copies a mesh's vertices and triangles as they are, whether or not they are closed.
template <TriangleSource Mesh>
[[nodiscard]] Polyhedron3<float> ToPolyhedron(const Mesh& mesh)
{
    const auto& positions = mesh.ComputePositions();
    const std::span<const Float3> vertices(positions);
    Polyhedron3<float> copy{{vertices.begin(), vertices.end()}, {}};
    copy.triangles.resize(static_cast<std::size_t>(mesh.GetTriangleCount()));
    for (std::uint32_t triangle = 0; triangle < copy.triangles.size(); ++triangle)
        copy.triangles[triangle] = mesh.GetTriangle(triangle);
    return copy;
}
} // namespace wm
