#pragma once

#include "Approximation/Common.h"

namespace wm::fitting
{
/// Points about their mean, in the unit of their root-mean-square distance from it.
template <std::size_t Size>
struct Cloud
{
    Point<Size> mean;
    double unit = 1.0;
    std::vector<Point<Size>> points{};
    Axes<Size> axes{};     ///< The principal ones.
    Point<Size> spreads{}; ///< The standard deviations along those, from the least.

    [[nodiscard]] Point<Size> ToWorld(const Point<Size>& point) const { return mean + point * unit; }
    /// Whether the spread along a principal axis is no more than rounding would make.
    [[nodiscard]] bool IsFlat(std::size_t axis) const { return spreads[axis] <= 1e-12 + 1e-14 * Length(mean) / unit; }
};

/// Nothing if there is no point, or one is not finite.
template <std::size_t Size>
[[nodiscard]] std::optional<Cloud<Size>> MakeCloud(Points<Size> points);

/// The sum of `p * Transpose(p)`.
template <std::size_t Size>
[[nodiscard]] Axes<Size> SumScatter(Points<Size> points)
{
    Axes<Size> scatter = Axes<Size>{} * 0.0;
    for (const Point<Size>& point : points)
        scatter = scatter + MultiplyOuter(point, point);
    return scatter;
}
} // namespace wm::fitting
