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

/// A context that needs no display, through EGL. Throws Error, saying what is needed, if there can be none.
[[nodiscard]] std::unique_ptr<WindowSurface> CreateHeadlessSurface(ContextKind kind);
} // namespace wm::gpu
