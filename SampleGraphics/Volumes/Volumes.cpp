// A cloud in a volume texture, drawn as blended slices that face the camera. Below it a vertex texture raises a flat
// grid into hills, and a slab of fog rises and sinks in their valleys.
#include "../Common/Props.h"

#include <Wildmere/Applications.h>

namespace
{
using namespace wm;
using namespace wm::samples;

constexpr float gSide = 40.0f;
constexpr float gRelief = 6.0f;
constexpr APoint gCloudCenter{4.0f, 7.6f, 3.0f};
constexpr Float3 gCloudSize{8.0f, 3.6f, 6.0f};
constexpr Float3 gToSun{-0.85f, 0.3f, 0.1f};

Float4 GetHeight(float u, float v)
{
    const float ridges = 1.0f - std::abs(2.0f * Noise({6.0f * u, 6.0f * v, 2.3f}) - 1.0f);
    const float height = (0.45f * ridges * ridges + 0.55f * Clouds({14.0f * u, 14.0f * v, 0.5f})) *
                         Ramp(0.52f, 0.1f, std::hypot(u - 0.5f, v - 0.42f));
    return {height, 0.0f, 0.0f, 1.0f};
}

/// Nothing is left of it at the faces of the unit cube.
float GetCloudDensity(const Float3& place)
{
    const float offCenter = 2.0f * Length(place - Float3{0.5f, 0.5f, 0.5f});
    const float billows = Noise({7.0f * place.x, 4.0f * place.y, 6.0f * place.z}) + 0.4f * Noise(place * 14.0f);
    return Ramp(0.95f, 0.7f, offCenter + 0.36f * billows);
}

/// Its light is baked in: a texel is dark if more cloud lies towards the sun.
TexturePtr PaintCloud()
{
    constexpr std::uint32_t side = 48;
    auto cloud = Make<Texture3D>(TextureFormat::RGBA8Srgb, side, side, side);
    for (std::uint32_t i = 0; i < side * side * side; ++i)
    {
        const auto [x, y, z] = std::array{i % side, i / side % side, i / side / side};
        const Float3 place{Middle(x, side), Middle(y, side), Middle(z, side)};
        const Float3 step = Float3{gToSun.x, 3.0f * gToSun.y, gToSun.z} * 0.06f;
        const float shade = GetCloudDensity(place + step) + GetCloudDensity(place + step * 2.5f);
        Float4 texel = Mix(Float4{0.24f, 0.22f, 0.36f, 1.0f}, {1.0f, 0.82f, 0.66f, 1.0f}, std::exp(-1.3f * shade));
        texel.w = 0.5f * GetCloudDensity(place);
        cloud->SetTexel(texel, x, y, z);
    }
    return cloud;
}

class Volumes : public WindowApplication3
{
public:
    Volumes() : WindowApplication3({.name = "Volumes", .summary = "A volume texture, a vertex texture and volume fog."})
    {
    }

private:
    void OnInitialize() override
    {
        ForwardSettings& settings = GetPipeline().settings;
        settings.environment = PaintSunset(GetRenderer(), gToSun);
        settings.environmentIntensity = 1.3f;
        settings.shadows = {.cascades = 1, .distance = 40.0f, .resolution = 1024};
        settings.occlusion.enabled = false;
        settings.fog = {
            .density = 0.04f, .color = {0.55f, 0.42f, 0.5f}, .falloff = 0.6f}; // carries the slab on to the horizon

        mHills = MetallicRoughnessEffect::CreateInstance({.roughness = 1.0f});
        mHills->SetEffect(LoadEffect("FoggyHills.wmfx"));
        mHills->SetTexture("heights", Paint(GetHeight, TextureFormat::R16F));
        mHills->SetConstant("fogColor", settings.fog.color);
        mHills->SetConstant("side", gSide);
        mHills->SetConstant("relief", gRelief);
        const auto grid = StandardMesh::Rectangle({gSide / 2.0f, gSide / 2.0f}, {.columns = 160, .rows = 160});
        PlaceFlat(GetScene(), Dress(grid, mHills))
            ->SetModelBound({{}, std::hypot(gSide / 2.0f, gSide / 2.0f, gRelief)});

        const auto slice = Dress(StandardMesh::Disk(gCloudSize.x / 2.0f, {.columns = 12}),
                                 LoadEffect("Slices.wmfx")->CreateInstance());
        slice->GetEffectInstance()->SetTexture("volume", PaintCloud());
        slice->GetEffectInstance()->SetConstant("center", gCloudCenter);
        slice->GetEffectInstance()->SetConstant("size", gCloudSize);
        Place(GetScene(), mSlices, gCloudCenter);
        constexpr std::uint32_t count = 40;
        for (std::uint32_t i = 0; i < count; ++i)
            Place(*mSlices, Clone(slice), {0.0f, 0.0f, 0.8f * gCloudSize.x * (Middle(i, count) - 0.5f)});
        LookAt({0.0f, 7.5f, 20.0f}, {0.0f, 4.0f, 0.0f});
    }

    void OnUpdate(const FrameTime& frame) override
    {
        mSlices->SetRotate(GetCamera().GetOrientation());
        mHills->SetConstant("fogTop", 2.1f + 0.5f * std::sin(0.4f * static_cast<float>(frame.seconds)));
    }

    VisualEffectInstancePtr mHills;
    NodePtr mSlices = Make<Node>();
};
} // namespace

int main(int argc, char** argv)
{
    return Volumes().Run(argc, argv);
}
