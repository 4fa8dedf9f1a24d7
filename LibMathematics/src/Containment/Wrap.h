#pragma once

#include "Approximation/Common.h"

#include <Wildmere/Mathematics/Shapes/Round.h>

namespace wm::fitting
{
/// From the one along which the points spread least.
template <std::size_t Size>
[[nodiscard]] Axes<Size> FindPrincipalAxes(Points<Size> points);

/// The product of the extents, each a little more, so that flat shapes still compare by their areas.
template <std::size_t Size>
[[nodiscard]] double GetBulk(const Point<Size>& extents)
{
    const double padding = 1e-9 * Length(extents);
    double bulk = 1.0;
    for (std::size_t i = 0; i < Size; ++i)
        bulk *= extents[i] + padding;
    return bulk;
}

// Each fits closely round at least one item, in the given axes, and makes no allowance for rounding.

template <std::size_t Size>
[[nodiscard]] BasicBox<double, Size> WrapInBox(Points<Size> points, const Axes<Size>& axes);
/// Along the third axis.
[[nodiscard]] Capsule3<double> WrapInCapsule(std::span<const Sphere3<double>> balls, const Axes<3>& axes);
/// Along the second and the third.
[[nodiscard]] Lozenge3<double> WrapInLozenge(std::span<const Sphere3<double>> balls, const Axes<3>& axes);
/// Along the third.
[[nodiscard]] Cylinder3<double> WrapInCylinder(std::span<const Circle3<double>> rings, const Axes<3>& axes);
} // namespace wm::fitting
