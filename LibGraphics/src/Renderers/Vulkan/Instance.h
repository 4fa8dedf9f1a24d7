#pragma once

#include "Renderers/Vulkan/Api.h"

#include <atomic>

namespace wm::gpu
{
/// A renderer's connection to Vulkan: the instance, its validation, and the window's surface.
class Instance
{
public:
    explicit Instance(const RendererOptions& options);
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    ~Instance();

    [[nodiscard]] VkInstance GetHandle() const noexcept { return mInstance; }
    /// Null with no window.
    [[nodiscard]] VkSurfaceKHR GetSurface() const noexcept { return mSurface; }
    [[nodiscard]] std::size_t GetValidationMessageCount() const noexcept { return mMessages; }

    /// A function of VK_EXT_debug_utils; null where that is missing.
    template <class Pointer>
    [[nodiscard]] Pointer FindDebugFunction(const char* name) const noexcept
    {
        return mHasDebugUtils ? reinterpret_cast<Pointer>(vkGetInstanceProcAddr(mInstance, name)) : nullptr;
    }

    /// Throws the Error for a machine with no driver.
    [[noreturn]] static void FailWithoutDriver();

private:
    Instance() = default;

    VkInstance mInstance = nullptr;
    VkDebugUtilsMessengerEXT mMessenger{};
    VkSurfaceKHR mSurface{};
    bool mHasDebugUtils = false;
    std::atomic<std::size_t> mMessages = 0; ///< The layer has threads of its own.
};
} // namespace wm::gpu
