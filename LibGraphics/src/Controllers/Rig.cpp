#include "Controllers/Rig.h"

#include "SceneGraph/SceneStorage.h"
#include <Wildmere/Core/Diagnostics/Log.h>
#include <Wildmere/Core/ObjectSystems/Archive.h>
#include <Wildmere/Graphics/Controllers/MorphController.h>

#include <algorithm>
#include <unordered_map>

namespace wm
{
namespace
{
/// The first of each name, depth first. The owner's pointer owns nothing.
std::unordered_map<std::string_view, SpatialPtr> ListByName(Spatial& owner)
{
    std::unordered_map<std::string_view, SpatialPtr> byName;
    for (std::vector<SpatialPtr> pending{SpatialPtr(SpatialPtr(), &owner)}; !pending.empty();)
    {
        const SpatialPtr spatial = std::move(pending.back());
        pending.pop_back();
        byName.try_emplace(spatial->GetName(), spatial);
        if (SceneStorage::IsVisual(*spatial))
            continue;
        const std::span children = static_cast<const Node&>(*spatial).GetChildren();
        pending.insert(pending.end(), children.rbegin(), children.rend());
    }
    return byName;
}

std::span<float> FindWeights(const Spatial& spatial) noexcept
{
    const auto morphs = spatial.FindController<MorphController>();
    return morphs ? morphs->GetWeights() : std::span<float>();
}

/// A quaternion and its negation are one rotation, and only those on one side can be blended.
detail::Lanes Align(detail::Lanes rotation, detail::Lanes with) noexcept
{
    return rotation * detail::Splat(std::copysign(1.0f, detail::Sum(rotation * with)));
}
} // namespace

void Rig::Bind(std::string_view name, const SpatialPtr& spatial)
{
    AddTarget(name, spatial, false);
    mBindings.clear();
}

void Rig::Prepare(const AnimationClip& clip, Spatial& owner)
{
    if (std::ranges::count(mBindings, &clip, &Binding::clip) > 0)
        return;
    const ClipTracks& tracks = ClipTracks::Of(clip);
    std::unordered_map<std::string_view, std::size_t> known;
    mNames.reserve(mNames.size() + tracks.GetTargets().size()); // which keeps the views of them
    for (std::size_t i = 0; i < mNames.size(); ++i)
        known[mNames[i]] = i;
    std::unordered_map<std::string_view, SpatialPtr> below;
    for (const std::string& name : tracks.GetTargets())
    {
        if (!known.try_emplace(name, mTargets.size()).second)
            continue;
        if (below.empty())
            below = ListByName(owner);
        const SpatialPtr spatial = below[name];
        if (!spatial)
            Log(LogLevel::Warning, "the clip '{}' moves '{}', which is not below '{}'", clip.GetName(), name,
                owner.GetName());
        AddTarget(name, spatial, spatial.get() == &owner);
    }

    Binding binding{&clip, {}};
    for (const ClipTracks::Track& track : tracks.GetTracks())
    {
        const Target& target = mTargets[known[tracks.GetTargets()[track.target]]];
        binding.quads.push_back(track.quad < target.quadCount ? target.firstQuad + track.quad : msNowhere);
    }
    mBindings.push_back(std::move(binding));
}

void Rig::CheckName(const std::string& name, Spatial& owner)
{
    if (std::ranges::count(mCheckedNames, name) > 0)
        return;
    mCheckedNames.push_back(name);
    if (Find(name) == mNames.size() && !ListByName(owner).contains(name))
        Log(LogLevel::Warning, "the player of '{}' was given the joint '{}', which is not below it", owner.GetName(),
            name);
}

void Rig::Begin()
{
    for (const Target& target : mTargets) // they arrive while the clips are sampled
    {
        if (target.address != nullptr)
            SceneStorage::Prefetch(target.address);
    }
    Mix& mix = GetMix();
    mix.pose = mRest;
    mix.sum.assign(mRest.size(), Float4());
    mix.cover.assign(mRest.size(), 0.0f);
    mix.moved.assign(mRest.size(), 0);
}

void Rig::Add(const AnimationClip& clip, float time, float weight, std::uint32_t layer,
              std::span<const std::string> joints)
{
    using namespace detail;
    const ClipTracks& tracks = ClipTracks::Of(clip);
    const std::uint32_t* quads = std::ranges::find(mBindings, &clip, &Binding::clip)->quads.data();
    const float* mask = joints.empty() ? nullptr : GetMask(layer, joints).data();
    Float4* const sums = GetMix().sum.data();
    float* const covers = GetMix().cover.data();
    std::uint32_t timeline = msNowhere;
    ClipTracks::Place place;
    for (const ClipTracks::Track& track : tracks.GetTracks())
    {
        const std::uint32_t quad = *quads++;
        if (quad == msNowhere)
            continue;
        if (track.timeline != timeline)
        {
            timeline = track.timeline;
            place = tracks.Locate(timeline, time);
        }
        const float share = mask != nullptr ? weight * mask[quad] : weight;
        const Lanes sum = Load(&sums[quad]);
        const Lanes value = tracks.Sample(track, place);
        const bool mustAlign = track.quad == ClipTracks::msRotation && covers[quad] > 0.0f;
        Store(&sums[quad], sum + (mustAlign ? Align(value, sum) : value) * Splat(share));
        covers[quad] += share;
    }
}

void Rig::EndLayer() noexcept
{
    using namespace detail;
    Mix& mix = GetMix();
    Float4* const poses = mix.pose.data();
    Float4* const sums = mix.sum.data();
    float* const covers = mix.cover.data();
    std::uint8_t* const moved = mix.moved.data();
    for (const Target& target : mTargets)
    {
        for (std::uint32_t quad = target.firstQuad, end = quad + target.quadCount; quad < end; ++quad)
        {
            if (covers[quad] <= 0.0f)
                continue;
            const bool turns = quad == target.firstQuad + ClipTracks::msRotation;
            Lanes value = Load(&sums[quad]);
            if (const float left = 1.0f - covers[quad]; left > 0.0f)
                value = value + (turns ? Align(Load(&poses[quad]), value) : Load(&poses[quad])) * Splat(left);
            Store(&poses[quad], turns ? value / Sqrt(Splat(std::max(Sum(value * value), 1e-30f))) : value);
            Store(&sums[quad], Splat(0.0f));
            covers[quad] = 0.0f;
            moved[quad] = 1;
        }
    }
}

float Rig::GetMask(std::string_view name, std::uint32_t layer, std::span<const std::string> joints)
{
    const std::size_t target = Find(name);
    if (target == mTargets.size() || mTargets[target].quadCount == 0)
        return 0.0f;
    return joints.empty() ? 1.0f : GetMask(layer, joints)[mTargets[target].firstQuad];
}

AVector Rig::Pin(std::string_view name, const Spatial& owner, const AVector& travel) noexcept
{
    const std::size_t index = Find(name);
    if (index == mTargets.size() || mTargets[index].spatial.expired() ||
        mTargets[index].address->GetParent() == nullptr)
        return {};
    const Target& target = mTargets[index];
    const AffineRows toOwner = SceneStorage::ComputeRelative(*target.address->GetParent(), &owner);
    const auto flatten = [&](const AVector& vector) {
        const AVector turned = toOwner * vector;
        return AVector(turned.x, 0.0f, turned.z);
    };
    Float4& place = GetMix().pose[target.firstQuad];
    const Float4 offset = place - mRest[target.firstQuad];
    if (const std::optional<AffineRows> fromOwner = toOwner.Invert())
        place -= std::bit_cast<Float4>(*fromOwner * flatten({offset.x, offset.y, offset.z}));
    return flatten(travel);
}

[[gnu::flatten]] void Rig::Write(Spatial& owner)
{
    if (!mKnowsParents)
        FindParents();
    const Float4* const poses = GetMix().pose.data();
    const std::uint8_t* const moved = GetMix().moved.data();
    std::uint8_t* const wasPosed = mWasPosed.data();
    mTopsMoved.clear();
    for (Target& target : mTargets)
    {
        target.wasMoved = false;
        target.address = target.isOwner ? &owner : target.address;
        if (!target.isOwner && target.spatial.expired())
            continue;
        const auto isDue = [&](std::uint32_t quad) {
            const std::uint32_t place = target.firstQuad + quad;
            return static_cast<unsigned>(moved[place] | std::exchange(wasPosed[place], moved[place]));
        };
        if (const unsigned parts = isDue(0) | isDue(1) << 1U | isDue(2) << 2U; parts != 0)
        {
            SceneStorage::WriteLocal(*target.address, poses + target.firstQuad, parts);
            SceneStorage::PrefetchBelow(*target.address);
            target.wasMoved = true;
            if (target.parent == msNowhere || !mTargets[target.parent].wasMoved ||
                mTargets[target.parent].address != target.address->GetParent())
                mTopsMoved.push_back(target.address);
        }
        for (std::uint32_t quad = ClipTracks::msFirstMorph; quad < target.quadCount; ++quad)
        {
            const std::span weights = isDue(quad) != 0 ? FindWeights(*target.address) : std::span<float>();
            const std::size_t first = std::size_t{4} * (quad - ClipTracks::msFirstMorph);
            for (std::size_t i = first; i < std::min(first + 4, weights.size()); ++i)
                weights[i] = poses[target.firstQuad + quad][i - first];
        }
    }
}

bool Rig::StaysWithin(const Spatial& owner) const noexcept
{
    return std::ranges::all_of(mTopsMoved, [&](const Spatial* top) { return SceneStorage::IsAtOrBelow(top, owner); });
}

void Rig::Publish() noexcept
{
    for (Spatial* top : mTopsMoved)
        SceneStorage::MarkMoved(*top);
    mTopsMoved.clear();
}

void Rig::Serialize(Archive& archive)
{
    archive(mTargets, mNames, mRest, mWasPosed);
    if (!archive.IsLoading())
        return;
    std::uint64_t quads = 0;
    for (Target& target : mTargets)
    {
        target.address = target.spatial.lock().get();
        target.firstQuad = static_cast<std::uint32_t>(quads);
        quads += target.quadCount;
        if (target.quadCount < ClipTracks::msFirstMorph && (target.address != nullptr || target.isOwner))
            throw Error("a player's joint has no rest");
    }
    if (mNames.size() != mTargets.size() || mRest.size() != quads || mWasPosed.size() != quads)
        throw Error("a player's joints and their rests differ in number");
}

Rig::Mix& Rig::GetMix() noexcept
{
    thread_local Mix mix;
    return mix;
}

std::size_t Rig::Find(std::string_view name) const noexcept
{
    const auto last = std::ranges::find(mNames.rbegin(), mNames.rend(), name); // the newest binding counts
    return last == mNames.rend() ? mNames.size() : static_cast<std::size_t>(mNames.rend() - last) - 1;
}

void Rig::AddTarget(std::string_view name, const SpatialPtr& spatial, bool isOwner)
{
    const auto first = static_cast<std::uint32_t>(mRest.size());
    if (spatial)
    {
        const Float3 scale = spatial->GetScale();
        mRest.insert(mRest.end(), {std::bit_cast<Float4>(spatial->GetTranslate() - APoint()),
                                   std::bit_cast<Float4>(spatial->GetRotate()),
                                   {scale.x, scale.y, scale.z, 0.0f}});
        for (std::size_t i = 0; const float weight : FindWeights(*spatial))
        {
            if (i % 4 == 0)
                mRest.emplace_back();
            mRest.back()[i++ % 4] = weight;
        }
    }
    mWasPosed.resize(mRest.size());
    mNames.emplace_back(name);
    mTargets.push_back({.spatial = spatial,
                        .address = spatial.get(),
                        .firstQuad = first,
                        .quadCount = static_cast<std::uint32_t>(mRest.size()) - first,
                        .isOwner = isOwner});
    mMasks.clear();
    mKnowsParents = false;
}

void Rig::FindParents()
{
    std::unordered_map<const Spatial*, std::uint32_t> earlier;
    for (std::uint32_t i = 0; i < mTargets.size(); ++i)
    {
        Target& target = mTargets[i];
        if (target.spatial.expired())
            continue;
        const auto found = earlier.find(target.address->GetParent());
        target.parent = found != earlier.end() ? found->second : msNowhere;
        earlier[target.address] = i;
    }
    mKnowsParents = true;
}

std::span<const float> Rig::GetMask(std::uint32_t layer, std::span<const std::string> joints)
{
    mMasks.resize(std::max<std::size_t>(mMasks.size(), layer + std::size_t{1}));
    std::vector<float>& mask = mMasks[layer];
    if (mask.size() == mRest.size())
        return mask;
    mask.assign(mRest.size(), 0.0f);
    for (std::size_t i = 0; i < mTargets.size(); ++i)
    {
        bool isWithin = std::ranges::count(joints, mNames[i]) > 0;
        for (const Spatial* above = mTargets[i].spatial.lock().get(); above != nullptr; above = above->GetParent())
            isWithin = isWithin || std::ranges::count(joints, above->GetName()) > 0;
        std::fill_n(mask.begin() + mTargets[i].firstQuad, mTargets[i].quadCount, isWithin ? 1.0f : 0.0f);
    }
    return mask;
}
} // namespace wm
