#include <Wildmere/Applications.h>

using namespace wm;

class Game : public WindowApplication3
{
    void OnInitialize() override
    {
        const NodePtr model = LoadScene("Model.gltf");
        model->GetController<AnimationPlayer>()->Play("Spin");
        model->GetObjectByName<Visual>("Top")->GetEffectInstance()->SetEffect(LoadEffect("Bands.wmfx"));
        GetScene().AttachChild(model);

        const VisualPtr floor = StandardMesh::Cylinder(1.5f, 0.1f);
        floor->SetEffectInstance(MetallicRoughnessEffect::CreateInstance({.baseColor = SrgbColor(170, 165, 155)}));
        floor->SetTranslate({0.0f, -0.05f, 0.0f});
        GetScene().AttachChild(floor);

        LookAt({1.6f, 1.7f, 3.0f}, {0.0f, 0.4f, 0.0f});
    }
};

int main(int argc, char** argv)
{
    return Game().Run(argc, argv);
}
