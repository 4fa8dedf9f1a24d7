// A boulder knocks a stack of crates off a hilltop. Bullet does the contacts, and BulletWorld.h joins it to the scene.
#include "../Common/Props.h"
#include "BulletWorld.h"

#include <Wildmere/Applications.h>

namespace
{
using namespace wm;
using namespace wm::samples;

constexpr std::int32_t gSamples = 257;
constexpr float gSpacing = 0.5f, gSummit = 3.0f;

/// A flat hilltop in the middle of a bowl.
class Knoll final : public HeightSource
{
public:
    [[nodiscard]] float GetHeight(std::int32_t column, std::int32_t row) const override
    {
        const Int2 offset{column - gSamples / 2, row - gSamples / 2};
        const Float3 place = Float3{static_cast<float>(offset.x), 0.0f, static_cast<float>(offset.y)} * gSpacing;
        const float away = Length(place);
        const float rough = Clouds(place * 0.12f) * (1.6f + 16.0f * Ramp(14.0f, 55.0f, away));
        return Mix(gSummit, rough, Ramp(2.6f, 9.0f, away));
    }

    [[nodiscard]] std::optional<HeightSize> GetSize() const override { return HeightSize{gSamples, gSamples}; }
};

class TumblingStack : public WindowApplication3
{
public:
    TumblingStack()
        : WindowApplication3({.name = "TumblingStack", .summary = "Crates on terrain, by Bullet. Space starts again."})
    {
    }

private:
    void OnInitialize() override
    {
        ForwardSettings& settings = GetPipeline().settings;
        settings.shadows = {.cascades = 2, .distance = 40.0f};
        settings.fog = {.density = 0.008f, .color = {0.5f, 0.6f, 0.74f}};
        const auto turf = [](float u, float v) {
            const Float3 place{std::abs(u - 0.5f) * 30.0f, 0.0f, std::abs(v - 0.5f) * 30.0f}; // mirrored, so it tiles
            return Mix(SrgbColor(62, 96, 40), SrgbColor(134, 140, 72), Clouds(place));
        };
        const auto grass = MetallicRoughnessEffect::CreateInstance(
            {.roughness = 1.0f, .baseColorMap = {Paint(turf), gTrilinear}, .specular = {.strength = 0.1f}});
        constexpr float half = gSpacing * (gSamples - 1) / 2.0f;
        mTerrain = Place(GetScene(),
                         Make<Terrain>(Make<Knoll>(), grass, TerrainOptions{.spacing = gSpacing, .textureSize = 14.0f}),
                         {-half, 0.0f, -half});
        mTerrain->WaitForPages();

        const auto planks = [](float u, float v) {
            const float rim = std::max(std::abs(u - 0.5f), std::abs(v - 0.5f));
            const float grain = Noise({3.0f * u, 60.0f * v, std::floor(5.0f * v)});
            const bool isGap = std::abs(rim - 0.39f) < 0.008f || (rim < 0.39f && Fraction(5.0f * v) < 0.05f);
            return isGap ? SrgbColor(70, 44, 24) : Mix(SrgbColor(170, 116, 62), SrgbColor(214, 166, 104), grain);
        };
        mCrate = Dress(StandardMesh::Box({0.3f, 0.3f, 0.3f}), {.roughness = 0.8f, .baseColorMap = {Paint(planks)}});
        Build();
        for (int frame = 0; frame < 7; ++frame) // so that they are tumbling in the first frame
            mWorld->Advance(0.125f);
        LookAt({6.2f, 6.0f, 5.6f}, {0.0f, 4.1f, -0.8f});
    }

    void Build()
    {
        if (mProps)
            GetScene().DetachChild(*mProps);
        mProps = Place(GetScene(), Make<Node>());
        mWorld = std::make_unique<BulletWorld>();
        mWorld->AddTerrain(*mTerrain);
        constexpr int height = 7;
        for (int row = 0; row < height; ++row)
        {
            for (int column = 0; column < height - row; ++column)
            {
                const float across = 0.32f * static_cast<float>(2 * column + row + 1 - height);
                const APoint place{across, gSummit + 0.305f + 0.605f * static_cast<float>(row), 0.0f};
                mWorld->AddSolid(Place(*mProps, Clone(mCrate), place), 200.0f);
            }
        }
        const auto boulder = Dress(StandardMesh::Icosahedron(0.6f), {.baseColor = SrgbColor(110, 112, 120)});
        btRigidBody& body = mWorld->AddSolid(Place(*mProps, boulder, {0.3f, gSummit + 2.0f, 4.0f}), 2500.0f);
        body.setLinearVelocity({-0.3f, 2.0f, -7.0f});
        body.setAngularVelocity({-6.0f, 1.0f, 0.0f});
    }

    void OnUpdate(const FrameTime& frame) override
    {
        if (GetInput().WasPressed(Key::Space))
            Build();
        mWorld->Advance(static_cast<float>(frame.step));
    }

    TerrainPtr mTerrain;
    VisualPtr mCrate;
    NodePtr mProps;
    std::unique_ptr<BulletWorld> mWorld;
};
} // namespace

int main(int argc, char** argv)
{
    return TumblingStack().Run(argc, argv);
}
