#pragma once

#include "Renderers/Vulkan/Adapter.h"

#include <bit>

namespace wm::gpu
{
/// The VkDevice and its one queue.
class LogicalDevice
{
public:
    LogicalDevice(const Instance& instance, const RendererOptions& options);
    LogicalDevice(const LogicalDevice&) = delete;
    LogicalDevice& operator=(const LogicalDevice&) = delete;
    ~LogicalDevice() { vkDestroyDevice(mDevice, nullptr); }

    [[nodiscard]] VkDevice operator*() const noexcept { return mDevice; }
    [[nodiscard]] VkQueue GetQueue() const noexcept { return mQueue; }
    [[nodiscard]] const Adapter& GetAdapter() const noexcept { return mAdapter; }
    [[nodiscard]] std::string_view GetName() const noexcept { return mAdapter.properties.deviceName; }

    /// Throws if `result` is an error. `task` starts with a verb.
    void Check(VkResult result, std::string_view task) const
    {
        if (result < VK_SUCCESS)
            Fail(result, GetName(), task);
    }

    /// Calls a vkCreate function.
    template <class Object, class Info>
    [[nodiscard]] Object Create(VkResult(VKAPI_PTR* create)(VkDevice, const Info*, const VkAllocationCallbacks*,
                                                            typename Object::Raw*),
                                const std::type_identity_t<Info>& info, std::string_view what) const
    {
        typename Object::Raw handle{};
        if (const VkResult result = create(mDevice, &info, nullptr, &handle); result != VK_SUCCESS)
            Fail(result, GetName(), Format("create {}", what));
        return {mDevice, handle};
    }

    // For debuggers and for validation's messages.
    void SetName(VkObjectType type, auto handle, const std::string& name) const noexcept
    {
        SetNameOfBits(type, std::bit_cast<std::uint64_t>(handle), name);
    }
    void BeginMarker(VkCommandBuffer commands, const std::string& name) const noexcept;
    void EndMarker(VkCommandBuffer commands) const noexcept;

private:
    void SetNameOfBits(VkObjectType type, std::uint64_t handle, const std::string& name) const noexcept;

    Adapter mAdapter;
    VkDevice mDevice = nullptr;
    VkQueue mQueue = nullptr;
    PFN_vkSetDebugUtilsObjectNameEXT mSetName;
    PFN_vkCmdBeginDebugUtilsLabelEXT mBeginLabel;
    PFN_vkCmdEndDebugUtilsLabelEXT mEndLabel;
};
} // namespace wm::gpu
