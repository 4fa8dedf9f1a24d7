#pragma once

#include "Renderers/Direct3D/Memory.h"

namespace wm::gpu
{
/// The command list, and the allocators, fence and timestamps of the frames in flight.
class Frames
{
public:
    Frames(const LogicalDevice& device, Memory& memory);

    void Begin();
    /// The open frame, or else the last.
    [[nodiscard]] std::uint64_t GetNumber() const noexcept { return mBegun; }
    [[nodiscard]] ID3D12GraphicsCommandList& GetCommands() const noexcept { return *mCommands.Get(); }
    void Submit();
    /// Follows Submit, and whatever else the frame has given the queue.
    void End();

    std::uint64_t Wait(std::uint64_t frame);
    /// Waits for all that the queue has been given, or until the device is lost.
    void Drain() noexcept;
    [[nodiscard]] std::uint64_t GetFinished() const noexcept { return mFinished; }
    [[nodiscard]] double GetSeconds(std::uint64_t frame) const;

    /// Makes the next submission fail as on a lost device.
    void Lose() noexcept { mLosing = true; }

private:
    /// The start's; the end's is next.
    [[nodiscard]] static UINT GetTimestamp(std::uint64_t frame) noexcept
    {
        return static_cast<UINT>(2 * (frame % gFramesInFlight));
    }

    const LogicalDevice& mDevice;
    const Memory& mMemory;
    std::array<ComPtr<ID3D12CommandAllocator>, gFramesInFlight> mAllocators;
    ComPtr<ID3D12GraphicsCommandList> mCommands;
    ComPtr<ID3D12Fence> mFence; ///< Its value is the newest finished frame.
    ComPtr<ID3D12QueryHeap> mTimestamps;
    Memory::Placed mTicks;
    UINT64 mTicksPerSecond = 0;
    std::uint64_t mBegun = 0;
    std::uint64_t mEnded = 0;
    std::uint64_t mFinished = 0;
    bool mLosing = false;
};
} // namespace wm::gpu
