#include "SceneFacts.h"

#include <Wildmere/Graphics/Controllers/AnimationPlayer.h>
#include <Wildmere/Graphics/Detail/DlodNode.h>
#include <Wildmere/Graphics/Detail/SwitchNode.h>
#include <Wildmere/Graphics/SceneGraph/Visual.h>

#include <algorithm>

using namespace wm;

namespace
{
void AddPoint(const Float3& point, std::optional<SceneFacts::Box>& bounds)
{
    SceneFacts::Box& box = bounds ? *bounds : bounds.emplace(SceneFacts::Box{point, point});
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
        box.lower[axis] = std::min(box.lower[axis], point[axis]);
        box.upper[axis] = std::max(box.upper[axis], point[axis]);
    }
}

void AddVisual(const Visual& visual, SceneFacts& facts)
{
    const Geometry& geometry = *visual.GetGeometry();
    const HMatrix world = visual.GetWorldTransform().GetMatrix();
    const std::vector<Float3> positions = visual.ComputePositions();
    const IndexBufferPtr& indices = geometry.GetIndexBuffer();
    const auto [first, count] = geometry.GetDrawRange();
    for (std::uint32_t i = first; i < first + count; ++i)
        AddPoint((world * APoint(positions[indices ? indices->Get(i) : i])).ToFloat3(), facts.bounds);

    // Edges are taken in model space, so that a far translation costs no precision.
    const auto getEdge = [&](std::uint32_t from, std::uint32_t to) {
        const AVector edge = world * AVector(positions[to] - positions[from]);
        return Vector3<double>{edge.x, edge.y, edge.z};
    };
    for (std::uint32_t triangle = 0; triangle < geometry.GetTriangleCount(); ++triangle)
    {
        const auto [a, b, c] = geometry.GetTriangle(triangle);
        facts.area += Length(Cross(getEdge(a, b), getEdge(a, c))) / 2.0;
    }
    facts.triangles += geometry.GetTriangleCount();
    ++facts.visuals;
}

std::span<const SpatialPtr> GetDrawnChildren(const Node& node)
{
    const std::span children = node.GetChildren();
    const auto only = [&](std::size_t index) {
        return index < children.size() ? children.subspan(index, 1) : children.first(0);
    };
    if (const auto* choice = dynamic_cast<const SwitchNode*>(&node))
        return only(choice->activeChild.value_or(UINT32_MAX));
    return dynamic_cast<const DlodNode*>(&node) != nullptr ? only(0) : children;
}
} // namespace

SceneFacts MeasureScene(const Node& scene)
{
    SceneFacts facts;
    for (std::vector<const Spatial*> waiting{&scene}; !waiting.empty();)
    {
        const Spatial* spatial = waiting.back();
        waiting.pop_back();
        if (const auto player = spatial->FindController<AnimationPlayer>())
            facts.clips.insert(facts.clips.end(), player->GetClips().begin(), player->GetClips().end());
        if (spatial->GetCulling() == CullingMode::Hidden)
            continue;
        if (const auto* node = dynamic_cast<const Node*>(spatial))
            for (const SpatialPtr& child : GetDrawnChildren(*node))
                waiting.push_back(child.get());
        else if (const auto* visual = dynamic_cast<const Visual*>(spatial); visual && visual->GetGeometry())
            AddVisual(*visual, facts);
    }
    return facts;
}
