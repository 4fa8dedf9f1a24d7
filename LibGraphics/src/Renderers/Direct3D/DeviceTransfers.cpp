// Moving bytes to, from and within the device.
#include "Renderers/Direct3D/DeviceState.h"

#include <cstring>

namespace wm::gpu
{
namespace
{
D3D12_TEXTURE_COPY_LOCATION Locate(const ImageObject& image, TextureImage part) noexcept
{
    return {.pResource = image.placed.Get(),
            .Type = D3D12_TEXTURE_COPY_TYPE_SUBRESOURCE_INDEX,
            .SubresourceIndex = image.GetSubresource(part)};
}

D3D12_TEXTURE_COPY_LOCATION Locate(const Memory::Placed& buffer, UINT64 offset,
                                   const D3D12_SUBRESOURCE_FOOTPRINT& footprint) noexcept
{
    return {.pResource = buffer.Get(),
            .Type = D3D12_TEXTURE_COPY_TYPE_PLACED_FOOTPRINT,
            .PlacedFootprint = {offset, footprint}};
}

/// Of texels, or of compressed blocks.
std::size_t CountRows(const ImageObject& image, const D3D12_SUBRESOURCE_FOOTPRINT& footprint) noexcept
{
    return std::size_t{footprint.Height} / GetInfo(image.description.format).blockSide * footprint.Depth;
}
} // namespace

void Device::Upload(BufferPlace place, std::span<const std::byte> bytes)
{
    State& state = *mState;
    const UploadRing::Allocation staged = state.staging.Allocate(bytes.size(), 16);
    std::memcpy(staged.bytes.data(), bytes.data(), bytes.size());
    const BufferObject& target = state.resources.Prepare(place.buffer, D3D12_RESOURCE_STATE_COPY_DEST);
    state.AfterTransitions().CopyBufferRegion(target.placed.Get(), place.offset,
                                              state.resources.buffers[staged.place.buffer].placed.Get(),
                                              staged.place.offset, bytes.size());
}

void Device::Upload(Image image, const ImageRows& rows, std::span<const std::byte> bytes)
{
    State& state = *mState;
    const ImageObject& target = state.resources.images[image];
    D3D12_SUBRESOURCE_FOOTPRINT footprint = target.GetFootprint(rows.image.level);
    footprint.Height = AlignUp<UINT>(rows.count, wm::GetInfo(target.description.format).blockSide);
    footprint.Depth = 1;

    const std::size_t count = CountRows(target, footprint);
    const std::size_t rowBytes = bytes.size() / count;
    const UploadRing::Allocation staged =
        state.staging.Allocate(count * footprint.RowPitch, D3D12_TEXTURE_DATA_PLACEMENT_ALIGNMENT);
    for (std::size_t row = 0; row < count; ++row)
        std::memcpy(&staged.bytes[row * footprint.RowPitch], &bytes[row * rowBytes], rowBytes);

    state.resources.Prepare(image, D3D12_RESOURCE_STATE_COPY_DEST);
    const D3D12_TEXTURE_COPY_LOCATION to = Locate(target, rows.image);
    const D3D12_TEXTURE_COPY_LOCATION from =
        Locate(state.resources.buffers[staged.place.buffer].placed, staged.place.offset, footprint);
    state.AfterTransitions().CopyTextureRegion(&to, 0, rows.first, rows.slice, &from, nullptr);
}

void Device::Resolve(Image multisampled, const ImageView& resolved)
{
    State& state = *mState;
    if (state.resources.images[multisampled].IsDepth())
    {
        state.blitter.ResolveDepth(multisampled, resolved);
        return;
    }
    const ImageObject& source = state.resources.Prepare(multisampled, D3D12_RESOURCE_STATE_RESOLVE_SOURCE);
    const ImageObject& target = state.resources.Prepare(resolved.image, D3D12_RESOURCE_STATE_RESOLVE_DEST);
    state.AfterTransitions().ResolveSubresource(target.placed.Get(), target.GetSubresource(resolved.part),
                                                source.placed.Get(), 0, Translate(source.description.format).plain);
}

void Device::GenerateMipmaps(Image image)
{
    mState->blitter.GenerateMipmaps(image);
}

Download Device::BeginDownload(const ImageView& view, std::size_t bytes)
{
    State& state = *mState;
    const ImageObject& source = state.resources.images[view.image];
    const D3D12_SUBRESOURCE_FOOTPRINT footprint = source.GetFootprint(view.part.level);
    const std::size_t rows = CountRows(source, footprint);
    DownloadObject download{state.memory.PlaceBuffer(rows * footprint.RowPitch, MemoryUse::Download, "a read-back"),
                            footprint.RowPitch, bytes / rows};

    state.resources.Prepare(view.image, D3D12_RESOURCE_STATE_COPY_SOURCE);
    const D3D12_TEXTURE_COPY_LOCATION to = Locate(download.buffer, 0, footprint);
    const D3D12_TEXTURE_COPY_LOCATION from = Locate(source, view.part);
    state.AfterTransitions().CopyTextureRegion(&to, 0, 0, 0, &from, nullptr);
    return state.downloads.Add(std::move(download));
}

void Device::FinishDownload(Download download, std::span<std::byte> bytes)
{
    const DownloadObject object = mState->downloads.Remove(download);
    mState->memory.ReadRows(object.buffer, 0, object.pitch, object.rowBytes, bytes);
}
} // namespace wm::gpu
