#pragma once

#include "Window/FrameStatistics.h"
#include "Window/GlfwWindow.h"
#include "Window/InspectorWindow.h"
#include "Window/LiveEffects.h"
#include "Window/WindowFlags.h"
#include <Wildmere/Applications/WindowApplication.h>

namespace wm
{
/// Runs an application's frames, and holds what they share.
class WindowApplication::Loop
{
public:
    Loop(WindowApplication& application, WindowOptions options);

    void Run();

    WindowFlags flags;
    std::string title;
    std::unique_ptr<GlfwWindow> window; ///< Null when headless.
    std::unique_ptr<Renderer> renderer;
    std::vector<WindowEvent> posted;
    LiveEffects effects;
    Input input;
    ResizeEvent sizes;
    FrameTime time;
    Inspector inspector;
    WindowMode windowMode;
    CursorMode cursorMode = CursorMode::Shown;
    bool closing = false;

private:
    void Open();
    void RunFrames();
    void HandleEvents();
    void Handle(const WindowEvent& event);
    void AnnounceSize();
    void Draw();
    void Paint();
    void DrawOverlays();
    void AdvanceClock(double elapsed);
    [[nodiscard]] bool HasFixedStep() const noexcept { return flags.headless || flags.frames; }
    [[nodiscard]] bool IsLastFrame() const noexcept;
    void Report();
    void Shut() noexcept;

    WindowApplication& mApplication;
    WindowOptions mOptions;
    FrameStatistics mStatistics;
    CursorMode mCursor = CursorMode::Shown; ///< As the window has it.
    FrameTiming mTiming;
    Canvas mCanvas;
    std::optional<InspectorWindow> mInspectorWindow; ///< Only while it is open.
    std::vector<WindowEvent> mHandling;              ///< Apart from `posted`, as a handler may post.
    bool mShowsOverlay = false;
};
} // namespace wm
