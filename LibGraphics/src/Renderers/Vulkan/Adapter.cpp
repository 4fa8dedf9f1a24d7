#include "Renderers/Vulkan/Adapter.h"

#include "Renderers/DeviceChoice.h"

#include <map>

namespace wm::gpu
{
namespace
{
/// Lower is better.
std::ptrdiff_t Rank(const Adapter& adapter) noexcept
{
    constexpr std::array order{VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
                               VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU, VK_PHYSICAL_DEVICE_TYPE_OTHER};
    return std::ranges::find(order, adapter.properties.deviceType) - order.begin();
}

bool FindQueueFamily(Adapter& adapter, VkSurfaceKHR surface)
{
    const auto families = Enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, adapter.handle);
    for (std::uint32_t family = 0; family < families.size(); ++family)
    {
        VkBool32 presents = surface == VkSurfaceKHR() ? VK_TRUE : VK_FALSE;
        if (presents == VK_FALSE)
            vkGetPhysicalDeviceSurfaceSupportKHR(adapter.handle, family, surface, &presents);
        if (presents == VK_TRUE && (families[family].queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0)
        {
            adapter.queueFamily = family;
            adapter.timestampBits = families[family].timestampValidBits;
            return true;
        }
    }
    return false;
}

/// Fills in the rest of `adapter`. Returns what it lacks, if anything.
std::string Examine(Adapter& adapter, VkSurfaceKHR surface)
{
    if (const std::uint32_t version = adapter.properties.apiVersion; version < VK_API_VERSION_1_3)
        return Format("Vulkan 1.3 (its driver has {}.{})", VK_API_VERSION_MAJOR(version),
                      VK_API_VERSION_MINOR(version));

    vkGetPhysicalDeviceFeatures(adapter.handle, &adapter.features);
    const VkPhysicalDeviceFeatures& has = adapter.features;
    for (const auto& [present, name] : {std::pair(has.fillModeNonSolid, "fillModeNonSolid"),
                                        {has.imageCubeArray, "imageCubeArray"},
                                        {has.independentBlend, "independentBlend"},
                                        {has.occlusionQueryPrecise, "occlusionQueryPrecise"}})
    {
        if (present == VK_FALSE)
            return Format("the feature {}", name);
    }

    adapter.extensions =
        Enumerate<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, adapter.handle, nullptr);
    if (surface != VkSurfaceKHR() && !Lists(adapter.extensions, VK_KHR_SWAPCHAIN_EXTENSION_NAME))
        return "the extension " VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    if (!FindQueueFamily(adapter, surface))
        return surface != VkSurfaceKHR() ? "a way to draw to this window" : "a graphics queue";
    return {};
}
} // namespace

Adapter Adapter::Choose(const Instance& instance, const RendererOptions& options)
{
    std::multimap<std::ptrdiff_t, Adapter> wanted;
    std::vector<std::string> names;
    for (VkPhysicalDevice device : Enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance.GetHandle()))
    {
        Adapter adapter{.handle = device};
        vkGetPhysicalDeviceProperties(device, &adapter.properties);
        if (IsWanted(names.emplace_back(adapter.properties.deviceName), options))
            wanted.emplace(Rank(adapter), adapter);
    }
    if (names.empty())
        Instance::FailWithoutDriver();
    if (wanted.empty())
        FailToFindDevice(names, options);

    std::string reasons;
    for (auto& [rank, adapter] : wanted)
    {
        const std::string lack = Examine(adapter, instance.GetSurface());
        if (lack.empty())
            return adapter;
        reasons +=
            Format("{}{} lacks {}", reasons.empty() ? "" : "; ", std::string_view(adapter.properties.deviceName), lack);
    }
    throw Error("Vulkan has no device that will do: {}", reasons);
}

DeviceInfo Adapter::Describe() const
{
    const VkPhysicalDeviceLimits& limits = properties.limits;
    const VkDeviceSize alignment =
        std::max(limits.minUniformBufferOffsetAlignment, limits.minStorageBufferOffsetAlignment);
    return {.name = properties.deviceName,
            .blockAlignment = std::max(static_cast<std::uint32_t>(alignment), 16U),
            .maxSide = std::min({limits.maxImageDimension1D, limits.maxImageDimension2D, limits.maxImageDimensionCube,
                                 limits.maxFramebufferWidth, limits.maxFramebufferHeight,
                                 limits.maxViewportDimensions[0], limits.maxViewportDimensions[1]}),
            .maxSide3D = limits.maxImageDimension3D,
            .maxLayers = limits.maxImageArrayLayers,
            .maxAnisotropy =
                features.samplerAnisotropy == VK_TRUE ? static_cast<std::uint32_t>(limits.maxSamplerAnisotropy) : 1,
            .maxDataBytes = limits.maxStorageBufferRange};
}

bool Adapter::Supports(VkFormat format, VkFormatFeatureFlags wanted) const noexcept
{
    VkFormatProperties has{};
    vkGetPhysicalDeviceFormatProperties(handle, format, &has);
    return (has.optimalTilingFeatures & wanted) == wanted;
}
} // namespace wm::gpu
