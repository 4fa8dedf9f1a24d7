#include <Wildmere/Mathematics/Algebra/Perpendicular.h>
#include <Wildmere/Mathematics/Meshes/PlanarGraph.h>

#include "Support/TestSupport.h"
#include "Support/Trials.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace wm::test
{
namespace
{
using Place = Vector2<double>;
using Path = std::vector<std::uint32_t>;

/// With small whole coordinates, so that its brute force is exact.
struct Drawing
{
    std::vector<Place> vertices;
    std::vector<EdgeIndices> edges;

    [[nodiscard]] double GetSide(const EdgeIndices& edge, const Place& p) const
    {
        return Cross(vertices[edge[1]] - vertices[edge[0]], p - vertices[edge[0]]);
    }

    [[nodiscard]] bool IsClear(const EdgeIndices& edge) const
    {
        const auto isWithin = [&](const Place& p) {
            return GetSide(edge, p) == 0 && Dot(p - vertices[edge[0]], p - vertices[edge[1]]) < 0;
        };
        const auto crosses = [&](const EdgeIndices& other) {
            return GetSide(edge, vertices[other[0]]) * GetSide(edge, vertices[other[1]]) < 0 &&
                   GetSide(other, vertices[edge[0]]) * GetSide(other, vertices[edge[1]]) < 0;
        };
        return std::ranges::none_of(vertices, isWithin) && std::ranges::none_of(edges, crosses);
    }

    [[nodiscard]] std::size_t CountComponents(std::size_t skippedEdge = SIZE_MAX) const
    {
        Path labels(vertices.size());
        std::iota(labels.begin(), labels.end(), 0U);
        std::size_t count = vertices.size();
        for (std::size_t i = 0; i < edges.size(); ++i)
        {
            const EdgeIndices ends{labels[edges[i][0]], labels[edges[i][1]]};
            if (i == skippedEdge || ends[0] == ends[1])
                continue;
            std::ranges::replace(labels, ends[0], ends[1]);
            --count;
        }
        return count;
    }

    /// The turns that a closed path makes about a point.
    [[nodiscard]] long CountTurns(const Path& path, const Place& p) const
    {
        double angle = 0.0;
        for (std::size_t i = 0; i < path.size(); ++i)
        {
            const Place a = vertices[path[i]] - p;
            const Place b = vertices[path[(i + 1) % path.size()]] - p;
            angle += std::atan2(Cross(a, b), Dot(a, b));
        }
        return std::lround(angle / (2 * std::numbers::pi));
    }
};

/// Some have a frame round them, and all are crowded enough to have many points in line.
Drawing RollDrawing(Dice& dice)
{
    Drawing drawing{{{-1, -1}, {6, -1}, {6, 6}, {-1, 6}}, {{0, 1}, {1, 2}, {2, 3}, {0, 3}}};
    drawing.edges.resize(3 + dice.Below(2));
    for (int i = 0; i < 36; ++i)
    {
        if (dice.Below(2) == 0)
            drawing.vertices.push_back({std::floor(i / 6.0), i % 6 * 1.0});
    }
    const std::size_t first = 4 * dice.Below(2);
    const auto roll = [&] { return static_cast<std::uint32_t>(first + dice.Below(drawing.vertices.size() - first)); };
    for (std::size_t tries = 20 + dice.Below(80); tries > 0; --tries)
    {
        const EdgeIndices edge{roll(), roll()};
        if (edge[0] >= edge[1] || std::ranges::count(drawing.edges, edge) != 0)
            continue;
        const bool isClear = drawing.IsClear(edge);
        drawing.edges.push_back(edge);
        EXPECT_EQ(FindCycleBasis(drawing.vertices, drawing.edges).has_value(), isClear);
        if (!isClear)
            drawing.edges.pop_back();
    }
    return drawing;
}

/// The cycles that go round a point just inside one are itself and its ancestors.
void ExpectNesting(const Drawing& drawing, const std::vector<PlanarCycle>& cycles, std::size_t index)
{
    const Place a = drawing.vertices[cycles[index].vertices[0]];
    const Place b = drawing.vertices[cycles[index].vertices[1]];
    std::vector<long> turns(cycles.size());
    for (std::optional<std::size_t> around = index; around; around = cycles[*around].parent)
    {
        ASSERT_TRUE(!cycles[*around].parent || *cycles[*around].parent < *around);
        turns[*around] = 1;
    }
    for (std::size_t i = 0; i < cycles.size(); ++i)
        EXPECT_EQ(drawing.CountTurns(cycles[i].vertices, (a + b) / 2.0 + Perpendicular(b - a) * 1e-4), turns[i]);
}

std::size_t CountUses(const EdgeIndices& edge, const Path& path)
{
    std::size_t count = 0;
    for (std::size_t i = 1; i < path.size(); ++i)
        count += edge == EdgeIndices{path[i - 1], path[i]} || edge == EdgeIndices{path[i], path[i - 1]} ? 1U : 0U;
    return count;
}

/// An edge is on a filament just if cutting it parts the graph, and on a cycle otherwise.
void ExpectEdgeUsed(const Drawing& drawing, const CycleBasis& basis, std::size_t edge)
{
    std::size_t inFilaments = 0;
    for (const Path& filament : basis.filaments)
        inFilaments += CountUses(drawing.edges[edge], filament);
    std::size_t inCycles = 0;
    for (PlanarCycle cycle : basis.cycles)
    {
        cycle.vertices.push_back(cycle.vertices[0]);
        inCycles += CountUses(drawing.edges[edge], cycle.vertices);
    }
    EXPECT_EQ(inFilaments, drawing.CountComponents(edge) - drawing.CountComponents());
    EXPECT_EQ(inCycles == 0, inFilaments == 1);
}

TEST(PlanarGraphs, AgreeWithBruteForce)
{
    Dice dice;
    std::size_t nested = 0;
    for (int trial = 0; trial < 100; ++trial)
    {
        Drawing drawing = RollDrawing(dice);
        std::optional<CycleBasis> basis;
        for (int placing = 0; placing < 2; ++placing)
        {
            basis = FindCycleBasis(drawing.vertices, drawing.edges);
            ASSERT_TRUE(basis);
            EXPECT_EQ(basis->cycles.size() + drawing.vertices.size(), drawing.edges.size() + drawing.CountComponents());
            for (std::size_t i = 0; i < basis->cycles.size(); ++i)
            {
                ExpectNesting(drawing, basis->cycles, i);
                nested += basis->cycles[i].parent ? 1U : 0U;
            }
            std::ranges::transform(drawing.vertices, drawing.vertices.begin(), dice.Placement<2>());
        }
        for (std::size_t i = 0; i < drawing.edges.size(); ++i)
            ExpectEdgeUsed(drawing, *basis, i);
    }
    EXPECT_GT(nested, 30U);
}

TEST(PlanarGraphs, NestCyclesThatTouchAreTiedOrFloat)
{
    const std::vector<Float2> vertices{{0, 0},  {20, 0}, {20, 20}, {0, 20},  {4, 1},   {4, 3},   {18, 18}, {16, 17},
                                       {6, 16}, {16, 6}, {13, 13}, {14, 13}, {14, 14}, {30, 30}, {25, 0}};
    const std::vector<EdgeIndices> edges{{0, 1}, {1, 2},   {2, 3},   {3, 0},   {0, 4},   {4, 5},
                                         {5, 0}, {2, 6},   {6, 7},   {7, 8},   {8, 9},   {9, 7},
                                         {1, 0}, {10, 11}, {11, 12}, {12, 10}, {13, 13}, {14, 1}};
    const CycleBasis expected{
        {{{0, 1, 2, 3}, {}}, {{0, 4, 5}, 0}, {{8, 9, 7}, 0}, {{10, 11, 12}, 2}}, {{1, 14}, {2, 6, 7}}, {13}};
    EXPECT_TRUE(FindCycleBasis(vertices, edges) == expected);
}

TEST(PlanarGraphs, TellASliverFromAnOverlap)
{
    const std::vector<EdgeIndices> edges{{0, 1}, {1, 2}, {2, 0}};
    std::vector<Place> vertices{{0.5, std::nextafter(0.5, 1.0)}, {12, 12}, {24, 24}};
    EXPECT_EQ(FindCycleBasis(vertices, edges).value().cycles.at(0).vertices, (Path{0, 1, 2}));
    vertices[0].y = 0.5;
    EXPECT_FALSE(FindCycleBasis(vertices, edges));
    vertices[0] = vertices[1];
    EXPECT_FALSE(FindCycleBasis(vertices, edges));
    EXPECT_FALSE(FindCycleBasis(vertices, {}));
    EXPECT_TRUE(FindCycleBasis(std::vector<Place>{}, {}) == CycleBasis{});

    vertices.pop_back();
    EXPECT_TRUE(ThrowsError([&] { (void)FindCycleBasis(vertices, edges); }, {"FindCycleBasis", "edge 1", "index 2"}));
    vertices[0].x = std::numeric_limits<double>::quiet_NaN();
    EXPECT_TRUE(ThrowsError([&] { (void)FindCycleBasis(vertices, {}); }, {"vertex 0 is not finite"}));
}
} // namespace
} // namespace wm::test
