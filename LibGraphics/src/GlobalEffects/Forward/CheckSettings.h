#pragma once

#include <Wildmere/Graphics/GlobalEffects/ForwardSettings.h>

namespace wm
{
/// Throws Error, naming the first setting that is out of range.
void CheckSettings(const ForwardSettings& settings);
} // namespace wm
