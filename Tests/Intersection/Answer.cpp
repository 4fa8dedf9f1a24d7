#include "Answer.h"

#include <Wildmere/Mathematics/Algebra/Perpendicular.h>

#include <algorithm>
#include <set>

namespace wm::test::intersection
{
namespace
{
constexpr double gIn = 1e-10;    ///< The excess of a point that is said to be in a shape.
constexpr double gSure = 1e-14;  ///< That of one which must be said to be.
constexpr double gBeyond = 2e-3; ///< A step that leaves a shape, even along a tangent.

bool IsInParts(const Figure& curve, double t, const Answer& answer)
{
    return std::ranges::any_of(answer.parts, [&](const CurvePart<double, 3>& part) {
        const Point point = curve.GetPoint(t);
        return (part.range.lower <= t && t <= part.range.upper) || Length(part.from - point) < gBeyond ||
               Length(part.to - point) < gBeyond;
    });
}

/// Every dip of the excess along the curve that reaches 0 is in a part.
void ScanCurve(const Figure& curve, const Figure& other, const Answer& answer)
{
    const Interval<double> range{std::max(curve.GetRange().lower, -16.0), std::min(curve.GetRange().upper, 16.0)};
    const auto at = [&](int step) { return std::lerp(range.lower, range.upper, std::clamp(step / 96.0, 0.0, 1.0)); };
    const auto excess = [&](double t) { return other.GetExcess(curve.GetPoint(t)); };
    std::array<double, 3> window{gEndless, gEndless, excess(at(0))};
    for (int step = 0; step <= 96; ++step)
    {
        window = {window[1], window[2], excess(at(step + 1))};
        double t = at(step);
        if (window[1] > gSure && window[1] < window[0] && window[1] <= window[2])
        {
            for (int halvings = 0; halvings < 42; ++halvings)
            {
                const double stride = std::ldexp(at(1) - at(0), -halvings);
                const double back = std::max(range.lower, t - stride);
                t = std::min({t, back, std::min(range.upper, t + stride)},
                             [&](double x, double y) { return excess(x) < excess(y); });
            }
        }
        ASSERT_TRUE(excess(t) > 1e-12 || IsInParts(curve, t, answer)) << "missed " << t;
    }
}

void CheckPart(const Figure& curve, const Figure& other, const Answer& answer, const CurvePart<double, 3>& part)
{
    const auto [lower, upper] = part.range;
    ASSERT_TRUE(curve.GetRange().lower <= lower && lower <= upper && upper <= curve.GetRange().upper);
    for (const auto& [t, end, outward] : {std::tuple{lower, part.from, -gBeyond}, {upper, part.to, gBeyond}})
    {
        EXPECT_FALSE(std::isnan(end.x) || std::isnan(end.y) || std::isnan(end.z));
        EXPECT_TRUE(std::isinf(t) || IsWithin(end, curve.GetPoint(t), gIn * (1 + std::abs(t))));
        const double beyond = t + outward;
        const bool isOnCurve = curve.GetRange().lower < beyond && beyond < curve.GetRange().upper;
        EXPECT_TRUE(!isOnCurve || other.GetExcess(curve.GetPoint(beyond)) > gSure || answer.parts.size() > 1)
            << "stops short at " << t;
    }
    const double first = std::isinf(lower) ? std::min(upper, 0.0) - 50 : lower;
    const double last = std::isinf(upper) ? std::max(lower, 0.0) + 50 : upper;
    for (const double fraction : {0.0, 0.3, 0.5, 1.0})
        EXPECT_LE(other.GetExcess(curve.GetPoint(std::lerp(first, last, fraction))), gIn) << lower << " to " << upper;
}

/// It winds as the triangle does, and a step out across any edge, or past a segment's end, leaves one of the shapes.
void CheckPolygon(const Figure& triangle, const Figure& other, const std::vector<Point>& polygon)
{
    const Point normal =
        Normalize(Cross(triangle.corners[1] - triangle.corners[0], triangle.corners[2] - triangle.corners[0]));
    for (std::size_t i = 0; i < polygon.size() && polygon.size() > 1; ++i)
    {
        const Point& to = polygon[(i + 1) % polygon.size()];
        const Point along = Normalize(to - polygon[i]);
        EXPECT_GT(Length(to - polygon[i]), 1e-9);
        const Point out = polygon.size() == 2 ? to + along * 1e-6 : (polygon[i] + to) / 2 + Cross(along, normal) * 1e-6;
        EXPECT_GT(std::max(triangle.GetExcess(out), other.GetExcess(out)), gSure);
        EXPECT_TRUE(polygon.size() == 2 || Dot(Cross(along, polygon[(i + 2) % polygon.size()] - to), normal) > 1e-9);
    }
}

/// A point of `a`; if that is a plane, one that is near `b`.
Point SampleNear(const Figure& a, const Figure& b, Dice& dice)
{
    if (a.kind != Kind::Plane)
        return a.Sample(dice);
    const Point point = b.Sample(dice);
    return point - a.axes.columns[2] * Dot(a.axes.columns[2], point - a.corners[0]);
}

bool SticksOut(const Figure& a, const Figure& b, int samples, Dice& dice)
{
    for (int i = 0; i < samples; ++i)
    {
        if (b.GetExcess(a.Sample(dice)) > gIn)
            return true;
    }
    return false;
}

/// How often a rim goes into a shape or out of it.
std::size_t CountCrossings(const Figure& oval, const Figure& other)
{
    const Point radii = oval.kind == Kind::Sphere ? Point{oval.radius, oval.radius, 0} : oval.extents;
    const auto isInside = [&](int step) {
        const double angle = 2 * std::numbers::pi * (step + 0.37) / 400;
        const Point local{radii.x * std::cos(angle), radii.y * std::sin(angle), 0};
        return other.GetExcess(oval.corners[0] + oval.axes * local) <= gIn;
    };
    std::size_t count = 0;
    for (int step = 0; step < 400; ++step)
        count += isInside(step) != isInside(step + 1) ? 1U : 0U;
    return radii.x * radii.y > 0 ? count : count / 2;
}
} // namespace

void Record(Answer& answer, const Point& point)
{
    answer.points.push_back(point);
}

void Record(Answer& answer, const Line3<double>& line)
{
    answer.points = {line.origin, line.GetPoint(1)};
}

void Record(Answer& answer, const Circle3<double>& disk)
{
    const Matrix3<double> axes = CompleteBasis(disk.normal);
    for (const Point& onRim : {Point{1, 0, 0}, {-0.6, 0.8, 0}, {-0.6, -0.8, 0}})
        answer.points.push_back(disk.center + axes * onRim * disk.radius);
    answer.contains = [disk](const Point& point) { return Length(point - disk.center) <= disk.radius + 1e-6; };
}

void Record(Answer& answer, const CylinderSection<double>& section)
{
    const auto isWithin = [section](const Point& point, double slack) {
        const auto& [center, extents, axes] = section.bounds;
        const Ellipse3<double> ellipse = section.ellipse.value_or(Ellipse3<double>{center, {gEndless, gEndless}});
        const auto shrunk = [&](std::size_t i) {
            return Dot(point - ellipse.center, ellipse.axes[i]) / (ellipse.extents[i] + slack);
        };
        return std::abs(Dot(point - center, axes[0])) <= extents.x + slack &&
               std::abs(Dot(point - center, axes[1])) <= extents.y + slack && std::hypot(shrunk(0), shrunk(1)) <= 1;
    };
    answer.contains = [isWithin](const Point& point) { return isWithin(point, 1e-6); };
    const auto& [center, extents, axes] = section.bounds;
    for (const double x : {-1.0, -0.7, 0.0, 0.7, 1.0})
    {
        for (const double y : {-1.0, -0.7, 0.0, 0.7, 1.0})
        {
            const Point point = center + axes[0] * (x * std::min(extents.x, 9.0)) + axes[1] * (y * extents.y);
            if (isWithin(point, 1e-12))
                answer.points.push_back(point);
        }
    }
}

void Record(Answer& answer, const ConvexPolyhedron3<double>& polyhedron)
{
    std::set<EdgeIndices> edges;
    for (const auto& [i, j, k] : polyhedron.triangles)
        edges.insert({{i, j}, {j, k}, {k, i}});
    EXPECT_EQ(edges.size(), 3 * polyhedron.triangles.size());
    for (const auto& [i, j] : edges)
        EXPECT_TRUE(edges.contains({j, i}));

    answer.points = polyhedron.vertices;
    answer.contains = [polyhedron](const Point& point) {
        const std::vector<Point>& corners = polyhedron.vertices;
        bool isOnFlat = false;
        for (std::size_t i = 0; polyhedron.triangles.empty() && i < corners.size() * corners.size(); ++i)
        {
            isOnFlat = isOnFlat || GetDistanceToTriangle(point, corners[0], corners[i / corners.size()],
                                                         corners[i % corners.size()]) < 1e-9;
        }
        const auto isBehind = [&](const TriangleIndices& face) {
            const Point& a = corners[face[0]];
            return Dot(Cross(corners[face[1]] - a, corners[face[2]] - a), point - a) < 1e-9;
        };
        return polyhedron.triangles.empty() ? isOnFlat : std::ranges::all_of(polyhedron.triangles, isBehind);
    };
}

void RecordPolygon(Answer& answer)
{
    answer.polygon = answer.points;
    answer.contains = [corners = answer.points](const Point& point) {
        for (std::size_t i = 0; i < corners.size(); ++i)
        {
            if (GetDistanceToTriangle(point, corners[0], corners[i], corners[(i + 1) % corners.size()]) < 1e-9)
                return true;
        }
        return false;
    };
}

void CheckSet(const Figure& a, const Figure& b, const Answer& answer, Dice& dice)
{
    for (const Point& point : answer.points)
        EXPECT_LE(std::max(a.GetExcess(point), b.GetExcess(point)), gIn * (1 + Length(point)));
    for (std::size_t i = 0; i < answer.parts.size(); ++i)
    {
        CheckPart(a, b, answer, answer.parts[i]);
        EXPECT_TRUE(i == 0 || answer.parts[i - 1].range.upper + 1e-6 < answer.parts[i].range.lower);
    }
    if (a.kind == Kind::Arc || a.kind == Kind::Ring || b.kind == Kind::Arc || b.kind == Kind::Torus)
        ScanCurve(a, b, answer);
    CheckPolygon(a, b, answer.polygon);

    for (int i = 0; i < 12; ++i)
    {
        const Figure& from = i % 2 == 0 ? a : b;
        const Figure& other = i % 2 == 0 ? b : a;
        if (const Point point = SampleNear(from, other, dice); other.GetExcess(point) <= gSure)
        {
            ASSERT_TRUE(answer.meets);
            EXPECT_TRUE(!answer.contains || answer.contains(point));
        }
    }
}

void CheckRelation(const Figure& a, const Figure& b, const Answer& answer, Dice& dice)
{
    using enum ShapeRelation;
    if (answer.relation.value_or(Apart) == Apart)
        return;
    const bool isFirstInside = answer.relation == FirstInside || answer.relation == Same;
    const bool isSecondInside = answer.relation == SecondInside || answer.relation == Same;
    EXPECT_NE(SticksOut(a, b, isFirstInside ? 200 : 200000, dice), isFirstInside);
    EXPECT_NE(SticksOut(b, a, isSecondInside ? 200 : 200000, dice), isSecondInside);
    EXPECT_TRUE(answer.relation != Crossing || !answer.points.empty());
    if (a.dimensions == 2 && a.extents.x * a.extents.y * b.extents.x * b.extents.y > 0)
    {
        EXPECT_GE(answer.points.size(), CountCrossings(a, b));
        EXPECT_LE(answer.points.size(), 4U);
    }
}
} // namespace wm::test::intersection
