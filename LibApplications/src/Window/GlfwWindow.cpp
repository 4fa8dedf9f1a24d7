#include "Window/GlfwWindow.h"

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Core/InputOutput/File.h>

#include <GLFW/glfw3.h>

#include <utility>

namespace wm
{
namespace
{
int gGlfwUsers = 0;

/// Keys that GLFW numbers in the same order as Key.
struct KeyRun
{
    int first;
    int last;
    Key key;
};

constexpr std::array gKeyRuns{
    KeyRun{GLFW_KEY_A, GLFW_KEY_Z, Key::A},
    KeyRun{GLFW_KEY_0, GLFW_KEY_9, Key::Digit0},
    KeyRun{GLFW_KEY_KP_0, GLFW_KEY_KP_ENTER, Key::Keypad0},
    KeyRun{GLFW_KEY_F1, GLFW_KEY_F12, Key::F1},
    KeyRun{GLFW_KEY_ESCAPE, GLFW_KEY_END, Key::Escape},
    KeyRun{GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SUPER, Key::LeftShift},
    KeyRun{GLFW_KEY_SPACE, GLFW_KEY_SPACE, Key::Space},
    KeyRun{GLFW_KEY_APOSTROPHE, GLFW_KEY_APOSTROPHE, Key::Apostrophe},
    KeyRun{GLFW_KEY_COMMA, GLFW_KEY_SLASH, Key::Comma},
    KeyRun{GLFW_KEY_SEMICOLON, GLFW_KEY_SEMICOLON, Key::Semicolon},
    KeyRun{GLFW_KEY_EQUAL, GLFW_KEY_EQUAL, Key::Equal},
    KeyRun{GLFW_KEY_LEFT_BRACKET, GLFW_KEY_RIGHT_BRACKET, Key::LeftBracket},
    KeyRun{GLFW_KEY_GRAVE_ACCENT, GLFW_KEY_GRAVE_ACCENT, Key::Grave},
};

Key ToKey(int code)
{
    for (const KeyRun& run : gKeyRuns)
        if (code >= run.first && code <= run.last)
            return static_cast<Key>(static_cast<int>(run.key) + code - run.first);
    return Key::Unknown;
}

ButtonAction ToAction(int action)
{
    if (action == GLFW_REPEAT)
        return ButtonAction::Repeat;
    return action == GLFW_PRESS ? ButtonAction::Press : ButtonAction::Release;
}

Float2 ToFloat2(double x, double y)
{
    return {static_cast<float>(x), static_cast<float>(y)};
}

Extent AskSize(GLFWwindow* window, void (*ask)(GLFWwindow*, int*, int*))
{
    int width = 0;
    int height = 0;
    ask(window, &width, &height);
    return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

/// The one that has that point of the desktop, or else the primary one; or null.
GLFWmonitor* FindMonitor(int x, int y)
{
    int count = 0;
    GLFWmonitor** const monitors = glfwGetMonitors(&count);
    for (GLFWmonitor* monitor : std::span(monitors, static_cast<std::size_t>(count)))
    {
        Int2 corner;
        glfwGetMonitorPos(monitor, &corner.x, &corner.y);
        const GLFWvidmode* video = glfwGetVideoMode(monitor);
        if (video != nullptr && x >= corner.x && x < corner.x + video->width && y >= corner.y &&
            y < corner.y + video->height)
            return monitor;
    }
    return glfwGetPrimaryMonitor();
}

const char* GetGlfwError()
{
    const char* text = nullptr;
    glfwGetError(&text);
    return text ? text : "GLFW gives no reason";
}
} // namespace

GlfwWindow::Library::Library()
{
    if (glfwInit() != GLFW_TRUE)
        throw Error("cannot open a window, as there is no display ({}); to draw without one, add --headless "
                    "--screenshot FILE.png",
                    GetGlfwError());
    ++gGlfwUsers;
}

GlfwWindow::Library::~Library()
{
    if (--gGlfwUsers == 0)
        glfwTerminate();
}

GlfwWindow::GlfwWindow(const RendererOptions& options, Sizing sizing) : mWindow(nullptr, glfwDestroyWindow)
{
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, sizing == Sizing::ScaledToMonitor ? GLFW_TRUE : GLFW_FALSE);
    HintGlfwWindow(options);
    mWindow.reset(
        glfwCreateWindow(static_cast<int>(options.width), static_cast<int>(options.height), "", nullptr, nullptr));
    if (!mWindow)
        throw Error("cannot open a window ({}); the display needs a driver with {}", GetGlfwError(),
                    GetSurfaceRequirement());
    mSurface = MakeGlfwSurface(mWindow.get());
    mSizes = Measure();
    Listen();
}

void GlfwWindow::SetTitle(const std::string& title)
{
    glfwSetWindowTitle(mWindow.get(), title.c_str());
}

void GlfwWindow::Show()
{
    glfwShowWindow(mWindow.get());
}

void GlfwWindow::SetMode(WindowMode mode)
{
    if ((mode == WindowMode::FullScreen) == mWindowedPlace.has_value())
        return;
    if (mWindowedPlace)
    {
        const auto [x, y, width, height] = *std::exchange(mWindowedPlace, std::nullopt);
        glfwSetWindowMonitor(mWindow.get(), nullptr, x, y, static_cast<int>(width), static_cast<int>(height),
                             GLFW_DONT_CARE);
        return;
    }
    Viewport place{0, 0, mSizes.window.width, mSizes.window.height};
    glfwGetWindowPos(mWindow.get(), &place.x, &place.y);
    GLFWmonitor* const monitor =
        FindMonitor(place.x + static_cast<int>(place.width / 2), place.y + static_cast<int>(place.height / 2));
    if (const GLFWvidmode* video = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr)
    {
        mWindowedPlace = place;
        glfwSetWindowMonitor(mWindow.get(), monitor, 0, 0, video->width, video->height, video->refreshRate);
    }
}

void GlfwWindow::SetCursorMode(CursorMode mode)
{
    if (std::exchange(mCursorMode, mode) == mode)
        return;
    constexpr std::array modes{GLFW_CURSOR_NORMAL, GLFW_CURSOR_HIDDEN, GLFW_CURSOR_DISABLED};
    glfwSetInputMode(mWindow.get(), GLFW_CURSOR, modes.at(static_cast<std::size_t>(mode)));
    if (glfwRawMouseMotionSupported() == GLFW_TRUE) // it holds only while the cursor is captured
        glfwSetInputMode(mWindow.get(), GLFW_RAW_MOUSE_MOTION, GLFW_TRUE);
    Vector2<double> pointer;
    glfwGetCursorPos(mWindow.get(), &pointer.x, &pointer.y);
    mPointer = ToFloat2(pointer.x, pointer.y);
}

void GlfwWindow::Poll(std::vector<WindowEvent>& events)
{
    if (mSizes.framebuffer.IsEmpty())
        glfwWaitEventsTimeout(1.0 / 60.0);
    else
        glfwPollEvents();
    if (const ResizeEvent sizes = Measure(); sizes != mSizes)
        events.emplace_back(mSizes = sizes);
    events.insert(events.end(), mEvents.begin(), mEvents.end());
    mEvents.clear();
    mGamepads.Poll(events);
}

GlfwWindow& GlfwWindow::From(GLFWwindow* window)
{
    return *static_cast<GlfwWindow*>(glfwGetWindowUserPointer(window));
}

void GlfwWindow::Listen()
{
    GLFWwindow* const handle = mWindow.get();
    glfwSetWindowUserPointer(handle, this);
    glfwSetKeyCallback(handle, [](GLFWwindow* window, int code, int /*scancode*/, int action, int /*modifiers*/) {
        From(window).mEvents.emplace_back(KeyEvent{ToKey(code), ToAction(action)});
    });
    glfwSetCharCallback(handle, [](GLFWwindow* window, unsigned character) {
        From(window).mEvents.emplace_back(TextEvent{character});
    });
    glfwSetMouseButtonCallback(handle, [](GLFWwindow* window, int button, int action, int /*modifiers*/) {
        // Asking GLFW would give the pointer's place now, which may be well after the click.
        const Float2 pointer = From(window).mPointer;
        if (button <= static_cast<int>(MouseButton::Forward))
            From(window).mEvents.emplace_back(
                MouseButtonEvent{static_cast<MouseButton>(button), ToAction(action), pointer});
    });
    glfwSetCursorPosCallback(handle, [](GLFWwindow* window, double x, double y) {
        From(window).mPointer = ToFloat2(x, y);
        From(window).mEvents.emplace_back(MouseMoveEvent{ToFloat2(x, y)});
    });
    glfwSetScrollCallback(handle, [](GLFWwindow* window, double x, double y) {
        From(window).mEvents.emplace_back(MouseWheelEvent{ToFloat2(x, y)});
    });
    glfwSetDropCallback(handle, [](GLFWwindow* window, int count, const char** paths) {
        DropEvent drop;
        for (const char* path : std::span(paths, static_cast<std::size_t>(count)))
            drop.files.push_back(PathFromUtf8(path));
        From(window).mEvents.emplace_back(std::move(drop));
    });
    glfwSetWindowFocusCallback(handle, [](GLFWwindow* window, int focused) {
        From(window).mEvents.emplace_back(FocusEvent{focused == GLFW_TRUE});
    });
    glfwSetWindowCloseCallback(handle, [](GLFWwindow* window) { From(window).mEvents.emplace_back(CloseEvent{}); });
}

ResizeEvent GlfwWindow::Measure() const
{
    // Only some systems shrink a minimised window.
    const bool minimised = glfwGetWindowAttrib(mWindow.get(), GLFW_ICONIFIED) == GLFW_TRUE;
    return {AskSize(mWindow.get(), glfwGetWindowSize),
            minimised ? Extent{} : AskSize(mWindow.get(), glfwGetFramebufferSize)};
}
} // namespace wm
