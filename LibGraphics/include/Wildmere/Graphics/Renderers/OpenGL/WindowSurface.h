#pragma once

#include <cstdint>

namespace wm
{
/// An OpenGL 4.5 core context of the caller's, and the framebuffer in which the picture is shown.
/// That framebuffer needs no depth, stencil or multisampling: the renderer draws to a back buffer of its own.
///
/// The caller may use the context, and change any of its state, except from a frame's first clear or draw until its
/// end. The renderer leaves bindings and pipeline state as it last set them.
class WindowSurface
{
public:
    using Function = void (*)();

    WindowSurface() = default;
    WindowSurface(const WindowSurface&) = delete;
    WindowSurface& operator=(const WindowSurface&) = delete;
    virtual ~WindowSurface() = default;

    /// Called at the start of each frame, and whenever another renderer has been used on this thread.
    virtual void MakeCurrent() = 0;
    /// Leaves this thread with no context.
    virtual void ReleaseCurrent() = 0;
    [[nodiscard]] virtual Function FindFunction(const char* name) = 0;
    virtual void SetVsync(bool vsync) = 0;
    virtual void Present() = 0;
    /// The context has been lost, which only one that was made with reset notification can report. Put a new one in
    /// its place.
    virtual void ReplaceContext() {}
    /// Asked for in each frame. It has the size of the renderer's back buffer.
    [[nodiscard]] virtual std::uint32_t GetFramebuffer() { return 0; }
};
} // namespace wm
