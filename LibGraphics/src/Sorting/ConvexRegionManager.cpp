#include <Wildmere/Graphics/Sorting/ConvexRegionManager.h>

#include "SceneGraph/SceneStorage.h"
#include "SceneGraph/Selection.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/Diagnostics/Error.h>

#include <algorithm>

namespace wm
{
namespace
{
const ConvexRegion* AsRegion(const SpatialPtr& child) noexcept
{
    return child->GetType().IsDerived(ConvexRegion::GetClassType()) ? static_cast<const ConvexRegion*>(child.get())
                                                                    : nullptr;
}

/// The least window that holds both.
ClipWindow Unite(const ClipWindow& a, const ClipWindow& b) noexcept
{
    return {{std::min(a.low.x, b.low.x), std::min(a.low.y, b.low.y)},
            {std::max(a.high.x, b.high.x), std::max(a.high.y, b.high.y)}};
}

/// Whether the eye is about as near to its middle as its corners are: in the thickness of a wall, say.
bool IsInDoorway(const Portal& portal, const AffineRows& world, const APoint& eye) noexcept
{
    const std::span polygon = portal.GetPolygon();
    AVector middle;
    for (const APoint& corner : polygon)
        middle += (world * corner - eye) / static_cast<float>(polygon.size());
    const auto isFarther = [&](const APoint& corner) {
        return Length(world * corner - eye - middle) >= Length(middle);
    };
    return portal.open && std::ranges::any_of(polygon, isFarther);
}

/// The part of `outer` in which the polygon shows. What is nearer than the near plane still counts.
ClipWindow LookThrough(std::span<const APoint> polygon, const HMatrix& clipFromModel, const ClipWindow& outer) noexcept
{
    constexpr float leastW = 1e-6f;
    ClipWindow seen = ClipWindow::GetShut();
    const auto add = [&](const Float4& clip, float w) {
        const Float2 place{clip.x / w, clip.y / w};
        seen = Unite(seen, {place, place});
    };
    const auto toClip = [&](const APoint& corner) { return clipFromModel * std::bit_cast<Float4>(corner); };
    for (std::size_t i = 0; i < polygon.size(); ++i)
    {
        const Float4 start = toClip(polygon[i]);
        const Float4 end = toClip(polygon[(i + 1) % polygon.size()]);
        if (start.w > leastW)
            add(start, start.w);
        if ((start.w > leastW) != (end.w > leastW))
            add(start + (end - start) * ((leastW - start.w) / (end.w - start.w)), leastW);
    }
    return {{std::max(seen.low.x, outer.low.x), std::max(seen.low.y, outer.low.y)},
            {std::min(seen.high.x, outer.high.x), std::min(seen.high.y, outer.high.y)}};
}
} // namespace

ConvexRegionManager::ConvexRegionManager() noexcept
{
    SceneStorage::MakeSelecting(*this);
}

PortalPtr ConvexRegionManager::Connect(const ConvexRegionPtr& first, const ConvexRegionPtr& second,
                                       std::vector<APoint> polygon)
{
    WM_ASSERT(first && second, "a portal needs two regions");
    if (first == second || polygon.size() < 3)
        throw Error("a portal from '{}' to '{}' needs two regions and three corners", first->GetName(),
                    second->GetName());
    for (const ConvexRegionPtr& region : {first, second})
    {
        if (region->GetParent() != nullptr && region->GetParent() != this)
            throw Error("the region '{}' belongs to '{}', not to '{}'", region->GetName(),
                        region->GetParent()->GetName(), GetName());
    }
    auto portal = Make<Portal>();
    portal->mPolygon = std::move(polygon);
    portal->mFirst = first;
    portal->mSecond = second;
    for (const ConvexRegionPtr& region : {first, second})
    {
        AttachChild(region);
        region->mPortals.push_back(portal);
    }
    return portal;
}

ConvexRegionPtr ConvexRegionManager::FindRegion(const APoint& point) const
{
    SpatialPtr found;
    for (const SpatialPtr& child : GetChildren())
    {
        const ConvexRegion* region = AsRegion(child);
        if (region != nullptr && region->MeasureDepth(point) >= 0.0f && (!found || AsRegion(found)->walls.empty()))
            found = child;
    }
    return std::static_pointer_cast<ConvexRegion>(found);
}

// A region's window is the least rectangle round every way in which it is seen. Windows only grow, so the flood ends.
void ConvexRegionManager::Select(Selection& selection) const
{
    selection.ChooseAll(*this);
    if (!selection.wallsHide || !selection.space ||
        selection.camera->GetFrustum().projection != Frustum::Projection::Perspective)
        return;
    const EyeSpace& space = *selection.space;
    if (!FindStarts(selection, space.eye))
    {
        selection.choices.clear();
        selection.ChooseAll(*this);
        return;
    }

    const HMatrix clipFromModel =
        space.clipFromEye * (HMatrix::Translation(APoint() - space.eye) * selection.world.ToMatrix());
    for (std::vector<std::uint32_t>& pending = selection.scratch; !pending.empty();)
    {
        const std::uint32_t index = pending.back();
        pending.pop_back();
        const ConvexRegion& region = *AsRegion(GetChildren()[index]);
        for (const PortalPtr& portal : region.mPortals)
        {
            const ConvexRegionPtr other = portal->open ? portal->GetOther(region) : nullptr;
            if (!other || other->GetParent() != this)
                continue;
            const ClipWindow through = LookThrough(portal->mPolygon, clipFromModel, selection.choices[index].window);
            ClipWindow& window = selection.choices[SceneStorage::GetIndex(*other)].window;
            if (through.IsShut() || Unite(window, through) == window)
                continue;
            window = Unite(window, through);
            pending.push_back(SceneStorage::GetIndex(*other));
        }
    }
}

bool ConvexRegionManager::FindStarts(Selection& selection, const APoint& eye) const
{
    // The eye counts as being wherever its near plane may be.
    const Frustum& frustum = selection.camera->GetFrustum();
    const float reach = Length(
        Float3{std::max(-frustum.left, frustum.right), std::max(-frustum.bottom, frustum.top), frustum.nearDistance});
    std::vector<std::uint32_t>& starts = selection.scratch;
    starts.clear();
    const ConvexRegionPtr around = FindRegion(eye);
    const bool isInNoRoom = around && around->walls.empty();
    bool isIndoors = false;
    for (Selection::Choice& choice : selection.choices)
    {
        const ConvexRegion* region = AsRegion(GetChildren()[choice.child]);
        if (region == nullptr)
            continue;
        const float depth = region->MeasureDepth(eye);
        isIndoors = isIndoors || (!region->walls.empty() && depth > 0.01f * reach);
        choice.window = ClipWindow::GetShut();
        const auto isAtEye = [&](const PortalPtr& portal) { return IsInDoorway(*portal, selection.world, eye); };
        if (depth >= -reach || (isInNoRoom && std::ranges::any_of(region->mPortals, isAtEye)))
            starts.push_back(choice.child);
    }
    const auto isOutside = [&](std::uint32_t child) { return AsRegion(GetChildren()[child])->walls.empty(); };
    if (isIndoors)
        std::erase_if(starts, isOutside);
    for (const std::uint32_t start : starts)
        selection.choices[start].window = {};
    return isIndoors || std::ranges::any_of(starts, isOutside);
}
} // namespace wm
