#include "Renderers/Vulkan/Descriptors.h"

#include "Renderers/Interning.h"
#include "Renderers/Vulkan/Translate.h"

#include <cstring>

namespace wm::gpu
{
namespace
{
constexpr std::uint32_t gSetsPerPool = 64;
constexpr std::size_t gLargestBlockBytes = std::size_t{16} * fx::gMaxBlockSlots;
constexpr VkShaderStageFlags gBothStages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

constexpr auto gBufferBindings = std::to_array<VkDescriptorSetLayoutBinding>({
    {fx::gCameraBinding, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, 1, gBothStages},
    {fx::gViewBinding, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, 1, gBothStages},
    {fx::gMaterialBinding, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, 1, gBothStages},
    {fx::gDataBinding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC, 1, gBothStages},
});
} // namespace

VkWriteDescriptorSet MakeWrite(VkDescriptorSet set, std::uint32_t binding, VkDescriptorType type) noexcept
{
    return {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstSet = set,
            .dstBinding = binding,
            .descriptorCount = 1,
            .descriptorType = type};
}

SetPool::SetPool(const LogicalDevice& device, std::span<const VkDescriptorSetLayoutBinding> bindings)
    : mDevice(device),
      mLayout(device.Create<OwnedSetLayout>(vkCreateDescriptorSetLayout,
                                            {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                             .bindingCount = CountOf(bindings),
                                             .pBindings = bindings.data()},
                                            "a descriptor set layout"))
{
    for (const VkDescriptorSetLayoutBinding& binding : bindings)
        mSizes.push_back({binding.descriptorType, gSetsPerPool});
}

VkDescriptorSet SetPool::Take()
{
    if (mFree.empty())
    {
        mPools.push_back(mDevice.Create<OwnedDescriptorPool>(vkCreateDescriptorPool,
                                                             {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                                              .maxSets = gSetsPerPool,
                                                              .poolSizeCount = CountOf(mSizes),
                                                              .pPoolSizes = mSizes.data()},
                                                             "a descriptor pool"));
        const std::vector layouts(gSetsPerPool, *mLayout);
        const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                               .descriptorPool = *mPools.back(),
                                               .descriptorSetCount = gSetsPerPool,
                                               .pSetLayouts = layouts.data()};
        std::vector<VkDescriptorSet> sets(gSetsPerPool);
        mDevice.Check(vkAllocateDescriptorSets(*mDevice, &info, sets.data()), "allocate descriptor sets");
        mFree = std::move(sets);
    }
    VkDescriptorSet set = mFree.back();
    mFree.pop_back();
    return set;
}

Descriptors::Descriptors(const LogicalDevice& device, Resources& resources)
    : mDevice(device), mResources(resources), mBufferPool(device, gBufferBindings)
{
}

std::size_t Descriptors::GetRangeStep(std::size_t bufferBytes) noexcept
{
    return std::max(std::bit_floor(bufferBytes) / 16, gLargestBlockBytes);
}

Descriptors::Layout& Descriptors::GetLayout(const fx::Program& program)
{
    std::vector<VkShaderStageFlags> stages(program.samplers.size());
    for (const std::uint32_t binding : program.vertex.samplers)
        stages[binding] |= VK_SHADER_STAGE_VERTEX_BIT;
    for (const std::uint32_t binding : program.pixel.samplers)
        stages[binding] |= VK_SHADER_STAGE_FRAGMENT_BIT;
    if (const auto found = mLayouts.find(stages); found != mLayouts.end())
        return found->second;

    std::vector<VkDescriptorSetLayoutBinding> bindings(stages.size());
    for (std::uint32_t i = 0; i < bindings.size(); ++i)
        bindings[i] = {i, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1, stages[i]};
    Layout layout{SetPool(mDevice, bindings)};
    const std::array sets{mBufferPool.GetLayout(), layout.imagePool.GetLayout()};
    layout.pipelineLayout = mDevice.Create<OwnedPipelineLayout>(vkCreatePipelineLayout,
                                                                {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                                                 .setLayoutCount = CountOf(sets),
                                                                 .pSetLayouts = sets.data()},
                                                                "a pipeline layout");
    return mLayouts.emplace(stages, std::move(layout)).first->second;
}

