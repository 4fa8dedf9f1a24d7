#include "Renderers/Vulkan/Blitter.h"

#include "Renderers/Vulkan/Pass.h"

#include <Cover.spirv.h>
#include <Shrink.spirv.h>
#include <TakeFirstSample.spirv.h>

namespace wm::gpu
{
namespace
{
constexpr VkDescriptorSetLayoutBinding gSourceBinding{0, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 1,
                                                      VK_SHADER_STAGE_FRAGMENT_BIT};
} // namespace

Blitter::Blitter(const LogicalDevice& device, Resources& resources, PipelineCompiler& compiler)
    : mDevice(device), mResources(resources), mCompiler(compiler), mLayout{SetPool(device, {&gSourceBinding, 1})}
{
    VkDescriptorSetLayout set = mLayout.imagePool.GetLayout();
    mLayout.pipelineLayout = device.Create<OwnedPipelineLayout>(
        vkCreatePipelineLayout,
        {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1, .pSetLayouts = &set},
        "a pipeline layout");
}

void Blitter::GenerateMipmaps(VkCommandBuffer commands, Image image)
{
    VkPipeline pipeline = GetPipeline(mResources.images[image].description.format);
    // Each level in turn is a target, and then a source as the rest are.
    ImageObject& object = mResources.Prepare(image, gSampling);
    mResources.barriers.Record(commands);
    for (std::uint32_t level = 1; level < object.description.levels; ++level)
    {
        mResources.barriers.Add(*object.handle, object.GetRange(level, 1), {.stages = gSampling.stages}, gColorOutput);
        for (std::uint32_t layer = 0; layer < object.description.layers; ++layer)
            Draw(commands, pipeline, GetSet(image, object.GetAttachment(mDevice, {level - 1, layer})),
                 {.colors = {ImageView{image, {level, layer}}}});
        mResources.barriers.Add(*object.handle, object.GetRange(level, 1), gColorOutput, gSampling);
    }
    mResources.barriers.Record(commands);
}

void Blitter::ResolveDepth(VkCommandBuffer commands, Image multisampled, const ImageView& resolved)
{
    const ImageObject& source = mResources.images[multisampled];
    VkPipeline pipeline = GetPipeline(source.description.format);
    VkDescriptorSet set = GetSet(multisampled, *source.sampledView);
    mResources.Prepare(multisampled, gSampling);
    mResources.Prepare(resolved.image, gDepthTesting);
    Draw(commands, pipeline, set, {.depth = resolved});
}

void Blitter::Forget(Image image)
{
    for (const auto& [view, set] : mSets[image])
        mLayout.imagePool.GiveBack(set);
    mSets.erase(image);
}

VkPipeline Blitter::GetPipeline(TextureFormat target)
{
    PipelineObject& pipeline = mPipelines[target];
    if (pipeline.handle)
        return *pipeline.handle;

    const bool depth = GetInfo(target).depth;
    const std::string name = depth ? "the depth resolver" : "the mipmap filter";
    using Spirv = std::span<const std::uint32_t>;
    const ProgramObject program{
        .vertex = mCompiler.CreateModule(gCoverSpirv, name),
        .pixel = mCompiler.CreateModule(depth ? Spirv(gTakeFirstSampleSpirv) : Spirv(gShrinkSpirv), name),
        .layout = &mLayout,
        .name = name};
    pipeline = mCompiler.Compile(program, DescribeCovering(target));
    return *pipeline.handle;
}

VkDescriptorSet Blitter::GetSet(Image image, VkImageView view)
{
    VkDescriptorSet& set = mSets[image][view];
    if (set != VkDescriptorSet())
        return set;
    set = mLayout.imagePool.Take();
    const VkDescriptorImageInfo info{.imageView = view, .imageLayout = gSampling.layout};
    VkWriteDescriptorSet write = MakeWrite(set, 0, gSourceBinding.descriptorType);
    write.pImageInfo = &info;
    vkUpdateDescriptorSets(*mDevice, 1, &write, 0, nullptr);
    return set;
}

void Blitter::Draw(VkCommandBuffer commands, VkPipeline pipeline, VkDescriptorSet source, const Attachments& target)
{
    mResources.barriers.Record(commands);
    Pass pass(mDevice, mResources, commands, target);
    pass.SetRectangles(pass.GetWhole(), pass.GetWhole());
    pass.Start();
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, *mLayout.pipelineLayout, 0, 1, &source, 0,
                            nullptr);
    vkCmdDraw(commands, 3, 1, 0, 0);
    pass.End();
}
} // namespace wm::gpu
