#include "Import/WildMagic/Controllers.h"
#include "Import/WildMagic/LoadWildMagic.h"
#include "Import/WildMagic/StoredMesh.h"
#include <Wildmere/Graphics/GlobalEffects/PlanarReflectionEffect.h>
#include <Wildmere/Graphics/GlobalEffects/PlanarShadowEffect.h>
#include <Wildmere/Graphics/SceneGraph/CameraNode.h>
#include <Wildmere/Graphics/SceneGraph/LightNode.h>

namespace wm::wm5
{
namespace
{
/// The one node that a file has at its top, or else a new one that holds all that is there.
NodePtr Gather(const std::vector<SpatialPtr>& tops)
{
    if (NodePtr only = std::dynamic_pointer_cast<Node>(tops.front()); only && tops.size() == 1)
        return only;
    auto scene = Make<Node>();
    for (const SpatialPtr& top : tops)
        scene->AttachChild(top);
    return scene;
}

VisualPtr GetPlane(const Record& effect, std::size_t index, const Spatials& spatials)
{
    auto visual = std::static_pointer_cast<Visual>(spatials.at(&effect.RequireLink("planes", index)));
    if (!visual->GetGeometry() || visual->GetGeometry()->GetTriangleCount() == 0)
        effect.Fail("planes", Format("its plane {} has no triangle", index));
    return visual;
}

GlobalEffectPtr ConvertPlanarEffect(const Record& record, const Spatials& spatials, Assets& assets)
{
    const std::size_t count = record.GetLinks("planes").size();
    if (record.Is("PlanarReflectionEffect"))
    {
        auto mirrors = Make<PlanarReflectionEffect>();
        for (std::size_t i = 0; i < count; ++i)
            mirrors->planes.push_back({GetPlane(record, i, spatials), record.GetFloat("reflectances", i)});
        return mirrors;
    }
    auto shadows = Make<PlanarShadowEffect>();
    for (std::size_t i = 0; i < count; ++i)
        shadows->planes.push_back({GetPlane(record, i, spatials), assets.GetLight(record.RequireLink("lights", i)),
                                   ToLinear(record.GetFloat4("colours", i))});
    return shadows;
}

/// A Wild Magic program handed these to its renderer. A shadow goes on its caster, and a mirror on the whole scene.
void AttachPlanarEffect(const Record& record, Node& scene, const Spatials& spatials, Assets& assets,
                        ImportContext& context)
{
    const Record* caster = record.Has("caster") ? record.GetLink("caster") : nullptr;
    Node* holder = caster ? dynamic_cast<Node*>(spatials.at(caster).get()) : &scene;
    if (holder == nullptr || holder->GetGlobalEffect())
    {
        Warn(context, ImportAction::Dropped, record, "it is dropped, as it has no node to itself");
        return;
    }
    const GlobalEffectPtr effect = ConvertPlanarEffect(record, spatials, assets);
    effect->SetName(record.name);
    holder->SetGlobalEffect(effect);
}

bool IsPlanarEffect(const Record& record)
{
    return record.Is("PlanarReflectionEffect") || record.Is("PlanarShadowEffect");
}
} // namespace

NodePtr LoadObjects(std::span<const std::byte> bytes, ImportContext& context)
{
    Records records;
    ReadRecords(bytes, context, records);
    Assets assets(context);
    Effects effects(assets, context);
    auto [spatials, tops] = BuildHierarchy(records, assets, effects, context);
    AttachControllers(records, spatials, context);

    for (const Record& record : records)
    {
        if (!record.isRoot || record.Is("Spatial") || IsPlanarEffect(record) || assets.IsUsed(record))
            continue;
        if (record.Is("Camera"))
            tops.push_back(Make<CameraNode>(assets.GetCamera(record)));
        else if (record.Is("Light"))
            tops.push_back(Make<LightNode>(assets.GetLight(record)));
        else
            Warn(context, ImportAction::Dropped, record, "it is left out, as it is not part of a scene");
    }
    if (tops.empty())
        throw Error("{} is no scene, and the file holds none", records.front().Describe());

    NodePtr scene = Gather(tops);
    for (const Record& record : records)
    {
        if (IsPlanarEffect(record))
            AttachPlanarEffect(record, *scene, spatials, assets, context);
    }
    records.front().Blame([&] { scene->Update(); });
    return scene;
}
} // namespace wm::wm5
