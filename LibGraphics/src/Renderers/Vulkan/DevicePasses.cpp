// Passes, and what is recorded in them.
#include "Renderers/Vulkan/DeviceState.h"

namespace wm::gpu
{
namespace
{
constexpr std::uint32_t gQueriesPerPool = 256;

std::pair<VkQueryPool, std::uint32_t> Locate(const Device::State& state, Query query) noexcept
{
    const std::uint32_t number = static_cast<std::uint32_t>(query) - 1;
    return {*state.queryPools[number / gQueriesPerPool], number % gQueriesPerPool};
}

bool CanDrawIndirectly(const Adapter& adapter, std::size_t commands) noexcept
{
    return adapter.features.drawIndirectFirstInstance == VK_TRUE &&
           commands <= adapter.properties.limits.maxDrawIndirectCount;
}
} // namespace

void Device::State::BindPipeline(const DrawCall& call)
{
    VkCommandBuffer commands = frames.GetCommands();
    if (Change(bound.pipeline, call.pipeline))
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, *pipelines[call.pipeline]->handle);
    if (Change(bound.stencilReference, {call.stencilReference}))
        vkCmdSetStencilReference(commands, VK_STENCIL_FACE_FRONT_AND_BACK, call.stencilReference);
    if (Change(bound.blendConstant, {call.blendConstant}))
        vkCmdSetBlendConstants(commands, call.blendConstant.data());
}

void Device::State::BindResources(const DrawCall& call)
{
    VkCommandBuffer commands = frames.GetCommands();
    Descriptors::Layout& layout = *pipelines[call.pipeline]->layout;
    if (bound.upload != call.upload || bound.bindings != call.bindings)
    {
        VkDescriptorSet set = descriptors.GetBufferSet(call.upload, call.bindings[fx::gDataBinding].size);
        std::array<std::uint32_t, 4> offsets{};
        std::ranges::transform(call.bindings, offsets.begin(),
                               [](ByteRange range) { return static_cast<std::uint32_t>(range.offset); });
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, *layout.pipelineLayout, 0, 1, &set,
                                CountOf(offsets), offsets.data());
        bound.upload = call.upload;
        bound.bindings = call.bindings;
    }
    // A set belongs to one layout, so a change of layout, which may unbind it, changes this too.
    if (VkDescriptorSet set = call.images.empty() ? VkDescriptorSet() : descriptors.GetImageSet(layout, call.images);
        Change(bound.imageSet, set) && !call.images.empty())
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, *layout.pipelineLayout, fx::gSamplerSet, 1,
                                &set, 0, nullptr);

    for (std::uint32_t stream = 0; stream < call.streams.size(); ++stream)
    {
        if (const BufferPlace place = call.streams[stream]; Change(bound.streams[stream], place))
            vkCmdBindVertexBuffers(commands, stream, 1, &*resources.buffers[place.buffer].handle, &place.offset);
    }
    if (call.indices != Buffer() && Change(bound.indices, {call.indices, call.indexType}))
        vkCmdBindIndexBuffer(commands, *resources.buffers[call.indices].handle, 0,
                             call.indexType == IndexType::UInt16 ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32);
}

void Device::BeginPass(const Attachments& attachments, const std::string& name)
{
    State& state = *mState;
    state.resources.PrepareForPass(attachments);
    state.pass.emplace(state.device, state.resources, state.AfterBarriers(), attachments);
    state.device.BeginMarker(state.frames.GetCommands(), name);
}

void Device::SetRectangles(const Viewport& viewport, const Viewport& scissor)
{
    mState->pass->SetRectangles(viewport, scissor);
}

void Device::Clear(const ClearValues& values)
{
    mState->pass->Clear(values);
}

void Device::Draw(const DrawCall& call)
{
    State& state = *mState;
    state.pass->Start();
    state.BindPipeline(call);
    state.BindResources(call);

    VkCommandBuffer commands = state.frames.GetCommands();
    const bool indexed = call.indices != Buffer();
    if (call.commands.size() > 1 && CanDrawIndirectly(state.device.GetAdapter(), call.commands.size()))
    {
        (indexed ? vkCmdDrawIndexedIndirect : vkCmdDrawIndirect)(commands, *state.resources.buffers[call.upload].handle,
                                                                 call.commandOffset, CountOf(call.commands),
                                                                 sizeof(DrawCommand));
        return;
    }
    for (const DrawCommand& each : call.commands)
    {
        if (indexed)
            vkCmdDrawIndexed(commands, each.count, each.instances, each.first,
                             static_cast<std::int32_t>(each.baseVertex), each.firstInstance);
        else
            vkCmdDraw(commands, each.count, each.instances, each.first, each.firstInstance);
    }
}

Query Device::BeginQuery()
{
    State& state = *mState;
    if (state.freeQueries.empty())
    {
        state.queryPools.push_back(
            state.device.Create<OwnedQueryPool>(vkCreateQueryPool,
                                                {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                                 .queryType = VK_QUERY_TYPE_OCCLUSION,
                                                 .queryCount = gQueriesPerPool},
                                                "queries"));
        for (std::uint32_t i = 0; i < gQueriesPerPool; ++i)
            state.freeQueries.push_back(static_cast<Query>(CountOf(state.queryPools) * gQueriesPerPool - i));
    }
    const Query query = state.freeQueries.back();
    state.freeQueries.pop_back();

    const auto [pool, index] = Locate(state, query);
    vkResetQueryPool(*state.device, pool, index, 1);
    state.pass->Start();
    vkCmdBeginQuery(state.frames.GetCommands(), pool, index, VK_QUERY_CONTROL_PRECISE_BIT);
    return query;
}

void Device::EndQuery(Query query)
{
    const auto [pool, index] = Locate(*mState, query);
    vkCmdEndQuery(mState->frames.GetCommands(), pool, index);
}

void Device::EndPass()
{
    mState->pass->End();
    mState->pass.reset();
    mState->device.EndMarker(mState->frames.GetCommands());
}

std::uint64_t Device::FinishQuery(Query query)
{
    State& state = *mState;
    const auto [pool, index] = Locate(state, query);
    std::uint64_t samples = 0;
    state.device.Check(vkGetQueryPoolResults(*state.device, pool, index, 1, sizeof samples, &samples, sizeof samples,
                                             VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
                       "count pixels");
    state.freeQueries.push_back(query);
    return samples;
}
} // namespace wm::gpu
