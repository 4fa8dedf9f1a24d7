#include "Scene/DrawUnclipped.h"

#include <algorithm>

namespace wm
{
void DrawUnclipped(DebugLines& lines, Renderer& renderer, const CameraPtr& camera)
{
    const Frustum frustum = camera->GetFrustum();
    const CameraPtr oldCamera = renderer.GetCamera();
    const OverrideStates oldStates = renderer.GetOverrideStates();
    if (const float room = std::max(1e4f, frustum.farDistance - frustum.nearDistance);
        frustum.projection == Frustum::Projection::Orthographic)
        camera->SetClipDistances(frustum.nearDistance - room, frustum.farDistance + room);
    else
        camera->SetClipDistances(std::min(frustum.nearDistance, 0.01f), std::numeric_limits<float>::infinity());
    renderer.SetCamera(camera);
    renderer.SetOverrideStates({.depth = DepthState{DepthTest::Pass, false}});
    lines.Draw(renderer);
    renderer.SetOverrideStates(oldStates);
    renderer.SetCamera(oldCamera);
    camera->SetFrustum(frustum);
}
} // namespace wm
