#include "Oracle.h"
#include "Support/TestSupport.h"
#include "Support/Trials.h"
#include <Wildmere/Mathematics/ComputationalGeometry/Delaunay.h>
#include <Wildmere/Mathematics/ComputationalGeometry/IncrementalDelaunay2.h>

#include <algorithm>
#include <map>

namespace wm::test
{
namespace
{
/// The point is located, from anywhere, if and only if some simplex holds it.
template <std::size_t Size>
void ExpectLocated(const Delaunay<Size>& mesh, const ExactPoints& points, const Vector<double, Size>& target)
{
    const ExactPoint exact = ToExact(std::span(&target, 1))[0];
    const auto holds = [&](const auto& simplex) { return SimplexHolds(Pick(points, simplex), exact); };
    const std::optional<std::uint32_t> found = mesh.Locate(target);
    const std::optional<std::uint32_t> fromFirst = mesh.Locate(target, 0);
    ASSERT_EQ(found.has_value(), fromFirst.has_value());
    if (found)
        EXPECT_TRUE(holds(mesh.GetSimplices()[*found]) && holds(mesh.GetSimplices()[*fromFirst]));
    else
        EXPECT_TRUE(std::ranges::none_of(mesh.GetSimplices(), holds));
}

template <std::size_t Size>
void ExpectTriangulated(const std::vector<Vector<double, Size>>& points)
{
    const Delaunay<Size> mesh(points);
    const ExactPoints exact = ToExact(points);
    ASSERT_EQ(mesh.GetDimension(), static_cast<int>(Size));
    ASSERT_EQ(mesh.GetNeighbors().size(), mesh.GetSimplices().size());
    ASSERT_TRUE(IsDelaunay(exact, mesh.GetSimplices(), mesh.GetNeighbors()));
    for (std::size_t i = 1; i < points.size(); i += 9)
    {
        ExpectLocated(mesh, exact, points[i]);
        ExpectLocated(mesh, exact, points[i] * 0.5 + points[i - 1] * 0.5);
    }
    ExpectLocated(mesh, exact, points.back() * -0.75);
}

TEST(Delaunay, IsExactInThePlane)
{
    for (const auto& [name, points] : MakePointSets(2))
    {
        SCOPED_TRACE(name);
        ExpectTriangulated(Flatten(points));
    }
}

TEST(Delaunay, IsExactInSpace)
{
    for (const auto& [name, points] : MakePointSets(3))
    {
        SCOPED_TRACE(name);
        ExpectTriangulated(points);
    }
}

TEST(Delaunay, FindsEveryCellOfALargeGridOfFloats)
{
    std::vector<Float3> grid;
    for (int i = 0; i < 1000; ++i)
    {
        const auto digit = [&](int unit) { return static_cast<float>(i / unit % 10); };
        grid.push_back({digit(1), digit(10), digit(100)});
    }
    const Delaunay3 mesh(grid);
    double volume = 0.0;
    for (std::uint32_t i = 0; i < mesh.GetSimplices().size(); ++i)
    {
        const auto get = [&](std::size_t corner) { return mesh.GetPoints()[mesh.GetSimplices()[i][corner]]; };
        volume += Dot(Cross(get(1) - get(0), get(2) - get(0)), get(3) - get(0));
        ASSERT_EQ(mesh.Locate((get(0) + get(1) + get(2) + get(3)) / 4.0), i);
        ASSERT_EQ(mesh.Locate(Cast<float>((get(0) + get(1) + get(2) + get(3)) / 4.0), 0), i);
    }
    EXPECT_EQ(volume, 6.0 * 9 * 9 * 9);
}

TEST(Delaunay, SortsALine)
{
    const Delaunay1 line(std::vector<float>{3, -1, 7, 3, -1});
    constexpr std::uint32_t none = Delaunay1::msNoNeighbor;
    EXPECT_TRUE(std::ranges::equal(line.GetSimplices(), std::vector<EdgeIndices>{{1, 0}, {0, 2}}));
    EXPECT_TRUE(std::ranges::equal(line.GetNeighbors(), std::vector<EdgeIndices>{{1, none}, {none, 0}}));
    EXPECT_EQ(line.Locate(-1.0), 0U);
    EXPECT_EQ(line.Locate(7.0), 1U);
    EXPECT_FALSE(line.Locate(-1.5) || line.Locate(7.5) || line.Locate(std::nan("")));
}

TEST(Delaunay, SaysWhatTooFewPointsSpan)
{
    EXPECT_EQ(Delaunay1(std::vector<double>(2)).GetDimension(), 0);
    EXPECT_EQ(Delaunay2(std::vector<Point2>()).GetDimension(), -1);
    EXPECT_EQ(Delaunay2(std::vector<Float2>{{0, 0}, {1, 1}, {3, 3}}).GetDimension(), 1);
    const Delaunay3 flat(std::vector<Point3>{{0, 0, 0}, {1, 0, 1}, {0, 1, 1}, {1, 1, 2}});
    EXPECT_EQ(flat.GetDimension(), 2);
    EXPECT_TRUE(flat.GetSimplices().empty());
    EXPECT_FALSE(flat.Locate({0, 0, 0}));
    EXPECT_TRUE(ThrowsError([&] { (void)flat.Locate({}, 0); }, {"Delaunay3::Locate", "simplex 0"}));
    EXPECT_TRUE(ThrowsError([] { (void)Delaunay2(std::vector<Point2>{{std::nan(""), 0}}); }, {"Delaunay2", "point 0"}));
}

/// An IncrementalDelaunay2, beside a plain record of what should be in it.
struct Ledger
{
    void Insert(const Point2& point)
    {
        const std::uint32_t vertex = mesh.Insert(point);
        for (const auto& [other, otherPoint] : present)
            ASSERT_EQ(other == vertex, otherPoint == point);
        ASSERT_EQ(mesh.GetPoint(vertex), point);
        present[vertex] = point;
    }

