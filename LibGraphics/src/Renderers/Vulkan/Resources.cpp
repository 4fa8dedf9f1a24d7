#include "Renderers/Vulkan/Resources.h"

#include "Renderers/Vulkan/Translate.h"

namespace wm::gpu
{
namespace
{
/// Multisampled depth is resolved by a shader.
bool IsReadByShaders(const ImageDescription& description) noexcept
{
    return description.sampled || (description.samples > 1 && GetInfo(description.format).depth);
}

VkImageCreateInfo MakeImageInfo(const ImageDescription& description) noexcept
{
    VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                           .imageType = VK_IMAGE_TYPE_2D,
                           .format = Translate(description.format),
                           .extent = {description.width, description.height, description.depth},
                           .mipLevels = description.levels,
                           .arrayLayers = description.layers,
                           .samples = static_cast<VkSampleCountFlagBits>(description.samples),
                           .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    if (IsReadByShaders(description))
        info.usage |= VK_IMAGE_USAGE_SAMPLED_BIT;
    if (description.renderable && GetInfo(description.format).depth)
        info.usage |= VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    else if (description.renderable)
        info.usage |= VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;

    if (description.type == TextureType::Texture1D)
        info.imageType = VK_IMAGE_TYPE_1D;
    else if (description.type == TextureType::Texture3D)
        info.imageType = VK_IMAGE_TYPE_3D;
    else if (description.type == TextureType::TextureCube || description.type == TextureType::TextureCubeArray)
        info.flags = VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
    return info;
}

/// Zeros if there can be no image of that format, type and usage.
VkImageFormatProperties GetLimits(const Adapter& adapter, const VkImageCreateInfo& info) noexcept
{
    VkImageFormatProperties limits{};
    const VkResult result = vkGetPhysicalDeviceImageFormatProperties(adapter.handle, info.format, info.imageType,
                                                                     info.tiling, info.usage, info.flags, &limits);
    return result == VK_SUCCESS ? limits : VkImageFormatProperties{};
}

void CheckLimits(const LogicalDevice& device, const VkImageCreateInfo& info, std::string_view what)
{
    const VkImageFormatProperties limits = GetLimits(device.GetAdapter(), info);
    if ((limits.sampleCounts & static_cast<VkSampleCountFlags>(info.samples)) == 0)
        throw Error("{} lacks the format of {}", device.GetName(), what);
    const VkExtent3D most = limits.maxExtent;
    if (info.extent.width > most.width || info.extent.height > most.height || info.extent.depth > most.depth ||
        info.arrayLayers > limits.maxArrayLayers || info.mipLevels > limits.maxMipLevels)
        throw Error("{} is too large: in that format {} allows {}x{}x{}, {} layers and {} levels", what,
                    device.GetName(), most.width, most.height, most.depth, limits.maxArrayLayers, limits.maxMipLevels);
}

OwnedImageView CreateView(const LogicalDevice& device, const ImageObject& image, VkImageViewType type,
                          const VkImageSubresourceRange& range)
{
    return device.Create<OwnedImageView>(vkCreateImageView,
                                         {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                          .image = *image.handle,
                                          .viewType = type,
                                          .format = Translate(image.description.format),
                                          .subresourceRange = range},
                                         "a view of an image");
}
} // namespace

BufferObject BufferObject::Create(const LogicalDevice& device, Memory& memory, const VkBufferCreateInfo& info,
                                  MemoryUse use, const std::string& name)
{
    const std::string what = Describe(info.size, name);
    BufferObject buffer{.handle = device.Create<OwnedBuffer>(vkCreateBuffer, info, what), .bytes = info.size};
    buffer.memory = memory.Bind(*buffer.handle, use, what);
    device.SetName(VK_OBJECT_TYPE_BUFFER, *buffer.handle, name);
    return buffer;
}

ImageObject ImageObject::Create(const LogicalDevice& device, Memory& memory, const ImageDescription& description,
                                const std::string& name)
{
    const std::string what = Describe(description, name);
    const VkImageCreateInfo info = MakeImageInfo(description);
    CheckLimits(device, info, what);
    ImageObject image{.handle = device.Create<OwnedImage>(vkCreateImage, info, what), .description = description};
    image.memory = memory.Bind(*image.handle, what);
    device.SetName(VK_OBJECT_TYPE_IMAGE, *image.handle, name);
    if (IsReadByShaders(description))
    {
        VkImageSubresourceRange range = image.GetRange();
        range.aspectMask = image.GetLayers({}).aspectMask;
        image.sampledView = CreateView(device, image, Translate(description.type), range);
    }
    return image;
}

VkSampleCountFlags ImageObject::GetSampleCounts(const Adapter& adapter, TextureFormat format) noexcept
{
    return GetLimits(adapter, MakeImageInfo({.format = format, .samples = 4, .renderable = true, .sampled = false}))
        .sampleCounts;
}

VkImageView ImageObject::GetAttachment(const LogicalDevice& device, TextureImage part)
{
    for (const auto& [known, view] : attachments)
    {
        if (known == part)
            return *view;
    }
    const VkImageSubresourceRange range{GetRange().aspectMask, part.level, 1, part.layer, 1};
    return *attachments.emplace_back(part, CreateView(device, *this, VK_IMAGE_VIEW_TYPE_2D, range)).second;
}

VkExtent3D ImageObject::GetExtent(std::uint32_t level) const noexcept
{
    const auto shrink = [&](std::uint32_t side) { return std::max(side >> level, 1U); };
    return {shrink(description.width), shrink(description.height), shrink(description.depth)};
}

VkImageSubresourceRange ImageObject::GetRange(std::uint32_t level, std::uint32_t count) const noexcept
{
    const VkImageAspectFlags stencil = HasStencil() ? VkImageAspectFlags{VK_IMAGE_ASPECT_STENCIL_BIT} : 0;
    return {GetLayers({}).aspectMask | stencil, level, count, 0, VK_REMAINING_ARRAY_LAYERS};
}

VkImageSubresourceLayers ImageObject::GetLayers(TextureImage first, std::uint32_t count) const noexcept
{
    return {IsDepth() ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, first.level, first.layer, count};
}

SamplerObject SamplerObject::Create(const LogicalDevice& device, const SamplerState& state, bool comparing)
{
    const VkSamplerCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = Translate(state.magnify),
        .minFilter = Translate(state.minify),
        .mipmapMode = state.mip == MipFilter::Linear ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = Translate(state.wrap[0]),
        .addressModeV = Translate(state.wrap[1]),
        .addressModeW = Translate(state.wrap[2]),
        .anisotropyEnable = state.anisotropy > 1 ? VK_TRUE : VK_FALSE,
        .maxAnisotropy = static_cast<float>(state.anisotropy),
        .compareEnable = comparing ? VK_TRUE : VK_FALSE,
        .compareOp = Translate(DepthTest::NearerOrEqual),
        .maxLod = state.mip == MipFilter::Off ? 0.25f : VK_LOD_CLAMP_NONE, // at 0, everything would be magnified
        .borderColor = Translate(state.border)};
    const bool linear =
        state.magnify == Filter::Linear || state.minify == Filter::Linear || state.mip == MipFilter::Linear;
    return {device.Create<OwnedSampler>(vkCreateSampler, info, "a sampler"), linear && !comparing};
}

