#include "Picking/TreeBuilder.h"

#include "Picking/LaneBox.h"
#include <Wildmere/Core/Memory/Bytes.h>
#include <Wildmere/Core/Threading/ParallelFor.h>

#include <algorithm>
#include <cstring>

namespace wm
{
namespace
{
/// A part with no more is not split; and one with twice as many is not worth a branch of its own.
constexpr std::uint32_t gLeafPrimitives = 3;
/// A split is chosen by looking at no more primitives than this.
constexpr std::uint32_t gSplitSamples = 64;
/// With no more than this it is simply made in the middle.
constexpr std::uint32_t gFewPrimitives = 32;
constexpr std::size_t gSplitBins = 16;
/// Fewer primitives are dealt with in about the time that it takes to wake a thread.
constexpr std::uint32_t gPrimitivesInARun = 16384;

/// Sixteen bytes, as moving these is most of the work.
struct TreeItem
{
    std::array<float, 3> middle;
    std::uint32_t primitive;
};

class TreeBuilder
{
public:
    /// Items that are to hang from one place in a branch.
    struct Part
    {
        std::uint32_t first = 0, count = 0;
        std::uint32_t depth = 0;
        std::uint32_t branch = 0, lane = 0;
    };

    TreeBuilder(std::span<const Float3> positions, std::span<const MeshTree::Primitive> primitives,
                std::span<TreeItem> items) noexcept
        : mPositions(positions), mPrimitives(primitives), mItems(items)
    {
    }

    /// Appends the branches for `whole`, but for its parts of up to `most` items, which it returns.
    std::vector<Part> Grow(const Part& whole, std::uint32_t most, LargePageVector<MeshTree::Branch>& branches) const
    {
        std::vector<Part> left;
        const std::size_t root = branches.size();
        for (std::vector<Part> pending{whole}; !pending.empty();)
        {
            const Part part = pending.back();
            pending.pop_back();
            const auto index = static_cast<std::uint32_t>(branches.size());
            if (index != root)
                branches[part.branch].first[part.lane] = index;
            MeshTree::Branch& branch = branches.emplace_back();
            for (std::uint32_t lane = 0; const Part& child : Quarter(part))
            {
                if (child.count > 2 * gLeafPrimitives)
                    (child.count > most ? pending : left)
                        .push_back({child.first, child.count, part.depth + 1, index, lane});
                else
                {
                    branch.first[lane] = child.first;
                    branch.count[lane] = child.count;
                }
                ++lane;
            }
        }
        return left;
    }

private:
    [[nodiscard]] std::array<Part, 4> Quarter(const Part& whole) const noexcept
    {
        std::array<Part, 4> parts{whole};
        for (std::size_t made = 1; made < parts.size(); ++made)
        {
            Part& largest = *std::ranges::max_element(parts, {}, &Part::count);
            if (largest.count <= gLeafPrimitives)
                break;
            std::uint32_t kept =
                whole.depth < MeshTree::msMostDepth / 2 ? Split(mItems.subspan(largest.first, largest.count)) : 0;
            if (kept == 0 || kept == largest.count)
                kept = largest.count / 2;
            parts[made] = {largest.first + kept, largest.count - kept};
            largest.count = kept;
        }
        return parts;
    }

    /// Moves those on the low side of a plane to the front, and counts them.
    [[nodiscard]] std::uint32_t Split(std::span<TreeItem> items) const noexcept
    {
        using namespace detail;
        std::array<TreeItem, gSplitSamples> drawn; // NOLINT(*-member-init)
        for (std::uint32_t i = 0; i < gSplitSamples && items.size() > gSplitSamples; ++i)
            drawn[i] =
                items[std::uint64_t{i * 0x9E3779B9U} * items.size() >> 32U]; // a stride could match a grid's rows
        const std::span<const TreeItem> samples = items.size() > gSplitSamples ? std::span<TreeItem>(drawn) : items;

        LaneBox middles;
        for (const TreeItem& item : samples)
            middles.Add({Load(&item), Load(&item)});
        const auto low = std::bit_cast<std::array<float, 4>>(middles.low);
        const auto high = std::bit_cast<std::array<float, 4>>(middles.high);
        const std::array size{high[0] - low[0], high[1] - low[1], high[2] - low[2]};
        const auto axis = static_cast<std::size_t>(std::ranges::max_element(size) - size.begin());
        const float share = items.size() > gFewPrimitives ? ChooseShare(samples, axis, low[axis], size[axis]) : 0.5f;
        const float plane = low[axis] + share * size[axis];

        std::uint32_t kept = 0;
        for (TreeItem& item : items) // with no branch to mispredict
        {
            const TreeItem moved = item;
            const bool isLow = item.middle[axis] < plane;
            item = items[kept];
            items[kept] = moved;
            kept += isLow ? 1 : 0;
        }
        return kept;
    }

