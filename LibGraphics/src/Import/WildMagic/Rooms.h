#pragma once

#include "Import/WildMagic/Hierarchy.h"

namespace wm::wm5
{
/// Wild Magic's regions are the leaves of their manager's BSP tree, and see out through portals of their own. This
/// makes each a child of the manager, with the planes above it as its walls, and joins them by two-way portals.
void ArrangeRooms(std::span<const Record* const> records, const Spatials& spatials, ImportContext& context);
} // namespace wm::wm5
