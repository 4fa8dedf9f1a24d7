#include <Wildmere/Graphics/Controllers/MorphController.h>

#include "Controllers/ClipTracks.h"
#include "SceneGraph/SceneStorage.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <algorithm>

namespace wm
{
MorphController::MorphController(MorphTargetsPtr targets, AnimationClipPtr clip)
    : mTargets(std::move(targets)), mClip(std::move(clip))
{
    WM_ASSERT(mTargets, "a MorphController needs targets");
    mWeights.resize(mTargets->GetNames().size());
    if (!mClip)
        return;
    if (std::ranges::count(mClip->GetChannels(), AnimatedProperty::MorphWeights, &AnimationChannel::property) == 0)
        throw Error("the clip '{}' has no morph weights", mClip->GetName());
    repeat = RepeatType::Wrap;
    minTime = 0.0;
    maxTime = mClip->GetDuration();
}

void MorphController::Update(double time)
{
    if (!mClip)
        return;
    const ClipTracks& tracks = ClipTracks::Of(*mClip);
    const auto channel =
        std::ranges::find(mClip->GetChannels(), AnimatedProperty::MorphWeights, &AnimationChannel::property);
    for (const ClipTracks::Track& track : tracks.GetTracks())
    {
        if (track.quad < ClipTracks::msFirstMorph || tracks.GetTargets()[track.target] != channel->target)
            continue;
        const Float4 four = tracks.Sample(track, static_cast<float>(GetControlTime(time)));
        const std::size_t first = std::size_t{4} * (track.quad - ClipTracks::msFirstMorph);
        for (std::size_t i = first; i < std::min(first + 4, mWeights.size()); ++i)
            mWeights[i] = four[i - first];
    }
}

void MorphController::SetWeight(std::string_view target, float weight)
{
    const std::span names = mTargets ? mTargets->GetNames() : std::span<const std::string>();
    const auto found = std::ranges::find(names, target);
    if (found == names.end())
        throw Error("none of the {} morph targets is called '{}'", names.size(), target);
    mWeights[static_cast<std::size_t>(found - names.begin())] = weight;
}

void MorphController::Serialize(Archive& archive)
{
    Controller::Serialize(archive);
    archive(mTargets, mClip, mWeights);
    if (archive.IsLoading())
        mWeights.resize(mTargets ? mTargets->GetNames().size() : 0);
}

void MorphController::CheckObject(const Spatial& object) const
{
    if (!SceneStorage::IsVisual(object) || object.FindController<MorphController>())
        throw Error("a MorphController needs a visual that has none yet, which '{}' is not", object.GetName());
}
} // namespace wm
