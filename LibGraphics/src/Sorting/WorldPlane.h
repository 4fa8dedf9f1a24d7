#pragma once

#include "SceneGraph/AffineRows.h"
#include <Wildmere/Mathematics/Algebra/HPlane.h>

namespace wm
{
/// A plane of some model space, in the world moved so that `origin` is at zero. Its normal is a unit vector, so w is
/// the distance of `origin` in metres.
[[nodiscard]] inline HPlane PlaceAround(const APoint& origin, const HPlane& plane,
                                        const AffineRows& modelFromWorld) noexcept
{
    using namespace detail;
    auto placed = As<HPlane>(modelFromWorld.x * Splat(plane.x) + modelFromWorld.y * Splat(plane.y) +
                             modelFromWorld.z * Splat(plane.z));
    placed.w = plane.DistanceTo(modelFromWorld * origin);
    return Normalize(placed);
}
} // namespace wm
