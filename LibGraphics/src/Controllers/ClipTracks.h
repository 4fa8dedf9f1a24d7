#pragma once

#include <Wildmere/Graphics/Controllers/AnimationClip.h>

namespace wm
{
/// A clip's channels, laid out for sampling: four numbers at a time, with the key found once for those that share
/// times.
class ClipTracks
{
public:
    /// A target's values are counted in quads: these three, and then its morph weights.
    static constexpr std::uint32_t msTranslation = 0, msRotation = 1, msScale = 2, msFirstMorph = 3;

    struct Track
    {
        std::uint32_t target; ///< Into GetTargets.
        std::uint32_t quad;
        std::uint32_t timeline;
        std::uint32_t firstValue;
        Interpolation interpolation;
        bool turnsFar; ///< Between some two keys, too far for a straight blend to keep the rate.
    };

    /// Where a time lies among the keys of a timeline.
    struct Place
    {
        std::uint32_t before = 0, after = 0;
        float fraction = 0.0f;
        float seconds = 0.0f; ///< From one to the other.
    };

    /// The channels have been checked and sorted.
    explicit ClipTracks(std::span<const AnimationChannel> channels);
    [[nodiscard]] static const ClipTracks& Of(const AnimationClip& clip) noexcept { return *clip.mTracks; }

    [[nodiscard]] std::span<const std::string> GetTargets() const noexcept { return mTargets; }
    [[nodiscard]] std::span<const Track> GetTracks() const noexcept { return mTracks; }
    /// Null if there is none.
    [[nodiscard]] const Track* Find(std::string_view target, std::uint32_t quad) const noexcept;

    [[nodiscard]] Place Locate(std::uint32_t timeline, float time) const noexcept;

    /// A rotation is only nearly a unit quaternion.
    [[nodiscard]] detail::Lanes Sample(const Track& track, const Place& place) const noexcept
    {
        using namespace detail;
        if (track.interpolation != Interpolation::Linear || track.turnsFar)
            return SampleSlowly(track, place);
        const Lanes before = Load(&mValues[track.firstValue + place.before]);
        return before + (Load(&mValues[track.firstValue + place.after]) - before) * Splat(place.fraction);
    }
    [[nodiscard]] Float4 Sample(const Track& track, float time) const noexcept
    {
        return detail::As<Float4>(Sample(track, Locate(track.timeline, time)));
    }

private:
    void AddTrack(const AnimationChannel& channel, Track track, std::size_t firstNumber);
    [[nodiscard]] detail::Lanes SampleSlowly(const Track& track, const Place& place) const noexcept;

    std::vector<std::string> mTargets;
    std::vector<std::vector<float>> mTimelines;
    std::vector<Track> mTracks; ///< Those of a timeline are together.
    std::vector<Float4> mValues;
};

/// In one of its values.
[[nodiscard]] inline std::size_t CountNumbers(const AnimationChannel& channel) noexcept
{
    if (channel.property == AnimatedProperty::MorphWeights)
        return channel.values.size() / channel.times.size() / (channel.interpolation == Interpolation::Cubic ? 3 : 1);
    return channel.property == AnimatedProperty::Rotation ? 4 : 3;
}
} // namespace wm
