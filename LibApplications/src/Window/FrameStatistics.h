#pragma once

#include <Wildmere/Graphics/Renderers/Renderer.h>

namespace wm
{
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
    void AddFrame(double seconds) noexcept;

    void DrawOverlay(Renderer& renderer) const;
    /// The last frame's counts, and the mean time of the frames after the first, which also uploads and compiles.
    [[nodiscard]] std::string ToJson(const Renderer& renderer) const;

private:
    RendererStatistics mWork;
    std::uint64_t mFrames = 0;
    double mMeanSeconds = 0.0;
    double mRecentSeconds = 0.0; ///< Smoothed, so that it can be read.
};
} // namespace wm
