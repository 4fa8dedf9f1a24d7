#include "Renderers/UploadRing.h"

#include "Renderers/Interning.h"

#include <bit>

namespace wm::gpu
{
namespace
{
constexpr std::size_t gSmallestChunk = std::size_t{1} << 20U;
} // namespace

void UploadRing::BeginFrame(std::uint64_t frame, std::uint64_t finishedFrame)
{
    mFrame = frame;
    mFinishedFrame = finishedFrame;
    mCurrent = nullptr;
    std::erase_if(mChunks, [&](const Chunk& chunk) {
        const bool idle = chunk.frame + mIdleFrames <= finishedFrame;
        if (idle)
            mDevice.Destroy(chunk.buffer);
        return idle;
    });
}

UploadRing::Allocation UploadRing::Allocate(std::size_t bytes, std::size_t alignment)
{
    if (mCurrent == nullptr || AlignUp(mCurrent->used, alignment) + bytes > mCurrent->mapping.size())
        mCurrent = &TakeChunk(bytes);
    const std::size_t offset = AlignUp(mCurrent->used, alignment);
    mCurrent->used = offset + bytes;
    return {{mCurrent->buffer, offset}, mCurrent->mapping.subspan(offset, bytes)};
}

UploadRing::Chunk& UploadRing::TakeChunk(std::size_t bytes)
{
    // The smallest that is free and large enough.
    Chunk* best = nullptr;
    for (Chunk& chunk : mChunks)
    {
        if (chunk.frame <= mFinishedFrame && chunk.mapping.size() >= bytes &&
            (best == nullptr || chunk.mapping.size() < best->mapping.size()))
            best = &chunk;
    }
    if (best == nullptr)
    {
        // Steps of an eighth waste little, and let a growing need reuse a chunk for a while.
        const std::size_t size =
            AlignUp(std::max(bytes, gSmallestChunk), std::max(std::bit_ceil(bytes) / 8, gSmallestChunk));
        const Buffer buffer = mDevice.CreateBuffer(BufferKind::Upload, size, mName);
        best = &mChunks.emplace_back(Chunk{buffer, mDevice.GetMapping(buffer)});
    }
    best->used = 0;
    best->frame = mFrame;
    return *best;
}
} // namespace wm::gpu
