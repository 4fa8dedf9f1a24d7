// The classic lighting effects, each of which takes one Light and one Material. On these coarse meshes, lighting each
// vertex loses the highlights and the spot's edge that lighting each pixel keeps.
#include "../Common/Props.h"

#include <Wildmere/Applications.h>

namespace
{
using namespace wm;
using namespace wm::samples;

constexpr std::array gNames{"directional", "point", "spot"};
constexpr std::array gPerVertex{&LightDirPerVerEffect::CreateInstance, &LightPntPerVerEffect::CreateInstance,
                                &LightSptPerVerEffect::CreateInstance};
constexpr std::array gPerPixel{&LightDirPerPixEffect::CreateInstance, &LightPntPerPixEffect::CreateInstance,
                               &LightSptPerPixEffect::CreateInstance};

MaterialPtr MakePlastic(const Float4& color, float gloss)
{
    auto material = Make<Material>();
    material->ambient = material->diffuse = color;
    material->specular = {gloss, gloss, gloss, 60.0f};
    return material;
}

class Lights : public WindowApplication3
{
public:
    Lights() : WindowApplication3({.name = "Lights", .summary = "Classic lights, at each vertex and at each pixel."}) {}

private:
    void OnInitialize() override
    {
        useDefaultEnvironment = false;
        GetRenderer().SetClearColor(SrgbColor(22, 26, 38));
        std::vector<Label> labels{{{-4.0f, 0.3f, -1.3f}, "per vertex"}, {{-3.8f, 0.3f, 1.3f}, "per pixel"}};
        for (std::size_t kind = 0; kind < gNames.size(); ++kind)
        {
            const float x = 2.5f * static_cast<float>(kind) - 2.1f;
            AddExhibit({x, 0.0f, -1.3f}, gPerVertex[kind]);
            AddExhibit({x, 0.0f, 1.3f}, gPerPixel[kind]);
            labels.push_back({{x, 0.0f, 2.75f}, gNames[kind]});
        }
        ShowLabels(GetPipeline(), labels);
        LookAt({0.0f, 6.5f, 5.5f}, {0.0f, 0.0f, 0.5f});
    }

    void OnUpdate(const FrameTime& frame) override
    {
        const AVector offset = Around(2.7f + 0.7f * static_cast<float>(frame.seconds), 0.9f, 1.5f);
        for (const auto& [center, light] : mExhibits)
        {
            light->position = center + offset;
            light->direction = Normalize(-offset);
        }
    }

    void AddExhibit(const APoint& center, decltype(gPerPixel)::value_type createEffect)
    {
        const auto light = Make<Light>();
        light->ambient = {0.05f, 0.06f, 0.1f};
        light->color = {1.0f, 0.9f, 0.75f};
        light->attenuation = {0.2f, 0.0f, 0.3f};
        light->outerAngle = Degrees(27.0f);
        light->spotExponent = 4.0f;
        const auto lit = [&](const Float4& color, float gloss) {
            return createEffect(light, MakePlastic(color, gloss), std::source_location::current());
        };
        PlaceFlat(GetScene(),
                  Dress(StandardMesh::Rectangle({1.15f, 1.15f}, {.columns = 6, .rows = 6}),
                        lit(SrgbColor(170, 185, 205), 0.3f)),
                  center);
        Place(GetScene(),
              Dress(StandardMesh::Sphere(0.45f, {.columns = 16, .rows = 8}), lit(SrgbColor(220, 80, 40), 0.8f)),
              center + AVector(0.0f, 0.45f, 0.0f));
        mExhibits.emplace_back(center, light);
    }

    std::vector<std::pair<APoint, LightPtr>> mExhibits;
};
} // namespace

int main(int argc, char** argv)
{
    return Lights().Run(argc, argv);
}
