// Both metrics separate: a pass along each axis extends the distances within lines to planes, and those to the volume.
#include <Wildmere/Imagics/BinaryOperations/Distances.h>

#include "Images/Checks.h"
#include "Images/LineBundles.h"
#include <Wildmere/Imagics/Images/ImageConvert.h>

namespace wm
{
namespace
{
using imagics::BundleSlice;
using imagics::gBundleLanes;
using imagics::LineBundle;

constexpr float gNoBackground = std::numeric_limits<float>::infinity();

/// Makes each value the least of `value[j] + spacing |i - j|`.
void SweepCones(LineBundle& bundle, double spacing) noexcept
{
    const auto sweep = [spacing](auto slice, const auto& end) {
        std::array<double, gBundleLanes> carried{}; // so that rounding does not add up along the line
        carried.fill(gNoBackground);
        for (; slice != end; ++slice)
        {
            for (std::size_t lane = 0; lane < gBundleLanes; ++lane)
            {
                const double own = (*slice)[lane];
                const double brought = carried[lane] + spacing;
                carried[lane] = brought < own ? brought : own;
                (*slice)[lane] = static_cast<float>(carried[lane]);
            }
        }
    };
    sweep(bundle.begin(), bundle.end());
    sweep(bundle.rbegin(), bundle.rend());
}

/// `curvature x² - 2 curvature apex x + atZero`
struct Parabola
{
    double apex, atZero, atApex;
};

/// Makes each value the least of `value[j] + (spacing (i - j))²`, by finding the lower envelope of those parabolas.
void SweepParabolas(LineBundle& bundle, std::size_t lane, double spacing, std::span<Parabola> envelope) noexcept
{
    const double curvature = spacing * spacing;
    std::size_t count = 0;
    double x = 0.0;
    for (const BundleSlice& slice : bundle)
    {
        const Parabola next{x, slice[lane] + curvature * x * x, slice[lane]};
        ++x;
        if (slice[lane] == gNoBackground)
            continue;
        // The envelope's parabolas are those on the lower convex hull of the points (apex, atZero).
        for (; count >= 2; --count)
        {
            const Parabola& a = envelope[count - 2];
            const Parabola& b = envelope[count - 1];
            if ((b.atZero - a.atZero) * (next.apex - b.apex) < (next.atZero - b.atZero) * (b.apex - a.apex))
                break;
        }
        envelope[count++] = next;
    }
    if (count == 0)
        return;

    x = 0.0;
    const auto evaluate = [&](std::size_t i) {
        return envelope[i].atApex + curvature * (x - envelope[i].apex) * (x - envelope[i].apex);
    };
    for (std::size_t lowest = 0; BundleSlice & slice : bundle)
    {
        while (lowest + 1 < count && evaluate(lowest + 1) <= evaluate(lowest))
            ++lowest;
        slice[lane] = static_cast<float>(evaluate(lowest));
        ++x;
    }
}

template <class Change>
void ChangeEachDistance(LineBundle& bundle, Change change) noexcept
{
    for (BundleSlice& slice : bundle)
        std::ranges::transform(slice, slice.begin(), change);
}

/// Between the first axis and the last, the values are squared distances.
void ExtendL2(LineBundle& bundle, double spacing, bool isFirstAxis, bool isLastAxis)
{
    if (isFirstAxis)
    {
        SweepCones(bundle, spacing);
        ChangeEachDistance(bundle, [](float distance) { return distance * distance; });
        return;
    }
    std::vector<Parabola> envelope(bundle.size());
    for (std::size_t lane = 0; lane < gBundleLanes; ++lane)
        SweepParabolas(bundle, lane, spacing, envelope);
    if (isLastAxis)
        ChangeEachDistance(bundle, [](float squared) { return std::sqrt(squared); });
}
} // namespace

template <std::size_t N>
Image<float, N> DistanceTransform(const BinaryImage<N>& image, const DistanceOptions<N>& options)
{
    imagics::CheckSpacing(options.spacing);
    Image<float, N> distances = MapPixels(image, [](std::uint8_t pixel) { return pixel != 0 ? gNoBackground : 0.0f; });
    float* const pixels = distances.GetPixels().data();
    for (std::size_t axis = 0; axis < N && !image.IsEmpty(); ++axis)
    {
        TransformLines(imagics::Grid(image.GetSize()), axis, pixels, pixels, [&](LineBundle& bundle, LineBundle&) {
            if (options.metric == DistanceMetric::L1)
                SweepCones(bundle, options.spacing[axis]);
            else
                ExtendL2(bundle, options.spacing[axis], axis == 0, axis == N - 1);
        });
    }
    return distances;
}

template Image2<float> DistanceTransform(const BinaryImage2&, const DistanceOptions<2>&);
template Image3<float> DistanceTransform(const BinaryImage3&, const DistanceOptions<3>&);
} // namespace wm
