#include "Renderers/Timeline.h"

#include <algorithm>
#include <utility>

namespace wm
{
void Timeline::BeginFrame()
{
    Wait(mFrame + 1 - std::min(mFrame + 1, gpu::gFramesInFlight));
    mDevice.BeginFrame();
    ++mFrame;
    mFrameOpen = true;

    std::erase_if(mRetired, [&](const Retired& retired) {
        if (retired.frame > mFinishedFrame)
            return false;
        std::visit([&](auto handle) { mDevice.Destroy(handle); }, retired.object);
        return true;
    });
}

void Timeline::EndFrame(gpu::Image shown)
{
    BetweenPasses();
    mFrameOpen = false;
    mDevice.EndFrame(shown);
}

void Timeline::Wait(std::uint64_t frame)
{
    mFinishedFrame = mDevice.WaitForFrame(frame);
}

gpu::Device& Timeline::InPass(const gpu::Attachments& attachments, const Viewport& viewport, const Viewport& scissor)
{
    if (!mPass || mPass->attachments != attachments)
    {
        BetweenPasses().BeginPass(attachments);
        mPass = {attachments};
    }
    if (mPass->rectangles != std::array{viewport, scissor})
    {
        mDevice.SetRectangles(viewport, scissor);
        mPass->rectangles = {viewport, scissor};
    }
    if (mQueries && mOpenQuery == gpu::Query())
        mQueries->push_back(mOpenQuery = mDevice.BeginQuery());
    return mDevice;
}

gpu::Device& Timeline::BetweenPasses()
{
    if (mPass)
    {
        EndQuery();
        mDevice.EndPass();
        mPass.reset();
    }
    return mDevice;
}

void Timeline::BeginCounting()
{
    mQueries.emplace();
}

Timeline::Queries Timeline::EndCounting()
{
    EndQuery();
    return std::exchange(mQueries, std::nullopt).value_or(Queries());
}

RendererStatistics& Timeline::Count() noexcept
{
    if (std::exchange(mStatisticsFrame, mFrame) != mFrame)
        mStatistics = {};
    return mStatistics;
}

void Timeline::EndQuery()
{
    if (mOpenQuery != gpu::Query())
        mDevice.EndQuery(std::exchange(mOpenQuery, {}));
}
} // namespace wm
