// Each pixel comes from a closed form and not from the one before, so what is outside the image costs nothing.
#include <Wildmere/Imagics/RasterDrawing/Rasterize.h>

#include "Images/Checks.h"

#include <numbers>

namespace wm
{
namespace
{
template <std::size_t N>
void CheckClipSize(const std::optional<GridPoint<N>>& size)
{
    for (std::size_t axis = 0; size && axis < N; ++axis)
    {
        if (const std::int32_t side = (*size)[axis]; side < 0 || side > gMaxImageSide)
            throw Error("an image's side along {} is {}, and must be from 0 to {}", "xyzw"[axis], side, gMaxImageSide);
    }
}

/// Those of the coordinates from `first` to `last` along an axis that are in the image, if there is one.
template <std::size_t N>
std::pair<std::int64_t, std::int64_t> ClipCoordinates(std::int64_t first, std::int64_t last, std::size_t axis,
                                                      const std::optional<GridPoint<N>>& size)
{
    if (size)
        return {std::max<std::int64_t>(first, 0), std::min(last, std::int64_t{(*size)[axis]} - 1)};
    if (last - first > 2 * gMaxImageSide || !std::in_range<std::int32_t>(first) || !std::in_range<std::int32_t>(last))
        throw Error("a figure from {} to {} is too large to list without an image's size", first, last);
    return {first, last};
}
} // namespace

template <std::size_t N>
std::vector<GridPoint<N>> RasterizeLine(const GridPoint<N>& from, const GridPoint<N>& to,
                                        std::type_identity_t<std::optional<GridPoint<N>>> size)
{
    CheckClipSize(size);
    const auto getLength = [&](std::size_t axis) {
        return static_cast<std::uint64_t>(std::abs(std::int64_t{to[axis]} - from[axis]));
    };
    std::size_t longest = 0;
    for (std::size_t axis = 1; axis < N; ++axis)
        longest = getLength(axis) > getLength(longest) ? axis : longest;
    const bool isReversed = to[longest] < from[longest];
    const GridPoint<N>& low = isReversed ? to : from;
    const GridPoint<N>& high = isReversed ? from : to;
    const std::uint64_t steps = std::max<std::uint64_t>(getLength(longest), 1);

    std::vector<GridPoint<N>> pixels;
    const auto [first, last] = ClipCoordinates(low[longest], high[longest], longest, size);
    for (std::int64_t coordinate = first; coordinate <= last; ++coordinate)
    {
        const auto step = static_cast<std::uint64_t>(coordinate - low[longest]);
        const auto place = detail::MakeVector<std::int32_t, N>([&](std::size_t axis) {
            const auto gone = static_cast<std::int64_t>((step * getLength(axis) + steps / 2) / steps);
            return static_cast<std::int32_t>(low[axis] + (high[axis] < low[axis] ? -gone : gone));
        });
        if (!size || detail::IsWithin(place, *size))
            pixels.push_back(place);
    }
    if (isReversed)
        std::ranges::reverse(pixels);
    return pixels;
}

std::vector<Int2> RasterizeEllipse(const Int2& center, const Int2& radii, std::optional<Int2> size)
{
    CheckClipSize(size);
    if (radii.x < 0 || radii.y < 0)
        throw Error("an ellipse's radii are {}, and cannot be negative", detail::DescribePlace(radii));
    const auto clip = [&](std::size_t axis) {
        const std::int64_t middle = center[axis];
        return ClipCoordinates(middle - radii[axis], middle + radii[axis], axis, size);
    };
    const std::array ranges{clip(0), clip(1)};

    std::vector<Int2> pixels;
    for (std::size_t axis = 0; axis < 2; ++axis)
    {
        const std::size_t across = 1 - axis;
        const double radius = radii[axis];
        for (std::int64_t coordinate = ranges[axis].first; coordinate <= ranges[axis].second; ++coordinate)
        {
            const auto along = static_cast<double>(coordinate - center[axis]);
            const double share = radius > 0.0 ? std::sqrt((radius - along) * (radius + along)) / radius : 1.0;
            const std::int64_t reach = std::llround(share * radii[across]);
            for (const std::int64_t crossing : {center[across] - reach, center[across] + reach})
            {
                if (crossing < ranges[across].first || crossing > ranges[across].second)
                    continue;
                pixels.emplace_back()[axis] = static_cast<std::int32_t>(coordinate);
                pixels.back()[across] = static_cast<std::int32_t>(crossing);
            }
        }
    }
    std::ranges::sort(pixels, {}, [](const Int2& place) { return std::pair(place.y, place.x); });
    pixels.erase(std::ranges::unique(pixels).begin(), pixels.end());
    return pixels;
}

std::vector<Int2> RasterizeArc(const Int2& center, const Int2& radii, const ArcAngles& angles, std::optional<Int2> size)
{
    imagics::CheckFinite(angles.start, "arc's start");
    imagics::CheckFinite(angles.sweep, "arc's sweep");
    constexpr double rounding = 1e-6; // of a float angle, which must not lose the pixel at a quarter turn
    const double half = 0.5 * angles.sweep;
    std::vector<Int2> pixels = RasterizeEllipse(center, radii, size);
    std::erase_if(pixels, [&](const Int2& place) {
        const double angle = std::atan2(place.y - center.y, place.x - center.x);
        const double offMiddle = std::remainder(angle - angles.start - half, 2.0 * std::numbers::pi);
        return place != center && std::abs(offMiddle) > std::abs(half) + rounding;
    });
    return pixels;
}

template std::vector<GridPoint<2>> RasterizeLine(const GridPoint<2>&, const GridPoint<2>&, std::optional<GridPoint<2>>);
template std::vector<GridPoint<3>> RasterizeLine(const GridPoint<3>&, const GridPoint<3>&, std::optional<GridPoint<3>>);
template std::vector<GridPoint<4>> RasterizeLine(const GridPoint<4>&, const GridPoint<4>&, std::optional<GridPoint<4>>);
} // namespace wm
