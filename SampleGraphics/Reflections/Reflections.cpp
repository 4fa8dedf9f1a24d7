// Two ways to make a curved mirror. The ball's cube map is drawn again each frame, so it shows what moves round it;
// the knot's sphere map is one fixed picture. Space stops and starts the redrawing.
#include "../Common/Props.h"

#include <Wildmere/Applications.h>

namespace
{
using namespace wm;
using namespace wm::samples;

constexpr APoint gBallCenter{-1.1f, 1.1f, 0.0f};

struct Face
{
    AVector direction, up;
};
constexpr std::array gFaces{Face{{1, 0, 0}, {0, 1, 0}},  Face{{-1, 0, 0}, {0, 1, 0}}, Face{{0, 1, 0}, {0, 0, -1}},
                            Face{{0, -1, 0}, {0, 0, 1}}, Face{{0, 0, 1}, {0, 1, 0}},  Face{{0, 0, -1}, {0, 1, 0}}};

/// A chrome ball in a desert.
Float4 GetBallColor(float u, float v)
{
    const float height = 1.0f - 2.0f * v + 0.04f * std::sin(14.0f * u);
    const Float4 sky = Mix(SrgbColor(255, 245, 230), SrgbColor(40, 110, 230), Ramp(-0.1f, 0.7f, height));
    const Float4 sand = Mix(SrgbColor(60, 28, 20), SrgbColor(240, 165, 80), Ramp(0.0f, -0.7f, height));
    return Mix(sand, sky, Ramp(-0.02f, 0.02f, height));
}

VisualEffectInstancePtr MakeMirror(const std::filesystem::path& effect, std::string_view sampler, TexturePtr texture)
{
    auto mirror = MetallicRoughnessEffect::CreateInstance({.baseColor = {0.9f, 0.9f, 0.9f, 1.0f}, .unlit = true});
    mirror->SetEffect(LoadEffect(effect));
    mirror->SetTexture(sampler, std::move(texture));
    return mirror;
}

class Reflections : public WindowApplication3
{
public:
    Reflections() : WindowApplication3({.name = "Reflections", .summary = "A live cube map and a sphere map."}) {}

private:
    void OnInitialize() override
    {
        ForwardSettings& settings = GetPipeline().settings;
        Place(GetScene(), mSurroundings);
        AddStage(*mSurroundings, settings);
        settings.environment = Environment::CreateDefault(GetRenderer());
        settings.fog = {.density = 0.04f, .color = {0.55f, 0.62f, 0.72f}, .falloff = 0.8f};
        mFacePipeline.settings = {.environment = settings.environment,
                                  .shadows = {.cascades = 1, .distance = 8.0f, .resolution = 256},
                                  .occlusion = {.enabled = false},
                                  .fog = settings.fog,
                                  .samples = 1,
                                  .toneMapping = ToneMapping::Off};

        const auto cube = Make<TextureCube>(TextureFormat::RGBA16F, 256, TextureOptions{.renderable = true});
        for (std::uint32_t face = 0; face < gFaces.size(); ++face)
            mFaceTargets.push_back(Make<RenderTarget>(std::vector{Attachment{cube, {.layer = face}}}, Attachment{}));
        Place(GetScene(), Dress(StandardMesh::Sphere(1.0f), MakeMirror("CubeMap.wmfx", "surroundings", cube)),
              gBallCenter);
        mKnot =
            Place(*mSurroundings, Dress(MakeKnot(), MakeMirror("SphereMap.wmfx", "ballPicture", Paint(GetBallColor))),
                  {1.9f, 1.1f, 0.0f});

        Place(*mSurroundings, mMoons);
        for (std::uint32_t i = 0; i < 8; ++i)
            Place(*mMoons, Dress(StandardMesh::Icosahedron(0.24f), {.baseColor = Rainbow(Middle(i, 8))}),
                  APoint() + Around(gTurn * Middle(i, 8), 1.6f, 0.0f));

        // A cube map's faces are laid out as if seen from outside, so each is the mirror image of a camera's view.
        HMatrix flip;
        flip(0, 0) = -1.0f;
        mFaceCamera->SetPostProjectionMatrix(flip);
        mFaceCamera->SetPerspective(gPi / 2.0f, 1.0f, 0.1f, 300.0f);
        ShowLabels(GetPipeline(), {{{-1.1f, 0.0f, 1.5f}, "cube map"}, {{1.6f, 0.0f, 1.5f}, "sphere map"}});
        LookAt({0.0f, 1.9f, 5.6f}, {0.0f, 0.9f, 0.0f});
    }

    void OnUpdate(const FrameTime& frame) override
    {
        const auto time = static_cast<float>(frame.seconds);
        mMoons->SetTranslate(gBallCenter);
        mMoons->SetRotate(Pitch(0.5f) * Yaw(0.5f * time));
        mKnot->SetRotate(Yaw(0.4f * time));
        mRedraws = mRedraws != GetInput().WasPressed(Key::Space);
    }

    void OnDraw() override
    {
        GetScene().Update();
        for (std::size_t face = 0; mRedraws && face < gFaces.size(); ++face)
        {
            mFaceCamera->LookAt(gBallCenter, gBallCenter + gFaces[face].direction, gFaces[face].up);
            GetRenderer().Enable(mFaceTargets[face]);
            mFacePipeline.Draw(GetRenderer(), *mSurroundings, mFaceCamera);
            GetRenderer().Disable(mFaceTargets[face]);
        }
        WindowApplication3::OnDraw();
    }

    NodePtr mSurroundings = Make<Node>(); ///< All but the ball.
    NodePtr mMoons = Make<Node>();
    VisualPtr mKnot;
    ForwardPipeline mFacePipeline;
    CameraPtr mFaceCamera = Make<Camera>();
    std::vector<RenderTargetPtr> mFaceTargets;
    bool mRedraws = true;
};
} // namespace

int main(int argc, char** argv)
{
    return Reflections().Run(argc, argv);
}
