#pragma once

#include <Wildmere/Graphics/Renderers/RendererOptions.h>

#include <memory>

struct GLFWwindow;

/// What joins the graphics API to a GLFW window. Each back end defines these, in its own folder.
namespace wm
{
/// What the driver must have, for a message.
[[nodiscard]] const char* GetSurfaceRequirement() noexcept;

/// Asks for what the API needs of the next window.
void HintGlfwWindow(const RendererOptions& options);

/// `window` must outlive the result.
[[nodiscard]] std::shared_ptr<WindowSurface> MakeGlfwSurface(GLFWwindow* window);
} // namespace wm
