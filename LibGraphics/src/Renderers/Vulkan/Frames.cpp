#include "Renderers/Vulkan/Frames.h"

namespace wm::gpu
{
Frames::Frames(const LogicalDevice& device) : mDevice(device)
{
    for (Slot& slot : mSlots)
    {
        slot.pool = device.Create<OwnedCommandPool>(vkCreateCommandPool,
                                                    {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                                     .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                                     .queueFamilyIndex = device.GetAdapter().queueFamily},
                                                    "a command pool");
        const VkCommandBufferAllocateInfo one{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                              .commandPool = *slot.pool,
                                              .commandBufferCount = 1};
        for (VkCommandBuffer* commands : {&slot.drawing, &slot.showing})
            device.Check(vkAllocateCommandBuffers(*device, &one, commands), "create a command buffer");
        slot.finished =
            device.Create<OwnedFence>(vkCreateFence, {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO}, "a fence");
        slot.acquired = device.Create<OwnedSemaphore>(
            vkCreateSemaphore, {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO}, "a semaphore");
        if (device.GetAdapter().timestampBits > 0)
            slot.timestamps = device.Create<OwnedQueryPool>(vkCreateQueryPool,
                                                            {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                                             .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                                             .queryCount = 2},
                                                            "timestamps");
    }
}

void Frames::Begin()
{
    const Slot& slot = GetSlot(mBegun + 1);
    mDevice.Check(vkResetFences(*mDevice, 1, &*slot.finished), "begin a frame");
    mDevice.Check(vkResetCommandPool(*mDevice, *slot.pool, 0), "begin a frame");
    Open(slot.drawing);
    ++mBegun;
    if (!slot.timestamps)
        return;
    vkResetQueryPool(*mDevice, *slot.timestamps, 0, 2);
    vkCmdWriteTimestamp2(mCommands, VK_PIPELINE_STAGE_2_TOP_OF_PIPE_BIT, *slot.timestamps, 0);
}

void Frames::End()
{
    WriteEndTime();
    EndShowing({});
}

void Frames::BeginShowing()
{
    WriteEndTime();
    Submit({});
    Open(GetSlot(mBegun).showing);
}

void Frames::EndShowing(VkSemaphore drawn)
{
    Submit(*GetSlot(mBegun).finished, drawn);
    mEnded = mBegun;
}

std::uint64_t Frames::Wait(std::uint64_t frame)
{
    for (; mFinished < mEnded; ++mFinished)
    {
        const VkResult result = vkWaitForFences(*mDevice, 1, &*GetSlot(mFinished + 1).finished, VK_TRUE,
                                                mFinished < frame ? UINT64_MAX : 0);
        mDevice.Check(result, "finish a frame");
        if (result == VK_TIMEOUT)
            break;
    }
    return mFinished;
}

double Frames::GetSeconds(std::uint64_t frame) const
{
    const Slot& slot = GetSlot(frame);
    if (!slot.timestamps)
        return 0.0;
    std::array<std::uint64_t, 2> ticks{};
    mDevice.Check(vkGetQueryPoolResults(*mDevice, *slot.timestamps, 0, 2, sizeof ticks, ticks.data(), sizeof ticks[0],
                                        VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
                  "read its clock");
    const Adapter& adapter = mDevice.GetAdapter();
    const std::uint64_t elapsed = (ticks[1] - ticks[0]) & UINT64_MAX >> (64 - adapter.timestampBits);
    return 1e-9 * adapter.properties.limits.timestampPeriod * static_cast<double>(elapsed);
}

void Frames::Open(VkCommandBuffer commands)
{
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    if (vkBeginCommandBuffer(commands, &info) != VK_SUCCESS)
        throw DeviceLost("{} has no memory left for a frame's commands", mDevice.GetName());
    mCommands = commands;
}

void Frames::WriteEndTime()
{
    if (const Slot& slot = GetSlot(mBegun); slot.timestamps)
        vkCmdWriteTimestamp2(mCommands, VK_PIPELINE_STAGE_2_BOTTOM_OF_PIPE_BIT, *slot.timestamps, 1);
}

void Frames::Submit(VkFence fence, VkSemaphore drawn)
{
    const auto onTransfers = [](VkSemaphore semaphore) {
        return VkSemaphoreSubmitInfo{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
                                     .semaphore = semaphore,
                                     .stageMask = VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT};
    };
    const VkSemaphoreSubmitInfo wait = onTransfers(GetAcquired());
    const VkSemaphoreSubmitInfo signal = onTransfers(drawn);
    const std::uint32_t semaphores = drawn != VkSemaphore() ? 1 : 0;
    const VkCommandBufferSubmitInfo commands{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO,
                                             .commandBuffer = mCommands};
    const VkSubmitInfo2 info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                             .waitSemaphoreInfoCount = semaphores,
                             .pWaitSemaphoreInfos = &wait,
                             .commandBufferInfoCount = 1,
                             .pCommandBufferInfos = &commands,
                             .signalSemaphoreInfoCount = semaphores,
                             .pSignalSemaphoreInfos = &signal};

    VkResult result = mLosing ? VK_ERROR_DEVICE_LOST : vkEndCommandBuffer(mCommands);
    if (result == VK_SUCCESS)
        result = vkQueueSubmit2(mDevice.GetQueue(), 1, &info, fence);
    // Later frames rely on this one's uploads and layouts, so whatever the cause, the device is as good as lost.
    if (result != VK_SUCCESS)
        throw DeviceLost("{} {}", mDevice.GetName(),
                         result == VK_ERROR_DEVICE_LOST ? "has been lost" : "has no memory left to draw a frame");
}
} // namespace wm::gpu
