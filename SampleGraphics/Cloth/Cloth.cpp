// Three flags in a gusty wind. Each is a sheet of masses and springs, whose particles are the control points of the
// surface that is drawn.
#include "../Common/Props.h"

#include <Wildmere/Applications.h>
#include <Wildmere/Mathematics/Curves/BSplineRectangle.h>
#include <Wildmere/Physics/Particles/MassSpring.h>

namespace
{
using namespace wm;
using namespace wm::samples;

constexpr std::uint32_t gColumns = 22, gRows = 14;
constexpr float gSpacing = 0.1f;              ///< Metres.
constexpr float gPatch = gSpacing * gSpacing; ///< The area that a particle stands for.
constexpr float gPoleHeight = 4.0f, gAirDensity = 1.2f;

MassSpringSurface3 Weave(const Float3& top)
{
    std::vector<Float3> points;
    for (std::uint32_t row = 0; row < gRows; ++row)
    {
        for (std::uint32_t column = 0; column < gColumns; ++column)
            points.push_back(top + Float3{static_cast<float>(column), -static_cast<float>(row), 0.0f} * gSpacing);
    }
    MassSpringSurface3 cloth(
        {gColumns, gRows}, points,
        {.mass = 0.2f * gPatch, .stiffness = 300.0f, .shearStiffness = 12.0f, .bendStiffness = 0.5f, .damping = 0.15f});
    for (std::uint32_t row = 0; row < gRows; ++row)
        cloth.Pin(cloth.GetParticle({0, row}));
    cloth.gravity = {0.0f, -9.81f, 0.0f};
    return cloth;
}

/// The air presses on the cloth as the square of its speed through it, and rubs along it far less.
void Blow(const ParticleSystem3::Moment& moment, std::span<const Float3> winds, std::span<Float3> forces)
{
    const auto& at = moment.positions;
    for (std::size_t i = 0; i < forces.size(); ++i)
    {
        const std::size_t column = i % gColumns;
        const Float3 across = at[column + 1 < gColumns ? i + 1 : i] - at[column > 0 ? i - 1 : i];
        const Float3 down = at[i + gColumns < at.size() ? i + gColumns : i] - at[i >= gColumns ? i - gColumns : i];
        const Float3 normal = Normalize(Cross(across, down));
        const Float3 air = winds[i] - moment.velocities[i];
        const float through = Dot(air, normal);
        forces[i] += (normal * (through * std::abs(through)) + air * (0.035f * Length(air))) * (gAirDensity * gPatch);
    }
}

struct Flag
{
    MassSpringSurface3 cloth;
    VisualPtr visual;
};

class Cloth : public WindowApplication3
{
public:
    Cloth() : WindowApplication3({.name = "Cloth", .summary = "Flags in the wind. Space stills it."}) {}

private:
    void OnInitialize() override
    {
        ForwardSettings& settings = GetPipeline().settings;
        settings.environment = PaintSunset(GetRenderer(), {-0.8f, 0.22f, 0.6f});
        settings.shadows = {.cascades = 1, .distance = 14.0f};
        settings.occlusion.enabled = false;
        Raise({-3.9f, 0.0f, -1.8f}, SrgbColor(20, 110, 170));
        Raise({-1.3f, 0.0f, 0.0f}, SrgbColor(200, 40, 44));
        Raise({1.1f, 0.0f, -1.5f}, SrgbColor(24, 130, 90));
        for (int step = 0; step < 40; ++step) // so that they are flying in the first frame
            Advance(0.05f);
        LookAt({0.6f, 2.5f, 4.8f}, {0.0f, 3.1f, 0.0f});
    }

    void Raise(const APoint& foot, const Float4& color)
    {
        const MetallicRoughnessMaterial brass{.baseColor = gGoldColor, .metallic = 1.0f, .roughness = 0.35f};
        Place(GetScene(), Dress(StandardMesh::Cylinder(0.03f, 2.0f * gPoleHeight), brass), foot);
        Place(GetScene(), Dress(StandardMesh::Sphere(0.07f), brass), foot + AVector(0.0f, gPoleHeight, 0.0f));
        const auto dye = [&](float u, float v) {
            const float ring = std::abs(Length(Float2{1.6f * (u - 0.4f), v - 0.5f}) - 0.22f);
            const float stripe = std::abs(std::abs(v - 0.5f) - 0.41f);
            return Mix(SrgbColor(244, 232, 200), color, Ramp(0.03f, 0.036f, std::min(ring, 1.5f * stripe)));
        };
        const auto visual = Dress(Make<TriMesh>(), {.roughness = 0.8f,
                                                    .baseColorMap = {Paint(dye), gTrilinear},
                                                    .doubleSided = true,
                                                    .sheen = {.color = {0.2f, 0.2f, 0.2f}, .roughness = 0.5f}});
        Flag& flag = mFlags.emplace_back(
            Flag{Weave((foot + AVector(0.0f, gPoleHeight - 0.1f, 0.0f)).ToFloat3()), Place(GetScene(), visual)});
        flag.cloth.addForces = [this](const auto& moment, std::span<Float3> forces) { Blow(moment, mWinds, forces); };
    }

    void Advance(float seconds)
    {
        for (auto& [cloth, visual] : mFlags)
        {
            mWinds.clear();
            for (const Float3& place : cloth.GetPositions())
            {
                const Float3 upwind = place * 1.3f - Float3{6.0f * static_cast<float>(cloth.GetTime()), 0.0f, 0.0f};
                const Float3 gust{7.0f + 3.0f * Noise(upwind * 0.2f), 0.6f, 7.0f * (Noise(upwind) - 0.5f)};
                mWinds.push_back(mIsWindy ? gust : Float3{});
            }
            cloth.Step(seconds);
        }
    }

    void OnUpdate(const FrameTime& frame) override
    {
        mIsWindy = mIsWindy != GetInput().WasPressed(Key::Space);
        Advance(std::min(static_cast<float>(frame.step), 0.05f));
        for (const auto& [cloth, visual] : mFlags)
        {
            const BSplineRectangle<float> surface({cloth.GetPositions().begin(), cloth.GetPositions().end()},
                                                  BSplineBasis::Open(gColumns, 3), BSplineBasis::Open(gRows, 3));
            TessellateSurface(*visual, surface, {.columns = 60, .rows = 36});
        }
    }

    std::vector<Flag> mFlags;
    std::vector<Float3> mWinds; ///< At each particle of the flag that is being stepped.
    bool mIsWindy = true;
};
} // namespace

int main(int argc, char** argv)
{
    return Cloth().Run(argc, argv);
}
