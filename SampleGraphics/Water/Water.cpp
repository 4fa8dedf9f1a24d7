// A second pipeline draws the land as the water mirrors it, clipped at the surface. The water is a refractive pass, so
// it can also read the colour and the depth of the opaque scene behind it.
#include "../Common/Props.h"

#include <Wildmere/Applications.h>

namespace
{
using namespace wm;
using namespace wm::samples;

float GetGroundHeight(float u, float v)
{
    const float offCenter = 2.0f * std::hypot(u - 0.5f, v - 0.5f);
    const float crags = Clouds({11.0f * u, 11.0f * v, 3.5f}) - 0.5f;
    return 1.9f * Ramp(0.36f, 0.02f, offCenter) - 0.25f - 9.0f * Ramp(0.4f, 1.0f, offCenter) +
           1.7f * crags * Ramp(0.0f, 0.2f, offCenter);
}

VisualPtr MakeIsland()
{
    const auto ground = [](float u, float v) {
        return Float3{26.0f * (u - 0.5f), GetGroundHeight(u, v), 26.0f * (v - 0.5f)};
    };
    const auto cover = [](float u, float v) {
        const float height = GetGroundHeight(u, v) + 0.5f * Noise({70.0f * u, 70.0f * v, 0.0f});
        return Mix(Mix(SrgbColor(235, 215, 170), SrgbColor(130, 118, 108), Ramp(0.45f, 0.65f, height)),
                   SrgbColor(100, 140, 60), Ramp(0.8f, 1.1f, height));
    };
    return Dress(Bend(96, 96, ground), {.roughness = 0.9f, .baseColorMap = {.texture = Paint(cover)}});
}

NodePtr MakeLighthouse()
{
    const auto taper = [](float u, float v) {
        return Around(-gTurn * u, 0.3f + 0.2f * v, 2.8f * (1.0f - v)).ToFloat3();
    };
    const auto stripes = [](float, float v) {
        return Fraction(2.5f * v) < 0.5f ? SrgbColor(245, 240, 230) : SrgbColor(205, 45, 40);
    };
    const MetallicRoughnessMaterial iron{.baseColor = SrgbColor(45, 48, 55)};
    auto tower = Make<Node>();
    Place(*tower, Dress(Bend(32, 1, taper), {.baseColorMap = {.texture = Paint(stripes)}}));
    Place(*tower, Dress(StandardMesh::Cylinder(0.44f, 0.08f), iron), {0.0f, 2.84f, 0.0f});
    Place(*tower, Dress(StandardMesh::Cylinder(0.2f, 0.34f), {.emissive = {9.0f, 6.0f, 2.0f}}), {0.0f, 3.05f, 0.0f});
    Place(*tower, Dress(StandardMesh::Sphere(0.3f), iron), {0.0f, 3.28f, 0.0f})->SetScale({1.0f, 0.5f, 1.0f});
    return tower;
}

class Water : public WindowApplication3
{
public:
    Water() : WindowApplication3({.name = "Water", .summary = "Water that reflects, refracts and knows its depth."}) {}

private:
    void OnInitialize() override
    {
        ForwardSettings& settings = GetPipeline().settings;
        settings.environment = PaintSunset(GetRenderer(), {-1.0f, 0.25f, -0.15f});
        settings.environmentIntensity = 1.4f;
        settings.shadows = {.cascades = 1, .distance = 30.0f, .resolution = 1024};
        settings.occlusion.enabled = false;
        mMirror.settings = settings;
        mMirror.settings.toneMapping = ToneMapping::Off; // the water wants radiance
        settings.bloom = 0.05f;

        Place(GetScene(), mLand);
        Place(*mLand, MakeIsland());
        Place(*mLand, MakeLighthouse(), {0.0f, 1.4f, 0.0f});

        mWater = MetallicRoughnessEffect::CreateInstance(
            {.baseColor = SrgbColor(10, 85, 110), .specular = {.strength = 0.0f}});
        mWater->SetEffect(LoadEffect("Water.wmfx"));
        mWater->SetTechnique("Refractive");
        PlaceFlat(GetScene(), Dress(StandardMesh::Disk(900.0f, {.rows = 8}), mWater))->SetCastsShadows(false);

        // The mirror's camera copies these before the frame is drawn.
        fitClipPlanes = false;
        GetCamera().SetClipDistances(0.1f, 2000.0f);
        LookAt({1.0f, 2.6f, 15.0f}, {-2.0f, 0.6f, 0.0f});
    }

    void OnResize(Extent size) override
    {
        mPicture = Make<RenderTarget>(
            RenderTargetOptions{.width = size.width, .height = size.height, .colors = {TextureFormat::RGBA16F}});
        mWater->SetTexture("mirrored", mPicture->GetColorTexture());
    }

    void OnDraw() override
    {
        GetScene().Update();
        mMirrorCamera->SetMirrorOf(GetCamera(), HPlane::FromNormal({0.0f, 1.0f, 0.0f}, {}));
        GetRenderer().Enable(mPicture);
        mMirror.Draw(GetRenderer(), *mLand, mMirrorCamera);
        GetRenderer().Disable(mPicture);
        WindowApplication3::OnDraw();
    }

    NodePtr mLand = Make<Node>();
    VisualEffectInstancePtr mWater;
    ForwardPipeline mMirror;
    CameraPtr mMirrorCamera = Make<Camera>();
    RenderTargetPtr mPicture;
};
} // namespace

int main(int argc, char** argv)
{
    return Water().Run(argc, argv);
}
