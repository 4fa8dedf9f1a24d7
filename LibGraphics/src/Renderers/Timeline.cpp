#include "Renderers/Timeline.h"

#include "Renderers/DeviceChoice.h"
#include <Wildmere/Core/Diagnostics/Log.h>
#include <Wildmere/Core/Time/Time.h>

#include <algorithm>
#include <thread>
#include <utility>

namespace wm
{
namespace
{
/// Ten seconds' worth: a busy view may come back.
constexpr std::uint64_t gIdleDrawDataFrames = 600;
constexpr double gDriverRestartSeconds = 10.0;
} // namespace

Timeline::LiveDevice::LiveDevice(const RendererOptions& options)
    : device(options), drawData(device, "constants and instances", gIdleDrawDataFrames)
{
}

Timeline::Timeline(const RendererOptions& options) : mOptions(gpu::AddDefaults(options))
{
    CreateDevice(mOptions);
}

std::size_t Timeline::GetValidationMessageCount() const noexcept
{
    return mEarlierMessages + (mLive ? mLive->device.GetValidationMessageCount() : 0);
}

void Timeline::SetVsync(bool vsync)
{
    mOptions.vsync = vsync;
    if (mLive)
        GetDevice().SetVsync(vsync);
}

void Timeline::ForgetDevice() noexcept
{
    ++mLosses;
    ++mFruitlessLosses;
    mEarlierMessages = GetValidationMessageCount();
    mLive.reset();
    mPartial = mFrameOpen || mQueries;
    mFrame = mFinishedFrame = 0;
    mFrameOpen = false;
    mPass.reset();
    if (mQueries)
        mQueries->clear();
    mOpenQuery = {};
    mRetired.clear();
    mCountedFrames = {};
}

void Timeline::BeginFrame()
{
    if (!mLive)
        ReplaceDevice();
    Wait(mFrame + 1 - std::min(mFrame + 1, gpu::gFramesInFlight));
    GetDevice().BeginFrame();
    ++mFrame;
    mFrameOpen = true;

    mLive->drawData.BeginFrame(mFrame, mFinishedFrame);
    std::erase_if(mRetired, [&](const Retired& retired) {
        if (retired.frame > mFinishedFrame)
            return false;
        std::visit([&](auto handle) { GetDevice().Destroy(handle); }, retired.object);
        return true;
    });
}

void Timeline::EndFrame(gpu::Image shown)
{
    mFrameOpen = mPartial = false;
    BetweenPasses().EndFrame(shown);
}

void Timeline::Wait(std::uint64_t frame)
{
    for (const std::uint64_t finished = GetDevice().WaitForFrame(frame); mFinishedFrame < finished;)
    {
        if (++mFinishedFrame; mCountedFrames[mFinishedFrame % gpu::gFramesInFlight] != mFinishedFrame)
            continue;
        mStatistics.gpuSeconds = GetDevice().GetSeconds(mFinishedFrame);
        mFruitlessLosses = 0;
    }
}

gpu::Device& Timeline::InPass(const gpu::Attachments& attachments, const std::string& name, const Viewport& viewport,
                              const Viewport& scissor)
{
    gpu::Device& device = GetDevice();
    if (!mPass || mPass->attachments != attachments)
    {
        BetweenPasses().BeginPass(attachments, name);
        mPass = {attachments};
    }
    if (mPass->rectangles != std::array{viewport, scissor})
    {
        device.SetRectangles(viewport, scissor);
        mPass->rectangles = {viewport, scissor};
    }
    if (mQueries && mOpenQuery == gpu::Query())
        mQueries->push_back(mOpenQuery = device.BeginQuery());
    return device;
}

gpu::Device& Timeline::BetweenPasses()
{
    if (mPass)
    {
        EndQuery();
        GetDevice().EndPass();
        mPass.reset();
    }
    return GetDevice();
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
    if (std::exchange(mCountedFrames[mFrame % gpu::gFramesInFlight], mFrame) != mFrame)
        mStatistics = {.gpuSeconds = mStatistics.gpuSeconds};
    return mStatistics;
}

void Timeline::CreateDevice(const RendererOptions& options)
{
    mLive = std::make_unique<LiveDevice>(options);
    mInfo = GetDevice().GetInfo();
}

void Timeline::ReplaceDevice()
{
    // While a driver restarts, its GPU is missing, and a slower device or none would be chosen.
    RendererOptions same = mOptions;
    same.device = mInfo.name;
    for (const double end = GetTimeInSeconds() + gDriverRestartSeconds; GetTimeInSeconds() < end;)
    {
        try
        {
            CreateDevice(same);
            return;
        }
        catch (const Error&)
        {
            std::this_thread::sleep_for(std::chrono::milliseconds(200));
        }
    }
    CreateDevice(mOptions);
    Log(LogLevel::Warning, "{} has not come back, so {} draws instead", same.device, mInfo.name);
}

void Timeline::EndQuery()
{
    if (mOpenQuery != gpu::Query())
        GetDevice().EndQuery(std::exchange(mOpenQuery, {}));
}
} // namespace wm
