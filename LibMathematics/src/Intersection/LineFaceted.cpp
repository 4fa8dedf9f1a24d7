#include "Intersection/LineClipper.h"

#include <Wildmere/Mathematics/Algebra/Perpendicular.h>

namespace wm::detail::intersection
{
std::array<Slab<3>, 5> GetSlabs(const Triangle3<double>& triangle)
{
    const auto& [a, b, c] = triangle.vertices;
    std::array<Vector3<double>, 3> edges{b - a, c - b, a - c};
    for (std::size_t i = 1; i < 3; ++i)
    {
        if (Dot(edges[i], edges[i]) > Dot(edges[0], edges[0]))
            std::swap(edges[i], edges[0]);
    }
    const Vector3<double> longest = edges[0] == Vector3<double>{} ? Vector3<double>{0, 0, 1} : edges[0];

    // Rounding tilts a sliver's normal, which is harmless only about the longest edge.
    Vector3<double> normal = Cross(longest, edges[1]);
    if (GetMagnitude(normal) > gParallel * Dot(longest, longest))
        normal -= longest * (Dot(normal, longest) / Dot(longest, longest));
    else
        normal = CompleteBasis(Normalize(longest)).columns[0];

    const auto across = [&](const Vector3<double>& axis) { return Slab<3>{axis, Project(triangle.vertices, axis)}; };
    return {Slab<3>{normal, Around(Dot(normal, a), 0)}, across(Cross(normal, longest)), across(Cross(normal, edges[1])),
            across(Cross(normal, edges[2])), across(longest)};
}

namespace
{
/// A quick test for most misses: the line passes two edges on opposite hands, by more than the slack.
bool PassesBeside(const Straight<3>& line, const Triangle3<double>& triangle, double slack)
{
    const double margin = 8 * slack * GetMagnitude(line.direction);
    bool left = false;
    bool right = false;
    for (std::size_t i = 0; i < 3; ++i)
    {
        const Vector3<double> edge = triangle.vertices[(i + 1) % 3] - triangle.vertices[i];
        const double hand = Dot(Cross(line.direction, edge), triangle.vertices[i] - line.origin);
        left = left || hand > margin * GetMagnitude(edge);
        right = right || hand < -margin * GetMagnitude(edge);
    }
    return left && right;
}
} // namespace

std::optional<Interval<double>> FindCommonPart(const Interval<double>& a, const Interval<double>& b)
{
    if (a.lower <= a.upper && b.lower <= b.upper && a.lower <= b.upper && b.lower <= a.upper)
        return Interval<double>{std::max(a.lower, b.lower), std::min(a.upper, b.upper)};
    return std::nullopt;
}

OneCurvePart<2> FindCommonPart(const Straight<2>& a, const Straight<2>& b)
{
    const double square = Dot(b.direction, b.direction);
    if (square == 0)
        return FindCommonPart(a, AxisAlignedBox2<double>{b.origin, b.origin});

    const Vector2<double> offset = a.origin - b.origin;
    const double weight = GetMagnitude(b.direction);
    LineClipper<2> clipper(a, GetSlack(a, b));
    clipper.KeepBetween(Cross(b.direction, offset), Cross(b.direction, a.direction), {0, 0}, weight);
    clipper.KeepBetween(Dot(b.direction, offset), Dot(b.direction, a.direction),
                        {b.range.lower * square, b.range.upper * square}, weight);
    return clipper.GetPart();
}

OneCurvePart<2> FindCommonPart(const Straight<2>& line, const Triangle2<double>& triangle)
{
    const auto part = FindCommonPart(Straight<3>{Lift(line.origin), Lift(line.direction), line.range}, Lift(triangle));
    if (!part)
        return std::nullopt;
    return GetPart(line, part->range);
}

OneCurvePart<3> FindCommonPart(const Straight<3>& line, const Triangle3<double>& triangle)
{
    // The slack exceeds every rounding error, so no true hit is lost, and a mesh has no cracks.
    const double slack = GetSlack(line, triangle);
    if (PassesBeside(line, triangle, slack))
        return std::nullopt;
    return ClipLine(line, triangle, slack);
}

OneCurvePart<3> FindCommonPart(const Straight<3>& line, const Rectangle3<double>& rectangle)
{
    return FindCommonPart(line, Thicken(rectangle, 0));
}

OneCurvePart<3> FindCommonPart(const Straight<3>& line, const Frustum3<double>& frustum)
{
    return ClipLine(line, frustum, GetSlack(line, frustum));
}

OneCurvePart<3> FindCommonPart(const Straight<3>& line, const Plane3<double>& plane)
{
    return ClipLine(line, plane, GetSlack(line, plane));
}

OneCurvePart<3> FindCommonPart(const Straight<3>& line, const Halfspace3<double>& halfspace)
{
    return ClipLine(line, halfspace, GetSlack(line, halfspace));
}

template <std::size_t Size>
OneCurvePart<Size> FindCommonPart(const Straight<Size>& line, const BasicBox<double, Size>& box)
{
    return ClipLine(line, box, GetSlack(line, box));
}

template <std::size_t Size>
OneCurvePart<Size> FindCommonPart(const Straight<Size>& line, const BasicAxisAlignedBox<double, Size>& box)
{
    LineClipper<Size> clipper(line, GetSlack(line, box));
    for (std::size_t i = 0; i < Size; ++i)
        clipper.KeepBetween(line.origin[i], line.direction[i], {box.lower[i], box.upper[i]});
    return clipper.GetPart();
}

template OneCurvePart<2> FindCommonPart(const Straight<2>&, const Box2<double>&);
template OneCurvePart<3> FindCommonPart(const Straight<3>&, const Box3<double>&);
template OneCurvePart<2> FindCommonPart(const Straight<2>&, const AxisAlignedBox2<double>&);
template OneCurvePart<3> FindCommonPart(const Straight<3>&, const AxisAlignedBox3<double>&);
} // namespace wm::detail::intersection