    /// How far along the axis a split leaves the least surface for rays to meet.
    [[nodiscard]] float ChooseShare(std::span<const TreeItem> samples, std::size_t axis, float low,
                                    float size) const noexcept
    {
        const float scale = 0.999f * gSplitBins / size;
        if (!std::isfinite(scale * size))
            return 0.5f;
        std::array<LaneBox, gSplitBins> boxes;
        std::array<float, gSplitBins> counts{};
        for (const TreeItem& item : samples)
        {
            const auto bin = static_cast<std::uint32_t>((item.middle[axis] - low) * scale);
            boxes[bin].Add(LaneBox::Around(mPositions.data(), mPrimitives[item.primitive].vertices));
            counts[bin] += 1.0f;
        }
        std::array<float, gSplitBins - 1> costs{}; // of a split after each bin
        LaneBox below;
        LaneBox above;
        Float2 totals;
        for (std::size_t bin = 0; bin < costs.size(); ++bin)
        {
            below.Add(boxes[bin]);
            above.Add(boxes[gSplitBins - 1 - bin]);
            totals += Float2{counts[bin], counts[gSplitBins - 1 - bin]};
            costs[bin] += below.GetArea() * totals.x;
            costs[costs.size() - 1 - bin] += above.GetArea() * totals.y;
        }
        return static_cast<float>(std::ranges::min_element(costs) - costs.begin() + 1) / gSplitBins;
    }

    std::span<const Float3> mPositions;
    std::span<const MeshTree::Primitive> mPrimitives;
    std::span<TreeItem> mItems;
};

void Graft(std::span<const MeshTree::Branch> subtree, const TreeBuilder::Part& part,
           LargePageVector<MeshTree::Branch>& branches)
{
    const auto offset = static_cast<std::uint32_t>(branches.size());
    branches[part.branch].first[part.lane] = offset;
    for (MeshTree::Branch branch : subtree)
    {
        for (std::size_t lane = 0; lane < 4; ++lane)
            branch.first[lane] += branch.count[lane] == 0 && branch.first[lane] != 0 ? offset : 0;
        branches.push_back(branch);
    }
}
} // namespace

LargePageVector<MeshTree::Branch> BuildBranches(std::span<const Float3> positions,
                                                std::span<MeshTree::Primitive> primitives)
{
    const auto count = static_cast<std::uint32_t>(primitives.size());
    std::vector<TreeItem> items(count);
    ParallelFor(count, gPrimitivesInARun, [&](std::size_t begin, std::size_t end) {
        for (auto i = static_cast<std::uint32_t>(begin); i < end; ++i)
        {
            const LaneBox box = LaneBox::Around(positions.data(), primitives[i].vertices);
            const auto middle = detail::As<Float4>((box.low + box.high) * detail::Splat(0.5f));
            items[i] = std::isfinite(middle.x + middle.y + middle.z) ? TreeItem{{middle.x, middle.y, middle.z}, i}
                                                                     : TreeItem{{}, i};
        }
    });

    const TreeBuilder builder(positions, primitives, items);
    LargePageVector<MeshTree::Branch> branches;
    const auto parts =
        builder.Grow({0, count}, count > gPrimitivesInARun ? std::max(count / 8, gPrimitivesInARun) : 0, branches);
    std::vector<LargePageVector<MeshTree::Branch>> subtrees(parts.size());
    ParallelFor(parts.size(), 1, [&](std::size_t part, std::size_t /*end*/) {
        subtrees[part].reserve(parts[part].count / 6);
        builder.Grow(parts[part], 0, subtrees[part]);
    });
    std::size_t total = branches.size();
    for (const LargePageVector<MeshTree::Branch>& subtree : subtrees)
        total += subtree.size();
    branches.reserve(total);
    for (std::size_t part = 0; part < parts.size(); ++part)
        Graft(subtrees[part], parts[part], branches);

    static_assert(sizeof(TreeItem) == sizeof(MeshTree::Primitive)); // so the items' memory can hold the new order
    ParallelFor(count, gPrimitivesInARun, [&](std::size_t begin, std::size_t end) {
        for (TreeItem& item : std::span(items).subspan(begin, end - begin))
            std::memcpy(&item, &primitives[item.primitive], sizeof item);
    });
    detail::CopyBytes(std::as_bytes(std::span(items)), std::as_writable_bytes(primitives).data());
    return branches;
}
} // namespace wm
