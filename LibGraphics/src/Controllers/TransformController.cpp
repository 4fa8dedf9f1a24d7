#include <Wildmere/Graphics/Controllers/TransformController.h>

#include "Controllers/ClipTracks.h"
#include "Resources/ScopeExit.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <algorithm>
#include <bit>

namespace wm
{
void TransformController::Update(double time)
{
    if (Spatial* object = GetControlled())
        object->SetLocalTransform(Evaluate(time, object->GetLocalTransform()));
}

Transform TransformController::Evaluate(double, const Transform&) const
{
    return transform;
}

void TransformController::Serialize(Archive& archive)
{
    Controller::Serialize(archive);
    archive(transform);
}

KeyframeController::KeyframeController(AnimationClipPtr clip, RepeatType repeating, std::optional<std::string> target)
    : mClip(std::move(clip))
{
    WM_ASSERT(mClip, "a KeyframeController needs a clip");
    if (target)
        mTarget = std::move(*target);
    else if (!mClip->GetChannels().empty())
        mTarget = mClip->GetChannels().front().target;
    repeat = repeating;
    minTime = 0.0;
    maxTime = mClip->GetDuration();
    FindTracks();
    if (std::ranges::count(mTracks, std::optional<std::size_t>()) == 3)
        throw Error("the clip '{}' does not move, turn or scale '{}'", mClip->GetName(), mTarget);
}

Transform KeyframeController::Evaluate(double time, const Transform& current) const
{
    const auto sample = [&, at = static_cast<float>(GetControlTime(time))](std::size_t track) {
        const ClipTracks& tracks = ClipTracks::Of(*mClip);
        return tracks.Sample(tracks.GetTracks()[track], at);
    };
    Transform result = current;
    if (const auto track = mTracks[ClipTracks::msTranslation])
    {
        const Float4 value = sample(*track);
        result.SetTranslate({value.x, value.y, value.z});
    }
    if (const auto track = mTracks[ClipTracks::msRotation])
        result.SetRotate(Normalize(std::bit_cast<HQuaternion>(sample(*track))));
    if (const auto track = mTracks[ClipTracks::msScale])
    {
        const Float4 value = sample(*track);
        result.SetScale({value.x, value.y, value.z});
    }
    return result;
}

void KeyframeController::Serialize(Archive& archive)
{
    TransformController::Serialize(archive);
    archive(mClip, mTarget);
    if (archive.IsLoading() && mClip)
        FindTracks();
}

void KeyframeController::FindTracks()
{
    const ClipTracks& tracks = ClipTracks::Of(*mClip);
    for (std::uint32_t quad = 0; quad < mTracks.size(); ++quad)
    {
        if (const ClipTracks::Track* track = tracks.Find(mTarget, quad))
            mTracks[quad] = static_cast<std::size_t>(track - tracks.GetTracks().data());
    }
}

BlendTransformController::BlendTransformController(TransformControllerPtr from, TransformControllerPtr to,
                                                   float share) noexcept
    : first(std::move(from)), second(std::move(to)), weight(share)
{
}

void BlendTransformController::Update(double time)
{
    Spatial* object = GetControlled();
    if (object == nullptr)
        return;
    const Transform now = object->GetLocalTransform();
    mUnblended = {(now.GetTranslate() == mWritten.GetTranslate() ? mUnblended : now).GetTranslate(),
                  (now.GetRotate() == mWritten.GetRotate() ? mUnblended : now).GetRotate(),
                  (now.GetScale() == mWritten.GetScale() ? mUnblended : now).GetScale()};
    object->SetLocalTransform(Evaluate(time, mUnblended));
    mWritten = object->GetLocalTransform();
}

Transform BlendTransformController::Evaluate(double time, const Transform& current) const
{
    constexpr int mostDepth = 100;
    thread_local int depth = 0;
    if (depth == mostDepth)
        throw Error("the blend '{}' is among what it mixes, or is more than {} blends deep", GetName(), mostDepth);
    ++depth;
    const ScopeExit done([] { --depth; });
    const Transform a = first ? first->Evaluate(GetControlTime(time), current) : current;
    const Transform b = second ? second->Evaluate(GetControlTime(time), current) : current;
    return {a.GetTranslate() + (b.GetTranslate() - a.GetTranslate()) * weight,
            Slerp(a.GetRotate(), b.GetRotate(), weight), a.GetScale() + (b.GetScale() - a.GetScale()) * weight};
}

void BlendTransformController::Serialize(Archive& archive)
{
    TransformController::Serialize(archive);
    archive.Owned(first, second);
    archive(weight, mUnblended, mWritten);
}
} // namespace wm
