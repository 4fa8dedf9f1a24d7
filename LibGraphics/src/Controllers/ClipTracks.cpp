#include "Controllers/ClipTracks.h"

#include <algorithm>
#include <bit>
#include <map>

namespace wm
{
namespace
{
/// The cosine of half a turn of 0.25, within which a straight blend is off by less than a ten-thousandth of a radian.
constexpr float gNearlyAligned = 0.992f;

/// The index of `value` in `list`, to which it is added if it is new.
template <class T>
std::uint32_t ListOnce(const T& value, std::vector<T>& list, std::map<T, std::uint32_t>& indices)
{
    const auto [entry, isNew] = indices.try_emplace(value, static_cast<std::uint32_t>(list.size()));
    if (isNew)
        list.push_back(value);
    return entry->second;
}
} // namespace

ClipTracks::ClipTracks(std::span<const AnimationChannel> channels)
{
    std::map<std::string, std::uint32_t> targets;
    std::map<std::vector<float>, std::uint32_t> timelines;
    for (const AnimationChannel& channel : channels)
    {
        Track track{.target = ListOnce(channel.target, mTargets, targets),
                    .quad = static_cast<std::uint32_t>(channel.property),
                    .timeline = ListOnce(channel.times, mTimelines, timelines),
                    .firstValue = 0,
                    .interpolation = channel.interpolation,
                    .turnsFar = false};
        for (std::size_t first = 0; first < CountNumbers(channel); first += 4, ++track.quad)
            AddTrack(channel, track, first);
    }
    std::ranges::sort(mTracks, {}, [](const Track& track) { return std::pair(track.timeline, track.firstValue); });
}

void ClipTracks::AddTrack(const AnimationChannel& channel, Track track, std::size_t firstNumber)
{
    const std::size_t each = CountNumbers(channel);
    track.firstValue = static_cast<std::uint32_t>(mValues.size());
    for (std::size_t start = 0; start < channel.values.size(); start += each)
    {
        Float4 value;
        for (std::size_t i = 0; i < 4 && firstNumber + i < each; ++i)
            value[i] = channel.values[start + firstNumber + i];
        if (track.quad == msRotation && track.interpolation != Interpolation::Cubic)
        {
            value = std::bit_cast<Float4>(Normalize(std::bit_cast<HQuaternion>(value)));
            const float cosine = start > 0 ? Dot(value, mValues.back()) : 1.0f;
            value = cosine < 0.0f ? -value : value;
            track.turnsFar = track.turnsFar || std::abs(cosine) < gNearlyAligned;
        }
        mValues.push_back(value);
    }
    mTracks.push_back(track);
}

const ClipTracks::Track* ClipTracks::Find(std::string_view target, std::uint32_t quad) const noexcept
{
    const auto found = std::ranges::find_if(
        mTracks, [&](const Track& track) { return track.quad == quad && mTargets[track.target] == target; });
    return found != mTracks.end() ? &*found : nullptr;
}

ClipTracks::Place ClipTracks::Locate(std::uint32_t timeline, float time) const noexcept
{
    const std::vector<float>& times = mTimelines[timeline];
    const auto after = static_cast<std::uint32_t>(std::ranges::upper_bound(times, time) - times.begin());
    if (after == 0 || after == times.size())
        return {std::max(after, 1U) - 1, std::max(after, 1U) - 1};
    const float seconds = times[after] - times[after - 1];
    return {after - 1, after, (time - times[after - 1]) / seconds, seconds};
}

detail::Lanes ClipTracks::SampleSlowly(const Track& track, const Place& place) const noexcept
{
    const Float4* values = &mValues[track.firstValue];
    const float t = place.fraction;
    Float4 value = values[place.before];
    if (track.interpolation == Interpolation::Cubic)
    {
        const Float4* from = values + std::size_t{3} * place.before;
        const Float4* to = values + std::size_t{3} * place.after;
        value = from[1] + (to[1] - from[1]) * (t * t * (3.0f - 2.0f * t)) +
                (from[2] * (1.0f - t) - to[0] * t) * (t * (1.0f - t) * place.seconds);
        if (track.quad == msRotation)
            value = std::bit_cast<Float4>(Normalize(std::bit_cast<HQuaternion>(value)));
    }
    else if (track.interpolation == Interpolation::Linear)
    {
        const Float4& next = values[place.after];
        value =
            Dot(value, next) < gNearlyAligned
                ? std::bit_cast<Float4>(Slerp(std::bit_cast<HQuaternion>(value), std::bit_cast<HQuaternion>(next), t))
                : value + (next - value) * t;
    }
    return detail::Load(&value);
}
} // namespace wm
