#include "Maker.h"

#include <Wildmere/Mathematics/Base/Cast.h>

#include <utility>

namespace wm::test
{
namespace
{
template <std::size_t Size>
testing::AssertionResult IsRight(const Proximity<double, Size>& found, const Oracle<Size>& a, const Oracle<Size>& b,
                                 const Maker<Size>& maker)
{
    const bool onGrid = maker.GetLayout() == Layout::OnGrid || maker.GetLayout() == Layout::OnPlacedGrid;
    if (onGrid && found.distance > 0.0 && found.distance < 1e-7 * maker.GetScale())
        return testing::AssertionFailure() << "they touch, but are " << found.distance / maker.GetScale() << " apart";
    return IsClosest(found, a, b, maker.GetScale(), maker.GetLean());
}

/// In both orders, and in float.
template <class A, class B, std::size_t Size>
void CheckPair(Make<A, Size> makeA, Make<B, Size> makeB)
{
    Dice dice;
    for (int trial = 0; trial < 200; ++trial)
    {
        Maker<Size> maker(dice, trial);
        const auto [a, oracleA] = makeA(maker);
        const auto [b, oracleB] = makeB(maker);
        const Proximity<double, Size> found = Distance(a, b);
        ASSERT_TRUE(IsRight(found, oracleA, oracleB, maker)) << trial;
        ASSERT_TRUE(IsRight(Distance(b, a), oracleB, oracleA, maker)) << trial;

        // Rounding makes parallel lines meet, so floats are compared only where it leaves the shapes as they were.
        if (maker.GetLayout() == Layout::Scattered || maker.GetLayout() == Layout::OnGrid)
        {
            const Proximity<float, Size> narrow = Distance(Cast<float>(a), Cast<float>(b));
            ASSERT_TRUE(std::abs(narrow.distance - found.distance) < 1e-4 * maker.GetScale() &&
                        (narrow.distance == 0.0f) == (found.distance == 0.0))
                << trial;
        }
    }
}

#define WM_TEST_PAIR(Size, A, B)                                                                                       \
    TEST(Distance##Size, A##B)                                                                                         \
    {                                                                                                                  \
        CheckPair(WM_MAKER(A, Size), WM_MAKER(B, Size));                                                               \
    }

WM_TEST_PAIR(2, Point, Line)
WM_TEST_PAIR(2, Point, Ray)
WM_TEST_PAIR(2, Point, Segment)
WM_TEST_PAIR(2, Point, Box)
WM_TEST_PAIR(2, Point, Ellipsoid)
WM_TEST_PAIR(2, Line, Line)
WM_TEST_PAIR(2, Line, Ray)
WM_TEST_PAIR(2, Line, Segment)
WM_TEST_PAIR(2, Ray, Ray)
WM_TEST_PAIR(2, Ray, Segment)
WM_TEST_PAIR(2, Segment, Segment)

WM_TEST_PAIR(3, Point, Line)
WM_TEST_PAIR(3, Point, Ray)
WM_TEST_PAIR(3, Point, Segment)
WM_TEST_PAIR(3, Point, Plane)
WM_TEST_PAIR(3, Point, Triangle)
WM_TEST_PAIR(3, Point, Rectangle)
WM_TEST_PAIR(3, Point, Box)
WM_TEST_PAIR(3, Point, Tetrahedron)
WM_TEST_PAIR(3, Point, Ellipsoid)
WM_TEST_PAIR(3, Point, Frustum)
WM_TEST_PAIR(3, Line, Line)
WM_TEST_PAIR(3, Line, Ray)
WM_TEST_PAIR(3, Line, Segment)
WM_TEST_PAIR(3, Line, Triangle)
WM_TEST_PAIR(3, Line, Rectangle)
WM_TEST_PAIR(3, Line, Box)
WM_TEST_PAIR(3, Ray, Ray)
WM_TEST_PAIR(3, Ray, Segment)
WM_TEST_PAIR(3, Ray, Triangle)
WM_TEST_PAIR(3, Ray, Rectangle)
WM_TEST_PAIR(3, Ray, Box)
WM_TEST_PAIR(3, Segment, Segment)
WM_TEST_PAIR(3, Segment, Triangle)
WM_TEST_PAIR(3, Segment, Rectangle)
WM_TEST_PAIR(3, Segment, Box)
WM_TEST_PAIR(3, Triangle, Triangle)
WM_TEST_PAIR(3, Triangle, Rectangle)
WM_TEST_PAIR(3, Rectangle, Rectangle)

template <class A, class B, std::size_t Size>
void CheckBriefly(Make<A, Size> makeA, Make<B, Size> makeB, Dice& dice)
{
    for (int trial = 0; trial < 60; ++trial)
    {
        Maker<Size> maker(dice, trial);
        const Specimen<A, Size> a = makeA(maker);
        const Specimen<B, Size> b = makeB(maker);
        ASSERT_TRUE(IsRight(Distance(a.shape, b.shape), a.oracle, b.oracle, maker))
            << typeid(A).name() << " and " << typeid(B).name() << ", " << trial;
    }
}

/// Each with itself and all that follow it.
template <class First, class... Rest>
void CheckAllPairs(Dice& dice, First first, Rest... rest)
{
    CheckBriefly(first, first, dice);
    (CheckBriefly(first, rest, dice), ...);
    if constexpr (sizeof...(rest) > 0)
        CheckAllPairs(dice, rest...);
}

TEST(Distance2, EveryConvexPair)
{
    Dice dice;
    CheckAllPairs(dice, MakePoint<2>, MakeLine<2>, MakeTriangle<2>, MakeRay<2>, MakeBox<2>, MakeSegment<2>,
                  MakeAlignedBox<2>, MakeSphere<2>, MakeEllipsoid<2>, MakePolygon);
}

TEST(Distance3, EveryConvexPair)
{
    Dice dice;
    CheckAllPairs(dice, MakePoint<3>, MakeLine<3>, MakeTriangle<3>, MakePlane, MakeRay<3>, MakeBox<3>, MakeSegment<3>,
                  MakeAlignedBox<3>, MakeSphere<3>, MakeEllipsoid<3>, MakeRectangle, MakeTetrahedron, MakeFrustum,
                  MakeEndlessCylinder, MakeCapsule, MakeHalfspace, MakeLozenge, MakeCylinder, MakeCone, MakePolyhedron);
}

TEST(Distance3, EndlessCone)
{
    Dice dice;
    [&](auto... others) {
        (CheckBriefly(MakeEndlessCone, others, dice), ...);
    }(MakePoint<3>, MakeSphere<3>, MakeSegment<3>, MakeTriangle<3>, MakeBox<3>, MakeCone, MakePlane, MakeHalfspace);
    CheckBriefly(MakeTriangle<3>, MakeEndlessCone, dice);
}

/// Returns how often there were no closest points.
template <class Shape>
int CheckWithEndlessCone(Make<Shape, 3> make)
{
    Dice dice;
    int asymptotes = 0;
    for (int trial = 0; trial < 2000 && !testing::Test::HasFailure(); ++trial)
    {
        SCOPED_TRACE(trial);
        Maker<3> maker(dice, trial);
        const auto [shape, oracle] = make(maker);
        const auto [cone, coneOracle] = MakeEndlessCone(maker);
        Proximity<double, 3> found = Distance(shape, cone);
        const double slack = 1e-9 * maker.GetScale() + 1e-12 * Length(found.onA);
        EXPECT_NEAR(Distance(cone, shape).distance, found.distance, slack);

        // The oracles see only so far. GJK sees further, with the cone cut short.
        const Cone3<double> cut{cone.apex, cone.axis, cone.angle, 1e4 * maker.GetScale()};
        EXPECT_LE(found.distance, Distance(shape, cut).distance + slack);

        asymptotes += found.converged ? 0 : 1;
        EXPECT_TRUE(found.converged || maker.GetLayout() != Layout::Scattered);
        const double lean = std::exchange(found.converged, true) ? 10 * maker.GetLean() : 1e-5;
        EXPECT_TRUE(IsClosest(found, oracle, coneOracle, maker.GetScale(), lean));
    }
    return asymptotes;
}

TEST(Distance3, EndlessConeAndEndlessShapes)
{
    EXPECT_GT(CheckWithEndlessCone(WM_MAKER(Line, 3)), 0);
    EXPECT_GT(CheckWithEndlessCone(WM_MAKER(Ray, 3)), 0);
    EXPECT_GT(CheckWithEndlessCone(WM_MAKER(EndlessCone, 3)), 0);
    CheckWithEndlessCone(WM_MAKER(EndlessCylinder, 3));
}

TEST(Distance3, ShapesThatDrawNearerForEverDoNotConverge)
{
    // The line is parallel to the cone's side, √2 from the plane that touches it there, and off to one side.
    const Cone3<double> cone{{}, {0, 0, 1}, std::numbers::pi / 4};
    const Line3<double> line{{2, 3, 0}, {1, 0, 1}};
    const Cone3<double> other{line.origin, {1, 0, 0}, cone.angle};
    for (const auto& found : {Distance(line, cone), Distance(cone, other)})
    {
        EXPECT_FALSE(found.converged);
        EXPECT_GT(found.distance, std::numbers::sqrt2);
        EXPECT_LT(found.distance, std::numbers::sqrt2 + 1e-5);
    }

    const auto level = Distance(Line3<double>{{2, 0, 0}, line.direction}, cone);
    const auto leaving = Distance(Ray3<double>{line.origin, -line.direction}, cone);
    EXPECT_TRUE(level.converged && leaving.converged);
    EXPECT_NEAR(level.distance, std::numbers::sqrt2, 1e-14);
    EXPECT_NEAR(leaving.distance, std::sqrt(6.5), 1e-14);
}
} // namespace
} // namespace wm::test
