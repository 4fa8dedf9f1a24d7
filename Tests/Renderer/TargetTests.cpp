#include "Support/Drawing.h"

namespace wm::test
{
namespace
{
using Targets = DrawingTest;

RenderTargetPtr MakeTarget(RenderTargetOptions options = {})
{
    options.width = options.height = 16;
    return Make<RenderTarget>(options);
}

TEST_F(Targets, Pitfall15TheTopLeftStaysThereThroughAnyNumberOfTargets)
{
    VisualPtr shown = MakePane(MakeFlat(gRedShade), {-0.75f, 0.75f, 0}, {0.25f, 0.25f});
    for (int targets = 0; targets <= 2; ++targets)
    {
        renderer->ClearBuffers();
        renderer->Draw(*shown);
        const Texture2DPtr picture = renderer->ReadColor();
        EXPECT_TRUE(PixelIs(*picture, 0, 0, gRed)) << targets;
        EXPECT_EQ(CountPixels(*picture, gRed), 16 * 16) << targets;

        const RenderTargetPtr target = MakeTarget();
        renderer->Enable(target);
        renderer->Draw(*shown);
        renderer->Disable(target);
        EXPECT_TRUE(PixelIs(*renderer->Read(*target->GetColorTexture()), 0, 0, gRed));
        shown = MakePane(MakeTextured(target->GetColorTexture()));
    }
}

TEST_F(Targets, Pitfall16ColoursAreEncodedOnceAndDataNever)
{
    const auto grey = [](TextureFormat format) {
        auto texture = Make<Texture2D>(format, 1U, 1U);
        std::ranges::fill(texture->Edit(), std::byte{128});
        return MakeTextured(texture);
    };
    renderer->SetClearColor({0.5f, 0.5f, 0.5f, 1.0f});
    Add(MakePane(grey(TextureFormat::RGB8Srgb), {0.75f, 0, 0}, {0.25f, 0.25f}));
    Render();
    renderer->Draw(0, 0, "L", {.color = SrgbColor(128, 128, 128)});
    const Texture2DPtr picture = renderer->ReadColor();
    EXPECT_TRUE(PixelIs(*picture, 56, 32, {128, 128, 128, 255}));
    EXPECT_TRUE(PixelIs(*picture, 32, 60, {188, 188, 188, 255}));
    EXPECT_TRUE(PixelIs(*picture, 0, 4, {128, 128, 128, 255}));
    EXPECT_NEAR(Probe(*MakePane(grey(TextureFormat::RGB8))).x, 128.0f / 255.0f, 1e-4f);
}

TEST_F(Targets, OneDrawFillsSeveralAttachmentsAndTheDepth)
{
    const RenderTargetPtr target =
        MakeTarget({.colors = {TextureFormat::RGBA8, TextureFormat::RG16F, TextureFormat::RGBA8}});
    renderer->Enable(target);
    renderer->SetClearColor(gBlueShade);
    renderer->ClearBuffers();
    renderer->Draw(*MakePane(Compile(R"(
        object mat4 pvw : PVWMatrix;
        vertex V { in vec3 p : POSITION; void main() { gl_Position = pvw * vec4(p, 1); } }
        pixel P { out vec4 a; out vec4 b; void main() { a = vec4(1, 0, 0, 1); b = vec4(-2, 300, 0, 0); } }
        technique T { pass { vertex = V; pixel = P; } })")
                                 ->CreateInstance(),
                             {0, 0, 2}));
    EXPECT_TRUE(PixelIs(*renderer->ReadColor(0), 3, 3, gRed));
    EXPECT_TRUE(IsNear(renderer->ReadColor(1)->GetTexel(3, 3), {-2, 300, 0, 1}));
    EXPECT_TRUE(PixelIs(*renderer->ReadColor(2), 3, 3, gBlue)); // which the shader does not write
    renderer->Disable(target);
    EXPECT_NEAR(renderer->Read(*target->GetDepthTexture())->GetTexel(3, 3).x, 0.75f, 1e-5f);
}

TEST_F(Targets, SamplesAreAveragedInLinearLight)
{
    // The pane's right edge halves a column of pixels.
    const VisualEffectInstancePtr white = MakeFlat({1, 1, 1, 1});
    Restart({.width = 16, .height = 16, .samples = 4});
    Add(MakePane(white, {-1 + 1.0f / 16, 0, 2}));
    EXPECT_TRUE(PixelIs(*Render(), 8, 5, {188, 188, 188, 255}));

    const RenderTargetPtr target = MakeTarget({.colors = {TextureFormat::RGBA16F}, .samples = 4});
    renderer->Enable(target);
    Render();
    renderer->Disable(target);
    EXPECT_TRUE(IsNear(renderer->Read(*target->GetColorTexture())->GetTexel(8, 5), {0.5f, 0.5f, 0.5f, 1}));
    EXPECT_NEAR(renderer->Read(*target->GetDepthTexture())->GetTexel(2, 5).x, 0.75f, 1e-5f);
}

TEST_F(Targets, TwoThatShareADepthTextureShareItsSamples)
{
    for (const std::uint32_t samples : {1U, 4U})
    {
        const RenderTargetPtr prepass = MakeTarget({.colors = {}, .samples = samples});
        const auto colored = Make<RenderTarget>(std::vector<Attachment>{{MakeTarget()->GetColorTexture()}},
                                                prepass->GetDepthAttachment(), samples);
        renderer->Enable(prepass);
        renderer->Draw(*MakePane(MakeFlat({}), {-1, 0, 1}));
        renderer->Disable(prepass);
        renderer->Enable(colored);
        renderer->Draw(*MakePane(MakeFlat(gRedShade)));
        EXPECT_EQ(CountPixels(*renderer->ReadColor(), gRed), 8 * 16) << samples;
        renderer->Disable(colored);
    }
}

TEST_F(Targets, AShadowSamplersWhiteBorderIsLit)
{
    const auto look = MakeEffect("sampler2DShadow white { wrap = border; border = white; } sampler2DShadow black { "
                                 "wrap = border; border = black; }",
                                 "vec4(texture(white, vec3(9, 9, 0.5)), texture(black, vec3(9, 9, 0.5)), 0, 0)");
    EXPECT_TRUE(IsNear(Probe(*MakePane(look->CreateInstance())), {1, 0, 0, 0}));
}

TEST_F(Targets, DisableFillsTheLowerLevels)
{
    const RenderTargetPtr target = MakeTarget({.levels = gAllLevels});
    Add(MakePane(MakeFlat({1, 1, 1, 1}), {-1, 0, 0}));
    renderer->Enable(target);
    Render();
    renderer->Disable(target);
    EXPECT_TRUE(PixelIs(*renderer->Read(*target->GetColorTexture(), {.level = 4}), 0, 0, {188, 188, 188, 255}, 2));
}

TEST_F(Targets, ACubesFacesAreDrawnToAndSampled)
{
    const auto cube = Make<TextureCube>(TextureFormat::RGBA16F, 4U, TextureOptions{.renderable = true});
    for (std::uint32_t face = 0; face < 6; ++face)
    {
        const auto target = Make<RenderTarget>(std::vector<Attachment>{{cube, {.layer = face}}}, Attachment());
        renderer->Enable(target);
        renderer->SetClearColor({static_cast<float>(face), 0, 0, 0});
        renderer->ClearBuffers();
        renderer->Disable(target);
    }
    const auto look =
        MakeEffect(
            "samplerCube map;",
            "vec4(texture(map, vec3(-1, 0, 0)).r, texture(map, vec3(0, 1, 0)).r, texture(map, vec3(0, 0, -1)).r, 0)")
            ->CreateInstance();
    look->SetTexture("map", cube);
    EXPECT_TRUE(IsNear(Probe(*MakePane(look)), {1, 2, 5, 0}));
}

TEST_F(Targets, AShadowSamplerIsLitWhereTheReferenceIsNearer)
{
    const auto look =
        MakeEffect("sampler2DShadow map;", "vec4(texture(map, vec3(uv, 0.8)), texture(map, vec3(uv, 0.7)), 0, 0)")
            ->CreateInstance();
    EXPECT_TRUE(IsNear(Probe(*MakePane(look)), {1, 1, 0, 0}));

    const RenderTargetPtr depthOnly = MakeTarget({.colors = {}});
    renderer->Enable(depthOnly);
    renderer->ClearBuffers();
    renderer->Draw(*MakePane(MakeFlat({}), {0, 0, 2})); // at depth 0.75
    renderer->Disable(depthOnly);
    look->SetTexture("map", depthOnly->GetDepthTexture());
    EXPECT_TRUE(IsNear(Probe(*MakePane(look)), {1, 0, 0, 0}));
}

TEST_F(Targets, TheyNestAndRefuseToBeReadWhileDrawnTo)
{
    const RenderTargetPtr outer = MakeTarget();
    const RenderTargetPtr inner = MakeTarget();
    renderer->SetViewport({1, 2, 3, 4});
    renderer->Enable(outer);
    EXPECT_EQ(renderer->GetViewport(), (Viewport{0, 0, 16, 16}));
    const VisualPtr mirror = MakePane(MakeTextured(outer->GetColorTexture()));
    EXPECT_TRUE(ThrowsError([&] { renderer->Draw(*mirror); }, {"'map'", "being drawn to"}));
    renderer->Enable(inner);
    renderer->Draw(*mirror);
    EXPECT_THROW(renderer->Disable(outer), AssertionError);
    renderer->Disable(inner);
    renderer->Disable(outer);
    EXPECT_EQ(renderer->GetViewport(), (Viewport{1, 2, 3, 4}));
}

TEST_F(Targets, Pitfall20EmptyFramesAreSkippedAndTheNextIsRight)
{
    scene->AttachChild(MakePane(MakeFlat(gRedShade), {-1, 0, 0}));
    scene->Update();
    for (const auto& [width, height] : {std::pair(800U, 600U), {0U, 0U}, {120U, 0U}})
    {
        renderer->Resize(width, height);
        renderer->ClearBuffers();
        renderer->Draw(culler.ComputeVisibleSet(*scene, *camera));
        renderer->Draw(0, 0, "text");
        renderer->DisplayColorBuffer();
        EXPECT_EQ(renderer->GetStatistics().drawCalls, height == 0 ? 0U : 2U);
    }
    EXPECT_TRUE(ThrowsError([&] { std::ignore = renderer->ReadColor(); }, {"120x0"}));
    renderer->Resize(80, 60);
    EXPECT_EQ(CountPixels(*Render(), gRed), 40 * 60);
    EXPECT_TRUE(ThrowsError([&] { renderer->Resize(1U << 20U, 1); }, {"too large"}));
    EXPECT_EQ(renderer->GetWidth(), 80U);
}

TEST_F(Targets, AReadBackSeesItsOwnMomentAndIsReadyAfterTheFrame)
{
    renderer->SetClearColor(gRedShade);
    renderer->ClearBuffers();
    const ReadTicket ticket = renderer->BeginReadColor();
    renderer->SetClearColor(gBlueShade);
    renderer->ClearBuffers();
    EXPECT_EQ(renderer->TakeResult(ticket), nullptr);
    renderer->Finish();
    const Texture2DPtr picture = renderer->TakeResult(ticket);
    ASSERT_NE(picture, nullptr);
    EXPECT_TRUE(PixelIs(*picture, 0, 0, gRed));
}
} // namespace
} // namespace wm::test
