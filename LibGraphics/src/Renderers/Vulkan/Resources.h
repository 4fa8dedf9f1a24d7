#pragma once

#include "Renderers/HandlePool.h"
#include "Renderers/Vulkan/Barriers.h"
#include "Renderers/Vulkan/Memory.h"

namespace wm::gpu
{
struct BufferObject
{
    [[nodiscard]] static BufferObject Create(const LogicalDevice& device, Memory& memory,
                                             const VkBufferCreateInfo& info, MemoryUse use, const std::string& name);

    Memory::Allocation memory{};
    OwnedBuffer handle{};
    std::size_t bytes = 0;
    History history{};
};

struct ImageObject
{
    /// Throws Error, before it allocates, if the device lacks the format or the size.
    [[nodiscard]] static ImageObject Create(const LogicalDevice& device, Memory& memory,
                                            const ImageDescription& description, const std::string& name);
    /// The sample counts, as bits, that a renderable 2D image of that format can have.
    [[nodiscard]] static VkSampleCountFlags GetSampleCounts(const Adapter& adapter, TextureFormat format) noexcept;

    /// Made on first use.
    [[nodiscard]] VkImageView GetAttachment(const LogicalDevice& device, TextureImage part);

    [[nodiscard]] bool IsDepth() const noexcept { return GetInfo(description.format).depth; }
    [[nodiscard]] bool HasStencil() const noexcept { return GetInfo(description.format).stencil; }
    [[nodiscard]] VkExtent3D GetExtent(std::uint32_t level) const noexcept;
    /// Every aspect and layer of those levels.
    [[nodiscard]] VkImageSubresourceRange GetRange(std::uint32_t level = 0,
                                                   std::uint32_t count = VK_REMAINING_MIP_LEVELS) const noexcept;
    /// The colour or the depth.
    [[nodiscard]] VkImageSubresourceLayers GetLayers(TextureImage first, std::uint32_t count = 1) const noexcept;

    Memory::Allocation memory{};
    OwnedImage handle{};
    ImageDescription description{};
    OwnedImageView sampledView{};
    std::vector<std::pair<TextureImage, OwnedImageView>> attachments{};
    History history{};
};

struct SamplerObject
{
    [[nodiscard]] static SamplerObject Create(const LogicalDevice& device, const SamplerState& state, bool comparing);

    OwnedSampler handle{};
    bool blendsTexels = false; ///< If so, the format must allow it.
};

/// The buffers, images and samplers, and the barriers between their uses.
///
/// No barrier can be recorded within a pass, which cannot know what it will read. So before each, whatever has been
/// written since the last is made ready for drawing with.
class Resources
{
public:
    /// These add a barrier to the next Record, if one is needed.
    BufferObject& Prepare(Buffer buffer, const Access& access, Extent part = {});
    ImageObject& Prepare(Image image, const Access& access, Extent part = {});
    void PrepareForPass(const Attachments& attachments);

    HandlePool<Buffer, BufferObject> buffers;
    HandlePool<Image, ImageObject> images;
    HandlePool<Sampler, SamplerObject> samplers;
    Barriers barriers;

private:
    // Those that are not ready for drawing with. They may have been destroyed since.
    std::vector<Buffer> mBusyBuffers;
    std::vector<Image> mBusyImages;
};
} // namespace wm::gpu
