#pragma once

#include <Wildmere/Graphics/SceneGraph/Camera.h>

namespace wm
{
/// A camera that throws a picture onto the scene. Give it to a ProjectorMatrixConstant; a CameraNode can carry it.
class Projector : public Camera
{
    WM_OBJECT(Projector, Camera)
    Projector() noexcept = default;
};

using ProjectorPtr = std::shared_ptr<Projector>;
} // namespace wm
