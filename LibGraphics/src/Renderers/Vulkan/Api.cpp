#include "Renderers/Vulkan/Api.h"

namespace wm::gpu
{
namespace
{
std::string Explain(VkResult result)
{
    switch (result)
    {
    case VK_ERROR_OUT_OF_HOST_MEMORY: return "the system has no memory left";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY: return "the device has no memory left";
    case VK_ERROR_TOO_MANY_OBJECTS: return "it has too many objects of that kind";
    case VK_ERROR_INITIALIZATION_FAILED: return "the driver failed to initialise it";
    case VK_ERROR_LAYER_NOT_PRESENT: return "a layer cannot be loaded";
    case VK_ERROR_NATIVE_WINDOW_IN_USE_KHR: return "another renderer or API has the window";
    case VK_ERROR_DEVICE_LOST: return "the device has been lost";
    case VK_ERROR_SURFACE_LOST_KHR: return "the window's surface has been lost";
    default: return Format("VkResult {}", static_cast<int>(result));
    }
}
} // namespace

void Fail(VkResult result, std::string_view subject, std::string_view task)
{
    const std::string message = Format("{} cannot {}: {}", subject, task, Explain(result));
    if (result == VK_ERROR_DEVICE_LOST || result == VK_ERROR_SURFACE_LOST_KHR)
        throw DeviceLost(message);
    throw Error(message);
}
} // namespace wm::gpu