    void RemoveAny(Dice& dice)
    {
        const auto chosen = std::next(present.begin(), static_cast<std::ptrdiff_t>(dice.Below(present.size())));
        mesh.Remove(chosen->first);
        present.erase(chosen);
    }

    void Check() const
    {
        std::vector<Point2> points;
        std::map<std::uint32_t, std::uint32_t> places;
        for (const auto& [vertex, point] : present)
        {
            places[vertex] = static_cast<std::uint32_t>(points.size());
            points.push_back(point);
        }
        ASSERT_EQ(mesh.GetVertexCount(), points.size());
        ASSERT_EQ(mesh.GetDimension(), Delaunay2(points).GetDimension());
        std::vector<TriangleIndices> triangles = mesh.ListTriangles();
        for (TriangleIndices& corners : triangles)
            corners = {places.at(corners[0]), places.at(corners[1]), places.at(corners[2])};
        ASSERT_TRUE(mesh.GetDimension() < 2 ? testing::AssertionResult(triangles.empty())
                                            : IsDelaunay<3>(ToExact(points), triangles));
    }

    IncrementalDelaunay2 mesh;
    std::map<std::uint32_t, Point2> present;
};

TEST(IncrementalDelaunay2, StaysExactAsSetsComeAndGo)
{
    Dice dice;
    Ledger ledger;
    for (const auto& [name, points] : MakePointSets(2))
    {
        SCOPED_TRACE(name);
        for (const Point2& point : Flatten(points))
            ledger.Insert(point);
        for (int step = 0; !ledger.present.empty(); ++step)
        {
            if (step % 12 == 0)
                ledger.Check();
            ledger.RemoveAny(dice);
        }
        ledger.Check();
    }
}

TEST(IncrementalDelaunay2, GainsAndLosesItsArea)
{
    Dice dice;
    Ledger ledger;
    for (int step = 0; step < 800 && !HasFailure(); ++step)
    {
        if (dice.Below(12) < ledger.present.size())
            ledger.RemoveAny(dice);
        else
            ledger.Insert({static_cast<double>(dice.Below(5)), std::trunc(dice.Between(-1.3, 1.3))});
        ledger.Check();
    }
}

TEST(IncrementalDelaunay2, RemovesTheHubOfAWheel)
{
    Ledger ledger;
    for (const Point2& point : Flatten(MakePointSets(2)[6].points))
        ledger.Insert(point);
    ASSERT_EQ(ledger.mesh.ListTriangles().size(), 24U);
    const IncrementalDelaunay2 copy = ledger.mesh;
    ledger.mesh.Remove(0);
    ledger.present.erase(0);
    ledger.Check();
    EXPECT_EQ(ledger.mesh.ListTriangles().size(), 22U);
    EXPECT_EQ(copy.ListTriangles().size(), 24U);
}

TEST(IncrementalDelaunay2, LocatesPointsAndRefusesBadOnes)
{
    IncrementalDelaunay2 mesh;
    EXPECT_FALSE(mesh.Locate({0, 0}));
    const std::vector<Point2> points{{0, 0}, {4, 0}, {4, 4}, {0, 4}, {1, 2}};
    for (const auto [x, y] : points)
        mesh.Insert(Float2{static_cast<float>(x), static_cast<float>(y)});
    for (int i = 0; i < 49; ++i)
    {
        const auto [y, x] = std::pair(i / 7 - 1, i % 7 - 1);
        const std::optional<TriangleIndices> found = mesh.Locate({1.0 * x, 1.0 * y});
        EXPECT_EQ(mesh.Locate(Float2{static_cast<float>(x), static_cast<float>(y)}), found);
        ASSERT_EQ(found.has_value(), x >= 0 && x <= 4 && y >= 0 && y <= 4);
        EXPECT_TRUE(!found || SimplexHolds(Pick(ToExact(points), *found), {x, y, 0}));
    }
    mesh.Remove(4);
    EXPECT_TRUE(ThrowsError([&] { mesh.Remove(4); }, {"Remove", "no vertex 4"}));
    EXPECT_TRUE(ThrowsError([&] { mesh.Insert({HUGE_VAL, 0.0}); }, {"Insert", "not finite"}));
    EXPECT_EQ(mesh.Insert({9.0, 9.0}), 4U);
}
} // namespace
} // namespace wm::test
