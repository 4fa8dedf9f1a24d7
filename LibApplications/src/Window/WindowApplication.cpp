#include <Wildmere/Applications/WindowApplication.h>

#include "Window/FrameLoop.h"
#include <Wildmere/Core/Diagnostics/Assert.h>

namespace wm
{
WindowApplication::WindowApplication(WindowOptions options)
    : ConsoleApplication(options.name, options.summary), mLoop(std::make_unique<Loop>(*this, std::move(options)))
{
    mLoop->flags.AddTo(commandLine);
}

WindowApplication::~WindowApplication() = default;

void WindowApplication::Post(const WindowEvent& event)
{
    mLoop->posted.push_back(event);
}

void WindowApplication::OnDraw()
{
    GetRenderer().ClearBuffers();
}

void WindowApplication::Close() noexcept
{
    mLoop->closing = true;
}

void WindowApplication::SetTitle(std::string title)
{
    mLoop->title = std::move(title);
    if (mLoop->window)
        mLoop->window->SetTitle(mLoop->title);
}

void WindowApplication::SetWindowMode(WindowMode mode) noexcept
{
    mLoop->windowMode = mode;
}

void WindowApplication::SetCursorMode(CursorMode mode) noexcept
{
    mLoop->cursorMode = mode;
}

WindowMode WindowApplication::GetWindowMode() const noexcept
{
    return mLoop->windowMode;
}

CursorMode WindowApplication::GetCursorMode() const noexcept
{
    return mLoop->cursorMode;
}

Inspector& WindowApplication::GetInspector() const noexcept
{
    return mLoop->inspector;
}

Renderer& WindowApplication::GetRenderer() const
{
    WM_ASSERT(mLoop->renderer, "there is no renderer before OnInitialize or after OnTerminate");
    return *mLoop->renderer;
}

EffectWatcher& WindowApplication::GetEffectWatcher() const noexcept
{
    return mLoop->effects.watcher;
}

const Input& WindowApplication::GetInput() const noexcept
{
    return mLoop->input;
}

const FrameTime& WindowApplication::GetFrameTime() const noexcept
{
    return mLoop->time;
}

Extent WindowApplication::GetWindowSize() const noexcept
{
    return mLoop->sizes.window;
}

Extent WindowApplication::GetFramebufferSize() const noexcept
{
    return mLoop->sizes.framebuffer;
}

float WindowApplication::GetPixelsPerUnit() const noexcept
{
    const auto [window, framebuffer] = mLoop->sizes;
    if (window.IsEmpty() || framebuffer.IsEmpty())
        return 1.0f;
    return static_cast<float>(framebuffer.width) / static_cast<float>(window.width);
}

WindowApplication::CanvasPlace WindowApplication::PlaceCanvas() const noexcept
{
    return {{0, 0, GetFramebufferSize().width, GetFramebufferSize().height}, GetPixelsPerUnit()};
}

void WindowApplication::Main()
{
    mLoop->flags.headless = mLoop->flags.headless || !NeedsWindow();
    mLoop->Run();
}
} // namespace wm
