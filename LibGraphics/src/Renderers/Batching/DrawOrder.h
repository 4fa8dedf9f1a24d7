#pragma once

#include "Renderers/Batching/MeshTable.h"
#include "Renderers/Batching/ShadingTable.h"

namespace wm
{
/// One pass of one visual.
struct DrawItem
{
    std::uint32_t shading;
    std::uint32_t mesh;
    std::uint32_t record; ///< Slots into the records gathered so far.
    bool clockwise;
};

/// Puts a draw's items in order. Ties keep the order in which they were added.
class DrawOrder
{
public:
    void Clear() noexcept;

    /// For an item whose place is a matter of speed only.
    void AddOpaque(const DrawItem& item) { mItems.push_back(item); }
    /// After the opaque ones, by queue, and then from the greatest depth to the least.
    void AddPlaced(const DrawItem& item, RenderQueue queue, float depth);

    /// The geometric mean of the depths of the placed items that are ahead of the eye; 1 if there are none.
    [[nodiscard]] float FindTypicalDepth() const noexcept;

    /// Opaque items come in order of pass, and then so that those which can be drawn together are neighbours.
    [[nodiscard]] std::span<const DrawItem> Sort(const ShadingTable& shadings, const MeshTable& meshes);

private:
    struct Placed
    {
        RenderQueue queue;
        float depth;
        std::uint32_t sequence;
        DrawItem item;
    };

    /// A stable counting sort, as keys are small and dense.
    template <class Key>
    void SortBy(std::size_t keyCount, const Key& key);
    void RankShadings(const ShadingTable& shadings);

    std::vector<DrawItem> mItems;
    std::vector<DrawItem> mSpare;
    std::vector<Placed> mPlaced;
    std::vector<std::uint32_t> mStarts;
    std::vector<std::uint32_t> mByRank;
    std::vector<std::uint32_t> mRanks; ///< By shading.
};
} // namespace wm
