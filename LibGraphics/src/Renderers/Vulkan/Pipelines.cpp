#include "Renderers/Vulkan/Pipelines.h"

#include "Renderers/Vulkan/Translate.h"

namespace wm::gpu
{
namespace
{
/// A cache only grows, and every program of the user's adds to it. Beyond this it starts afresh.
constexpr std::size_t gLargestCacheBytes = std::size_t{64} << 20U;

VkBool32 ToBool32(bool value) noexcept
{
    return value ? VK_TRUE : VK_FALSE;
}

std::string MakeCacheKey(const VkPhysicalDeviceProperties& device)
{
    std::string key = Format("Vulkan {} {} {}", device.vendorID, device.deviceID, device.driverVersion);
    key.append(std::begin(device.pipelineCacheUUID), std::end(device.pipelineCacheUUID));
    return key;
}

std::vector<VkVertexInputBindingDescription> ListStreams(const VertexLayout& layout)
{
    std::vector<VkVertexInputBindingDescription> streams(layout.strides.size());
    for (std::uint32_t i = 0; i < streams.size(); ++i)
        streams[i] = {i, layout.strides[i], i == 0 ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX};
    return streams;
}

std::vector<VkVertexInputAttributeDescription> ListAttributes(const VertexLayout& layout)
{
    std::vector<VkVertexInputAttributeDescription> attributes(layout.attributes.size());
    for (std::uint32_t i = 0; i < attributes.size(); ++i)
        attributes[i] = {i, layout.attributes[i].stream, Translate(layout.attributes[i].type),
                         layout.attributes[i].offset};
    return attributes;
}

VkPipelineRasterizationStateCreateInfo DescribeRasterisation(const PipelineDescription& pipeline) noexcept
{
    const RenderStates& states = pipeline.states;
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
            .polygonMode = states.wire.enabled ? VK_POLYGON_MODE_LINE : VK_POLYGON_MODE_FILL,
            .cullMode = Translate(states.cull.face),
            .frontFace = pipeline.clockwise ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE,
            .depthBiasEnable = ToBool32(states.offset != OffsetState()),
            .depthBiasConstantFactor = -static_cast<float>(states.offset.bias), // farther is less
            .depthBiasSlopeFactor = -states.offset.slope,
            .lineWidth = 1.0f};
}

VkPipelineDepthStencilStateCreateInfo DescribeTests(const RenderStates& states) noexcept
{
    const auto describe = [&](const StencilFace& face) {
        return VkStencilOpState{.failOp = Translate(face.onFail),
                                .passOp = Translate(face.onPass),
                                .depthFailOp = Translate(face.onDepthFail),
                                .compareOp = Translate(face.test),
                                .compareMask = states.stencil.readMask,
                                .writeMask = states.stencil.writeMask};
    };
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
            .depthTestEnable = ToBool32(states.depth.test != DepthTest::Pass || states.depth.write),
            .depthWriteEnable = ToBool32(states.depth.write),
            .depthCompareOp = Translate(states.depth.test),
            .stencilTestEnable = ToBool32(states.stencil.enabled),
            .front = describe(states.stencil.front),
            .back = describe(states.stencil.back)};
}

VkPipelineColorBlendAttachmentState DescribeBlending(const AlphaState& state) noexcept
{
    VkColorComponentFlags mask = 0;
    for (std::uint32_t channel = 0; channel < state.write.size(); ++channel)
        mask |= state.write[channel] ? 1U << channel : 0;
    return {ToBool32(state.blend),
            Translate(state.color.source),
            Translate(state.color.target),
            Translate(state.color.operation),
            Translate(state.alpha.source),
            Translate(state.alpha.target),
            Translate(state.alpha.operation),
            mask};
}
} // namespace

PipelineCompiler::PipelineCompiler(const LogicalDevice& device, const std::filesystem::path& cacheFolder)
    : mDevice(device), mDisk(cacheFolder), mKey(MakeCacheKey(device.GetAdapter().properties))
{
    const std::vector<std::byte> saved = mDisk.Load(mKey);
    mSavedBytes = saved.size();
    mCache =
        device.Create<OwnedPipelineCache>(vkCreatePipelineCache,
                                          {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                           .initialDataSize = saved.size() <= gLargestCacheBytes ? saved.size() : 0,
                                           .pInitialData = saved.data()},
                                          "a pipeline cache");
}

PipelineCompiler::~PipelineCompiler()
{
    std::size_t size = 0;
    if (vkGetPipelineCacheData(*mDevice, *mCache, &size, nullptr) != VK_SUCCESS || size == mSavedBytes)
        return;
    std::vector<std::byte> bytes(size);
    if (vkGetPipelineCacheData(*mDevice, *mCache, &size, bytes.data()) == VK_SUCCESS)
        mDisk.Save(mKey, std::span(bytes).first(size));
}

