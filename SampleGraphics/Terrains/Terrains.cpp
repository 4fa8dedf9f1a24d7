// A flight over endless terrain, whose pages are made round the camera and dropped behind it.
#include "../Common/Props.h"

#include <Wildmere/Applications.h>

namespace
{
using namespace wm;
using namespace wm::samples;

class Mountains final : public HeightSource
{
public:
    [[nodiscard]] float GetHeight(std::int32_t column, std::int32_t row) const override
    {
        const Float3 place = Float3{static_cast<float>(column), 0.0f, static_cast<float>(row)} * 0.009f;
        float ridges = 0.0f;
        for (int octave = 0; octave < 5; ++octave)
        {
            const float fineness = std::pow(2.1f, static_cast<float>(octave));
            const Float3 turned = (Yaw(static_cast<float>(octave)) * AVector(place)).ToFloat3();
            ridges += (1.0f - std::abs(2.0f * Noise(turned * fineness) - 1.0f)) / fineness;
        }
        return std::max(0.36f * ridges * ridges * Ramp(0.1f, 0.9f, Noise(place * 0.45f)), 0.03f);
    }
};

class Terrains : public WindowApplication3
{
public:
    Terrains()
        : WindowApplication3({.name = "Terrains",
                              .summary = "Endless paged terrain. WASD fly, Space stops, and T shows the triangles."})
    {
        commandLine.AddPositional("[HEIGHTS]", mImage, "An image to repeat, in place of the computed mountains");
    }

private:
    void OnInitialize() override
    {
        constexpr float range = 2600.0f;
        ForwardSettings& settings = GetPipeline().settings;
        settings.shadows = {.cascades = 2, .distance = 900.0f, .resolution = 1024};
        settings.occlusion.enabled = false;
        settings.fog = {.density = 0.0009f, .color = {0.5f, 0.6f, 0.74f}, .falloff = 0.006f};

        const VisualEffectInstancePtr ground =
            MetallicRoughnessEffect::CreateInstance({.specular = {.strength = 0.2f}});
        ground->SetEffect(LoadEffect("Highlands.wmfx"));
        const HeightSourcePtr heights =
            mImage.empty() ? HeightSourcePtr(Make<Mountains>()) : Make<HeightMap>(mImage, HeightEdges::Repeat);
        mTerrain =
            Place(GetScene(), Make<Terrain>(heights, ground,
                                            TerrainOptions{.spacing = 5.0f, .heightScale = 260.0f, .range = range}));
        mTerrain->cameras = {GetSharedCamera()};

        // Pages come and go beyond the far plane, even at the picture's corners.
        fitClipPlanes = false;
        GetCamera().SetPerspective(Degrees(45.0f), GetCamera().GetAspect(), 1.0f, 0.72f * range);
        SetCameraRig(std::make_unique<FlyRig>());
        const APoint start = mTerrain->FindGround({900.0f, 0.0f, 300.0f})->point + AVector(0.0f, 110.0f, 0.0f);
        LookAt(start, start + AVector(0.0f, -22.0f, -150.0f));
        mTerrain->WaitForPages();
    }

    void OnUpdate(const FrameTime& frame) override
    {
        mIsCruising = mIsCruising != GetInput().WasPressed(Key::Space);
        if (GetInput().WasPressed(Key::T))
            mTerrain->SetOverrideStates(mTerrain->GetOverrideStates().wire ? OverrideStates()
                                                                           : OverrideStates{.wire = WireState{true}});
        const AVector ahead = GetCamera().GetDirection();
        APoint eye = GetCamera().GetPosition() +
                     AVector(ahead.x, 0.0f, ahead.z) * (mIsCruising ? 40.0f * static_cast<float>(frame.step) : 0.0f);
        if (const std::optional<GroundPoint> ground = mTerrain->FindGround(eye))
            eye.y = std::max(eye.y, ground->point.y + 12.0f);
        GetCamera().SetPosition(eye);
    }

    std::filesystem::path mImage;
    TerrainPtr mTerrain;
    bool mIsCruising = true;
};
} // namespace

int main(int argc, char** argv)
{
    return Terrains().Run(argc, argv);
}
