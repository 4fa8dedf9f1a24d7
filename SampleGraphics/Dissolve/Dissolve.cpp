// Extends the stock material with one function. SetEffect keeps a material's values and maps, so any model can burn
// away, and its shadow goes with it.
#include "../Common/Props.h"

#include <Wildmere/Applications.h>

namespace
{
using namespace wm;
using namespace wm::samples;

class Dissolve : public WindowApplication3
{
public:
    Dissolve() : WindowApplication3({.name = "Dissolve", .summary = "Burns a model away."})
    {
        commandLine.AddPositional("[MODEL]", mModelFile, "a glTF, GLB or OBJ file; by default, a knot");
    }

private:
    void OnInitialize() override
    {
        SpatialPtr model =
            Dress(MakeKnot(), {.baseColor = SrgbColor(70, 185, 190), .roughness = 0.3f, .doubleSided = true});
        if (!mModelFile.empty())
            model = LoadScene(mModelFile);
        const VisualEffectPtr effect = LoadEffect("Dissolve.wmfx");
        for (const Visual* visual : FindAll<Visual>(*model))
        {
            if (const VisualEffectInstancePtr& material = visual->GetEffectInstance())
                material->SetEffect(effect);
        }

        // Whatever its size, it stands on the stage with a radius of 1.
        model->Update();
        const Bound bound = model->GetWorldBound();
        const float scale = bound.GetRadius() > 0.0f ? 1.0f / bound.GetRadius() : 1.0f;
        const auto stand =
            Place(GetScene(), Make<Node>(), APoint{0.0f, 1.0f, 0.0f} + (APoint() - bound.GetCenter()) * scale);
        stand->SetUniformScale(scale);
        stand->AttachChild(model);

        AddStage(GetScene(), GetPipeline().settings);
        GetPipeline().settings.bloom = 0.15f;
        LookAt({1.3f, 2.5f, 2.7f}, {0.3f, 0.75f, -0.2f});
    }

    std::filesystem::path mModelFile;
};
} // namespace

int main(int argc, char** argv)
{
    return Dissolve().Run(argc, argv);
}
