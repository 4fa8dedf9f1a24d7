#include "Oracle.h"

#include "Support/Trials.h"

#include <algorithm>
#include <map>

namespace wm::test
{
namespace
{
using testing::AssertionFailure;
using testing::AssertionResult;

std::vector<Point3> MakeGrid(int dimension)
{
    const int side = dimension == 2 ? 7 : 4;
    std::vector<Point3> points;
    for (int z = 0; z < (dimension == 2 ? 1 : 3); ++z)
    {
        for (int y = 0; y < side; ++y)
        {
            for (int x = 0; x < side; ++x)
                points.push_back({x - 2.0, y - 2.0, 1.0 * z});
        }
    }
    return points;
}

/// Those with whole coordinates on a circle or a sphere, and its centre.
std::vector<Point3> MakeRound(int dimension)
{
    std::vector<Point3> points(1);
    const int reach = dimension == 2 ? 18 : 3;
    for (int z = dimension == 2 ? 0 : -reach; z <= (dimension == 2 ? 0 : reach); ++z)
    {
        for (int y = -reach; y <= reach; ++y)
        {
            for (int x = -reach; x <= reach; ++x)
            {
                if (x * x + y * y + z * z == (dimension == 2 ? 325 : 9))
                    points.push_back({1.0 * x, 1.0 * y, 1.0 * z});
            }
        }
    }
    return points;
}

Rational MeasureWith(ExactPoints corners, std::size_t slot, const ExactPoint& point)
{
    corners[slot] = point;
    return MeasureSimplex(corners);
}

struct Use
{
    std::uint32_t simplex, slot;
};

template <class Simplices>
AssertionResult CheckSide(const ExactPoints& points, Simplices simplices, const std::vector<Use>& uses, bool isFixed)
{
    const auto [simplex, slot] = uses.front();
    const ExactPoints corners = Pick(points, simplices[simplex]);
    if (uses.size() == 1)
    {
        for (const ExactPoint& point : points)
        {
            if (MeasureWith(corners, slot, point) < 0)
                return AssertionFailure() << "simplex " << simplex << " has an open side inside the hull";
        }
        return testing::AssertionSuccess();
    }
    const ExactPoint& across = points[simplices[uses[1].simplex][uses[1].slot]];
    if (uses.size() > 2 || MeasureWith(corners, slot, across) >= 0)
        return AssertionFailure() << "simplex " << simplex << " overlaps a neighbour";
    if (!isFixed && CompareWithBall(corners, across) > 0)
        return AssertionFailure() << "simplex " << simplex << " has a point in its ball";
    return testing::AssertionSuccess();
}

template <class Simplices>
bool AreLinked(Simplices neighbors, const std::vector<Use>& uses)
{
    const auto get = [&](std::size_t i) { return neighbors[uses[i].simplex][uses[i].slot]; };
    return uses.size() == 1 ? get(0) == 0xFFFFFFFF : get(0) == uses[1].simplex && get(1) == uses[0].simplex;
}
} // namespace

std::vector<PointSet> MakePointSets(int dimension)
{
    Dice dice(7);
    std::vector<PointSet> sets;
    const auto add = [&](const char* name, std::vector<Point3> points, const std::function<Point3(Point3)>& change) {
        for (Point3& point : points)
        {
            point = change(point);
            point.z = dimension == 2 ? 0.0 : point.z;
        }
        sets.push_back({name, std::move(points)});
    };
    const auto keep = [](Point3 point) { return point; };
    const auto roll = [&](std::size_t sides) { return static_cast<double>(dice.Below(sides)); };
    const auto nudge = [&](Point3 point) {
        const std::size_t axis = dice.Below(3);
        point[axis] = std::nextafter(point[axis], dice.Between(-99.0, 99.0));
        return point;
    };
    const std::vector<Point3> grid = MakeGrid(dimension);
    const std::vector<Point3> round = MakeRound(dimension);
    const std::vector<Point3> some(40);
    const std::vector<Point3> few(12);
    const Similarity<3> placement = dice.Placement<3>();

    add("random", some, [&](Point3) { return placement(dice.Point<3>()); });
    add("grid", grid, keep);
    add("grid of tenths", grid, [](Point3 point) { return point * 0.1; });
    add("placed grid", grid, placement);
    add("sheared grid", grid, [](Point3 p) { return Point3{p.x + p.y + p.z, p.x - p.y, p.z + 3.0 * p.x}; });
    add("nudged grid", grid, [&](Point3 point) { return nudge(point + Point3{9.0, 9.0, 9.0}); });
    add("round", round, keep);
    add("hollow", {round.begin() + 1, round.end()}, keep);
    add("nudged round", round, [&](Point3 point) { return nudge(point + Point3{30.0, 30.0, 30.0}); });
    add("repeats", some, [&](Point3) { return Point3{roll(3), roll(3), roll(3)}; });
    add("two skew lines", some, [&](Point3) { return roll(2) > 0 ? Point3{roll(20), 0, 0} : Point3{7, roll(20), 1}; });
    add("nearly in line", some, [&](Point3) { return nudge(Point3{0.5, 0.5, 0.5} * (1.0 + roll(30))); });
    add("huge", few, [&](Point3) { return Point3{roll(3) - 1, roll(3) - 1, roll(3) - 1} * 1.7e308; });
    add("subnormal", few, [&](Point3) { return Point3{roll(3), roll(3), roll(3)} * 0x1p-1074; });
    add("of all sizes", few, [&](Point3) { return dice.Point<3>() * std::exp2(roll(2000) - 1000.0); });
    return sets;
}

std::vector<Point2> Flatten(std::span<const Point3> points)
{
    std::vector<Point2> flat;
    for (const Point3& point : points)
        flat.push_back({point.x, point.y});
    return flat;
}

ExactPoints ToExact(std::span<const Point2> points)
{
    ExactPoints exact;
    for (const auto [x, y] : points)
        exact.push_back({x, y, 0});
    return exact;
}

ExactPoints ToExact(std::span<const Point3> points)
{
    ExactPoints exact;
    for (const auto [x, y, z] : points)
        exact.push_back({x, y, z});
    return exact;
}

ExactPoints Pick(const ExactPoints& points, std::span<const std::uint32_t> places)
{
    ExactPoints picked;
    for (const std::uint32_t place : places)
        picked.push_back(points.at(place));
    return picked;
}

std::set<std::uint32_t> FindFirsts(const ExactPoints& points)
{
    std::set<std::uint32_t> firsts;
    for (const ExactPoint& point : points)
        firsts.insert(static_cast<std::uint32_t>(std::ranges::find(points, point) - points.begin()));
    return firsts;
}

Rational MeasureSimplex(const ExactPoints& corners)
{
    const ExactPoint normal = Cross(corners[1] - corners[0], corners[2] - corners[0]);
    return corners.size() == 3 ? normal.z : Dot(normal, corners[3] - corners[0]);
}

int CompareWithBall(ExactPoints corners, const ExactPoint& point)
{
    if (corners.size() == 3) // any sphere through the circle will do
        corners.push_back(corners[0] + ExactPoint{0, 0, 1});
    const ExactPoint u = corners[1] - corners[0];
    const ExactPoint v = corners[2] - corners[0];
    const ExactPoint w = corners[3] - corners[0];
    const ExactPoint scaledCenter = Cross(v, w) * Dot(u, u) + Cross(w, u) * Dot(v, v) + Cross(u, v) * Dot(w, w);
    const ExactPoint offset = point - corners[0];
    return (Dot(offset, scaledCenter) - Dot(u, Cross(v, w)) * Dot(offset, offset)).GetSign();
}

bool SimplexHolds(const ExactPoints& corners, const ExactPoint& point)
{
    for (std::size_t slot = 0; slot < corners.size(); ++slot)
    {
        if (MeasureWith(corners, slot, point) < 0)
            return false;
    }
    return true;
}

template <std::size_t Corners>
AssertionResult IsDelaunay(const ExactPoints& points, std::span<const std::array<std::uint32_t, Corners>> simplices,
                           std::span<const std::array<std::uint32_t, Corners>> neighbors, const EdgeSet& fixed)
{
    std::set<std::uint32_t> vertices;
    std::map<std::vector<std::uint32_t>, std::vector<Use>> sides;
    for (std::uint32_t i = 0; i < simplices.size(); ++i)
    {
        if (MeasureSimplex(Pick(points, simplices[i])) <= 0)
            return AssertionFailure() << "simplex " << i << " is flat or inside out";
        vertices.insert(simplices[i].begin(), simplices[i].end());
        for (std::uint32_t slot = 0; slot < Corners; ++slot)
        {
            std::set<std::uint32_t> side(simplices[i].begin(), simplices[i].end());
            side.erase(simplices[i][slot]);
            sides[{side.begin(), side.end()}].push_back({i, slot});
        }
    }
    if (vertices != FindFirsts(points))
        return AssertionFailure() << "the vertices are not the first of each point";
    for (const auto& side : fixed)
    {
        if (!sides.contains(side))
            return AssertionFailure() << "there is no edge from " << side[0] << " to " << side[1];
    }
    for (const auto& [side, uses] : sides)
    {
        if (AssertionResult result = CheckSide(points, simplices, uses, fixed.contains(side)); !result)
            return result;
        if (!neighbors.empty() && !AreLinked(neighbors, uses))
            return AssertionFailure() << "simplex " << uses[0].simplex << " has a wrong neighbour";
    }

    // By now all of the hull is covered equally often, so one point tells how often.
    ExactPoint inside;
    for (const ExactPoint& corner : Pick(points, simplices[0]))
        inside += corner / Corners;
    const auto holds = [&](const auto& simplex) { return SimplexHolds(Pick(points, simplex), inside); };
    return AssertionResult(std::ranges::count_if(simplices, holds) == 1) << "the hull is covered more than once";
}

template AssertionResult IsDelaunay<3>(const ExactPoints&, std::span<const TriangleIndices>,
                                       std::span<const TriangleIndices>, const EdgeSet&);
template AssertionResult IsDelaunay<4>(const ExactPoints&, std::span<const TetrahedronIndices>,
                                       std::span<const TetrahedronIndices>, const EdgeSet&);
} // namespace wm::test
