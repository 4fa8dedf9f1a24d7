#include <Wildmere/Graphics/SceneGraph/CameraNode.h>

#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/ObjectSystems/Archive.h>

namespace wm
{
CameraNode::CameraNode(CameraPtr camera) : Node({.moved = true}), mCamera(std::move(camera))
{
    WM_ASSERT(mCamera, "a CameraNode needs a camera");
    SetTranslate(mCamera->GetPosition());
    SetRotate(mCamera->GetOrientation());
}

void CameraNode::Serialize(Archive& archive)
{
    Node::Serialize(archive);
    archive.Owned(mCamera);
    archive.Require(mCamera, "camera");
}

void CameraNode::OnMoved(double)
{
    const Transform world = GetWorldTransform();
    mCamera->SetPosition(world.GetTranslate());
    mCamera->SetOrientation(HQuaternion::LookAlong(world * AVector(0, 0, -1), world * AVector(0, 1, 0)));
}
} // namespace wm
