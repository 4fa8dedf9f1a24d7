#include <Wildmere/Graphics/Detail/BillboardNode.h>

#include "SceneGraph/SceneStorage.h"
#include "SceneGraph/Selection.h"
#include <Wildmere/Core/ObjectSystems/Archive.h>

namespace wm
{
BillboardNode::BillboardNode(Turning how) noexcept : turning(how)
{
    SceneStorage::MakeSelecting(*this);
    SceneStorage::MakeTurning(*this);
}

void BillboardNode::Serialize(Archive& archive)
{
    Node::Serialize(archive);
    archive(turning);
    if (archive.IsLoading() && turning > Turning::Freely)
        throw Error("a billboard has the unknown turning {}", turning);
}

void BillboardNode::Select(Selection& selection) const
{
    selection.ChooseAll(*this);
    const Viewpoint* view = selection.viewpoint;
    if (view == nullptr)
        return;
    // A mirror would show it edge on, or from behind.
    const bool inMirror = selection.space && selection.space->mirrored;
    const APoint pivot = selection.world.GetOrigin();
    AVector sight = view->perspective ? pivot - (inMirror ? selection.space->eye : view->eye)
                                      : (inMirror ? selection.space->direction : view->direction);
    AVector back = selection.world * AVector(0.0f, 0.0f, -1.0f);
    const AVector axis = Normalize(selection.world * AVector(0.0f, 1.0f, 0.0f));
    back -= axis * Dot(back, axis);
    if (turning == Turning::AboutY)
        sight -= axis * Dot(sight, axis);
    if (!(Length(sight) * Length(back) > 0.0f))
        return;

    const HQuaternion wanted = HQuaternion::LookAlong(sight, turning == Turning::AboutY ? axis : view->up);
    const HMatrix rotation = HMatrix::Rotation(wanted * Conjugate(HQuaternion::LookAlong(back, axis)));
    selection.turn = AffineRows::FromMatrix(HMatrix::Translation(pivot - rotation * pivot) * rotation);
}
} // namespace wm
