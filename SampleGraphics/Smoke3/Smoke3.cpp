// Two plumes of smoke rise around a ball. A step of the same image lights the volume, and a box marches rays through
// it.
#include "../Common/Fluid.h"
#include "../Common/Props.h"

#include <Wildmere/Applications.h>

namespace
{
using namespace wm;
using namespace wm::samples;

constexpr std::uint32_t gWidth = 32, gHeight = 44;
constexpr float gCell = 0.1f; ///< Metres.
constexpr Float3 gHalfSize = Float3{gWidth, gHeight, gWidth} * (gCell / 2.0f);
constexpr Float3 gBall{16.0f, 29.0f, 16.0f}; ///< In cells, from the top.
constexpr float gBallRadius = 4.0f;

TexturePtr PaintObstacle()
{
    auto mask = Make<Texture3D>(TextureFormat::R8, gWidth, gHeight, gWidth);
    for (std::uint32_t i = 0; i < gWidth * gHeight * gWidth; ++i)
    {
        const auto [x, y, z] = std::array{i % gWidth, i / gWidth % gHeight, i / gWidth / gHeight};
        const Float3 place{Middle(x, 1), Middle(y, 1), Middle(z, 1)};
        mask->SetTexel({Length(place - gBall) < gBallRadius ? 0.0f : 1.0f}, x, y, z);
    }
    return mask;
}

class Smoke3 : public WindowApplication3
{
public:
    Smoke3() : WindowApplication3({.name = "Smoke3", .summary = "A 3D fluid on the GPU.", .samples = 1}) {}

private:
    void OnInitialize() override
    {
        mFluid.emplace(GetRenderer(), FluidOptions{.size = {gWidth, gHeight, gWidth},
                                                   .mask = PaintObstacle(),
                                                   .buoyancy = 24.0f,
                                                   .confinement = 7.0f,
                                                   .fading = 0.2f});
        for (int step = 0; step < 40; ++step) // so that the first frame has smoke in it
            Advance(0.11f);

        ForwardSettings& settings = GetPipeline().settings;
        AddStage(GetScene(), settings);
        settings.environment = Environment::CreateDefault(GetRenderer());
        settings.environmentIntensity = 0.35f;
        settings.sky = false;
        settings.fxaa = true;
        settings.occlusion.enabled = false;
        settings.toneMapping = ToneMapping::Aces;
        GetRenderer().SetClearColor({settings.fog.color.x, settings.fog.color.y, settings.fog.color.z, 1.0f});
        Place(GetScene(),
              Dress(StandardMesh::Sphere(gCell * gBallRadius),
                    {.baseColor = gGoldColor, .metallic = 1.0f, .roughness = 0.3f}),
              {0.0f, gCell * (gHeight - gBall.y), 0.0f});

        mDraw = LoadEffect("VolumeSmoke.wmfx")->CreateInstance();
        mDraw->SetConstant("halfSize", gHalfSize);
        mDraw->SetConstant("toSun", settings.environment->sun.value_or(Environment::Sun()).toSun);
        mLight = Clone(mDraw);
        mLight->SetTechnique("Light");
        Place(GetScene(), Dress(StandardMesh::Box(gHalfSize), mDraw), {0.0f, gHalfSize.y, 0.0f});
        LookAt({5.4f, 2.9f, 3.6f}, {0.0f, 2.15f, 0.0f});
    }

    void OnUpdate(const FrameTime& frame) override
    {
        Advance(std::min(static_cast<float>(frame.step), 0.1f));
        ImageProcessing& smoke = mFluid->GetSmoke();
        smoke.Step(mLight, {.fields = {"carried"}}); // which is spare between the fluid's steps
        smoke.Supply(*mDraw, "image", "carried");
    }

    void Advance(float seconds)
    {
        mSeconds += seconds;
        const std::array<Float4, 2> colors{{{1.0f, 0.28f, 0.07f, 1.0f}, {0.15f, 0.45f, 1.0f, 1.0f}}};
        for (std::size_t i = 0; i < colors.size(); ++i)
        {
            const Float3 outward = Around(0.5f * mSeconds + gPi * static_cast<float>(i), 1.0f, 0.0f).ToFloat3();
            const AVector gust = Around(6.0f * mSeconds + static_cast<float>(i), 5.0f, -10.0f);
            mFluid->sources[i] = {.place = Float3{gBall.x, gHeight - 3.0f, gBall.z} + outward * 5.5f,
                                  .radius = 3.6f,
                                  .velocity = gust.ToFloat3(),
                                  .smoke = colors[i]};
        }
        mFluid->Step(seconds);
    }

    std::optional<Fluid> mFluid;
    float mSeconds = 0.0f;
    VisualEffectInstancePtr mDraw, mLight;
};
} // namespace

int main(int argc, char** argv)
{
    return Smoke3().Run(argc, argv);
}
