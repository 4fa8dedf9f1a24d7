#pragma once

#include <Wildmere/Graphics/Diagnosis/DebugLines.h>
#include <Wildmere/Graphics/Renderers/Renderer.h>

namespace wm
{
/// Over everything, and beyond the camera's near and far planes too, which are mostly fitted to the scene.
void DrawUnclipped(DebugLines& lines, Renderer& renderer, const CameraPtr& camera);
} // namespace wm
