#include "Oracle.h"
#include "Support/TestSupport.h"
#include "Support/Trials.h"
#include <Wildmere/Mathematics/ComputationalGeometry/Triangulate.h>

#include <algorithm>

namespace wm::test
{
namespace
{
using Outlines = std::vector<Polygon2<double>>;

/// The edges, between the points that lie on it, that a constraint becomes.
EdgeSet CutAtPoints(const ExactPoints& points, const ExactPoint& from, const ExactPoint& to)
{
    std::vector<std::pair<Rational, std::uint32_t>> stops;
    for (const std::uint32_t i : FindFirsts(points))
    {
        if (from != to && MeasureSimplex({from, to, points[i]}) == 0 && Dot(points[i] - from, points[i] - to) <= 0)
            stops.emplace_back(Dot(points[i] - from, to - from), i);
    }
    std::ranges::sort(stops);
    EdgeSet edges;
    for (std::size_t i = 1; i < stops.size(); ++i)
        edges.insert({std::min(stops[i - 1].second, stops[i].second), std::max(stops[i - 1].second, stops[i].second)});
    return edges;
}

bool AnyCross(const ExactPoints& points, const EdgeSet& some, const EdgeSet& others)
{
    const auto parts = [&](const auto& line, const auto& ends) {
        const auto getSide = [&](std::uint32_t end) {
            return MeasureSimplex({points[line[0]], points[line[1]], points[end]}).GetSign();
        };
        return getSide(ends[0]) * getSide(ends[1]) < 0;
    };
    return std::ranges::any_of(some, [&](const auto& a) {
        return std::ranges::any_of(others, [&](const auto& b) { return parts(a, b) && parts(b, a); });
    });
}

TEST(TriangulateConstrained, KeepsWhatDoesNotCrossAndIsDelaunayElsewhere)
{
    Dice dice;
    for (const auto& [name, solid] : MakePointSets(2))
    {
        SCOPED_TRACE(name);
        const ExactPoints points = ToExact(solid);
        const auto roll = [&] { return static_cast<std::uint32_t>(dice.Below(points.size())); };
        std::vector<EdgeIndices> constraints;
        std::vector<std::uint32_t> crossing;
        EdgeSet fixed;
        for (std::uint32_t i = 0; i < 20; ++i)
        {
            const auto [from, to] = constraints.emplace_back(EdgeIndices{roll(), roll()});
            if (EdgeSet edges = CutAtPoints(points, points[from], points[to]); AnyCross(points, edges, fixed))
                crossing.push_back(i);
            else
                fixed.merge(edges);
        }
        const ConstrainedTriangulation result = TriangulateConstrained(Flatten(solid), constraints);
        EXPECT_EQ(result.crossing, crossing);
        EXPECT_TRUE(IsDelaunay<3>(points, result.triangles, result.neighbors, fixed));
    }
}

TEST(TriangulateConstrained, ReportsBadInput)
{
    const std::vector<Float2> line{{0, 0}, {1, 1}, {2, 2}};
    const ConstrainedTriangulation flat = TriangulateConstrained(line, std::vector<EdgeIndices>{{0, 2}});
    EXPECT_EQ(flat.dimension, 1);
    EXPECT_TRUE(flat.triangles.empty());
    EXPECT_TRUE(ThrowsError([&] { (void)TriangulateConstrained(line, std::vector<EdgeIndices>{{0, 3}}); },
                            {"TriangulateConstrained", "constraint 0", "point 3"}));
}

Polygon2<double> MakeSquare(double x, double y, double side)
{
    return {{{x, y}, {x + side, y}, {x + side, y + side}, {x, y + side}}};
}

bool IsEnclosed(const std::vector<ExactPoints>& rings, const ExactPoint& point)
{
    bool isInside = false;
    for (const ExactPoints& ring : rings)
    {
        for (std::size_t i = 0; i < ring.size(); ++i)
        {
            const ExactPoint& a = ring[i];
            const ExactPoint& b = ring[(i + 1) % ring.size()];
            if ((a.y > point.y) != (b.y > point.y) && (MeasureSimplex({a, b, point}) > 0) == (b.y > a.y))
                isInside = !isInside;
        }
    }
    return isInside;
}

/// The triangles are inside, share no directed edge, and add up to the area.
void ExpectFilled(const Outlines& outlines, const Rational& twiceArea)
{
    std::vector<ExactPoints> rings;
    ExactPoints points;
    for (const Polygon2<double>& outline : outlines)
    {
        rings.push_back(ToExact(outline.vertices));
        points.insert(points.end(), rings.back().begin(), rings.back().end());
    }
    const std::optional<std::vector<TriangleIndices>> triangles = Triangulate(outlines);
    ASSERT_TRUE(triangles);
    Rational sum;
    std::set<EdgeIndices> edges;
    for (const auto [a, b, c] : *triangles)
    {
        const Rational measure = MeasureSimplex({points[a], points[b], points[c]});
        ASSERT_GT(measure, 0);
        ASSERT_TRUE(IsEnclosed(rings, (points[a] + points[b] + points[c] * 2) / 4));
        ASSERT_TRUE(edges.insert({a, b}).second && edges.insert({b, c}).second && edges.insert({c, a}).second);
        sum += measure;
    }
    EXPECT_EQ(sum.ToString(), twiceArea.ToString());
}

TEST(Triangulate, FillsHolesIslandsAndOutlinesThatTouch)
{
    const Polygon2<double> square = MakeSquare(0, 0, 8);
    const std::vector<std::pair<Outlines, int>> cases{
        {{MakeSquare(2, 2, 4), square, MakeSquare(3, 3, 2), MakeSquare(1, 1, 6), MakeSquare(9, 0, 1)}, 41},
        {{square, MakeSquare(1, 1, 2), MakeSquare(3, 3, 2), MakeSquare(5, 4, 2)}, 52}, // at a corner, along an edge
        {{square, MakeSquare(0, 2, 3), {{{8, 4}, {6, 5}, {6, 3}}}}, 53},               // against the outline
        {{{{{0, 0}, {0, 0}, {2, 0}, {4, 0}, {4, 4}, {6, 6}, {4, 4}, {0, 4}, {0, 0}}}}, 16}, // repeats and a spike
        {{{{{0, 0}, {6, 0}, {6, 6}, {0, 6}, {0, 0}, {2, 2}, {2, 4}, {4, 4}, {4, 2}, {2, 2}}}}, 32}, // a keyhole
        {{{{{0, 0}, {1, 1}, {2, 2}, {2, 0}, {0, 2}}}}, 2}, // a bow, knotted at a vertex
        {{square, square}, 0},
        {{{{{0, 0}, {1, 1}, {5, 5}}}, {}}, 0},
        {{}, 0}};
    for (auto [outlines, area] : cases)
    {
        SCOPED_TRACE(area);
        ExpectFilled(outlines, 2 * area);
        for (Polygon2<double>& outline : outlines)
        {
            std::ranges::reverse(outline.vertices);
            ExpectFilled(outlines, 2 * area);
        }
    }
}

TEST(Triangulate, FillsJaggedRingsWhereverTheyArePlaced)
{
    Dice dice;
    for (int trial = 0; trial < 8; ++trial)
    {
        const Similarity<2> placement = dice.Placement<2>();
        Outlines outlines(3);
        Rational twiceArea;
        for (std::size_t ring = 0; ring < 3; ++ring)
        {
            const double least = std::pow(6.0, static_cast<double>(ring) - 2.0);
            for (int i = 0; i < 20; ++i)
            {
                const double angle = i * std::numbers::pi / 10.0;
                const double radius = least * dice.Between(1.0, 5.0);
                outlines[ring].vertices.push_back(placement(Point2{std::cos(angle), std::sin(angle)} * radius));
            }
            const ExactPoints exact = ToExact(outlines[ring].vertices);
            for (std::size_t i = 2; i < exact.size(); ++i)
                twiceArea += MeasureSimplex({exact[0], exact[i - 1], exact[i]}) * (ring == 1 ? -1 : 1);
        }
        ExpectFilled(outlines, twiceArea);
    }
}

TEST(Triangulate, ReportsCrossingsAndTakesFloats)
{
    EXPECT_FALSE(Triangulate(Outlines{MakeSquare(0, 0, 2), MakeSquare(1, 1, 2)}));
    EXPECT_FALSE(Triangulate(Polygon2<float>{{{0, 0}, {2, 2}, {2, 0}, {0, 2}}}));
    EXPECT_EQ(Triangulate(Polygon2<float>{{{0, 0}, {4, 0}, {1, 1}, {0, 4}}})->size(), 2U);
    EXPECT_TRUE(ThrowsError([] { (void)Triangulate(MakeSquare(0, 0, HUGE_VAL)); }, {"Triangulate", "point 1"}));
}
} // namespace
} // namespace wm::test
