#pragma once

#include "Support/TestSupport.h"
#include <Wildmere/Imagics.h>

#include <numbers>

namespace wm::test
{
inline constexpr float gNaN = std::numeric_limits<float>::quiet_NaN();
inline constexpr float gInfinity = std::numeric_limits<float>::infinity();

/// The same numbers on every machine.
class Dice
{
public:
    explicit Dice(std::uint64_t seed) : mState(seed) {}

    /// From 0 up to 1.
    float Roll()
    {
        mState = mState * 6'364'136'223'846'793'005U + 1'442'695'040'888'963'407U;
        return static_cast<float>(mState >> 40U) / 16'777'216.0f;
    }

    /// Inclusive.
    int Roll(int least, int most) { return least + static_cast<int>(Roll() * static_cast<float>(most + 1 - least)); }

private:
    std::uint64_t mState;
};

template <std::size_t N>
Image<float, N> MakeNoise(const GridPoint<N>& size, std::uint64_t seed = 1)
{
    Dice dice(seed);
    return GenerateImage(size, [&](const GridPoint<N>&) { return dice.Roll(); });
}

/// The set pixels have any value but 0.
template <std::size_t N>
BinaryImage<N> MakeSpeckles(const GridPoint<N>& size, float share, std::uint64_t seed = 1)
{
    Dice dice(seed);
    return GenerateImage(size, [&](const GridPoint<N>&) {
        return static_cast<std::uint8_t>(dice.Roll() < share ? dice.Roll(1, 255) : 0);
    });
}

template <std::size_t N>
std::vector<GridPoint<N>> ListPlaces(const GridPoint<N>& size)
{
    const auto places = GenerateImage(size, std::identity());
    return {places.GetPixels().begin(), places.GetPixels().end()};
}

template <std::size_t N>
GridPoint<N> Repeat(int value)
{
    return detail::MakeVector<std::int32_t, N>([&](std::size_t) { return value; });
}

template <std::size_t N>
GridPoint<N> GetAxisStep(std::size_t axis, int length = 1)
{
    GridPoint<N> step;
    step[axis] = length;
    return step;
}

template <std::size_t N>
Vector<float, N> ToPosition(const GridPoint<N>& place, const GridSpacing<N>& spacing = gUnitSpacing<N>)
{
    return detail::MakeVector<float, N>([&](std::size_t i) { return static_cast<float>(place[i]) * spacing[i]; });
}

/// Components, by a search from each pixel that has no label yet.
template <std::size_t N>
ConnectedComponents<N> LabelSlowly(const BinaryImage<N>& image, Connectivity<N> connectivity)
{
    std::vector<GridPoint<N>> offsets;
    for (const GridPoint<N>& place : ListPlaces(Repeat<N>(3)))
    {
        const GridPoint<N> offset = place - Repeat<N>(1);
        if (Dot(offset, offset) <= static_cast<int>(connectivity))
            offsets.push_back(offset);
    }
    ConnectedComponents<N> found{Image<std::uint32_t, N>(image.GetSize())};
    const auto isNew = [&](const GridPoint<N>& p) {
        return image.Contains(p) && image[p] != 0 && found.labels[p] == 0;
    };
    for (const GridPoint<N>& seed : ListPlaces(image.GetSize()))
    {
        if (!isNew(seed))
            continue;
        found.labels[seed] = ++found.count;
        for (std::vector pending{seed}; !pending.empty();)
        {
            const GridPoint<N> place = pending.back();
            pending.pop_back();
            for (const GridPoint<N>& offset : offsets)
            {
                if (isNew(place + offset))
                    found.labels[pending.emplace_back(place + offset)] = found.count;
            }
        }
    }
    return found;
}

/// The background as set pixels, with a border of it round the image.
template <std::size_t N>
BinaryImage<N> FrameBackground(const BinaryImage<N>& image)
{
    return GenerateImage(image.GetSize() + Repeat<N>(2), [&](const GridPoint<N>& framed) {
        const GridPoint<N> place = framed - Repeat<N>(1);
        return static_cast<std::uint8_t>(!image.Contains(place) || image[place] == 0);
    });
}

template <std::size_t N>
testing::AssertionResult AreNear(const Image<float, N>& found, const Image<float, N>& expected, float tolerance)
{
    if (found.GetSize() != expected.GetSize())
        return testing::AssertionFailure() << "the size is " << detail::DescribeSize(found.GetSize());
    for (std::size_t i = 0; i < found.GetPixels().size(); ++i)
    {
        const float a = found.GetPixels()[i];
        const float b = expected.GetPixels()[i];
        if (!detail::IsAlike(a, b) && !(std::abs(a - b) <= tolerance))
            return testing::AssertionFailure()
                   << detail::DescribePlace(found.GetPlace(i)) << ": " << a << ", not " << b;
    }
    return testing::AssertionSuccess();
}
} // namespace wm::test
