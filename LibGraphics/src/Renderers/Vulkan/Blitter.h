#pragma once

#include "Renderers/Vulkan/Pipelines.h"

namespace wm::gpu
{
/// Makes mipmaps and resolves depth, between passes, by drawing. Devices need not blit to every format that they draw
/// to, and Mesa 22 resolves depth only to an image's first level and layer.
class Blitter
{
public:
    Blitter(const LogicalDevice& device, Resources& resources, PipelineCompiler& compiler);

    /// These two replace the pipeline and the descriptor sets that `commands` has bound.
    void GenerateMipmaps(VkCommandBuffer commands, Image image);
    void ResolveDepth(VkCommandBuffer commands, Image multisampled, const ImageView& resolved);
    void Forget(Image image);

private:
    /// One that writes depth resolves it, and one that writes colour shrinks it.
    [[nodiscard]] VkPipeline GetPipeline(TextureFormat target);
    [[nodiscard]] VkDescriptorSet GetSet(Image image, VkImageView view);
    void Draw(VkCommandBuffer commands, VkPipeline pipeline, VkDescriptorSet source, const Attachments& target);

    const LogicalDevice& mDevice;
    Resources& mResources;
    PipelineCompiler& mCompiler;
    Descriptors::Layout mLayout;
    std::map<TextureFormat, PipelineObject> mPipelines;
    std::map<Image, std::map<VkImageView, VkDescriptorSet>> mSets;
};
} // namespace wm::gpu
