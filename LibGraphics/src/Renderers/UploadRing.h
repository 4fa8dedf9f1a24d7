#pragma once

#include "Renderers/Device.h"

namespace wm::gpu
{
/// For a ring that stages uploads: enough for streaming to reuse its memory, and for a level's load not to keep it
/// long.
inline constexpr std::uint64_t gIdleStagingFrames = 30;

/// Hands out mapped memory that the device reads in the open frame, and takes it back when that frame is done.
/// It grows until it holds the frames in flight, and then allocates nothing.
class UploadRing
{
public:
    struct Allocation
    {
        BufferPlace place;
        std::span<std::byte> bytes;
    };

    /// Memory that no frame has needed for `idleFrames` is given back.
    UploadRing(Device& device, std::string name, std::uint64_t idleFrames) noexcept
        : mDevice(device), mName(std::move(name)), mIdleFrames(idleFrames)
    {
    }

    /// `finishedFrame` is the newest that the device is known to have finished.
    void BeginFrame(std::uint64_t frame, std::uint64_t finishedFrame);
    /// `alignment` is a power of two.
    [[nodiscard]] Allocation Allocate(std::size_t bytes, std::size_t alignment);

private:
    struct Chunk
    {
        Buffer buffer;
        std::span<std::byte> mapping;
        std::size_t used = 0;
        std::uint64_t frame = 0; ///< The last that used it.
    };

    /// An empty one.
    Chunk& TakeChunk(std::size_t bytes);

    Device& mDevice;
    std::string mName;
    std::uint64_t mIdleFrames;
    std::uint64_t mFrame = 0;
    std::uint64_t mFinishedFrame = 0;
    std::vector<Chunk> mChunks;
    Chunk* mCurrent = nullptr;
};
} // namespace wm::gpu
