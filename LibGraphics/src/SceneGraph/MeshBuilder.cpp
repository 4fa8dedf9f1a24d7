#include "SceneGraph/MeshBuilder.h"

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Graphics/Resources/VertexBufferAccessor.h>

namespace wm
{
MeshBuilder::MeshBuilder(std::string_view shape, std::initializer_list<float> sizes) : mShape(shape)
{
    for (const float size : sizes)
    {
        if (size <= 0.0f || !std::isfinite(size))
            throw Error("the size of a {} must be positive and finite, not {}", shape, size);
    }
}

std::uint32_t MeshBuilder::CheckCells(std::uint32_t cells, std::uint32_t least) const
{
    constexpr std::uint32_t most = 8192; // a box of these still has fewer than 2^32 indices
    if (cells < least || cells > most)
        throw Error("a {} is divided into {} to {} cells, not {}", mShape, least, most, cells);
    return cells;
}

void MeshBuilder::AddPatch(std::uint32_t columns, std::uint32_t rows,
                           const std::function<Vertex(float, float)>& surface)
{
    for (std::uint32_t row = 0; row <= rows; ++row)
    {
        for (std::uint32_t column = 0; column <= columns; ++column)
        {
            const auto lowerRight = static_cast<std::uint32_t>(mVertices.size());
            mVertices.push_back(surface(static_cast<float>(column) / static_cast<float>(columns),
                                        static_cast<float>(row) / static_cast<float>(rows)));
            if (row == 0 || column == 0)
                continue;
            const std::uint32_t upperRight = lowerRight - columns - 1;
            AddTriangle(upperRight - 1, lowerRight - 1, lowerRight);
            AddTriangle(upperRight - 1, lowerRight, upperRight);
        }
    }
}

void MeshBuilder::AddPolygon(std::span<const Vertex> corners)
{
    const auto first = static_cast<std::uint32_t>(mVertices.size());
    mVertices.insert(mVertices.end(), corners.begin(), corners.end());
    for (std::uint32_t last = first + 2; last < mVertices.size(); ++last)
        AddTriangle(first, last - 1, last);
}

void MeshBuilder::AddTriangle(std::uint32_t a, std::uint32_t b, std::uint32_t c)
{
    const auto meet = [&](std::uint32_t i, std::uint32_t j) { return mVertices[i].position == mVertices[j].position; };
    if (!meet(a, b) && !meet(b, c) && !meet(c, a))
        mIndices.insert(mIndices.end(), {a, b, c});
}

TriMeshPtr MeshBuilder::Build(bool insideOut) const
{
    const VertexFormat format{{VertexSemantic::Position, AttributeType::Float32x3},
                              {VertexSemantic::Normal, AttributeType::Float32x3},
                              {VertexSemantic::Tangent, AttributeType::Float32x4},
                              {VertexSemantic::TexCoord0, AttributeType::Float32x2}};
    const auto vertices = Make<VertexBuffer>(format, mVertices.size());
    VertexBufferAccessor accessor(*vertices);
    const float side = insideOut ? -1.0f : 1.0f;
    for (std::size_t i = 0; i < mVertices.size(); ++i)
    {
        const auto& [position, normal, tangent, texCoord] = mVertices[i];
        accessor.SetPosition(i, position);
        accessor.SetNormal(i, normal * side);
        accessor.Set(VertexSemantic::Tangent, i, {tangent.x * side, tangent.y * side, tangent.z * side, 1.0f});
        accessor.SetTexCoord(i, {insideOut ? 1.0f - texCoord.x : texCoord.x, texCoord.y});
    }

    const IndexType type = mVertices.size() <= UINT16_MAX ? IndexType::UInt16 : IndexType::UInt32;
    const auto indices = Make<IndexBuffer>(type, mIndices.size());
    for (std::size_t i = 0; i < mIndices.size(); ++i)
        indices->Set(i, mIndices[insideOut ? mIndices.size() - 1 - i : i]);
    return Make<TriMesh>(vertices, indices);
}
} // namespace wm
