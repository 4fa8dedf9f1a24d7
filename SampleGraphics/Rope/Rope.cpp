// A rope with lanterns on it, between a post and a crank that swings it. It is a row of masses and springs, whose
// particles are the control points of the tube that is drawn.
#include "../Common/Floor.h"
#include "../Common/Props.h"

#include <Wildmere/Applications.h>
#include <Wildmere/Mathematics/Curves/BSplineCurve.h>
#include <Wildmere/Physics/Particles/MassSpring.h>

namespace
{
using namespace wm;
using namespace wm::samples;

constexpr std::uint32_t gKnots = 41, gLanternEvery = 8;
constexpr float gKnotMass = 0.03f, gThickness = 0.035f;
constexpr Float3 gHook{-2.6f, 2.6f, 0.0f}, gAxle{2.6f, 2.2f, 0.0f};

Float3 GetHandle(double seconds)
{
    const auto angle = static_cast<float>(3.4 * seconds);
    return gAxle + Float3{0.0f, std::cos(angle), std::sin(angle)} * 0.3f;
}

class Rope : public WindowApplication3
{
public:
    Rope() : WindowApplication3({.name = "Rope", .summary = "A swinging rope. Space lets it go, or ties it again."}) {}

private:
    void OnInitialize() override
    {
        AddStage(GetScene(), GetPipeline().settings);
        GetPipeline().settings.sky = false;
        GetPipeline().settings.environmentIntensity = 0.45f;
        GetRenderer().SetClearColor({0.012f, 0.017f, 0.03f, 1.0f});

        const MetallicRoughnessMaterial wood{.baseColor = SrgbColor(120, 78, 48), .roughness = 0.7f};
        for (const Float3& top : {gHook, gAxle + Float3{0.09f, 0.0f, 0.0f}})
            Place(GetScene(), Dress(StandardMesh::Cylinder(0.07f, top.y + 0.15f), wood),
                  {top.x, top.y / 2 + 0.075f, 0});
        Place(
            GetScene(),
            Dress(StandardMesh::Cylinder(0.36f, 0.05f), {.baseColor = gGoldColor, .metallic = 1.0f, .roughness = 0.4f}),
            APoint(gAxle), HQuaternion::FromAxisAngle({0.0f, 0.0f, 1.0f}, gPi / 2.0f));
        const auto twist = [](float u, float v) {
            return Mix(SrgbColor(96, 70, 40), SrgbColor(214, 184, 130), std::sin(gPi * Fraction(3.0f * (u + v))));
        };
        mTube =
            Place(GetScene(),
                  Dress(Make<TriMesh>(),
                        {.roughness = 0.9f,
                         .baseColorMap = {.texture = Paint(twist), .sampler = gTrilinear, .scale = {1.0f, 22.0f}}}));
        Tie();
        for (std::uint32_t knot = gLanternEvery; knot + 1 < gKnots; knot += gLanternEvery)
        {
            const Float4 color = Rainbow(0.07f * static_cast<float>(knot) - 0.5f);
            mLanterns.push_back(Place(GetScene(), MakeLamp({color.x, color.y, color.z}, 9.0f, 0.09f)));
        }
        LookAt({-1.6f, 2.1f, 5.6f}, {0.0f, 1.35f, 0.0f});
    }

    void Tie()
    {
        std::vector<Float3> points;
        for (std::uint32_t knot = 0; knot < gKnots; ++knot)
        {
            const float share = static_cast<float>(knot) / (gKnots - 1);
            points.push_back(Mix(gHook, GetHandle(0.0), share) - Float3{0.0f, 4.4f * share * (1.0f - share), 0.0f});
        }
        mRope =
            MassSpringCurve3(points, {.mass = gKnotMass, .stiffness = 8e3f, .bendStiffness = 40.0f, .damping = 6.0f});
        for (std::uint32_t knot = gLanternEvery; knot < gKnots; knot += gLanternEvery)
            mRope->SetMass(knot, 0.25f);
        mRope->Pin(0);
        mRope->Pin(gKnots - 1);
        mRope->gravity = {0.0f, -9.81f, 0.0f};
        mRope->drag = 0.8f;
        StandOnFloor(*mRope, gThickness);
        for (int step = 0; step < 50; ++step) // so that it is swinging in the first frame
            Advance(0.05f);
    }

    [[nodiscard]] bool IsTied() const { return std::isinf(mRope->GetMasses().back()); }

    void Advance(float seconds)
    {
        // A pinned particle keeps its velocity, and so it is led to where the handle will be.
        if (IsTied())
            mRope->SetVelocity(gKnots - 1,
                               (GetHandle(mRope->GetTime() + seconds) - mRope->GetPositions().back()) / seconds);
        mRope->Step(seconds);
    }

    void OnUpdate(const FrameTime& frame) override
    {
        if (GetInput().WasPressed(Key::Space))
        {
            if (IsTied())
                mRope->SetMass(gKnots - 1, gKnotMass);
            else
                Tie();
        }
        Advance(std::clamp(static_cast<float>(frame.step), 1e-3f, 0.05f));

        const std::span<const Float3> knots = mRope->GetPositions();
        const BSplineCurve3<float> curve({knots.begin(), knots.end()}, BSplineBasis::Open(gKnots, 3));
        TessellateTube(*mTube, curve, gThickness, {.along = {160, CurveSpacing::Length}, .sides = 10});
        for (std::size_t i = 0; i < mLanterns.size(); ++i)
            mLanterns[i]->SetTranslate(APoint(knots[(i + 1) * gLanternEvery]));
    }

    std::optional<MassSpringCurve3> mRope;
    VisualPtr mTube;
    std::vector<LightNodePtr> mLanterns;
};
} // namespace

int main(int argc, char** argv)
{
    return Rope().Run(argc, argv);
}
