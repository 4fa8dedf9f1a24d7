#include "Window/FrameStatistics.h"

#include <Wildmere/Core/Diagnostics/Format.h>

#include <algorithm>

namespace wm
{
void FrameStatistics::AddFrame(double seconds, FrameTiming parts) noexcept
{
    parts.whole = static_cast<float>(seconds);
    parts.gpu = static_cast<float>(mWork.gpuSeconds);
    std::ranges::copy(std::span(mHistory).subspan(1), mHistory.begin());
    mHistory.back() = parts;

    constexpr double smoothingSeconds = 0.5;
    if (++mFrames <= 2)
    {
        mMeanSeconds = mRecentSeconds = seconds;
        return;
    }
    mMeanSeconds += (seconds - mMeanSeconds) / static_cast<double>(mFrames - 1);
    mRecentSeconds += (seconds - mRecentSeconds) * std::min(seconds / smoothingSeconds, 1.0);
}

void FrameStatistics::DrawOverlay(Renderer& renderer) const
{
    const std::string text =
        Format("{}, {}\n{}x{}, {:.1f} ms, GPU {:.1f} ms\n{} draw calls\n{} visuals\n{} triangles",
               Renderer::GetApiName(), renderer.GetDeviceName(), renderer.GetWidth(), renderer.GetHeight(),
               1000.0 * mRecentSeconds, 1000.0 * mWork.gpuSeconds, mWork.drawCalls, mWork.visuals, mWork.triangles);
    const auto scale = static_cast<std::int32_t>(1 + renderer.GetHeight() / 700);
    const std::int32_t margin = 6 * scale;
    renderer.Draw(margin + scale, margin + scale, text,
                  {.color = {0.0f, 0.0f, 0.0f, 1.0f}, .scale = static_cast<float>(scale)});
    renderer.Draw(margin, margin, text, {.scale = static_cast<float>(scale)});
}

std::string FrameStatistics::ToJson(const Renderer& renderer) const
{
    std::string device = renderer.GetDeviceName();
    std::erase_if(device, [](unsigned char c) { return c < ' ' || c > '~' || c == '"' || c == '\\'; });
    return Format(R"({{"renderer": "{}", "device": "{}", "drawCalls": {}, "triangles": {}, "visible": {}, )"
                  R"("frameMs": {:.3f}, "gpuMs": {:.3f}}})",
                  Renderer::GetApiName(), device, mWork.drawCalls, mWork.triangles, mWork.visuals,
                  1000.0 * mMeanSeconds, 1000.0 * mWork.gpuSeconds);
}
} // namespace wm
