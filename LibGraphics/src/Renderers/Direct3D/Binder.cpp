#include "Renderers/Direct3D/Binder.h"

namespace wm::gpu
{
namespace
{
UINT CountBytesFrom(const BufferObject& buffer, std::uint64_t offset) noexcept
{
    return static_cast<UINT>(std::min<std::uint64_t>(buffer.bytes - offset, UINT_MAX));
}
} // namespace

Binder::Binder(const LogicalDevice& device, Resources& resources, const Frames& frames)
    : mDevice(device),
      mResources(resources),
      mCommands(frames.GetCommands()),
      mViews(device, frames, D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV,
             D3D12_MAX_SHADER_VISIBLE_DESCRIPTOR_HEAP_SIZE_TIER_1),
      mSamplers(device, frames, D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER, D3D12_MAX_SHADER_VISIBLE_SAMPLER_HEAP_SIZE)
{
}

void Binder::BindPipeline(const PipelineObject& pipeline)
{
    BindHeaps();
    if (Change(mBound.signature, pipeline.needs.signature))
    {
        mCommands.SetGraphicsRootSignature(pipeline.needs.signature->handle.Get());
        mBound.parameters = {};
    }
    if (Change(mBound.pipeline, pipeline.handle.Get()))
        mCommands.SetPipelineState(pipeline.handle.Get());
    if (Change(mBound.topology, pipeline.topology))
        mCommands.IASetPrimitiveTopology(pipeline.topology);
}

void Binder::BindConstants(const DrawCall& call) noexcept
{
    if (Change(mBound.stencilReference, {call.stencilReference}))
        mCommands.OMSetStencilRef(call.stencilReference);
    if (Change(mBound.blendConstant, {call.blendConstant}))
        mCommands.OMSetBlendFactor(call.blendConstant.data());
    for (UINT binding = 0; binding < call.bindings.size(); ++binding)
    {
        const UINT64 address = mResources.buffers[call.upload].address + call.bindings[binding].offset;
        if (!Change(mBound.parameters[binding], address))
            continue;
        if (binding == fx::gDataBinding)
            mCommands.SetGraphicsRootShaderResourceView(binding, address);
        else
            mCommands.SetGraphicsRootConstantBufferView(binding, address);
    }
}

void Binder::BindImages(const ProgramNeeds& needs, std::span<const SampledImage> images)
{
    for (std::size_t stage = 0; stage < needs.images.size(); ++stage)
    {
        const std::vector<std::uint32_t>& read = needs.images[stage];
        if (read.empty())
            continue;
        std::array<std::uint32_t, fx::gMaxSamplersPerStage> serials{};
        std::array<std::uint32_t, fx::gMaxSamplersPerStage> samplers{};
        for (std::size_t i = 0; i < read.size(); ++i)
        {
            serials[i] = mResources.Prepare(images[read[i]].image, gSamplingState).serial;
            samplers[i] = static_cast<std::uint32_t>(images[read[i]].sampler);
        }
        const auto write = [&](std::size_t i, D3D12_CPU_DESCRIPTOR_HANDLE place) {
            const ImageObject& image = mResources.images[images[read[i]].image];
            const D3D12_SHADER_RESOURCE_VIEW_DESC view = image.DescribeView();
            mDevice->CreateShaderResourceView(image.placed.Get(), &view, place);
        };
        BindTable(needs.signature->tables[stage], mViews.Find(std::span(serials).first(read.size()), write));
        BindSamplers(needs.signature->tables[stage] + 1, std::span(samplers).first(read.size()));
    }
}

void Binder::BindGeometry(const PipelineObject& pipeline, const DrawCall& call)
{
    for (UINT stream = 0; stream < call.streams.size(); ++stream)
    {
        const BufferPlace place = call.streams[stream];
        const BufferObject& buffer = mResources.Prepare(place.buffer, D3D12_RESOURCE_STATE_VERTEX_AND_CONSTANT_BUFFER);
        const D3D12_VERTEX_BUFFER_VIEW view{buffer.address + place.offset, CountBytesFrom(buffer, place.offset),
                                            pipeline.strides[stream]};
        if (Change(mBound.streams[stream], {place, view.StrideInBytes}))
            mCommands.IASetVertexBuffers(stream, 1, &view);
    }
    if (call.indices == Buffer())
        return;
    const BufferObject& buffer = mResources.Prepare(call.indices, D3D12_RESOURCE_STATE_INDEX_BUFFER);
    const D3D12_INDEX_BUFFER_VIEW view{buffer.address, CountBytesFrom(buffer, 0),
                                       call.indexType == IndexType::UInt16 ? DXGI_FORMAT_R16_UINT
                                                                           : DXGI_FORMAT_R32_UINT};
    if (Change(mBound.indices, {call.indices, call.indexType}))
        mCommands.IASetIndexBuffer(&view);
}

void Binder::BindFirstVertex(UINT first) noexcept
{
    if (Change(mBound.parameters[gFirstVertexParameter], ~UINT64{first}))
        mCommands.SetGraphicsRoot32BitConstant(gFirstVertexParameter, first, 0);
}

void Binder::BindLoneImage(const ProgramNeeds& needs, const SampledImage& source, std::optional<TextureImage> part)
{
    const ImageObject& image = mResources.images[source.image];
    const std::uint32_t serial = image.serial + (part ? 1 + image.GetSubresource(*part) : 0);
    const auto write = [&](std::size_t, D3D12_CPU_DESCRIPTOR_HANDLE place) {
        D3D12_SHADER_RESOURCE_VIEW_DESC view = image.DescribeView();
        if (part)
        {
            view.ViewDimension = D3D12_SRV_DIMENSION_TEXTURE2DARRAY;
            view.Texture2DArray = {part->level, 1, part->layer, 1};
        }
        mDevice->CreateShaderResourceView(image.placed.Get(), &view, place);
    };
    const UINT table = needs.signature->tables.back();
    BindTable(table, mViews.Find(std::array{serial}, write));
    BindSamplers(table + 1, std::array{static_cast<std::uint32_t>(source.sampler)});
}

void Binder::BindHeaps()
{
    if (!Change(mBound.heaps, {mViews.MakeRoom(), mSamplers.MakeRoom()}))
        return;
    mCommands.SetDescriptorHeaps(CountOf(mBound.heaps), mBound.heaps.data());
    mBound.parameters = {};
}

void Binder::BindTable(UINT parameter, D3D12_GPU_DESCRIPTOR_HANDLE table) noexcept
{
    if (Change(mBound.parameters[parameter], ~table.ptr)) // a table's address may be 0
        mCommands.SetGraphicsRootDescriptorTable(parameter, table);
}

void Binder::BindSamplers(UINT parameter, std::span<const std::uint32_t> samplers)
{
    BindTable(parameter, mSamplers.Find(samplers, [&](std::size_t i, D3D12_CPU_DESCRIPTOR_HANDLE place) {
        mDevice->CreateSampler(&mResources.samplers[static_cast<Sampler>(samplers[i])], place);
    }));
}
} // namespace wm::gpu
