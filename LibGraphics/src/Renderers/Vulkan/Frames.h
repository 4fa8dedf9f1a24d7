#pragma once

#include "Renderers/Vulkan/LogicalDevice.h"

namespace wm::gpu
{
/// The command buffers, fences and timestamps of the frames in flight.
class Frames
{
public:
    explicit Frames(const LogicalDevice& device);

    void Begin();
    /// The open frame, or else the last.
    [[nodiscard]] std::uint64_t GetNumber() const noexcept { return mBegun; }
    [[nodiscard]] VkCommandBuffer GetCommands() const noexcept { return mCommands; }
    /// Ends a frame that is not shown.
    void End();

    // A frame that is shown is submitted in two parts, so that its drawing does not wait for the window.
    /// Submits the drawing, and opens the commands that copy it to the window.
    void BeginShowing();
    /// For acquiring the window's image.
    [[nodiscard]] VkSemaphore GetAcquired() const noexcept { return *GetSlot(mBegun).acquired; }
    /// Ends the frame. With `drawn`, its transfers wait for GetAcquired, and then signal that.
    void EndShowing(VkSemaphore drawn);

    std::uint64_t Wait(std::uint64_t frame);
    [[nodiscard]] std::uint64_t GetFinished() const noexcept { return mFinished; }
    [[nodiscard]] double GetSeconds(std::uint64_t frame) const;

    /// Makes the next submission fail as on a lost device.
    void Lose() noexcept { mLosing = true; }

private:
    struct Slot
    {
        OwnedCommandPool pool;
        VkCommandBuffer drawing = nullptr;
        VkCommandBuffer showing = nullptr;
        OwnedFence finished;
        OwnedSemaphore acquired;
        OwnedQueryPool timestamps; ///< The start and the end; null if the queue has no clock.
    };

    [[nodiscard]] const Slot& GetSlot(std::uint64_t frame) const noexcept { return mSlots[frame % gFramesInFlight]; }
    void Open(VkCommandBuffer commands);
    void WriteEndTime();
    void Submit(VkFence fence, VkSemaphore drawn = {});

    const LogicalDevice& mDevice;
    std::array<Slot, gFramesInFlight> mSlots;
    VkCommandBuffer mCommands = nullptr;
    std::uint64_t mBegun = 0;
    std::uint64_t mEnded = 0;
    std::uint64_t mFinished = 0;
    bool mLosing = false;
};
} // namespace wm::gpu
