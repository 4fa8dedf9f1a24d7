#include "Workloads.h"

#include "Content.h"
#include "Shell.h"
#include "Trees.h"

#include <Wildmere/Graphics/Import/LoadScene.h>
#include <Wildmere/Graphics/Import/SaveScene.h>
#include <Wildmere/Graphics/LocalEffects/MetallicRoughnessEffect.h>
#include <Wildmere/Graphics/SceneGraph/FindAll.h>
#include <Wildmere/Graphics/SceneGraph/Visual.h>

namespace bench
{
using namespace wm;

namespace
{
NodePtr MakeGemField(std::size_t scale)
{
    std::vector<GeometryPtr> meshes(1000);
    for (std::size_t i = 0; i < meshes.size(); ++i)
        meshes[i] = MakeGem(i);
    std::vector<VisualEffectInstancePtr> materials(16);
    for (std::size_t i = 0; i < materials.size(); ++i)
    {
        const Float3 color = GetColor(i);
        materials[i] = MetallicRoughnessEffect::CreateInstance({.baseColor = {color.x, color.y, color.z, 1.0f}});
    }

    NodePtr scene = MakeGround(Grouping::Tree, scale, nullptr);
    const Mover mover;
    std::size_t next = 0;
    for (Visual* leaf : FindAll<Visual>(*scene)) // in the order of their numbers
    {
        mover.Move(*leaf, next, leaf->GetTranslate() - APoint(), 0);
        leaf->SetGeometry(meshes[next % meshes.size()]);
        leaf->SetEffectInstance(materials[next % meshes.size() % materials.size()]);
        ++next;
    }
    scene->Update();
    return scene;
}

Result Weigh(const Node& scene, const std::filesystem::path& file)
{
    Result result{.bytes = static_cast<double>(std::filesystem::file_size(file))};
    for (const Visual* leaf : FindAll<const Visual>(scene))
    {
        const APoint corner = leaf->GetWorldTransform() * APoint(0.5f, 0.5f, 0.5f);
        result.check += leaf->GetGeometry()->GetTriangleCount() * double{Length(corner - APoint())};
    }
    return result;
}
} // namespace

Result RunSave(std::size_t scale)
{
    const NodePtr scene = MakeGemField(scale);
    const TemporaryFolder folder;
    const std::filesystem::path file = folder.GetPath() / "Gems.wmof";
    return Measure([&](int) { SaveScene(*scene, file); }, [&] { return Weigh(*LoadScene(file), file); },
                   [&] { std::filesystem::remove(file); });
}

Result RunLoad(std::size_t scale)
{
    const TemporaryFolder folder;
    const std::filesystem::path file = folder.GetPath() / "Gems.wmof";
    SaveScene(*MakeGemField(scale), file);
    NodePtr loaded;
    return Measure([&](int) { loaded = LoadScene(file); }, [&] { return Weigh(*loaded, file); },
                   [&] { loaded = nullptr; });
}
} // namespace bench
