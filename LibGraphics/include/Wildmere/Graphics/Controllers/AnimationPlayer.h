#pragma once

#include <Wildmere/Graphics/Controllers/AnimationClip.h>
#include <Wildmere/Graphics/Controllers/Controller.h>

namespace wm
{
class Rig;

struct PlayOptions
{
    RepeatType repeat = RepeatType::Wrap; ///< With Clamp it plays once, and holds its last pose.
    float speed = 1.0f;                   ///< Negative plays it backwards.
    float fade = 0.0f;                    ///< Seconds that the weights take to change.
    std::uint32_t layer = 0;              ///< A higher one covers those below it. There are 32.
    bool restart = false;                 ///< Starts it afresh, even if it is playing.
};

/// One clip, as a player is playing it. A program may change its time and speed.
struct Playback
{
    /// Whether it plays once, and has reached the end.
    [[nodiscard]] bool IsFinished() const noexcept;
    /// Within the clip.
    [[nodiscard]] float GetClipTime() const noexcept;

    AnimationClipPtr clip;
    std::uint32_t layer = 0;
    double time = 0.0; ///< Seconds from its start, counting each lap.
    float speed = 1.0f;
    RepeatType repeat = RepeatType::Wrap;
    float weight = 0.0f;
    float targetWeight = 0.0f; ///< With 0, it ends once it has faded out.
    float fadeLeft = 0.0f;     ///< Seconds.

    void Fields(auto& visit) { visit(clip, layer, time, speed, repeat, weight, targetWeight, fadeLeft); }
};

struct AnimationLayer
{
    float weight = 1.0f;
    std::vector<std::string> joints{}; ///< It moves only these and what is below them; with none, everything.

    void Fields(auto& visit) { visit(weight, joints); }
};

/// Takes a joint's travel in x and z, of the controlled spatial's own space, out of the pose.
struct RootMotion
{
    std::string joint;       ///< With none, clips move their joints as they are.
    bool movesObject = true; ///< Or else the travel is only reported, for a game that collides it first.

    void Fields(auto& visit) { visit(joint, movesObject); }
};

/// Plays and blends named clips on the spatial that it is attached to and those below it. A model's is on its root:
/// `model->GetController<AnimationPlayer>()->Play("Walk", {.fade = 0.2f})`.
///
/// A channel moves the first spatial that has its target's name. The place that one has when it is first found is its
/// rest, which shows where weights add up to less than 1, and to which it returns when no clip moves it any more.
class AnimationPlayer final : public Controller
{
    WM_OBJECT(AnimationPlayer, Controller)

    struct PassedEvent
    {
        AnimationClipPtr clip;
        AnimationEvent event;
    };

    explicit AnimationPlayer(std::vector<AnimationClipPtr> clips = {});
    ~AnimationPlayer() override;

    void AddClip(AnimationClipPtr clip);
    [[nodiscard]] std::span<const AnimationClipPtr> GetClips() const noexcept { return mClips; }
    /// The first of that name. Throws Error, listing the names, if there is none.
    [[nodiscard]] const AnimationClipPtr& GetClip(std::string_view name) const;
    /// Has channels for `target` move `spatial`, whatever its name. It should stay below the controlled spatial.
    void Bind(std::string_view target, const SpatialPtr& spatial);

    /// Fades the clip in, and the layer's others out. One that is playing there goes on, or holds its end; so
    /// this may be called in every frame. The result lasts until the next call that is not const.
    Playback& Play(const AnimationClipPtr& clip, const PlayOptions& options = {});
    Playback& Play(std::string_view clip, const PlayOptions& options = {}) { return Play(GetClip(clip), options); }
    /// Likewise, but fades it to `weight` and leaves the others alone. Weights that add up to more than 1 are shares.
    Playback& Blend(const AnimationClipPtr& clip, float weight, const PlayOptions& options = {});
    Playback& Blend(std::string_view clip, float weight, const PlayOptions& options = {})
    {
        return Blend(GetClip(clip), weight, options);
    }
    void Stop(float fade = 0.0f, std::uint32_t layer = 0) noexcept;
    /// By layer, and then the oldest first.
    [[nodiscard]] std::span<const Playback> GetPlaybacks() const noexcept { return mPlaybacks; }

    void SetLayer(std::uint32_t index, AnimationLayer layer);
    [[nodiscard]] std::span<const AnimationLayer> GetLayers() const noexcept { return mLayers; }

    /// Those that the last Update with a time passed, of clips that were not fading out. A step of more than a lap
    /// passes each event once.
    [[nodiscard]] std::span<const PassedEvent> GetEvents() const noexcept { return mEvents; }
    /// The root motion of that Update, in the controlled spatial's own space.
    [[nodiscard]] AVector GetTravel() const noexcept { return mTravel; }

    void Update(double time) override;
    void Serialize(Archive& archive) override;

    RootMotion rootMotion;

private:
    friend class ControlledUpdate;

    /// The two halves of Update. The first touches only what is below the controlled spatial.
    void Animate(double time);
    void Publish() noexcept;
    void ForgetStep() noexcept;
    void NoteEvents(const Playback& playback, double from);
    /// Advances one layer's by `step`, and lays them over the pose.
    void MixLayer(std::span<Playback> playbacks, double step);

    std::vector<AnimationClipPtr> mClips;
    std::vector<Playback> mPlaybacks;
    std::vector<AnimationLayer> mLayers;
    std::vector<PassedEvent> mEvents;
    AVector mTravel;
    std::unique_ptr<Rig> mRig;
};

using AnimationPlayerPtr = std::shared_ptr<AnimationPlayer>;
} // namespace wm
