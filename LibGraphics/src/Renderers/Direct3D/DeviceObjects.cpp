// Making and destroying buffers, images, samplers, programs and pipelines.
#include "Renderers/Direct3D/DeviceState.h"

namespace wm::gpu
{
std::uint32_t Device::ChooseSamples(TextureFormat format, std::uint32_t wanted)
{
    std::uint32_t chosen = 1;
    for (UINT count = 2; chosen < wanted && count <= D3D12_MAX_MULTISAMPLE_SAMPLE_COUNT; count *= 2)
    {
        if (mState->device.SupportsSamples(Translate(format).attachment, count))
            chosen = count;
    }
    return chosen;
}

Buffer Device::CreateBuffer(BufferKind kind, std::size_t bytes, const std::string& name)
{
    State& state = *mState;
    const bool mapped = kind == BufferKind::Upload;
    BufferObject buffer{state.memory.PlaceBuffer(bytes, mapped ? MemoryUse::Upload : MemoryUse::Buffers, name), bytes};
    buffer.address = buffer.placed.Get()->GetGPUVirtualAddress();
    if (mapped)
    {
        constexpr D3D12_RANGE nothingRead{};
        void* mapping = nullptr;
        state.device.Check(buffer.placed.Get()->Map(0, &nothingRead, &mapping), "map memory");
        buffer.mapping = static_cast<std::byte*>(mapping);
    }
    return state.resources.Add(std::move(buffer));
}

std::span<std::byte> Device::GetMapping(Buffer buffer)
{
    const BufferObject& object = mState->resources.buffers[buffer];
    return {object.mapping, object.bytes};
}

Image Device::CreateImage(const ImageDescription& description, const std::string& name)
{
    State& state = *mState;
    const Image image = state.resources.Add(ImageObject::Create(state.device, state.memory, description, name));
    if (!description.renderable)
        return image;

    state.AfterTransitions();
    const TextureFormatInfo& format = wm::GetInfo(description.format);
    ClearValues zeros{.color = Float4{0.0f, 0.0f, 0.0f, 0.0f}};
    if (format.depth)
        zeros.depth = 0.0f;
    if (format.stencil)
        zeros.stencil = 0;
    for (std::uint32_t layer = 0; layer < description.layers; ++layer)
    {
        for (std::uint32_t level = 0; level < description.levels; ++level)
        {
            const ImageView view{image, {level, layer}};
            state.pass.Begin(format.depth ? Attachments{.depth = view} : Attachments{.colors = {view}});
            state.pass.Clear(zeros);
        }
    }
    return image;
}

Sampler Device::CreateSampler(const SamplerState& state, bool comparing)
{
    return mState->resources.samplers.Add(Translate(state, comparing));
}

Program Device::CreateProgram(const fx::Program& code, std::span<const Specialization> constants,
                              const std::string& name)
{
    return mState->programs.Add(mState->compiler.Prepare(code, constants, name));
}

Pipeline Device::CreatePipeline(const PipelineDescription& description)
{
    return mState->pipelines.Add(
        Compilation<PipelineObject>([&compiler = mState->compiler, program = mState->programs[description.program],
                                     description] { return compiler.Compile(*program, description); }));
}

bool Device::Complete(Pipeline pipeline, Waiting waiting)
{
    return mState->pipelines[pipeline].Complete(waiting);
}

void Device::Destroy(Buffer buffer)
{
    mState->resources.buffers.Remove(buffer);
}

void Device::Destroy(Image image)
{
    mState->resources.images.Remove(image);
}

void Device::Destroy(Program program)
{
    mState->programs.Remove(program);
}

void Device::Destroy(Pipeline pipeline)
{
    mState->pipelines.Remove(pipeline);
}
} // namespace wm::gpu
