// Every format and part of a texture that can be drawn to.
#include "Support/Drawing.h"

namespace wm::test
{
namespace
{
using TargetFormats = DrawingTest;

constexpr std::array gDepthFormats{TextureFormat::Depth16, TextureFormat::Depth32F, TextureFormat::Depth32FStencil8};

/// What `color` becomes in `format`.
Float4 Quantise(TextureFormat format, const Float4& color)
{
    Texture2D texel(format, 1, 1);
    texel.SetTexel(color, 0);
    return texel.GetTexel(0);
}

TEST_F(TargetFormats, EveryColourFormatIsClearedBlendedResolvedAndShrunk)
{
    constexpr Float4 cleared{0.125f, 0.25f, 0.5f, 0};
    constexpr Float4 added{0.5f, 0.25f, 0.25f, 2.0f / 3};
    const VisualPtr left = MakePane(MakeFlat(added, "blendColor = one, one; blendAlpha = one, one;"), {-1, 0, 0});
    const VisualPtr viewer = MakePane(MakeEffect("sampler2D map;", "textureLod(map, uv, 1.0)")->CreateInstance());
    renderer->SetClearColor(cleared);
    for (const TextureFormat format : ListUpTo(TextureFormat::RG11B10F))
    {
        for (const std::uint32_t samples : {1U, 4U})
        {
            if (GetInfo(format).blockBytes == 3)
                continue;
            SCOPED_TRACE(Format("{}, {} samples", GetInfo(format).name, samples));
            const auto target = Make<RenderTarget>(RenderTargetOptions{2, 2, {format}, {}, samples, gAllLevels});
            renderer->Enable(target);
            renderer->ClearBuffers();
            renderer->Draw(*left);
            renderer->Disable(target);
            const Texture2DPtr picture = renderer->Read(*target->GetColorTexture());
            EXPECT_TRUE(IsNear(picture->GetTexel(0, 1), Quantise(format, cleared + added), 0.02f));
            EXPECT_TRUE(IsNear(picture->GetTexel(1, 0), Quantise(format, cleared), 0.02f));
            viewer->GetEffectInstance()->SetTexture("map", target->GetColorTexture());
            EXPECT_TRUE(IsNear(Probe(*viewer), Quantise(format, cleared + added * 0.5f), 0.02f));
        }
    }
}

TEST_F(TargetFormats, EveryDepthFormatIsDrawnToResolvedReadAndSampled)
{
    const VisualPtr left = MakePane(MakeFlat({}), {-1, 0, 2});
    const VisualPtr viewer =
        MakePane(MakeEffect("sampler2D map;", "texelFetch(map, ivec2(0), 0).rrrr")->CreateInstance());
    for (const TextureFormat format : gDepthFormats)
    {
        for (const std::uint32_t samples : {1U, 4U})
        {
            SCOPED_TRACE(Format("{}, {} samples", GetInfo(format).name, samples));
            const auto target = Make<RenderTarget>(RenderTargetOptions{2, 2, {}, format, samples});
            renderer->Enable(target);
            renderer->ClearBuffers();
            renderer->Draw(*left);
            renderer->Disable(target);
            const Texture2DPtr depth = renderer->Read(*target->GetDepthTexture());
            EXPECT_NEAR(depth->GetTexel(0, 1).x, 0.75f, 1e-4f);
            EXPECT_EQ(depth->GetTexel(1, 1).x, 0.0f);
            viewer->GetEffectInstance()->SetTexture("map", target->GetDepthTexture());
            EXPECT_NEAR(Probe(*viewer).x, 0.75f, 1e-4f);
        }
    }
}

TEST_F(TargetFormats, OneLevelOfOneLayerIsDrawnToAndTheRestStayZeros)
{
    constexpr TextureOptions renderable{.levels = 2, .renderable = true};
    const VisualPtr pane = MakePane(MakeFlat(gRedShade), {0, 0, 2});
    const auto make = [&](int kind, TextureFormat format) -> TexturePtr {
        if (kind == 0)
            return Make<Texture2DArray>(format, 4U, 4U, 5U, renderable);
        return kind == 1 ? TexturePtr(Make<TextureCube>(format, 4U, renderable))
                         : Make<TextureCubeArray>(format, 4U, 2U, renderable);
    };
    for (int i = 0; i < 6; ++i)
    {
        const TexturePtr color = make(i % 3, TextureFormat::RGBA8);
        const TexturePtr depth = make(i % 3, TextureFormat::Depth32F);
        const TextureImage drawn{1, color->GetLayerCount() - 2};
        const auto target =
            Make<RenderTarget>(std::vector<Attachment>{{color, drawn}}, Attachment{depth, drawn}, i < 3 ? 1U : 4U);
        renderer->Enable(target);
        renderer->Draw(*pane);
        renderer->Disable(target);
        for (const TextureImage image : {drawn, TextureImage{0, drawn.layer}, TextureImage{1, drawn.layer + 1}, {1, 0}})
        {
            EXPECT_TRUE(PixelIs(*renderer->Read(*color, image), 1, 1, image == drawn ? gRed : Rgba{})) << i;
            EXPECT_NEAR(renderer->Read(*depth, image)->GetTexel(1, 1).x, image == drawn ? 0.75f : 0.0f, 1e-5f) << i;
        }
    }
}

TEST_F(TargetFormats, EightAttachmentsMayBeLayersOfOneTexture)
{
    const auto layers = Make<Texture2DArray>(TextureFormat::R16F, 1U, 1U, 8U, TextureOptions{.renderable = true});
    std::vector<Attachment> attachments;
    std::string outputs;
    std::string stores;
    for (std::uint32_t i = 0; i < gMaxColorAttachments; ++i)
    {
        attachments.push_back({layers, {.layer = 7 - i}});
        outputs += Format("out vec4 color{}; ", i);
        stores += Format("color{0} = vec4({0}); ", i);
    }
    const auto target = Make<RenderTarget>(attachments, Attachment());
    renderer->Enable(target);
    renderer->Draw(*MakePane(Compile(Format(R"(
        vertex V {{ in vec2 p : POSITION; void main() {{ gl_Position = vec4(p, 0.5, 1); }} }}
        pixel P {{ {} void main() {{ {} }} }}
        technique T {{ pass {{ vertex = V; pixel = P; }} }})",
                                            outputs, stores))
                                 ->CreateInstance()));
    renderer->Disable(target);
    for (std::uint32_t i = 0; i < gMaxColorAttachments; ++i)
        EXPECT_EQ(renderer->Read(*layers, {.layer = i})->GetTexel(0).x, static_cast<float>(7 - i));
}

TEST_F(TargetFormats, ATargetsTexturesCanBeFilledFromTheCpu)
{
    for (const TextureFormat format : gDepthFormats)
    {
        const auto target = Make<RenderTarget>(RenderTargetOptions{1, 2, {TextureFormat::RGBA8}, format});
        Texture& color = *target->GetColorTexture();
        Texture& depth = *target->GetDepthTexture();
        Texture2D nearAbove(format, 1, 2);
        nearAbove.SetTexel({0.9f, 0, 0, 0}, 0, 0);
        std::ranges::fill(renderer->Lock(color, ByteRange{0, 4}), std::byte{255});
        renderer->Unlock(color);
        EXPECT_THROW(std::ignore = renderer->Lock(depth, ByteRange{0, depth.GetRowBytes()}), AssertionError);
        std::ranges::copy(nearAbove.GetData(), renderer->Lock(depth).begin());
        renderer->Unlock(depth);

        renderer->Enable(target);
        renderer->Draw(*MakePane(MakeFlat(gRedShade)));
        EXPECT_TRUE(PixelIs(*renderer->ReadColor(), 0, 0, gWhite)) << GetInfo(format).name;
        EXPECT_TRUE(PixelIs(*renderer->ReadColor(), 0, 1, gRed)) << GetInfo(format).name;
        renderer->Disable(target);
    }
}

TEST_F(TargetFormats, AnyCountOfSamplesGivesTheNearestThatTheDeviceHas)
{
    Add(MakePane(MakeFlat({1, 1, 1, 1}), {-1 + 1.0f / 16, 0, 0})); // its edge halves a column
    for (const std::uint32_t samples : {2U, 8U, 16U})
    {
        Restart({.width = 16, .height = 16, .samples = samples});
        EXPECT_NEAR(Render()->GetTexel(8, 5).x, 0.5f, 0.07f) << samples;
    }
}
} // namespace
} // namespace wm::test
