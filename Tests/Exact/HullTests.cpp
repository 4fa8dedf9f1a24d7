#include "Oracle.h"
#include "Support/TestSupport.h"
#include "Support/Trials.h"
#include <Wildmere/Mathematics/ComputationalGeometry/ConvexHull.h>

#include <algorithm>

namespace wm::test
{
namespace
{
using Places = std::vector<std::uint32_t>;

void ExpectFirsts(const ExactPoints& points, const ConvexHull& hull)
{
    const std::set<std::uint32_t> vertices(hull.vertices.begin(), hull.vertices.end());
    EXPECT_EQ(vertices.size(), hull.vertices.size());
    EXPECT_TRUE(std::ranges::includes(FindFirsts(points), vertices));
}

void ExpectPolygonHull(const ExactPoints& points, const ConvexHull& hull)
{
    ASSERT_EQ(hull.dimension, 2);
    ASSERT_GE(hull.vertices.size(), 3U);
    ExpectFirsts(points, hull);
    const ExactPoints ring = Pick(points, hull.vertices);
    for (std::size_t i = 0; i < ring.size(); ++i)
    {
        const ExactPoint& next = ring[(i + 1) % ring.size()];
        EXPECT_GT(MeasureSimplex({ring[i], next, ring[(i + 2) % ring.size()]}), 0);
        for (const ExactPoint& point : points)
            ASSERT_GE(MeasureSimplex({ring[i], next, point}), 0);
    }
}

void ExpectClosedSurface(const ConvexHull& hull)
{
    ASSERT_EQ(hull.triangles.size(), 2 * hull.vertices.size() - 4);
    ASSERT_EQ(hull.neighbors.size(), hull.triangles.size());
    std::set<EdgeIndices> edges;
    for (std::size_t i = 0; i < 3 * hull.triangles.size(); ++i)
    {
        const std::uint32_t from = hull.triangles[i / 3][(i + 1) % 3];
        const std::uint32_t to = hull.triangles[i / 3][(i + 2) % 3];
        ASSERT_TRUE(edges.insert({from, to}).second);
        ASSERT_TRUE(std::ranges::binary_search(hull.vertices, from));
        const auto [a, b, c] = hull.triangles.at(hull.neighbors[i / 3][i % 3]);
        ASSERT_TRUE((a == to && b == from) || (b == to && c == from) || (c == to && a == from));
    }
}

void ExpectSolidHull(const ExactPoints& points, const ConvexHull& hull)
{
    ASSERT_EQ(hull.dimension, 3);
    ExpectFirsts(points, hull);
    ExpectClosedSurface(hull);
    ExactPoints outward(points.size());
    for (const auto [a, b, c] : hull.triangles)
    {
        const ExactPoint normal = Cross(points[b] - points[a], points[c] - points[a]);
        ASSERT_TRUE(normal != ExactPoint{});
        const Rational limit = Dot(normal, points[a]);
        ASSERT_TRUE(std::ranges::all_of(points, [&](const ExactPoint& point) { return Dot(normal, point) <= limit; }));
        for (const std::uint32_t corner : {a, b, c})
            outward[corner] += normal;
    }
    for (const std::uint32_t vertex : hull.vertices) // a true corner is alone in being farthest that way
    {
        const Rational limit = Dot(outward[vertex], points[vertex]);
        for (const std::uint32_t other : hull.vertices)
            ASSERT_TRUE(other == vertex || Dot(outward[vertex], points[other]) < limit);
    }
}

TEST(ConvexHull, IsExactInThePlane)
{
    for (const auto& [name, points] : MakePointSets(2))
    {
        SCOPED_TRACE(name);
        ExpectPolygonHull(ToExact(points), ComputeConvexHull(Flatten(points)));
    }
}

TEST(ConvexHull, IsExactInSpace)
{
    for (const auto& [name, points] : MakePointSets(3))
    {
        SCOPED_TRACE(name);
        ExpectSolidHull(ToExact(points), ComputeConvexHull(points));
    }
}

TEST(ConvexHull, KeepsAllOfASphereAndEightOfAGrid)
{
    Dice dice;
    std::vector<Point3> sphere(5000);
    for (Point3& point : sphere)
        point = dice.Direction<3>();
    const ConvexHull round = ComputeConvexHull(sphere);
    EXPECT_EQ(round.vertices.size(), sphere.size());
    ExpectClosedSurface(round);

    std::vector<Float3> grid;
    for (int i = 0; i < 1000; ++i)
    {
        const auto digit = [&](int unit) { return static_cast<float>(i / unit % 10); };
        grid.push_back(Float3{digit(1), digit(10), digit(100)} * 0.1f);
    }
    EXPECT_EQ(ComputeConvexHull(grid).vertices, (Places{0, 9, 90, 99, 900, 909, 990, 999}));
}

TEST(ConvexHull, GivesThePolygonOfCoplanarPoints)
{
    for (const Point3 across : {Point3{1, 0, 0}, Point3{0, 0, 1}, Point3{1, 2, 3}})
    {
        std::vector<Point3> points;
        for (const auto [x, y] : std::vector<Point2>{{1, 1}, {0, 0}, {2, 2}, {2, 0}, {1, 0}, {0, 2}, {2, 2}})
            points.push_back(across * x + Point3{0, y, 0});
        const ConvexHull hull = ComputeConvexHull(points);
        EXPECT_EQ(hull.dimension, 2);
        EXPECT_TRUE(hull.triangles.empty());
        Places ring = hull.vertices;
        std::ranges::rotate(ring, std::ranges::min_element(ring));
        EXPECT_TRUE(ring == (Places{1, 3, 2, 5}) || ring == (Places{1, 5, 2, 3}));
    }
}

TEST(ConvexHull, GivesTheEndsOfALineAndLess)
{
    const auto expect = [](const ConvexHull& hull, int dimension, const Places& vertices) {
        EXPECT_EQ(hull.dimension, dimension);
        EXPECT_EQ(hull.vertices, vertices);
    };
    expect(ComputeConvexHull(std::vector<float>{2, 5, -1, 5, -1}), 1, {2, 1});
    expect(ComputeConvexHull(std::vector<Float2>{{0, 1}, {0, 3}, {0, -2}, {0, 3}}), 1, {2, 1});
    expect(ComputeConvexHull(std::vector<Point3>{{1, 2, 3}, {3, 6, 9}, {0, 0, 0}, {0, 0, 0}}), 1, {2, 1});
    expect(ComputeConvexHull(std::vector<double>{0.0, -0.0}), 0, {0});
    expect(ComputeConvexHull(std::vector<Point2>(3)), 0, {0});
    expect(ComputeConvexHull(std::vector<Point3>(5)), 0, {0});
    expect(ComputeConvexHull(std::vector<Point3>()), -1, {});
}

TEST(ConvexHull, RefusesWhatIsNotFinite)
{
    const std::vector<Point3> points{{0, 0, 0}, {0, 0, HUGE_VAL}};
    EXPECT_TRUE(ThrowsError([&] { (void)ComputeConvexHull(points); }, {"ComputeConvexHull", "point 1", "finite"}));
}
} // namespace
} // namespace wm::test
