#include "SceneGraph/SceneStorage.h"

#include <Wildmere/Core/Threading/ParallelFor.h>

#include <atomic>
#include <cstring>
#include <utility>

namespace wm
{
namespace
{
/// Fewer spatials than this are updated in about the time that it takes to wake a thread.
constexpr std::uint32_t gParallelWork = 8192;
constexpr std::uint32_t gParallelRuns = 64;

/// The first index from `next` whose flags have `flag`, or `end`.
std::uint32_t FindFlag(const std::uint8_t* flags, std::uint32_t next, std::uint32_t end, std::uint8_t flag) noexcept
{
    for (std::uint64_t eight = 0; end - next >= sizeof eight; next += sizeof eight)
    {
        std::memcpy(&eight, flags + next, sizeof eight);
        if ((eight & (0x0101010101010101U * flag)) != 0)
            break;
    }
    while (next < end && (flags[next] & flag) == 0)
        ++next;
    return next;
}

template <class Combine>
detail::Lanes Reduce(detail::Lanes a, Combine combine) noexcept
{
    const detail::Lanes pairs = combine(a, detail::Swizzle<2, 3, 0, 1>(a));
    return combine(pairs, detail::Swizzle<1, 0, 3, 2>(pairs));
}

/// The sphere about the middle of the spheres' box. Those that are not numbers are left out.
Float4 EncloseSpheres(std::span<const SphereQuad> quads) noexcept
{
    using namespace detail;
    constexpr float infinity = std::numeric_limits<float>::infinity();
    const auto middle = [&](std::array<float, 4> SphereQuad::* axis) {
        Lanes low = Splat(infinity);
        Lanes high = Splat(-infinity);
        for (const SphereQuad& quad : quads)
        {
            low = Min(Load(&(quad.*axis)) - Load(&quad.radius), low);
            high = Max(Load(&(quad.*axis)) + Load(&quad.radius), high);
        }
        const float sum = First(Reduce(low, Min) + Reduce(high, Max));
        return std::isfinite(sum) ? 0.5f * sum : 0.0f;
    };
    const Float3 center{middle(&SphereQuad::x), middle(&SphereQuad::y), middle(&SphereQuad::z)};

    Lanes reach = Splat(-infinity);
    for (const SphereQuad& quad : quads)
    {
        const Lanes x = Load(&quad.x) - Splat(center.x);
        const Lanes y = Load(&quad.y) - Splat(center.y);
        const Lanes z = Load(&quad.z) - Splat(center.z);
        reach = Max(Sqrt(x * x + y * y + z * z) + Load(&quad.radius), reach);
    }
    return {center.x, center.y, center.z, First(Reduce(reach, Max))};
}

Float4 PlaceSphere(const AffineRows& world, const Bound& model) noexcept
{
    if (model.IsEmpty())
        return SceneStorage::msEmptySphere;
    auto sphere = detail::As<Float4>(world.Apply(model.GetCenter()));
    sphere.w = model.GetRadius() * world.GetStretch();
    return sphere;
}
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

