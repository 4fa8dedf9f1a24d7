#include "Renderers/Direct3D/Resources.h"

#include "Renderers/Interning.h"

namespace wm::gpu
{
namespace
{
/// In every format, a plain 2D texture with no longer side is small enough to be aligned at 4 kB and not 64.
constexpr std::uint32_t gLargestSmallSide = 64;

D3D12_RESOURCE_DESC DescribeResource(const ImageDescription& image) noexcept
{
    const FormatFamily family = Translate(image.format);
    D3D12_RESOURCE_DESC resource{.Dimension = D3D12_RESOURCE_DIMENSION_TEXTURE2D,
                                 .Width = image.width,
                                 .Height = image.height,
                                 .DepthOrArraySize = static_cast<UINT16>(image.depth * image.layers),
                                 .MipLevels = static_cast<UINT16>(image.levels),
                                 .Format = image.renderable ? family.storage : family.plain,
                                 .SampleDesc = {image.samples, 0}};
    if (image.renderable)
        resource.Flags = GetInfo(image.format).depth ? D3D12_RESOURCE_FLAG_ALLOW_DEPTH_STENCIL
                                                     : D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET;
    else if (image.type == TextureType::Texture1D)
        resource.Dimension = D3D12_RESOURCE_DIMENSION_TEXTURE1D;
    else if (image.type == TextureType::Texture3D)
        resource.Dimension = D3D12_RESOURCE_DIMENSION_TEXTURE3D;
    else if (image.layers == 1 && std::max(image.width, image.height) <= gLargestSmallSide)
        resource.Alignment = D3D12_SMALL_RESOURCE_PLACEMENT_ALIGNMENT;
    return resource;
}

bool IsSupported(const LogicalDevice& device, const ImageDescription& image) noexcept
{
    const FormatFamily family = Translate(image.format);
    if (!image.renderable)
        return device.Supports(family.plain, D3D12_FORMAT_SUPPORT1_SHADER_SAMPLE);
    return device.Supports(family.attachment, GetInfo(image.format).depth ? D3D12_FORMAT_SUPPORT1_DEPTH_STENCIL
                                                                          : D3D12_FORMAT_SUPPORT1_RENDER_TARGET);
}
} // namespace

ImageObject ImageObject::Create(const LogicalDevice& device, Memory& memory, const ImageDescription& description,
                                const std::string& name)
{
    const std::string what = Describe(description, name);
    if (!IsSupported(device, description))
        throw Error("{} lacks the format of {}", device.GetName(), what);

    ImageObject image{.description = description};
    image.state = description.renderable ? image.GetDrawingState() : D3D12_RESOURCE_STATE_COPY_DEST;
    const D3D12_CLEAR_VALUE zeros{.Format = Translate(description.format).attachment};
    image.placed =
        memory.Place(DescribeResource(description), description.renderable ? MemoryUse::Targets : MemoryUse::Textures,
                     image.state, what, description.renderable ? &zeros : nullptr);
    SetName(*image.placed.Get(), name);
    return image;
}

D3D12_RESOURCE_STATES ImageObject::GetDrawingState() const noexcept
{
    return IsDepth() ? D3D12_RESOURCE_STATE_DEPTH_WRITE : D3D12_RESOURCE_STATE_RENDER_TARGET;
}

UINT ImageObject::GetSubresource(TextureImage part) const noexcept
{
    return part.level + part.layer * description.levels;
}

D3D12_SUBRESOURCE_FOOTPRINT ImageObject::GetFootprint(std::uint32_t level) const noexcept
{
    const TextureFormatInfo& info = GetInfo(description.format);
    const auto shrink = [&](std::uint32_t side) { return std::max(side >> level, 1U); };
    const UINT width = AlignUp<UINT>(shrink(description.width), info.blockSide);
    const FormatFamily family = Translate(description.format);
    const DXGI_FORMAT drawnTo = info.stencil ? DXGI_FORMAT_R32_TYPELESS : family.storage; // the depth's plane alone
    return {.Format = description.renderable ? drawnTo : family.plain,
            .Width = width,
            .Height = AlignUp<UINT>(shrink(description.height), info.blockSide),
            .Depth = shrink(description.depth),
            .RowPitch = AlignUp<UINT>(width / info.blockSide * info.blockBytes, D3D12_TEXTURE_DATA_PITCH_ALIGNMENT)};
}

D3D12_SHADER_RESOURCE_VIEW_DESC ImageObject::DescribeView() const noexcept
{
    const FormatFamily family = Translate(description.format);
    D3D12_SHADER_RESOURCE_VIEW_DESC view{.Format = description.renderable ? family.sampled : family.plain,
                                         .Shader4ComponentMapping = D3D12_DEFAULT_SHADER_4_COMPONENT_MAPPING};
    const UINT levels = description.levels;
    switch (description.type)
    {
    case TextureType::Texture1D:
        view.ViewDimension = D3D12_SRV_DIMENSION_TEXTURE1D;
        view.Texture1D = {.MipLevels = levels};
        break;
    case TextureType::Texture2D:
        view.ViewDimension = description.samples > 1 ? D3D12_SRV_DIMENSION_TEXTURE2DMS : D3D12_SRV_DIMENSION_TEXTURE2D;
        view.Texture2D = {.MipLevels = levels};
        break;
    case TextureType::Texture3D:
        view.ViewDimension = D3D12_SRV_DIMENSION_TEXTURE3D;
        view.Texture3D = {.MipLevels = levels};
        break;
    case TextureType::TextureCube:
        view.ViewDimension = D3D12_SRV_DIMENSION_TEXTURECUBE;
        view.TextureCube = {.MipLevels = levels};
        break;
    case TextureType::Texture2DArray:
        view.ViewDimension = D3D12_SRV_DIMENSION_TEXTURE2DARRAY;
        view.Texture2DArray = {.MipLevels = levels, .ArraySize = description.layers};
        break;
    case TextureType::TextureCubeArray:
        view.ViewDimension = D3D12_SRV_DIMENSION_TEXTURECUBEARRAY;
        view.TextureCubeArray = {.MipLevels = levels, .NumCubes = description.layers / 6};
        break;
    }
    return view;
}

Buffer Resources::Add(BufferObject buffer)
{
    if (buffer.mapping == nullptr)
        Activate(buffer.placed);
    return buffers.Add(std::move(buffer));
}

Image Resources::Add(ImageObject image)
{
    Activate(image.placed);
    image.serial = mNextSerial;
    mNextSerial += 1 + image.description.levels * image.description.layers;
    return images.Add(std::move(image));
}

BufferObject& Resources::Prepare(Buffer buffer, D3D12_RESOURCE_STATES state)
{
    BufferObject& object = buffers[buffer];
    // The first use takes a buffer out of the common state by itself.
    const bool first = Change(object.frame, mFrame);
    if (const D3D12_RESOURCE_STATES before = std::exchange(object.state, state);
        !first && before != state && object.mapping == nullptr)
        AddTransition(object.placed.Get(), before, state);
    return object;
}

ImageObject& Resources::Prepare(Image image, D3D12_RESOURCE_STATES state)
{
    ImageObject& object = images[image];
    if (const D3D12_RESOURCE_STATES before = std::exchange(object.state, state); before != state)
        AddTransition(object.placed.Get(), before, state);
    return object;
}

void Resources::AddTransition(ID3D12Resource* resource, D3D12_RESOURCE_STATES before, D3D12_RESOURCE_STATES after,
                              UINT subresource)
{
    mTransitions.push_back(
        {.Type = D3D12_RESOURCE_BARRIER_TYPE_TRANSITION, .Transition = {resource, subresource, before, after}});
}

void Resources::Record(ID3D12GraphicsCommandList& commands) noexcept
{
    if (!mTransitions.empty())
        commands.ResourceBarrier(CountOf(mTransitions), mTransitions.data());
    mTransitions.clear();
}

void Resources::Activate(const Memory::Placed& placed)
{
    mTransitions.push_back({.Type = D3D12_RESOURCE_BARRIER_TYPE_ALIASING, .Aliasing = {nullptr, placed.Get()}});
}
} // namespace wm::gpu
