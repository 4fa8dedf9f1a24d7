#include <Wildmere/Imagics/BinaryOperations/Contours.h>

#include "BinaryOperations/RunLabeller.h"

namespace wm
{
namespace
{
/// Walks along the cracks between a component and the background, from the one on the left of `start`. Every contour
/// has a crack at the start of a run, so marking those runs tells which have been walked.
std::vector<Int2> WalkContour(const imagics::RunLabeller& runs, const Int2& size, Connectivity2 connectivity,
                              const Int2& start, std::vector<bool>& isWalked)
{
    constexpr Int2 up{0, -1};
    const auto isSet = [&](const Int2& place) {
        return detail::IsWithin(place, size) &&
               runs.IsSet(static_cast<std::size_t>(place.x), static_cast<std::size_t>(place.y));
    };
    std::vector<Int2> pixels;
    Int2 place = start;
    Int2 heading = up;
    const auto step = [&](const Int2& offset) { pixels.push_back(std::exchange(place, place + offset)); };
    do
    {
        if (heading == up)
            isWalked[runs.FindRun(static_cast<std::size_t>(place.x), static_cast<std::size_t>(place.y))] = true;
        const Int2 outward{heading.y, -heading.x};
        const bool isAheadSet = isSet(place + heading);
        if (connectivity == Connectivity2::Eight && isSet(place + heading + outward))
        {
            step(heading + outward);
            heading = outward;
        }
        else if (!isAheadSet)
            heading = -outward;
        else
        {
            step(heading);
            if (isSet(place + outward))
            {
                step(outward);
                heading = outward;
            }
        }
    } while (place != start || heading != up);
    if (pixels.empty())
        pixels.push_back(start);
    return pixels;
}
} // namespace

std::vector<Contour> TraceContours(const BinaryImage2& image, Connectivity2 connectivity)
{
    detail::CheckConnectivity<2>(connectivity);
    if (image.IsEmpty())
        return {};
    const imagics::RunLabeller runs(imagics::Grid(image.GetSize()), image.GetPixels().data(),
                                    static_cast<std::size_t>(connectivity));
    std::vector<bool> isWalked(runs.CountRuns() + 1);
    std::vector<Contour> contours;
    std::uint32_t lastOutlined = 0;
    runs.ForEachRun([&](std::uint32_t run, std::size_t x, std::size_t y) {
        if (isWalked[run])
            return;
        // A component's first run is on its outer contour.
        const std::uint32_t label = runs.GetLabel(run);
        const Int2 start{static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)};
        contours.push_back(
            {WalkContour(runs, image.GetSize(), connectivity, start, isWalked), label, label <= lastOutlined});
        lastOutlined = std::max(lastOutlined, label);
    });
    return contours;
}
} // namespace wm
