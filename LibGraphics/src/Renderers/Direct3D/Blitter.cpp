#include "Renderers/Direct3D/Blitter.h"

namespace wm::gpu
{
namespace
{
constexpr std::string_view gCoveringTriangle = R"(
    void main(uint corner : SV_VertexID, out float2 uv : TEXCOORD0, out float4 position : SV_Position)
    {
        uv = float2(corner & 2, (corner & 1) * 2);
        position = float4(2 * uv.x - 1, 1 - 2 * uv.y, 0, 1);
    })";

constexpr std::string_view gShrink = R"(
    Texture2DArray<float4> source : register(t4);
    SamplerState smooth : register(s0);
    float4 main(float2 uv : TEXCOORD0) : SV_Target { return source.SampleLevel(smooth, float3(uv, 0), 0); })";

constexpr std::string_view gTakeFirstSample = R"(
    Texture2DMS<float> source : register(t4);
    float main(float2 uv : TEXCOORD0, float4 position : SV_Position) : SV_Depth
    {
        return source.Load(int2(position.xy), 0);
    })";

static_assert(fx::gFirstTextureRegister == 4);
} // namespace

Blitter::Blitter(Resources& resources, PipelineCompiler& compiler, Binder& binder, Pass& pass,
                 ID3D12GraphicsCommandList& commands)
    : mResources(resources),
      mCompiler(compiler),
      mBinder(binder),
      mPass(pass),
      mCommands(commands),
      mSampler(resources.samplers.Add(Translate({.wrap = {Wrap::Clamp, Wrap::Clamp, Wrap::Clamp}}, false)))
{
}

void Blitter::GenerateMipmaps(Image image)
{
    const PipelineObject& pipeline = GetPipeline(mResources.images[image].description.format);
    // Each level in turn is a target, and then a source as the rest are.
    const ImageObject& object = mResources.Prepare(image, gSamplingState);
    mResources.Record(mCommands);
    for (std::uint32_t layer = 0; layer < object.description.layers; ++layer)
    {
        for (std::uint32_t level = 1; level < object.description.levels; ++level)
        {
            const UINT target = object.GetSubresource({level, layer});
            mResources.AddTransition(object.placed.Get(), gSamplingState, object.GetDrawingState(), target);
            Draw(pipeline, image, TextureImage{level - 1, layer}, {.colors = {ImageView{image, {level, layer}}}});
            mResources.AddTransition(object.placed.Get(), object.GetDrawingState(), gSamplingState, target);
        }
    }
    mResources.Record(mCommands);
}

void Blitter::ResolveDepth(Image multisampled, const ImageView& resolved)
{
    const PipelineObject& pipeline = GetPipeline(mResources.images[multisampled].description.format);
    mResources.Prepare(multisampled, gSamplingState);
    mResources.Prepare(resolved.image, D3D12_RESOURCE_STATE_DEPTH_WRITE);
    Draw(pipeline, multisampled, std::nullopt, {.depth = resolved});
}

const PipelineObject& Blitter::GetPipeline(TextureFormat target)
{
    if (const auto found = mPipelines.find(target); found != mPipelines.end())
        return found->second;

    const bool depth = GetInfo(target).depth;
    const fx::Program code{.vertex = {.hlsl = std::string(gCoveringTriangle)},
                           .pixel = {.hlsl = std::string(depth ? gTakeFirstSample : gShrink), .samplers = {0}}};
    const auto program = mCompiler.Prepare(code, {}, depth ? "the depth resolver" : "the mipmap filter");
    return mPipelines.emplace(target, mCompiler.Compile(*program, DescribeCovering(target))).first->second;
}

void Blitter::Draw(const PipelineObject& pipeline, Image source, std::optional<TextureImage> part,
                   const Attachments& target)
{
    mResources.Record(mCommands);
    mPass.Begin(target);
    mBinder.BindPipeline(pipeline);
    mBinder.BindLoneImage(pipeline.needs, {source, mSampler}, part);
    mCommands.DrawInstanced(3, 1, 0, 0);
}
} // namespace wm::gpu
