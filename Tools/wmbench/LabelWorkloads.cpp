#include "Workloads.h"

#include <Wildmere/Imagics/BinaryOperations/Components.h>
#include <Wildmere/Imagics/Filters/FastBlur.h>
#include <Wildmere/Imagics/Images/ImageConvert.h>

#include <numeric>
#include <random>
#include <vector>

namespace bench
{
using namespace wm;

namespace
{
/// Blurred noise, of which about half is set: winding blobs a few pixels wide, from specks to thousands of pixels.
BinaryImage2 MakeBlobs(std::size_t scale)
{
    const auto side = static_cast<std::int32_t>(std::lround(1024.0 * std::sqrt(static_cast<double>(scale))));
    std::minstd_rand random;
    const auto noise = GenerateImage(Int2{side, side}, [&](const Int2&) { return static_cast<float>(random() % 256); });
    return Threshold(FastBlur(noise, 1.5f), 128.5f);
}

/// The mean label.
Result CheckLabels(std::span<const std::uint32_t> labels)
{
    return {std::accumulate(labels.begin(), labels.end(), 0.0) / static_cast<double>(labels.size())};
}

/// Labels by a flood from each set pixel that has no label yet, on one thread.
class FloodLabeller
{
public:
    explicit FloodLabeller(const BinaryImage2& image)
        : mPixels(image.GetPixels()), mSize(image.GetSize()), mLabels(mPixels.size())
    {
    }

    void LabelAll()
    {
        std::ranges::fill(mLabels, 0U);
        mCount = 0;
        for (std::int32_t y = 0; y < mSize.y; ++y)
        {
            for (std::int32_t x = 0; x < mSize.x; ++x)
            {
                if (Claim(x, y, mCount + 1))
                    Flood(++mCount);
            }
        }
    }

    [[nodiscard]] std::span<const std::uint32_t> GetLabels() const noexcept { return mLabels; }

private:
    bool Claim(std::int32_t x, std::int32_t y, std::uint32_t label)
    {
        const std::int32_t place = x + mSize.x * y;
        const auto index = static_cast<std::size_t>(place);
        if (mPixels[index] == 0 || mLabels[index] != 0)
            return false;
        mLabels[index] = label;
        mPending.push_back({x, y});
        return true;
    }

    void Flood(std::uint32_t label)
    {
        while (!mPending.empty())
        {
            const Int2 place = mPending.back();
            mPending.pop_back();
            for (std::int32_t y = std::max(place.y - 1, 0); y < std::min(place.y + 2, mSize.y); ++y)
                for (std::int32_t x = std::max(place.x - 1, 0); x < std::min(place.x + 2, mSize.x); ++x)
                    Claim(x, y, label);
        }
    }

    std::span<const std::uint8_t> mPixels;
    Int2 mSize;
    std::vector<std::uint32_t> mLabels;
    std::vector<Int2> mPending;
    std::uint32_t mCount = 0;
};
} // namespace

Result RunLabel(std::size_t scale)
{
    const BinaryImage2 image = MakeBlobs(scale);
    ConnectedComponents<2> components;
    return Measure([&](int) { LabelComponents(image, Connectivity2::Eight, components); },
                   [&] { return CheckLabels(components.labels.GetPixels()); });
}

Result RunLabelBaseline(std::size_t scale)
{
    const BinaryImage2 image = MakeBlobs(scale);
    FloodLabeller labeller(image);
    return Measure([&](int) { labeller.LabelAll(); }, [&] { return CheckLabels(labeller.GetLabels()); });
}
} // namespace bench
