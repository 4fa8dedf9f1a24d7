#include "Diagnosis/Examination.h"

#include "SceneGraph/EyeSpace.h"
#include "SceneGraph/SceneStorage.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Graphics/Sorting/ConvexRegion.h>

#include <algorithm>

namespace wm
{
namespace
{
/// The highest spatial, from the visual up to `top`, that passes the test; or null.
template <class Test>
const Spatial* FindOnPath(const Visual& visual, const Spatial* top, const Test& test)
{
    const Spatial* found = nullptr;
    for (const Spatial* each = &visual; each != nullptr; each = each == top ? nullptr : each->GetParent())
        found = test(*each) ? each : found;
    return found;
}

bool IsInSet(const VisibleSet& set, const Visual& visual) noexcept
{
    return std::ranges::count(set.GetVisuals(), &visual) > 0;
}

bool HasFiniteTransform(const Spatial& spatial) noexcept
{
    return std::ranges::all_of(std::bit_cast<std::array<float, 16>>(spatial.GetLocalTransform().GetMatrix()),
                               [](float element) { return std::isfinite(element); });
}

/// Its parent's arrays do not know it yet, or still have it as hidden.
bool AwaitsUpdate(const Spatial& spatial) noexcept
{
    const Node* parent = spatial.GetParent();
    return parent != nullptr &&
           (SceneStorage::GetArrays(*parent).flags[SceneStorage::GetIndex(spatial)] & ChildFlag::msHidden) != 0;
}

/// In model space; none if they cannot be read.
std::vector<Float3> TryComputePositions(const Visual& visual)
{
    try
    {
        return visual.ComputePositions();
    }
    catch (const Error&)
    {
        return {};
    }
}

/// The first plane of the view that each of the world's spheres lies beyond.
Finding FindPlaneBefore(const Examination& examination, std::span<const Bound> spheres)
{
    const auto findGap = [&](const HPlane& inwards, const AVector& origin) {
        float gap = std::numeric_limits<float>::infinity();
        for (const Bound& sphere : spheres)
            gap = std::min(gap, -Normalize(inwards).DistanceTo(sphere.GetCenter() - origin) - sphere.GetRadius());
        return spheres.empty() ? 0.0f : gap;
    };
    const EyeSpace space(examination.camera);
    const auto [x, y, z, w] = Transpose(space.clipFromEye).columns;
    const std::array<std::pair<Float4, std::string_view>, 6> planes{
        {{w - z, "near"}, {z, "far"}, {w + x, "left"}, {w - x, "right"}, {w + y, "bottom"}, {w - y, "top"}}};
    for (const auto& [row, name] : planes)
    {
        if (const float gap = findGap({row.x, row.y, row.z, row.w}, space.eye - APoint()); gap > 0.0f)
            return Blame(Invisibility::OutsideFrustum, "is {:.3g} m outside the {} plane of the camera's frustum{}",
                         gap, name, name == "near" ? ": too close, or behind the camera" : "");
    }
    for (std::size_t i = 0; i < examination.culling.clipPlanes.size(); ++i)
    {
        if (const float gap = findGap(examination.culling.clipPlanes[i], {}); gap > 0.0f)
            return Blame(Invisibility::OutsideFrustum, "is {:.3g} m outside the view's clip plane {}", gap, i);
    }
    return {};
}

Finding ExplainBound(const Examination& examination)
{
    const Visual& visual = examination.visual;
    const Bound bound = visual.GetWorldBound();
    Finding outside = bound.IsEmpty() ? Blame(Invisibility::Empty, "has an empty bound; see SetModelBound")
                                      : FindPlaneBefore(examination, std::array{bound});
    if (!outside)
        return {};
    const auto isInView = [&](const Bound& model) {
        return !model.IsEmpty() &&
               !FindPlaneBefore(examination,
                                std::array{model.TransformBy(SceneStorage::ComputeRelative(visual).ToMatrix())});
    };
    if (isInView(visual.GetModelBound()))
        return Blame(Invisibility::NotUpdated, "has come into view since the scene's last Update; call Update");
    const std::vector<Float3> positions = TryComputePositions(visual);
    const Bound actual = Bound::FromPoints(positions);
    if (!positions.empty() && actual.IsEmpty())
        return Blame(Invisibility::NotANumber, "has no vertex whose position is a number");
    if (isInView(actual) && !FindVerticesOutside(examination))
        return Blame(Invisibility::NotUpdated,
                     "has vertices in view that its bound does not hold; call UpdateModelBound");
    return outside;
}
} // namespace

std::string NameCulprit(const Spatial& culprit, const Visual& visual)
{
    if (&culprit == &visual)
        return "it";
    if (culprit.GetName().empty())
        return Format("an unnamed {} above it", culprit.GetType().name);
    return Format("the {} '{}' above it", culprit.GetType().name, culprit.GetName());
}

Finding FindOwnFault(const Visual& visual, const Spatial& scene)
{
    if (!SceneStorage::IsAtOrBelow(&visual, scene))
    {
        const Spatial& root = *FindOnPath(visual, nullptr, [](const Spatial&) { return true; });
        return Blame(Invisibility::NotInScene, "is not in the scene that is drawn: {} has no parent; call AttachChild",
                     NameCulprit(root, visual));
    }
    if (!visual.GetGeometry() || visual.GetGeometry()->GetPrimitiveCount() == 0)
        return Blame(Invisibility::Empty, "is empty: {}",
                     visual.GetGeometry() ? "its draw range holds no whole primitive" : "it has no geometry");
    if (const Spatial* broken = FindOnPath(visual, nullptr, std::not_fn(HasFiniteTransform)))
        return Blame(Invisibility::NotANumber, "is nowhere: {} has a NaN or an infinity in its transform",
                     NameCulprit(*broken, visual));
    return {};
}

Finding ExplainCull(const Examination& examination)
{
    const Visual& visual = examination.visual;
    const auto find = [&](const auto& test) { return FindOnPath(visual, &examination.scene, test); };
    if (const Spatial* hidden = find([](const Spatial& each) { return each.GetCulling() == CullingMode::Hidden; }))
        return Blame(Invisibility::Hidden, "is hidden: {} has CullingMode::Hidden", NameCulprit(*hidden, visual));
    const std::uint32_t mask = examination.culling.mask;
    if (const Spatial* masked = find([&](const Spatial& each) { return (each.GetVisibilityMask() & mask) == 0; }))
        return Blame(Invisibility::Masked, "is masked: {} has the visibility mask {:#x}, and the view has {:#x}",
                     NameCulprit(*masked, visual), masked->GetVisibilityMask(), mask);
    if (const Spatial* fresh = find(AwaitsUpdate))
        return Blame(Invisibility::NotUpdated, "awaits the scene's Update, as {} was attached or shown since the last",
                     NameCulprit(*fresh, visual));
    if (Finding finding = ExplainBound(examination))
        return finding;

    // Walls hide nothing from a cull that follows another.
    Culler culler;
    for (const Node* node = visual.GetParent(); node != examination.scene.GetParent(); node = node->GetParent())
    {
        if (SceneStorage::Selects(*node) &&
            !IsInSet(culler.ComputeVisibleSet(*node, examination.camera, examination.view), visual))
            return Blame(Invisibility::SwitchedOff, "is switched off: {} shows another child, or none",
                         NameCulprit(*node, visual));
    }
    if (const Spatial* room =
            find([](const Spatial& each) { return dynamic_cast<const ConvexRegion*>(&each) != nullptr; }))
        return Blame(Invisibility::BehindPortal, "is behind a wall: no open portal shows that part of {}",
                     NameCulprit(*room, visual));
    return Blame(Invisibility::OutsideFrustum,
                 "is below a node that is out of view, or on a side of a BspNode that is");
}

Finding FindVerticesOutside(const Examination& examination)
{
    const Transform world = examination.visual.GetWorldTransform();
    std::vector<Bound> points;
    for (const Float3& position : TryComputePositions(examination.visual))
        points.emplace_back(world * APoint(position), 0.0f);
    return FindPlaneBefore(examination, points);
}
} // namespace wm
