#pragma once

#include "Renderers/RecordTable.h"
#include "Renderers/Timeline.h"

#include <Wildmere/Graphics/SceneGraph/Visual.h>

namespace wm
{
/// The quads that stand for wide segments and points: four copies of the vertices, and a STROKE that moves them apart.
class StrokeStore
{
public:
    StrokeStore(const Timeline& timeline, ResourceTracker& tracker) noexcept : mTimeline(timeline), mRecords(tracker) {}

    /// For a geometry that has at least one segment or point. Throws Error if its data is not in system memory.
    [[nodiscard]] const Geometry& Use(const Geometry& source, const Visual& visual);
    void Release(ResourceId id) { mRecords.Remove(id); }

private:
    struct Entry
    {
        std::vector<std::uint64_t> shape;    ///< The buffers, the range, the type and the width.
        std::vector<std::uint64_t> versions; ///< Of those buffers.
        GeometryPtr quads;
        std::uint64_t lastFrame = 0;
    };

    const Timeline& mTimeline;
    RecordTable<std::vector<Entry>> mRecords; ///< By the buffer of positions.
    std::vector<std::uint64_t> mShape;
    std::vector<std::uint64_t> mVersions;
};
} // namespace wm
