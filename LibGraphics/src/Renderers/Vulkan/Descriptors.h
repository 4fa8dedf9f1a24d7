#pragma once

#include "Renderers/Vulkan/Resources.h"

#include <map>
#include <unordered_map>

namespace wm::gpu
{
/// Of one descriptor, whose image or buffer the caller adds.
[[nodiscard]] VkWriteDescriptorSet MakeWrite(VkDescriptorSet set, std::uint32_t binding,
                                             VkDescriptorType type) noexcept;

/// Hands out the descriptor sets of one layout, and takes them back for reuse.
class SetPool
{
public:
    SetPool(const LogicalDevice& device, std::span<const VkDescriptorSetLayoutBinding> bindings);

    [[nodiscard]] VkDescriptorSetLayout GetLayout() const noexcept { return *mLayout; }
    [[nodiscard]] VkDescriptorSet Take();
    /// No frame in flight may be using it.
    void GiveBack(VkDescriptorSet set) { mFree.push_back(set); }

private:
    const LogicalDevice& mDevice;
    OwnedSetLayout mLayout;
    std::vector<VkDescriptorPoolSize> mSizes;
    std::vector<OwnedDescriptorPool> mPools;
    std::vector<VkDescriptorSet> mFree;
};

/// The two descriptor sets of a draw. Each is written once, and kept until something that it names is destroyed.
///
/// Set 0 is an upload buffer's, and draws give it dynamic offsets. Set 1 is a list of images with their samplers.
class Descriptors
{
    struct BytesHash : std::hash<std::string_view>
    {
        using is_transparent = void;
    };

public:
    /// Shared by the programs whose stages read the same bindings.
    struct Layout
    {
        SetPool imagePool;
        OwnedPipelineLayout pipelineLayout{};
        /// By the bytes of their SampledImages.
        std::unordered_map<std::string, VkDescriptorSet, BytesHash, std::equal_to<>> imageSets{};
    };

    Descriptors(const LogicalDevice& device, Resources& resources);

    /// A descriptor's range is fixed, and an offset must leave all of it within the buffer. So the data's range is a
    /// multiple of this step, and an upload buffer is one step longer than asked for.
    [[nodiscard]] static std::size_t GetRangeStep(std::size_t bufferBytes) noexcept;

    [[nodiscard]] Layout& GetLayout(const fx::Program& program);
    [[nodiscard]] VkDescriptorSet GetBufferSet(Buffer upload, std::size_t dataBytes);
    /// Throws Error if a sampler filters a format that the device cannot.
    [[nodiscard]] VkDescriptorSet GetImageSet(Layout& layout, std::span<const SampledImage> images);

    void Forget(Buffer buffer);
    void Forget(Image image);
    /// Takes back the sets of forgotten images, in one sweep. GetImageSet does so too, as their handles are reused.
    void Sweep();

private:
    const LogicalDevice& mDevice;
    Resources& mResources;
    SetPool mBufferPool;
    std::map<std::pair<Buffer, std::size_t>, VkDescriptorSet> mBufferSets; ///< By the buffer and the data's range.
    std::map<std::vector<VkShaderStageFlags>, Layout> mLayouts;
    std::vector<Image> mForgotten;
};
} // namespace wm::gpu
