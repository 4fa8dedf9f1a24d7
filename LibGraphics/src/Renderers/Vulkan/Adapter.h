#pragma once

#include "Renderers/Vulkan/Instance.h"

namespace wm::gpu
{
/// A physical device, and what it can do.
struct Adapter
{
    /// The best of those that the options allow. Throws Error, saying what each lacks, if none will do.
    [[nodiscard]] static Adapter Choose(const Instance& instance, const RendererOptions& options);

    [[nodiscard]] DeviceInfo Describe() const;
    /// Of optimal tiling.
    [[nodiscard]] bool Supports(VkFormat format, VkFormatFeatureFlags wanted) const noexcept;

    VkPhysicalDevice handle = nullptr;
    VkPhysicalDeviceProperties properties{};
    VkPhysicalDeviceFeatures features{};
    std::vector<VkExtensionProperties> extensions{};
    std::uint32_t queueFamily = 0; ///< It draws, and presents to the window.
    std::uint32_t timestampBits = 0;
};
} // namespace wm::gpu
