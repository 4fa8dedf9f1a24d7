#pragma once

#include "Renderers/Vulkan/Api.h"

/// The engine's enums in Vulkan's terms.
namespace wm::gpu
{
[[nodiscard]] VkFormat Translate(TextureFormat format) noexcept;
[[nodiscard]] VkFormat Translate(AttributeType type) noexcept;
[[nodiscard]] VkImageViewType Translate(TextureType type) noexcept;
[[nodiscard]] VkPrimitiveTopology Translate(Topology topology) noexcept;
[[nodiscard]] VkBlendFactor Translate(BlendFactor factor) noexcept;
[[nodiscard]] VkBlendOp Translate(BlendOperation operation) noexcept;
[[nodiscard]] VkCullModeFlags Translate(CullFace face) noexcept;
[[nodiscard]] VkCompareOp Translate(DepthTest test) noexcept;
[[nodiscard]] VkCompareOp Translate(StencilTest test) noexcept;
[[nodiscard]] VkStencilOp Translate(StencilOperation operation) noexcept;
[[nodiscard]] VkSamplerAddressMode Translate(Wrap wrap) noexcept;
[[nodiscard]] VkFilter Translate(Filter filter) noexcept;
[[nodiscard]] VkBorderColor Translate(BorderColor color) noexcept;
} // namespace wm::gpu
