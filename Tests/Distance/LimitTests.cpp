#include "Oracle.h"

#include <Wildmere/Core/Diagnostics/Error.h>

namespace wm::test
{
namespace
{
using Place3 = Vector3<double>;

static_assert(HasDistance<Float3, Box3<float>> && HasDistance<Hyperbola2<float>, Float2>);
static_assert(!HasDistance<Float2, Box3<float>> && !HasDistance<Float3, Box3<double>>);
static_assert(!HasDistance<Int3, Int3> && !HasDistance<Float4, Float4> && !HasDistance<float, float>);
static_assert(!HasDistance<Segment3<float>, Circle3<float>> && !HasDistance<Float2, Polygon2<float>>);

TEST(DistanceLimits, CurvedShapesTouchOrMissByLittle)
{
    Dice dice;
    for (int trial = 0; trial < 300; ++trial)
    {
        // Each shape is put with its furthest point on one side of a plane.
        const Similarity<3> place = dice.Placement<3>();
        const Place3 up = place.rotation.columns[2];
        const double gap = trial % 3 == 0 ? 0.0 : std::pow(10.0, dice.Between(-11.0, -3.0));
        const double depth = trial % 3 == 1 ? -gap : gap;

        Ellipsoid3<double> egg{{}, (dice.Point<3>() + Place3{1.1, 1.1, 1.1}) * place.scale, dice.Rotation<3>()};
        const Place3 local = Transpose(egg.axes) * up;
        const Place3 unit =
            Normalize(Place3{local.x * egg.extents.x, local.y * egg.extents.y, local.z * egg.extents.z});
        const Place3 top = egg.axes * Place3{unit.x * egg.extents.x, unit.y * egg.extents.y, unit.z * egg.extents.z};
        egg.center = place({0, 0, -depth}) - top;

        const Ellipsoid3<double> ball{place({0, 0, 1}), Place3{1, 1, 1} * place.scale, dice.Rotation<3>()};
        const Cylinder3<double> log{place({0.3, 0, 1}), place.scale, 4 * place.scale, place.rotation.columns[0]};
        const Cone3<double> cone{place({0.2, 0.1, 1}), -up, 0.7, place.scale};
        const Rectangle3<double> lid{
            place({0.3, 0.4, 0}), {place.scale, place.scale}, {place.rotation.columns[0], place.rotation.columns[1]}};
        for (const auto& found : {Distance(egg, ball), Distance(egg, log), Distance(egg, cone), Distance(egg, lid)})
        {
            ASSERT_TRUE(found.converged) << trial;
            ASSERT_EQ(found.distance == 0.0, depth <= 0.0) << trial;
            ASSERT_NEAR(found.distance / place.scale, std::max(depth, 0.0), 1e-13) << trial;
        }
    }
}

TEST(DistanceLimits, ShallowCrossingsAreFound)
{
    Dice dice;
    for (int trial = 0; trial < 300; ++trial)
    {
        const Similarity<3> place = dice.Placement<3>();
        const double slope = std::pow(10.0, dice.Between(-14.0, -2.0));
        const Segment3<double> segment{place({-2, 0, -2 * slope}), place({3, 0, 3 * slope})};
        const Rectangle3<double> rectangle{
            place({0.3, 0, 0}), {place.scale, place.scale}, {place.rotation.columns[0], place.rotation.columns[1]}};
        const Triangle3<double> sliver{{place({-1, -slope, 0}), place({1, -slope, 0}), place({0.2, 2 * slope, 0})}};
        ASSERT_EQ(Distance(segment, rectangle).distance, 0.0) << trial;
        ASSERT_EQ(Distance(segment, sliver).distance, 0.0) << trial;
        ASSERT_EQ(Distance(segment, Segment3<double>{place({-1, 0, 0}), place({4, 0, 0})}).distance, 0.0) << trial;
        ASSERT_EQ(Distance(Line3<double>{place({0, 0, 1}), place.rotation.columns[2]}, sliver).distance, 0.0) << trial;
    }
}

TEST(DistanceLimits, AHugeFarDistanceHidesNoGap)
{
    const auto check = [](const auto& view) {
        const Triangle3<double> beside{{Place3{8, 0, -4}, {9, 1, -4}, {9, -1, -3}}};
        EXPECT_NEAR(Distance(beside, view).distance, std::sqrt(8.0), 1e-12);
        EXPECT_NEAR(Distance(view, Capsule3<double>{{{8, 0, -4}, {20, 3, 0}}, 1}).distance, std::sqrt(8.0) - 1, 1e-12);
        EXPECT_NEAR(Distance(view, Halfspace3<double>{{{0, 0, -1}, -3}}).distance, 3.0, 1e-12);
        const Proximity<double, 3> cut = Distance(view, Plane3<double>{{0, 0, 1}, -5});
        EXPECT_TRUE(cut.distance == 0.0 && std::abs(cut.onA.z + 5) < 1e-12);
    };
    check(Frustum3<double>{.farDistance = 1e38});
    check(Cone3<double>{.angle = std::numbers::pi / 4, .height = 1e38});
}

TEST(DistanceLimits, RefusesWhatItCannotMeasure)
{
    EXPECT_THROW((void)Distance(Float3{}, ConvexPolyhedron3<float>{}), Error);
    EXPECT_THROW((void)Distance(ConvexPolygon2<float>{}, Box2<float>{}), Error);
}

TEST(DistanceLimits, BadNumbersAreNeverNear)
{
    for (const double bad : {std::numeric_limits<double>::infinity(), std::nan("")})
    {
        const Place3 point{bad, 0, 0};
        const Line3<double> line{point, {1, 2, 3}};
        const Ellipsoid3<double> egg{{}, {1, 2, 3}};
        const Triangle3<double> triangle{{Place3{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
        const Circle3<double> ring{{}, 1};
        for (const auto& found :
             {Distance(point, egg), Distance(point, triangle), Distance(line, Box3<double>{}), Distance(line, ring),
              Distance(line, triangle), Distance(line, egg), Distance(Sphere3<double>{point, 1}, egg),
              Distance(Circle3<double>{point, 1}, ring), Distance(Box3<double>{point, {1, 1, 1}}, egg)})
            EXPECT_FALSE(std::isfinite(found.distance)) << bad;
    }
}
} // namespace
} // namespace wm::test
