// Each way of choosing detail, on things that come and go. W shows the triangles.
#include "../Common/Props.h"

#include <Wildmere/Applications.h>

namespace
{
using namespace wm;
using namespace wm::samples;

Float4 PaintFir(float u, float v)
{
    const float off = std::abs(u - 0.5f);
    if (v < 0.85f && off < (0.1f + 0.4f * v) * (0.35f + 0.65f * Fraction(v * 5.88f)) * std::min(8.0f * v, 1.0f))
        return Mix(SrgbColor(25, 80, 50), SrgbColor(110, 170, 80), Fraction(v * 5.88f) * (1.2f - u));
    Float4 trunk = SrgbColor(90, 60, 40);
    trunk.w = v > 0.8f && off < 0.04f ? 1.0f : 0.0f;
    return trunk;
}

class Detail : public WindowApplication3
{
public:
    Detail()
        : WindowApplication3(
              {.name = "Detail", .summary = "Levels of detail, switches and billboards. W shows the triangles."})
    {
    }

private:
    void OnInitialize() override
    {
        AddStage(GetScene(), GetPipeline().settings);
        GetPipeline().settings.sky = false;
        GetPipeline().culling.tolerance = 0.002f; // coarse enough to see
        GetRenderer().SetClearColor({0.012f, 0.017f, 0.03f, 1.0f});
        GetScene().AttachChild(mRows);

        const auto paint = [](const Float4& color) {
            return MetallicRoughnessEffect::CreateInstance({.baseColor = color, .roughness = 0.35f});
        };
        const auto solids = Make<DlodNode>(DlodOptions{.thresholds = {11.0f, 14.0f, 18.0f, 22.0f}});
        mSwitch = Place(GetScene(), Make<SwitchNode>(), {3.9f, 0.9f, 1.0f});
        const VisualEffectInstancePtr blue = paint(SrgbColor(80, 140, 235));
        for (const VisualPtr solid :
             {StandardMesh::Sphere(0.8f), StandardMesh::Dodecahedron(0.9f), StandardMesh::Icosahedron(0.9f),
              StandardMesh::Octahedron(0.9f), StandardMesh::Tetrahedron(0.9f)})
        {
            solids->AttachChild(Dress(solid, blue));
            mSwitch->AttachChild(
                Dress(Clone(solid), paint(Rainbow(0.2f * static_cast<float>(mSwitch->GetChildren().size()) + 0.8f))));
        }
        AddRow(-1.3f, solids);
        AddRow(-3.9f, Make<ClodMesh>(MakeKnot()->GetGeometry(), paint(SrgbColor(235, 110, 50))));

        const auto tree = Make<BillboardNode>();
        Place(*tree,
              Dress(StandardMesh::Rectangle({0.9f, 1.3f}),
                    {.baseColorMap = {Paint(PaintFir)}, .alphaMode = AlphaMode::Mask, .doubleSided = true}),
              {0.0f, 0.4f, 0.0f});
        AddRow(1.3f, tree);
        ShowLabels(GetPipeline(), {{{-3.7f, 0.0f, 2.2f}, "ClodMesh"},
                                   {{-1.2f, 0.0f, 2.2f}, "DlodNode"},
                                   {{1.2f, 0.0f, 2.2f}, "billboard"},
                                   {{3.7f, 0.0f, 2.2f}, "SwitchNode"}});
        LookAt({0.0f, 4.0f, 11.0f}, {0.0f, 0.8f, -1.0f});
    }

    void OnUpdate(const FrameTime& frame) override
    {
        const auto time = static_cast<float>(frame.seconds);
        mRows->SetTranslate({0.0f, 0.0f, 4.0f * (std::cos(0.4f * time) - 1.0f)});
        mSwitch->activeChild = static_cast<std::uint32_t>(5.0f * Fraction(0.2f * time + 0.2f)) % 5;
        mSwitch->SetRotate(Yaw(time));
        if (GetInput().WasPressed(Key::W))
            mRows->SetOverrideStates(mRows->GetOverrideStates().wire ? OverrideStates()
                                                                     : OverrideStates{.wire = WireState{true}});
    }

    void AddRow(float x, const SpatialPtr& original)
    {
        for (int i = 0; i < 6; ++i)
            Place(*mRows, Clone(original), {x, 0.9f, 1.0f - 3.5f * static_cast<float>(i)});
    }

    NodePtr mRows = Make<Node>();
    SwitchNodePtr mSwitch;
};
} // namespace

int main(int argc, char** argv)
{
    return Detail().Run(argc, argv);
}
