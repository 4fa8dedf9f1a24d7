#include "Renderers/UploadRing.h"

#include "Renderers/Interning.h"

#include <bit>

namespace wm
{
namespace
{
constexpr std::size_t gSmallestChunk = std::size_t{1} << 20U;
/// A chunk that no frame has needed for this many is given back.
constexpr std::uint64_t gIdleFrames = 600;
} // namespace

UploadRing::Allocation UploadRing::Allocate(std::size_t bytes)
{
    const auto aligned = AlignUp<std::size_t>(bytes, mTimeline.GetDevice().GetInfo().blockAlignment);
    const auto hasRoom = [&](const Chunk& chunk) {
        return chunk.frame == mTimeline.GetFrame() && chunk.mapping.size() - chunk.used >= aligned;
    };
    if (mCurrent >= mChunks.size() || !hasRoom(mChunks[mCurrent]))
        TakeChunk(aligned);

    Chunk& chunk = mChunks[mCurrent];
    chunk.used += aligned;
    return {{chunk.buffer, chunk.used - aligned}, chunk.mapping.subspan(chunk.used - aligned, bytes)};
}

void UploadRing::TakeChunk(std::size_t bytes)
{
    std::erase_if(mChunks, [&](const Chunk& chunk) {
        const bool idle = chunk.frame + gIdleFrames < mTimeline.GetFrame();
        if (idle)
            mTimeline.Retire(chunk.buffer);
        return idle;
    });

    // The smallest that is free and large enough.
    mCurrent = mChunks.size();
    for (std::size_t i = 0; i < mChunks.size(); ++i)
    {
        const std::size_t size = mChunks[i].mapping.size();
        if (mChunks[i].frame <= mTimeline.GetFinishedFrame() && size >= bytes &&
            (mCurrent == mChunks.size() || size < mChunks[mCurrent].mapping.size()))
            mCurrent = i;
    }
    if (mCurrent == mChunks.size())
    {
        gpu::Device& device = mTimeline.GetDevice();
        const gpu::Buffer buffer =
            device.CreateBuffer(gpu::BufferKind::Upload, std::bit_ceil(std::max(bytes, gSmallestChunk)));
        mChunks.push_back({buffer, device.GetMapping(buffer)});
    }
    mChunks[mCurrent].used = 0;
    mChunks[mCurrent].frame = mTimeline.GetFrame();
}
} // namespace wm
