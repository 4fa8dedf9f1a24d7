#pragma once

#include <Wildmere/Graphics/Controllers/AnimationClip.h>
#include <Wildmere/Graphics/Controllers/Controller.h>

namespace wm
{
/// Sets its object's local transform: to `transform`, unless a derived class says otherwise.
class TransformController : public Controller
{
    WM_OBJECT(TransformController, Controller)
    explicit TransformController(const Transform& held = {}) noexcept : transform(held) {}

    void Update(double time) override;
    /// The transform at `time` of something that now has `current`.
    [[nodiscard]] virtual Transform Evaluate(double time, const Transform& current) const;

    void Serialize(Archive& archive) override;

    Transform transform;
};

using TransformControllerPtr = std::shared_ptr<TransformController>;

/// Follows one target's channels of a clip. What has no channel keeps its value.
class KeyframeController final : public TransformController
{
    WM_OBJECT(KeyframeController, TransformController)
    KeyframeController() = default;
    /// Its span of time is the clip's. By default the target is the first channel's; throws Error if there is no such
    /// channel.
    explicit KeyframeController(AnimationClipPtr clip, RepeatType repeating = RepeatType::Wrap,
                                std::optional<std::string> target = {});

    [[nodiscard]] Transform Evaluate(double time, const Transform& current) const override;
    [[nodiscard]] const AnimationClipPtr& GetClip() const noexcept { return mClip; }

    void Serialize(Archive& archive) override;

private:
    void FindTracks();

    AnimationClipPtr mClip;
    std::string mTarget;
    std::array<std::optional<std::size_t>, 3> mTracks; ///< Of the translation, the rotation and the scale.
};

/// Mixes two others, which are attached to nothing and are given its control time. Where one leaves a part of the
/// transform alone, its share is the value that the object was last given by anything else.
class BlendTransformController final : public TransformController
{
    WM_OBJECT(BlendTransformController, TransformController)
    BlendTransformController() = default;
    BlendTransformController(TransformControllerPtr from, TransformControllerPtr to, float share = 0.5f) noexcept;

    void Update(double time) override;
    /// Throws Error if it is among what it mixes.
    [[nodiscard]] Transform Evaluate(double time, const Transform& current) const override;

    void Serialize(Archive& archive) override;

    TransformControllerPtr first, second; ///< Null leaves all of it alone.
    float weight = 0.5f;                  ///< Of the second.

private:
    Transform mUnblended;
    Transform mWritten; ///< By the last Update.
};
} // namespace wm
