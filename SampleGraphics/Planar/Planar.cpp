// Two global effects that use the stencil buffer and no texture: mirrors on the left, and shadows flattened onto
// planes on the right. Each is attached to the node whose subtree it draws.
#include "../Common/Props.h"

#include <Wildmere/Applications.h>

namespace
{
using namespace wm;
using namespace wm::samples;

struct Corner
{
    NodePtr node;
    VisualPtr floor, wall;
};

class Planar : public WindowApplication3
{
public:
    Planar() : WindowApplication3({.name = "Planar", .summary = "Planar reflections and planar shadows."}) {}

private:
    void OnInitialize() override
    {
        ForwardSettings& settings = GetPipeline().settings;
        settings.shadows.enabled = false;
        settings.occlusion.enabled = false;
        settings.sky = false;
        settings.environmentIntensity = 0.6f;
        GetRenderer().SetClearColor(SrgbColor(22, 26, 38));
        mSun = Place(GetScene(), Make<LightNode>());

        const Corner mirrors = AddCorner(-2.0f, SrgbColor(70, 105, 135), SrgbColor(100, 135, 165));
        mirrors.node->SetGlobalEffect(Make<PlanarReflectionEffect>(
            std::vector<PlanarReflectionEffect::Plane>{{mirrors.floor, 0.5f}, {mirrors.wall, 0.7f}}));

        const Corner shaded = AddCorner(2.0f, SrgbColor(205, 195, 175), SrgbColor(230, 222, 205));
        const Float4 shade{0.0f, 0.01f, 0.04f, 0.8f};
        shaded.node->SetGlobalEffect(Make<PlanarShadowEffect>(std::vector<PlanarShadowEffect::Plane>{
            {shaded.floor, mSun->GetLight(), shade}, {shaded.wall, mSun->GetLight(), shade}}));

        ShowLabels(GetPipeline(), {{{-2.0f, -0.25f, 1.8f}, "reflections"}, {{2.0f, -0.25f, 1.8f}, "shadows"}});
        LookAt({0.0f, 3.4f, 7.0f}, {0.0f, 0.9f, 0.0f});
    }

    void OnUpdate(const FrameTime& frame) override
    {
        const auto time = static_cast<float>(frame.seconds);
        mSun->SetRotate(HQuaternion::LookAlong({-0.45f * std::cos(0.5f * time), -0.33f, -0.8f}));
        for (const VisualPtr& knot : mKnots)
            knot->SetRotate(Yaw(0.5f * time));
    }

    Corner AddCorner(float x, const Float4& dark, const Float4& light)
    {
        const MetallicRoughnessMaterial tiles{
            .roughness = 0.9f, .baseColorMap = {.texture = PaintChecks(dark, light), .scale = {3.0f, 3.0f}}};
        const NodePtr node = Place(GetScene(), Make<Node>(), {x, 0.0f, 0.0f});
        mKnots.push_back(Place(*node, Dress(MakeKnot(), {.baseColor = SrgbColor(235, 110, 50), .roughness = 0.3f}),
                               {0.15f * x, 0.85f, -0.3f}));
        mKnots.back()->SetUniformScale(0.8f);
        Place(*node, Dress(StandardMesh::Sphere(0.3f), {.baseColor = SrgbColor(70, 200, 170)}), {0.5f * x, 0.3f, 0.7f});
        return {node, PlaceFlat(*node, Dress(StandardMesh::Rectangle({1.8f, 1.5f}), tiles)),
                Place(*node, Dress(StandardMesh::Rectangle({1.8f, 1.5f}), tiles), {0.0f, 1.5f, -1.5f})};
    }

    LightNodePtr mSun;
    std::vector<VisualPtr> mKnots;
};
} // namespace

int main(int argc, char** argv)
{
    return Planar().Run(argc, argv);
}
