#pragma once

#include <Wildmere/Graphics/SceneGraph/Primitives.h>

#include <functional>

namespace wm
{
/// Gathers the surfaces of a StandardMesh.
class MeshBuilder
{
public:
    struct Vertex
    {
        Float3 position;
        Float3 normal;
        Float3 tangent; ///< Along which u grows.
        Float2 texCoord;
    };

    /// `shape` is for messages. Throws Error unless each of `sizes` is positive and finite.
    MeshBuilder(std::string_view shape, std::initializer_list<float> sizes);

    /// Adds a grid over `surface(s, t)`, where, seen from the front, s runs from 0 to 1 rightwards and t downwards.
    /// Triangles that collapse, as at a pole, are left out.
    void AddPatch(std::uint32_t columns, std::uint32_t rows, const std::function<Vertex(float s, float t)>& surface);
    /// Adds a convex, counter-clockwise polygon.
    void AddPolygon(std::span<const Vertex> corners);

    /// Throws Error if `cells` is below `least`.
    [[nodiscard]] std::uint32_t CheckCells(std::uint32_t cells, std::uint32_t least) const;

    [[nodiscard]] TriMeshPtr Build(bool insideOut) const;

private:
    void AddTriangle(std::uint32_t a, std::uint32_t b, std::uint32_t c);

    std::string_view mShape;
    std::vector<Vertex> mVertices;
    std::vector<std::uint32_t> mIndices;
};
} // namespace wm
