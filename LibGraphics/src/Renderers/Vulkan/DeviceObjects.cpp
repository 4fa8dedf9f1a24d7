// Making and destroying buffers, images, samplers, programs and pipelines.
#include "Renderers/Vulkan/DeviceState.h"

namespace wm::gpu
{
std::uint32_t Device::ChooseSamples(TextureFormat format, std::uint32_t wanted)
{
    if (wanted <= 1)
        return 1;
    // Each count is its own bit.
    const VkSampleCountFlags counts = ImageObject::GetSampleCounts(mState->device.GetAdapter(), format) | 1U;
    const VkSampleCountFlags enough = counts & ~(std::bit_ceil(wanted) - 1);
    return enough != 0 ? 1U << std::countr_zero(enough) : std::bit_floor(counts);
}

Buffer Device::CreateBuffer(BufferKind kind, std::size_t bytes, const std::string& name)
{
    VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = bytes};
    if (kind == BufferKind::Upload)
    {
        info.size += Descriptors::GetRangeStep(bytes);
        info.usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                     VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                     VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
    }
    else
        info.usage =
            VK_BUFFER_USAGE_TRANSFER_DST_BIT |
            (kind == BufferKind::Vertices ? VK_BUFFER_USAGE_VERTEX_BUFFER_BIT : VK_BUFFER_USAGE_INDEX_BUFFER_BIT);

    BufferObject buffer = BufferObject::Create(
        mState->device, mState->memory, info, kind == BufferKind::Upload ? MemoryUse::Upload : MemoryUse::Device, name);
    buffer.bytes = bytes;
    return mState->resources.buffers.Add(std::move(buffer));
}

std::span<std::byte> Device::GetMapping(Buffer buffer)
{
    const BufferObject& object = mState->resources.buffers[buffer];
    return {object.memory.GetMapping(), object.bytes};
}

Image Device::CreateImage(const ImageDescription& description, const std::string& name)
{
    State& state = *mState;
    const Image image = state.resources.images.Add(ImageObject::Create(state.device, state.memory, description, name));
    if (!description.renderable)
        return image;

    const ImageObject& object = state.resources.Prepare(image, gTransferTarget);
    const VkImageSubresourceRange all = object.GetRange();
    const VkClearColorValue black{};
    const VkClearDepthStencilValue farthest{};
    if (object.IsDepth())
        vkCmdClearDepthStencilImage(state.AfterBarriers(), *object.handle, gTransferTarget.layout, &farthest, 1, &all);
    else
        vkCmdClearColorImage(state.AfterBarriers(), *object.handle, gTransferTarget.layout, &black, 1, &all);
    return image;
}

Sampler Device::CreateSampler(const SamplerState& state, bool comparing)
{
    return mState->resources.samplers.Add(SamplerObject::Create(mState->device, state, comparing));
}

Program Device::CreateProgram(const fx::Program& code, std::span<const Specialization> constants,
                              const std::string& name)
{
    State& state = *mState;
    ProgramObject program{.vertex = state.compiler.CreateModule(code.vertex.spirv, name),
                          .pixel = state.compiler.CreateModule(code.pixel.spirv, name),
                          .layout = &state.descriptors.GetLayout(code),
                          .name = name};
    for (const auto [scalar, bits] : constants)
        program.constants.push_back(scalar == fx::Scalar::Boolean ? std::min(bits, 1U) : bits);
    return state.programs.Add(std::make_shared<ProgramObject>(std::move(program)));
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
    mState->descriptors.Forget(buffer);
    mState->resources.buffers.Remove(buffer);
}

void Device::Destroy(Image image)
{
    mState->descriptors.Forget(image);
    mState->blitter.Forget(image);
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
