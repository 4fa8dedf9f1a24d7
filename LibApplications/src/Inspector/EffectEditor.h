#pragma once

#include "Inspector/Gui.h"
#include <Wildmere/Graphics/SceneGraph/Visual.h>

namespace wm
{
/// Widgets for the technique, constants, options and textures of the visual's effect instance, which it must have.
void ShowEffectEditor(Visual& visual, const SpatialPtr& scene, Gui& gui);
} // namespace wm
