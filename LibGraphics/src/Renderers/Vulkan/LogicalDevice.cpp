#include "Renderers/Vulkan/LogicalDevice.h"

namespace wm::gpu
{
LogicalDevice::LogicalDevice(const Instance& instance, const RendererOptions& options)
    : mAdapter(Adapter::Choose(instance, options)),
      mSetName(instance.FindDebugFunction<PFN_vkSetDebugUtilsObjectNameEXT>("vkSetDebugUtilsObjectNameEXT")),
      mBeginLabel(instance.FindDebugFunction<PFN_vkCmdBeginDebugUtilsLabelEXT>("vkCmdBeginDebugUtilsLabelEXT")),
      mEndLabel(instance.FindDebugFunction<PFN_vkCmdEndDebugUtilsLabelEXT>("vkCmdEndDebugUtilsLabelEXT"))
{
    std::vector<const char*> extensions;
    if (options.surface != nullptr)
        extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);

    // MoltenVK lists here what Metal may lack. All that it has must still be asked for.
    VkPhysicalDevicePortabilitySubsetFeaturesKHR subset{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PORTABILITY_SUBSET_FEATURES_KHR};
    const bool isSubset = Lists(mAdapter.extensions, VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME);
    if (isSubset)
    {
        extensions.push_back(VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME);
        VkPhysicalDeviceFeatures2 query{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &subset};
        vkGetPhysicalDeviceFeatures2(mAdapter.handle, &query);
    }

    // Vulkan 1.3 promises these three.
    VkPhysicalDeviceVulkan13Features version13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                               .pNext = isSubset ? &subset : nullptr,
                                               .synchronization2 = VK_TRUE,
                                               .dynamicRendering = VK_TRUE};
    const VkPhysicalDeviceVulkan12Features version12{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &version13, .hostQueryReset = VK_TRUE};
    // An effect may use any of the first version's features, and only this one has a cost.
    VkPhysicalDeviceFeatures features = mAdapter.features;
    features.robustBufferAccess = VK_FALSE;

    const float priority = 1.0f;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = mAdapter.queueFamily,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &version12,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = CountOf(extensions),
                                  .ppEnabledExtensionNames = extensions.data(),
                                  .pEnabledFeatures = &features};
    Check(vkCreateDevice(mAdapter.handle, &info, nullptr, &mDevice), "be opened");
    vkGetDeviceQueue(mDevice, mAdapter.queueFamily, 0, &mQueue);
}

void LogicalDevice::BeginMarker(VkCommandBuffer commands, const std::string& name) const noexcept
{
    const VkDebugUtilsLabelEXT label{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, .pLabelName = name.c_str()};
    if (mBeginLabel != nullptr)
        mBeginLabel(commands, &label);
}

void LogicalDevice::EndMarker(VkCommandBuffer commands) const noexcept
{
    if (mEndLabel != nullptr)
        mEndLabel(commands);
}

void LogicalDevice::SetNameOfBits(VkObjectType type, std::uint64_t handle, const std::string& name) const noexcept
{
    const VkDebugUtilsObjectNameInfoEXT info{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
                                             .objectType = type,
                                             .objectHandle = handle,
                                             .pObjectName = name.c_str()};
    if (mSetName != nullptr)
        mSetName(mDevice, &info);
}
} // namespace wm::gpu
