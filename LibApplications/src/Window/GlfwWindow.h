#pragma once

#include "Window/GlfwGamepads.h"
#include "Window/GlfwSurface.h"
#include <Wildmere/Applications/WindowApplication.h>

#include <string>
#include <vector>

namespace wm
{
/// A window of the desktop. Main thread only.
class GlfwWindow
{
public:
    enum class Sizing : std::uint8_t
    {
        Exact,
        ScaledToMonitor
    };

    /// It starts hidden. Throws Error if there is no display, or it cannot have the graphics API.
    GlfwWindow(const RendererOptions& options, Sizing sizing);
    GlfwWindow(const GlfwWindow&) = delete;
    GlfwWindow& operator=(const GlfwWindow&) = delete;
    ~GlfwWindow() = default;

    [[nodiscard]] WindowSurface* GetSurface() const noexcept { return mSurface.get(); }
    [[nodiscard]] const ResizeEvent& GetSizes() const noexcept { return mSizes; }
    void SetTitle(const std::string& title);
    void Show();
    void SetMode(WindowMode mode);
    void SetCursorMode(CursorMode mode);

    /// Adds what has happened since the last call. While minimised it waits for a frame's time, as vsync would.
    void Poll(std::vector<WindowEvent>& events);

private:
    /// Keeps GLFW initialised.
    struct Library
    {
        Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
        ~Library();
    };

    [[nodiscard]] static GlfwWindow& From(GLFWwindow* window);
    void Listen();
    [[nodiscard]] ResizeEvent Measure() const;

    Library mLibrary;
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> mWindow;
    std::shared_ptr<WindowSurface> mSurface;
    std::vector<WindowEvent> mEvents; ///< A program's handlers may throw, so they cannot run inside GLFW's callbacks.
    ResizeEvent mSizes;
    Float2 mPointer;
    CursorMode mCursorMode = CursorMode::Shown;
    std::optional<Viewport> mWindowedPlace; ///< On the desktop, while it fills a screen.
    GlfwGamepads mGamepads;
};
} // namespace wm
