#include <Wildmere/Graphics/Sorting/ConvexRegion.h>

#include "SceneGraph/SceneStorage.h"
#include "Sorting/WorldPlane.h"
#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <algorithm>

namespace wm
{
ConvexRegionPtr Portal::GetOther(const ConvexRegion& region) const noexcept
{
    ConvexRegionPtr first = mFirst.lock();
    return first.get() == &region ? mSecond.lock() : first;
}

void Portal::Serialize(Archive& archive)
{
    Object::Serialize(archive);
    archive(mPolygon, mFirst, mSecond, open);
}

ConvexRegion::ConvexRegion(const APoint& corner, const APoint& opposite)
{
    for (const AVector& axis : {AVector(1.0f, 0.0f, 0.0f), AVector(0.0f, 1.0f, 0.0f), AVector(0.0f, 0.0f, 1.0f)})
    {
        const AVector inwards = Dot(opposite - corner, axis) < 0.0f ? -axis : axis;
        walls.insert(walls.end(), {HPlane::FromNormal(inwards, corner), HPlane::FromNormal(-inwards, opposite)});
    }
}

float ConvexRegion::MeasureDepth(const APoint& point) const noexcept
{
    float depth = std::numeric_limits<float>::infinity();
    const std::optional<AffineRows> fromWorld = SceneStorage::GetWorld(*this).Invert();
    if (!fromWorld)
        return -depth;
    for (const HPlane& wall : walls)
        depth = std::min(depth, PlaceAround(point, wall, *fromWorld).w);
    return depth;
}

void ConvexRegion::Serialize(Archive& archive)
{
    Node::Serialize(archive);
    archive(walls);
    archive.Owned(mPortals);
    if (archive.IsLoading())
        std::erase(mPortals, nullptr);
}
} // namespace wm
