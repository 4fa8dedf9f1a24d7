#include <Wildmere/Graphics/Sorting/BspNode.h>

#include "SceneGraph/SceneStorage.h"
#include "SceneGraph/Selection.h"
#include "Sorting/WorldPlane.h"
#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <algorithm>

namespace wm
{
namespace
{
/// Whether any of the frustum is on the positive side of a plane that is given from the eye.
bool ReachesPositiveSide(const EyeSpace& space, const HPlane& plane) noexcept
{
    const std::optional<HMatrix> eyeFromClip = Inverse(space.clipFromEye);
    if (!eyeFromClip)
        return true;
    const Float4 inClip = Transpose(*eyeFromClip) * std::bit_cast<Float4>(plane);
    const float most = std::abs(inClip.x) + std::abs(inClip.y) + std::max(inClip.z, 0.0f) + inClip.w;
    return !(most < -1e-4f);
}
} // namespace

BspNode::BspNode(const HPlane& divider) : plane(divider)
{
    SceneStorage::MakeSelecting(*this);
    for (int side = 0; side < 3; ++side)
        AttachChild(Make<Node>());
}

Node& BspNode::GetSide(Side side) const
{
    const auto index = static_cast<std::size_t>(side);
    if (index >= GetChildren().size() || SceneStorage::IsVisual(*GetChildren()[index]))
        throw Error("the BspNode '{}' has lost the nodes of its sides", GetName());
    return static_cast<Node&>(*GetChildren()[index]);
}

Node& BspNode::FindLeaf(const APoint& point) const
{
    for (const BspNode* node = this;;)
    {
        const APoint local = node->GetWorldTransform().GetInverseMatrix() * point;
        Node& side = node->GetSide(node->plane.DistanceTo(local) < 0.0f ? Side::Negative : Side::Positive);
        const std::span children = side.GetChildren();
        const auto next = std::ranges::find_if(
            children, [](const SpatialPtr& child) { return child->GetType().IsDerived(GetClassType()); });
        if (next == children.end())
            return side;
        node = static_cast<const BspNode*>(next->get());
    }
}

void BspNode::Serialize(Archive& archive)
{
    Node::Serialize(archive);
    archive(plane);
}

void BspNode::Select(Selection& selection) const
{
    selection.ChooseAll(*this);
    std::vector<Selection::Choice>& choices = selection.choices;
    const std::optional<AffineRows> fromWorld = selection.world.Invert();
    if (!selection.space || !fromWorld || choices.size() < 3)
        return;
    const EyeSpace& space = *selection.space;
    const HPlane seen = PlaceAround(space.eye, plane, *fromWorld);
    std::rotate(choices.begin() + 2, choices.begin() + 3, choices.end()); // the positive side goes last
    if (selection.wallsHide && !ReachesPositiveSide(space, {-seen.x, -seen.y, -seen.z, -seen.w}))
        choices.front().window = ClipWindow::GetShut();
    if (selection.wallsHide && !ReachesPositiveSide(space, seen))
        choices.back().window = ClipWindow::GetShut();

    const bool perspective = selection.camera->GetFrustum().projection == Frustum::Projection::Perspective;
    if ((perspective ? seen.w : -Dot(seen.GetNormal(), space.direction)) < 0.0f)
        std::swap(choices.front(), choices.back());
    selection.ordered = true;
}
} // namespace wm
