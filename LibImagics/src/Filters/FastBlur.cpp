#include <Wildmere/Imagics/Filters/FastBlur.h>

#include "Images/Checks.h"
#include "Images/LineBundles.h"

namespace wm
{
namespace
{
using imagics::BundleSlice;
using imagics::gBundleLanes;
using imagics::LineBundle;

constexpr int gBoxPasses = 3;

/// A box whose two outermost pixels count only in part, so that it can have any variance. It slides along a line that
/// is mirrored without end: evenly about its ends for Neumann, and oddly about the cells beyond them for Dirichlet.
class SlidingBox
{
public:
    SlidingBox(double variance, std::size_t length, BoundaryKind boundary, float boundaryValue)
        : mBase(boundary == BoundaryKind::Dirichlet ? boundaryValue : 0.0)
    {
        // A whole box of radius r has the variance r (r + 1) / 3.
        const double radius = std::floor(std::sqrt(3.0 * variance + 0.25) - 0.5);
        const double width = 2.0 * radius + 1.0;
        const double shortfall = variance - radius * (radius + 1.0) / 3.0;
        mEndShare = std::clamp(0.5 * width * shortfall / ((radius + 1.0) * (radius + 1.0) - variance), 0.0, 1.0);
        mScale = 1.0 / (width + 2.0 * mEndShare);

        const bool isOdd = boundary == BoundaryKind::Dirichlet;
        for (std::size_t i = 0; i < length; ++i)
            mPeriod.push_back({i, 1.0});
        if (isOdd)
            mPeriod.push_back({0, 0.0});
        for (std::size_t i = length; i-- > 0;)
            mPeriod.push_back({i, isOdd ? -1.0 : 1.0});
        if (isOdd)
            mPeriod.push_back({0, 0.0});

        const auto period = static_cast<double>(mPeriod.size());
        mFirst = static_cast<std::size_t>(period - 1.0 - std::fmod(radius, period));
        mRemainder = static_cast<std::size_t>(std::fmod(width, period));
        mWholePeriods = std::floor(width / period);
    }

    void operator()(LineBundle& bundle, LineBundle& spare) const noexcept
    {
        for (int pass = 0; pass < gBoxPasses; ++pass)
        {
            Slide(bundle, spare);
            bundle.swap(spare);
        }
    }

private:
    struct Reflection
    {
        std::size_t index;
        double sign;
    };

    void Slide(const LineBundle& from, LineBundle& to) const noexcept
    {
        using Sums = std::array<double, gBundleLanes>;
        const auto read = [&](std::size_t& place) {
            const auto [index, sign] = mPeriod[place];
            place = place + 1 == mPeriod.size() ? 0 : place + 1;
            Sums values; // relative to the base
            for (std::size_t lane = 0; lane < gBundleLanes; ++lane)
                values[lane] = sign * (from[index][lane] - mBase);
            return values;
        };
        Sums sums{};
        const auto add = [&](std::size_t& place, std::size_t count, double weight) {
            for (std::size_t i = 0; i < count; ++i)
            {
                const Sums values = read(place);
                for (std::size_t lane = 0; lane < gBundleLanes; ++lane)
                    sums[lane] += weight * values[lane];
            }
        };

        std::size_t tail = mFirst;
        Sums before = read(tail);
        std::size_t head = tail;
        add(head, mWholePeriods > 0.0 ? mPeriod.size() : 0, mWholePeriods);
        add(head, mRemainder, 1.0);
        for (BundleSlice& slice : to)
        {
            const Sums after = read(head);
            const Sums leaving = read(tail);
            for (std::size_t lane = 0; lane < gBundleLanes; ++lane)
            {
                slice[lane] =
                    static_cast<float>(mBase + mScale * (sums[lane] + mEndShare * (before[lane] + after[lane])));
                sums[lane] += after[lane] - leaving[lane];
                before[lane] = leaving[lane];
            }
        }
    }

    std::vector<Reflection> mPeriod;
    double mBase;
    double mEndShare = 0.0;
    double mScale = 1.0;
    std::size_t mFirst = 0; ///< In the period, of the part pixel that the line's first box starts with.
    double mWholePeriods = 0.0;
    std::size_t mRemainder = 0; ///< With the whole periods, the box's whole pixels.
};
} // namespace

template <std::size_t N>
Image<float, N> FastBlur(const Image<float, N>& image, float sigma, const FastBlurOptions<N>& options)
{
    if (!(sigma >= 0.0f && std::isfinite(sigma)))
        throw Error("a blur's sigma is {}, and must be finite and not negative", sigma);
    imagics::CheckSpacing(options.spacing);
    imagics::CheckFinite(options.boundaryValue, "boundary value");
    imagics::CheckFinitePixels(image);
    if (image.IsEmpty() || sigma == 0.0f)
        return image;

    const imagics::Grid grid(image.GetSize());
    auto blurred = Image<float, N>::ForOverwrite(image.GetSize());
    float* const pixels = blurred.GetPixels().data();
    for (std::size_t axis = 0; axis < N; ++axis)
    {
        const double deviation = double{sigma} / options.spacing[axis];
        const SlidingBox box(deviation * deviation / gBoxPasses, grid.GetSide(axis), options.boundary,
                             options.boundaryValue);
        TransformLines(grid, axis, axis == 0 ? image.GetPixels().data() : pixels, pixels, std::cref(box));
    }
    return blurred;
}

template Image2<float> FastBlur(const Image2<float>&, float, const FastBlurOptions<2>&);
template Image3<float> FastBlur(const Image3<float>&, float, const FastBlurOptions<3>&);
} // namespace wm
