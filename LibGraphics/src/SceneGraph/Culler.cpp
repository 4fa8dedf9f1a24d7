#include <Wildmere/Graphics/SceneGraph/Culler.h>

#include "SceneGraph/EyeSpace.h"
#include "SceneGraph/SceneStorage.h"
#include <Wildmere/Core/Threading/ParallelFor.h>
#include <Wildmere/Mathematics/Algebra/HPlane.h>

#include <algorithm>
#include <bit>
#include <cstring>

namespace wm
{
namespace
{
/// Fewer spheres than this are tested in about the time that it takes to wake a thread.
constexpr std::uint32_t gParallelSpheres = 65536;
constexpr std::uint32_t gCullRuns = 8;

/// A bit for each of four children that must be visited wherever it is.
unsigned FindForced(const std::uint8_t* flags) noexcept
{
    std::uint32_t four = 0;
    std::memcpy(&four, flags, sizeof four);
    const std::uint32_t lowBits = four / ChildFlag::msForced & 0x01010101U;
    return lowBits * 0x01020408U >> 24U; // gathers them in the top byte
}

OverrideStates InheritStates(const Spatial& spatial) noexcept
{
    OverrideStates states;
    for (const Node* above = spatial.GetParent(); above != nullptr; above = above->GetParent())
    {
        if (SceneStorage::IsScope(*above))
            states = states.Over(above->GetOverrideStates());
    }
    return states;
}

/// The six planes of a camera's frustum, facing inwards, each component in all four lanes.
class FrustumPlanes
{
public:
    /// A bit for each sphere of a quad.
    struct Verdict
    {
        unsigned touching;
        unsigned inside;
    };

    explicit FrustumPlanes(const Camera& camera) noexcept
    {
        const EyeSpace space(camera);
        const auto [x, y, z, w] = Transpose(space.clipFromEye).columns;
        std::ranges::transform(std::array{w + x, w - x, w + y, w - y, w - z, z}, mPlanes.begin(),
                               [&](const Float4& row) {
                                   HPlane plane = Normalize(HPlane{row.x, row.y, row.z, row.w});
                                   if (plane.GetNormal() == AVector()) // an infinite far plane
                                       plane.w = std::numeric_limits<float>::max();
                                   plane.w -= Dot(plane.GetNormal(), space.eye - APoint());
                                   using detail::Splat;
                                   return Plane{Splat(plane.x), Splat(plane.y), Splat(plane.z), Splat(plane.w)};
                               });
    }

    [[nodiscard]] Verdict Test(const SphereQuad& quad) const noexcept
    {
        using namespace detail;
        const Lanes x = Load(&quad.x);
        const Lanes y = Load(&quad.y);
        const Lanes z = Load(&quad.z);
        const Lanes radius = Load(&quad.radius);
        const auto nearest = [&](std::size_t pair) {
            const auto distance = [&](const Plane& p) { return (x * p.x + y * p.y) + (z * p.z + p.w); };
            return Min(distance(mPlanes[2 * pair]), distance(mPlanes[2 * pair + 1]));
        };
        // In a wide world, most of what is unseen lies to the left or the right.
        Lanes least = nearest(0);
        const Lanes limit = Splat(0.0f) - radius;
        if (LessMask(limit, least) == 0)
            return {0, 0};
        least = Min(least, Min(nearest(1), nearest(2)));
        return {LessMask(limit, least), LessMask(radius, least)};
    }

private:
    struct Plane
    {
        detail::Lanes x, y, z, w;
    };

    std::array<Plane, 6> mPlanes{};
};
} // namespace

/// A depth-first walk with a stack of its own, so that a tree may have any depth.
class Culler::Walk
{
public:
    enum class Mode : std::uint8_t
    {
        Test,   ///< The node crosses the frustum's surface.
        Inside, ///< Everything with a bound is visible.
        Shown,  ///< Everything is.
        Leave   ///< No children: the innermost scope ends.
    };

    /// Children `next` to `end` of a node.
    struct Step
    {
        const Node* node;
        std::uint32_t next;
        std::uint32_t end;
        Mode mode;
    };

    void Clear() noexcept
    {
        mStack.clear();
        mOpenScopes.clear();
    }

    /// Opens a scope, which lasts until the step that is pushed next has ended.
    [[gnu::noinline]] void Enter(const Node* node, const OverrideStates& states, VisibleSet& visible)
    {
        const OverrideStates all =
            mOpenScopes.empty() ? states : states.Over(visible.mScopes[mOpenScopes.back()].states);
        mOpenScopes.push_back(visible.mScopes.size());
        visible.mScopes.push_back({node, static_cast<std::uint32_t>(visible.mVisuals.size()), 0, all});
        mStack.push_back({node, 0, 0, Mode::Leave});
    }

    /// `expected` is a guess at how many visuals will be listed.
    void RunOnAllCores(const Step& root, std::size_t expected, const FrustumPlanes& planes, VisibleSet& visible)
    {
        mStack.push_back(root);
        if (expected >= gParallelSpheres)
            TrySplit(planes, visible);
        while (!mStack.empty())
        {
            const Step& step = mStack.back();
            if (step.mode == Mode::Leave)
                Leave(visible);
            else if (step.end - step.next < gParallelSpheres || step.next != 0 || !TrySplit(planes, visible))
                Advance(planes, visible);
        }
    }

private:
    struct Part;

    void Leave(VisibleSet& visible) noexcept
    {
        visible.mScopes[mOpenScopes.back()].end = static_cast<std::uint32_t>(visible.mVisuals.size());
        mOpenScopes.pop_back();
        mStack.pop_back();
    }

    /// Shares out the top step, unless something below it may be a scope or have an OnCulled.
    bool TrySplit(const FrustumPlanes& planes, VisibleSet& visible);

