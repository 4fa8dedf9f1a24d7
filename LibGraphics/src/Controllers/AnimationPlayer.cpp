#include <Wildmere/Graphics/Controllers/AnimationPlayer.h>

#include "Controllers/Repeat.h"
#include "Controllers/Rig.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <bit>

namespace wm
{
namespace
{
constexpr std::uint32_t gLayerCount = 32;

void CheckLayer(std::uint32_t layer)
{
    if (layer >= gLayerCount)
        throw Error("there is no animation layer {}; the last is {}", layer, gLayerCount - 1);
}

/// A fade that is under way keeps its pace.
void FadeTo(Playback& playback, float weight, float seconds) noexcept
{
    if (playback.targetWeight != weight || playback.fadeLeft > seconds)
        playback.fadeLeft = seconds > 0.0f ? seconds : 0.0f;
    playback.targetWeight = weight;
    if (playback.fadeLeft == 0.0f)
        playback.weight = weight;
}

void Fade(Playback& playback, float seconds) noexcept
{
    const float share = seconds < playback.fadeLeft ? seconds / playback.fadeLeft : 1.0f;
    playback.weight =
        share < 1.0f ? playback.weight + (playback.targetWeight - playback.weight) * share : playback.targetWeight;
    playback.fadeLeft -= playback.fadeLeft * share;
}

/// How far a track of translations has gone since the time `from`, counting each lap.
AVector FindTravel(const Playback& playback, const ClipTracks::Track& track, double from) noexcept
{
    const double duration = playback.clip->GetDuration();
    const auto at = [&](double time) { return ClipTracks::Of(*playback.clip).Sample(track, static_cast<float>(time)); };
    Float4 way = at(playback.GetClipTime()) - at(Repeat(from, 0.0, duration, playback.repeat));
    if (playback.repeat == RepeatType::Wrap && duration > 0.0)
        way += (at(duration) - at(0.0)) *
               static_cast<float>(std::floor(playback.time / duration) - std::floor(from / duration));
    return {way.x, way.y, way.z};
}
} // namespace

bool Playback::IsFinished() const noexcept
{
    return repeat == RepeatType::Clamp && (speed < 0.0f ? time <= 0.0 : time >= clip->GetDuration());
}

float Playback::GetClipTime() const noexcept
{
    return static_cast<float>(Repeat(time, 0.0, clip->GetDuration(), repeat));
}

AnimationPlayer::AnimationPlayer(std::vector<AnimationClipPtr> clips)
    : mClips(std::move(clips)), mRig(std::make_unique<Rig>())
{
    WM_ASSERT(std::ranges::count(mClips, nullptr) == 0, "a player was given a null clip");
}

AnimationPlayer::~AnimationPlayer() = default;

void AnimationPlayer::AddClip(AnimationClipPtr clip)
{
    WM_ASSERT(clip, "a player was given a null clip");
    if (std::ranges::count(mClips, clip) == 0)
        mClips.push_back(std::move(clip));
}

const AnimationClipPtr& AnimationPlayer::GetClip(std::string_view name) const
{
    if (const auto found = std::ranges::find(mClips, name, &AnimationClip::GetName); found != mClips.end())
        return *found;
    std::string names;
    for (const AnimationClipPtr& clip : mClips)
        names += Format("{}'{}'", names.empty() ? "" : ", ", clip->GetName());
    throw Error("there is no clip '{}'; there {}", name, names.empty() ? "are none" : "are " + names);
}

void AnimationPlayer::Bind(std::string_view target, const SpatialPtr& spatial)
{
    mRig->Bind(target, spatial);
}

Playback& AnimationPlayer::Play(const AnimationClipPtr& clip, const PlayOptions& options)
{
    Playback& played = Blend(clip, 1.0f, options);
    for (Playback& other : mPlaybacks)
    {
        if (other.layer == options.layer && &other != &played)
            FadeTo(other, 0.0f, options.fade);
    }
    return played;
}

Playback& AnimationPlayer::Blend(const AnimationClipPtr& clip, float weight, const PlayOptions& options)
{
    WM_ASSERT(clip, "a player was given a null clip");
    CheckLayer(options.layer);
    if (!(weight >= 0.0f) || !std::isfinite(weight + options.speed + options.fade))
        throw Error("the clip '{}' cannot play with a weight of {}, a speed of {} and a fade of {}", clip->GetName(),
                    weight, options.speed, options.fade);
    auto playback = std::ranges::find_if(mPlaybacks, [&](const Playback& each) {
        return each.clip == clip && each.layer == options.layer &&
               !(each.IsFinished() && each.speed * options.speed >= 0.0f);
    });
    if (playback == mPlaybacks.end())
    {
        const bool startsAtEnd = options.speed < 0.0f && options.repeat == RepeatType::Clamp;
        playback = mPlaybacks.insert(std::ranges::upper_bound(mPlaybacks, options.layer, {}, &Playback::layer),
                                     {clip, options.layer, startsAtEnd ? clip->GetDuration() : 0.0});
        for (Playback& finished : mPlaybacks)
        {
            if (finished.clip == playback->clip && finished.layer == options.layer && &finished != &*playback)
                FadeTo(finished, 0.0f, options.fade);
        }
        AddClip(playback->clip);
    }
    playback->speed = options.speed;
    playback->repeat = options.repeat;
    FadeTo(*playback, weight, options.fade);
    return *playback;
}

void AnimationPlayer::Stop(float fade, std::uint32_t layer) noexcept
{
    for (Playback& playback : mPlaybacks)
    {
        if (playback.layer == layer)
            FadeTo(playback, 0.0f, fade);
    }
}

void AnimationPlayer::SetLayer(std::uint32_t index, AnimationLayer layer)
{
    CheckLayer(index);
    mLayers.resize(std::max<std::size_t>(mLayers.size(), index + std::size_t{1}));
    if (layer.joints != mLayers[index].joints)
        mRig->ForgetMasks();
    mLayers[index] = std::move(layer);
}

void AnimationPlayer::Update(double time)
{
    if (GetControlled() == nullptr)
        return;
    Animate(time);
    Publish();
}

void AnimationPlayer::Serialize(Archive& archive)
{
    Controller::Serialize(archive);
    archive(mClips, mPlaybacks, mLayers, rootMotion, *mRig);
    if (!archive.IsLoading())
        return;
    std::erase(mClips, nullptr);
    std::erase_if(mPlaybacks, [](const Playback& playback) { return !playback.clip; });
    for (const Playback& playback : mPlaybacks)
    {
        CheckLayer(playback.layer);
        AddClip(playback.clip);
        if (playback.repeat > RepeatType::Cycle)
            throw Error("a playback has the unknown repeat type {}", playback.repeat);
    }
}

void AnimationPlayer::Animate(double time)
{
    const double step = TakeStep(time);
    mEvents.clear();
    mTravel = {};
    for (Playback& playback : mPlaybacks)
        Fade(playback, static_cast<float>(std::abs(step)));
    std::erase_if(mPlaybacks, [](const Playback& each) { return each.weight <= 0.0f && each.targetWeight <= 0.0f; });

    for (const Playback& playback : mPlaybacks)
        mRig->Prepare(*playback.clip, *GetControlled());
    mRig->Begin();
    for (std::span rest(mPlaybacks); !rest.empty();)
    {
        const auto inLayer = [&](const Playback& each) { return each.layer == rest.front().layer; };
        const auto count = static_cast<std::size_t>(std::ranges::find_if_not(rest, inLayer) - rest.begin());
        MixLayer(rest.first(count), step);
        rest = rest.subspan(count);
    }
    if (!rootMotion.joint.empty())
        mTravel = mRig->Pin(rootMotion.joint, *GetControlled(), mTravel);
    mRig->Write(*GetControlled());
}

void AnimationPlayer::Publish() noexcept
{
    mRig->Publish();
    if (Spatial& object = *GetControlled(); rootMotion.movesObject && mTravel != AVector())
        object.SetTranslate(object.GetTranslate() + object.GetLocalTransform() * mTravel);
}

void AnimationPlayer::MixLayer(std::span<Playback> playbacks, double step)
{
    static const AnimationLayer whole;
    const std::uint32_t index = playbacks.front().layer;
    const AnimationLayer& layer = index < mLayers.size() ? mLayers[index] : whole;
    float total = 0.0f;
    for (const Playback& playback : playbacks)
        total += playback.weight;
    const float scale = std::clamp(layer.weight, 0.0f, 1.0f) / std::max(total, 1.0f);

    AVector travel;
    float travelShare = 0.0f;
    for (Playback& playback : playbacks)
    {
        const AnimationClip& clip = *playback.clip;
        const double from = std::isfinite(playback.time) ? playback.time : 0.0;
        playback.time = from + (std::isfinite(playback.speed) ? step * playback.speed : 0.0);
        if (playback.repeat == RepeatType::Clamp)
            playback.time = std::clamp<double>(playback.time, 0.0, clip.GetDuration());
        if (playback.targetWeight > 0.0f && !clip.GetEvents().empty())
            NoteEvents(playback, from);
        mRig->Add(clip, playback.GetClipTime(), playback.weight * scale, index, layer.joints);

        if (rootMotion.joint.empty())
            continue;
        if (const ClipTracks::Track* track = ClipTracks::Of(clip).Find(rootMotion.joint, ClipTracks::msTranslation))
        {
            const float share = playback.weight * scale * mRig->GetMask(rootMotion.joint, index, layer.joints);
            travel += FindTravel(playback, *track, from) * share;
            travelShare += share;
        }
    }
    mRig->EndLayer();
    mTravel = mTravel * (1.0f - travelShare) + travel;
}

// An event at the moment where a step starts is passed by that step, and one at a clamped end by the step that reaches
// it.
void AnimationPlayer::NoteEvents(const Playback& playback, double from)
{
    const double duration = playback.clip->GetDuration();
    const double way = playback.time - from;
    const double period = playback.repeat == RepeatType::Cycle ? 2.0 * duration : duration;
    const auto findLead = [&](double moment) { // how far ahead of the step's start it next comes
        const double lead = way < 0.0 ? from - moment : moment - from;
        return playback.repeat == RepeatType::Clamp ? lead : Repeat(lead, 0.0, period, RepeatType::Wrap);
    };
    thread_local std::vector<std::pair<double, const AnimationEvent*>> passed;
    passed.clear();
    for (const AnimationEvent& event : playback.clip->GetEvents())
    {
        double lead = findLead(event.time);
        if (playback.repeat == RepeatType::Cycle)
            lead = std::min(lead, findLead(period - event.time));
        if (way != 0.0 && lead >= 0.0 && (lead < std::abs(way) || (lead == std::abs(way) && playback.IsFinished())))
            passed.emplace_back(lead, &event);
    }
    std::ranges::sort(passed);
    for (const auto& [lead, event] : passed)
        mEvents.push_back({playback.clip, *event});
}
} // namespace wm
