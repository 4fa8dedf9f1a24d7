// Ten thousand shards circle a sculpture at sunset, over a polished floor and among lanterns. Each shard is an ordinary
// visual that the program moves by itself, and the renderer makes a few draw calls of them all in each pass: press F1
// to see how many.
#include "../Common/Props.h"

#include <Wildmere/Applications.h>

namespace
{
using namespace wm;
using namespace wm::samples;

constexpr std::size_t gShardCount = 10'000;
constexpr APoint gHeart{0.0f, 3.0f, 0.0f};
constexpr std::array gGlows{Float3{1.0f, 0.36f, 0.08f}, Float3{0.08f, 0.62f, 1.0f}, Float3{0.95f, 0.12f, 0.55f}};

/// Numbers that fill 0..1 evenly as `index` rises, and are the same on every machine.
float Scatter(std::size_t index, double irrational)
{
    return static_cast<float>(std::fmod(static_cast<double>(index) * irrational, 1.0));
}

/// Dark stone, with the joints of its tiles inlaid.
VisualPtr MakeFloor()
{
    const auto inlay = [](float u, float v) {
        const float joint = Ramp(0.488f, 0.494f, std::max(std::abs(u - 0.5f), std::abs(v - 0.5f)));
        return Mix(SrgbColor(34, 40, 58), SrgbColor(150, 120, 80), joint);
    };
    return Dress(StandardMesh::Disk(300.0f, {.rows = 8}), {.roughness = 0.45f,
                                                           .baseColorMap = {.texture = Paint(inlay),
                                                                            .sampler = gTrilinear,
                                                                            .rotation = gPi / 4.0f,
                                                                            .scale = {300.0f, 300.0f}},
                                                           .specular = {.strength = 0.1f}});
}

VisualPtr MakeMarble()
{
    const auto veins = [](float u, float v) {
        const float wave = std::sin(gTurn * 3.0f * u + 9.0f * v) + 0.5f * std::sin(gTurn * 7.0f * u - 23.0f * v);
        const float vein = std::pow(0.5f + 0.5f * std::sin(34.0f * v + 2.2f * wave * std::sin(gPi * v)), 6.0f);
        return Float4{0.85f, 0.83f, 0.80f, 1.0f} * (1.0f - vein) + Float4{0.04f, 0.12f, 0.22f, 1.0f} * vein;
    };
    return Dress(StandardMesh::Sphere(1.0f), {.baseColorMap = {.texture = Paint(veins, TextureFormat::RGBA8Srgb, 512)},
                                              .clearcoat = {.strength = 1.0f}});
}

class Showcase : public WindowApplication3
{
public:
    Showcase() : WindowApplication3({.name = "Showcase", .summary = "Ten thousand moving objects under moving lights."})
    {
    }

private:
    void OnInitialize() override
    {
        ForwardSettings& settings = GetPipeline().settings;
        settings.environment = PaintSunset(GetRenderer(), {-0.52f, 0.06f, -1.0f});
        settings.environmentIntensity = 0.33f;
        settings.shadows = {.cascades = 1, .distance = 36.0f};
        settings.occlusion.enabled = false;
        settings.fog = {.density = 0.006f, .color = {0.25f, 0.1f, 0.08f}, .falloff = 0.6f};
        settings.bloom = 0.07f;
        settings.toneMapping = ToneMapping::Aces;
        LookAt({0.0f, 1.7f, 12.6f}, {0.0f, 2.35f, 0.0f});

        const VisualPtr floor = PlaceFlat(GetScene(), MakeFloor());
        floor->SetCastsShadows(false);
        GetScene().SetGlobalEffect(
            Make<PlanarReflectionEffect>(std::vector<PlanarReflectionEffect::Plane>{{floor, 0.4f}}));
        AddColonnade();
        AddSculpture();
        AddShards();
        AddLights();
    }

    void OnUpdate(const FrameTime& frame) override
    {
        const auto time = static_cast<float>(frame.seconds);
        HQuaternion gimbal;
        for (std::size_t i = 0; i < mRings.size(); ++i)
        {
            const auto n = static_cast<float>(i);
            gimbal = gimbal * HQuaternion::FromAxisAngle(Around(n * gPi / 2.0f, 1.0f, 0.3f), 0.7f + 0.3f * time);
            mRings[i]->SetRotate(gimbal);
        }
        for (std::size_t i = 0; i < mLamps.size(); ++i)
        {
            const float angle = 0.35f - 0.4f * time + gTurn * static_cast<float>(i) / 3.0f;
            mLamps[i]->SetTranslate(gHeart + Around(angle, 3.0f, 0.4f + 0.9f * std::sin(2.0f * angle)));
        }
        const HQuaternion tilt = HQuaternion::FromAxisAngle({1.0f, 0.0f, 0.45f}, 0.5f);
        for (std::size_t i = 0; i < mShards.size(); ++i)
        {
            // Five strands, braided round a ring.
            const float along = gTurn * Scatter(i, std::numbers::phi) + 0.12f * time;
            const float twist = 2.0f * along + gTurn * static_cast<float>(i % 5) / 5.0f + 0.4f * time;
            const float spin = gTurn * Scatter(i, std::numbers::sqrt2);
            const float stray = 0.04f + 0.2f * std::pow(Scatter(i, std::numbers::sqrt3), 3.0f);
            mShards[i]->SetTranslate(gHeart + tilt * Around(along,
                                                            4.2f + 0.55f * std::cos(twist) + stray * std::cos(spin),
                                                            0.55f * std::sin(twist) + stray * std::sin(spin)));
            mShards[i]->SetRotate(HQuaternion::FromAxisAngle(Around(spin, 1.0f, 0.5f), 7.0f * spin + 1.5f * time));
        }
    }

