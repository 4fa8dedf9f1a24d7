#pragma once

#include <Wildmere/Graphics/Sorting/ConvexRegion.h>

namespace wm
{
/// A building. Of its children that are ConvexRegions, any Culler keeps the one with the eye in it, and what shows
/// through the portals from there. Its other children are culled as usual, which suits what moves from room to room.
///
/// Lights and shadows pass through walls, and so do picks, mirrors and orthographic cameras. So does an eye that is in
/// no region, unless one is the outside.
class ConvexRegionManager : public Node
{
    WM_OBJECT(ConvexRegionManager, Node)
    ConvexRegionManager() noexcept;

    /// Joins two regions, which it attaches if they have no parent. The polygon is in its own space, and may run either
    /// way round. Throws Error if it has fewer than three corners, or the regions are one, or belong to another node.
    PortalPtr Connect(const ConvexRegionPtr& first, const ConvexRegionPtr& second, std::vector<APoint> polygon);
    /// The one that holds a point of the world, as of the last Update; or else the outside, or null.
    [[nodiscard]] ConvexRegionPtr FindRegion(const APoint& point) const;

private:
    void Select(Selection& selection) const final;
    /// Shuts the windows of the regions that the eye is not in, and lists the others. False if there are none.
    bool FindStarts(Selection& selection, const APoint& eye) const;
};

using ConvexRegionManagerPtr = std::shared_ptr<ConvexRegionManager>;
} // namespace wm
