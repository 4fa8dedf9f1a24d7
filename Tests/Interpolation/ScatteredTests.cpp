#include <Wildmere/Mathematics/Interpolation/ScatteredInterpolators.h>

#include "Fields.h"

namespace wm::test
{
namespace
{
using Quadratic = QuadraticInterpolator2<double>;
using OnSphere = SphereInterpolator<double>;

/// Over the box from -1 to 1.
template <std::size_t Size>
std::vector<Vector<double, Size>> MakeLattice(std::size_t side)
{
    std::vector<Vector<double, Size>> points(Size == 2 ? side * side : side * side * side);
    for (std::size_t i = 0; i < points.size(); ++i)
    {
        for (std::size_t axis = 0, rest = i; axis < Size; ++axis, rest /= side)
            points[i][axis] = 2 * static_cast<double>(rest % side) / static_cast<double>(side - 1) - 1;
    }
    return points;
}

/// Evenly, on a spiral.
std::vector<Point3> CoverSphere(std::size_t count)
{
    std::vector<Point3> points(count);
    for (std::size_t i = 0; i < count; ++i)
    {
        const double z = (2 * static_cast<double>(i) + 1) / static_cast<double>(count) - 1;
        const double angle = 2.399963 * static_cast<double>(i);
        points[i] = {std::sqrt(1 - z * z) * std::cos(angle), std::sqrt(1 - z * z) * std::sin(angle), z};
    }
    return points;
}

/// Halves a path towards where `measure` changes most, so that it closes in on any jump. Returns the change there.
double FindJump(const std::function<Point2(double)>& measure)
{
    double worst = 0.0;
    for (int part = 0; part < 40; ++part)
    {
        Point2 ends{part / 40.0, (part + 1) / 40.0};
        std::array<Point2, 2> values{measure(ends.x), measure(ends.y)};
        for (int halving = 0; halving < 32; ++halving)
        {
            const Point2 middle = measure((ends.x + ends.y) / 2);
            const std::size_t calmer = Length(middle - values[0]) < Length(middle - values[1]) ? 0 : 1;
            ends[calmer] = (ends.x + ends.y) / 2;
            values[calmer] = middle;
        }
        worst = std::max(worst, Length(values[1] - values[0]));
    }
    return worst;
}

/// A turned lattice has simplices that are flat but for rounding.
template <class Real, std::size_t Size>
void ExpectLinearHolds(double slack)
{
    using Point = Vector<double, Size>;
    Dice dice(Size);
    for (int trial = 0; trial < 6; ++trial)
    {
        const auto points = trial % 2 == 0 ? Scatter<Size>(dice, 60) : MakeLattice<Size>(5);
        const auto placement = dice.Placement<Size>();
        const auto placed = Cast<Real>(Map(points, placement));
        const auto values = Cast<Real>(RollValues(dice, points.size()));
        const Point slope = dice.Point<Size>();
        const LinearInterpolator<Real, Size> rough(placed, values);
        const LinearInterpolator<Real, Size> plane(
            placed, Cast<Real>(Map(points, [&](const Point& p) { return 2 + Dot(slope, p); })));
        for (std::size_t i = 0; i < points.size(); ++i)
        {
            const Point p = dice.Point<Size>(0.99);
            const auto at = Cast<Real>(placement(p));
            ASSERT_NEAR(rough.Evaluate(placed[i]).value(), values[i], slack);
            EXPECT_LE(std::abs(rough.Evaluate(at).value()), 1.0);
            const auto found = Cast<double>(plane.Differentiate(at).value());
            EXPECT_NEAR(found.value, 2 + Dot(slope, p), slack);
            EXPECT_TRUE(IsWithin(found.gradient * placement.scale, placement.rotation * slope, 100 * slack));
            EXPECT_EQ(found.hessian(0, 0), 0.0);
            EXPECT_FALSE(plane.Evaluate(Cast<Real>(placement(Normalize(p) * 1.8))));
        }
    }
}

TEST(ScatteredInterpolation, LinearPassesThroughItsValuesAndReproducesPlanes)
{
    ExpectLinearHolds<double, 2>(1e-11);
    ExpectLinearHolds<double, 3>(1e-11);
    ExpectLinearHolds<float, 2>(1e-5);
    ExpectLinearHolds<float, 3>(1e-5);
}

TEST(ScatteredInterpolation, QuadraticReproducesQuadraticsWithOrWithoutGradients)
{
    Dice dice;
    const auto exact = [](const Point2& p) { return 1 + p.x - 2 * p.y + p.x * p.x + 3 * p.x * p.y - p.y * p.y; };
    for (int trial = 0; trial < 12; ++trial)
    {
        const auto points = trial % 2 == 0 ? Scatter<2>(dice, 60) : MakeLattice<2>(6);
        const auto placement = dice.Placement<2>();
        const auto gradient = [&](const Point2& p) {
            return placement.rotation * Point2{1 + 2 * p.x + 3 * p.y, -2 + 3 * p.x - 2 * p.y} / placement.scale;
        };
        const auto placed = Map(points, placement);
        const Quadratic given(placed, Map(points, exact), Map(points, gradient));
        const Quadratic estimated(placed, Map(points, exact));
        const QuadraticInterpolator2<float> narrow(Cast<float>(placed), Cast<float>(Map(points, exact)));
        for (const Point2& site : points)
        {
            for (const Point2& p : {site, dice.Point<2>(0.99)})
            {
                const auto found = given.Differentiate(placement(p)).value();
                EXPECT_NEAR(found.value, exact(p), 1e-10);
                EXPECT_TRUE(IsWithin(found.gradient, gradient(p), 1e-8 / placement.scale));
                EXPECT_NEAR(Determinant(found.hessian) * std::pow(placement.scale, 4), -13.0, 1e-3);
                EXPECT_NEAR(estimated.Evaluate(placement(p)).value(), exact(p), 1e-8);
                EXPECT_NEAR(narrow.Evaluate(Cast<float>(placement(p))).value(), exact(p), 1e-4);
            }
        }
    }
}

TEST(ScatteredInterpolation, QuadraticMeetsItsDataAndIsC1)
{
    Dice dice;
    const auto points = Scatter<2>(dice, 30);
    const auto values = RollValues(dice, 30);
    const auto gradients = Scatter<2>(dice, 30);
    const Quadratic quadratic(points, values, gradients);
    const auto at = [&](const Point2& p) { return quadratic.Differentiate(p).value(); };
    for (std::size_t i = 0; i < points.size(); ++i)
    {
        EXPECT_NEAR(at(points[i]).value, values[i], 1e-12);
        EXPECT_TRUE(IsWithin(at(points[i]).gradient, gradients[i], 1e-9));
        const Point2 p = dice.Point<2>(0.99);
        const Point2 step = dice.Direction<2>() * 1e-7;
        ExpectDifferencesAgree(at(p - step), at(p), at(p + step), step);
    }
    const auto path = [](double t) { return Point2{std::cos(6 * t), std::sin(6 * t)} * 0.7; };
    EXPECT_LT(FindJump([&](double t) { return Point2{at(path(t)).value, 0}; }), 1e-8);
    EXPECT_LT(FindJump([&](double t) { return at(path(t)).gradient; }), 1e-6);

    const LinearInterpolator2<double> linear(points, values);
    EXPECT_LT(FindJump([&](double t) { return Point2{linear.Evaluate(path(t)).value(), 0}; }), 1e-8);
    EXPECT_GT(FindJump([&](double t) { return linear.Differentiate(path(t)).value().gradient; }), 1.0);
}

TEST(ScatteredInterpolation, ConvergesAtItsOrder)
{
    const auto wave = [](const Point2& p) { return std::sin(2 * p.x + p.y); };
    const auto swell = [](const Point3& p) { return std::sin(2 * p.x + p.y) * p.z; };
    std::array<Point3, 2> errors{};
    for (std::size_t level = 0; level < 2; ++level)
    {
        Dice dice;
        const auto points = Map(MakeLattice<2>(1 + (12U << level)),
                                [&](const Point2& p) { return p + dice.Point<2>(0.04 / (1U << level)); });
        const auto directions = CoverSphere(400U << 2 * level);
        const LinearInterpolator2<double> linear(points, Map(points, wave));
        const Quadratic quadratic(points, Map(points, wave));
        const OnSphere sphere(directions, Map(directions, swell));
        for (int trial = 0; trial < 500; ++trial)
        {
            const Point2 p = dice.Point<2>(0.7);
            const Point3 d = dice.Direction<3>();
            errors[level] += Point3{std::abs(linear.Evaluate(p).value() - wave(p)),
                                    std::abs(quadratic.Evaluate(p).value() - wave(p)),
                                    std::abs(sphere.Evaluate(d).value() - swell(d))};
        }
    }
    EXPECT_NEAR(std::log2(errors[0].x / errors[1].x), 2.0, 0.3);
    EXPECT_NEAR(std::log2(errors[0].y / errors[1].y), 3.0, 0.4);
    EXPECT_NEAR(std::log2(errors[0].z / errors[1].z), 3.0, 0.4);
}

TEST(ScatteredInterpolation, AVectorFieldReproducesAQuadraticWarp)
{
    Dice dice;
    const auto points = Scatter<2>(dice, 40);
    const auto warp = [](const Point2& p) { return Point2{p.x * p.y + 2 * p.y, p.x * p.x - p.y}; };
    const VectorFieldInterpolator2<double> field(points, Map(points, warp));
    const VectorFieldInterpolator2<float> narrow(Cast<float>(points), Cast<float>(Map(points, warp)));
    for (const Point2& p : Scatter<2>(dice, 40))
    {
        const auto found = field.Differentiate(p).value();
        EXPECT_TRUE(IsWithin(found.value, warp(p), 1e-10));
        EXPECT_TRUE(IsWithin(found.jacobian.columns[0], {p.y, 2 * p.x}, 1e-8));
        EXPECT_TRUE(IsWithin(found.jacobian.columns[1], {p.x + 2, -1}, 1e-8));
        EXPECT_TRUE(IsWithin(Cast<double>(narrow.Evaluate(Cast<float>(p)).value()), warp(p), 1e-5));
    }
    EXPECT_FALSE(field.Evaluate({1.01, 0}));
}

TEST(ScatteredInterpolation, PassesOverTheSliversOfATurnedGridOfFloats)
{
    Dice dice;
    int answers = 0;
    for (int trial = 0; trial < 40; ++trial)
    {
        const Similarity<2> place = dice.Placement<2>();
        const auto at = [&](double x, double y) { return Cast<float>(place({x, y})); };
        std::vector<Float2> points;
        std::vector<float> values;
        for (int y = 0; y < 4; ++y)
        {
            for (int x = 0; x < 10; ++x)
            {
                points.push_back(at(x, y));
                values.push_back(static_cast<float>(x * x));
            }
        }
        const LinearInterpolator2<float> linear(points, values);
        const QuadraticInterpolator2<float> quadratic(points, values);
        for (std::size_t i = 0; i < points.size(); ++i)
        {
            EXPECT_NEAR(linear.Evaluate(points[i]).value(), values[i], 1e-3);
            EXPECT_LT(Length(linear.Differentiate(points[i]).value().gradient) * place.scale, 17.1);
            const double x = dice.Between(0, 9);
            const double cell = std::floor(x);
            if (const std::optional<float> value = linear.Evaluate(at(x, 0))) // unless it was rounded outwards
            {
                ++answers;
                EXPECT_NEAR(*value, cell * cell + (2 * cell + 1) * (x - cell), 1e-2);
                EXPECT_NEAR(quadratic.Evaluate(at(x, 0)).value(), x * x, 0.25);
            }
        }
    }
    EXPECT_GT(answers, 400);
}

TEST(ScatteredInterpolation, TakesFewRepeatedAndCollinearPoints)
{
    const std::vector<Point2> three{{0, 0}, {1, 0}, {0, 1}, {1, 0}};
    const std::vector<double> values{0, 1, 4, 3};
    EXPECT_NEAR(LinearInterpolator2<double>(three, values).Evaluate({0.25, 0.5}).value(), 2.5, 1e-14);
    EXPECT_NEAR(Quadratic(three, values).Evaluate({0.25, 0.5}).value(), 2.5, 1e-13);
    EXPECT_FALSE(Quadratic(three, values).Evaluate({std::nan(""), 0}));
    EXPECT_FALSE(Quadratic({}, {}).Evaluate({}));
    EXPECT_FALSE(LinearInterpolator3<float>({}, {}).Evaluate({}));
    const std::vector<Point2> line{{0, 0}, {1, 1}, {2, 2}, {3, 3}};
    for (const auto& points : {line, Map(line, Dice().Placement<2>())})
        EXPECT_FALSE(Quadratic(points, values).Evaluate(points[1]));

    // Points on a circle cannot settle a quadratic, and their rounding must not be left to.
    std::vector<Float2> ring(12);
    for (unsigned i = 0; i < ring.size(); ++i)
        ring[i] = Cast<float>(Point2{std::cos(i * 0.5), std::sin(i * 0.5)});
    const QuadraticInterpolator2<float> dish(ring, Map(ring, [](const Float2& p) { return p.x * p.x * p.y; }));
    EXPECT_LT(std::abs(dish.Evaluate({0.1f, 0.2f}).value()), 1.0f);

    EXPECT_TRUE(ThrowsError([&] { Quadratic(three, values, std::span(line).first(2)); }, {"2 gradients", "4 points"}));
    EXPECT_TRUE(ThrowsError([&] { LinearInterpolator2<double>(three, {}); }, {"LinearInterpolator", "0 values"}));
    EXPECT_TRUE(ThrowsError([&] { VectorFieldInterpolator2<double>(three, {}); }, {"VectorField", "0 vectors"}));
}

TEST(SphereInterpolation, ReproducesQuadraticFormsOnAnyTriangles)
{
    Dice dice;
    const auto exact = [](const Point3& p) { return 2 + p.x * p.y - 3 * p.z * p.z; };
    const auto inSpace = [](const Point3& p) { return Point3{p.y, p.x, -6 * p.z}; };
    const std::vector<Point3> tetrahedron{{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    for (const auto& rays : {tetrahedron, Scatter<3>(dice, 100)})
    {
        const auto turn = dice.Rotation<3>();
        const auto units = Map(rays, [&](const Point3& p) { return Normalize(turn * p); });
        const auto directions = Map(units, [&](const Point3& p) { return p * dice.Placement<3>().scale; });
        const OnSphere sphere(directions, Map(units, exact), Map(units, inSpace));
        const SphereInterpolator<float> narrow(Cast<float>(directions), Cast<float>(Map(units, exact)),
                                               Cast<float>(Map(units, inSpace)));
        for (int trial = 0; trial < 100; ++trial)
        {
            const Point3 p = dice.Direction<3>();
            const Point3 along = Normalize(Cross(p, dice.Direction<3>()));
            const auto found = sphere.Differentiate(p * 7.0).value();
            EXPECT_NEAR(found.value, exact(p), 1e-11);
            EXPECT_TRUE(IsWithin(found.gradient, inSpace(p) - p * Dot(p, inSpace(p)), 1e-9));
            EXPECT_NEAR(Dot(along, found.hessian * along), 2 * (exact(along) - exact(p)), 1e-6);
            EXPECT_NEAR(narrow.Evaluate(Cast<float>(p)).value(), exact(p), 1e-5);
        }
    }
}

TEST(SphereInterpolation, MeetsItsValuesAndIsC1OverThePoles)
{
    Dice dice;
    const auto directions = Scatter<3>(dice, 30);
    const auto values = RollValues(dice, 30);
    const OnSphere sphere(directions, values);
    for (std::size_t i = 0; i < directions.size(); ++i)
        EXPECT_NEAR(sphere.Evaluate(directions[i]).value(), values[i], 1e-12);
    const auto at = [&](double t) { return sphere.Differentiate({std::cos(7 * t), 0, std::sin(7 * t)}).value(); };
    EXPECT_LT(FindJump([&](double t) { return Point2{at(t).value, 0}; }), 1e-8);
    EXPECT_LT(FindJump([&](double t) { return Point2{at(t).gradient.x, at(t).gradient.y}; }), 1e-6);
}

TEST(SphereInterpolation, CoversAHemisphereOfLatitudesAndLongitudes)
{
    Dice dice;
    for (int trial = 0; trial < 4; ++trial)
    {
        const auto turn = trial == 0 ? Matrix3<double>{} : dice.Rotation<3>();
        const auto point = [&](double latitude, double longitude) {
            const double up = latitude * std::numbers::pi / 12;
            const double round = longitude * std::numbers::pi / 12;
            return Cast<float>(turn *
                               Point3{std::cos(up) * std::cos(round), std::cos(up) * std::sin(round), std::sin(up)});
        };
        std::vector<Float3> directions(7 * 25); // The pole and the seam come more than once.
        for (unsigned i = 0; i < directions.size(); ++i)
            directions[i] = point(i % 7, i % 25);
        const SphereInterpolator<float> dome(directions, Map(directions, [](const Float3& p) { return p.x; }));
        for (const Float3& direction : directions)
        {
            EXPECT_NEAR(dome.Evaluate(direction).value(), direction.x, 1e-5);
            const Float3 p = point(std::max(0.0, dice.Between(-2, 6)), dice.Between(0, 24));
            EXPECT_NEAR(dome.Evaluate(p).value(), p.x, 0.005);
            EXPECT_FALSE(dome.Evaluate(point(dice.Between(-6, -0.01), dice.Between(0, 24))));
        }
    }
}

TEST(SphereInterpolation, TakesFewDirections)
{
    std::vector<Point3> directions{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const std::vector<double> values{5, 5, 5};
    const OnSphere octant(directions, values);
    EXPECT_EQ(octant.Evaluate({1, 2, 3}), 5.0);
    EXPECT_FALSE(octant.Evaluate({-1, -2, -3}));
    EXPECT_FALSE(octant.Evaluate({}));
    EXPECT_FALSE(OnSphere({}, {}).Evaluate({1, 0, 0}));
    directions[2] = {-1, -1, 0};
    EXPECT_FALSE(OnSphere(directions, values).Evaluate({1, 0, 0}));
    directions[2] = {};
    EXPECT_TRUE(ThrowsError([&] { OnSphere(directions, values); }, {"SphereInterpolator", "direction 2 is zero"}));
}
} // namespace
} // namespace wm::test
