#pragma once

#include <Wildmere/Graphics/Detail/CollapseRecords.h>
#include <Wildmere/Graphics/SceneGraph/Visual.h>

namespace wm
{
/// A mesh that each view draws with as few triangles as CullOptions::tolerance allows. Clones share the records, but
/// are not instanced: for many copies of a mesh, AddDetailLevels is faster.
class ClodMesh : public Visual
{
    WM_OBJECT(ClodMesh, Visual)
    ClodMesh() noexcept;
    /// Makes the records, if none are given. Throws Error if they are of a mesh with other vertices.
    explicit ClodMesh(GeometryPtr geometry, VisualEffectInstancePtr effect = nullptr,
                      CollapseRecordsPtr records = nullptr);

    [[nodiscard]] const CollapseRecordsPtr& GetRecords() const noexcept { return mRecords; }

    void Serialize(Archive& archive) override;

    /// If it is set, every view draws no more than this, or else as few as the records reach.
    std::optional<std::uint32_t> triangleCount;

private:
    void Select(Selection& selection) const final;
    [[nodiscard]] bool FitsRecords() const noexcept;

    CollapseRecordsPtr mRecords;
};

using ClodMeshPtr = std::shared_ptr<ClodMesh>;
} // namespace wm
