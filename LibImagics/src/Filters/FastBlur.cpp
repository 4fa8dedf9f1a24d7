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
    {
        // A whole box of radius r has the variance r (r + 1) / 3.
        const double radius = std::floor(std::sqrt(3.0 * variance + 0.25) - 0.5);
        const double width = 2.0 * radius + 1.0;
        const double shortfall = variance - radius * (radius + 1.0) / 3.0;
        mEndShare = std::clamp(0.5 * width * shortfall / ((radius + 1.0) * (radius + 1.0) - variance), 0.0, 1.0);
        mScale = 1.0 / (width + 2.0 * mEndShare);

        const bool isOdd = boundary == BoundaryKind::Dirichlet;
        for (std::size_t i = 0; i < length; ++i)
            mPeriod.push_back({i, 1.0, 0.0});
        if (isOdd)
            mPeriod.push_back({0, 0.0, boundaryValue});
        for (std::size_t i = length; i-- > 0;)
            mPeriod.push_back({i, isOdd ? -1.0 : 1.0, isOdd ? 2.0 * boundaryValue : 0.0});
        if (isOdd)
            mPeriod.push_back({0, 0.0, boundaryValue});

        const auto period = static_cast<double>(mPeriod.size());
        mFirst = static_cast<std::size_t>(period - 1.0 - std::fmod(radius, period));
        mRemainder = static_cast<std::size_t>(std::max(std::fmod(width, period), 1.0));
        mWholePeriods = std::floor(width / period);
    }

    void operator()(LineBundle& bundle, LineBundle& spare) const
    {
        std::vector<Sums> block(1 + mRemainder);
        for (int pass = 0; pass < gBoxPasses; ++pass)
        {
            Slide(bundle, spare, block);
            bundle.swap(spare);
        }
    }

private:
    using Sums = std::array<double, gBundleLanes>;

    /// `offset + sign * line[index]`
    struct Reflection
    {
        std::size_t index;
        double sign, offset;
    };

    /// Moves `place` on.
    Sums Read(const LineBundle& line, std::size_t& place) const noexcept
    {
        const auto [index, sign, offset] = mPeriod[place];
        place = place + 1 == mPeriod.size() ? 0 : place + 1;
        Sums values;
        for (std::size_t lane = 0; lane < gBundleLanes; ++lane)
            values[lane] = offset + sign * line[index][lane];
        return values;
    }

    [[nodiscard]] Sums SumWholePeriods(const LineBundle& line) const noexcept
    {
        Sums sums{};
        for (std::size_t i = 0, place = 0; mWholePeriods > 0.0 && i < mPeriod.size(); ++i)
        {
            const Sums values = Read(line, place);
            for (std::size_t lane = 0; lane < gBundleLanes; ++lane)
                sums[lane] += mWholePeriods * values[lane];
        }
        return sums;
    }

    /// Turns each pixel but the first into its box's share of the block, and leaves the last pixel in the first's
    /// place.
    void SumToBlockEnd(std::span<Sums> block, Sums sums) const noexcept
    {
        const Sums last = block.back();
        for (std::size_t i = block.size() - 1; i > 0; --i)
        {
            for (std::size_t lane = 0; lane < gBundleLanes; ++lane)
            {
                sums[lane] += block[i][lane];
                block[i][lane] = sums[lane] + mEndShare * block[i - 1][lane];
            }
        }
        block.front() = last;
    }

    /// A box is the end of one block of its own width and the start of the next. Nothing is ever taken out of a sum,
    /// so the rounding of a huge pixel does not outlast its box.
    void Slide(const LineBundle& from, LineBundle& to, std::span<Sums> block) const noexcept
    {
        const Sums wholePeriods = SumWholePeriods(from);
        std::size_t head = mFirst;
        for (Sums& values : block)
            values = Read(from, head);
        for (auto slice = to.begin(); slice != to.end();)
        {
            SumToBlockEnd(block, wholePeriods);
            Sums entered{};
            for (std::size_t i = 1; i < block.size() && slice != to.end(); ++i, ++slice)
            {
                const Sums after = Read(from, head);
                for (std::size_t lane = 0; lane < gBundleLanes; ++lane)
                {
                    (*slice)[lane] =
                        static_cast<float>(mScale * (block[i][lane] + entered[lane] + mEndShare * after[lane]));
                    entered[lane] += after[lane];
                    block[i][lane] = after[lane];
                }
            }
        }
    }

    std::vector<Reflection> mPeriod;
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
    imagics::CheckPixels(image, std::numeric_limits<float>::max());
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
