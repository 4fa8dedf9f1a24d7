#include "Samples.h"

#include <Wildmere/Mathematics/Containment/Bounding.h>
#include <Wildmere/Mathematics/Containment/Contains.h>
#include <Wildmere/Mathematics/Containment/MinimumBounds.h>
#include <Wildmere/Mathematics/Containment/Separation.h>
#include <Wildmere/Mathematics/Containment/SimplexSpheres.h>

namespace wm::test
{
namespace
{
/// What `find` gives, after checking that it contains the points, and does so in float too.
template <std::size_t Size, class Find>
auto FindContaining(const Samples<Size>& points, const Find& find)
{
    const auto floats = Cast<float>(points);
    const auto shape = find(points).value();
    const auto narrow = find(floats).value();
    for (std::size_t i = 0; i < points.size(); ++i)
        EXPECT_TRUE(Contains(shape, points[i]) && Contains(narrow, floats[i]));
    return std::pair{shape, Cast<double>(narrow)};
}

/// Tries the centre of every two, three and four points.
double FindLeastRadius(const Samples<3>& points)
{
    double least = gInfinity;
    const auto consider = [&](const P3& center) {
        double radius = 0;
        for (const P3& point : points)
            radius = std::max(radius, Length(point - center));
        least = std::min(least, radius);
    };
    for (std::size_t i = 0; i < points.size(); ++i)
    {
        for (std::size_t j = 0; j <= i; ++j)
        {
            consider((points[i] + points[j]) / 2);
            for (std::size_t k = 0; k < j; ++k)
            {
                consider(Circumscribe(Triangle3<double>{{points[i], points[j], points[k]}})
                             .value_or(Circle3<double>{})
                             .center);
                for (std::size_t l = 0; l < k; ++l)
                    consider(Circumscribe(Tetrahedron3<double>{{points[i], points[j], points[k], points[l]}})
                                 .value_or(Sphere3<double>{})
                                 .center);
            }
        }
    }
    return least;
}

TEST(MinimumSpheres, MatchEveryChoiceOfSupport)
{
    Dice dice;
    for (int trial = 0; trial < 210; ++trial)
    {
        Samples<3> points = AwkwardPoints<3>(dice, trial, 1 + trial % 9);
        const auto place = dice.Placement<3>();
        const auto [sphere, narrow] =
            FindContaining(Place(place, points), [](const auto& all) { return FindMinimumSphere(all); });
        EXPECT_NEAR(sphere.radius / place.scale, FindLeastRadius(points), 1e-12) << trial;
        EXPECT_NEAR(narrow.radius, sphere.radius, 1e-5 * place.scale);

        const auto flat = dice.Placement<2>();
        Samples<2> shadows;
        for (P3& point : points)
        {
            point.z = 0;
            shadows.push_back(flat({point.x, point.y}));
        }
        const auto circle = FindContaining(shadows, [](const auto& all) { return FindMinimumCircle(all); }).first;
        EXPECT_NEAR(circle.radius / flat.scale, FindLeastRadius(points), 1e-12) << trial;
    }
}

TEST(MinimumSpheres, BearManyPointsThatAreOnOneOrNearly)
{
    Dice dice;
    for (int trial = 0; trial < 32; ++trial)
    {
        const auto place = dice.Placement<3>();
        const double noise = std::pow(10.0, -2 - trial / 2);
        Samples<3> points = AwkwardPoints<3>(dice, trial % 2 == 0 ? 1 : 5, 500);
        for (P3& point : points)
            point += dice.Point<3>(noise);
        EXPECT_NEAR(FindMinimumSphere(Place(place, points))->radius / place.scale, 1, 2 * noise + 1e-12) << trial;
    }
}

/// Of the box that has these axes: the product of its extents.
template <std::size_t Size>
double MeasureAlong(const Samples<Size>& points, const Matrix<double, Size>& axes)
{
    return Product(BoundByAxisAlignedBox(Place<Size>({Transpose(axes)}, points))->ToBox().extents);
}

TEST(MinimumBoxes, MatchEveryChoiceOfSideInThePlane)
{
    Dice dice;
    for (int trial = 0; trial < 84; ++trial)
    {
        const Samples<2> points = AwkwardPoints<2>(dice, trial, 1 + trial % 12);
        double least = MeasureAlong<2>(points, {});
        for (const P2& a : points)
        {
            for (const P2& b : points)
            {
                if (const P2 side = Normalize(b - a); a.x < b.x)
                    least =
                        std::min(least, MeasureAlong(points, Matrix2<double>::FromColumns(side, Perpendicular(side))));
            }
        }
        const auto place = dice.Placement<2>();
        const auto [box, narrow] =
            FindContaining(Place(place, points), [](const auto& all) { return FindMinimumBox(all); });
        EXPECT_NEAR(Product(box.extents / place.scale), least, 1e-12) << trial;
        EXPECT_NEAR(Product(narrow.extents / place.scale), least, 1e-4) << trial;
    }
}

TEST(MinimumBoxes, PutARegularTetrahedronInItsCube)
{
    Dice dice;
    for (int trial = 0; trial < 5; ++trial)
    {
        const auto place = dice.Placement<3>();
        const auto points = Place(place, {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}, {0, 0, 0}});
        const auto [box, narrow] = FindContaining(points, [](const auto& all) { return FindMinimumBox(all); });
        EXPECT_TRUE(IsWithin(box.extents / place.scale, {1, 1, 1}, 1e-8));
        EXPECT_TRUE(IsWithin(narrow.extents / place.scale, {1, 1, 1}, 1e-4));
    }
}

TEST(MinimumBoxes, BeatARandomDescentThroughRotations)
{
    Dice dice;
    for (int trial = 0; trial < 15; ++trial)
    {
        const Samples<3> points = AwkwardPoints<3>(dice, trial % 3, 4 + trial / 2);
        Matrix3<double> best;
        double least = gInfinity;
        for (int step = 0; step < 900; ++step)
        {
            const auto [x, y, z] = dice.Point<3>(0.3 * std::pow(0.99, step - 300));
            const Matrix3<double> turn =
                CompleteBasis(Normalize(P3{x, y, 1})) *
                Matrix3<double>::FromColumns({std::cos(z), std::sin(z), 0}, {-std::sin(z), std::cos(z), 0}, {0, 0, 1});
            const Matrix3<double> axes = step < 300 ? dice.Rotation<3>() : best * turn;
            if (const double volume = MeasureAlong(points, axes); volume < least)
            {
                least = volume;
                best = axes;
            }
        }
        const auto place = dice.Placement<3>();
        const auto box =
            FindContaining(Place(place, points), [](const auto& all) { return FindMinimumBox(all); }).first;
        EXPECT_LE(Product(box.extents / place.scale), least + 1e-9) << trial;
    }
}

TEST(MinimumBoxes, FitAHullWithTooManyEdgesToTry)
{
    Dice dice;
    const auto place = dice.Placement<3>();
    Samples<3> points;
    for (int i = 0; i < 600; ++i) // a prism on a half ellipse
    {
        const double angle = gTurn / 2 * (i % 300) / 299;
        points.push_back(place({3 * std::cos(angle), 2 * std::sin(angle), i < 300 ? 0.0 : 8.0}));
    }
    EXPECT_NEAR(Product(FindMinimumBox(points)->extents / place.scale), 3 * 1 * 4, 1e-3);
}

TEST(MinimumBoxes, GiveFlatPointsTheirLeastRectangle)
{
    Dice dice;
    for (int trial = 0; trial < 14; ++trial)
    {
        const Samples<2> flat = AwkwardPoints<2>(dice, trial, 9);
        const auto place = trial < 7 ? Similarity<3>{} : dice.Placement<3>();
        Samples<3> points;
        for (const P2& point : flat)
            points.push_back(place({point.x, point.y, 0}));
        const auto [x, y, z] = FindMinimumBox(points)->extents / place.scale;
        EXPECT_LT(std::min({x, y, z}), 1e-13) << trial;
        EXPECT_NEAR(x * y + y * z + z * x, Product(FindMinimumBox(flat)->extents), 1e-5) << trial;
    }
}

/// Of the ellipsoid of these proportions that just holds the points: the product of its extents.
template <std::size_t Size>
double MeasureEllipsoid(const Samples<Size>& points, const Vector<double, Size>& proportions)
{
    const auto shrink = detail::MakeVector<double, Size>([&](std::size_t i) { return 1 / proportions[i]; });
    double scale = 0;
    for (const auto& point : points)
        scale = std::max(scale, Length(Stretched(point, shrink)));
    return Product(proportions * scale);
}

template <std::size_t Size, class Find>
void CheckMinimumEllipsoid(const Find& find)
{
    Dice dice;
    for (int trial = 0; trial < 56; ++trial)
    {
        const auto place = dice.Placement<Size>();
        const Samples<Size> points = AwkwardPoints<Size>(dice, trial, 1 + trial % 15);
        const auto [ellipsoid, narrow] = FindContaining(Place(place, points), [&](const auto& all) {
            using Real = std::remove_cvref_t<decltype(all[0].x)>;
            return find(all, Cast<Real>(place.offset), Cast<Real>(place.rotation));
        });
        EXPECT_EQ(ellipsoid.center, place.offset);
        const auto extents = ellipsoid.extents / place.scale;
        EXPECT_LT(Length(extents), 3.01);
        EXPECT_NEAR(Product(narrow.extents / place.scale), Product(extents), 1e-3);
        // The problem is convex, so what no change of proportions improves is the least.
        for (int i = 0; i < 40; ++i)
        {
            const auto other = extents + Stretched(extents, dice.Point<Size>(i % 2 == 0 ? 1e-3 : 0.5));
            if (Product(other) > 0)
            {
                EXPECT_GT(MeasureEllipsoid(points, other), Product(extents) - 1e-7) << trial;
            }
        }
    }
}

TEST(MinimumEllipsoids, BeatAllOtherProportions)
{
    CheckMinimumEllipsoid<2>([](const auto&... arguments) { return FindMinimumEllipse(arguments...); });
    CheckMinimumEllipsoid<3>([](const auto&... arguments) { return FindMinimumEllipsoid(arguments...); });
    EXPECT_TRUE(IsWithin(FindMinimumEllipse(Samples<2>{{3, -1}}, {}, {})->extents, P2{3, 1} * std::sqrt(2), 1e-14));
    EXPECT_TRUE(IsWithin(FindMinimumEllipsoid(Samples<3>{{3, 0, 0}, {0, 0, -2}}, {}, {})->extents, {3, 0, 2}, 1e-14));
}

TEST(MinimumBounds, RefuseWhatIsEmptyOrNotFinite)
{
    for (const double bad : {gNaN, gInfinity, 1.7e308})
    {
        const Samples<2> flat{{1, 2}, {bad, bad}, {-bad, -bad}, {0, bad}};
        const Samples<3> solid{{1, 2, 3}, {bad, bad, bad}, {-bad, -bad, -bad}, {0, bad, 0}, {bad, 0, 0}};
        EXPECT_FALSE(FindMinimumCircle(flat) || FindMinimumSphere(solid));
        EXPECT_EQ(FindMinimumBox(flat).has_value(), std::isfinite(bad));
        EXPECT_EQ(FindMinimumBox(solid).has_value(), std::isfinite(bad));
        EXPECT_FALSE(FindMinimumEllipse(flat, {}, {}) || FindMinimumEllipsoid(solid, {}, {}));
        EXPECT_FALSE(FindSeparatingLine(flat, flat) || FindSeparatingPlane(solid, solid));
    }
    EXPECT_FALSE(FindMinimumEllipse(CubeCorners<2>(), {gNaN}, {}));
    EXPECT_FALSE(FindMinimumCircle(Samples<2>{}) || FindMinimumBox(Samples<3>{}) ||
                 FindSeparatingLine({}, CubeCorners<2>()));
}

/// Points from `from` onwards along `side` times x, which include a patch across the x axis there.
template <std::size_t Size>
Samples<Size> MakeWall(Dice& dice, double from, double side)
{
    Samples<Size> points = CubeCorners<Size>();
    for (auto& point : points)
        point = point * dice.Between(0.5, 1) + dice.Point<Size>(0.2);
    for (std::size_t i = 0; i < points.size(); ++i)
        points[i].x = side * (from + (i % 2 == 0 ? 0 : dice.Between(0, 3)));
    return points;
}

TEST(Separation, RunsDownTheMiddleOfTheGap)
{
    Dice dice;
    for (int trial = 0; trial < 100; ++trial)
    {
        const double half = std::array{1.0, 1e-3, 1e-6, -1e-6, -0.1}[static_cast<std::size_t>(trial % 5)];
        const auto flat = dice.Placement<2>();
        const auto left = Place(flat, MakeWall<2>(dice, half, -1));
        const auto right = Place(flat, MakeWall<2>(dice, half, 1));
        const auto place = dice.Placement<3>();
        const auto behind = Place(place, MakeWall<3>(dice, half, -1));
        const auto ahead = Place(place, MakeWall<3>(dice, half, 1));
        const auto line = FindSeparatingLine(left, right);
        const auto plane = FindSeparatingPlane(behind, ahead);
        ASSERT_EQ(line.has_value(), half > 0) << trial;
        ASSERT_EQ(plane.has_value(), half > 0) << trial;
        if (half < 0)
            continue;
        EXPECT_TRUE(IsWithin(line->direction, flat.rotation.columns[1], 1e-7));
        EXPECT_NEAR(Cross(line->direction, flat.offset - line->origin) / flat.scale, 0, 1e-7);
        EXPECT_TRUE(IsWithin(plane->normal, place.rotation.columns[0], 1e-7));
        EXPECT_NEAR(plane->DistanceTo(place.offset) / place.scale, 0, 1e-7);
        EXPECT_TRUE(half < 1e-4 || (FindSeparatingLine(Cast<float>(left), Cast<float>(right)) &&
                                    FindSeparatingPlane(Cast<float>(behind), Cast<float>(ahead))));
    }
    EXPECT_FALSE(FindSeparatingLine(CubeCorners<2>(), Samples<2>{{1, 0}, {2, 0}})) << "they touch";
    EXPECT_FALSE(FindSeparatingPlane(CubeCorners<3>(), Samples<3>(1))) << "one is within the other";
    EXPECT_EQ(FindSeparatingPlane(Samples<3>(2), Samples<3>{{0, 0, 2}}), (Plane3<double>{{0, 0, 1}, 1}));
}
} // namespace
} // namespace wm::test
