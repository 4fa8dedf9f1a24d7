#pragma once

#include "Renderers/Direct3D/Memory.h"
#include "Renderers/Direct3D/Translate.h"
#include "Renderers/HandlePool.h"

namespace wm::gpu
{
inline constexpr D3D12_RESOURCE_STATES gSamplingState = D3D12_RESOURCE_STATE_ALL_SHADER_RESOURCE;

struct BufferObject
{
    Memory::Placed placed{};
    std::uint64_t bytes = 0;
    D3D12_GPU_VIRTUAL_ADDRESS address = 0;
    std::byte* mapping = nullptr; ///< Of an Upload buffer, whose state never changes.
    D3D12_RESOURCE_STATES state = D3D12_RESOURCE_STATE_COMMON;
    std::uint64_t frame = 0; ///< The last that used it. Each begins with every buffer in the common state.
};

struct ImageObject
{
    /// Throws Error, before it allocates, if the device lacks the format.
    [[nodiscard]] static ImageObject Create(const LogicalDevice& device, Memory& memory,
                                            const ImageDescription& description, const std::string& name);

    [[nodiscard]] bool IsDepth() const noexcept { return GetInfo(description.format).depth; }
    [[nodiscard]] D3D12_RESOURCE_STATES GetDrawingState() const noexcept;
    /// Of the colour or the depth.
    [[nodiscard]] UINT GetSubresource(TextureImage part) const noexcept;
    /// How a level lies in a buffer.
    [[nodiscard]] D3D12_SUBRESOURCE_FOOTPRINT GetFootprint(std::uint32_t level) const noexcept;
    /// All of it, as an effect's sampler sees it.
    [[nodiscard]] D3D12_SHADER_RESOURCE_VIEW_DESC DescribeView() const noexcept;

    Memory::Placed placed{};
    ImageDescription description{};
    D3D12_RESOURCE_STATES state = D3D12_RESOURCE_STATE_COMMON; ///< Of every subresource.
    /// Names its view in descriptor tables, and unlike a handle is never reused. The next numbers name its
    /// subresources.
    std::uint32_t serial = 0;
};

/// The buffers, images and samplers, and the transitions between their states.
class Resources
{
public:
    /// These two add the barrier with which a resource takes its memory over from those that have had it.
    [[nodiscard]] Buffer Add(BufferObject buffer);
    [[nodiscard]] Image Add(ImageObject image);

    void BeginFrame() noexcept { ++mFrame; }
    /// These add a transition to the next Record, if one is needed.
    BufferObject& Prepare(Buffer buffer, D3D12_RESOURCE_STATES state);
    ImageObject& Prepare(Image image, D3D12_RESOURCE_STATES state);
    /// The caller puts the subresource back as it was.
    void AddTransition(ID3D12Resource* resource, D3D12_RESOURCE_STATES before, D3D12_RESOURCE_STATES after,
                       UINT subresource = D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES);
    void Record(ID3D12GraphicsCommandList& commands) noexcept;

    HandlePool<Buffer, BufferObject> buffers;
    HandlePool<Image, ImageObject> images;
    HandlePool<Sampler, D3D12_SAMPLER_DESC> samplers;

private:
    void Activate(const Memory::Placed& placed);

    std::vector<D3D12_RESOURCE_BARRIER> mTransitions;
    std::uint64_t mFrame = 0;
    std::uint32_t mNextSerial = 0;
};
} // namespace wm::gpu
