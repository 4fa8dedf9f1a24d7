#pragma once

#include <Wildmere/Applications/ConsoleApplication.h>
#include <Wildmere/Applications/Input.h>
#include <Wildmere/Applications/Inspector.h>
#include <Wildmere/Graphics/Canvas/Canvas.h>
#include <Wildmere/Graphics/Effects/ShaderFloat.h>

#include <memory>

namespace wm
{
class EffectWatcher;
class Renderer;

enum class WindowMode : std::uint8_t
{
    Windowed,
    FullScreen ///< On the monitor that has the window's middle, in the video mode that it has.
};

enum class CursorMode : std::uint8_t
{
    Shown,
    Hidden,  ///< While it is over the window.
    Captured ///< Hidden and held, for Input::GetMotion to turn a camera.
};

struct WindowOptions
{
    std::string name{};    ///< For the help and the title. By default, that of the program's file.
    std::string summary{}; ///< For the help.
    Extent size{1280, 720};
    std::uint32_t samples = 4;
    bool vsync = true;
    WindowMode mode = WindowMode::Windowed;
};

struct FrameTime
{
    /// On the application's clock, which --time starts. After a stall it moves on by a quarter of a second at most.
    double seconds = 0.0;
    double step = 0.0; ///< Since the last frame.
    std::uint64_t index = 0;
};

/// A program that draws frames: in a window, or with --headless in none. Escape closes it, F1 shows statistics, F2 the
/// inspector, and F11 fills the screen.
///
/// A frame handles events, calls OnUpdate, and then calls OnDraw and OnPaint unless the framebuffer is empty.
class WindowApplication : public ConsoleApplication
{
public:
    ~WindowApplication() override;

    /// Handles `event` at the start of the next frame, as if the window had sent it: for replays and tests.
    void Post(const WindowEvent& event);

protected:
    /// Where OnPaint's canvas lies in the framebuffer.
    struct CanvasPlace
    {
        Viewport area;
        float scale = 1.0f;
    };

    explicit WindowApplication(WindowOptions options = {});

    /// Asked once the arguments are read. False acts as --headless.
    [[nodiscard]] virtual bool NeedsWindow() const { return true; }
    /// The renderer exists from the start of OnInitialize to the end of OnTerminate, which a failure skips.
    virtual void OnInitialize() {}
    virtual void OnTerminate() {}
    virtual void OnUpdate(const FrameTime& /*time*/) {}
    /// By default, clears.
    virtual void OnDraw();
    /// Fills an empty canvas, which is drawn over OnDraw's picture. Its units are the pointer's, but for a
    /// WindowApplication2.
    virtual void OnPaint(Canvas& /*canvas*/) {}
    /// Called after those, for what the screenshot is not to show: so not in the last frame.
    virtual void OnDrawOverlay() {}
    /// Called before the first frame and after either size has changed, and never with an empty framebuffer.
    virtual void OnResize(Extent /*framebuffer*/) {}
    /// Returning true keeps a press from GetInput, and so from the camera rig and the stock keys.
    virtual bool OnKey(const KeyEvent& /*event*/) { return false; }
    virtual bool OnMouseButton(const MouseButtonEvent& /*event*/) { return false; }
    /// In order with OnKey, which gets Backspace and Enter.
    virtual void OnText(const TextEvent& /*event*/) {}
    virtual void OnFocus(const FocusEvent& /*event*/) {}
    virtual void OnDrop(const DropEvent& /*event*/) {}

    /// Makes the current frame the last.
    void Close() noexcept;
    void SetTitle(std::string title);
    // These two take effect at the start of the next frame. While the inspector is open, the cursor is shown.
    void SetWindowMode(WindowMode mode) noexcept;
    void SetCursorMode(CursorMode mode) noexcept;
    [[nodiscard]] WindowMode GetWindowMode() const noexcept;
    [[nodiscard]] CursorMode GetCursorMode() const noexcept;

    [[nodiscard]] Renderer& GetRenderer() const;
    /// An effect that it loads follows its files as they are saved, and their errors show on the screen.
    [[nodiscard]] EffectWatcher& GetEffectWatcher() const noexcept;
    [[nodiscard]] Inspector& GetInspector() const noexcept;
    [[nodiscard]] const Input& GetInput() const noexcept;
    [[nodiscard]] const FrameTime& GetFrameTime() const noexcept;
    /// In the pointer's units.
    [[nodiscard]] Extent GetWindowSize() const noexcept;
    /// In pixels.
    [[nodiscard]] Extent GetFramebufferSize() const noexcept;
    /// The ratio of the two.
    [[nodiscard]] float GetPixelsPerUnit() const noexcept;

private:
    class Loop;

    void Main() final;

    // For a layer that keeps a view right whichever of the calls above a program overrides.
    /// Called before OnInitialize, and before each OnResize.
    virtual void FitView() {}
    /// Called before each OnUpdate.
    virtual void MoveView() {}
    /// Returns how many of the samples a pixel are left to the back buffer.
    virtual std::uint32_t TakeSamples(std::uint32_t samples) { return samples; }
    /// For the statistics, if the layer knows better than the renderer, which counts a visual in each of its passes.
    [[nodiscard]] virtual std::optional<std::size_t> TakeVisibleCount() { return std::nullopt; }
    [[nodiscard]] virtual CanvasPlace PlaceCanvas() const noexcept;

    std::unique_ptr<Loop> mLoop;
};
} // namespace wm