    SpatialPtr Add(SpatialPtr spatial, const APoint& place = {})
    {
        return Place(GetScene(), std::move(spatial), place);
    }

    /// Half a ring of columns, with a lantern before each.
    void AddColonnade()
    {
        const MetallicRoughnessMaterial stone{.baseColor = SrgbColor(150, 142, 140), .roughness = 0.7f};
        const auto fluted = [](float u, float v) {
            return Around(-gTurn * u, 0.34f + 0.07f * v + 0.015f * std::cos(16.0f * gTurn * u), 6.0f * (1.0f - v))
                .ToFloat3();
        };
        const auto column = Make<Node>();
        const VisualPtr slab = Dress(StandardMesh::Box({0.52f, 0.13f, 0.52f}), stone);
        Place(*column, Dress(Bend(96, 1, fluted), stone));
        Place(*column, Clone(slab), {0.0f, 0.13f, 0.0f});
        Place(*column, Clone(slab), {0.0f, 6.0f, 0.0f});
        Place(*column, Dress(StandardMesh::Box({0.42f, 0.26f, 1.63f}), stone), {0.0f, 6.39f, 0.0f});
        const LightNodePtr lantern = MakeLamp({1.0f, 0.45f, 0.13f}, 12.0f, 0.11f);
        lantern->GetLight()->range = 5.0f;
        Place(*column, lantern, {-1.1f, 0.5f, 0.0f});
        constexpr std::uint32_t count = 14;
        for (std::uint32_t i = 0; i < count; ++i)
        {
            const float angle = 1.1f * gPi * (Middle(i, count) - 0.5f) - gPi / 2.0f;
            Place(GetScene(), Clone(column), APoint() + Around(angle, 12.6f, 0.0f), Yaw(-angle));
        }
    }

    void AddSculpture()
    {
        Add(MakeMarble(), gHeart);
        const MetallicRoughnessMaterial gold{.baseColor = gGoldColor, .metallic = 1.0f, .roughness = 0.28f};
        for (const float radius : {1.9f, 1.6f, 1.3f})
            mRings.push_back(
                Add(Dress(StandardMesh::Torus(radius, 0.085f, {.columns = 96, .rows = 16}), gold), gHeart));
    }

    void AddShards()
    {
        std::vector<VisualPtr> kinds;
        for (const Float4& color : {SrgbColor(255, 205, 120), SrgbColor(70, 200, 235), SrgbColor(240, 240, 250),
                                    SrgbColor(250, 110, 130), SrgbColor(130, 130, 255)})
            kinds.push_back(
                Dress(StandardMesh::Octahedron(1.0f), {.baseColor = color, .metallic = 0.4f, .roughness = 0.4f}));
        const VisualPtr spark = Dress(Clone(kinds.front()), {.emissive = {5.0f, 1.8f, 0.4f}});
        for (std::size_t i = 0; i < gShardCount; ++i)
        {
            const float size = 0.015f + 0.04f * std::pow(Scatter(i, std::numbers::e), 4.0f);
            mShards.push_back(Add(Clone(i % 41 == 0 ? spark : kinds[i % kinds.size()])));
            mShards.back()->SetScale({size, 1.8f * size, size});
        }
    }

    void AddLights()
    {
        for (const Float3& glow : gGlows)
            mLamps.push_back(Add(MakeLamp(glow, 40.0f)));

        // The sun is behind the sculpture.
        const auto fill = Place(GetScene(), Make<LightNode>(Make<Light>(LightType::Point)), {5.0f, 8.0f, 10.0f});
        fill->GetLight()->color = {1.0f, 0.85f, 0.75f};
        fill->GetLight()->intensity = 300.0f;
    }

    std::vector<SpatialPtr> mRings;
    std::vector<SpatialPtr> mLamps;
    std::vector<SpatialPtr> mShards;
};
} // namespace

int main(int argc, char** argv)
{
    return Showcase().Run(argc, argv);
}