OwnedShaderModule PipelineCompiler::CreateModule(std::span<const std::uint32_t> spirv, const std::string& name) const
{
    auto module = mDevice.Create<OwnedShaderModule>(
        vkCreateShaderModule,
        {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = spirv.size_bytes(), .pCode = spirv.data()},
        name);
    mDevice.SetName(VK_OBJECT_TYPE_SHADER_MODULE, *module, name);
    return module;
}

PipelineObject PipelineCompiler::Compile(const ProgramObject& program, const PipelineDescription& description)
{
    std::vector<VkSpecializationMapEntry> entries(program.constants.size());
    for (std::uint32_t id = 0; id < entries.size(); ++id)
        entries[id] = {id, 4 * id, 4};
    const VkSpecializationInfo constants{CountOf(entries), entries.data(), 4 * entries.size(),
                                         program.constants.data()};
    const auto describeStage = [&](VkShaderStageFlagBits stage, const OwnedShaderModule& module) {
        return VkPipelineShaderStageCreateInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                               .stage = stage,
                                               .module = *module,
                                               .pName = "main",
                                               .pSpecializationInfo = &constants};
    };
    const std::array stages{describeStage(VK_SHADER_STAGE_VERTEX_BIT, program.vertex),
                            describeStage(VK_SHADER_STAGE_FRAGMENT_BIT, program.pixel)};

    const std::vector streams = ListStreams(description.layout);
    const std::vector attributes = ListAttributes(description.layout);
    const VkPipelineVertexInputStateCreateInfo input{.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                     .vertexBindingDescriptionCount = CountOf(streams),
                                                     .pVertexBindingDescriptions = streams.data(),
                                                     .vertexAttributeDescriptionCount = CountOf(attributes),
                                                     .pVertexAttributeDescriptions = attributes.data()};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = Translate(description.topology)};

    const AttachmentFormats& formats = description.formats;
    const AlphaState& alpha = description.states.alpha;
    std::array<VkFormat, gMaxColorAttachments> colors{};
    std::array<VkPipelineColorBlendAttachmentState, gMaxColorAttachments> outputs{};
    for (std::uint32_t i = 0; i < formats.colorCount; ++i)
    {
        colors[i] = Translate(formats.colors[i]);
        if (i >= description.colorOutputs)
            continue;
        if (alpha.blend && !mDevice.GetAdapter().Supports(colors[i], VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT))
            throw Error("{} cannot blend {} into the format {}", mDevice.GetName(), program.name,
                        GetInfo(formats.colors[i]).name);
        outputs[i] = DescribeBlending(alpha);
    }
    const VkFormat depth = formats.depth ? Translate(*formats.depth) : VK_FORMAT_UNDEFINED;
    const VkPipelineRenderingCreateInfo rendering{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = formats.colorCount,
        .pColorAttachmentFormats = colors.data(),
        .depthAttachmentFormat = depth,
        .stencilAttachmentFormat = formats.depth && GetInfo(*formats.depth).stencil ? depth : VK_FORMAT_UNDEFINED};
    const VkPipelineColorBlendStateCreateInfo blending{.sType =
                                                           VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                       .attachmentCount = formats.colorCount,
                                                       .pAttachments = outputs.data()};
    const VkPipelineMultisampleStateCreateInfo sampling{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = static_cast<VkSampleCountFlagBits>(formats.samples),
        .alphaToCoverageEnable = ToBool32(alpha.alphaToCoverage)};

    constexpr VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    constexpr std::array dynamicStates{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                                       VK_DYNAMIC_STATE_BLEND_CONSTANTS, VK_DYNAMIC_STATE_STENCIL_REFERENCE};
    const VkPipelineDynamicStateCreateInfo dynamic{.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                   .dynamicStateCount = CountOf(dynamicStates),
                                                   .pDynamicStates = dynamicStates.data()};
    const VkPipelineRasterizationStateCreateInfo rasterisation = DescribeRasterisation(description);
    const VkPipelineDepthStencilStateCreateInfo tests = DescribeTests(description.states);
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &rendering,
                                            .stageCount = CountOf(stages),
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &rasterisation,
                                            .pMultisampleState = &sampling,
                                            .pDepthStencilState = &tests,
                                            .pColorBlendState = &blending,
                                            .pDynamicState = &dynamic,
                                            .layout = *program.layout->pipelineLayout};
    VkPipeline pipeline{};
    mDevice.Check(vkCreateGraphicsPipelines(*mDevice, *mCache, 1, &info, nullptr, &pipeline),
                  "compile " + program.name);
    mDevice.SetName(VK_OBJECT_TYPE_PIPELINE, pipeline, program.name);
    return {OwnedPipeline(*mDevice, pipeline), program.layout};
}
} // namespace wm::gpu
