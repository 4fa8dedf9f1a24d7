#pragma once

#include "Renderers/Vulkan/Api.h"

namespace wm::gpu
{
/// One way in which commands use a buffer or an image.
struct Access
{
    VkPipelineStageFlags2 stages = VK_PIPELINE_STAGE_2_NONE;
    VkAccessFlags2 reads = VK_ACCESS_2_NONE;
    VkAccessFlags2 writes = VK_ACCESS_2_NONE;
    VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;

    bool operator==(const Access&) const = default;
};

inline constexpr Access gVertexInput{.stages = VK_PIPELINE_STAGE_2_VERTEX_INPUT_BIT,
                                     .reads = VK_ACCESS_2_VERTEX_ATTRIBUTE_READ_BIT | VK_ACCESS_2_INDEX_READ_BIT};
inline constexpr Access gSampling{.stages =
                                      VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT,
                                  .reads = VK_ACCESS_2_SHADER_SAMPLED_READ_BIT,
                                  .layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
inline constexpr Access gColorOutput{VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
                                     VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT, VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT,
                                     VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
inline constexpr Access gDepthTesting{
    VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT,
    VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT, VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT,
    VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
inline constexpr Access gTransferSource{.stages = VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT,
                                        .reads = VK_ACCESS_2_TRANSFER_READ_BIT,
                                        .layout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
inline constexpr Access gTransferTarget{.stages = VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT,
                                        .writes = VK_ACCESS_2_TRANSFER_WRITE_BIT,
                                        .layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL};
inline constexpr Access gHostReading{.stages = VK_PIPELINE_STAGE_2_HOST_BIT, .reads = VK_ACCESS_2_HOST_READ_BIT};

/// A run of a buffer's bytes, or of an image's rows under any one numbering.
struct Extent
{
    std::uint64_t begin = 0;
    std::uint64_t end = UINT64_MAX;
};

/// What has been done to one buffer or image since its last barrier.
class History
{
public:
    /// Notes the next use. Returns the one that it must wait for, if any: none is needed between reads, nor between
    /// writes to different parts.
    std::optional<Access> Advance(const Access& next, Extent part = {}) noexcept;

    [[nodiscard]] const Access& GetLast() const noexcept { return mLast; }

private:
    Access mLast;
    Extent mWritten; ///< Covers all of the parts.
};

/// Gathers barriers, so that those before a command are one call.
class Barriers
{
public:
    void Add(VkBuffer buffer, const Access& before, const Access& after);
    void Add(VkImage image, const VkImageSubresourceRange& range, const Access& before, const Access& after);
    void Record(VkCommandBuffer commands) noexcept;

private:
    std::vector<VkBufferMemoryBarrier2> mBuffers;
    std::vector<VkImageMemoryBarrier2> mImages;
};
} // namespace wm::gpu
