#include "Import/Model/Vertices.h"

#include <algorithm>
#include <cstring>

namespace wm
{
namespace
{
struct VertexColumn
{
    VertexAttribute attribute;
    std::span<const std::byte> values;
    std::size_t bytesEach = 0;
};

VertexSemantic GetNthSet(VertexSemantic first, std::size_t set)
{
    return static_cast<VertexSemantic>(static_cast<std::size_t>(first) + set);
}

std::vector<VertexColumn> GetColumns(const Vertices& vertices)
{
    std::vector<VertexColumn> columns;
    const auto add = [&](VertexSemantic semantic, AttributeType type, const auto& values) {
        if (!values.empty())
            columns.push_back({{semantic, type}, std::as_bytes(std::span(values)), sizeof(values[0])});
    };
    add(VertexSemantic::Position, AttributeType::Float32x3, vertices.positions);
    add(VertexSemantic::Normal, AttributeType::Float32x3, vertices.normals);
    add(VertexSemantic::Tangent, AttributeType::Float32x4, vertices.tangents);
    for (std::size_t set = 0; set < vertices.colors.size(); ++set)
        add(GetNthSet(VertexSemantic::Color0, set), AttributeType::Float32x4, vertices.colors[set]);
    for (std::size_t set = 0; set < vertices.texCoords.size(); ++set)
        add(GetNthSet(VertexSemantic::TexCoord0, set), AttributeType::Float32x2, vertices.texCoords[set]);
    return columns;
}

template <class T>
std::vector<T> GatherValues(const std::vector<T>& values, std::span<const std::uint32_t> indices)
{
    std::vector<T> gathered(values.empty() ? 0 : indices.size());
    for (std::size_t i = 0; i < gathered.size(); ++i)
        gathered[i] = values[indices[i]];
    return gathered;
}

Vertices GatherVertices(const Vertices& from, std::span<const std::uint32_t> indices)
{
    Vertices gathered{GatherValues(from.positions, indices),
                      GatherValues(from.normals, indices),
                      GatherValues(from.tangents, indices),
                      {},
                      {}};
    for (std::size_t set = 0; set < from.colors.size(); ++set)
        gathered.colors[set] = GatherValues(from.colors[set], indices);
    for (std::size_t set = 0; set < from.texCoords.size(); ++set)
        gathered.texCoords[set] = GatherValues(from.texCoords[set], indices);
    return gathered;
}
} // namespace

std::size_t Vertices::GetBytesEach() const
{
    std::size_t bytes = 0;
    for (const VertexColumn& column : GetColumns(*this))
        bytes += column.bytesEach;
    return bytes;
}

VertexBufferPtr Vertices::Interleave() const
{
    const std::vector<VertexColumn> columns = GetColumns(*this);
    std::vector<VertexAttribute> attributes;
    attributes.reserve(columns.size());
    for (const VertexColumn& column : columns)
        attributes.push_back(column.attribute);

    VertexBufferPtr buffer = Make<VertexBuffer>(VertexFormat(attributes), positions.size());
    std::byte* next = buffer->Edit().data();
    for (std::size_t vertex = 0; vertex < positions.size(); ++vertex)
        for (const VertexColumn& column : columns)
        {
            std::memcpy(next, &column.values[vertex * column.bytesEach], column.bytesEach);
            next += column.bytesEach;
        }
    return buffer;
}

Vertices Vertices::KeepUsed(std::span<std::uint32_t> indices) const
{
    std::vector<std::uint32_t> used(indices.begin(), indices.end());
    std::ranges::sort(used);
    used.erase(std::ranges::unique(used).begin(), used.end());
    for (std::uint32_t& index : indices)
        index = static_cast<std::uint32_t>(std::ranges::lower_bound(used, index) - used.begin());
    return GatherVertices(*this, used);
}

std::uint32_t Vertices::Duplicate(std::uint32_t vertex)
{
    const auto append = [vertex](auto& values) {
        if (!values.empty())
            values.push_back(values[vertex]);
    };
    append(positions);
    append(normals);
    append(tangents);
    std::ranges::for_each(colors, append);
    std::ranges::for_each(texCoords, append);
    return static_cast<std::uint32_t>(positions.size() - 1);
}

Vertices Vertices::Facet(std::span<const std::uint32_t> triangles) const
{
    Vertices faceted = GatherVertices(*this, triangles);
    faceted.tangents.clear();
    faceted.normals.resize(triangles.size());
    for (std::size_t first = 0; first + 3 <= triangles.size(); first += 3)
    {
        const auto corner = [&](std::size_t i) { return ToDouble(faceted.positions[first + i]); };
        const Float3 normal = ToUnitNormal(Cross(corner(1) - corner(0), corner(2) - corner(0)));
        for (std::size_t i = 0; i < 3; ++i)
            faceted.normals[first + i] = normal;
    }
    return faceted;
}

IndexBufferPtr PackIndices(std::span<const std::uint32_t> indices, std::size_t vertexCount)
{
    // Index 65,535 is left alone, as some APIs always end a strip there.
    if (vertexCount > UINT16_MAX)
        return Make<IndexBuffer>(indices);
    std::vector<std::uint16_t> narrow(indices.size());
    for (std::size_t i = 0; i < indices.size(); ++i)
        narrow[i] = static_cast<std::uint16_t>(indices[i]);
    return Make<IndexBuffer>(std::span<const std::uint16_t>(narrow));
}

Float3 ToUnitNormal(const Vector3<double>& direction)
{
    const double length = Length(direction);
    if (length == 0.0 || !std::isfinite(length))
        return {0.0f, 0.0f, 1.0f};
    const Vector3<double> unit = direction / length;
    return {static_cast<float>(unit.x), static_cast<float>(unit.y), static_cast<float>(unit.z)};
}
} // namespace wm
