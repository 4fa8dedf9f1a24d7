#include "Images/LineBundles.h"

#include <cstring>

namespace wm::imagics
{
namespace
{
/// Where a bundle's lines are in the image.
class BundlePlace
{
public:
    /// Lanes beyond the image's last line repeat that.
    BundlePlace(std::size_t firstLine, std::size_t lineCount, std::size_t length, std::size_t stride) noexcept
        : mStride(stride)
    {
        for (std::size_t lane = 0; lane < gBundleLanes; ++lane)
        {
            const std::size_t line = std::min(firstLine + lane, lineCount - 1);
            mStarts[lane] = line / stride * stride * length + line % stride;
        }
        mIsAdjacent = firstLine + gBundleLanes <= lineCount && mStarts.back() - mStarts.front() == gBundleLanes - 1;
    }

    void Gather(const float* pixels, LineBundle& bundle) const noexcept
    {
        for (std::size_t i = 0; i < bundle.size(); ++i)
        {
            if (mIsAdjacent)
                std::memcpy(bundle[i].data(), pixels + mStarts.front() + i * mStride, sizeof(BundleSlice));
            else
                for (std::size_t lane = 0; lane < gBundleLanes; ++lane)
                    bundle[i][lane] = pixels[mStarts[lane] + i * mStride];
        }
    }

    void Scatter(const LineBundle& bundle, float* pixels) const noexcept
    {
        if (mIsAdjacent)
        {
            for (std::size_t i = 0; i < bundle.size(); ++i)
                std::memcpy(pixels + mStarts.front() + i * mStride, bundle[i].data(), sizeof(BundleSlice));
            return;
        }
        // A tile at a time: lines a power of two apart would drive each other out of the cache.
        for (std::size_t tile = 0; tile < bundle.size(); tile += gBundleLanes)
        {
            const std::size_t end = std::min(tile + gBundleLanes, bundle.size());
            for (std::size_t lane = 0; lane < gBundleLanes; ++lane)
                for (std::size_t i = tile; i < end; ++i)
                    pixels[mStarts[lane] + i * mStride] = bundle[i][lane];
        }
    }

private:
    std::array<std::size_t, gBundleLanes> mStarts{};
    std::size_t mStride;
    bool mIsAdjacent = false;
};
} // namespace

void TransformLines(const Grid& grid, std::size_t axis, const float* from, float* to, const BundleTransform& transform)
{
    const std::size_t length = grid.GetSide(axis);
    const std::size_t lineCount = grid.width * grid.CountRows() / length;
    const std::size_t bundlesPerJob = std::max<std::size_t>(gPixelsPerJob / (length * gBundleLanes), 8);
    ParallelFor(lineCount, bundlesPerJob * gBundleLanes, [&](std::size_t begin, std::size_t end) {
        LineBundle bundle(length);
        LineBundle spare(length);
        for (std::size_t line = begin; line < end; line += gBundleLanes)
        {
            const BundlePlace place(line, lineCount, length, grid.GetStride(axis));
            place.Gather(from, bundle);
            transform(bundle, spare);
            place.Scatter(bundle, to);
        }
    });
}
} // namespace wm::imagics