    void UpdateRoot(Node& root) // NOLINT(misc-no-recursion)
    {
        UpdateChildren(root, Open(root), root.mCount);
        Close(root);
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
    /// Updates children `next` to `end` of `top`, and all below them.
    void UpdateChildren(Node& top, std::uint32_t next, std::uint32_t end) // NOLINT(misc-no-recursion)
    {
        for (Node* node = &top;;)
        {
            if (Node* inner = PlaceUntilNode(*node, next, node == &top ? end : node->mCount))
            {
                node = inner;
                next = Open(*node);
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

    /// Gives children their world matrices, and visuals their bounds, stopping after the first node.
    Node* PlaceUntilNode(Node& node, std::uint32_t next, std::uint32_t end) noexcept
    {
        const ChildArrays arrays = GetArrays(node);
        const AffineRows parentWorld = GetWorld(node);
        const bool parentMoved = node.Has(Spatial::Moved);
        for (; next < end; ++next)
        {
            if (!parentMoved && (arrays.flags[next] & ChildFlag::msChanged) == 0)
            {
                next = FindFlag(arrays.flags, next, end, ChildFlag::msChanged);
                if (next == end)
                    break;
            }
            ++mWork;
            Spatial& child = *arrays.children[next];
            if (parentMoved || child.Has(Spatial::Moved))
            {
                arrays.worlds[next] = parentWorld * GetLocal(child);
                child.mFlags |= Spatial::Moved;
            }
            if (!child.Has(Spatial::IsVisual))
                return static_cast<Node*>(&child);
            const Float4 sphere = PlaceSphere(arrays.worlds[next], static_cast<Visual&>(child).GetModelBound());
            Publish(child, arrays, sphere, ChildFlag::msVisual);
        }
        return nullptr;
    }

    /// Returns the first child that is left for the caller to update.
    std::uint32_t Open(Node& node) // NOLINT(misc-no-recursion): an Updater on one thread does not split again
    {
        const bool split = mThreads == Threads::Many && IsWorthSplitting(node);
        node.mLastWork = mWork; // until Close
        if (!split)
            return 0;

        std::atomic<std::uint32_t> work = 0;
        ParallelFor(node.mCount, node.mCount / gParallelRuns + 1, [&](std::size_t begin, std::size_t end) {
            Updater part(Threads::One);
            part.UpdateChildren(node, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end));
            work += part.mWork;
        });
        mWork += work;
        return node.mCount;
    }

    /// Where one child has most of the work, the split is better made below it.
    static bool IsWorthSplitting(const Node& node) noexcept
    {
        if (node.mLastWork < gParallelWork)
            return false;
        const ChildArrays arrays = GetArrays(node);
        for (std::uint32_t i = 0; i < node.mCount && node.mCount < node.mLastWork / 2; ++i)
        {
            const Spatial& child = *arrays.children[i];
            const bool due = node.Has(Spatial::Moved) || (arrays.flags[i] & ChildFlag::msChanged) != 0;
            if (due && !IsVisual(child) && static_cast<const Node&>(child).mLastWork > node.mLastWork / 4 * 3)
                return false;
        }
        return true;
    }

    void Close(Node& node) const noexcept
    {
        node.mLastWork = mWork - node.mLastWork;

        const ChildArrays arrays = GetArrays(node);
        const std::uint32_t quads = (node.mCount + 3) / 4;
        const Float4 sphere = EncloseSpheres({arrays.spheres, quads});
        node.mWorldBound = Bound({sphere.x, sphere.y, sphere.z}, sphere.w);

        std::uint32_t below = 0;
        for (std::uint32_t quad = 0, four = 0; quad < quads; ++quad)
        {
            std::memcpy(&four, arrays.flags + std::size_t{4} * quad, sizeof four);
            below |= four;
        }
        node.mBelow = static_cast<std::uint8_t>(below | below >> 8U | below >> 16U | below >> 24U);

        if (node.Has(Spatial::Moved) && node.Has(Spatial::WantsMoves))
            node.mFlags |= Spatial::OwedMove;
        unsigned flags = node.mBelow & (ChildFlag::msForced | ChildFlag::msOwed);
        flags |= node.Has(Spatial::OwedMove) ? ChildFlag::msOwed : 0U;
        flags |= node.Has(Spatial::WantsCulls) ? ChildFlag::msForced : 0U;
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
            arrays.SetSphere(index, msEmptySphere);
            flags |= ChildFlag::msEmpty;
        }
        arrays.flags[index] = static_cast<std::uint8_t>(flags);
        Clear(child, Spatial::Moved | Spatial::Changed);
    }

    Threads mThreads;
    std::uint32_t mWork = 0; ///< Spatials visited so far.
};

void SceneStorage::Update(Spatial& root, double time)
{
    if (IsVisual(root))
        return; // alone, it stores nothing that could be stale
    Node& node = static_cast<Node&>(root);
    if (node.Has(Spatial::Changed))
        Updater(Updater::Threads::Many).UpdateRoot(node);
    Updater::Clear(node, Spatial::Moved | Spatial::Changed);
    Updater::PayMoves(node, time);
}
} // namespace wm
