#include "Window/GlfwSurface.h"

#include <Wildmere/Graphics/Renderers/OpenGL/WindowSurface.h>

#include <GLFW/glfw3.h>

namespace wm
{
namespace
{
class GlfwContext : public WindowSurface
{
public:
    explicit GlfwContext(GLFWwindow* window) noexcept : mWindow(window) {}

    void MakeCurrent() override { glfwMakeContextCurrent(mWindow); }
    void ReleaseCurrent() override { glfwMakeContextCurrent(nullptr); }
    [[nodiscard]] Function FindFunction(const char* name) override { return glfwGetProcAddress(name); }
    void SetVsync(bool vsync) override { glfwSwapInterval(vsync ? 1 : 0); }
    void Present() override { glfwSwapBuffers(mWindow); }

private:
    GLFWwindow* mWindow;
};
} // namespace

const char* GetSurfaceRequirement() noexcept
{
    return "OpenGL 4.5";
}

void HintGlfwWindow(const RendererOptions& options)
{
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, options.validate ? GLFW_TRUE : GLFW_FALSE);
    // The renderer has its own back buffer.
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
}

std::shared_ptr<WindowSurface> MakeGlfwSurface(GLFWwindow* window)
{
    return std::make_shared<GlfwContext>(window);
}
} // namespace wm
