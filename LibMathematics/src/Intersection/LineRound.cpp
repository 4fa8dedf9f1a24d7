#include "Intersection/LineClipper.h"

#include <Wildmere/Mathematics/Numerics/Roots.h>

namespace wm::detail::intersection
{
namespace
{
template <std::size_t Size>
MaybeRange ClipToBall(const Straight<Size>& line, const BasicSphere<double, Size>& ball, double slack)
{
    LineClipper<Size> clipper(line, slack);
    clipper.KeepWithin(line.origin - ball.center, line.direction, ball.radius);
    return clipper.GetRange();
}

MaybeRange ClipToCapsule(const Straight<3>& line, const Capsule3<double>& capsule, double slack)
{
    const auto& [from, to] = capsule.segment;
    const Vector3<double> axis = Normalize(to - from);
    if (axis == Vector3<double>{})
        return ClipToBall(line, {from, capsule.radius}, slack);

    LineClipper<3> tube(line, slack);
    tube.KeepWithin(Cross(axis, line.origin - from), Cross(axis, line.direction), capsule.radius);
    if (!tube.GetRange())
        return std::nullopt;
    tube.KeepIn({axis, {Dot(axis, from), Dot(axis, to)}});
    return JoinRanges(tube.GetRange(), JoinRanges(ClipToBall(line, {from, capsule.radius}, slack),
                                                  ClipToBall(line, {to, capsule.radius}, slack)));
}

/// A line, as a cone sees it: it is inside where `offset + t * rate` is no longer than `radius + t * growth`.
struct ConePassage
{
    Vector3<double> offset;
    Vector3<double> rate;
    double radius = 0;
    double growth = 0;

    /// Of one that is parallel to the side: whether it is in the plane that touches the cone there.
    [[nodiscard]] bool IsInTangentPlane(double slack) const
    {
        return std::abs(Dot(offset, rate) - radius * growth) <= 2 * slack * std::abs(growth);
    }

