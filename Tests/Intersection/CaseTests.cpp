#include "Figure.h"

#include "Support/TestSupport.h"

#include <Wildmere/Mathematics/ComputationalGeometry/ConvexHull.h>
#include <Wildmere/Mathematics/Intersection/Intersection.h>

namespace wm::test::intersection
{
namespace
{
using Range = Interval<double>;

static_assert(HasIntersection<Box3<float>, Ray3<float>> && HasIntersection<Triangle3<double>, AxisAlignedBox3<double>>);
static_assert(!HasIntersection<Ray3<float>, Box3<double>> && !HasIntersection<Ray2<float>, Box3<float>>);
static_assert(!HasIntersection<Box3<float>, Box3<float>> && !HasIntersection<int, Box3<float>>);
static_assert(std::is_same_v<decltype(Intersect(Ray3<float>{}, Sphere3<float>{})), std::optional<CurvePart<float, 3>>>);

TEST(IntersectionCases, IntervalsOverlapTouchOrMiss)
{
    EXPECT_EQ(Intersect(Range{0, 2}, Range{1, gEndless}), (Range{1, 2}));
    EXPECT_EQ(Intersect(Interval<float>{0, 2}, Interval<float>{2, 3}), (Interval<float>{2, 2}));
    EXPECT_EQ(Intersect(Range{-gEndless, gEndless}, Range{1, 1}), (Range{1, 1}));
    EXPECT_FALSE(Intersects(Range{0, 1}, Range{std::nextafter(1.0, 2.0), 2}));
    EXPECT_FALSE(Intersects(Range{2, 1}, Range{0, 3}));
}

TEST(IntersectionCases, ARangeIsInTheLinesOwnParameter)
{
    const Sphere3<float> ball{{0, 0, -5}, 1};
    EXPECT_EQ(Intersect(Ray3<float>{{}, {0, 0, -2}}, ball), (CurvePart<float, 3>{{2, 3}, {0, 0, -4}, {0, 0, -6}}));
    EXPECT_EQ(Intersect(ball, Segment3<float>{{0, 0, -5}, {0, 0, -1}})->range, (Interval<float>{0, 0.25f}));

    const Segment2<double> whole{{0, 0}, {4, 0}};
    const Segment2<double> backwards{{3, 0}, {1, 0}};
    EXPECT_EQ(Intersect(whole, backwards)->range, (Range{0.25, 0.75}));
    EXPECT_EQ(Intersect(backwards, whole)->range, (Range{0, 1}));

    EXPECT_EQ(Intersect(Ray3<double>{{1, 0, 2}, {-3, 0, 0}}, Plane3<double>{}),
              (CurvePart<double, 3>{{0, gEndless}, {1, 0, 2}, {-gEndless, 0, 2}}));
}

TEST(IntersectionCases, NoRaySlipsBetweenTriangles)
{
    Dice dice;
    for (int trial = 0; trial < 5000; ++trial)
    {
        // A thin or a wide pair, from near or far, with rays aimed at the shared edge and its ends.
        const Similarity<3> place = dice.Placement<3>();
        const double width = std::pow(10.0, dice.Between(-6, 0));
        const Point from = place({0, 0, 0});
        const Point to = place({1, 0, 0});
        const Triangle3<double> left{{from, to, place({0.3, width, 0})}};
        const Triangle3<double> right{{to, from, place({0.6, -1, 0})}};
        const Point eye = place(dice.Direction<3>() * std::pow(10.0, dice.Between(-1, 5)));
        const double along = trial % 4 == 0 ? static_cast<double>(dice.Below(2)) : dice.Between(0, 1);
        const Ray3<double> ray{eye, from + (to - from) * along - eye};
        ASSERT_TRUE(Intersects(ray, left) && Intersects(ray, right)) << trial;

        const Point nearEye = place({dice.Between(0, 1), dice.Between(-1, 1), 2});
        const Ray3<float> narrow = Cast<float>(Ray3<double>{nearEye, place({dice.Between(0.2, 0.8), 0, 0}) - nearEye});
        ASSERT_TRUE(width < 1e-3 || Intersects(narrow, Cast<float>(left)) || Intersects(narrow, Cast<float>(right)));
    }
}

TEST(IntersectionCases, ANarrowMissIsAMissAtEveryScale)
{
    for (const double size : {1e-20, 1e-3, 1.0, 1e3, 1e20})
    {
        for (const double gap : {0.0, 1e-10})
        {
            const double x = size * (1 + gap);
            const Line3<double> line{{x, 0, size}, {0, 0, 1}};
            const Box3<double> box{{}, {size, size, size}};
            const Triangle3<double> triangle{{{{0, size, 0}, {0, -size, 0}, {size, 0, 0}}}};
            const Triangle3<double> beside{{{{x, 0, size}, {x, 0, -size}, {2 * x, 0, 0}}}};
            const Ellipsoid3<double> ellipsoid{{}, {size, 2 * size, 3 * size}};
            const Cylinder3<double> cylinder{{}, size, size};
            for (const bool meets :
                 {Intersects(line, box), Intersects(line, triangle), Intersects(line, ellipsoid),
                  Intersects(line, cylinder), Intersects(line, Torus3<double>{{{}, size * 0.75}, size / 4}),
                  Intersects(line, Cone3<double>{{}, {0, 0, -1}, std::atan(0.5), 2 * size}), Intersects(beside, box),
                  Intersects(beside, triangle), Intersects(beside, cylinder),
                  Intersects(box, Box3<double>{{2 * x, 0, 0}, box.extents}),
                  Intersects(ellipsoid, Ellipsoid3<double>{{2 * x, 0, 0}, box.extents})})
                EXPECT_EQ(meets, gap == 0) << size;
        }
    }
}

TEST(IntersectionCases, ExactContactsOfLargerWholeNumbersAreFound)
{
    Dice dice;
    const auto pick = [&] {
        const Point point = dice.Point<3>(100);
        return Point{std::round(point.x), std::round(point.y), std::round(point.z)};
    };
    for (int trial = 0; trial < 5000; ++trial)
    {
        // An edge of each has the contact a third of the way along.
        const Point contact = pick();
        const Point u = pick();
        const Point v = pick();
        const Triangle3<double> a{{contact - u, contact + u * 2, pick()}};
        const Triangle3<double> b{{pick(), contact - v, contact + v * 2}};
        const Segment3<double> arriving{pick(), contact};
        const AxisAlignedBox3<double> box{contact - Point{7, 0, 0}, contact + Point{3, 5, 9}};
        const Tetrahedron3<double> solid{{a.vertices[0], a.vertices[1], a.vertices[2], pick()}};
        ASSERT_TRUE(Intersects(a, b) && Intersects(arriving, a) && Intersects(arriving, box)) << trial;
        ASSERT_TRUE(Intersects(a, box) && !Intersect(a, box).empty()) << trial;
        ASSERT_TRUE(Intersects(solid, Tetrahedron3<double>{{b.vertices[0], b.vertices[1], b.vertices[2], pick()}}));
        ASSERT_TRUE(Intersects(a, Cylinder3<double>{contact + Point{3, 2, 4}, 5, 4})) << trial;
        ASSERT_TRUE(Intersects(arriving, Ellipsoid3<double>{contact + Point{3, 0, 40}, {5, 1, 50}})) << trial;
    }
}

TEST(IntersectionCases, ALineParallelToAConesSideIsOnItCrossesOnceOrMisses)
{
    const Cone3<double> cone{{}, {0, 0, 1}, std::numbers::pi / 4};
    const auto along = [&](const Point& origin) { return Intersect(Line3<double>{origin, {1, 0, 1}}, cone); };
    EXPECT_EQ(along({2, 0, 2})->range, (Range{-2, gEndless}));
    EXPECT_TRUE(IsWithin(along({0, 0, 2})->from, {-1, 0, 1}, 1e-14));
    EXPECT_FALSE(along({0, 1, 0}));
    EXPECT_FALSE(along({1, 0, 0}));
}

TEST(IntersectionCases, NothingMeetsAnInvertedBoxOrARayOfNaN)
{
    const AxisAlignedBox3<float> box{{-1, -1, -1}, {1, 1, 1}};
    EXPECT_FALSE(Intersects(Ray3<float>{{}, {1, 1, 1}}, AxisAlignedBox3<float>{box.upper, box.lower}));
    EXPECT_FALSE(Intersects(box, AxisAlignedBox3<float>{box.upper, box.lower}));
    EXPECT_FALSE(Intersects(Sphere3<float>{{}, 9}, AxisAlignedBox3<float>{box.upper, box.lower}));
    EXPECT_FALSE(Intersects(AxisAlignedBox3<float>{{-1, -1, 1}, {1, 1, -1}}, Cylinder3<float>{{}, 9, 9}));
    EXPECT_FALSE(Intersects(AxisAlignedBox2<float>{{0, 1}, {0, -1}}, Box2<float>{{}, {9, 9}}));
    EXPECT_FALSE(Intersects(Ray3<float>{{}, {1, std::numeric_limits<float>::quiet_NaN(), 1}}, box));
}

TEST(IntersectionCases, AFrustumsCornersAreNotSquare)
{
    // Each is behind no single side's plane.
    const Frustum3<float> frustum{{}, {1, 1}, 1, 10};
    EXPECT_FALSE(Intersects(Sphere3<float>{{12, 12, -11}, 2.99f}, frustum));
    EXPECT_TRUE(Intersects(Sphere3<float>{{12, 12, -11}, 3}, frustum));
    EXPECT_FALSE(Intersects(AxisAlignedBox3<float>{{11, -50, -50}, {12, 50, 50}}, frustum));

    const Frustum3<float> endless{{}, {1, 1}, 1, 1e38f};
    EXPECT_FALSE(Intersects(AxisAlignedBox3<float>{{5, 0, -4}, {6, 1, -3}}, endless));
    EXPECT_TRUE(Intersects(AxisAlignedBox3<float>{{4, 0, -4}, {6, 1, -3}}, endless));
    EXPECT_FALSE(Intersects(Sphere3<float>{{9, 0, -4}, 1}, endless));
}

TEST(IntersectionCases, ARoundedPolyhedronsSliversCutNothingOff)
{
    // The hull of a turned grid is full of slivers, and rounding to floats tilts them every way.
    Dice dice;
    for (int trial = 0; trial < 20; ++trial)
    {
        const Similarity<3> place = dice.Placement<3>();
        std::vector<Point> grid;
        for (int i = 0; i < 64; ++i)
        {
            const auto digit = [&](int unit) { return static_cast<double>(i / unit % 4) - 1.5; };
            grid.push_back(place({digit(1), digit(4), digit(16)}));
        }
        const ConvexPolyhedron3<float> cube{{Cast<float>(grid), ComputeConvexHull(grid).triangles}};
        const Point through = dice.Point<3>(1.4);
        const Segment3<double> segment{place({through.x, through.y, -3}), place({through.x, through.y, 3})};
        const Interval<float> range = Intersect(Cast<float>(segment), cube).value().range;
        EXPECT_NEAR(range.lower, 0.25f, 1e-5f);
        EXPECT_NEAR(range.upper, 0.75f, 1e-5f);
    }
}

TEST(IntersectionCases, APolyhedronWithNoTrianglesIsTheHullOfItsVertices)
{
    const ConvexPolyhedron3<double> flat{{{{0, 0, 0}, {4, 4, 0}, {4, 0, 0}, {2, 6, 0}, {0, 4, 0}, {1, 1, 0}}, {}}};
    for (const Point& inside : {Point{3.9, 0.1, 0}, {0.1, 0.2, 0}, {2, 5.9, 0}, {0.1, 3.9, 0}, {3.9, 3.9, 0}})
        EXPECT_EQ(Intersect(Ray3<double>{inside + Point{0, 0, 2}, {0, 0, -1}}, flat).value().range, (Range{2, 2}));
    EXPECT_FALSE(Intersect(Ray3<double>{{3.5, 5, 2}, {0, 0, -1}}, flat));
    EXPECT_EQ(Intersect(Line3<double>{{0, 5, 0}, {1, 0, 0}}, flat).value().range, (Range{1, 3}));

    const Ray3<double> ray{{}, {1, 0, 0}};
    const ConvexPolyhedron3<double> broken{{{Point{}}, {TriangleIndices{0, 0, 1}}}};
    EXPECT_TRUE(ThrowsError([&] { (void)Intersect(ray, broken); }, {"Intersect", "vertex 1"}));
    EXPECT_TRUE(ThrowsError([&] { (void)Intersect(ray, ConvexPolyhedron3<double>{}); }, {"no vertices"}));
    EXPECT_TRUE(ThrowsError([] { (void)Intersect(Ray2<float>{}, ConvexPolygon2<float>{}); }, {"no vertices"}));
}

TEST(IntersectionCases, ALineCrossesATorusTwice)
{
    const auto parts = Intersect(Line3<double>{{}, {1, 0, 0}}, Torus3<double>{{{}, 3}, 1});
    ASSERT_EQ(parts.size(), 2U);
    EXPECT_TRUE(IsWithin(parts[0].from, {-4, 0, 0}, 1e-14) && IsWithin(parts[0].to, {-2, 0, 0}, 1e-14));
    EXPECT_TRUE(IsWithin(parts[1].from, {2, 0, 0}, 1e-14) && IsWithin(parts[1].to, {4, 0, 0}, 1e-14));
}

TEST(IntersectionCases, CrossedEllipsesMeetAtFourPoints)
{
    const auto [relation, points] = Intersect(Ellipse2<double>{{}, {3, 4}}, Ellipse2<double>{{}, {4, 3}});
    EXPECT_EQ(relation, ShapeRelation::Crossing);
    ASSERT_EQ(points.size(), 4U);
    for (const Vector2<double>& point : points)
        EXPECT_TRUE(IsWithin(Vector2<double>{std::abs(point.x), std::abs(point.y)}, {2.4, 2.4}, 1e-14));

    const auto nested = Intersect(Ellipse2<double>{{}, {3, 4}}, Ellipse2<double>{{}, {3, 1}});
    EXPECT_EQ(nested.relation, ShapeRelation::SecondInside);
    EXPECT_EQ(nested.where.size(), 2U);
}

TEST(IntersectionCases, SpheresCrossInARing)
{
    const auto [relation, ring] = Intersect(Sphere3<double>{{}, 15}, Sphere3<double>{{14, 0, 0}, 13});
    EXPECT_EQ(relation, ShapeRelation::Crossing);
    EXPECT_TRUE(IsWithin(ring->center, {9, 0, 0}, 1e-14) && IsWithin(ring->normal, {1, 0, 0}, 0));
    EXPECT_NEAR(ring->radius, 12, 1e-14);
}

TEST(IntersectionCases, OppositeTetrahedraShareAnOctahedron)
{
    const Tetrahedron3<double> a{{{{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}}}};
    const Tetrahedron3<double> b{{-a.vertices[0], -a.vertices[1], -a.vertices[2], -a.vertices[3]}};
    const ConvexPolyhedron3<double> common = Intersect(a, b).value();
    EXPECT_EQ(common.vertices.size(), 6U);
    double volume = 0;
    for (const auto& [i, j, k] : common.triangles)
        volume += Dot(common.vertices[i], Cross(common.vertices[j], common.vertices[k])) / 6;
    EXPECT_NEAR(volume, 4.0 / 3, 1e-14);
}

TEST(IntersectionCases, APlaneCutsACylinderInAnEllipseOrAStrip)
{
    const Cylinder3<double> cylinder{{}, 5, gEndless};
    const CylinderSection<double> slanted = Intersect(Plane3<double>{{0.8, 0.6, 0}, 3}, cylinder).value();
    EXPECT_TRUE(IsWithin(slanted.ellipse->center, {0, 5, 0}, 1e-14));
    EXPECT_TRUE(IsWithin(slanted.ellipse->extents, {5 / 0.6, 5}, 1e-14));
    EXPECT_TRUE(IsWithin(slanted.bounds.extents, slanted.ellipse->extents, 1e-14));

    const CylinderSection<double> strip = Intersect(cylinder, Plane3<double>{{1, 0, 0}, 3}).value();
    EXPECT_FALSE(strip.ellipse);
    EXPECT_EQ(strip.bounds.extents, (Vector2<double>{gEndless, 4}));
}

TEST(IntersectionCases, OtherConvexPairsHaveATest)
{
    const Capsule3<float> capsule{{{0, 0, 0}, {0, 4, 0}}, 1};
    EXPECT_TRUE(Intersects(Float3{1, 2, 0}, capsule));
    EXPECT_TRUE(Intersects(capsule, AxisAlignedBox3<float>{{-1, 5, -1}, {1, 6, 1}}));
    EXPECT_FALSE(Intersects(Cylinder3<float>{{3, 0, 0}, 1, 2}, capsule));
    EXPECT_TRUE(Intersects(ConvexPolygon2<double>{{{{0, 0}, {2, 0}, {0, 2}}}}, Circle2<double>{{2, 2}, 1.5}));
}
} // namespace
} // namespace wm::test::intersection
