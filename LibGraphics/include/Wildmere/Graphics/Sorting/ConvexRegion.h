#pragma once

#include <Wildmere/Graphics/SceneGraph/Node.h>
#include <Wildmere/Mathematics/Algebra/HPlane.h>

namespace wm
{
class ConvexRegion;
using ConvexRegionPtr = std::shared_ptr<ConvexRegion>;

/// An opening between two regions, through which each sees the other. ConvexRegionManager::Connect makes one.
class Portal final : public Object
{
    WM_OBJECT(Portal, Object)
    Portal() = default;

    /// In the manager's space.
    [[nodiscard]] std::span<const APoint> GetPolygon() const noexcept { return mPolygon; }
    /// The region that it joins to `region`; null if that has died.
    [[nodiscard]] ConvexRegionPtr GetOther(const ConvexRegion& region) const noexcept;

    void Serialize(Archive& archive) override;

    bool open = true; ///< A shut door hides what is behind it.

private:
    friend class ConvexRegionManager;

    std::vector<APoint> mPolygon;
    std::weak_ptr<ConvexRegion> mFirst, mSecond;
};

using PortalPtr = std::shared_ptr<Portal>;

/// A room, and below it what is in that room. As a child of a ConvexRegionManager, it is drawn only from within or
/// through portals.
class ConvexRegion : public Node
{
    WM_OBJECT(ConvexRegion, Node)
    /// With no walls it is the outside: wherever no other region is.
    explicit ConvexRegion(std::vector<HPlane> inwardWalls = {}) noexcept : walls(std::move(inwardWalls)) {}
    /// The box between two opposite corners.
    ConvexRegion(const APoint& corner, const APoint& opposite);

    /// Metres from a point of the world to the nearest wall, as of the last Update; negative beyond one.
    [[nodiscard]] float MeasureDepth(const APoint& point) const noexcept;
    [[nodiscard]] std::span<const PortalPtr> GetPortals() const noexcept { return mPortals; }

    void Serialize(Archive& archive) override;

    std::vector<HPlane> walls; ///< In its own space, facing inwards. They are not drawn.

private:
    friend class ConvexRegionManager;

    std::vector<PortalPtr> mPortals;
};
} // namespace wm
