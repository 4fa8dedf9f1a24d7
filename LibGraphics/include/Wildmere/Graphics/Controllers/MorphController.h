#pragma once

#include <Wildmere/Graphics/Controllers/AnimationClip.h>
#include <Wildmere/Graphics/Controllers/Controller.h>
#include <Wildmere/Graphics/Controllers/MorphTargets.h>

namespace wm
{
/// Adds shapes to its visual's mesh, on the GPU and before any skin. The program, a clip of its own or an
/// AnimationPlayer sets their weights.
class MorphController final : public Controller
{
    WM_OBJECT(MorphController, Controller)
    MorphController() = default;
    /// With a clip, it loops that one's first channel of morph weights; throws Error if there is none.
    explicit MorphController(MorphTargetsPtr targets, AnimationClipPtr clip = nullptr);

    void Update(double time) override;

    [[nodiscard]] const MorphTargetsPtr& GetTargets() const noexcept { return mTargets; }
    [[nodiscard]] const AnimationClipPtr& GetClip() const noexcept { return mClip; }
    /// One for each target, which starts at 0. They show at the next Update; one that is not finite counts as 0.
    [[nodiscard]] std::span<float> GetWeights() noexcept { return mWeights; }
    [[nodiscard]] std::span<const float> GetWeights() const noexcept { return mWeights; }
    /// Throws Error if no target has the name.
    void SetWeight(std::string_view target, float weight);

    void Serialize(Archive& archive) override;

private:
    void CheckObject(const Spatial& object) const override;

    MorphTargetsPtr mTargets;
    AnimationClipPtr mClip;
    std::vector<float> mWeights;
};
} // namespace wm
