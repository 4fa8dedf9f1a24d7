// Passes, and what is recorded in them.
#include "Renderers/Direct3D/DeviceState.h"

namespace wm::gpu
{
namespace
{
/// Tells RenderDoc and PIX that an event's data is a plain string.
constexpr UINT gNarrowTextEvent = 1;
} // namespace

void Device::BeginPass(const Attachments& attachments, const std::string& name)
{
    State& state = *mState;
    for (const ImageView& color : attachments.colors)
    {
        if (color.image != Image())
            state.resources.Prepare(color.image, D3D12_RESOURCE_STATE_RENDER_TARGET);
    }
    if (attachments.depth.image != Image())
        state.resources.Prepare(attachments.depth.image, D3D12_RESOURCE_STATE_DEPTH_WRITE);
    ID3D12GraphicsCommandList& commands = state.AfterTransitions();
    if (!state.debugLayer.IsWatching()) // it objects to events that are not PIX's own
        commands.BeginEvent(gNarrowTextEvent, name.c_str(), CountOf(name) + 1);
    state.pass.Begin(attachments);
}

void Device::SetRectangles(const Viewport& viewport, const Viewport& scissor)
{
    mState->pass.SetRectangles(viewport, scissor);
}

void Device::Clear(const ClearValues& values)
{
    mState->pass.Clear(values);
}

void Device::Draw(const DrawCall& call)
{
    State& state = *mState;
    const PipelineObject& pipeline = *state.pipelines[call.pipeline];
    state.binder.BindPipeline(pipeline);
    state.binder.BindConstants(call);
    state.binder.BindImages(pipeline.needs, call.images);
    state.binder.BindGeometry(pipeline, call);

    ID3D12GraphicsCommandList& commands = state.AfterTransitions();
    const bool indexed = call.indices != Buffer();
    // Where a vertex's index matters, as it does to a morph, this is the only command and has no base vertex.
    const DrawCommand& first = call.commands.front();
    state.binder.BindFirstVertex(indexed ? 0 : first.first);

    if (call.commands.size() > 1)
        commands.ExecuteIndirect((indexed ? state.indexedDraws : state.plainDraws).Get(), CountOf(call.commands),
                                 state.resources.buffers[call.upload].placed.Get(), call.commandOffset, nullptr, 0);
    else if (indexed)
        commands.DrawIndexedInstanced(first.count, first.instances, first.first, static_cast<INT>(first.baseVertex),
                                      first.firstInstance);
    else
        commands.DrawInstanced(first.count, first.instances, first.first, first.firstInstance);
}

Query Device::BeginQuery()
{
    return mState->counters.Begin(mState->frames.GetCommands());
}

void Device::EndQuery(Query query)
{
    mState->counters.End(mState->frames.GetCommands(), query);
}

void Device::EndPass()
{
    if (!mState->debugLayer.IsWatching())
        mState->frames.GetCommands().EndEvent();
}

std::uint64_t Device::FinishQuery(Query query)
{
    return mState->counters.Finish(query);
}
} // namespace wm::gpu
