#include "Renderers/Batching/DrawOrder.h"

#include <numeric>

namespace wm
{
void DrawOrder::Clear() noexcept
{
    mItems.clear();
    mPlaced.clear();
}

void DrawOrder::AddPlaced(const DrawItem& item, RenderQueue queue, float depth)
{
    mPlaced.push_back({queue, std::isnan(depth) ? 0.0f : depth, static_cast<std::uint32_t>(mPlaced.size()), item});
}

float DrawOrder::FindTypicalDepth() const noexcept
{
    double sum = 0.0;
    double count = 0.0;
    for (const Placed& placed : mPlaced)
    {
        if (placed.depth > 0.0f && std::isfinite(placed.depth))
        {
            sum += std::log(placed.depth);
            ++count;
        }
    }
    return static_cast<float>(std::exp(sum / std::max(count, 1.0)));
}

std::span<const DrawItem> DrawOrder::Sort(const ShadingTable& shadings, const MeshTable& meshes)
{
    if (mItems.size() > 1)
    {
        // The least significant key first.
        const std::span<const MeshTable::Mesh> list = meshes.GetMeshes();
        SortBy(list.size(), [](const DrawItem& item) { return item.mesh; });
        if (std::ranges::any_of(mItems, &DrawItem::clockwise))
            SortBy(2, [](const DrawItem& item) { return item.clockwise ? 1U : 0U; });
        SortBy(meshes.GetBindings().size(), [&](const DrawItem& item) { return list[item.mesh].binding; });
        RankShadings(shadings);
        SortBy(mRanks.size(), [&](const DrawItem& item) { return mRanks[item.shading]; });
    }

    std::ranges::sort(mPlaced, {},
                      [](const Placed& placed) { return std::tuple(placed.queue, -placed.depth, placed.sequence); });
    for (const Placed& placed : mPlaced)
        mItems.push_back(placed.item);
    return mItems;
}

template <class Key>
void DrawOrder::SortBy(std::size_t keyCount, const Key& key)
{
    if (keyCount <= 1)
        return;
    mStarts.assign(keyCount, 0);
    for (const DrawItem& item : mItems)
        ++mStarts[key(item)];
    std::exclusive_scan(mStarts.begin(), mStarts.end(), mStarts.begin(), 0U);
    mSpare.resize(mItems.size());
    for (const DrawItem& item : mItems)
        mSpare[mStarts[key(item)]++] = item;
    mItems.swap(mSpare);
}

void DrawOrder::RankShadings(const ShadingTable& shadings)
{
    // What costs most to change comes first. Numbers are given in order of first sight, so the result is repeatable.
    const std::span<const ShadingTable::Shading> list = shadings.GetShadings();
    mByRank.resize(list.size());
    std::iota(mByRank.begin(), mByRank.end(), 0U);
    std::ranges::sort(mByRank, {}, [&](std::uint32_t id) {
        const ShadingTable::Shading& shading = list[id];
        return std::tuple(shadings.GetPasses()[shading.pass].place, shading.pass, shading.options, shading.replaced,
                          shading.images, id);
    });
    mRanks.resize(list.size());
    for (std::uint32_t rank = 0; rank < list.size(); ++rank)
        mRanks[mByRank[rank]] = rank;
}
} // namespace wm
