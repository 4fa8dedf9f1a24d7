#include "Import/Obj/LoadObj.h"

#include "Import/Obj/GeometryBuilder.h"
#include "Import/Obj/Materials.h"
#include "Import/Obj/StatementReader.h"
#include <Wildmere/Graphics/SceneGraph/Visual.h>

#include <algorithm>

namespace wm::obj
{
namespace
{
/// The parts under one name. They stay as they are if there is none, and a lone unnamed part takes it.
std::vector<SpatialPtr> GatherUnderName(std::vector<SpatialPtr> parts, const std::string& name)
{
    if (name.empty())
        return parts;
    if (parts.size() == 1 && (parts.front()->GetName().empty() || parts.front()->GetName() == name))
    {
        parts.front()->SetName(name);
        return parts;
    }
    const NodePtr node = Make<Node>();
    node->SetName(name);
    for (SpatialPtr& part : parts)
        node->AttachChild(std::move(part));
    return {node};
}
} // namespace

bool Recognise(std::string_view text, ImportContext& context)
{
    constexpr std::array<std::string_view, 8> openings{"mtllib", "usemtl", "o", "g", "s", "vn", "vt", "f"};
    StatementReader reader(text, context.GetName(), context);
    while (reader.Next())
        if (std::ranges::count(openings, reader.GetKeyword()) == 0)
            return reader.GetKeyword() == "v" && ParseNumber(reader.TakeWord());
    return false;
}

NodePtr Load(std::string_view text, ImportContext& context)
{
    Model model = ParseModel(text, context);
    GeometryBuilder builder(model, context);
    std::vector<VisualPtr> visuals;
    for (const Batch& batch : model.batches)
    {
        visuals.push_back(Make<Visual>(builder.Build(batch)));
        context.Progress(0.4f, 0.6f, visuals.size(), model.batches.size());
    }

    Materials materials(model, context);
    std::map<std::size_t, std::map<std::size_t, std::vector<SpatialPtr>>> objects;
    for (std::size_t i = 0; i < visuals.size(); ++i)
    {
        const Batch& batch = model.batches[i];
        if (const MaterialMap* relief = materials.FindRelief(batch))
            visuals[i]->SetGeometry(builder.Build(batch, relief));
        visuals[i]->SetEffectInstance(materials.GetInstance(batch));
        objects[batch.object][batch.group].push_back(visuals[i]);
    }

    NodePtr scene = Make<Node>();
    for (const auto& [object, groups] : objects)
    {
        std::vector<SpatialPtr> parts;
        for (const auto& [group, members] : groups)
            for (SpatialPtr& part : GatherUnderName(members, model.names[group]))
                parts.push_back(std::move(part));
        for (SpatialPtr& part : GatherUnderName(std::move(parts), model.names[object]))
            scene->AttachChild(std::move(part));
    }
    return scene;
}
} // namespace wm::obj
