#pragma once

#include "Renderers/Compilation.h"
#include "Renderers/UploadRing.h"
#include "Renderers/Vulkan/Blitter.h"
#include "Renderers/Vulkan/Frames.h"
#include "Renderers/Vulkan/Pass.h"
#include "Renderers/Vulkan/SwapChain.h"

namespace wm::gpu
{
/// Each member may use those before it, and so is destroyed first.
struct Device::State
{
    /// What the command buffer has, as far as draws set it. A default member matches nothing that a draw can ask for.
    struct Bound
    {
        Pipeline pipeline{};
        std::optional<std::uint8_t> stencilReference{};
        std::optional<std::array<float, 4>> blendConstant{};
        Buffer upload{};
        std::array<ByteRange, 4> bindings{};
        VkDescriptorSet imageSet{};
        std::array<BufferPlace, fx::gMaxVertexAttributes> streams{};
        std::pair<Buffer, IndexType> indices{};
    };

    State(Device& owner, const RendererOptions& options);
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { vkDeviceWaitIdle(*device); }

    /// The frame's commands, after the barriers that have been gathered.
    VkCommandBuffer AfterBarriers() noexcept;
    void Show(Image image);
    void CopyToWindow(Image image, const SwapChain::Target& target);
    void BindPipeline(const DrawCall& call);
    void BindResources(const DrawCall& call);

    Instance instance;
    LogicalDevice device;
    DeviceInfo info = device.GetAdapter().Describe();
    Memory memory{device};
    Resources resources;
    Descriptors descriptors{device, resources};
    PipelineCompiler compiler;
    Blitter blitter{device, resources, compiler};
    HandlePool<Program, std::shared_ptr<const ProgramObject>> programs;
    HandlePool<Pipeline, Compilation<PipelineObject>> pipelines;
    HandlePool<Download, BufferObject> downloads;
    /// A query's handle, less one, counts through these pools.
    std::vector<OwnedQueryPool> queryPools;
    std::vector<Query> freeQueries;
    UploadRing staging;
    Frames frames{device};
    std::optional<SwapChain> swapChain;

    std::optional<Pass> pass;
    Bound bound;
};
} // namespace wm::gpu
