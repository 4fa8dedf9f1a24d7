#include "Workloads.h"

#include "Content.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Graphics/Import/LoadEffect.h>
#include <Wildmere/Graphics/Renderers/Renderer.h>
#include <Wildmere/Graphics/SceneGraph/Culler.h>
#include <Wildmere/Graphics/SceneGraph/Node.h>
#include <Wildmere/Graphics/SceneGraph/Visual.h>

#include <cstdlib>

namespace wm::embedded
{
std::span<const std::byte> Lambert();
}

namespace bench
{
using namespace wm;

namespace
{
constexpr std::size_t gObjects = 10'000;

NodePtr MakeObjects(Variety variety, std::size_t count)
{
    const bool unique = variety == Variety::NoTwoAlike;
    std::vector<GeometryPtr> meshes(unique ? 1000 : 1);
    for (std::size_t i = 0; i < meshes.size(); ++i)
        meshes[i] = unique ? MakeGem(i) : MakeCube();

    const VisualEffectPtr effect = LoadEffect(embedded::Lambert(), "Lambert");
    std::vector<VisualEffectInstancePtr> materials(unique ? 100 : 16);
    for (std::size_t i = 0; i < materials.size(); ++i)
    {
        materials[i] = effect->CreateInstance();
        materials[i]->SetTechnique(unique ? "Textured" : "Colored");
        if (unique)
            materials[i]->SetTexture("albedoMap", MakeChequer(i));
        else
            materials[i]->SetConstant("albedo", GetColor(i));
    }

    auto scene = Make<Node>();
    for (std::size_t i = 0; i < count; ++i)
        scene->AttachChild(
            Make<Visual>(meshes[i % meshes.size()], materials[(unique ? i + i / 1000 : i) % materials.size()]));
    return scene;
}

/// The pixels that are not black, and their mean byte.
Result CheckPicture(const Texture& picture)
{
    double covered = 0.0;
    double sum = 0.0;
    for (auto bytes = picture.GetData(); !bytes.empty(); bytes = bytes.subspan(4))
    {
        const int total =
            std::to_integer<int>(bytes[0]) + std::to_integer<int>(bytes[1]) + std::to_integer<int>(bytes[2]);
        covered += total > 0 ? 1.0 : 0.0;
        sum += total;
    }
    return {.check = covered, .shade = sum / (3.0 * covered)};
}
} // namespace

std::unique_ptr<Renderer> MakeRenderer(Driver driver)
{
#if defined(__unix__)
    if (driver == Driver::Discarding)
        setenv("GALLIUM_NOOP", "1", 1);
#endif
    auto renderer = std::make_unique<Renderer>(
        RendererOptions{.width = gWidth, .height = gHeight, .encoding = ColorEncoding::Linear, .stencil = false});
    if ((driver == Driver::Discarding) != (renderer->GetDeviceName() == "NOOP"))
        throw Error(
            "the submit and crowd workloads need Mesa's no-op OpenGL driver and the draw ones a real one; this is {}",
            renderer->GetDeviceName());
    return renderer;
}

Result RunDraw(Variety variety, Driver driver, std::size_t scale)
{
    const std::unique_ptr<Renderer> renderer = MakeRenderer(driver);
    const NodePtr scene = MakeObjects(variety, scale * gObjects);
    std::vector<AVector> places(scale * gObjects);
    for (Scatter scatter; AVector & place : places)
        place = scatter.InBox(140, 78, 40);

    const CameraPtr camera = MakeCamera();
    camera->SetPosition({0.0f, 0.0f, 120.0f});
    renderer->SetCamera(camera);
    const Mover mover;
    Culler culler;
    const auto frame = [&](int number) {
        for (std::size_t i = 0; const SpatialPtr& object : scene->GetChildren())
        {
            mover.Move(*object, i, places[i], number);
            ++i;
        }
        scene->Update();
        renderer->ClearBuffers();
        renderer->Draw(culler.ComputeVisibleSet(*scene, *camera));
        renderer->Finish();
    };
    return Measure(frame, [&] {
        return driver == Driver::Drawing ? CheckPicture(*renderer->ReadColor())
                                         : Result{static_cast<double>(renderer->GetStatistics().visuals)};
    });
}
} // namespace bench
