// Draws a box with an effect that it compiles as it starts.
#include <Wildmere/Applications.h>
#include <Wildmere/Fx/Compiler/Compiler.h>

namespace
{
class Windowed : public wm::WindowApplication3
{
public:
    Windowed() { commandLine.AddPositional("EFFECT", mEffect, "An .fx file"); }

private:
    void OnInitialize() override
    {
        const auto box = wm::StandardMesh::Box({1.0f, 1.0f, 1.0f});
        box->SetEffectInstance(wm::Make<wm::VisualEffect>(wm::fx::CompileFile(mEffect))->CreateInstance());
        GetScene().AttachChild(box);
        FrameScene();
    }

    std::filesystem::path mEffect;
};
} // namespace

int main(int argc, char** argv)
{
    return Windowed().Run(argc, argv);
}
