#pragma once

#include "Import/WildMagic/Effects.h"

namespace wm::wm5
{
/// What each record of a spatial has become.
using Spatials = std::unordered_map<const Record*, SpatialPtr>;

/// A file's spatials, attached to each other.
struct Hierarchy
{
    Spatials spatials;
    std::vector<SpatialPtr> tops; ///< Those with no parent, in the file's order.
};

/// Throws Error if a spatial has two parents, or is its own ancestor.
[[nodiscard]] Hierarchy BuildHierarchy(const Records& records, Assets& assets, Effects& effects,
                                       ImportContext& context);
} // namespace wm::wm5
