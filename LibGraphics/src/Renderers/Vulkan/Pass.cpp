#include "Renderers/Vulkan/Pass.h"

namespace wm::gpu
{
Pass::Pass(const LogicalDevice& device, Resources& resources, VkCommandBuffer commands, const Attachments& attachments)
    : mCommands(commands)
{
    const auto attach = [&](const ImageView& view) {
        ImageObject& image = resources.images[view.image];
        const VkExtent3D extent = image.GetExtent(view.part.level);
        mExtent = {extent.width, extent.height};
        return VkRenderingAttachmentInfo{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                         .imageView = image.GetAttachment(device, view.part),
                                         .imageLayout = (image.IsDepth() ? gDepthTesting : gColorOutput).layout,
                                         .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
                                         .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
    };
    for (; mColorCount < mColors.size() && attachments.colors[mColorCount].image != Image(); ++mColorCount)
        mColors[mColorCount] = attach(attachments.colors[mColorCount]);
    if (attachments.depth.image == Image())
        return;
    mDepth = attach(attachments.depth);
    if (resources.images[attachments.depth.image].HasStencil())
        mStencil = mDepth;
}

void Pass::SetRectangles(const Viewport& viewport, const Viewport& scissor) noexcept
{
    // A negative height puts clip +y at row 0.
    const auto height = static_cast<float>(viewport.height);
    const VkViewport flipped{static_cast<float>(viewport.x),
                             static_cast<float>(viewport.y) + height,
                             static_cast<float>(viewport.width),
                             -height,
                             0.0f,
                             1.0f};
    mScissor = {{scissor.x, scissor.y}, {scissor.width, scissor.height}};
    vkCmdSetViewport(mCommands, 0, 1, &flipped);
    vkCmdSetScissor(mCommands, 0, 1, &mScissor);
}

void Pass::Clear(const ClearValues& values) noexcept
{
    const bool onLoad = !mStarted && mScissor.extent.width == mExtent.width && mScissor.extent.height == mExtent.height;
    std::array<VkClearAttachment, gMaxColorAttachments + 2> clears{};
    std::uint32_t count = 0;
    const auto clear = [&](VkRenderingAttachmentInfo& attachment, const VkClearAttachment& wanted) {
        if (onLoad)
        {
            attachment.loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR;
            attachment.clearValue = wanted.clearValue;
        }
        else
            clears[count++] = wanted;
    };
    for (std::uint32_t i = 0; values.color && i < mColorCount; ++i)
        clear(mColors[i], {VK_IMAGE_ASPECT_COLOR_BIT, i, std::bit_cast<VkClearValue>(*values.color)});
    if (values.depth)
        clear(*mDepth, {VK_IMAGE_ASPECT_DEPTH_BIT, 0, {.depthStencil = {.depth = *values.depth}}});
    if (values.stencil)
        clear(*mStencil, {VK_IMAGE_ASPECT_STENCIL_BIT, 0, {.depthStencil = {.stencil = *values.stencil}}});
    if (count == 0)
        return;
    Start();
    const VkClearRect rectangle{mScissor, 0, 1};
    vkCmdClearAttachments(mCommands, count, clears.data(), 1, &rectangle);
}

void Pass::Start() noexcept
{
    if (std::exchange(mStarted, true))
        return;
    const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .renderArea = {.extent = mExtent},
                               .layerCount = 1,
                               .colorAttachmentCount = mColorCount,
                               .pColorAttachments = mColors.data(),
                               .pDepthAttachment = mDepth ? &*mDepth : nullptr,
                               .pStencilAttachment = mStencil ? &*mStencil : nullptr};
    vkCmdBeginRendering(mCommands, &info);
}

void Pass::End() noexcept
{
    Start();
    vkCmdEndRendering(mCommands);
}
} // namespace wm::gpu
