#include "SceneGraph/SceneStorage.h"

#include "SceneGraph/AffineQuad.h"
#include "SceneGraph/ChildIndex.h"
#include <Wildmere/Core/Threading/ParallelFor.h>

#include <atomic>
#include <bit>
#include <utility>

namespace wm
{
namespace
{
/// Fewer spatials than this are updated in about the time that it takes to wake a thread.
constexpr std::uint32_t gParallelWork = 8192;
constexpr std::uint32_t gParallelRuns = 64;
} // namespace

/// Walks what has changed. It follows parent pointers rather than a stack, so a tree may have any depth.
class SceneStorage::Updater
{
public:
    enum class Threads : std::uint8_t
    {
        One,
        Many
    };

    explicit Updater(Threads threads) noexcept : mThreads(threads) {}

    void UpdateRoot(Node& root)
    {
        Open(root);
        UpdateNodesBelow(root, 0, root.mCount);
        Close(root);
    }

    void UpdateBranch(Node& top)
    {
        const Node& parent = *top.mParent;
        if (top.Has(Spatial::Moved))
            GetArrays(parent).worlds[top.mIndex] = GetWorld(parent) * GetLocal(top);
        UpdateRoot(top);
    }

    /// Calls OnMoved where it is owed. Flags are cleared on the way, so that one call's exception loses no other.
    static void PayMoves(Node& root, double time)
    {
        Node* node = &root;
        std::uint32_t next = 0;
        while (node != nullptr)
        {
            if (node->Has(Spatial::OwedMove))
            {
                Clear(*node, Spatial::OwedMove);
                node->OnMoved(time);
            }
            const ChildArrays arrays = GetArrays(*node);
            const bool owedBelow = (node->mBelow & ChildFlag::msOwed) != 0;
            next = owedBelow ? FindFlag(arrays.flags, next, node->mCount, ChildFlag::msOwed) : node->mCount;
            if (next < node->mCount)
            {
                node = static_cast<Node*>(arrays.children[std::exchange(next, 0)].get());
                continue;
            }
            constexpr auto paid = static_cast<std::uint8_t>(~ChildFlag::msOwed);
            node->mBelow &= paid;
            if (node->mParent != nullptr)
                GetArrays(*node->mParent).flags[node->mIndex] &= paid;
            next = node->mIndex + 1;
            node = node->mParent;
        }
    }

    static void Clear(Spatial& spatial, unsigned flags) noexcept
    {
        spatial.mFlags &= static_cast<std::uint8_t>(~flags);
    }

private:
    /// Up to four children of one node, to be placed together.
    struct Due
    {
        std::array<Spatial*, 4> children{};
        std::array<std::uint32_t, 4> indices{};
        std::size_t count = 0;
    };

    /// Updates the nodes among children `next` to `end` of `top`, which are placed already, and all below them.
    void UpdateNodesBelow(Node& top, std::uint32_t next, std::uint32_t end)
    {
        for (Node* node = &top;;)
        {
            const ChildArrays arrays = GetArrays(*node);
            const std::uint32_t stop = node == &top ? end : node->mCount;
            next = FindFlag(arrays.flags, next, stop, ChildFlag::msChanged);
            if (next < stop)
            {
                node = static_cast<Node*>(arrays.children[std::exchange(next, 0)].get());
                Open(*node);
            }
            else if (node != &top)
            {
                Close(*node);
                next = node->mIndex + 1;
                node = node->mParent;
            }
            else
                return;
        }
    }

