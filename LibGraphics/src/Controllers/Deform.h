#pragma once

#include "SceneGraph/SceneStorage.h"

namespace wm
{
class MorphController;
class SkinController;

/// Works out a visual's pose from its skin and its morphs.
class Deformer
{
public:
    [[nodiscard]] static bool Deforms(const Controller& controller) noexcept;
    /// Whether it has a skin or morphs.
    [[nodiscard]] static bool Applies(const Visual& visual) noexcept;
    /// Whether its joints, if it has any, are all at or below `top`.
    [[nodiscard]] static bool StaysWithin(const Visual& visual, const Spatial& top) noexcept;
    /// World transforms are up to date. Returns false if nothing deforms it. Different visuals may be posed at once.
    static bool Run(const Visual& visual, Pose& pose);
    /// As Deformation.glsl moves them. Throws Error if they are not in system memory.
    [[nodiscard]] static std::vector<Float3> ComputePositions(const Visual& visual);

private:
    /// Lists those that count, and returns a sphere that holds what they add to any vertex.
    static Float4 AddMorphs(const Visual& visual, const MorphController& morphs, Pose& pose);
    static void PlaceJoints(const Visual& visual, const SkinController& skin, Pose& pose) noexcept;
    static Bound EncloseJoints(const Visual& visual, SkinController& skin, const Pose& pose, const Float4& morphReach);
};
} // namespace wm
