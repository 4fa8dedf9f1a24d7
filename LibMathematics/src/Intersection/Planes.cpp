#include "Intersection/Slabs.h"

#include <Wildmere/Mathematics/Algebra/Perpendicular.h>

namespace wm::detail::intersection
{
Meeting<std::optional<Line3<double>>> FindCommonPart(const Plane3<double>& a, const Plane3<double>& b)
{
    const Vector3<double> along = Cross(a.normal, b.normal);
    if (Length(along) > gParallel)
    {
        // From the point of the first plane that is nearest the origin, across that plane to the second.
        const Vector3<double> start = a.normal * a.constant;
        const Vector3<double> across = Cross(along, a.normal);
        return {ShapeRelation::Crossing,
                Line3<double>{start - across * (b.DistanceTo(start) / Dot(b.normal, across)), Normalize(along)}};
    }
    const double gap = a.constant - (Dot(a.normal, b.normal) > 0 ? b.constant : -b.constant);
    return {std::abs(gap) <= GetSlack(a, b) ? ShapeRelation::Same : ShapeRelation::Apart};
}

std::optional<Circle3<double>> FindCommonPart(const Plane3<double>& plane, const Sphere3<double>& sphere)
{
    const double height = plane.DistanceTo(sphere.center);
    if (!(std::abs(height) <= sphere.radius + GetSlack(plane, sphere)))
        return std::nullopt;
    return Circle3<double>{sphere.center - plane.normal * height, GetOtherSide(sphere.radius, height), plane.normal};
}

std::optional<CylinderSection<double>> FindCommonPart(const Plane3<double>& plane, const Cylinder3<double>& cylinder)
{
    // The cut is symmetric about the shadow of the axis, so that line's part in the cylinder is the cut's length.
    const double cosine = Dot(plane.normal, cylinder.axis);
    const Vector3<double> sideways = Cross(plane.normal, cylinder.axis - plane.normal * cosine);
    const Vector3<double> y =
        Length(sideways) > gParallel ? Normalize(sideways) : CompleteBasis(plane.normal).columns[1];
    const Vector3<double> x = Normalize(Cross(y, plane.normal));
    const double height = plane.DistanceTo(cylinder.center);
    const Vector3<double> foot = cylinder.center - plane.normal * height;
    const auto spine = FindCommonPart(Straight<3>{foot, x, {-gInfinity, gInfinity}}, cylinder);
    if (!spine)
        return std::nullopt;

    const auto [lower, upper] = spine->range;
    const double middle = std::isfinite(lower + upper) ? (lower + upper) / 2 : 0.0;
    CylinderSection<double> section{{foot + x * middle, {(upper - lower) / 2, 0}, {x, y}}, std::nullopt};
    double offAxis = height;
    if (Length(Cross(cylinder.axis, x)) > gParallel)
    {
        const double onAxis = -height * Dot(cylinder.axis, x) / cosine;
        section.ellipse = {foot + x * onAxis, {cylinder.radius / std::abs(cosine), cylinder.radius}, {x, y}};
        offAxis = Length(Cross(cylinder.axis, x * Confine(onAxis, spine->range) - plane.normal * height));
    }
    section.bounds.extents.y = GetOtherSide(cylinder.radius, offAxis);
    return section;
}
} // namespace wm::detail::intersection
