#include "Window/GlfwSurface.h"

#include <Wildmere/Graphics/Renderers/Direct3D/WindowSurface.h>

#include <GLFW/glfw3.h>

// GLFW's own declaration would bring <windows.h> and its macros.
extern "C" HWND__* glfwGetWin32Window(GLFWwindow* window); // NOLINT(readability-identifier-naming)

namespace wm
{
namespace
{
class GlfwNativeWindow : public WindowSurface
{
public:
    explicit GlfwNativeWindow(GLFWwindow* window) noexcept : mWindow(window) {}

    [[nodiscard]] HWND__* GetWindow() override { return glfwGetWin32Window(mWindow); }

private:
    GLFWwindow* mWindow;
};
} // namespace

const char* GetSurfaceRequirement() noexcept
{
    return "Direct3D 12";
}

void HintGlfwWindow(const RendererOptions&)
{
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
}

std::shared_ptr<WindowSurface> MakeGlfwSurface(GLFWwindow* window)
{
    return std::make_shared<GlfwNativeWindow>(window);
}
} // namespace wm
