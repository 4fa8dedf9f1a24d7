#include "Figure.h"

#include <Wildmere/Mathematics/Algebra/Perpendicular.h>

#include <algorithm>

namespace wm::test::intersection
{
namespace
{
constexpr double gPi = std::numbers::pi;

double GetDistanceToLine(const Point& point, const Point& from, const Point& to, const Interval<double>& range = {0, 1})
{
    const Point along = to - from;
    const double t = along == Point{} ? 0 : Dot(point - from, along) / Dot(along, along);
    return Length(from + along * std::clamp(t, range.lower, range.upper) - point);
}

double GetDistanceToTetrahedron(const Point& point, const std::array<Point, 4>& corners)
{
    double least = gEndless;
    bool isInside = true;
    for (std::size_t i = 0; i < 4; ++i)
    {
        const Point& a = corners[(i + 1) % 4];
        const Point& b = corners[(i + 2) % 4];
        const Point& c = corners[(i + 3) % 4];
        const Point normal = Cross(b - a, c - a);
        isInside = isInside && Dot(normal, point - a) * Dot(normal, corners[i] - a) > 0;
        least = std::min(least, GetDistanceToTriangle(point, a, b, c));
    }
    return isInside ? 0 : least;
}

double GetDistanceToBox(const Point& local, const Point& extents)
{
    const auto beyond = [&](std::size_t i) { return std::max(0.0, std::abs(local[i]) - extents[i]); };
    return std::hypot(beyond(0), beyond(1), beyond(2));
}

double GetExcessOfEllipsoid(const Point& local, const Point& extents)
{
    Point shrunk;
    double offFlat = 0;
    for (std::size_t i = 0; i < 3; ++i)
    {
        shrunk[i] = extents[i] > 0 ? local[i] / extents[i] : 0;
        offFlat += extents[i] > 0 ? 0 : std::abs(local[i]);
    }
    return std::max(Length(shrunk) - 1, offFlat);
}

/// Often at an end, or halfway.
double PickFraction(Dice& dice)
{
    return dice.Below(2) == 0 ? dice.Between(0, 1) : static_cast<double>(dice.Below(3)) / 2;
}

Point Mix(const Point& a, const Point& b, Dice& dice)
{
    return a + (b - a) * PickFraction(dice);
}
} // namespace

double GetDistanceToTriangle(const Point& point, const Point& a, const Point& b, const Point& c)
{
    const Point normal = Cross(b - a, c - a);
    const auto isLeft = [&](const Point& from, const Point& to) {
        return Dot(Cross(to - from, point - from), normal) > 0;
    };
    if (Length(normal) > 1e-12 && isLeft(a, b) && isLeft(b, c) && isLeft(c, a))
        return std::abs(Dot(Normalize(normal), point - a));
    return std::min({GetDistanceToLine(point, a, b), GetDistanceToLine(point, b, c), GetDistanceToLine(point, c, a)});
}

Figure Figure::MakeRandom(Kind kind, std::size_t dimensions, Dice& dice)
{
    Figure figure{kind, dimensions};
    for (Point& corner : figure.corners)
        corner = {dice.Between(-1.2, 1.2), dice.Between(-1.2, 1.2), dimensions == 3 ? dice.Between(-1.2, 1.2) : 0};
    const Vector2<double> turn = dice.Direction<2>();
    if (kind != Kind::AlignedBox)
    {
        figure.axes = dimensions == 3
                          ? dice.Rotation<3>()
                          : Matrix3<double>::FromColumns({turn.x, turn.y, 0}, {-turn.y, turn.x, 0}, {0, 0, 1});
    }
    const double size = dice.Between(0.2, 1.6);
    figure.extents = Point{dice.Between(0.2, 1.5), dice.Between(0.2, 1.5), dice.Between(0.2, 1.5)} * size;
    figure.slopes = {dice.Between(0.2, 1.5), dice.Between(0.2, 1.5)};
    figure.radius = dice.Between(0.1, 1) * size;
    figure.height = dice.Below(4) == 0 ? gEndless : dice.Between(0.2, 3);
    figure.start = dice.Between(-7, 7);
    figure.angle = dice.Between(0.1, kind == Kind::Arc ? 2 * gPi : 1.3);
    return figure;
}

Figure Figure::MakeOnLattice(Kind kind, std::size_t dimensions, Dice& dice)
{
    const auto upTo = [&](std::size_t most) { return static_cast<double>(dice.Below(most + 1)); };
    const std::size_t reach = 1 + dice.Below(2);
    const auto pick = [&] { return upTo(2 * reach) - static_cast<double>(reach); };
    Figure figure{kind, dimensions};
    for (std::size_t i = 0; i < 4; ++i)
    {
        const bool repeats = i > 0 && dice.Below(10) == 0;
        figure.corners[i] = repeats ? figure.corners[i - 1] : Point{pick(), pick(), dimensions == 3 ? pick() : 0};
    }
    for (std::size_t turns = kind == Kind::AlignedBox ? 0 : dice.Below(6); turns > 0; --turns)
    {
        const std::size_t i = dimensions == 3 ? dice.Below(3) : 0;
        std::swap(figure.axes.columns[i], figure.axes.columns[(i + 1) % 3]);
        figure.axes.columns[i] = -figure.axes.columns[i];
    }
    figure.extents = {upTo(3), upTo(2), upTo(2)};
    figure.slopes = {upTo(2), 1};
    figure.radius = upTo(2);
    figure.height = dice.Below(4) == 0 ? gEndless : upTo(4);
    figure.start = (upTo(8) - 4) * gPi / 2;
    figure.angle = kind == Kind::Arc ? upTo(4) * gPi / 2 : std::atan(upTo(2));
    return figure;
}

Figure Figure::Place(const Similarity<3>& similarity) const
{
    Figure placed = *this;
    for (Point& corner : placed.corners)
        corner = similarity(corner);
    placed.axes = similarity.rotation * axes;
    placed.extents *= similarity.scale;
    placed.radius *= similarity.scale;
    placed.height *= similarity.scale;
    placed.start += std::atan2(similarity.rotation(1, 0), similarity.rotation(0, 0));
    return placed;
}

double Figure::GetExcess(const Point& point) const
{
    const Point offset = point - corners[0];
    const Point local{Dot(offset, axes.columns[0]), Dot(offset, axes.columns[1]), Dot(offset, axes.columns[2])};
    const double offAxis = std::hypot(local.x, local.y);
    switch (kind)
    {
    case Kind::Line:
    case Kind::Ray:
    case Kind::Segment: return GetDistanceToLine(point, corners[0], corners[1], GetRange());
    case Kind::Arc:
    {
        const double middle = start + angle / 2;
        const double turn = std::remainder(std::atan2(offset.y, offset.x) - middle, 2 * gPi);
        return Length(point - GetPoint(middle + std::clamp(turn, -angle / 2, angle / 2)));
    }
    case Kind::Ring: return std::hypot(offAxis - radius, local.z);
    case Kind::Plane: return std::abs(local.z);
    case Kind::Halfspace: return std::max(0.0, local.z);
    case Kind::Triangle: return GetDistanceToTriangle(point, corners[0], corners[1], corners[2]);
    case Kind::Corners:
    case Kind::Tetrahedron: return GetDistanceToTetrahedron(point, corners);
    case Kind::Rectangle: return GetDistanceToBox(local, {extents.x, extents.y, 0});
    case Kind::Polytope:
    case Kind::Box:
    case Kind::AlignedBox: return GetDistanceToBox(local, extents);
    case Kind::Frustum:
        return std::max({0.0, radius + local.z, -local.z - radius - extents.z, std::abs(local.x) + slopes.x * local.z,
                         std::abs(local.y) + slopes.y * local.z});
    case Kind::Sphere: return std::max(0.0, Length(offset) - radius);
    case Kind::Ellipsoid: return GetExcessOfEllipsoid(local, extents);
    case Kind::Capsule: return std::max(0.0, GetDistanceToLine(point, corners[0], corners[1]) - radius);
    case Kind::Lozenge: return std::max(0.0, GetDistanceToBox(local, {extents.x, extents.y, 0}) - radius);
    case Kind::Cylinder: return std::max({0.0, offAxis - radius, std::abs(local.z) - height / 2});
    case Kind::Cone: return std::max({0.0, offAxis - local.z * std::tan(angle), -local.z, local.z - height});
    case Kind::Torus: return std::max(0.0, std::hypot(offAxis - extents.x, local.z) - radius);
    }
    return gEndless;
}

Point Figure::Sample(Dice& dice) const
{
    const auto signedFraction = [&] { return 2 * PickFraction(dice) - 1; };
    const Point cube{signedFraction(), signedFraction(), dimensions == 3 ? signedFraction() : 0};
    const Vector2<double> turn = dice.Direction<2>();
    const Point round{turn.x, turn.y, 0};
    const Point ball = (dimensions == 3 ? dice.Direction<3>() : round) * PickFraction(dice);
    const auto at = [&](const Point& local) { return corners[0] + axes * local; };
    const auto stretch = [&](const Point& p) { return Point{p.x * extents.x, p.y * extents.y, p.z * extents.z}; };
    const double length = std::min(height, 8.0);
    switch (kind)
    {
    case Kind::Line:
    case Kind::Ray:
    case Kind::Segment:
    case Kind::Arc:
    case Kind::Ring:
        return GetPoint(
            std::lerp(std::max(GetRange().lower, -16.0), std::min(GetRange().upper, 16.0), PickFraction(dice)));
    case Kind::Plane: return at({2 * cube.x, 2 * cube.y, 0});
    case Kind::Halfspace: return at({2 * cube.x, 2 * cube.y, -std::abs(cube.z)});
    case Kind::Triangle: return Mix(Mix(corners[0], corners[1], dice), corners[2], dice);
    case Kind::Corners:
    case Kind::Tetrahedron: return Mix(Mix(Mix(corners[0], corners[1], dice), corners[2], dice), corners[3], dice);
    case Kind::Rectangle: return at(stretch({cube.x, cube.y, 0}));
    case Kind::Polytope:
    case Kind::Box:
    case Kind::AlignedBox: return at(stretch(cube));
    case Kind::Frustum:
        return at(Point{cube.x * slopes.x, cube.y * slopes.y, -1} * (radius + extents.z * PickFraction(dice)));
    case Kind::Sphere: return at(ball * radius);
    case Kind::Ellipsoid: return at(stretch(ball));
    case Kind::Capsule: return Mix(corners[0], corners[1], dice) + ball * radius;
    case Kind::Lozenge: return at(stretch({cube.x, cube.y, 0}) + ball * radius);
    case Kind::Cylinder: return at(round * (radius * cube.x) + Point{0, 0, cube.z * length / 2});
    case Kind::Cone: return at((round * (std::tan(angle) * cube.x) + Point{0, 0, 1}) * (length * PickFraction(dice)));
    case Kind::Torus: return at(round * extents.x + ball * radius);
    }
    return {};
}

ConvexPolygon2<double> Figure::ToPolygon() const
{
    const Vector2<double> center = Cut<2>(corners[0]);
    const Vector2<double> x = Cut<2>(axes.columns[0]) * extents.x;
    const Vector2<double> y = Cut<2>(axes.columns[1]) * extents.y;
    return {{{center - x - y, center - y, center + x - y, center + x + y, center - x + y}}};
}

ConvexPolyhedron3<double> Figure::ToPolyhedron() const
{
    ConvexPolyhedron3<double> box;
    for (unsigned i = 0; i < 8; ++i)
    {
        const auto getEnd = [&](std::size_t axis) { return (i >> axis & 1U) != 0 ? extents[axis] : -extents[axis]; };
        box.vertices.push_back(corners[0] + axes * Point{getEnd(0), getEnd(1), getEnd(2)});
    }
    for (const auto [u, v, w] : {TriangleIndices{1, 2, 4}, {2, 4, 1}, {4, 1, 2}})
        box.triangles.insert(box.triangles.end(), {{0, v, u + v}, {0, u + v, u}, {w, w + u, 7}, {w, 7, w + v}});
    return box;
}

Interval<double> Figure::GetRange() const
{
    switch (kind)
    {
    case Kind::Line: return {-gEndless, gEndless};
    case Kind::Ray: return {0, gEndless};
    case Kind::Arc: return {start, start + angle};
    case Kind::Ring: return {0, 2 * gPi};
    default: return {0, 1};
    }
}

Point Figure::GetPoint(double t) const
{
    if (kind != Kind::Arc && kind != Kind::Ring)
        return corners[0] + (corners[1] - corners[0]) * t;
    const Point onCircle = Point{std::cos(t), std::sin(t), 0} * radius;
    return corners[0] + (kind == Kind::Arc ? onCircle : CompleteBasis(axes.columns[2]) * onCircle);
}
} // namespace wm::test::intersection
