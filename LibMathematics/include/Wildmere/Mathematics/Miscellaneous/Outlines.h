#pragma once

#include <Wildmere/Mathematics/Shapes/Round.h>

#include <optional>
#include <vector>

namespace wm
{
/// The edge of the ellipsoid's picture on a plane, seen from `eye`; equally, of its shadow from a lamp there. Nothing
/// unless the plane and all of the ellipsoid are on one side of the eye, as the plane's normal measures it.
template <class Real>
[[nodiscard]] std::optional<Ellipse3<Real>> ProjectOutline(const Ellipsoid3<Real>& ellipsoid, const Vector3<Real>& eye,
                                                           const Plane3<Real>& plane);

/// The lines that touch both circles: up to two that have them on one side, and then up to two that pass between.
/// Each starts where it touches `a`, and has a unit direction. Circles with one centre have none.
template <class Real>
[[nodiscard]] std::vector<Line2<Real>> FindCommonTangents(const Circle2<Real>& a, const Circle2<Real>& b);
} // namespace wm