    /// Lists the top step's visuals until it ends, or until a node must be entered.
    [[gnu::flatten]] void Advance(const FrustumPlanes& planes, VisibleSet& visible)
    {
        const Step step = mStack.back();
        const ChildArrays arrays = SceneStorage::GetArrays(*step.node);
        const auto visit = [&](std::uint32_t index, Mode mode) {
            const std::uint8_t flags = arrays.flags[index];
            const bool absent = (flags & (ChildFlag::msEmpty | ChildFlag::msForced)) == ChildFlag::msEmpty;
            if ((flags & ChildFlag::msHidden) != 0 || (absent && mode != Mode::Shown))
                return false;
            const Spatial* child = arrays.children[index].get();
            if ((flags & ChildFlag::msVisual) != 0)
            {
                visible.Insert(*static_cast<const Visual*>(child));
                return false;
            }
            const Node& node = *static_cast<const Node*>(child);
            SceneStorage::NotifyCulled(node, visible);
            mStack.back().next = index + 1;
            if ((flags & ChildFlag::msForced) != 0 && SceneStorage::IsScope(node))
                Enter(&node, node.GetOverrideStates(), visible);
            mStack.push_back(
                {&node, 0, SceneStorage::CountPlaces(node), (flags & ChildFlag::msShown) != 0 ? Mode::Shown : mode});
            return true;
        };

        if (step.mode != Mode::Test)
        {
            for (std::uint32_t index = step.next; index < step.end; ++index)
            {
                if (visit(index, step.mode))
                    return;
            }
            mStack.pop_back();
            return;
        }

        const bool anyForced = (SceneStorage::GetFlagsBelow(*step.node) & ChildFlag::msForced) != 0;
        for (std::uint32_t first = step.next / 4 * 4; first < step.end; first += 4)
        {
            auto [wanted, inside] = planes.Test(arrays.spheres[first / 4]);
            if (anyForced)
                wanted |= FindForced(arrays.flags + first);
            for (; wanted != 0; wanted &= wanted - 1)
            {
                const auto lane = static_cast<std::uint32_t>(std::countr_zero(wanted));
                const std::uint32_t index = first + lane;
                const Mode mode = (inside >> lane & 1U) != 0 ? Mode::Inside : Mode::Test;
                if (index >= step.next && index < step.end && visit(index, mode))
                    return;
            }
        }
        mStack.pop_back();
    }

    std::vector<Step> mStack;
    std::vector<std::size_t> mOpenScopes;
    std::vector<Part> mParts;
};

/// On a cache line of its own, as each thread keeps writing to its lists' ends.
struct alignas(64) Culler::Walk::Part
{
    Walk walk;
    VisibleSet visible;
};

bool Culler::Walk::TrySplit(const FrustumPlanes& planes, VisibleSet& visible)
{
    const Step step = mStack.back();
    if ((SceneStorage::GetFlagsBelow(*step.node) & ChildFlag::msForced) != 0)
        return false;
    mStack.pop_back();

    mParts.resize(gCullRuns);
    for (Part& part : mParts)
        part.visible.Clear();
    const std::size_t grain = step.end / gCullRuns + 1;
    ParallelFor(step.end, grain, [&](std::size_t begin, std::size_t end) {
        auto& [walk, found] = mParts[begin / grain];
        walk.mStack.assign(1,
                           {step.node, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end), step.mode});
        while (!walk.mStack.empty())
            walk.Advance(planes, found);
    });
    for (const Part& part : mParts)
        visible.mVisuals.insert(visible.mVisuals.end(), part.visible.mVisuals.begin(), part.visible.mVisuals.end());
    return true;
}

Culler::Culler() = default;
Culler::Culler(Culler&& other) noexcept = default;
Culler& Culler::operator=(Culler&& other) noexcept = default;
Culler::~Culler() = default;

VisibleSet& Culler::ComputeVisibleSet(const Spatial& scene, const Camera& camera)
{
    const std::size_t lastCount = mVisibleSet.GetVisuals().size();
    mVisibleSet.Clear();
    mVisibleSet.mRoot = &scene;
    if (scene.GetCulling() == CullingMode::Hidden)
        return mVisibleSet;

    const FrustumPlanes planes(camera);
    const bool shown = scene.GetCulling() == CullingMode::Shown;
    const OverrideStates inherited = InheritStates(scene);
    if (SceneStorage::IsVisual(scene))
    {
        const Bound bound = scene.GetWorldBound();
        const APoint center = bound.GetCenter();
        const SphereQuad quad{{center.x}, {center.y}, {center.z}, {bound.GetRadius()}};
        if (shown || (!bound.IsEmpty() && (planes.Test(quad).touching & 1U) != 0))
            mVisibleSet.Insert(static_cast<const Visual&>(scene));
        if (inherited != OverrideStates())
            mVisibleSet.mScopes.push_back(
                {nullptr, 0, static_cast<std::uint32_t>(mVisibleSet.mVisuals.size()), inherited});
        return mVisibleSet;
    }

    const auto& root = static_cast<const Node&>(scene);
    SceneStorage::NotifyCulled(root, mVisibleSet);
    if (!mWalk)
        mWalk = std::make_unique<Walk>();
    mWalk->Clear();
    if (inherited != OverrideStates())
        mWalk->Enter(nullptr, inherited, mVisibleSet);
    if (SceneStorage::IsScope(root))
        mWalk->Enter(&root, root.GetOverrideStates(), mVisibleSet);
    const std::uint32_t count = SceneStorage::CountPlaces(root);
    mWalk->RunOnAllCores({&root, 0, count, shown ? Walk::Mode::Shown : Walk::Mode::Test}, lastCount, planes,
                         mVisibleSet);
    return mVisibleSet;
}
} // namespace wm