    /// Places the node's children. If it shares them out, it also updates all that is below them.
    void Open(Node& node)
    {
        const bool split = mThreads == Threads::Many && IsWorthSplitting(node);
        node.mLastWork = mWork; // until Close
        if (ChildIndex* index = FindIndex(node); index != nullptr && node.Has(Spatial::Moved))
            index->TouchAll();
        else if (index != nullptr)
            index->TouchChanged(GetArrays(node), node.mCount);
        if (node.mCount == 1 && node.Has(Spatial::Moved) && !IsVisual(*node.mChildren[0]))
        {
            PlaceOnlyChild(node);
            return;
        }
        if (!split)
        {
            PlaceChildren(node, 0, node.mCount);
            return;
        }
        std::atomic<std::uint32_t> work = 0;
        ParallelFor(node.mCount, node.mCount / gParallelRuns + 1, [&](std::size_t begin, std::size_t end) {
            Updater part(Threads::One);
            part.PlaceChildren(node, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end));
            part.UpdateNodesBelow(node, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end));
            work += part.mWork;
        });
        mWork += work;
    }

    /// A node's capacity never falls, and is at hand where its extras are not.
    static ChildIndex* FindIndex(const Node& node) noexcept
    {
        return node.mCapacity >= ChildIndex::msLeastChildren ? FindChildIndex(node) : nullptr;
    }

    /// As along a limb, where three of four lanes would be idle.
    [[gnu::flatten]] void PlaceOnlyChild(const Node& node) noexcept
    {
        const ChildArrays arrays = GetArrays(node);
        Spatial& child = *arrays.children[0];
        child.mFlags |= Spatial::Moved;
        arrays.flags[0] |= ChildFlag::msChanged;
        arrays.worlds[0] = GetWorld(node) * GetLocal(child);
        ++mWork;
    }

    /// Finishes the visuals that need it. Nodes that need it get their world matrices, and are left flagged.
    void PlaceChildren(const Node& node, std::uint32_t next, std::uint32_t end) noexcept
    {
        const ChildArrays arrays = GetArrays(node);
        const unsigned inherited = node.mFlags & Spatial::Moved;
        Due due;
        for (; next < end; ++next)
        {
            if (inherited == 0 && (arrays.flags[next] & ChildFlag::msChanged) == 0)
            {
                next = FindFlag(arrays.flags, next, end, ChildFlag::msChanged);
                if (next == end)
                    break;
            }
            if (!arrays.children[next])
                continue;
            ++mWork;
            Spatial& child = *arrays.children[next];
            if (!IsVisual(child))
            {
                child.mFlags |= static_cast<std::uint8_t>(inherited);
                arrays.flags[next] |= ChildFlag::msChanged;
                if (!child.Has(Spatial::Moved))
                    continue;
            }
            due.children[due.count] = &child;
            due.indices[due.count++] = next;
            if (due.count == 4)
                Place(node, due);
        }
        if (due.count > 0)
            Place(node, due);
    }

    /// Empties `due`.
    [[gnu::flatten]] static void Place(const Node& node, Due& due) noexcept
    {
        const std::size_t count = std::exchange(due.count, 0);
        for (std::size_t spare = count; spare < 4; ++spare) // spare lanes repeat the first
        {
            due.children[spare] = due.children[0];
            due.indices[spare] = due.indices[0];
        }
        const ChildArrays arrays = GetArrays(node);
        const AffineQuad world = GetWorld(node) * GetLocals(due.children);
        world.Scatter([&](std::size_t lane) { return &arrays.worlds[due.indices[lane]]; });

        static constexpr Float4 nothing = msEmptySphere;
        const VectorQuad placed = world.TransformSpheres(VectorQuad::Gather([&](std::size_t lane) -> const void* {
            const Spatial& child = *due.children[lane];
            const Bound* bound = IsVisual(child) ? FindModelBound(static_cast<const Visual&>(child)) : nullptr;
            if (bound == nullptr || bound->IsEmpty())
                return &nothing;
            return bound;
        }));
        const auto spheres = std::bit_cast<SphereQuad>(placed);
        for (std::size_t lane = 0; lane < count; ++lane)
        {
            if (IsVisual(*due.children[lane]))
                Publish(*due.children[lane], arrays,
                        {spheres.x[lane], spheres.y[lane], spheres.z[lane], spheres.radius[lane]},
                        DependsOnView(*due.children[lane]) ? 0U : ChildFlag::msPlainVisual);
        }
    }

    static AffineQuad GetLocals(const std::array<Spatial*, 4>& four) noexcept
    {
        if (((four[0]->mFlags | four[1]->mFlags | four[2]->mFlags | four[3]->mFlags) & Spatial::General) != 0)
            [[unlikely]]
            return AffineQuad::FromRows(
                {GetLocal(*four[0]), GetLocal(*four[1]), GetLocal(*four[2]), GetLocal(*four[3])});
        // Each Float3 is loaded with the first word of the member that follows it.
        const auto gather = [&](auto member) {
            return VectorQuad::Gather([&](std::size_t lane) { return &(four[lane]->*member); });
        };
        return AffineQuad::Compose(gather(&Spatial::mTranslate), gather(&Spatial::mRotate), gather(&Spatial::mScale));
    }

    /// Where one child has most of the work, the split is better made below it.
    static bool IsWorthSplitting(const Node& node) noexcept
    {
        if (node.mLastWork < gParallelWork)
            return false;
        const ChildArrays arrays = GetArrays(node);
        for (std::uint32_t i = 0; i < node.mCount && node.mCount < node.mLastWork / 2; ++i)
        {
            const Spatial* child = arrays.children[i].get();
            const bool due =
                child != nullptr && (node.Has(Spatial::Moved) || (arrays.flags[i] & ChildFlag::msChanged) != 0);
            if (due && !IsVisual(*child) && static_cast<const Node*>(child)->mLastWork > node.mLastWork / 4 * 3)
                return false;
        }
        return true;
    }

    void Close(Node& node) const noexcept
    {
        node.mLastWork = mWork - node.mLastWork;

        const ChildArrays arrays = GetArrays(node);
        const std::uint32_t quads = (node.mCount + 3) / 4;
        const bool isBare = node.mCount == 0 || (node.mCount == 1 && (arrays.flags[0] & ChildFlag::msEmpty) != 0);
        Float4 sphere = msEmptySphere;
        if (ChildIndex* index = FindIndex(node))
            sphere = index->Enclose(arrays, node.mCount);
        else if (!isBare)
            sphere = EncloseSpheres({arrays.spheres, quads});
        if (node.Has(Spatial::Turns)) [[unlikely]]
        {
            const APoint pivot = GetWorld(node).GetOrigin();
            sphere = {pivot.x, pivot.y, pivot.z, sphere.w + Length(APoint(sphere.x, sphere.y, sphere.z) - pivot)};
        }
        node.mWorldBound = Bound({sphere.x, sphere.y, sphere.z}, sphere.w);

        std::uint32_t below =
            node.mCount == 1 ? arrays.flags[0] : 0; // a word could not be read from that store at once
        std::uint32_t quad = 0;
        for (; quad + 16 <= quads; quad += 16)
        {
            const std::uint64_t eight = Unite64Flags(arrays.flags + std::size_t{4} * quad);
            below |= static_cast<std::uint32_t>(eight | eight >> 32U);
        }
        for (std::uint32_t four = 0; quad < quads && node.mCount > 1; ++quad)
        {
            std::memcpy(&four, arrays.flags + std::size_t{4} * quad, sizeof four);
            below |= four;
        }
        node.mBelow = static_cast<std::uint8_t>(below | below >> 8U | below >> 16U | below >> 24U);

        if (node.Has(Spatial::Moved) && node.Has(Spatial::WantsMoves))
            node.mFlags |= Spatial::OwedMove;
        unsigned flags = node.mBelow & (ChildFlag::msForced | ChildFlag::msOwed);
        flags |= node.Has(Spatial::OwedMove) ? ChildFlag::msOwed : 0U;
        flags |= node.Has(Spatial::WantsCulls) || IsScope(node) ? ChildFlag::msForced : 0U;
        if (node.mParent != nullptr)
            Publish(node, GetArrays(*node.mParent), sphere, flags);
    }

    /// Tells the parent's arrays that `child` is up to date.
    static void Publish(Spatial& child, const ChildArrays& arrays, const Float4& sphere, unsigned flags) noexcept
    {
        if (child.mCulling == CullingMode::Shown)
            flags |= ChildFlag::msShown | ChildFlag::msForced;
        if (child.mCulling == CullingMode::Hidden)
            flags = (flags | ChildFlag::msHidden) & ~unsigned{ChildFlag::msForced};
        const std::uint32_t index = child.mIndex;
        if (sphere.w >= 0.0f && !std::isnan(sphere.x + sphere.y + sphere.z))
            arrays.SetSphere(index, sphere);
        else
        {
            if ((arrays.flags[index] & ChildFlag::msEmpty) == 0)
                arrays.SetSphere(index, msEmptySphere);
            flags |= ChildFlag::msEmpty;
        }
        static_assert(Spatial::Controlled == ChildFlag::msControlled);
        arrays.flags[index] = static_cast<std::uint8_t>(flags | (child.mTraits & Spatial::Controlled));
        Clear(child, Spatial::Moved | Spatial::Changed);
    }

    Threads mThreads;
    std::uint32_t mWork = 0; ///< Spatials visited so far.
};

void SceneStorage::Update(Spatial& root)
{
    if (IsVisual(root))
        return; // alone, it stores nothing that could be stale
    Node& node = static_cast<Node&>(root);
    if (node.Has(Spatial::Changed))
        Updater(Updater::Threads::Many).UpdateRoot(node);
    Updater::Clear(node, Spatial::Moved | Spatial::Changed);
}

void SceneStorage::UpdateBranch(Node& top)
{
    Updater(Updater::Threads::One).UpdateBranch(top);
}

void SceneStorage::NotifyMoved(Spatial& root, double time)
{
    if (!IsVisual(root))
        Updater::PayMoves(static_cast<Node&>(root), time);
}
} // namespace wm
