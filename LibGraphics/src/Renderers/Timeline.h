#pragma once

#include "Renderers/UploadRing.h"

#include <variant>

namespace wm
{
/// Owns the device. It opens and closes frames and passes as commands need them, and destroys objects when no frame in
/// flight can be using them.
class Timeline
{
public:
    using Retiree = std::variant<gpu::Buffer, gpu::Image, gpu::Program, gpu::Pipeline>;

    /// The queries of one count of pixels, which has one for each pass that it spans.
    using Queries = std::vector<gpu::Query>;

    explicit Timeline(const RendererOptions& options);

    /// There is one in every frame, and between frames unless one has just been lost.
    [[nodiscard]] gpu::Device& GetDevice() noexcept { return mLive->device; }
    [[nodiscard]] bool HasDevice() const noexcept { return mLive != nullptr; }
    /// Of the device, or of the last one.
    [[nodiscard]] const gpu::DeviceInfo& GetInfo() const noexcept { return mInfo; }
    /// Of every device so far.
    [[nodiscard]] std::size_t GetValidationMessageCount() const noexcept;
    void SetVsync(bool vsync);

    /// Destroys a lost device. The next frame makes another, and is frame 1 again.
    void ForgetDevice() noexcept;
    /// Whether so many devices have been lost, with no work finished, that the work itself must be the cause.
    [[nodiscard]] bool KeepsLosing() const noexcept { return mFruitlessLosses >= 5; }
    [[nodiscard]] std::size_t GetLossCount() const noexcept { return mLosses; }
    /// Whether the open frame began on a device that has been lost since, or relies on what one had drawn.
    [[nodiscard]] bool IsFramePartial() const noexcept { return mPartial; }
    void MarkFramePartial() noexcept { mPartial = true; }

    [[nodiscard]] bool IsFrameOpen() const noexcept { return mFrameOpen; }
    void BeginFrame();
    void EndFrame(gpu::Image shown = {});
    /// The open frame, or else the last.
    [[nodiscard]] std::uint64_t GetFrame() const noexcept { return mFrame; }
    /// The newest that was known to be finished when last asked.
    [[nodiscard]] std::uint64_t GetFinishedFrame() const noexcept { return mFinishedFrame; }
    /// Asks the device, first waiting for `frame`, which has ended.
    void Wait(std::uint64_t frame);

    /// The device, inside a pass on these attachments.
    gpu::Device& InPass(const gpu::Attachments& attachments, const std::string& name, const Viewport& viewport,
                        const Viewport& scissor);
    /// The device, outside any pass.
    gpu::Device& BetweenPasses();

    /// Memory that the device reads in this frame, aligned for a uniform block.
    [[nodiscard]] gpu::UploadRing::Allocation AllocateDrawData(std::size_t bytes)
    {
        return mLive->drawData.Allocate(bytes, mInfo.blockAlignment);
    }

    [[nodiscard]] bool IsCounting() const noexcept { return mQueries.has_value(); }
    void BeginCounting();
    [[nodiscard]] Queries EndCounting();

    void Retire(Retiree object) { mRetired.push_back({mFrame, object}); }

    /// The open frame's statistics, to add to.
    RendererStatistics& Count() noexcept;
    [[nodiscard]] const RendererStatistics& GetStatistics() const noexcept { return mStatistics; }

private:
    struct Retired
    {
        std::uint64_t frame;
        Retiree object;
    };

    struct OpenPass
    {
        gpu::Attachments attachments;
        std::optional<std::array<Viewport, 2>> rectangles{};
    };

    struct LiveDevice
    {
        explicit LiveDevice(const RendererOptions& options);

        gpu::Device device;
        gpu::UploadRing drawData;
    };

    void CreateDevice(const RendererOptions& options);
    void ReplaceDevice();
    void EndQuery();

    RendererOptions mOptions;
    std::unique_ptr<LiveDevice> mLive;
    gpu::DeviceInfo mInfo;
    std::size_t mLosses = 0;
    std::size_t mFruitlessLosses = 0;
    std::size_t mEarlierMessages = 0;
    bool mPartial = false;

    std::uint64_t mFrame = 0;
    std::uint64_t mFinishedFrame = 0;
    bool mFrameOpen = false;
    std::optional<OpenPass> mPass;
    std::optional<Queries> mQueries;
    gpu::Query mOpenQuery{};
    std::vector<Retired> mRetired; ///< Oldest first.
    RendererStatistics mStatistics;
    /// The newest frames that counted anything; frame n is at n modulo the size.
    std::array<std::uint64_t, gpu::gFramesInFlight> mCountedFrames{};
};
} // namespace wm
