#pragma once

#include "Import/Model/Vertices.h"
#include "Import/WildMagic/Records.h"

namespace wm::wm5
{
/// Wild Magic gives a vertex a place in each of its bones' spaces. This says the same as our skins do: with one place
/// for each vertex, and a matrix for each joint.
struct BindPose
{
    Vertices vertices; ///< Their positions, joints and weights.
    /// Of each joint. A bone serves as several where no one matrix suits all of its vertices.
    std::vector<const Record*> bones;
    std::vector<HMatrix> inverseBinds;
};

/// Of a SkinController's record.
[[nodiscard]] BindPose FitBindPose(const Record& skin, ImportContext& context);
} // namespace wm::wm5
