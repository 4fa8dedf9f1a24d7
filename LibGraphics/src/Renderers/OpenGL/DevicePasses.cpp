// Passes, and what is recorded in them.
#include "Renderers/OpenGL/DeviceState.h"

#include <utility>

namespace wm::gpu
{
namespace
{
void SetFeature(const Functions& gl, GLenum feature, bool on)
{
    (on ? gl.Enable : gl.Disable)(feature);
}

void ApplyBlending(const Functions& gl, const PipelineDescription& pipeline)
{
    const AlphaState& state = pipeline.states.alpha;
    SetFeature(gl, GL_BLEND, state.blend);
    SetFeature(gl, GL_SAMPLE_ALPHA_TO_COVERAGE, state.alphaToCoverage);
    gl.BlendFuncSeparate(Translate(state.color.source), Translate(state.color.target), Translate(state.alpha.source),
                         Translate(state.alpha.target));
    gl.BlendEquationSeparate(Translate(state.color.operation), Translate(state.alpha.operation));
    for (GLuint i = 0; i < pipeline.formats.colorCount; ++i)
    {
        const auto mask = [&](std::size_t channel) {
            return static_cast<GLboolean>(i < pipeline.colorOutputs && state.write[channel]);
        };
        gl.ColorMaski(i, mask(0), mask(1), mask(2), mask(3));
    }
}

void ApplyRasterisation(const Functions& gl, const PipelineDescription& pipeline)
{
    const RenderStates& states = pipeline.states;
    SetFeature(gl, GL_CULL_FACE, states.cull.face != CullFace::Neither);
    gl.CullFace(states.cull.face == CullFace::Front ? GL_FRONT : GL_BACK);
    gl.FrontFace(pipeline.clockwise ? GL_CW : GL_CCW); // glClipControl has allowed for the flipped rows
    gl.PolygonMode(GL_FRONT_AND_BACK, states.wire.enabled ? GL_LINE : GL_FILL);
    SetFeature(gl, GL_POLYGON_OFFSET_FILL, states.offset != OffsetState());
    SetFeature(gl, GL_POLYGON_OFFSET_LINE, states.offset != OffsetState());
    gl.PolygonOffset(-states.offset.slope, -static_cast<float>(states.offset.bias)); // farther is less
}

void ApplyDepth(const Functions& gl, const DepthState& state)
{
    SetFeature(gl, GL_DEPTH_TEST, state.test != DepthTest::Pass || state.write);
    gl.DepthFunc(Translate(state.test));
    gl.DepthMask(static_cast<GLboolean>(state.write));
}

void ApplyStencil(const Functions& gl, const StencilState& state, std::uint8_t reference)
{
    SetFeature(gl, GL_STENCIL_TEST, state.enabled);
    if (!state.enabled)
        return;
    gl.StencilMask(state.writeMask);
    for (const auto& [side, face] : {std::pair<GLenum, StencilFace>(GL_FRONT, state.front), {GL_BACK, state.back}})
    {
        gl.StencilFuncSeparate(side, Translate(face.test), reference, state.readMask);
        gl.StencilOpSeparate(side, Translate(face.onFail), Translate(face.onDepthFail), Translate(face.onPass));
    }
}

void ApplyLayout(const Functions& gl, const VertexLayout& layout)
{
    GLuint location = 0;
    for (const AttributeSource& source : layout.attributes)
    {
        const AttributeTypeInfo info = GetInfo(source.type);
        const GLenum type = Translate(info.component);
        if (info.normalized || type == GL_FLOAT || type == GL_HALF_FLOAT)
            gl.VertexAttribFormat(location, info.components, type, static_cast<GLboolean>(info.normalized),
                                  source.offset);
        else
            gl.VertexAttribIFormat(location, info.components, type, source.offset);
        gl.VertexAttribBinding(location, source.stream);
        gl.EnableVertexAttribArray(location++);
    }
    for (; location < fx::gMaxVertexAttributes; ++location)
        gl.DisableVertexAttribArray(location);
    gl.VertexBindingDivisor(0, 1);
}

/// OpenGL takes an offset into a bound buffer as a pointer.
const void* AsPointer(std::uint64_t offset) noexcept
{
    return reinterpret_cast<const void*>(static_cast<std::uintptr_t>(offset)); // NOLINT(performance-no-int-to-ptr)
}
} // namespace

void Device::State::BindPipeline(const DrawCall& call)
{
    const PipelineDescription& pipeline = pipelines[call.pipeline];
    const bool changed = Change(bound.pipeline, call.pipeline);
    if (Change(bound.stencilReference, call.stencilReference) || changed)
        ApplyStencil(gl, pipeline.states.stencil, call.stencilReference);
    if (const auto [red, green, blue, alpha] = call.blendConstant;
        Change(bound.blendConstant, call.blendConstant) || changed)
        gl.BlendColor(red, green, blue, alpha);
    if (!changed)
        return;

    gl.UseProgram(programs[pipeline.program].name);
    ApplyBlending(gl, pipeline);
    ApplyRasterisation(gl, pipeline);
    ApplyDepth(gl, pipeline.states.depth);
    if (pipelines[std::exchange(bound.layoutOf, call.pipeline)].layout != pipeline.layout)
    {
        ApplyLayout(gl, pipeline.layout);
        bound.streams = {}; // they are bound with their strides
    }
}

void Device::State::BindResources(const DrawCall& call)
{
    const GLuint upload = buffers[call.upload].name;
    if (Change(bound.upload, call.upload))
    {
        gl.BindBuffer(GL_DRAW_INDIRECT_BUFFER, upload);
        bound.bindings = {};
    }
    for (GLuint binding = 0; binding < call.bindings.size(); ++binding)
    {
        if (const ByteRange range = call.bindings[binding]; Change(bound.bindings[binding], range))
            gl.BindBufferRange(binding == fx::gDataBinding ? GL_SHADER_STORAGE_BUFFER : GL_UNIFORM_BUFFER, binding,
                               upload, static_cast<GLintptr>(range.offset), static_cast<GLsizeiptr>(range.size));
    }
    for (GLuint unit = 0; unit < call.images.size(); ++unit)
    {
        if (Change(bound.images[unit].image, call.images[unit].image))
            gl.BindTextureUnit(unit, images[call.images[unit].image].name);
        if (Change(bound.images[unit].sampler, call.images[unit].sampler))
            gl.BindSampler(unit, samplers[call.images[unit].sampler]);
    }
    for (GLuint stream = 0; stream < call.streams.size(); ++stream)
    {
        if (const BufferPlace place = call.streams[stream]; Change(bound.streams[stream], place))
            gl.BindVertexBuffer(stream, buffers[place.buffer].name, static_cast<GLintptr>(place.offset),
                                static_cast<GLsizei>(pipelines[call.pipeline].layout.strides[stream]));
    }
    if (call.indices != Buffer() && Change(bound.indices, call.indices))
        gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[call.indices].name);
}

