// One draw of a knot fills two textures. The first covers a box, and screen polygons show both, with another as the
// background and a translucent one in front. L switches a full-screen effect.
#include "../Common/Props.h"

#include <Wildmere/Applications.h>

namespace
{
using namespace wm;
using namespace wm::samples;

VisualPtr MakeScreenPicture(const Float2& topLeft, const Float2& bottomRight, TexturePtr texture, float depth = 0.0f)
{
    return Dress(ScreenTarget::CreateRectangle(topLeft, bottomRight, depth),
                 Texture2DEffect::CreateInstance(std::move(texture)));
}

Float4 GetSunburstColor(float u, float v)
{
    const float ray = Ramp(-0.2f, 0.2f, std::sin(14.0f * std::atan2(0.56f * (v - 0.5f), u - 0.38f)));
    return Mix(SrgbColor(40, 110, 140), SrgbColor(70, 150, 170), ray);
}

class RenderTargets : public WindowApplication3
{
public:
    RenderTargets()
        : WindowApplication3(
              {.name = "RenderTargets", .summary = "Render targets, screen polygons and a full-screen effect."})
    {
    }

private:
    void OnInitialize() override
    {
        mKnot = Dress(MakeKnot(), LoadEffect("TwoOutputs.wmfx")->CreateInstance());
        mKnotCamera->SetPerspective(Degrees(40.0f), 1.0f, 0.1f, 10.0f);
        mKnotCamera->LookAt({0.0f, 0.05f, 3.2f}, {0.0f, 0.05f, 0.0f});
        mBox = Place(GetScene(), Dress(StandardMesh::Box({0.8f, 0.8f, 0.8f}),
                                       {.baseColorMap = {.texture = mTarget->GetColorTexture(0)}}));

        mBackground =
            MakeScreenPicture({0.0f, 0.0f}, {1.0f, 1.0f}, Paint(GetSunburstColor, TextureFormat::RGBA8Srgb, 512), 1.0f);
        const auto smoke = Make<Material>();
        smoke->diffuse = {0.0f, 0.005f, 0.015f, 0.75f};
        mPanel =
            Dress(ScreenTarget::CreateRectangle({0.725f, 0.0f}, {0.975f, 1.0f}), MaterialEffect::CreateInstance(smoke));
        mPanel->GetEffectInstance()->SetTechnique("Blend");
        mInsets = {MakeScreenPicture({0.75f, 0.06f}, {0.95f, 0.415f}, mTarget->GetColorTexture(0)),
                   MakeScreenPicture({0.75f, 0.535f}, {0.95f, 0.89f}, mTarget->GetColorTexture(1))};

        mLens = LoadEffect("Lens.wmfx")->CreateInstance();
        GetPipeline().settings.displayEffects = {mLens};
        GetPipeline().afterStage = [this](ForwardStage stage, Renderer& renderer) { DrawLayers(stage, renderer); };
        LookAt({0.65f, 1.6f, 4.2f}, {0.65f, -0.05f, 0.0f});
    }

    void OnUpdate(const FrameTime& frame) override
    {
        const auto time = static_cast<float>(frame.seconds);
        mKnot->SetRotate(Yaw(time));
        mBox->SetRotate(Yaw(0.8f - 0.25f * time));
        if (auto& effects = GetPipeline().settings.displayEffects; GetInput().WasPressed(Key::L))
            effects.assign(effects.empty() ? 1 : 0, mLens);
    }

    void OnDraw() override
    {
        Renderer& renderer = GetRenderer();
        renderer.Enable(mTarget);
        renderer.SetCamera(mKnotCamera);
        renderer.SetClearColor(SrgbColor(235, 230, 220));
        renderer.ClearBuffers();
        renderer.Draw(*mKnot);
        renderer.Disable(mTarget);
        WindowApplication3::OnDraw();
    }

    void DrawLayers(ForwardStage stage, Renderer& renderer) const
    {
        if (stage == ForwardStage::Background)
            mScreen.Draw(renderer, *mBackground);
        if (stage != ForwardStage::Overlay)
            return;
        mScreen.Draw(renderer, *mPanel);
        for (const VisualPtr& inset : mInsets)
            mScreen.Draw(renderer, *inset);
        DrawCaption(renderer, {0.85f, 0.46f}, "attachment 0");
        DrawCaption(renderer, {0.85f, 0.935f}, "attachment 1");
    }

    RenderTargetPtr mTarget =
        Make<RenderTarget>(RenderTargetOptions{.width = 512,
                                               .height = 512,
                                               .colors = {TextureFormat::RGBA8Srgb, TextureFormat::RGBA8},
                                               .samples = 4,
                                               .levels = gAllLevels});
    CameraPtr mKnotCamera = Make<Camera>();
    VisualPtr mKnot, mBox, mBackground, mPanel;
    std::array<VisualPtr, 2> mInsets;
    ScreenTarget mScreen;
    VisualEffectInstancePtr mLens;
};
} // namespace

int main(int argc, char** argv)
{
    return RenderTargets().Run(argc, argv);
}
