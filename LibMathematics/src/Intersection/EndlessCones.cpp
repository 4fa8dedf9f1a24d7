#include "Intersection/Slack.h"

#include <Wildmere/Mathematics/Algebra/Perpendicular.h>
#include <Wildmere/Mathematics/Distance/Distance.h>

// The two pairs for which Distance has no answer when both shapes are endless.
namespace wm::detail::intersection
{
namespace
{
/// The unit vectors whose product with the pole is at least the sine.
struct SphericalCap
{
    Vector3<double> pole;
    double sine = 0;

    [[nodiscard]] bool Has(const Vector3<double>& unit) const { return Dot(pole, unit) >= sine - gParallel; }
    [[nodiscard]] Vector3<double> GetNearest(const Vector3<double>& unit) const
    {
        return Has(unit) ? unit : pole * sine + Normalize(Cross(Cross(pole, unit), pole)) * GetOtherSide(1, sine);
    }
};

bool AreEndlessConesApart(const Cone3<double>& a, const Cone3<double>& b)
{
    // The normals of the planes that could part them are in two caps. The one that parts the apexes most is the best
    // in one cap, or is where the rims cross.
    const SphericalCap first{-Normalize(a.axis), std::sin(a.angle)};
    const SphericalCap second{Normalize(b.axis), std::sin(b.angle)};
    const Vector3<double> offset = b.apex - a.apex;
    const auto parts = [&](const Vector3<double>& normal) {
        return first.Has(normal) && second.Has(normal) && Dot(normal, offset) > GetSlack(a, b);
    };
    if (parts(first.GetNearest(Normalize(offset))) || parts(second.GetNearest(Normalize(offset))))
        return true;

    const auto rims = FindCommonPart(Plane3<double>{first.pole, first.sine}, Plane3<double>{second.pole, second.sine});
    if (!rims.where)
        return false;
    const auto chord = FindCommonPart(Straight<3>{rims.where->origin, rims.where->direction, {-gInfinity, gInfinity}},
                                      Sphere3<double>{{}, 1});
    return chord && (parts(chord->from) || parts(chord->to));
}
} // namespace

bool HaveCommonPoint(const Cone3<double>& a, const Cone3<double>& b)
{
    if (a.height < gInfinity || b.height < gInfinity)
        return Distance(a, b).distance == 0;
    return !AreEndlessConesApart(a, b);
}

bool HaveCommonPoint(const Cone3<double>& cone, const Cylinder3<double>& cylinder)
{
    if (cone.height < gInfinity || cylinder.height < gInfinity)
        return Distance(cone, cylinder).distance == 0;

    // Seen along the cylinder, that is a disk, and the cone is a wedge or covers everything.
    const Vector3<double> axis = Cross(cylinder.axis, cone.axis);
    const Vector3<double> offset = Cross(cylinder.axis, cylinder.center - cone.apex);
    const double reach = cylinder.radius + GetSlack(cone, cylinder);
    if (Length(axis) < std::sin(cone.angle))
        return true;
    if (Length(axis) <= gParallel)
        return Length(offset) <= reach;

    const Vector2<double> center = Vector2<double>{Length(Cross(axis, offset)), Dot(axis, offset)} / Length(axis);
    const double sine = std::sin(cone.angle) / Length(axis);
    const Vector2<double> side{sine, GetOtherSide(1, sine)};
    return (Dot(center, side) < 0 ? Length(center) : Cross(center, side)) <= reach;
}
} // namespace wm::detail::intersection
