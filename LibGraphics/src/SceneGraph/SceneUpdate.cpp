#include "SceneGraph/SceneStorage.h"

#include "SceneGraph/AffineQuad.h"
#include "SceneGraph/ChildIndex.h"
#include <Wildmere/Core/Threading/ParallelFor.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <utility>

namespace wm
{
namespace
{
/// Placing a spatial is one unit of work. Less than this is done in about the time that it takes to wake a thread.
constexpr std::uint32_t gParallelWork = 4096;
constexpr std::uint32_t gClosingWork = 2;
constexpr std::uint32_t gParallelRuns = 64;
/// With these, the stack stays below 32 KiB.
constexpr std::size_t gWaveSize = 32;
constexpr unsigned gDeepestWave = 32;
} // namespace

/// Goes down what has changed in waves: the changed children of some nodes, then theirs, and so on. The spatials of a
/// wave do not depend on each other, so they are fetched from memory together and placed four at a time.
class SceneStorage::Updater
{
public:
    enum class Threads : std::uint8_t
    {
        One,
        Many
    };

    /// Other updaters may be at work below `shared`, and must not meet in it.
    explicit Updater(Threads threads, const Node* shared = nullptr) noexcept : mThreads(threads), mShared(shared) {}

    void UpdateBranch(Node& top)
    {
        if (top.mParent == nullptr)
            mRootWorld = GetLocal(top);
        else if (top.Has(Spatial::Moved))
            GetArrays(*top.mParent).worlds[top.mIndex] = GetWorld(*top.mParent) * GetLocal(top);
        UpdateNodes(std::array{&top}, 0);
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
    /// A child that has changed, or whose parent has moved.
    struct Due
    {
        Spatial* spatial;
        const AffineRows* parentWorld;
        AffineRows* world;
    };

    template <class T>
    class Wave
    {
    public:
        void Add(const T& item) noexcept { mItems[mCount++] = item; }
        [[nodiscard]] bool IsFull() const noexcept { return mCount == mItems.size(); }
        /// Empties it. The span lasts until the next Add.
        [[nodiscard]] std::span<T> Take() noexcept { return {mItems.data(), std::exchange(mCount, 0)}; }

    private:
        std::array<T, gWaveSize> mItems; // NOLINT(*-member-init): clearing it would cost more than filling it
        std::size_t mCount = 0;
    };

    // NOLINTBEGIN(misc-no-recursion): at most gDeepestWave deep

    /// Of nodes that have been placed, updates all that is below them, and then their bounds.
    void UpdateNodes(std::span<Node* const> nodes, unsigned depth)
    {
        Wave<Due> children;
        for (std::size_t i = 0; i < nodes.size(); ++i)
        {
            if (i + 2 < nodes.size())
                PrefetchMoved(*nodes[i + 2]);
            Node* const node = nodes[i];
            const bool split = mThreads == Threads::Many && IsWorthSplitting(*node);
            Open(*node);
            const std::uint32_t work =
                split ? ShareOut(*node, depth)
                      : List(*node, 0, node->mCount, children, [&] { UpdateChildren(children.Take(), depth); });
            node->mLastWork += work;
        }
        UpdateChildren(children.Take(), depth);
        Close(nodes);
    }

    void UpdateChildren(std::span<const Due> children, unsigned depth)
    {
        Wave<Node*> found;
        Place(children, found);
        const std::span nodes = found.Take();
        if (depth == gDeepestWave)
            std::ranges::for_each(nodes, [&](Node* node) { UpdateOneByOne(*node); });
        else if (!nodes.empty())
            UpdateNodes(nodes, depth + 1);
        for (const Node* node : nodes)
            (node->mParent == mShared ? mSharedWork : node->mParent->mLastWork) += node->mLastWork;
    }

    /// Updates all that is below the node on all cores, and returns how much work that was.
    static std::uint32_t ShareOut(const Node& node, unsigned depth)
    {
        std::atomic<std::uint32_t> work = 0;
        ParallelFor(node.mCount, node.mCount / gParallelRuns + 1, [&](std::size_t begin, std::size_t end) {
            Updater part(Threads::One, &node);
            part.mRootWorld = GetWorld(node);
            Wave<Due> children;
            const auto update = [&] { part.UpdateChildren(children.Take(), depth); };
            work +=
                part.List(node, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end), children, update);
            update();
            work += part.mSharedWork;
        });
        return work;
    }

    // NOLINTEND(misc-no-recursion)

