#pragma once

#include "Workloads.h"

#include <Wildmere/Graphics/SceneGraph/Geometry.h>
#include <Wildmere/Graphics/SceneGraph/Node.h>

/// The large scenes that several workloads share.
namespace bench
{
// A tree has ten children to a node, and is numbered breadth first: its groups, and then its leaves.
inline constexpr std::size_t gGroups = 11'111;
inline constexpr std::size_t gLeaves = 100'000;

/// Returns the root, and appends each tree's spatials to `numbered`.
[[nodiscard]] wm::NodePtr MakeForest(std::size_t trees, const wm::GeometryPtr& leafGeometry,
                                     std::vector<wm::Spatial*>& numbered);

/// Leaves scattered over the ground, and updated.
[[nodiscard]] wm::NodePtr MakeGround(Grouping grouping, std::size_t scale, const wm::GeometryPtr& cube);
} // namespace bench
