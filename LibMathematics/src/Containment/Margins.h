#pragma once

#include "Approximation/Common.h"

#include <Wildmere/Mathematics/Containment/Contains.h>

namespace wm::fitting
{
// Each contains all that is within `margin`, which is positive, of the shape.

template <class Shape>
[[nodiscard]] Shape Grow(Shape shape, double margin)
{
    shape.radius += margin;
    return shape;
}

[[nodiscard]] inline Cylinder3<double> Grow(Cylinder3<double> cylinder, double margin)
{
    cylinder.radius += margin;
    cylinder.height += 2 * margin;
    return cylinder;
}

template <std::size_t Size>
[[nodiscard]] BasicBox<double, Size> Grow(BasicBox<double, Size> box, double margin)
{
    for (std::size_t i = 0; i < Size; ++i)
        box.extents[i] += margin;
    return box;
}

template <std::size_t Size>
[[nodiscard]] BasicEllipsoid<double, Size> Grow(BasicEllipsoid<double, Size> ellipsoid, double margin)
{
    // Adding the margin to the extents would cut the rim of a thin one. Any k is safe; this one adds little.
    Stretch extents;
    for (std::size_t i = 0; i < Size; ++i)
        extents.Add(ellipsoid.extents[i] / margin);
    const double k = std::max({extents.lower, std::pow(extents.upper, 2.0 / 3.0), 1.0});
    for (std::size_t i = 0; i < Size; ++i)
        ellipsoid.extents[i] = std::hypot(ellipsoid.extents[i] * std::sqrt(1 + 1 / k), margin * std::sqrt(1 + k));
    return ellipsoid;
}

/// What `fit` makes of the points in double, in their precision, and grown until it contains them despite rounding.
/// `fit` is given at least one point, and all are finite.
template <class Real, std::size_t Size, class Fit>
[[nodiscard]] auto Enclose(std::span<const Vector<Real, Size>> points, const Fit& fit)
    -> std::optional<WithReal<Real, std::invoke_result_t<Fit, Points<Size>>>>
{
    if (points.empty() || !AllFinite(points))
        return std::nullopt;
    const std::vector<Point<Size>> wide = Cast<double>(points);
    const auto fitted = fit(Points<Size>(wide));

    double margin = std::numeric_limits<Real>::min();
    for (const Point<Size>& point : wide)
    {
        for (std::size_t i = 0; i < Size; ++i)
            margin = std::max(margin, std::abs(point[i]) * (std::numeric_limits<Real>::epsilon() / 4));
    }
    for (auto shape = Cast<Real>(fitted); AllFinite(shape); margin *= 2)
    {
        if (std::ranges::all_of(points, [&](const Vector<Real, Size>& point) { return Contains(shape, point); }))
            return shape;
        shape = Cast<Real>(Grow(fitted, margin));
    }
    return std::nullopt;
}
} // namespace wm::fitting