BufferObject& Resources::Prepare(Buffer buffer, const Access& access, Extent part)
{
    BufferObject& object = buffers[buffer];
    if (const std::optional<Access> before = object.history.Advance(access, part))
    {
        barriers.Add(*object.handle, *before, access);
        if (access == gTransferTarget && *before != gTransferTarget)
            mBusyBuffers.push_back(buffer);
    }
    return object;
}

ImageObject& Resources::Prepare(Image image, const Access& access, Extent part)
{
    ImageObject& object = images[image];
    if (const std::optional<Access> before = object.history.Advance(access, part))
    {
        barriers.Add(*object.handle, object.GetRange(), *before, access);
        if (object.description.sampled && (*before == gSampling || *before == Access()))
            mBusyImages.push_back(image);
    }
    return object;
}

void Resources::PrepareForPass(const Attachments& attachments)
{
    for (const Buffer buffer : mBusyBuffers)
    {
        if (buffers[buffer].history.GetLast() == gTransferTarget)
            Prepare(buffer, gVertexInput);
    }
    mBusyBuffers.clear();

    // A barrier is for a whole image, so one whose parts are several attachments gets only one.
    const std::span colors = attachments.colors;
    for (auto color = colors.begin(); color != colors.end() && color->image != Image(); ++color)
    {
        if (std::ranges::find(colors, color->image, &ImageView::image) == color)
            Prepare(color->image, gColorOutput);
    }
    if (attachments.depth.image != Image())
        Prepare(attachments.depth.image, gDepthTesting);

    std::erase_if(mBusyImages, [&](Image image) {
        if (image == attachments.depth.image || std::ranges::find(colors, image, &ImageView::image) != colors.end())
            return false;
        if (ImageObject& object = images[image]; object.sampledView && object.history.GetLast() != Access())
        {
            if (const std::optional<Access> before = object.history.Advance(gSampling))
                barriers.Add(*object.handle, object.GetRange(), *before, gSampling);
        }
        return true;
    });
}
} // namespace wm::gpu
