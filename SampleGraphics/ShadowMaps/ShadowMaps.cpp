// Shadows from the sun's cascades, a spot light and a point light, and a picture thrown by a Projector. 1, 2 and 3
// switch the three lights' shadows.
#include "../Common/Props.h"

#include <Wildmere/Applications.h>

namespace
{
using namespace wm;
using namespace wm::samples;

/// A rose window.
Float4 GetGlassColor(float u, float v)
{
    const float rings = 6.4f * std::hypot(u - 0.5f, v - 0.5f);
    const float panes = 6.0f * (std::floor(rings) + 1.0f);
    const float round = panes * (0.5f + std::atan2(v - 0.5f, u - 0.5f) / gTurn);
    const auto inside = [](float t) { return Ramp(0.48f, 0.42f, std::abs(Fraction(t) - 0.5f)); };
    const Float4 glass = Rainbow(2.0f * std::floor(round) / panes + 0.3f * std::floor(rings));
    return Mix(Float4{0.0f, 0.0f, 0.0f, 1.0f}, glass, rings < 3.0f ? inside(rings) * inside(round) : 0.0f);
}

class ShadowMaps : public WindowApplication3
{
public:
    ShadowMaps()
        : WindowApplication3({.name = "ShadowMaps", .summary = "Sun, spot and point shadows, and a projected texture."})
    {
    }

private:
    void OnInitialize() override
    {
        Node& scene = GetScene();
        ForwardSettings& settings = GetPipeline().settings;
        AddStage(scene, settings);
        settings.shadows.cascades = 4;
        settings.shadows.distance = 50.0f;
        settings.environmentIntensity = 0.08f;
        settings.bloom = 0.04f;

        const MetallicRoughnessMaterial stone{.baseColor = SrgbColor(225, 220, 210), .roughness = 0.8f};
        const VisualPtr column =
            Dress(StandardMesh::Cylinder(0.22f, 3.0f, StandardMesh::Ends::Closed, {.columns = 24}), stone);
        for (int row = 0; row < 12; ++row)
            for (const float x : {-5.2f, 5.2f})
                Place(scene, Clone(column), {x, 1.5f, -1.5f - 2.5f * static_cast<float>(row)});
        const VisualPtr post = Dress(StandardMesh::Box({0.06f, 0.35f, 0.06f}), stone);
        for (std::uint32_t i = 0; i < 10; ++i)
            Place(scene, Clone(post), APoint{-2.6f, 0.0f, 1.5f} + Around(gTurn * Middle(i, 10), 0.8f, 0.35f));
        mKnot = Place(scene, Dress(MakeKnot(), stone), {2.8f, 1.1f, 1.2f});

        mSun = Place(scene, Make<LightNode>(), {}, HQuaternion::LookAlong({0.8f, -0.5f, -0.1f}));
        mSun->GetLight()->color = {0.55f, 0.7f, 1.0f};
        mSun->GetLight()->intensity = 2.6f;

        mSpot = Place(scene, Make<LightNode>(Make<Light>(LightType::Spot)), {4.2f, 5.0f, 0.6f},
                      HQuaternion::LookAlong({-1.4f, -3.9f, 0.6f}));
        mSpot->GetLight()->color = {0.7f, 1.0f, 0.85f};
        mSpot->GetLight()->intensity = 230.0f;
        mSpot->GetLight()->innerAngle = Degrees(16.0f);
        mSpot->GetLight()->outerAngle = Degrees(20.0f);
        mSpot->GetLight()->castsShadows = true;

        mLamp = Place(scene, MakeLamp({1.0f, 0.5f, 0.18f}, 28.0f));
        mLamp->GetLight()->range = 5.0f;
        mLamp->GetLight()->castsShadows = true;

        AddProjection(stone);
        LookAt({0.0f, 4.6f, 9.6f}, {0.0f, 0.8f, 0.0f});
    }

    void AddProjection(const MetallicRoughnessMaterial& material)
    {
        const auto screen = MetallicRoughnessEffect::CreateInstance(material);
        screen->SetEffect(LoadEffect("Slide.wmfx"));
        screen->SetTexture("slide", Paint(GetGlassColor));
        screen->SetConstant("slideFromModel", Make<ProjectorMatrixConstant>(mProjector));
        screen->SetConstant("projectorPosition", Make<ProjectorWorldPositionConstant>(mProjector));
        mProjector->SetPerspective(Degrees(32.0f), 1.0f, 0.1f, 20.0f);
        Place(GetScene(), Dress(StandardMesh::Box({2.0f, 1.6f, 0.1f}), screen), {0.0f, 1.6f, -3.0f});
        Place(GetScene(), Dress(StandardMesh::Sphere(0.7f), screen), {0.0f, 1.6f, -3.0f});
    }

    void OnUpdate(const FrameTime& frame) override
    {
        const auto time = static_cast<float>(frame.seconds);
        mKnot->SetRotate(Yaw(0.4f * time) * Pitch(-0.9f));
        mLamp->SetTranslate(APoint{-2.6f, 0.0f, 1.5f} + Around(time, 0.2f, 0.85f));
        mProjector->LookAt({0.0f, 1.6f, 2.0f}, {0.3f * std::sin(time), 1.6f, -3.0f},
                           {std::sin(0.2f * time), std::cos(0.2f * time), 0.0f});
        for (const auto& [key, node] : {std::pair{Key::Digit1, mSun}, {Key::Digit2, mSpot}, {Key::Digit3, mLamp}})
        {
            if (GetInput().WasPressed(key))
                node->GetLight()->castsShadows = !node->GetLight()->castsShadows;
        }
    }

    VisualPtr mKnot;
    LightNodePtr mSun, mSpot, mLamp;
    ProjectorPtr mProjector = Make<Projector>();
};
} // namespace

int main(int argc, char** argv)
{
    return ShadowMaps().Run(argc, argv);
}
