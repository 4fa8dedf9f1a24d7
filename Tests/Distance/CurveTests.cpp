#include "Maker.h"

#include <Wildmere/Mathematics/Algebra/Perpendicular.h>
#include <Wildmere/Mathematics/Base/Cast.h>

#include <algorithm>

namespace wm::test
{
namespace
{
using Place2 = Vector2<double>;
using Place3 = Vector3<double>;

/// The least value from -4 to 4, by dense samples, and a search of thirds about each dip in them.
double SearchForLeast(const std::function<double(double)>& function)
{
    constexpr int count = 200;
    constexpr double step = 8.0 / count;
    std::vector<double> values;
    for (int i = 0; i <= count; ++i)
        values.push_back(function(i * step - 4.0));

    double least = std::ranges::min(values);
    for (std::size_t i = 1; i < count; ++i)
    {
        if (values[i] > values[i - 1] || values[i] > values[i + 1] ||
            values[i + 1] + values[i - 1] < 2 * values[i] * (1 + 1e-13))
            continue;
        Interval<double> range{static_cast<double>(i - 1) * step - 4.0, static_cast<double>(i + 1) * step - 4.0};
        while (range.upper - range.lower > 1e-13)
        {
            const double third = (range.upper - range.lower) / 3;
            if (function(range.lower + third) < function(range.upper - third))
                range.upper -= third;
            else
                range.lower += third;
        }
        least = std::min(least, function(range.lower));
    }
    return least;
}

/// Its points are on the shapes and at that distance, and the search found none nearer.
template <std::size_t Size>
testing::AssertionResult IsLeast(const Proximity<double, Size>& found, double strayA, double strayB, double searched,
                                 double scale)
{
    const double slack = 1e-12 * scale;
    return testing::AssertionResult(std::abs(strayA) <= slack && std::abs(strayB) <= slack &&
                                    std::abs(Length(found.onB - found.onA) - found.distance) <= slack &&
                                    found.distance <= searched + slack)
           << "off the shapes by " << strayA / scale << " and " << strayB / scale << "; " << found.distance / scale
           << " is more by " << (found.distance - searched) / scale;
}

Circle3<double> MakeRing(Maker<3>& maker)
{
    return {maker.PickPlace(), maker.PickLength(), maker.PickAxes().columns[0]};
}

double MeasureToRing(const Place3& point, const Circle3<double>& ring)
{
    return std::hypot(Dot(point - ring.center, ring.normal),
                      Length(Cross(point - ring.center, ring.normal)) - ring.radius);
}

/// Against a shape whose distance from a point is `measure`.
template <class Shape>
void CheckRing(const Shape& shape, const std::function<double(const Place3&)>& measure, Maker<3>& maker)
{
    const Circle3<double> ring = MakeRing(maker);
    const Matrix3<double> axes = CompleteBasis(ring.normal);
    const double searched = SearchForLeast([&](double angle) {
        return measure(ring.center +
                       (axes.columns[0] * std::cos(angle) + axes.columns[1] * std::sin(angle)) * ring.radius);
    });
    const double scale = maker.GetScale();
    const auto found = Distance(shape, ring);
    const auto reversed = Distance(ring, shape);
    EXPECT_TRUE(IsLeast(found, measure(found.onA), MeasureToRing(found.onB, ring), searched, scale));
    EXPECT_TRUE(IsLeast(reversed, MeasureToRing(reversed.onA, ring), measure(reversed.onB), searched, scale));
    EXPECT_NEAR(Distance(Cast<float>(shape), Cast<float>(ring)).distance, found.distance, 1e-4 * scale);
}

template <std::size_t Size>
void RunTrials(int count, const std::function<void(Maker<Size>&)>& check)
{
    Dice dice;
    for (int trial = 0; trial < count && !testing::Test::HasFailure(); ++trial)
    {
        SCOPED_TRACE(trial);
        Maker<Size> maker(dice, trial);
        check(maker);
    }
}

TEST(Distance3, PointCircle)
{
    RunTrials<3>(100, [](Maker<3>& maker) {
        const auto [point, oracle] = MakePoint(maker);
        CheckRing(point, oracle.excess, maker);
    });
}

TEST(Distance3, LineCircle)
{
    RunTrials<3>(200, [](Maker<3>& maker) {
        const auto [line, oracle] = MakeLine(maker);
        CheckRing(line, oracle.excess, maker);
    });
}

TEST(Distance3, CircleCircle)
{
    RunTrials<3>(400, [](Maker<3>& maker) {
        const Circle3<double> ring = MakeRing(maker);
        CheckRing(ring, [&](const Place3& point) { return MeasureToRing(point, ring); }, maker);
    });
}

TEST(Distance3, CirclesThatNearlyCoincideOrDifferGreatly)
{
    Dice dice;
    for (int trial = 0; trial < 200; ++trial)
    {
        // Both pass through one point, so they touch.
        const double difference = std::pow(10.0, dice.Between(-8.0, 0.0));
        const Circle3<double> a{dice.Point<3>(), 1.0, dice.Direction<3>()};
        const Place3 outward = Normalize(Cross(a.normal, dice.Direction<3>()));
        const Place3 normal = Normalize(a.normal + dice.Point<3>(difference));
        const Place3 other = Normalize(Cross(Cross(normal, outward + dice.Point<3>(difference)), normal));
        const double radius =
            trial % 2 == 0 ? 1.0 + dice.Between(0.0, difference) : std::pow(10.0, dice.Between(-4.0, 0.0));
        const Circle3<double> b{a.center + outward - other * radius, radius, normal};
        ASSERT_LE(Distance(a, b).distance, 1e-9) << trial;
    }
}

TEST(Distance3, CirclesWithManyClosestPoints)
{
    const Circle3<double> ring{{1, 2, 3}, 3};
    EXPECT_DOUBLE_EQ(Distance(Place3{1, 2, 7}, ring).distance, 5.0);
    EXPECT_DOUBLE_EQ(Distance(ring.center, ring).distance, 3.0);
    EXPECT_DOUBLE_EQ(Distance(Line3<double>{{1, 2, 9}, {0, 0, 2}}, ring).distance, 3.0);
    EXPECT_DOUBLE_EQ(Distance(Circle3<double>{{1, 2, 7}, 6}, ring).distance, 5.0);
    EXPECT_DOUBLE_EQ(Distance(Circle3<double>{{4, 2, 3}, 3, {0, 1, 0}}, ring).distance, 3.0); // linked
    EXPECT_EQ(Distance(ring, ring).distance, 0.0);
}

TEST(Distance3, TorusIsSolid)
{
    const Torus3<double> torus{{{}, 3}, 1};
    EXPECT_EQ(Distance(Place3{3.5, 0, 0}, torus).distance, 0.0);
    EXPECT_DOUBLE_EQ(Distance(Sphere3<double>{{0, 0, 4}, 1.5}, torus).distance, 2.5);
    EXPECT_TRUE(IsWithin(Distance(torus, Line3<double>{{1, 0, 0}, {0, 0, 1}}).onA, {2, 0, 0}, 1e-14));
}

TEST(Distance3, PointEllipse)
{
    RunTrials<3>(100, [](Maker<3>& maker) {
        const Place3 point = maker.PickPlace();
        const Matrix3<double> axes = maker.PickAxes();
        const Ellipse3<double> ellipse{
            maker.PickPlace(), {maker.PickLength(), maker.PickLength()}, {axes.columns[0], axes.columns[1]}};
        const auto measure = [&](const Place3& place) {
            return SearchForLeast([&](double angle) {
                const Place3 local{ellipse.extents.x * std::cos(angle), ellipse.extents.y * std::sin(angle), 0};
                return Length(ellipse.center + axes * local - place);
            });
        };
        const auto found = Distance(point, ellipse);
        const double scale = maker.GetScale();
        EXPECT_TRUE(IsLeast(found, Length(found.onA - point), 0.0, measure(point), scale));
        EXPECT_NEAR(found.distance, measure(point), 1e-6 * scale);
        EXPECT_NEAR(Distance(Cast<float>(ellipse), Cast<float>(point)).distance, found.distance, 1e-4 * scale);
    });
    EXPECT_DOUBLE_EQ(Distance(Sphere3<double>{{0, 0, 4}, 1}, Ellipse3<double>{{}, {7, 3}}).distance, 4.0);
}

TEST(Distance2, PointArc)
{
    RunTrials<2>(200, [](Maker<2>& maker) {
        const double scale = maker.GetScale();
        const Place2 point = maker.PickPlace();
        const double start = (maker.PickLength() / scale - 1) * 3 * std::numbers::pi / 2;
        const double sweep = maker.PickLength() / scale * 3;
        const Arc2<double> arc{maker.PickPlace(), maker.PickLength(), start, sweep};
        const auto measure = [&](const Place2& place) {
            return SearchForLeast([&](double t) {
                const double angle = start + sweep * (1 + std::sin(t)) / 2;
                return Length(arc.center + Place2{std::cos(angle), std::sin(angle)} * arc.radius - place);
            });
        };
        const auto found = Distance(point, arc);
        EXPECT_TRUE(IsLeast(found, Length(found.onA - point), 0.0, measure(point), scale));
        EXPECT_LT(measure(found.onB), 1e-3 * scale);
        EXPECT_NEAR(found.distance, measure(point), 1e-6 * scale);
        EXPECT_NEAR(Distance(Cast<float>(arc), Cast<float>(point)).distance, found.distance, 1e-4 * scale);
    });
    EXPECT_DOUBLE_EQ(Distance(Circle2<double>{{5, -4}, 1}, Arc2<double>{{}, 2, 0, 1}).distance, 4.0);
}

TEST(Distance2, PointHyperbola)
{
    RunTrials<2>(200, [](Maker<2>& maker) {
        const double scale = maker.GetScale();
        const Place2 point = maker.PickPlace();
        const Place2 extents{maker.PickLength() + scale / 2, maker.PickLength() + scale / 2};
        const Hyperbola2<double> hyperbola{maker.PickPlace(), extents, maker.PickAxes()};
        const auto toLocal = [&](const Place2& place) {
            return Transpose(hyperbola.axes) * (place - hyperbola.center);
        };
        const Place2 local = toLocal(point);
        const double searched = SearchForLeast([&](double t) {
            return Length(Place2{extents.x * std::cosh(t) - std::abs(local.x), extents.y * std::sinh(t) - local.y});
        });

        const auto found = Distance(point, hyperbola);
        const Place2 on = toLocal(found.onB);
        const double stray = std::abs(on.x) - extents.x * std::hypot(1.0, on.y / extents.y);
        EXPECT_TRUE(IsLeast(found, Length(found.onA - point), stray, searched, scale));
        EXPECT_EQ(Distance(hyperbola, point).onA, found.onB);
        EXPECT_NEAR(Distance(Cast<float>(point), Cast<float>(hyperbola)).distance, found.distance, 1e-4 * scale);
    });
}

TEST(Distance2, HyperbolaFromItsAxes)
{
    const Hyperbola2<double> hyperbola;
    EXPECT_DOUBLE_EQ(Distance(Place2{}, hyperbola).distance, 1.0);
    EXPECT_DOUBLE_EQ(Distance(Place2{2, 0}, hyperbola).distance, 1.0); // the vertex's centre of curvature
    EXPECT_DOUBLE_EQ(Distance(Place2{-4, 0}, hyperbola).distance, std::sqrt(7.0));
    EXPECT_DOUBLE_EQ(Distance(Place2{0, 4}, hyperbola).distance, 3.0);
}

TEST(DistanceToBoundary, Ellipse)
{
    RunTrials<2>(200, [](Maker<2>& maker) {
        const auto made = MakeEllipsoid(maker);
        const Ellipse2<double>& ellipse = made.shape;
        const Place2 point = ellipse.center + maker.PickVector() / 4;
        const auto measure = [&](const Place2& place) {
            const Place2 local = Transpose(ellipse.axes) * (place - ellipse.center);
            return SearchForLeast([&](double angle) {
                return Length(Place2{ellipse.extents.x * std::cos(angle), ellipse.extents.y * std::sin(angle)} - local);
            });
        };
        const auto found = DistanceToBoundary(point, ellipse);
        const double stray = made.oracle.excess(found.onB) > 0.0 ? 1.0 : 0.0;
        EXPECT_TRUE(IsLeast(found, Length(found.onA - point), stray, measure(point), maker.GetScale()));
        EXPECT_NEAR(found.distance, measure(point), 1e-6 * maker.GetScale());
    });
}

TEST(DistanceToBoundary, EllipsoidFromInside)
{
    // From a point of the surface, going in along the normal keeps it the nearest, as far as the longest axes' plane.
    Dice dice;
    for (int trial = 0; trial < 500; ++trial)
    {
        const Similarity<3> place = dice.Placement<3>();
        const Place3 extents{dice.Between(1.0, 3.0), dice.Between(0.01, 1.0), dice.Between(1.0, 3.0)};
        const Place3 unit = dice.Direction<3>();
        const Place3 on{unit.x * extents.x, unit.y * extents.y, unit.z * extents.z};
        const Place3 normal{unit.x / extents.x, unit.y / extents.y, unit.z / extents.z};
        const Place3 inward = normal * (-extents.y * extents.y * (trial % 2 == 0 ? 1.0 : dice.Between(0.0, 1.0)));
        const Ellipsoid3<double> ellipsoid{place.offset, extents * place.scale, place.rotation};
        const Place3 point = place(on + inward);
        ASSERT_NEAR(DistanceToBoundary(point, ellipsoid).distance / place.scale, Length(inward), 1e-12) << trial;
        ASSERT_NEAR(DistanceToBoundary(Cast<float>(point), Cast<float>(ellipsoid)).distance / place.scale,
                    Length(inward), 1e-4);
        ASSERT_EQ(Distance(point, ellipsoid).distance, 0.0);
    }
    EXPECT_DOUBLE_EQ(DistanceToBoundary(Place3{}, Ellipsoid3<double>{{}, {3, 2, 2}}).distance, 2.0);
}
} // namespace
} // namespace wm::test
