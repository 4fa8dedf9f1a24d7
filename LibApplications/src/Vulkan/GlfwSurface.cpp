#include "Window/GlfwSurface.h"

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Graphics/Renderers/Vulkan/WindowSurface.h>

#define GLFW_INCLUDE_VULKAN
#include <GLFW/glfw3.h>

#include <bit>

namespace wm
{
namespace
{
class GlfwVulkanSurface : public WindowSurface
{
public:
    explicit GlfwVulkanSurface(GLFWwindow* window) noexcept : mWindow(window) {}

    [[nodiscard]] std::vector<const char*> GetInstanceExtensions() override
    {
        std::uint32_t count = 0;
        const char** const names = glfwGetRequiredInstanceExtensions(&count);
        if (names == nullptr)
            throw Error("Vulkan finds no device that can draw to a window. It needs a driver for Vulkan 1.3 with the "
                        "extension VK_KHR_surface: the GPU's own, or Mesa's (on Debian: mesa-vulkan-drivers)");
        return {names, names + count};
    }

    [[nodiscard]] std::uint64_t CreateSurface(VkInstance instance) override
    {
        VkSurfaceKHR surface{};
        if (const VkResult result = glfwCreateWindowSurface(instance, mWindow, nullptr, &surface); result != VK_SUCCESS)
            throw Error("Vulkan cannot draw to the window: VkResult {}", static_cast<int>(result));
        return std::bit_cast<std::uint64_t>(surface);
    }

private:
    GLFWwindow* mWindow;
};
} // namespace

const char* GetSurfaceRequirement() noexcept
{
    return "Vulkan 1.3";
}

void HintGlfwWindow(const RendererOptions&)
{
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
}

std::shared_ptr<WindowSurface> MakeGlfwSurface(GLFWwindow* window)
{
    return std::make_shared<GlfwVulkanSurface>(window);
}
} // namespace wm