    /// As UpdateNodes, for one. It follows parent pointers rather than a stack, so a tree may have any depth.
    void UpdateOneByOne(Node& top) noexcept
    {
        Wave<Due> children;
        const auto place = [&] {
            Wave<Node*> found;
            Place(children.Take(), found);
            for (const Node* node : found.Take())
                GetArrays(*node->mParent).flags[node->mIndex] |= ChildFlag::msChanged;
        };
        Node* node = &top;
        for (std::uint32_t next = 0;;)
        {
            if (next == 0)
            {
                Open(*node);
                node->mLastWork += List(*node, 0, node->mCount, children, place);
                place();
            }
            const ChildArrays arrays = GetArrays(*node);
            if (next = FindFlag(arrays.flags, next, node->mCount, ChildFlag::msChanged); next < node->mCount)
            {
                node = static_cast<Node*>(arrays.children[std::exchange(next, 0)].get());
                continue;
            }
            Close(std::array{node});
            if (node == &top)
                return;
            next = node->mIndex + 1;
            node->mParent->mLastWork += node->mLastWork;
            node = node->mParent;
        }
    }

    static void Open(Node& node) noexcept
    {
        node.mLastWork = gClosingWork;
        if (ChildIndex* index = FindIndex(node); index != nullptr && node.Has(Spatial::Moved))
            index->TouchFrom(0);
        else if (index != nullptr)
            index->TouchChanged(GetArrays(node), node.mCount);
    }

    /// A node's capacity never falls, and is at hand where its extras are not.
    static ChildIndex* FindIndex(const Node& node) noexcept
    {
        return node.mCapacity >= ChildIndex::msLeastChildren ? FindChildIndex(node) : nullptr;
    }

    /// Adds those of children `next` to `end` that are due to the wave, and returns how many they are.
    template <class Drain>
    std::uint32_t List(const Node& node, std::uint32_t next, std::uint32_t end, Wave<Due>& wave,
                       const Drain& drain) const
    {
        const ChildArrays arrays = GetArrays(node);
        const bool all = node.Has(Spatial::Moved);
        const AffineRows* world = node.mParent != nullptr ? &GetArrays(*node.mParent).worlds[node.mIndex] : &mRootWorld;
        std::uint32_t count = 0;
        for (; next < end; ++next)
        {
            if (!all && (arrays.flags[next] & ChildFlag::msChanged) == 0)
            {
                next = FindFlag(arrays.flags, next, end, ChildFlag::msChanged);
                if (next == end)
                    break;
            }
            Spatial* const child = arrays.children[next].get();
            if (child == nullptr)
                continue;
            ++count;
            detail::Prefetch(&child->mFlags);
            detail::Prefetch(&child->mExtras + 1);
            if (wave.Add({child, world, &arrays.worlds[next]}); wave.IsFull())
                drain();
        }
        return count;
    }

    /// Finishes the visuals. The nodes get their world matrices, and are added to `nodes`.
    static void Place(std::span<const Due> children, Wave<Node*>& nodes) noexcept
    {
        std::array<const Due*, 4> four{};
        std::size_t count = 0;
        for (const Due& due : children)
        {
            Spatial* const child = due.spatial;
            if (!IsVisual(*child))
            {
                child->mFlags |= child->mParent->mFlags & Spatial::Moved;
                nodes.Add(static_cast<Node*>(child));
                PrefetchArrays(static_cast<Node&>(*child));
                if (!child->Has(Spatial::Moved))
                    continue;
            }
            four[count++] = &due;
            if (count == four.size())
                PlaceFour(four, std::exchange(count, 0));
        }
        if (count == 0)
            return;
        for (std::size_t spare = count; spare < four.size(); ++spare)
            four[spare] = four[0];
        PlaceFour(four, count);
    }

    /// What listing its children, placing them and closing it will read, if they are few.
    static void PrefetchArrays(const Node& node) noexcept
    {
        if (node.Has(Spatial::Moved))
            return;
        const ChildArrays arrays = GetArrays(node);
        const std::size_t count = std::min(node.mCapacity, 16U);
        detail::Prefetch(arrays.flags);
        detail::Prefetch(arrays.children, count * sizeof(SpatialPtr));
        detail::Prefetch(arrays.spheres, count / 4 * sizeof(SphereQuad));
        detail::Prefetch(&GetArrays(*node.mParent).worlds[node.mIndex]);
    }

    /// For a node that PrefetchArrays left out, as a whole wave of those would not fit in the cache.
    static void PrefetchMoved(const Node& node) noexcept
    {
        if (!node.Has(Spatial::Moved))
            return;
        const ChildArrays arrays = GetArrays(node);
        const std::size_t count = std::min(node.mCount, 16U);
        detail::Prefetch(arrays.children, count * sizeof(SpatialPtr));
        detail::Prefetch(arrays.worlds, count * sizeof(AffineRows));
        detail::Prefetch(arrays.spheres, (count + 3) / 4 * sizeof(SphereQuad) + 1);
    }

