// Moving bytes to, from and within the device.
#include "Renderers/Vulkan/DeviceState.h"

#include <cstring>

namespace wm::gpu
{
namespace
{
BufferPlace Stage(UploadRing& staging, std::span<const std::byte> bytes)
{
    constexpr std::size_t largestTexelBlock = 16;
    const UploadRing::Allocation staged = staging.Allocate(bytes.size(), largestTexelBlock);
    std::memcpy(staged.bytes.data(), bytes.data(), bytes.size());
    return staged.place;
}

/// Rows are numbered in the order in which a whole texture is uploaded.
Extent NumberRows(const ImageRows& rows) noexcept
{
    const std::uint64_t first =
        std::uint64_t{rows.image.level} << 48U | std::uint64_t{rows.image.layer + rows.slice} << 24U | rows.first;
    return {first, first + rows.count};
}
} // namespace

void Device::Upload(BufferPlace place, std::span<const std::byte> bytes)
{
    State& state = *mState;
    const BufferPlace staged = Stage(state.staging, bytes);
    const BufferObject& target =
        state.resources.Prepare(place.buffer, gTransferTarget, {place.offset, place.offset + bytes.size()});
    const VkBufferCopy region{staged.offset, place.offset, bytes.size()};
    vkCmdCopyBuffer(state.AfterBarriers(), *state.resources.buffers[staged.buffer].handle, *target.handle, 1, &region);
}

void Device::Upload(Image image, const ImageRows& rows, std::span<const std::byte> bytes)
{
    State& state = *mState;
    const BufferPlace staged = Stage(state.staging, bytes);
    const ImageObject& target = state.resources.Prepare(image, gTransferTarget, NumberRows(rows));
    const VkBufferImageCopy region{
        .bufferOffset = staged.offset,
        .imageSubresource = target.GetLayers(rows.image),
        .imageOffset = {0, static_cast<std::int32_t>(rows.first), static_cast<std::int32_t>(rows.slice)},
        .imageExtent = {target.GetExtent(rows.image.level).width, rows.count, 1}};
    vkCmdCopyBufferToImage(state.AfterBarriers(), *state.resources.buffers[staged.buffer].handle, *target.handle,
                           gTransferTarget.layout, 1, &region);
}

void Device::Resolve(Image multisampled, const ImageView& resolved)
{
    State& state = *mState;
    Resources& resources = state.resources;
    if (resources.images[multisampled].IsDepth())
    {
        state.bound = {};
        state.blitter.ResolveDepth(state.frames.GetCommands(), multisampled, resolved);
        return;
    }
    const ImageObject& source = resources.Prepare(multisampled, gTransferSource);
    const ImageObject& target = resources.Prepare(resolved.image, gTransferTarget);
    const VkImageResolve region{.srcSubresource = source.GetLayers({}),
                                .dstSubresource = target.GetLayers(resolved.part),
                                .extent = source.GetExtent(0)};
    vkCmdResolveImage(state.AfterBarriers(), *source.handle, gTransferSource.layout, *target.handle,
                      gTransferTarget.layout, 1, &region);
}

void Device::GenerateMipmaps(Image image)
{
    mState->bound = {};
    mState->blitter.GenerateMipmaps(mState->frames.GetCommands(), image);
}

Download Device::BeginDownload(const ImageView& view, std::size_t bytes)
{
    State& state = *mState;
    BufferObject buffer = BufferObject::Create(
        state.device, state.memory,
        {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = bytes, .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT},
        MemoryUse::Download, "a read-back");
    const ImageObject& source = state.resources.Prepare(view.image, gTransferSource);
    const VkBufferImageCopy region{.imageSubresource = source.GetLayers(view.part),
                                   .imageExtent = source.GetExtent(view.part.level)};
    vkCmdCopyImageToBuffer(state.AfterBarriers(), *source.handle, gTransferSource.layout, *buffer.handle, 1, &region);
    state.resources.barriers.Add(*buffer.handle, gTransferTarget, gHostReading);
    return state.downloads.Add(std::move(buffer));
}

void Device::FinishDownload(Download download, std::span<std::byte> bytes)
{
    const BufferObject buffer = mState->downloads.Remove(download);
    std::memcpy(bytes.data(), buffer.memory.GetMapping(), bytes.size());
}
} // namespace wm::gpu
