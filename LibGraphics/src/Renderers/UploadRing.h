#pragma once

#include "Renderers/Timeline.h"

namespace wm
{
/// Hands out mapped memory that the device reads in the open frame, and takes it back when that frame is done.
/// It grows until it holds the frames in flight, and then allocates nothing.
class UploadRing
{
public:
    struct Allocation
    {
        gpu::BufferPlace place; ///< Aligned for a uniform block.
        std::span<std::byte> bytes;
    };

    explicit UploadRing(Timeline& timeline) noexcept : mTimeline(timeline) {}

    [[nodiscard]] Allocation Allocate(std::size_t bytes);

private:
    struct Chunk
    {
        gpu::Buffer buffer;
        std::span<std::byte> mapping;
        std::size_t used = 0;
        std::uint64_t frame = 0; ///< The last that used it.
    };

    /// Sets mCurrent to an empty chunk.
    void TakeChunk(std::size_t bytes);

    Timeline& mTimeline;
    std::vector<Chunk> mChunks;
    std::size_t mCurrent = 0;
};
} // namespace wm