    /// The lanes beyond `count` repeat the first.
    [[gnu::flatten]] static void PlaceFour(const std::array<const Due*, 4>& due, std::size_t count) noexcept
    {
        const std::array four{due[0]->spatial, due[1]->spatial, due[2]->spatial, due[3]->spatial};
        const AffineQuad world =
            AffineQuad::Gather([&](std::size_t lane) { return due[lane]->parentWorld; }) * GetLocals(four);
        world.Scatter([&](std::size_t lane) { return due[lane]->world; });
        if (((four[0]->mFlags | four[1]->mFlags | four[2]->mFlags | four[3]->mFlags) & Spatial::IsVisual) == 0)
            return;

        static constexpr Float4 nothing = msEmptySphere;
        const VectorQuad placed = world.TransformSpheres(VectorQuad::Gather([&](std::size_t lane) -> const void* {
            const Spatial& child = *four[lane];
            const Bound* bound = IsVisual(child) ? FindModelBound(static_cast<const Visual&>(child)) : nullptr;
            if (bound == nullptr || bound->IsEmpty())
                return &nothing;
            return bound;
        }));
        const auto spheres = std::bit_cast<SphereQuad>(placed);
        for (std::size_t lane = 0; lane < count; ++lane)
        {
            if (Spatial& child = *four[lane]; IsVisual(child))
                Publish(child, GetArrays(*child.mParent), spheres.Get(lane),
                        DependsOnView(child) ? 0U : ChildFlag::msPlainVisual);
        }
    }

    static AffineQuad GetLocals(const std::array<Spatial*, 4>& four) noexcept
    {
        if (((four[0]->mFlags | four[1]->mFlags | four[2]->mFlags | four[3]->mFlags) & Spatial::General) != 0)
            [[unlikely]]
        {
            const std::array locals{GetLocal(*four[0]), GetLocal(*four[1]), GetLocal(*four[2]), GetLocal(*four[3])};
            return AffineQuad::Gather([&](std::size_t lane) { return &locals[lane]; });
        }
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

    /// Each step is one long chain of dependent instructions, so it is taken for all the nodes before the next.
    [[gnu::flatten]] static void Close(std::span<Node* const> nodes) noexcept
    {
        struct Enclosure
        {
            Node* node;
            const SphereQuad* first;
            std::size_t quads;
            detail::Lanes sphere;
        };
        Wave<Enclosure> plain;
        for (Node* node : nodes)
        {
            const ChildArrays arrays = GetArrays(*node);
            const std::span quads(arrays.spheres, (node->mCount + 3) / 4);
            if (ChildIndex* index = FindIndex(*node)) [[unlikely]]
                Close(*node, index->Enclose(arrays, node->mCount));
            else if (node->mCount == 0 || (node->mCount == 1 && (arrays.flags[0] & ChildFlag::msEmpty) != 0))
                Close(*node, msEmptySphere);
            else
                plain.Add({node, quads.data(), quads.size(), SphereBox::Around(quads).GetCenter()});
        }
        const std::span enclosures = plain.Take();
        for (Enclosure& each : enclosures)
            each.sphere = EncloseAbout({each.first, each.quads}, each.sphere);
        for (const Enclosure& each : enclosures)
            Close(*each.node, detail::As<Float4>(each.sphere));
    }

    /// `sphere` encloses its children.
    static void Close(Node& node, Float4 sphere) noexcept
    {
        const ChildArrays arrays = GetArrays(node);
        if (node.Has(Spatial::Turns)) [[unlikely]]
        {
            const APoint pivot = GetWorld(node).GetOrigin();
            sphere = {pivot.x, pivot.y, pivot.z, sphere.w + Length(APoint(sphere.x, sphere.y, sphere.z) - pivot)};
        }
        node.mWorldBound = Bound({sphere.x, sphere.y, sphere.z}, sphere.w);
        node.mBelow = UniteFlags(arrays.flags, node.mCount);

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
    const Node* mShared;
    std::uint32_t mSharedWork = 0; ///< Its share of that one's mLastWork.
    AffineRows mRootWorld{};       ///< The others' are in their parents.
};

void SceneStorage::Update(Spatial& root)
{
    if (IsVisual(root))
        return; // alone, it stores nothing that could be stale
    Node& node = static_cast<Node&>(root);
    if (node.Has(Spatial::Changed))
        Updater(Updater::Threads::Many).UpdateBranch(node);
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
