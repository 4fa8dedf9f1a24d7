#pragma once

#include "Import/WildMagic/Hierarchy.h"

namespace wm::wm5
{
/// Gives each spatial its controllers, and a skinned or morphed visual the vertices that ours need.
void AttachControllers(const Records& records, const Spatials& spatials, ImportContext& context);
} // namespace wm::wm5
