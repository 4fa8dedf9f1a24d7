#pragma once

#include "Renderers/Direct3D/DescriptorHeaps.h"
#include "Renderers/Direct3D/Pipelines.h"
#include "Renderers/Direct3D/Resources.h"

namespace wm::gpu
{
/// Gives the command list what a draw needs and it does not have already.
class Binder
{
public:
    Binder(const LogicalDevice& device, Resources& resources, const Frames& frames);

    /// A new frame's command list has nothing.
    void Forget() noexcept { mBound = {}; }

    /// Comes first in each draw.
    void BindPipeline(const PipelineObject& pipeline);
    /// These prepare the buffers and images too; the transitions remain to be recorded.
    void BindConstants(const DrawCall& call) noexcept;
    void BindImages(const ProgramNeeds& needs, std::span<const SampledImage> images);
    void BindGeometry(const PipelineObject& pipeline, const DrawCall& call);
    /// What a shader adds to SV_VertexID, which starts at 0 in every draw.
    void BindFirstVertex(UINT first) noexcept;
    /// For a pixel shader that reads one image: a part of it as an array of one layer, or else all.
    void BindLoneImage(const ProgramNeeds& needs, const SampledImage& source, std::optional<TextureImage> part);

private:
    /// A default member matches nothing that a draw can ask for.
    struct Bound
    {
        ID3D12PipelineState* pipeline = nullptr;
        D3D12_PRIMITIVE_TOPOLOGY topology = D3D_PRIMITIVE_TOPOLOGY_UNDEFINED;
        std::array<ID3D12DescriptorHeap*, 2> heaps{};
        const RootSignature* signature = nullptr;
        std::array<UINT64, gFirstVertexParameter + 5> parameters{}; ///< Buffers, the first vertex, and four tables.
        std::optional<std::uint8_t> stencilReference{};
        std::optional<std::array<float, 4>> blendConstant{};
        std::array<std::pair<BufferPlace, std::uint32_t>, fx::gMaxVertexAttributes> streams{};
        std::pair<Buffer, IndexType> indices{};
    };

    void BindHeaps();
    void BindTable(UINT parameter, D3D12_GPU_DESCRIPTOR_HANDLE table) noexcept;
    void BindSamplers(UINT parameter, std::span<const std::uint32_t> samplers);

    const LogicalDevice& mDevice;
    Resources& mResources;
    ID3D12GraphicsCommandList& mCommands;
    TableHeap mViews;
    TableHeap mSamplers;
    Bound mBound;
};
} // namespace wm::gpu
