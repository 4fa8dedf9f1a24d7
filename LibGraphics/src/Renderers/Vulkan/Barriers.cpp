#include "Renderers/Vulkan/Barriers.h"

namespace wm::gpu
{
std::optional<Access> History::Advance(const Access& next, Extent part) noexcept
{
    if (next == mLast && (next.writes == VK_ACCESS_2_NONE || part.begin >= mWritten.end || part.end <= mWritten.begin))
    {
        mWritten = {std::min(mWritten.begin, part.begin), std::max(mWritten.end, part.end)};
        return std::nullopt;
    }
    mWritten = part;
    return std::exchange(mLast, next);
}

void Barriers::Add(VkBuffer buffer, const Access& before, const Access& after)
{
    if (before.stages == VK_PIPELINE_STAGE_2_NONE)
        return;
    mBuffers.push_back({.sType = VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER_2,
                        .srcStageMask = before.stages,
                        .srcAccessMask = before.writes,
                        .dstStageMask = after.stages,
                        .dstAccessMask = after.reads | after.writes,
                        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                        .buffer = buffer,
                        .size = VK_WHOLE_SIZE});
}

void Barriers::Add(VkImage image, const VkImageSubresourceRange& range, const Access& before, const Access& after)
{
    mImages.push_back({.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                       .srcStageMask = before.stages,
                       .srcAccessMask = before.writes,
                       .dstStageMask = after.stages,
                       .dstAccessMask = after.reads | after.writes,
                       .oldLayout = before.layout,
                       .newLayout = after.layout,
                       .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                       .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                       .image = image,
                       .subresourceRange = range});
}

void Barriers::Record(VkCommandBuffer commands) noexcept
{
    if (mBuffers.empty() && mImages.empty())
        return;
    const VkDependencyInfo info{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                .bufferMemoryBarrierCount = CountOf(mBuffers),
                                .pBufferMemoryBarriers = mBuffers.data(),
                                .imageMemoryBarrierCount = CountOf(mImages),
                                .pImageMemoryBarriers = mImages.data()};
    vkCmdPipelineBarrier2(commands, &info);
    mBuffers.clear();
    mImages.clear();
}
} // namespace wm::gpu
