#pragma once

#include <Wildmere/Graphics/SceneGraph/Geometry.h>

namespace wm
{
/// A mesh's way down to a few triangles, one edge at a time. No vertex moves, so every step uses the mesh's own
/// vertex buffers. Seams and borders shrink only along themselves.
class CollapseRecords final : public Object
{
    WM_OBJECT(CollapseRecords, Object)

    /// The mesh after one collapse.
    struct Step
    {
        std::uint32_t triangles = 0;
        float error = 0.0f; ///< About how far it strays, in model space. It never falls.

        void Fields(auto& visit) { visit(triangles, error); }
    };

    CollapseRecords() = default;
    /// Throws Error unless it is of triangles, with its positions and indices in system memory.
    explicit CollapseRecords(const Geometry& geometry);

    [[nodiscard]] std::uint32_t GetVertexCount() const noexcept { return static_cast<std::uint32_t>(mFates.size()); }
    [[nodiscard]] std::span<const Step> GetSteps() const noexcept { return mSteps; }
    /// The list of triangles that one of those leaves.
    [[nodiscard]] std::vector<std::uint32_t> ListTriangles(std::size_t step) const;

    void Serialize(Archive& archive) override;

private:
    friend class EdgeCollapser;

    /// When a vertex gives way, and to which.
    struct Fate
    {
        std::uint32_t step = UINT32_MAX;
        std::uint32_t heir = 0;

        void Fields(auto& visit) { visit(step, heir); }
    };

    std::vector<Step> mSteps;
    std::vector<Fate> mFates;
    std::vector<std::uint32_t> mIndices; ///< The whole mesh, with the triangles that last longest first.
};

using CollapseRecordsPtr = std::shared_ptr<const CollapseRecords>;
} // namespace wm
