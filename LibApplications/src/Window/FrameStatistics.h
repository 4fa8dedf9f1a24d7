#pragma once

#include <Wildmere/Graphics/Renderers/Renderer.h>

#include <algorithm>

namespace wm
{
/// In seconds.
struct FrameTiming
{
    float whole = 0.0f, update = 0.0f, draw = 0.0f, gpu = 0.0f;
};

/// The work and the duration of an application's frames, for the overlay and for --stats.
class FrameStatistics
{
public:
    /// Takes the frame's counts. Call it before drawing the overlay, which is not part of them.
    void Count(const Renderer& renderer, std::optional<std::size_t> visible) noexcept
    {
        mWork = renderer.GetStatistics();
        mWork.visuals = visible.value_or(mWork.visuals);
    }
    void TakeGpuTime(const Renderer& renderer) noexcept { mWork.gpuSeconds = renderer.GetStatistics().gpuSeconds; }
    /// `parts` has the update and the draw.
    void AddFrame(double seconds, FrameTiming parts) noexcept;

    [[nodiscard]] const RendererStatistics& GetWork() const noexcept { return mWork; }
    /// Of the last frames, the oldest first.
    [[nodiscard]] std::span<const FrameTiming> GetHistory() const noexcept
    {
        return std::span(mHistory).last(std::min<std::size_t>(mFrames, mHistory.size()));
    }

    void DrawOverlay(Renderer& renderer) const;
    /// The last frame's counts, and the mean time of the frames after the first, which also uploads and compiles.
    [[nodiscard]] std::string ToJson(const Renderer& renderer) const;

private:
    RendererStatistics mWork;
    std::array<FrameTiming, 120> mHistory{};
    std::uint64_t mFrames = 0;
    double mMeanSeconds = 0.0;
    double mRecentSeconds = 0.0; ///< Smoothed, so that it can be read.
};
} // namespace wm
