#pragma once

#include <Wildmere/Graphics/SceneGraph/Camera.h>
#include <Wildmere/Graphics/SceneGraph/Node.h>

namespace wm
{
/// Carries a camera, which Update puts at the node's origin, looking down its -Z. Scale does not reach the camera.
class CameraNode : public Node
{
    WM_OBJECT(CameraNode, Node)
    /// The node starts where the camera is.
    explicit CameraNode(CameraPtr camera = Make<Camera>());

    [[nodiscard]] const CameraPtr& GetCamera() const noexcept { return mCamera; }

    void Serialize(Archive& archive) override;

protected:
    void OnMoved(double time) override;

private:
    CameraPtr mCamera;
};

using CameraNodePtr = std::shared_ptr<CameraNode>;
} // namespace wm
