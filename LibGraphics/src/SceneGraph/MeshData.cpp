#include "SceneGraph/MeshData.h"

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Graphics/Resources/VertexBufferAccessor.h>

#include <algorithm>
#include <cstring>

namespace wm
{
namespace
{
template <class Index>
void WidenIndices(std::span<const std::byte> bytes, std::span<std::uint32_t> indices) noexcept
{
    for (std::size_t i = 0; i < indices.size(); ++i)
    {
        Index index = 0;
        std::memcpy(&index, &bytes[i * sizeof index], sizeof index);
        indices[i] = index;
    }
}
} // namespace

std::vector<Float3> ReadPositions(const Geometry& geometry, std::string_view owner)
{
    const VertexBufferPtr stream = geometry.FindVertexBuffer(VertexSemantic::Position);
    if (!stream || !stream->HasData())
        throw Error("{} has no POSITION in system memory", owner);
    const VertexBufferAccessor vertices(*stream);
    const VertexAttribute& attribute = *stream->GetFormat().Find(VertexSemantic::Position);
    const std::span<const std::byte> bytes = stream->GetData();
    const std::size_t stride = stream->GetFormat().GetStride();
    std::vector<Float3> positions(vertices.GetCount());
    for (std::size_t vertex = 0; vertex < positions.size(); ++vertex)
    {
        if (attribute.type == AttributeType::Float32x3)
            std::memcpy(&positions[vertex], &bytes[vertex * stride + attribute.offset], sizeof(Float3));
        else
            positions[vertex] = vertices.GetPosition(vertex);
    }
    return positions;
}

std::vector<std::uint32_t> ReadCorners(const Geometry& geometry, std::size_t vertexCount, std::string_view owner)
{
    const IndexBufferPtr& indices = geometry.GetIndexBuffer();
    if (indices && !indices->HasData())
        throw Error("{} has no indices in system memory", owner);
    std::vector<std::uint32_t> corners(std::size_t{3} * geometry.GetPrimitiveCount());
    if (indices && geometry.GetPrimitiveType() == PrimitiveType::Triangles)
    {
        const std::span bytes = indices->GetData().subspan(indices->GetRange(geometry.GetDrawRange().first, 0).offset);
        (indices->GetIndexType() == IndexType::UInt16 ? WidenIndices<std::uint16_t>
                                                      : WidenIndices<std::uint32_t>)(bytes, corners);
    }
    else if (geometry.GetTriangleCount() > 0)
    {
        for (std::uint32_t i = 0; i < geometry.GetTriangleCount(); ++i)
            std::ranges::copy(geometry.GetTriangle(i), &corners[std::size_t{3} * i]);
    }
    else
    {
        for (std::uint32_t i = 0; i < geometry.GetPrimitiveCount(); ++i)
        {
            const auto [a, b] = geometry.GetSegment(i);
            std::ranges::copy(std::array{a, b, b}, &corners[std::size_t{3} * i]);
        }
    }
    if (const std::uint32_t highest = corners.empty() ? 0 : std::ranges::max(corners);
        !corners.empty() && highest >= vertexCount)
        throw Error("{} has the index {}, and only {} vertices", owner, highest, vertexCount);
    return corners;
}
} // namespace wm
