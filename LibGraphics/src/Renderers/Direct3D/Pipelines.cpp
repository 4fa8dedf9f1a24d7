#include "Renderers/Direct3D/Pipelines.h"

#include "Renderers/Direct3D/Bytecode.h"
#include "Renderers/Direct3D/Translate.h"

#include <d3dcompiler.h>

namespace wm::gpu
{
namespace
{
BOOL ToBool(bool value) noexcept
{
    return value ? TRUE : FALSE;
}

/// Returns the compiler's complaints. `code` is null if it fails.
std::string RunCompiler(const std::string& source, const char* profile, ComPtr<ID3DBlob>& code)
{
    ComPtr<ID3DBlob> log;
    if (FAILED(
            D3DCompile(source.data(), source.size(), "shader", nullptr, nullptr, "main", profile, 0, 0, &code, &log)))
        code.Reset();
    return log ? static_cast<const char*>(log->GetBufferPointer()) : "it gives no reason";
}

std::string AllowUnrolling(std::string source)
{
    constexpr std::string_view rolled = "[loop]\n";
    for (std::size_t found = 0; (found = source.find(rolled, found)) != std::string::npos;)
        source.erase(found, rolled.size() - 1);
    return source;
}

std::vector<D3D12_INPUT_ELEMENT_DESC> ListAttributes(const VertexLayout& layout)
{
    std::vector<D3D12_INPUT_ELEMENT_DESC> elements;
    for (const AttributeSource& source : layout.attributes)
    {
        const bool perInstance = source.stream == 0;
        elements.push_back(
            {"TEXCOORD", CountOf(elements), Translate(source.type), source.stream, source.offset,
             perInstance ? D3D12_INPUT_CLASSIFICATION_PER_INSTANCE_DATA : D3D12_INPUT_CLASSIFICATION_PER_VERTEX_DATA,
             perInstance ? 1U : 0U});
    }
    return elements;
}

D3D12_RASTERIZER_DESC DescribeRasterisation(const PipelineDescription& pipeline) noexcept
{
    const RenderStates& states = pipeline.states;
    return {.FillMode = states.wire.enabled ? D3D12_FILL_MODE_WIREFRAME : D3D12_FILL_MODE_SOLID,
            .CullMode = Translate(states.cull.face),
            .FrontCounterClockwise = ToBool(!pipeline.clockwise),
            .DepthBias = -std::max(states.offset.bias, -INT32_MAX), // farther is less
            .SlopeScaledDepthBias = -states.offset.slope,
            .DepthClipEnable = TRUE,
            .MultisampleEnable = ToBool(pipeline.formats.samples > 1)};
}

/// A test of what the target lacks is off, as on the other APIs.
D3D12_DEPTH_STENCIL_DESC DescribeTests(const RenderStates& states, std::optional<TextureFormat> depth) noexcept
{
    const auto describe = [](const StencilFace& face) {
        return D3D12_DEPTH_STENCILOP_DESC{Translate(face.onFail), Translate(face.onDepthFail), Translate(face.onPass),
                                          Translate(face.test)};
    };
    return {.DepthEnable = ToBool(depth && (states.depth.test != DepthTest::Pass || states.depth.write)),
            .DepthWriteMask = states.depth.write ? D3D12_DEPTH_WRITE_MASK_ALL : D3D12_DEPTH_WRITE_MASK_ZERO,
            .DepthFunc = Translate(states.depth.test),
            .StencilEnable = ToBool(depth && GetInfo(*depth).stencil && states.stencil.enabled),
            .StencilReadMask = states.stencil.readMask,
            .StencilWriteMask = states.stencil.writeMask,
            .FrontFace = describe(states.stencil.front),
            .BackFace = describe(states.stencil.back)};
}

D3D12_BLEND_DESC DescribeBlending(const PipelineDescription& pipeline) noexcept
{
    const AlphaState& state = pipeline.states.alpha;
    unsigned mask = 0;
    for (unsigned channel = 0; channel < state.write.size(); ++channel)
        mask |= state.write[channel] ? 1U << channel : 0;

    D3D12_BLEND_DESC blending{.AlphaToCoverageEnable = ToBool(state.alphaToCoverage), .IndependentBlendEnable = TRUE};
    for (UINT i = 0; i < gMaxColorAttachments; ++i)
    {
        const bool written = i < std::min(pipeline.colorOutputs, pipeline.formats.colorCount);
        blending.RenderTarget[i] = {.BlendEnable = ToBool(written && state.blend),
                                    .SrcBlend = Translate(state.color.source),
                                    .DestBlend = Translate(state.color.target),
                                    .BlendOp = Translate(state.color.operation),
                                    .SrcBlendAlpha = TranslateForAlpha(state.alpha.source),
                                    .DestBlendAlpha = TranslateForAlpha(state.alpha.target),
                                    .BlendOpAlpha = Translate(state.alpha.operation),
                                    .LogicOp = D3D12_LOGIC_OP_NOOP,
                                    .RenderTargetWriteMask = static_cast<UINT8>(written ? mask : 0)};
    }
    return blending;
}
} // namespace

PipelineCompiler::PipelineCompiler(const LogicalDevice& device, const std::filesystem::path& cacheFolder)
    : mDevice(device), mDisk(cacheFolder), mSignatures(device)
{
}

std::shared_ptr<ProgramObject> PipelineCompiler::Prepare(const fx::Program& code,
                                                         std::span<const Specialization> constants,
                                                         const std::string& name)
{
    const std::string defines = WriteDefines(constants);
    auto program = std::make_shared<ProgramObject>();
    program->needs = {.signature = &mSignatures.Get({CountOf(code.vertex.samplers), CountOf(code.pixel.samplers)}),
                      .images = {code.vertex.samplers, code.pixel.samplers}};
    program->name = name;
    program->sources = {defines + code.vertex.hlsl, defines + code.pixel.hlsl};
    return program;
}

PipelineObject PipelineCompiler::Compile(ProgramObject& program, const PipelineDescription& description)
{
    CompileShaders(program);
    const auto& [vertex, pixel] = program.bytecode;
    const AttachmentFormats& formats = description.formats;
    const std::vector attributes = ListAttributes(description.layout);
    D3D12_GRAPHICS_PIPELINE_STATE_DESC state{.pRootSignature = program.needs.signature->handle.Get(),
                                             .VS = {vertex.data(), vertex.size()},
                                             .PS = {pixel.data(), pixel.size()},
                                             .BlendState = DescribeBlending(description),
                                             .SampleMask = UINT_MAX,
                                             .RasterizerState = DescribeRasterisation(description),
                                             .DepthStencilState = DescribeTests(description.states, formats.depth),
                                             .InputLayout = {attributes.data(), CountOf(attributes)},
                                             .PrimitiveTopologyType = TranslateToType(description.topology),
                                             .NumRenderTargets = formats.colorCount,
                                             .DSVFormat = formats.depth ? Translate(*formats.depth).attachment
                                                                        : DXGI_FORMAT_UNKNOWN,
                                             .SampleDesc = {formats.samples, 0}};
    for (UINT i = 0; i < formats.colorCount; ++i)
        state.RTVFormats[i] = Translate(formats.colors[i]).attachment;

    PipelineObject pipeline{
        .needs = program.needs, .topology = Translate(description.topology), .strides = description.layout.strides};
    mDevice.Check(mDevice->CreateGraphicsPipelineState(&state, IID_PPV_ARGS(&pipeline.handle)),
                  "compile " + program.name);
    SetName(*pipeline.handle.Get(), program.name);
    return pipeline;
}

void PipelineCompiler::CompileShaders(ProgramObject& program)
{
    const std::scoped_lock lock(program.mutex);
    if (!program.bytecode.front().empty())
        return;
    program.bytecode = {RespellPartialMoves(CompileShader(program.sources[0], "vs_5_0", program.name)),
                        RespellPartialMoves(CompileShader(program.sources[1], "ps_5_0", program.name))};
    program.sources = {};
}

std::vector<std::byte> PipelineCompiler::CompileShader(const std::string& source, const char* profile,
                                                       const std::string& name)
{
    const std::string key = profile + source;
    if (std::vector<std::byte> kept = mDisk.Load(key); !kept.empty())
        return kept;

    ComPtr<ID3DBlob> code;
    std::string log = RunCompiler(source, profile, code);
    // Loops are marked to stay rolled, for Wine's sake. Microsoft's compiler, whose errors are numbered so, must unroll
    // those that store to a vector's component or take derivatives.
    if (!code && log.find("error X") != std::string::npos)
        log = RunCompiler(AllowUnrolling(source), profile, code);
    if (!code)
        throw Error("Direct3D's compiler refuses {}: {}", name, log);
    const std::span bytes(static_cast<const std::byte*>(code->GetBufferPointer()), code->GetBufferSize());
    mDisk.Save(key, bytes);
    return {bytes.begin(), bytes.end()};
}
} // namespace wm::gpu