void Device::BeginPass(const Attachments& attachments, const std::string& name)
{
    State& state = mState->Use();
    state.sharing = false;
    state.gl.ClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    state.gl.Enable(GL_FRAMEBUFFER_SRGB);
    state.gl.BindFramebuffer(GL_FRAMEBUFFER, state.GetFramebuffer(attachments));
    state.gl.Enable(GL_SCISSOR_TEST);
    state.gl.PushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, GetLabelLength(name), name.data());
    state.inPass = true;
}

void Device::SetRectangles(const Viewport& viewport, const Viewport& scissor)
{
    const Functions& gl = mState->Use().gl;
    gl.Viewport(viewport.x, viewport.y, static_cast<GLsizei>(viewport.width), static_cast<GLsizei>(viewport.height));
    gl.Scissor(scissor.x, scissor.y, static_cast<GLsizei>(scissor.width), static_cast<GLsizei>(scissor.height));
}

void Device::Clear(const ClearValues& values)
{
    State& state = mState->Use();
    const Functions& gl = state.gl;
    gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl.DepthMask(GL_TRUE);
    gl.StencilMask(0xFF);
    state.bound.pipeline = {}; // whose masks those were

    const Float4 color = values.color.value_or(Float4());
    gl.ClearColor(color.x, color.y, color.z, color.w);
    gl.ClearDepthf(values.depth.value_or(0.0f));
    gl.ClearStencil(values.stencil.value_or(0));
    gl.Clear((values.color ? GLbitfield{GL_COLOR_BUFFER_BIT} : 0) |
             (values.depth ? GLbitfield{GL_DEPTH_BUFFER_BIT} : 0) |
             (values.stencil ? GLbitfield{GL_STENCIL_BUFFER_BIT} : 0));
}

void Device::Draw(const DrawCall& call)
{
    State& state = mState->Use();
    state.BindPipeline(call);
    state.BindResources(call);

    const Functions& gl = state.gl;
    const GLenum mode = Translate(state.pipelines[call.pipeline].topology);
    const GLenum indexType = call.indexType == IndexType::UInt16 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
    const bool indexed = call.indices != Buffer();
    if (const auto commands = static_cast<GLsizei>(call.commands.size()); commands > 1)
    {
        if (indexed)
            gl.MultiDrawElementsIndirect(mode, indexType, AsPointer(call.commandOffset), commands, sizeof(DrawCommand));
        else
            gl.MultiDrawArraysIndirect(mode, AsPointer(call.commandOffset), commands, sizeof(DrawCommand));
        return;
    }

    const DrawCommand& only = call.commands.front();
    const auto count = static_cast<GLsizei>(only.count);
    const auto instances = static_cast<GLsizei>(only.instances);
    if (indexed)
        gl.DrawElementsInstancedBaseVertexBaseInstance(
            mode, count, indexType, AsPointer(std::uint64_t{only.first} * static_cast<unsigned>(call.indexType)),
            instances, static_cast<GLint>(only.baseVertex), only.firstInstance);
    else
        gl.DrawArraysInstancedBaseInstance(mode, static_cast<GLint>(only.first), count, instances, only.firstInstance);
}

Query Device::BeginQuery()
{
    State& state = mState->Use();
    GLuint name = 0;
    state.gl.CreateQueries(GL_SAMPLES_PASSED, 1, &name);
    state.gl.BeginQuery(GL_SAMPLES_PASSED, name);
    return state.queries.Add(name);
}

void Device::EndQuery(Query)
{
    mState->Use().gl.EndQuery(GL_SAMPLES_PASSED);
}

void Device::EndPass()
{
    State& state = mState->Use();
    state.gl.Disable(GL_SCISSOR_TEST); // it would confine blits
    state.gl.PopDebugGroup();
    state.inPass = false;
}

std::uint64_t Device::FinishQuery(Query query)
{
    State& state = mState->Use();
    const GLuint name = state.queries.Remove(query);
    GLuint64 samples = 0;
    state.gl.BindBuffer(GL_QUERY_BUFFER, 0);
    state.gl.GetQueryObjectui64v(name, GL_QUERY_RESULT, &samples);
    state.gl.DeleteQueries(1, &name);
    return samples;
}
} // namespace wm::gpu
