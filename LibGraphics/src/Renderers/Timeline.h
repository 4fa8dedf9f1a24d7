#pragma once

#include "Renderers/Device.h"

#include <variant>

namespace wm
{
/// Opens and closes the device's frames and passes as commands need them, and destroys objects when no frame in flight
/// can be using them.
class Timeline
{
public:
    using Retiree = std::variant<gpu::Buffer, gpu::Image, gpu::Program, gpu::Pipeline>;

    /// The queries of one count of pixels, which has one for each pass that it spans.
    using Queries = std::vector<gpu::Query>;

    explicit Timeline(gpu::Device& device) noexcept : mDevice(device) {}

    [[nodiscard]] gpu::Device& GetDevice() noexcept { return mDevice; }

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
    gpu::Device& InPass(const gpu::Attachments& attachments, const Viewport& viewport, const Viewport& scissor);
    /// The device, outside any pass.
    gpu::Device& BetweenPasses();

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

    void EndQuery();

    gpu::Device& mDevice;
    std::uint64_t mFrame = 0;
    std::uint64_t mFinishedFrame = 0;
    bool mFrameOpen = false;
    std::optional<OpenPass> mPass;
    std::optional<Queries> mQueries;
    gpu::Query mOpenQuery{};
    std::vector<Retired> mRetired; ///< Oldest first.
    RendererStatistics mStatistics;
    std::uint64_t mStatisticsFrame = 0;
};
} // namespace wm
