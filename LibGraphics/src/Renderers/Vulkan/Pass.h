#pragma once

#include "Renderers/Vulkan/Resources.h"

namespace wm::gpu
{
/// One use of dynamic rendering. It starts as late as it can, so that a clear of everything becomes a load operation.
class Pass
{
public:
    /// The attachments have had their barriers.
    Pass(const LogicalDevice& device, Resources& resources, VkCommandBuffer commands, const Attachments& attachments);

    [[nodiscard]] Viewport GetWhole() const noexcept { return {0, 0, mExtent.width, mExtent.height}; }
    void SetRectangles(const Viewport& viewport, const Viewport& scissor) noexcept;
    void Clear(const ClearValues& values) noexcept;
    /// Comes before any draw or query.
    void Start() noexcept;
    void End() noexcept;

private:
    VkCommandBuffer mCommands;
    VkExtent2D mExtent{};
    VkRect2D mScissor{};
    std::uint32_t mColorCount = 0;
    std::array<VkRenderingAttachmentInfo, gMaxColorAttachments> mColors{};
    std::optional<VkRenderingAttachmentInfo> mDepth;
    std::optional<VkRenderingAttachmentInfo> mStencil;
    bool mStarted = false;
};
} // namespace wm::gpu
