// The layers of the stock material: metal, clear coat, glass and sheen. It has no iridescence, which Iridescence.fx
// adds.
#include "../Common/Props.h"

#include <Wildmere/Applications.h>

namespace
{
using namespace wm;
using namespace wm::samples;

class Materials : public WindowApplication3
{
public:
    Materials()
        : WindowApplication3({.name = "Materials", .summary = "Metal, clear coat, glass, sheen and iridescence."})
    {
    }

private:
    void OnInitialize() override
    {
        AddStage(GetScene(), GetPipeline().settings);
        Exhibit("metal", {.baseColor = gGoldColor, .metallic = 1.0f, .roughness = 0.22f});
        Exhibit("clear coat", {.baseColor = SrgbColor(190, 15, 30),
                               .metallic = 0.7f,
                               .roughness = 0.5f,
                               .clearcoat = {.strength = 1.0f, .roughness = 0.03f}});
        Exhibit("glass", {.roughness = 0.02f,
                          .transmission = {.strength = 1.0f,
                                           .thickness = 0.6f,
                                           .attenuationColor = {0.75f, 0.95f, 0.9f},
                                           .attenuationDistance = 1.0f}});
        Exhibit("sheen", {.baseColor = SrgbColor(45, 15, 95),
                          .roughness = 1.0f,
                          .sheen = {.color = {0.8f, 0.5f, 1.0f}, .roughness = 0.4f}});
        Exhibit("iridescence", {.metallic = 1.0f, .roughness = 0.18f})->SetEffect(LoadEffect("Iridescence.wmfx"));

        // Something for the glass to bend.
        const auto stripes = [](float u, float) {
            return Fraction(36.0f * u) < 0.5f ? SrgbColor(235, 228, 215) : SrgbColor(40, 70, 100);
        };
        Place(GetScene(),
              Dress(StandardMesh::Box({4.0f, 0.5f, 0.02f}),
                    {.baseColorMap = {.texture = Paint(stripes, TextureFormat::RGBA8Srgb, 576)}}),
              {0.0f, 0.5f, -1.3f});
        ShowLabels(GetPipeline(), mLabels);
        LookAt({0.0f, 2.0f, 5.9f}, {0.0f, 0.6f, 0.0f});
    }

    VisualEffectInstancePtr Exhibit(std::string_view name, const MetallicRoughnessMaterial& material)
    {
        const float x = 1.4f * (static_cast<float>(mLabels.size()) - 2.0f);
        mLabels.push_back({{0.9f * x, 0.0f, 1.0f}, name});
        Place(GetScene(), Dress(StandardMesh::Cylinder(0.45f, 0.12f), {.baseColor = SrgbColor(40, 42, 48)}),
              {x, 0.06f, 0.0f});
        return Place(GetScene(), Dress(StandardMesh::Sphere(0.6f), material), {x, 0.7f, 0.0f})->GetEffectInstance();
    }

    std::vector<Label> mLabels;
};
} // namespace

int main(int argc, char** argv)
{
    return Materials().Run(argc, argv);
}
