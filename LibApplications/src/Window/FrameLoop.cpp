#include "Window/FrameLoop.h"

#include "Window/Screenshot.h"
#include <Wildmere/Core/Time/Time.h>
#include <Wildmere/Graphics/Resources/Color.h>

#include <algorithm>
#include <cstdio>

namespace wm
{
namespace
{
constexpr double gFixedRate = 60.0;   ///< Frames a second.
constexpr double gLongestStep = 0.25; ///< Seconds.
} // namespace

WindowApplication::Loop::Loop(WindowApplication& application, WindowOptions options)
    : sizes{options.size, options.size}, mApplication(application), mOptions(std::move(options))
{
}

void WindowApplication::Loop::Run()
{
    try
    {
        Open();
        mApplication.FitView();
        mApplication.OnInitialize();
        AnnounceSize();
        if (window)
            window->Show();
        RunFrames();
        Report();
        mApplication.OnTerminate();
        if (const std::size_t count = renderer->GetValidationMessageCount(); flags.validate && count > 0)
            throw Error("{}'s validation gave {} warnings or errors", Renderer::GetApiName(), count);
    }
    catch (...)
    {
        Shut();
        throw;
    }
    Shut();
}

void WindowApplication::Loop::Open()
{
    const Extent size = flags.size.value_or(mOptions.size);
    RendererOptions options{.width = size.width,
                            .height = size.height,
                            .samples = mApplication.TakeSamples(flags.samples.value_or(mOptions.samples)),
                            .vsync = mOptions.vsync && !flags.noVsync,
                            .validate = flags.validate,
                            .instancing = !flags.noInstancing,
                            .device = flags.device};
    options.maxAnisotropy = flags.anisotropy.value_or(options.maxAnisotropy);
    sizes = {size, size};
    if (!flags.headless)
    {
        using enum GlfwWindow::Sizing;
        window = std::make_unique<GlfwWindow>(options, flags.size ? Exact : ScaledToMonitor);
        window->SetTitle(title.empty() ? mApplication.commandLine.GetProgram() : title);
        sizes = window->GetSizes();
        options.width = sizes.framebuffer.width;
        options.height = sizes.framebuffer.height;
        options.surface = window->GetSurface();
    }
    renderer = std::make_unique<Renderer>(options);
    renderer->SetClearColor(SrgbColor(46, 50, 58));
    input.Apply(sizes);
    time = {.seconds = flags.time, .step = HasFixedStep() ? 1.0 / gFixedRate : 0.0};
}

void WindowApplication::Loop::RunFrames()
{
    for (double start = GetTimeInSeconds();;)
    {
        HandleEvents();
        mApplication.MoveView();
        mApplication.OnUpdate(time);
        const bool draws = !sizes.framebuffer.IsEmpty();
        if (draws)
            Draw();

        const double end = GetTimeInSeconds();
        if (draws)
            mStatistics.AddFrame(end - start);
        if (IsLastFrame())
            return;
        AdvanceClock(end - start);
        start = end;
    }
}

void WindowApplication::Loop::HandleEvents()
{
    input.BeginFrame();
    mHandling.clear();
    mHandling.swap(posted);
    if (window)
        window->Poll(mHandling);
    for (const WindowEvent& event : mHandling)
        Handle(event);

    if (input.WasPressed(Key::Escape))
        closing = true;
    if (input.WasPressed(Key::F1))
        mShowsOverlay = !mShowsOverlay;
}

void WindowApplication::Loop::Handle(const WindowEvent& event)
{
    // A release always reaches the input, so that nothing stays held.
    if (const auto* key = std::get_if<KeyEvent>(&event))
    {
        if (mApplication.OnKey(*key) && key->action != ButtonAction::Release)
            return;
    }
    else if (const auto* click = std::get_if<MouseButtonEvent>(&event))
    {
        if (mApplication.OnMouseButton(*click) && click->action != ButtonAction::Release)
            return;
    }
    input.Apply(event);

    if (const auto* resize = std::get_if<ResizeEvent>(&event); resize && *resize != sizes)
    {
        sizes = *resize;
        renderer->Resize(sizes.framebuffer.width, sizes.framebuffer.height);
        AnnounceSize();
    }
    else if (const auto* drop = std::get_if<DropEvent>(&event))
        mApplication.OnDrop(*drop);
    else if (std::holds_alternative<CloseEvent>(event))
        closing = true;
}

void WindowApplication::Loop::AnnounceSize()
{
    if (sizes.framebuffer.IsEmpty())
        return;
    mApplication.FitView();
    mApplication.OnResize(sizes.framebuffer);
}

void WindowApplication::Loop::Draw()
{
    renderer->SetTime(time.seconds);
    effects.Draw(time.seconds, [&] { mApplication.OnDraw(); });
    mStatistics.Count(*renderer, mApplication.TakeVisibleCount());
    if (!IsLastFrame())
        mApplication.OnDrawOverlay();
    effects.ShowErrors(*renderer);
    if (mShowsOverlay && !IsLastFrame())
        mStatistics.DrawOverlay(*renderer);

    // The last frame stays in the back buffer for the screenshot. Waiting at both ends makes the mean time exact.
    if (!IsLastFrame())
        renderer->DisplayColorBuffer();
    if (time.index == 0 || IsLastFrame())
        renderer->Finish();
    mStatistics.TakeGpuTime(*renderer);
}

void WindowApplication::Loop::AdvanceClock(double elapsed)
{
    ++time.index;
    if (HasFixedStep())
    {
        time.seconds = flags.time + static_cast<double>(time.index) / gFixedRate;
        return;
    }
    time.step = std::min(elapsed, gLongestStep);
    time.seconds += time.step;
}

bool WindowApplication::Loop::IsLastFrame() const noexcept
{
    return closing || (HasFixedStep() && time.index + 1 >= flags.frames.value_or(1));
}

void WindowApplication::Loop::Report()
{
    if (!flags.screenshot.empty())
        SaveScreenshot(*renderer, flags.screenshot);
    renderer->DisplayColorBuffer();
    if (flags.stats)
        std::puts(mStatistics.ToJson(*renderer).c_str());
}

void WindowApplication::Loop::Shut() noexcept
{
    renderer.reset();
    window.reset();
}
} // namespace wm
