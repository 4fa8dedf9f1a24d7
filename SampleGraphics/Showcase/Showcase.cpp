// Ten thousand shards circle a sculpture, under moving lights. Each shard is an ordinary visual that the program moves
// by itself, and the renderer makes a few draw calls of them all: press F1 to see how many.
#include <Wildmere/Applications.h>

#include <algorithm>

namespace
{
using namespace wm;

constexpr std::size_t gShardCount = 10'000;
constexpr float gTurn = 2.0f * gPi;
constexpr APoint gHeart{0.0f, 2.2f, 0.0f};
constexpr std::array gGlows{Float3{1.0f, 0.36f, 0.08f}, Float3{0.08f, 0.62f, 1.0f}, Float3{0.95f, 0.12f, 0.55f}};

/// Numbers that fill 0..1 evenly as `index` rises, and are the same on every machine.
float Scatter(std::size_t index, double irrational)
{
    return static_cast<float>(std::fmod(static_cast<double>(index) * irrational, 1.0));
}

AVector Around(float angle, float radius, float height)
{
    return {radius * std::cos(angle), height, radius * std::sin(angle)};
}

/// A texture from a function of (u, v).
template <class Painter>
TexturePtr Paint(TextureFormat format, Painter painter)
{
    constexpr std::uint32_t side = 512;
    auto texture = Make<Texture2D>(format, side, side, TextureOptions{.levels = gAllLevels});
    for (std::uint32_t y = 0; y < side; ++y)
        for (std::uint32_t x = 0; x < side; ++x)
            texture->SetTexel(painter((static_cast<float>(x) + 0.5f) / side, (static_cast<float>(y) + 0.5f) / side), x,
                              y);
    texture->GenerateMipmaps();
    return texture;
}

VisualPtr Dress(VisualPtr mesh, const MetallicRoughnessMaterial& material)
{
    mesh->SetEffectInstance(MetallicRoughnessEffect::CreateInstance(material));
    return mesh;
}

/// Polished tiles with bevelled edges, which fade into the night.
VisualPtr MakeFloor()
{
    const auto fade = [](float u, float v) {
        const float left = std::clamp(1.0f - 2.0f * std::hypot(u - 0.5f, v - 0.5f), 0.0f, 1.0f);
        return Float4{0.03f, 0.035f, 0.055f, std::min(2.5f * left * left, 1.0f)};
    };
    const auto bevel = [](float u, float v) {
        const auto slope = [](float t) { return 0.7f * std::pow(2.0f * t - 1.0f, 41.0f); };
        const Float3 normal = Normalize(Float3{slope(u), -slope(v), 1.0f}) * 0.5f;
        return Float4{normal.x + 0.5f, normal.y + 0.5f, normal.z + 0.5f, 1.0f};
    };
    auto floor =
        Dress(StandardMesh::Disk(9.0f),
              {.roughness = 0.34f,
               .baseColorMap = {.texture = Paint(TextureFormat::RGBA8Srgb, fade), .sampler = {}},
               .normalMap = {.texture = Paint(TextureFormat::RGBA8, bevel), .sampler = {}, .scale = {14.0f, 14.0f}},
               .alphaMode = AlphaMode::Blend});
    floor->SetRotate(HQuaternion::FromAxisAngle({1.0f, 0.0f, 0.0f}, -gPi / 2.0f));
    return floor;
}

VisualPtr MakeMarble()
{
    const auto veins = [](float u, float v) {
        const float wave = std::sin(gTurn * 3.0f * u + 9.0f * v) + 0.5f * std::sin(gTurn * 7.0f * u - 23.0f * v);
        const float vein = std::pow(0.5f + 0.5f * std::sin(34.0f * v + 2.2f * wave * std::sin(gPi * v)), 6.0f);
        return Float4{0.85f, 0.83f, 0.80f, 1.0f} * (1.0f - vein) + Float4{0.04f, 0.12f, 0.22f, 1.0f} * vein;
    };
    return Dress(StandardMesh::Sphere(1.0f),
                 {.roughness = 0.2f, .baseColorMap = {.texture = Paint(TextureFormat::RGBA8Srgb, veins)}});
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
        GetRenderer().SetClearColor(SrgbColor(9, 11, 22));
        LookAt({0.0f, 6.2f, 10.8f}, {0.0f, 0.7f, 0.0f});
        Add(MakeFloor());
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
        for (std::size_t i = 0; i < mShards.size(); ++i)
        {
            // Five strands, braided round a ring.
            const float along = gTurn * Scatter(i, std::numbers::phi) + 0.12f * time;
            const float twist = 2.0f * along + gTurn * static_cast<float>(i % 5) / 5.0f + 0.4f * time;
            const float spin = gTurn * Scatter(i, std::numbers::sqrt2);
            const float stray = 0.05f + 0.3f * std::pow(Scatter(i, std::numbers::sqrt3), 3.0f);
            mShards[i]->SetTranslate(gHeart + Around(along, 4.7f + 0.8f * std::cos(twist) + stray * std::cos(spin),
                                                     -0.9f + 0.8f * std::sin(twist) + stray * std::sin(spin)));
            mShards[i]->SetRotate(HQuaternion::FromAxisAngle(Around(spin, 1.0f, 0.5f), 7.0f * spin + 1.5f * time));
        }
    }

    SpatialPtr Add(SpatialPtr spatial, const APoint& place = {})
    {
        spatial->SetTranslate(place);
        GetScene().AttachChild(spatial);
        return spatial;
    }

    void AddSculpture()
    {
        Add(MakeMarble(), gHeart);
        const MetallicRoughnessMaterial gold{
            .baseColor = {1.0f, 0.71f, 0.29f, 1.0f}, .metallic = 0.9f, .roughness = 0.35f};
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
        for (std::size_t i = 0; i < gShardCount; ++i)
        {
            const float size = 0.018f + 0.05f * std::pow(Scatter(i, std::numbers::e), 4.0f);
            mShards.push_back(Add(Clone(kinds[i % kinds.size()])));
            mShards.back()->SetScale({size, 1.8f * size, size});
        }
    }

    void AddLights()
    {
        const auto bulb = StandardMesh::Sphere(0.09f, {.columns = 16, .rows = 8});
        for (const Float3& glow : gGlows)
        {
            auto lamp = Make<LightNode>(Make<Light>(LightType::Point));
            lamp->GetLight()->color = glow;
            lamp->GetLight()->intensity = 22.0f;
            lamp->AttachChild(
                Dress(Clone(bulb), {.baseColor = {0.5f + glow.x, 0.3f + glow.y, 0.3f + glow.z, 1.0f}, .unlit = true}));
            mLamps.push_back(Add(lamp));
        }
        auto moon = Make<LightNode>();
        moon->GetLight()->intensity = 2.2f;
        moon->SetRotate(HQuaternion::LookAlong({0.4f, -0.8f, -0.5f}));
        Add(moon);
        auto sky = Make<LightNode>(Make<Light>(LightType::Ambient));
        sky->GetLight()->color = {0.6f, 0.7f, 1.0f};
        sky->GetLight()->intensity = 0.5f;
        Add(sky);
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
