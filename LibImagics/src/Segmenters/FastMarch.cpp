#include <Wildmere/Imagics/Segmenters/FastMarch.h>

#include "Images/Checks.h"
#include "Images/Grid.h"

#include <bit>

namespace wm
{
namespace
{
constexpr float gNever = std::numeric_limits<float>::infinity();

struct Arrival
{
    float time;
    std::uint32_t cell;
};

/// A radix heap: arrivals wait in buckets by the highest bit in which their time differs from the present. Times are
/// not negative, so their bits order them. Each arrival moves at most 31 times, however many there are.
class ArrivalQueue
{
public:
    [[nodiscard]] bool IsEmpty() const noexcept { return mCount == 0; }

    /// No earlier than the last that was popped.
    void Push(const Arrival& arrival)
    {
        File(arrival);
        ++mCount;
    }

    Arrival Pop()
    {
        if (mBuckets.front().empty())
        {
            auto& next = *std::ranges::find_if(mBuckets, [](const auto& bucket) { return !bucket.empty(); });
            mPresent = std::bit_cast<std::uint32_t>(std::ranges::min(next, {}, &Arrival::time).time);
            for (const Arrival& arrival : next)
                File(arrival);
            next.clear();
        }
        const Arrival earliest = mBuckets.front().back();
        mBuckets.front().pop_back();
        --mCount;
        return earliest;
    }

private:
    void File(const Arrival& arrival)
    {
        const std::uint32_t difference = std::bit_cast<std::uint32_t>(arrival.time) ^ mPresent;
        mBuckets[static_cast<std::size_t>(32 - std::countl_zero(difference))].push_back(arrival);
    }

    std::array<std::vector<Arrival>, 32> mBuckets;
    std::uint32_t mPresent = 0;
    std::size_t mCount = 0;
};

template <std::size_t N>
class MarchingFront
{
public:
    MarchingFront(const Image<float, N>& speeds, const GridSpacing<N>& spacing)
        : mGrid(imagics::Grid(speeds.GetSize())), mCells(imagics::MakeLargeVector<Cell>(mGrid.count))
    {
        mGrid.CopyIn(speeds.GetPixels().data(), mCells.data(), [](float speed) { return Cell{.speed = speed}; });
        for (std::size_t axis = 0; axis < N; ++axis)
            mWeights[axis] = 1.0 / (double{spacing[axis]} * spacing[axis]);
    }

    void AddSeed(std::size_t pixel)
    {
        const std::size_t cell = mGrid.GetRowStart(pixel / mGrid.inner.width) + pixel % mGrid.inner.width;
        mQueue.Push({0.0f, static_cast<std::uint32_t>(cell)});
    }

    /// Each neighbour that the front passes offers a cell a time, and the earliest offer stands.
    void March(float maxTime)
    {
        const double latest = std::min(maxTime, std::numeric_limits<float>::max());
        while (!mQueue.IsEmpty())
        {
            const auto [time, cell] = mQueue.Pop();
            if (mCells[cell].time != gNever)
                continue;
            mCells[cell] = {time, 0.0f};
            for (std::size_t axis = 0; axis < N; ++axis)
            {
                for (const std::size_t neighbor : {cell - mGrid.strides[axis], cell + mGrid.strides[axis]})
                {
                    if (mCells[neighbor].speed == 0.0f)
                        continue;
                    if (const double offer = time + GetDelay(neighbor, time); offer <= latest)
                        mQueue.Push({static_cast<float>(offer), static_cast<std::uint32_t>(neighbor)});
                }
            }
        }
    }

    void CopyOut(float* times) const
    {
        mGrid.CopyOut(mCells.data(), times, [](const Cell& cell) { return cell.time; });
    }

private:
    /// The border, and what the front has passed, are walls.
    struct Cell
    {
        float time = gNever;
        float speed = 0.0f;
    };

    /// From the present to the T for which the sum of `weight (T - earlier)²` is 1 / speed². That is over the axes that
    /// have a passed neighbour, as none of those is later than T.
    [[nodiscard]] double GetDelay(std::size_t cell, double present) const noexcept
    {
        const double speed = mCells[cell].speed;
        double a = 0.0;
        double b = 0.0;
        double c = -1.0 / (speed * speed);
        for (std::size_t axis = 0; axis < N; ++axis)
        {
            const std::size_t stride = mGrid.strides[axis];
            const double earlier = std::min(mCells[cell - stride].time, mCells[cell + stride].time);
            const double age = present - std::min(earlier, present);
            const double weight = mWeights[axis] * static_cast<double>(earlier <= present);
            a += weight;
            b += weight * age;
            c += weight * age * age;
        }
        return c < 0.0 ? (std::sqrt(b * b - a * c) - b) / a : 0.0;
    }

    imagics::BorderedGrid mGrid;
    std::vector<Cell> mCells;
    std::array<double, N> mWeights{};
    ArrivalQueue mQueue;
};
} // namespace

template <std::size_t N>
Image<float, N> FastMarch(const Image<float, N>& speeds, const std::vector<GridPoint<N>>& seeds,
                          const FastMarchOptions<N>& options)
{
    imagics::CheckSpacing(options.spacing);
    if (!(options.maxTime >= 0.0f))
        throw Error("the time at which the front stops is {}, and must be 0 or more", options.maxTime);
    for (const GridPoint<N>& seed : seeds)
        detail::CheckSeed(seed, speeds.GetSize());
    for (std::size_t index = 0; const float speed : speeds.GetPixels())
    {
        if (!(speed >= 0.0f))
            throw Error("the speed at {} is {}, and must be 0 or more", detail::DescribePlace(speeds.GetPlace(index)),
                        speed);
        ++index;
    }
    if (speeds.IsEmpty())
        return speeds;

    MarchingFront<N> front(speeds, options.spacing);
    for (const GridPoint<N>& seed : seeds)
        front.AddSeed(speeds.GetIndex(seed));
    front.March(options.maxTime);
    auto times = Image<float, N>::ForOverwrite(speeds.GetSize());
    front.CopyOut(times.GetPixels().data());
    return times;
}

template Image2<float> FastMarch(const Image2<float>&, const std::vector<Int2>&, const FastMarchOptions<2>&);
template Image3<float> FastMarch(const Image3<float>&, const std::vector<Int3>&, const FastMarchOptions<3>&);
} // namespace wm
