#pragma once

#include "SceneGraph/AffineRows.h"
#include <Wildmere/Graphics/SceneGraph/Bound.h>

#include <memory>
#include <vector>

namespace wm
{
class MeshTree;
class MorphTargets;

/// How a skin and morphs deform one visual, as of the last Update.
struct Pose
{
    [[nodiscard]] AffineRows GetJoint(std::size_t joint) const noexcept
    {
        const Float4* first = &rows[1 + 3 * joint];
        return {detail::Load(first), detail::Load(first + 1), detail::Load(first + 2)};
    }
    /// Each has a target's index in x, and its weight in y.
    [[nodiscard]] std::span<const Float4> GetMorphs() const noexcept
    {
        return std::span(rows).subspan(1 + std::size_t{3} * jointCount);
    }

    Bound bound;
    /// Deformation.glsl's wm_pose: the counts, three rows for each joint, and the morphs whose weights are not 0.
    std::vector<Float4> rows;
    std::uint32_t jointCount = 0;
    std::shared_ptr<const MorphTargets> targets;
    std::uint64_t serial = 0; ///< Counts the updates.

    std::shared_ptr<const MeshTree> tree; ///< For picking, fitted to the pose of `treeSerial`.
    std::weak_ptr<const MeshTree> treeSource;
    std::uint64_t treeSerial = 0;
};
} // namespace wm
