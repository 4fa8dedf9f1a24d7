#include "Intersection/LineClipper.h"

#include <Wildmere/Mathematics/Algebra/Perpendicular.h>

#include <numbers>

namespace wm::detail::intersection
{
namespace
{
constexpr double gHalfTurn = std::numbers::pi;
constexpr double gWholeTurn = 2 * std::numbers::pi;

Interval<double> GetAngles(const Arc2<double>& arc)
{
    return {arc.start, arc.start + arc.sweep};
}

Vector2<double> GetPoint(const Arc2<double>& arc, double angle)
{
    return arc.center + Vector2<double>{std::cos(angle), std::sin(angle)} * arc.radius;
}

CurvePart<double, 2> GetPart(const Arc2<double>& arc, const Interval<double>& range)
{
    return {range, GetPoint(arc, range.lower), GetPoint(arc, range.upper)};
}

/// The same direction, within a turn after `start`.
double WrapAfter(double start, double angle)
{
    return angle - gWholeTurn * std::floor((angle - start) / gWholeTurn);
}

double GetBearing(const Arc2<double>& arc, const Vector2<double>& point)
{
    return WrapAfter(arc.start, std::atan2(point.y - arc.center.y, point.x - arc.center.x));
}

double GetGap(const Arc2<double>& arc, const Vector2<double>& point)
{
    if (GetBearing(arc, point) <= arc.start + arc.sweep)
        return std::abs(Length(point - arc.center) - arc.radius);
    const CurvePart<double, 2> whole = GetPart(arc, GetAngles(arc));
    return std::min(Length(point - whole.from), Length(point - whole.to));
}

/// Half the angle of what an arc's circle has in a disk, which is about the bearing of the disk's centre.
double GetHalfAngle(const Arc2<double>& arc, const Vector2<double>& center, double radius)
{
    const double distance = Length(center - arc.center);
    return 2 * std::atan2(GetOtherSide(radius, arc.radius - distance), GetOtherSide(arc.radius + distance, radius));
}

/// Those of a curve's places that are on an arc, in order. Of several at one contact, the first is kept.
template <class Curve>
CurveParts<2> KeepContacts(const Curve& curve, const Interval<double>& range, std::initializer_list<double> places,
                           const Arc2<double>& arc, double slack)
{
    CurveParts<2> contacts;
    for (const double place : places)
    {
        const CurvePart<double, 2> contact = GetPart(curve, Around(Confine(place, range), 0));
        const auto isSame = [&](const auto& other) {
            return GetGap(arc, (contact.from + other.from) / 2) <= 4 * slack;
        };
        const auto isLater = [&](const auto& other) { return other.range.lower > contact.range.lower; };
        if (GetGap(arc, contact.from) <= slack && std::ranges::none_of(contacts, isSame))
            contacts.insert(std::ranges::find_if(contacts, isLater), contact);
    }
    return contacts;
}

/// The parts of an arc that are within an angle of a bearing, or touch what is within a greater one.
CurveParts<2> ClipToSector(const Arc2<double>& arc, double bearing, double halfAngle, double grownHalfAngle)
{
    if (grownHalfAngle >= gHalfTurn)
        return {GetPart(arc, GetAngles(arc))};

    CurveParts<2> parts;
    for (const double turn : {-gWholeTurn, 0.0, gWholeTurn})
    {
        RangeClipper clipper(GetAngles(arc));
        clipper.Keep(Around(bearing + turn, halfAngle), Around(bearing + turn, grownHalfAngle));
        if (const auto range = clipper.GetRange())
            parts.push_back(GetPart(arc, *range));
    }

    // A ring's ends are one point, which is given once.
    const double margin = grownHalfAngle - halfAngle;
    const auto isPoint = [&](const auto& part) { return part.range.upper - part.range.lower <= margin; };
    if (parts.size() > 1 && arc.sweep >= gWholeTurn - margin)
    {
        if (isPoint(parts.back()))
            parts.pop_back();
        else if (isPoint(parts.front()))
            parts.erase(parts.begin());
    }
    return parts;
}
} // namespace

CurveParts<2> FindCommonPart(const Straight<2>& line, const Arc2<double>& arc)
{
    const double slack = GetSlack(line, arc);
    if (GetMagnitude(line.direction) <= GetNegligibleRate(line))
        return GetGap(arc, line.origin) <= slack ? CurveParts<2>{GetPart(line, line.range)} : CurveParts<2>{};

    // Rounding can move a shallow crossing off an end of the arc, so the ends are tried too.
    const auto nearest = [&](const Vector2<double>& point) { return Flyby<2>(line.origin - point, line.direction); };
    const Interval<double> chord = nearest(arc.center).GetChord(arc.radius, slack);
    const CurvePart<double, 2> whole = GetPart(arc, GetAngles(arc));
    return KeepContacts(line, line.range, {chord.lower, chord.upper, nearest(whole.from).t, nearest(whole.to).t}, arc,
                        slack);
}

CurveParts<2> FindCommonPart(const Arc2<double>& a, const Arc2<double>& b)
{
    const double slack = GetSlack(a, b);
    if (a.radius <= slack)
        return GetGap(b, a.center) <= slack ? CurveParts<2>{GetPart(a, GetAngles(a))} : CurveParts<2>{};
    if (Length(a.center - b.center) + std::abs(a.radius - b.radius) <= slack)
        return ClipToSector(a, WrapAfter(a.start, b.start + b.sweep / 2), b.sweep / 2, b.sweep / 2 + slack / a.radius);

    const double bearing = GetBearing(a, b.center);
    const double half = GetHalfAngle(a, b.center, b.radius);
    const CurvePart<double, 2> whole = GetPart(b, GetAngles(b));
    const auto wrap = [&](double angle) { return WrapAfter(a.start, angle); };
    // Tangents come first, as they are better conditioned than the two crossings that rounding may make of one.
    return KeepContacts(a, GetAngles(a),
                        {bearing, wrap(bearing + gHalfTurn), wrap(bearing - half), wrap(bearing + half), a.start,
                         a.start + a.sweep, GetBearing(a, whole.from), GetBearing(a, whole.to)},
                        b, slack);
}

CurveParts<2> FindCommonPart(const Arc2<double>& arc, const Circle2<double>& disk)
{
    const double slack = GetSlack(arc, disk);
    const double distance = Length(disk.center - arc.center);
    const double gap = std::abs(distance - arc.radius) - disk.radius;
    if (!(gap <= slack))
        return {};
    if (distance + arc.radius <= disk.radius + slack)
        return {GetPart(arc, GetAngles(arc))};
    return ClipToSector(arc, GetBearing(arc, disk.center),
                        gap < -slack ? GetHalfAngle(arc, disk.center, disk.radius) : 0.0,
                        GetHalfAngle(arc, disk.center, disk.radius + slack));
}

CurveParts<3> FindCommonPart(const Circle3<double>& ring, const Plane3<double>& plane)
{
    const Matrix3<double> axes = CompleteBasis(ring.normal);
    const auto getPart = [&](double lower, double upper) {
        const auto at = [&](double angle) {
            return ring.center + axes * Vector3<double>{std::cos(angle), std::sin(angle), 0} * ring.radius;
        };
        return CurvePart<double, 3>{{lower, upper}, at(lower), at(upper)};
    };

    // The ring's height over the plane swings about its centre's, and is greatest at the crest.
    const double slack = GetSlack(ring, plane);
    const double height = plane.DistanceTo(ring.center);
    const double swing = Length(Cross(ring.normal, plane.normal)) * ring.radius;
    const double crest = std::atan2(Dot(plane.normal, axes.columns[1]), Dot(plane.normal, axes.columns[0]));
    if (!(std::abs(height) <= swing + slack))
        return {};
    if (swing <= slack)
        return {getPart(0, gWholeTurn)};
    if (std::abs(height) >= swing - slack)
    {
        const double tangent = WrapAfter(0, height > 0 ? crest + gHalfTurn : crest);
        return {getPart(tangent, tangent)};
    }
    const double half = std::acos(-height / swing);
    const auto [first, second] = std::minmax({WrapAfter(0, crest - half), WrapAfter(0, crest + half)});
    return {getPart(first, first), getPart(second, second)};
}
} // namespace wm::detail::intersection
