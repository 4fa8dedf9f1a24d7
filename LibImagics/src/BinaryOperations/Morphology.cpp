// An element is split into runs along x. The greatest pixel under a run is that of two overlapping windows whose width
// is a power of two, so the cost follows the number of runs, and not of offsets.
#include <Wildmere/Imagics/BinaryOperations/Morphology.h>

#include "Images/Grid.h"

#include <bit>

namespace wm
{
namespace
{
using imagics::Grid;

/// A pixel reads `length` pixels from this offset on.
struct ElementRun
{
    std::ptrdiff_t x, y, z;
    std::size_t length;
};

/// Of the offsets times `sign`, without those that lead out of the image from everywhere.
template <std::size_t N>
std::vector<ElementRun> SplitIntoRuns(const StructuringElement<N>& element, std::int32_t sign, const GridPoint<N>& size)
{
    std::vector<std::array<std::int32_t, 3>> offsets; // z, y, x
    for (const GridPoint<N>& offset : element.offsets)
    {
        bool lands = true;
        for (std::size_t axis = 0; axis < N; ++axis)
            lands = lands && offset[axis] > -size[axis] && offset[axis] < size[axis];
        if (lands)
            offsets.push_back({N == 3 ? sign * offset[2] : 0, sign * offset.y, sign * offset.x});
    }
    std::ranges::sort(offsets);

    std::vector<ElementRun> runs;
    for (const auto& [z, y, x] : offsets)
    {
        if (runs.empty() || runs.back().z != z || runs.back().y != y ||
            std::cmp_greater(x - runs.back().x, runs.back().length))
            runs.push_back({x, y, z, 0});
        runs.back().length = static_cast<std::size_t>(x - runs.back().x) + 1;
    }
    return runs;
}

void TakeGreatest(const std::uint8_t* a, const std::uint8_t* b, const std::uint8_t* c, std::uint8_t* greatest,
                  std::size_t count) noexcept
{
    for (std::size_t i = 0; i < count; ++i)
    {
        const std::uint8_t ofTwo = a[i] > b[i] ? a[i] : b[i];
        greatest[i] = ofTwo > c[i] ? ofTwo : c[i];
    }
}

/// Level k holds, for each place in a row with margins of 0, the greatest of the 2^k pixels from there on.
class WindowMaxima
{
public:
    WindowMaxima(std::size_t width, std::span<const ElementRun> runs) : mWidth(width)
    {
        for (const ElementRun& run : runs)
        {
            mMargin = std::max(mMargin, static_cast<std::size_t>(std::abs(run.x)) + run.length);
            mLevels = std::max(mLevels, GetLevel(run) + 1);
        }
        mPitch = width + 2 * mMargin;
        mMaxima.resize(mLevels * mPitch);
    }

    void Load(const std::uint8_t* row, std::uint8_t flip) noexcept
    {
        std::transform(row, row + mWidth, &mMaxima[mMargin],
                       [flip](std::uint8_t pixel) { return static_cast<std::uint8_t>(pixel ^ flip); });
        for (std::size_t level = 1, half = 1; level < mLevels; ++level, half *= 2)
        {
            const std::uint8_t* const finer = &mMaxima[(level - 1) * mPitch];
            TakeGreatest(finer, finer, finer + half, &mMaxima[level * mPitch], mPitch - half);
        }
    }

    void Raise(std::uint8_t* row, const ElementRun& run) const noexcept
    {
        const std::uint8_t* const first = &mMaxima[GetLevel(run) * mPitch + mMargin] + run.x;
        TakeGreatest(first, first + (run.length - std::bit_floor(run.length)), row, row, mWidth);
    }

private:
    static std::size_t GetLevel(const ElementRun& run) noexcept
    {
        return static_cast<std::size_t>(std::countr_zero(std::bit_floor(run.length)));
    }

    std::size_t mWidth;
    std::size_t mMargin = 0;
    std::size_t mLevels = 1;
    std::size_t mPitch = 0;
    std::vector<std::uint8_t> mMaxima;
};

/// Gives each pixel the greatest under the runs, or the least if `flip` is 255.
void FindExtremes(const Grid& grid, std::span<const ElementRun> runs, std::uint8_t flip, const std::uint8_t* from,
                  std::uint8_t* to)
{
    const auto height = static_cast<std::ptrdiff_t>(grid.height);
    std::size_t reach = 0; // in rows
    for (const ElementRun& run : runs)
        reach = std::max(reach, static_cast<std::size_t>(std::abs(run.y + height * run.z)));

    ParallelFor(grid.CountRows(), std::max(grid.GetRowsPerJob(), 8 * reach), [&](std::size_t begin, std::size_t end) {
        const std::span<std::uint8_t> strip(to + begin * grid.width, to + end * grid.width);
        std::ranges::fill(strip, std::uint8_t{0});
        WindowMaxima maxima(grid.width, runs);
        for (std::size_t row = begin - std::min(begin, reach); row < std::min(end + reach, grid.CountRows()); ++row)
        {
            maxima.Load(from + row * grid.width, flip);
            const auto y = static_cast<std::ptrdiff_t>(row % grid.height);
            for (const ElementRun& run : runs)
            {
                const std::size_t reader = row - static_cast<std::size_t>(run.y + height * run.z);
                if (y >= run.y && y - run.y < height && reader >= begin && reader < end)
                    maxima.Raise(to + reader * grid.width, run);
            }
        }
        std::ranges::for_each(strip, [flip](std::uint8_t& pixel) { pixel ^= flip; });
    });
}

enum class Extreme : std::uint8_t
{
    Greatest = 0,
    Least = 255
};

template <std::size_t N>
BinaryImage<N> Morph(const BinaryImage<N>& image, const StructuringElement<N>& element, Extreme extreme)
{
    if (element.offsets.empty())
        throw Error("the structuring element is empty");
    auto morphed = BinaryImage<N>::ForOverwrite(image.GetSize());
    if (!image.IsEmpty())
        FindExtremes(Grid(image.GetSize()), SplitIntoRuns(element, extreme == Extreme::Least ? 1 : -1, image.GetSize()),
                     static_cast<std::uint8_t>(extreme), image.GetPixels().data(), morphed.GetPixels().data());
    return morphed;
}
} // namespace

template <std::size_t N>
BinaryImage<N> Dilate(const BinaryImage<N>& image, const StructuringElement<N>& element)
{
    return Morph(image, element, Extreme::Greatest);
}

template <std::size_t N>
BinaryImage<N> Erode(const BinaryImage<N>& image, const StructuringElement<N>& element)
{
    return Morph(image, element, Extreme::Least);
}

template <std::size_t N>
BinaryImage<N> Open(const BinaryImage<N>& image, const StructuringElement<N>& element)
{
    return Dilate(Erode(image, element), element);
}

template <std::size_t N>
BinaryImage<N> Close(const BinaryImage<N>& image, const StructuringElement<N>& element)
{
    return Erode(Dilate(image, element), element);
}

template BinaryImage2 Dilate(const BinaryImage2&, const StructuringElement2&);
template BinaryImage3 Dilate(const BinaryImage3&, const StructuringElement3&);
template BinaryImage2 Erode(const BinaryImage2&, const StructuringElement2&);
template BinaryImage3 Erode(const BinaryImage3&, const StructuringElement3&);
template BinaryImage2 Open(const BinaryImage2&, const StructuringElement2&);
template BinaryImage3 Open(const BinaryImage3&, const StructuringElement3&);
template BinaryImage2 Close(const BinaryImage2&, const StructuringElement2&);
template BinaryImage3 Close(const BinaryImage3&, const StructuringElement3&);
} // namespace wm
