#pragma once

#include "Resources/ResourceTracker.h"
#include <Wildmere/Graphics/SceneGraph/Geometry.h>

#include <mutex>

namespace wm
{
class MeshTree;
struct JointBounds;

/// Tells whether what was worked out from a geometry still holds.
struct GeometryStamp
{
    GeometryStamp() = default;
    explicit GeometryStamp(const Geometry& geometry) noexcept : range(geometry.GetDrawRange())
    {
        for (const VertexBufferPtr& stream : geometry.GetVertexBuffers())
            vertexEdits += ResourceTracker::CountEdits(*stream);
        if (geometry.GetIndexBuffer())
            indexEdits = ResourceTracker::CountEdits(*geometry.GetIndexBuffer());
    }

    [[nodiscard]] bool HasTopologyOf(const GeometryStamp& other) const noexcept
    {
        return range == other.range && indexEdits == other.indexEdits;
    }
    bool operator==(const GeometryStamp&) const = default;

    DrawRange range;
    std::uint64_t vertexEdits = 0;
    std::uint64_t indexEdits = 0;
};

/// What is worked out from a geometry on demand, for all of its visuals. Those may be in scenes on different threads.
class GeometryCache
{
public:
    [[nodiscard]] static GeometryCache& Get(const Geometry& geometry)
    {
        GeometryCache* cache = geometry.mCache;
        if (cache != nullptr)
            return *cache;
        auto made = std::make_unique<GeometryCache>();
        return geometry.mCache.compare_exchange_strong(cache, made.get()) ? *made.release() : *cache;
    }

    std::mutex mutex; ///< Guards the rest.
    std::shared_ptr<const MeshTree> tree;
    GeometryStamp treeStamp;
    std::shared_ptr<const JointBounds> jointBounds;
};
} // namespace wm