    /// With the radius greater by a margin. The range may also be in the cone's mirror image, behind the apex.
    [[nodiscard]] MaybeRange Solve(double margin, bool isParallelToSide) const
    {
        // a t² + 2 b t + c is not positive. The discriminant, by Lagrange's identity, does not cancel near the apex.
        const double reach = radius + margin;
        const double a = isParallelToSide ? 0.0 : Dot(rate, rate) - growth * growth;
        const double b = Dot(offset, rate) - reach * growth;
        const double c = (Length(offset) - reach) * (Length(offset) + reach);
        const double hypotenuse = Length(rate * reach - offset * growth);
        const double side = Length(Cross(offset, rate));
        if (a > 0 && side > hypotenuse)
            return std::nullopt;
        if (a == 0)
            return b < 0 ? Interval<double>{-c / (2 * b), gInfinity} : Interval<double>{-gInfinity, -c / (2 * b)};

        const double root = GetOtherSide(hypotenuse, side);
        const double q = -(b + std::copysign(root, b));
        const double first = q / a;
        const double second = root > 0 ? c / q : first;
        const auto [lower, upper] = std::minmax(first, second);
        if (a > 0)
            return Interval<double>{lower, upper};
        return growth > 0 ? Interval<double>{upper, gInfinity} : Interval<double>{-gInfinity, lower};
    }
};

/// The ranges where a function is no more than the slack, given knots between which it changes sign at most once.
std::vector<Interval<double>> FindRangesInside(const ScalarFunction& gap, std::span<const double> knots, double slack)
{
    const auto findSurface = [&](double inside, double outside) {
        const auto root = FindRoot(gap, {std::min(inside, outside), std::max(inside, outside)}, {.tolerance = 0});
        return root && gap(inside) < -slack ? root->value : inside;
    };
    std::vector<Interval<double>> ranges;
    bool wasInside = false;
    for (std::size_t i = 0; i < knots.size(); ++i)
    {
        const bool isInside = gap(knots[i]) <= slack;
        if (isInside && !wasInside)
            ranges.push_back({i == 0 ? knots[i] : findSurface(knots[i], knots[i - 1]), knots.back()});
        else if (wasInside && !isInside)
            ranges.back().upper = findSurface(knots[i - 1], knots[i]);
        wasInside = isInside;
    }
    return ranges;
}
} // namespace

template <std::size_t Size>
OneCurvePart<Size> FindCommonPart(const Straight<Size>& line, const BasicSphere<double, Size>& sphere)
{
    return GetPart(line, ClipToBall(line, sphere, GetSlack(line, sphere)));
}

template <std::size_t Size>
OneCurvePart<Size> FindCommonPart(const Straight<Size>& line, const BasicEllipsoid<double, Size>& ellipsoid)
{
    using Point = Vector<double, Size>;
    const double slack = GetSlack(line, ellipsoid);
    const Point offset = ToAxes(ellipsoid.axes, line.origin - ellipsoid.center);
    const Point rate = ToAxes(ellipsoid.axes, line.direction);

    // To where the ellipsoid is the unit ball. An axis along which it is flat is left out, and clips as a plane does.
    const auto shrink = [&](const Point& vector, double margin) {
        return MakeVector<double, Size>([&](std::size_t i) {
            return ellipsoid.extents[i] > slack ? vector[i] / (ellipsoid.extents[i] + margin) : 0.0;
        });
    };
    LineClipper<Size> clipper(line, slack);
    bool moves = false;
    for (std::size_t i = 0; i < Size; ++i)
    {
        if (ellipsoid.extents[i] > slack)
            moves = moves || std::abs(rate[i]) > GetNegligibleRate(line);
        else
            clipper.KeepBetween(offset[i], rate[i], {0, 0});
    }
    if (moves)
    {
        const Flyby<Size> grown(shrink(offset, slack), shrink(rate, slack));
        clipper.KeepAllIf(grown.distance <= 1);
        clipper.Keep(Flyby<Size>(shrink(offset, 0), shrink(rate, 0)).GetChord(1, gSlack), grown.GetChord(1));
    }
    else
        clipper.KeepAllIf(Length(shrink(offset, slack)) <= 1);
    return clipper.GetPart();
}

OneCurvePart<3> FindCommonPart(const Straight<3>& line, const Capsule3<double>& capsule)
{
    return GetPart(line, ClipToCapsule(line, capsule, GetSlack(line, capsule)));
}

OneCurvePart<3> FindCommonPart(const Straight<3>& line, const Lozenge3<double>& lozenge)
{
    const auto& [center, extents, axes] = lozenge.rectangle;
    const double slack = GetSlack(line, lozenge);
    MaybeRange range = GetRange(ClipLine(line, Thicken(lozenge.rectangle, lozenge.radius), slack));

    const Vector3<double> x = axes[0] * extents.x;
    const Vector3<double> y = axes[1] * extents.y;
    const std::array corners{center + x + y, center - x + y, center - x - y, center + x - y};
    for (std::size_t i = 0; i < 4; ++i)
        range = JoinRanges(range, ClipToCapsule(line, {{corners[i], corners[(i + 1) % 4]}, lozenge.radius}, slack));
    return GetPart(line, range);
}

OneCurvePart<3> FindCommonPart(const Straight<3>& line, const Cylinder3<double>& cylinder)
{
    LineClipper<3> clipper(line, GetSlack(line, cylinder));
    clipper.KeepWithin(Cross(cylinder.axis, line.origin - cylinder.center), Cross(cylinder.axis, line.direction),
                       cylinder.radius);
    clipper.KeepIn(GetEnds(cylinder));
    return clipper.GetPart();
}

OneCurvePart<3> FindCommonPart(const Straight<3>& line, const Cone3<double>& cone)
{
    const double slack = GetSlack(line, cone);
    const double negligible = GetNegligibleRate(line);
    const double cosine = std::cos(cone.angle);
    const double sine = std::sin(cone.angle);
    const Vector3<double> offset = line.origin - cone.apex;
    const ConePassage passage{Cross(cone.axis, offset) * cosine, Cross(cone.axis, line.direction) * cosine,
                              Dot(cone.axis, offset) * sine, Dot(cone.axis, line.direction) * sine};
    const bool isParallelToSide = std::abs(Length(passage.rate) - std::abs(passage.growth)) <= negligible;

    LineClipper<3> clipper(line, slack);
    clipper.KeepIn(GetEnds(cone));
    if (isParallelToSide && std::abs(passage.growth) <= negligible) // It is a point, or the cone has no width.
        clipper.KeepAllIf(Length(passage.offset) <= passage.radius + slack);
    else if (isParallelToSide && passage.IsInTangentPlane(slack)) // It runs along the side, or beside that.
        clipper.KeepAllIf(Length(Cross(offset, line.direction)) <= 4 * slack * Length(line.direction));
    else if (const MaybeRange grown = passage.Solve(slack, isParallelToSide))
        clipper.Keep(passage.Solve(0, isParallelToSide).value_or(Around((grown->lower + grown->upper) / 2, 0)), *grown);
    else
        return std::nullopt;
    return clipper.GetPart();
}

CurveParts<3> FindCommonPart(const Straight<3>& line, const Torus3<double>& torus)
{
    const Circle3<double>& ring = torus.ring;
    const double slack = GetSlack(line, torus);
    const Vector3<double> offset = line.origin - ring.center;
    const auto gap = [&](double t) {
        const Vector3<double> point = offset + line.direction * t;
        return Length(Vector2<double>{Length(Cross(ring.normal, point)) - ring.radius, Dot(ring.normal, point)}) -
               torus.radius;
    };
    if (GetMagnitude(line.direction) <= GetNegligibleRate(line))
        return gap(0) <= slack ? CurveParts<3>{GetPart(line, line.range)} : CurveParts<3>{};

    const Flyby<3> flyby(offset, line.direction);
    const double bound = 1.5 * (ring.radius + torus.radius + slack);
    const auto range = FindCommonPart(line.range, flyby.GetChord(bound));
    if (!range || !(flyby.distance <= bound))
        return {};

    // The surface is among the roots of a quartic in the distance from the nearest approach to the centre. Its turns
    // part those roots, which are then sought in the true gap: that is better conditioned, and right without a hole.
    const Vector3<double> outward = Cross(ring.normal, offset + line.direction * flyby.t);
    const Vector3<double> onward = Cross(ring.normal, line.direction / flyby.speed);
    const double square = ring.radius * ring.radius;
    const double linear =
        flyby.distance * flyby.distance - torus.radius * torus.radius + square * (1 - 2 * Dot(onward, onward));
    std::vector<double> knots{range->lower, range->upper, Confine(flyby.t, *range)};
    for (const double turn : FindRoots({-2 * square * Dot(onward, outward), linear, 0, 1}))
        knots.push_back(Confine(flyby.t + turn / flyby.speed, *range));
    std::ranges::sort(knots);

    CurveParts<3> parts;
    for (const Interval<double>& inside : FindRangesInside(gap, knots, slack))
        parts.push_back(GetPart(line, inside));
    return parts;
}

template OneCurvePart<2> FindCommonPart(const Straight<2>&, const Circle2<double>&);
template OneCurvePart<3> FindCommonPart(const Straight<3>&, const Sphere3<double>&);
template OneCurvePart<2> FindCommonPart(const Straight<2>&, const Ellipse2<double>&);
template OneCurvePart<3> FindCommonPart(const Straight<3>&, const Ellipsoid3<double>&);
} // namespace wm::detail::intersection
