#include "Support/Trials.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Mathematics/Algebra/Perpendicular.h>
#include <Wildmere/Mathematics/Base/Angle.h>
#include <Wildmere/Mathematics/Base/Cast.h>
#include <Wildmere/Mathematics/Miscellaneous/GridPath.h>
#include <Wildmere/Mathematics/Miscellaneous/NormalCompression.h>
#include <Wildmere/Mathematics/Miscellaneous/Outlines.h>
#include <Wildmere/Mathematics/Miscellaneous/QuadMaps.h>
#include <Wildmere/Mathematics/Miscellaneous/RandomDirection.h>
#include <Wildmere/Mathematics/Shapes/Polytopes.h>

namespace wm::test
{
namespace
{
using Double2 = Vector2<double>;
using Double3 = Vector3<double>;

template <class V, class Scale>
concept Scalable = requires(V vector, Scale scale) { vector / scale; };
static_assert(Scalable<Int2, int> && Scalable<Float2, int> && !Scalable<Int2, float>);

TEST(Cast, TakesAnIntegerVectorToFractions)
{
    EXPECT_EQ(Cast<float>(Int2{3, 5}) / 2, (Float2{1.5f, 2.5f}));
}

TEST(Cast, ReachesEveryNumberAndKeepsTheRest)
{
    const Polyhedron3<double> solid{{{0.1, 2, 3}}, {{16777217, 1, 2}}};
    EXPECT_EQ(Cast<float>(solid), (Polyhedron3<float>{{{0.1f, 2, 3}}, {{16777217, 1, 2}}}));
    const std::array balls{std::optional(Capsule3<float>{{{1, 2, 3}, {4, 5, 6}}, 7}), std::optional<Capsule3<float>>()};
    EXPECT_EQ(Cast<double>(std::span<const std::optional<Capsule3<float>>>(balls)),
              (std::vector<std::optional<Capsule3<double>>>{{{{{1, 2, 3}, {4, 5, 6}}, 7}}, std::nullopt}));
}

TEST(CompleteBasis, IsARotationThatEndsInTheVector)
{
    Dice dice;
    for (int trial = 0; trial < 100; ++trial)
    {
        const Double3 z = trial < 2 ? Double3{0, 0, 2.0 * trial - 1} : dice.Direction<3>();
        const auto [x, y, last] = CompleteBasis(z).columns;
        EXPECT_EQ(last, z);
        EXPECT_TRUE(IsWithin(Cross(x, y), z, 1e-14) && IsWithin(Cross(y, z), x, 1e-14) &&
                    IsWithin(Cross(z, x), y, 1e-14));
    }
}

TEST(FindCheapestPath, CostsWhatRelaxingEveryMoveGives)
{
    constexpr int side = 7;
    constexpr double blocked = std::numeric_limits<double>::infinity();
    Dice dice;
    int found = 0;
    for (int trial = 0; trial < 20; ++trial)
    {
        std::vector<double> ground(side * (side + 1));
        for (double& price : ground)
            price = dice.Below(5) < 2 ? blocked : static_cast<double>(dice.Below(9));
        const auto place = [](const Int2& cell) {
            return static_cast<std::size_t>(std::int64_t{side} * cell.y + cell.x);
        };
        const auto cost = [&](const Int2& from, const Int2& to) {
            const int apart = Dot(to - from, to - from);
            return apart == 1 || apart == 2 ? apart * ground[place(to)] : blocked;
        };
        std::vector<double> least(ground.size(), blocked);
        least[0] = 0;
        for (int i = 0; i < 20 * 56 * 56; ++i)
        {
            const Int2 from{i % 56 % side, i % 56 / side};
            const Int2 to{i / 56 % 56 % side, i / 56 % 56 / side};
            least[place(to)] = std::min(least[place(to)], least[place(from)] + cost(from, to));
        }
        const std::optional<GridPath> path = FindCheapestPath({side, side + 1}, {0, 0}, {side - 1, side}, cost);
        ASSERT_EQ(path ? path->cost : blocked, least.back());
        if (!path)
            continue;
        ++found;
        double sum = 0;
        for (std::size_t i = 1; i < path->cells.size(); ++i)
            sum += cost(path->cells[i - 1], path->cells[i]);
        EXPECT_TRUE(sum == path->cost && path->cells.front() == Int2() && place(path->cells.back()) == 55);
    }
    EXPECT_TRUE(found > 3 && found < 20);
    const auto negative = [](const Int2&, const Int2&) { return -1.0; };
    EXPECT_EQ(FindCheapestPath({2, 2}, {1, 1}, {1, 1}, negative)->cells.size(), 1);
    EXPECT_FALSE(FindCheapestPath({2, 2}, {0, 0}, {2, 0}, negative));
    EXPECT_THROW((void)FindCheapestPath({2, 2}, {0, 0}, {1, 0}, negative), Error);
}

TEST(CompressNormal, KeepsItsBoundAndItsCodes)
{
    Dice dice;
    double worst = 0;
    for (int trial = 0; trial < 20000; ++trial)
    {
        const Double3 normal = dice.Direction<3>();
        const Float3 back = DecompressNormal(CompressNormal(Cast<float>(normal * std::pow(10, dice.Between(-30, 30)))));
        worst = std::max(worst, Length(Cast<double>(back) - normal));
    }
    EXPECT_LT(worst, Degrees(0.65));
    for (const Float3& axis : Matrix3<float>().columns)
        EXPECT_TRUE(DecompressNormal(CompressNormal(axis)) == axis && DecompressNormal(CompressNormal(-axis)) == -axis);
    EXPECT_EQ(CompressNormal({}), 0x7F7F);
    EXPECT_EQ(CompressNormal({std::nanf(""), 1, 0}), 0x7F7F);
    EXPECT_EQ(CompressNormal({10, -17, 100}), 0x6E89);
    EXPECT_EQ(CompressNormal({10, -17, -100}), 0x0AED);
    EXPECT_FLOAT_EQ(Length(DecompressNormal(0xFFFF)), 1);
}

TEST(MakeRandomDirection, HasTheMomentsOfAnEvenSphere)
{
    Dice dice;
    constexpr int count = 20000;
    Double3 moments;
    for (int trial = 0; trial < count; ++trial)
    {
        const GVector direction = MakeRandomDirection(5, [&] { return dice.Between(0, 1); });
        ASSERT_NEAR(Length(direction), 1, 1e-14);
        moments += Double3{direction[0], direction[1] * direction[2], std::pow(direction[4], 4)} / count;
    }
    EXPECT_TRUE(IsWithin(moments, {0, 0, 3.0 / (5 * 7)}, 0.008));
    EXPECT_EQ(MakeRandomDirection(2, [] { return 0.0; }), GVector({1, 0}));
    EXPECT_EQ(MakeRandomDirection(0, [] { return 0.5; }), GVector());
}

TEST(ProjectOutline, RaysThroughItGrazeTheEllipsoid)
{
    Dice dice;
    for (int trial = 0; trial < 100; ++trial)
    {
        const Similarity<3> place = dice.Placement<3>();
        const Ellipsoid3<double> ellipsoid{place(dice.Point<3>(3) + Double3{0, 0, 6}),
                                           (dice.Point<3>() + Double3{1.1, 1.1, 1.1}) * place.scale,
                                           dice.Rotation<3>()};
        const auto plane = Plane3<double>::FromNormal(place.rotation.columns[2] * dice.Between(-1, 1),
                                                      place({0, 0, dice.Between(1, 20)}));
        const Ellipse3<double> outline = ProjectOutline(ellipsoid, place({}), plane).value();
        const auto toSphere = [&](const Double3& point) {
            const Double3 local = Transpose(ellipsoid.axes) * (point - ellipsoid.center);
            return Double3{local.x / ellipsoid.extents.x, local.y / ellipsoid.extents.y, local.z / ellipsoid.extents.z};
        };
        for (int angle = 0; angle < 7; ++angle)
        {
            const Double3 point = outline.center + outline.axes[0] * (outline.extents.x * std::cos(angle)) +
                                  outline.axes[1] * (outline.extents.y * std::sin(angle));
            EXPECT_NEAR(plane.DistanceTo(point), 0, 1e-11 * place.scale);
            EXPECT_NEAR(Length(Cross(toSphere(place({})), Normalize(toSphere(point) - toSphere(place({}))))), 1, 1e-9);
        }
        EXPECT_FALSE(ProjectOutline(ellipsoid, ellipsoid.center, plane));
    }
    const Ellipsoid3<float> ball{{0, 5, 0}, {3, 3, 3}};
    EXPECT_TRUE(IsWithin(ProjectOutline(ball, {}, {{0, 1, 0}, 8})->extents, {6, 6}, 1e-6));
    EXPECT_EQ(ProjectOutline<float>({{0, 5, 0}}, {}, {{0, 1, 0}, 8})->extents, Float2());
    EXPECT_FALSE(ProjectOutline(ball, {}, {{0, 1, 0}, -8}));
    EXPECT_FALSE(ProjectOutline(ball, {9, 2, 0}, {{0, 1, 0}, 8}));
}

TEST(FindCommonTangents, TouchBothAndAreAsManyAsTheCirclesAllow)
{
    Dice dice;
    for (int trial = 0; trial < 200; ++trial)
    {
        const Similarity<2> place = dice.Placement<2>();
        const Circle2<double> a{place(dice.Point<2>()), dice.Between(0, 1) * place.scale};
        const Circle2<double> b{place(dice.Point<2>()), dice.Between(0, 1) * place.scale};
        const double apart = Length(b.center - a.center);
        const std::vector<Line2<double>> tangents = FindCommonTangents(a, b);
        ASSERT_EQ(tangents.size(), apart > a.radius + b.radius ? 4 : (apart > std::abs(a.radius - b.radius) ? 2 : 0));
        for (std::size_t i = 0; i < tangents.size(); ++i)
        {
            const auto [origin, direction] = tangents[i];
            const double side = Cross(direction, a.center - origin) / a.radius;
            EXPECT_NEAR(side, i % 2 == 0 ? -1 : 1, 1e-10);
            EXPECT_NEAR(Length(origin - a.center), a.radius, 1e-12 * place.scale);
            EXPECT_NEAR(Cross(direction, b.center - origin), (i < 2 ? side : -side) * b.radius, 1e-10 * place.scale);
        }
    }
    const auto count = [](float first, float apart, float second) {
        return FindCommonTangents<float>({{}, first}, {{apart, 0}, second}).size();
    };
    EXPECT_EQ(
        (std::vector{count(1, 3, 2), count(1, 1, 2), count(1, 0, 1), count(0, 3, 2), count(2, 2, 0), count(0, 3, 0)}),
        (std::vector<std::size_t>{3, 1, 0, 2, 1, 1}));
}

Quad2<double> RollQuad(Dice& dice, const Similarity<2>& place)
{
    Quad2<double> quad;
    double angle = 0;
    const double way = dice.Below(2) == 0 ? 1 : -1;
    for (Double2& corner : quad.vertices)
    {
        angle += way * dice.Between(0.2, 2);
        corner = place({2 * std::cos(angle / 1.3), std::sin(angle / 1.3)});
    }
    return quad;
}

TEST(MapQuadToQuad, KeepsDiagonalsInPerspectiveAndWeightsWhenBilinear)
{
    Dice dice;
    for (int trial = 0; trial < 200; ++trial)
    {
        const Similarity<2> place = dice.Placement<2>();
        const Quad2<double> from = RollQuad(dice, dice.Placement<2>());
        const Quad2<double> to = RollQuad(dice, place);
        const double slack = 1e-8 * place.scale;
        const Matrix3<double> map = MakePerspectiveMap(from, to).value();
        for (std::size_t i = 0; i < 4; ++i)
        {
            const Double3 mapped = map * Double3{from.vertices[i].x, from.vertices[i].y, 1};
            EXPECT_TRUE(mapped.z > 0 && IsWithin(Double2{mapped.x, mapped.y} / mapped.z, to.vertices[i], slack));
        }
        const auto crossing = [](const Quad2<double>& quad) {
            const auto& [a, b, c, d] = quad.vertices;
            return a + (c - a) * (Cross(b - a, d - b) / Cross(c - a, d - b));
        };
        EXPECT_TRUE(IsWithin(MapQuadToQuad(from, to, crossing(from)).value(), crossing(to), slack));
        const auto blend = [u = dice.Between(0, 1), v = dice.Between(0, 1)](const Quad2<double>& quad) {
            const auto& [a, b, c, d] = quad.vertices;
            return (a * (1 - u) + b * u) * (1 - v) + (d * (1 - u) + c * u) * v;
        };
        EXPECT_TRUE(IsWithin(MapQuadToQuad(from, to, blend(from), QuadMapping::Bilinear).value(), blend(to), slack));
    }
}

TEST(MapQuadToQuad, GivesNothingForFlatAndDentedQuadsOrBeyondTheHorizon)
{
    const Quad2<float> road{{{{-2, 0}, {2, 0}, {1, 1}, {-1, 1}}}};
    for (const QuadMapping mapping : {QuadMapping::Perspective, QuadMapping::Bilinear})
    {
        EXPECT_EQ(MapQuadToQuad<float>({}, {}, {3, -4}, mapping), (Float2{3, -4}));
        EXPECT_FALSE(MapQuadToQuad<float>(road, {}, {0, 2}, mapping));
        for (const Float2& third : {Float2{0.5f, 0.5f}, Float2{0.2f, 0.2f}, Float2{1, 0}, Float2{-1, 3}})
            EXPECT_FALSE(MapQuadToQuad<float>({{{{0, 0}, {1, 0}, third, {0, 1}}}}, road, {}, mapping));
    }
    EXPECT_FALSE(MakePerspectiveMap<float>({std::array<Float2, 4>()}, road));
}
} // namespace
} // namespace wm::test
