#pragma once

#include "Import/WildMagic/Effects.h"
#include "Import/WildMagic/StoredMesh.h"

namespace wm::wm5
{
/// Turns the records of visuals into ours, which share buffers and geometry where the file's do.
class Visuals
{
public:
    /// Finds the byte order of the file's buffers.
    Visuals(const Records& records, Effects& effects, ImportContext& context);

    /// With its effect, and no controller.
    [[nodiscard]] VisualPtr Convert(const Record& record);

private:
    [[nodiscard]] VisualPtr ConvertParticles(const Record& record);
    [[nodiscard]] GeometryPtr GetGeometry(const Record& record, SecondSet secondSet);
    [[nodiscard]] GeometryPtr ConvertGeometry(const Record& record, const VertexBufferPtr& vertices);
    [[nodiscard]] VertexBufferPtr GetVertices(const Record& record, SecondSet secondSet);
    [[nodiscard]] std::vector<std::uint32_t> GetIndices(const Record& record, std::size_t vertexCount);

    Effects* mEffects;
    ImportContext* mContext;
    Endian mOrder;
    /// By format, buffer, use of set 1 and count.
    std::map<std::tuple<const Record*, const Record*, SecondSet, std::size_t>, VertexBufferPtr> mVertices;
    /// By vertices, indices, primitive type and active count.
    std::map<std::tuple<VertexBufferPtr, const Record*, std::uint32_t, std::optional<std::uint32_t>>, GeometryPtr>
        mGeometries;
};

/// What Wild Magic made of `positions`: at each vertex, the mean of its triangles' normals by their areas.
[[nodiscard]] std::vector<Float3> ComputeNormals(const Geometry& geometry, std::span<const Float3> positions);

/// `geometry`, with the attributes of `stream` in place of any that it has.
[[nodiscard]] GeometryPtr Overlay(const Geometry& geometry, const VertexBufferPtr& stream, ImportContext& context);
} // namespace wm::wm5
