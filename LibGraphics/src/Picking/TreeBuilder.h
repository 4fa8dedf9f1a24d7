#pragma once

#include "Picking/MeshTree.h"

namespace wm
{
/// Puts `primitives` in the order of a tree's leaves, and returns its branches, without their boxes. A float must
/// follow the last position.
[[nodiscard]] LargePageVector<MeshTree::Branch> BuildBranches(std::span<const Float3> positions,
                                                              std::span<MeshTree::Primitive> primitives);
} // namespace wm
