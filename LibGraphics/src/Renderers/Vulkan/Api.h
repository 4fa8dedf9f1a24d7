#pragma once

#include "Renderers/Device.h"

#define VK_ENABLE_BETA_EXTENSIONS // for VK_KHR_portability_subset
#include <vulkan/vulkan.h>

#include <algorithm>
#include <utility>

/// Vulkan's header, and what makes it pleasant from C++.
namespace wm::gpu
{
/// Throws DeviceLost or Error. `subject` could not do `task`, which starts with a verb.
[[noreturn]] void Fail(VkResult result, std::string_view subject, std::string_view task);

/// Destroys an object of a device.
template <class Handle, void(VKAPI_PTR* Destroy)(VkDevice, Handle, const VkAllocationCallbacks*)>
class Owned
{
public:
    using Raw = Handle;

    Owned() = default;
    Owned(VkDevice device, Handle handle) noexcept : mDevice(device), mHandle(handle) {}
    Owned(Owned&& other) noexcept : mDevice(other.mDevice), mHandle(std::exchange(other.mHandle, {})) {}
    Owned& operator=(Owned other) noexcept
    {
        std::swap(mDevice, other.mDevice);
        std::swap(mHandle, other.mHandle);
        return *this;
    }
    ~Owned()
    {
        if (mHandle != Handle())
            Destroy(mDevice, mHandle, nullptr);
    }

    [[nodiscard]] const Handle& operator*() const noexcept { return mHandle; }
    explicit operator bool() const noexcept { return mHandle != Handle(); }

private:
    VkDevice mDevice = nullptr;
    Handle mHandle{};
};

using OwnedBuffer = Owned<VkBuffer, vkDestroyBuffer>;
using OwnedCommandPool = Owned<VkCommandPool, vkDestroyCommandPool>;
using OwnedDescriptorPool = Owned<VkDescriptorPool, vkDestroyDescriptorPool>;
using OwnedFence = Owned<VkFence, vkDestroyFence>;
using OwnedImage = Owned<VkImage, vkDestroyImage>;
using OwnedImageView = Owned<VkImageView, vkDestroyImageView>;
using OwnedMemory = Owned<VkDeviceMemory, vkFreeMemory>;
using OwnedPipeline = Owned<VkPipeline, vkDestroyPipeline>;
using OwnedPipelineCache = Owned<VkPipelineCache, vkDestroyPipelineCache>;
using OwnedPipelineLayout = Owned<VkPipelineLayout, vkDestroyPipelineLayout>;
using OwnedQueryPool = Owned<VkQueryPool, vkDestroyQueryPool>;
using OwnedSampler = Owned<VkSampler, vkDestroySampler>;
using OwnedSemaphore = Owned<VkSemaphore, vkDestroySemaphore>;
using OwnedSetLayout = Owned<VkDescriptorSetLayout, vkDestroyDescriptorSetLayout>;
using OwnedShaderModule = Owned<VkShaderModule, vkDestroyShaderModule>;
using OwnedSwapChain = Owned<VkSwapchainKHR, vkDestroySwapchainKHR>;

/// What a function lists when called with `arguments`, a count and an array; nothing if it fails.
template <class Item, class Function, class... Arguments>
std::vector<Item> Enumerate(Function function, Arguments... arguments)
{
    std::uint32_t count = 0;
    function(arguments..., &count, nullptr);
    std::vector<Item> items(count);
    function(arguments..., &count, items.data());
    items.resize(std::min<std::size_t>(count, items.size()));
    return items;
}

inline bool Lists(std::span<const VkExtensionProperties> extensions, std::string_view name)
{
    return std::ranges::any_of(extensions,
                               [&](const VkExtensionProperties& each) { return name == each.extensionName; });
}

std::uint32_t CountOf(const auto& items) noexcept
{
    return static_cast<std::uint32_t>(std::size(items));
}
} // namespace wm::gpu
