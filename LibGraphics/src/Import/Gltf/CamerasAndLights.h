#pragma once

#include "Import/Gltf/Document.h"

namespace wm::gltf
{
/// A CameraNode if `node` has a camera, a LightNode if it has a light, the first over the second if it has both, or
/// else null. Each node gets its own camera or light, as these hold their place in the world.
[[nodiscard]] NodePtr MakeCameraOrLightNode(const Document& document, const Json& node);
} // namespace wm::gltf
