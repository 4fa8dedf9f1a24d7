#include "Intersection/Relate.h"
#include "Intersection/Slack.h"

#include <Wildmere/Mathematics/Algebra/Perpendicular.h>

namespace wm::detail::intersection
{
namespace
{
/// Where two spheres' surfaces cross, or two circles' rims.
template <std::size_t Size>
struct Waist
{
    Vector<double, Size> center;
    double radius = 0;
    Vector<double, Size> axis;
};

template <std::size_t Size>
Meeting<std::optional<Waist<Size>>> FindWaist(const BasicSphere<double, Size>& a, const BasicSphere<double, Size>& b)
{
    if (!HaveCommonPoint(a, b))
        return {};
    const double slack = GetSlack(a, b);
    const double distance = Length(b.center - a.center);
    const ShapeRelation relation =
        Relate(distance + a.radius <= b.radius + slack, distance + b.radius <= a.radius + slack);
    const double clearance = std::abs(a.radius - b.radius) - distance;
    if (relation == ShapeRelation::Same || clearance > slack || distance == 0)
        return {relation};

    const Vector<double, Size> axis = (b.center - a.center) / distance;
    const double along =
        Confine((distance + (a.radius - b.radius) * (a.radius + b.radius) / distance) / 2, {-a.radius, a.radius});
    if (relation != ShapeRelation::Crossing || distance >= a.radius + b.radius - slack)
        return {relation, Waist<Size>{a.center + axis * along, 0, axis}};

    // By Heron's formula, which stays accurate when one is far the smaller.
    const double radius = GetOtherSide(a.radius + b.radius, distance) * GetOtherSide(distance, a.radius - b.radius);
    return {relation, Waist<Size>{a.center + axis * along, radius / (2 * distance), axis}};
}
} // namespace

template <std::size_t Size>
bool HaveCommonPoint(const BasicSphere<double, Size>& a, const BasicSphere<double, Size>& b)
{
    return Length(b.center - a.center) <= a.radius + b.radius + GetSlack(a, b);
}

template <std::size_t Size>
bool HaveCommonPoint(const BasicSphere<double, Size>& sphere, const BasicBox<double, Size>& box)
{
    const Vector<double, Size> center = ToAxes(box.axes, sphere.center - box.center);
    const auto beyond = [&](std::size_t i) { return std::max(std::abs(center[i]) - box.extents[i], 0.0); };
    return Length(MakeVector<double, Size>(beyond)) <= sphere.radius + GetSlack(sphere, box);
}

bool HaveCommonPoint(const Sphere3<double>& sphere, const Frustum3<double>& frustum)
{
    const Vector3<double> local = ToAxes(frustum.axes, sphere.center - frustum.origin);
    const Vector3<double> center{std::abs(local.x), std::abs(local.y), -local.z};
    const double reach = sphere.radius + GetSlack(sphere, frustum);

    // The nearest point is as deep as the centre's foot on an edge, on a side, or on the axis, or else is on an end.
    const auto reachesAt = [&](const Vector3<double>& ray) {
        const double depth = Confine(Dot(center, ray) / Dot(ray, ray), {frustum.nearDistance, frustum.farDistance});
        const Vector3<double> gap{std::max(center.x - frustum.slopes.x * depth, 0.0),
                                  std::max(center.y - frustum.slopes.y * depth, 0.0), center.z - depth};
        return Dot(gap, gap) <= reach * reach;
    };
    const auto [x, y] = frustum.slopes;
    return reachesAt({0, 0, 1}) || reachesAt({x, 0, 1}) || reachesAt({0, y, 1}) || reachesAt({x, y, 1});
}

Meeting<CommonPoints<2>> FindCommonPart(const Circle2<double>& a, const Circle2<double>& b)
{
    const auto [relation, waist] = FindWaist(a, b);
    if (!waist)
        return {relation};
    if (waist->radius == 0)
        return {relation, {waist->center}};
    const Vector2<double> across = Perpendicular(waist->axis) * waist->radius;
    return {relation, {waist->center - across, waist->center + across}};
}

Meeting<std::optional<Circle3<double>>> FindCommonPart(const Sphere3<double>& a, const Sphere3<double>& b)
{
    const auto [relation, waist] = FindWaist(a, b);
    if (!waist)
        return {relation};
    return {relation, Circle3<double>{waist->center, waist->radius, waist->axis}};
}

MeetingAtPoint FindCommonPart(const Sphere3<double>& sphere, const Cone3<double>& cone)
{
    // In the half-plane through the axis and the centre, with x away from the axis, the cone is a right triangle.
    const double slack = GetSlack(sphere, cone);
    const Vector3<double> offset = sphere.center - cone.apex;
    const Vector3<double> outward = Cross(Cross(cone.axis, offset), cone.axis);
    const Vector2<double> center{Length(outward), Dot(cone.axis, offset)};
    const Vector2<double> side{std::sin(cone.angle), std::cos(cone.angle)};
    const double slant = cone.height / side.y;
    const double depth = std::min({Cross(side, center), cone.height - center.y, center.y});

    Vector2<double> nearest = center;
    if (depth < 0)
    {
        nearest = side * Confine(Dot(center, side), {0, slant});
        if (center.y > cone.height && center.x < side.x * slant)
            nearest = {center.x, cone.height};
    }
    if (!(Length(nearest - center) <= sphere.radius + slack))
        return {};

    const double toFarRim = Length(Vector2<double>{side.x * slant + center.x, cone.height - center.y});
    const bool holdsCone = Length(center) <= sphere.radius + slack && toFarRim <= sphere.radius + slack;
    return {Relate(depth >= sphere.radius - slack, holdsCone),
            cone.apex + Normalize(outward) * nearest.x + cone.axis * nearest.y};
}

template bool HaveCommonPoint(const Circle2<double>&, const Circle2<double>&);
template bool HaveCommonPoint(const Sphere3<double>&, const Sphere3<double>&);
template bool HaveCommonPoint(const Circle2<double>&, const Box2<double>&);
template bool HaveCommonPoint(const Sphere3<double>&, const Box3<double>&);
} // namespace wm::detail::intersection