VkDescriptorSet Descriptors::GetBufferSet(Buffer upload, std::size_t dataBytes)
{
    const BufferObject& buffer = mResources.buffers[upload];
    const std::size_t range = std::min<std::size_t>(AlignUp(dataBytes, GetRangeStep(buffer.bytes)),
                                                    mDevice.GetAdapter().properties.limits.maxStorageBufferRange);
    if (const auto found = mBufferSets.find({upload, range}); found != mBufferSets.end())
        return found->second;

    VkDescriptorSet set = mBufferPool.Take();
    for (const VkDescriptorSetLayoutBinding& binding : gBufferBindings)
    {
        const VkDescriptorBufferInfo info{*buffer.handle, 0,
                                          binding.binding == fx::gDataBinding ? range : gLargestBlockBytes};
        VkWriteDescriptorSet write = MakeWrite(set, binding.binding, binding.descriptorType);
        write.pBufferInfo = &info;
        vkUpdateDescriptorSets(*mDevice, 1, &write, 0, nullptr);
    }
    return mBufferSets[{upload, range}] = set;
}

VkDescriptorSet Descriptors::GetImageSet(Layout& layout, std::span<const SampledImage> images)
{
    Sweep();
    const std::string_view key(reinterpret_cast<const char*>(images.data()), images.size_bytes());
    if (const auto found = layout.imageSets.find(key); found != layout.imageSets.end())
        return found->second;

    for (const auto [image, sampler] : images)
    {
        const TextureFormat format = mResources.images[image].description.format;
        if (mResources.samplers[sampler].blendsTexels &&
            !mDevice.GetAdapter().Supports(Translate(format), VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT))
            throw Error("{} cannot filter textures in the format {}: give their sampler `filter = nearest`",
                        mDevice.GetName(), GetInfo(format).name);
    }
    VkDescriptorSet set = layout.imagePool.Take();
    for (std::uint32_t i = 0; i < images.size(); ++i)
    {
        const VkDescriptorImageInfo info{*mResources.samplers[images[i].sampler].handle,
                                         *mResources.images[images[i].image].sampledView, gSampling.layout};
        VkWriteDescriptorSet write = MakeWrite(set, i, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER);
        write.pImageInfo = &info;
        vkUpdateDescriptorSets(*mDevice, 1, &write, 0, nullptr);
    }
    layout.imageSets.emplace(key, set);
    return set;
}

void Descriptors::Forget(Buffer buffer)
{
    const auto first = mBufferSets.lower_bound({buffer, 0});
    const auto last = mBufferSets.upper_bound({buffer, SIZE_MAX});
    std::for_each(first, last, [&](const auto& entry) { mBufferPool.GiveBack(entry.second); });
    mBufferSets.erase(first, last);
}

void Descriptors::Forget(Image image)
{
    mForgotten.push_back(image);
}

void Descriptors::Sweep()
{
    if (mForgotten.empty())
        return;
    std::ranges::sort(mForgotten);
    const auto namesForgotten = [&](const std::string& key) {
        for (std::size_t at = offsetof(SampledImage, image); at < key.size(); at += sizeof(SampledImage))
        {
            Image image{};
            std::memcpy(&image, &key[at], sizeof image);
            if (std::ranges::binary_search(mForgotten, image))
                return true;
        }
        return false;
    };
    for (auto& entry : mLayouts)
    {
        Layout& layout = entry.second;
        std::erase_if(layout.imageSets, [&](const auto& set) {
            const bool dead = namesForgotten(set.first);
            if (dead)
                layout.imagePool.GiveBack(set.second);
            return dead;
        });
    }
    mForgotten.clear();
}
} // namespace wm::gpu
