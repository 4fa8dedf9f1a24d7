#pragma once

#include <Wildmere/Graphics/Renderers/OpenGL/WindowSurface.h>

#include <memory>

namespace wm::gpu
{
enum class ContextKind : std::uint8_t
{
    Plain,
    Debug
};

/// A context that needs no display, through EGL. It is on the usable device of that number, or null beyond the
/// last. Throws Error, saying what is needed, if there is no usable device.
[[nodiscard]] std::unique_ptr<WindowSurface> CreateHeadlessSurface(ContextKind kind, std::size_t device);
} // namespace wm::gpu
