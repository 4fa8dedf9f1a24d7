#include <Wildmere/Mathematics/Interpolation/ThinPlateSpline.h>

#include "Fields.h"

#include <limits>

namespace wm::test
{
namespace
{
using Plate = ThinPlateSpline2<double>;
constexpr double gInfinity = std::numeric_limits<double>::infinity();

template <std::size_t Size>
void ExpectPlateHolds()
{
    using Point = Vector<double, Size>;
    using Spline = ThinPlateSpline<double, Size>;
    Dice dice(Size);
    for (int trial = 0; trial < 8; ++trial)
    {
        const auto points = Scatter<Size>(dice, 30);
        const auto values = RollValues(dice, 30);
        const auto placement = dice.Placement<Size>();
        const auto placed = Map(points, placement);
        const Point slope = dice.Point<Size>();
        const Spline spline(points, values);
        const Spline moved(placed, values);
        const Spline smooth(points, values, 0.01);
        const Spline movedSmooth(placed, values, 0.01);
        const Spline plane(points, Map(points, [&](const Point& p) { return 2 + Dot(slope, p); }), trial);
        const ThinPlateSpline<float, Size> narrow(Cast<float>(points), Cast<float>(values));
        EXPECT_NEAR(moved.GetBendingEnergy() * std::pow(placement.scale, 4 - Size) / spline.GetBendingEnergy(), 1,
                    1e-7);
        for (std::size_t i = 0; i < points.size(); ++i)
        {
            const Point p = dice.Point<Size>(1.5);
            const Point step = dice.template Direction<Size>() * 1e-5;
            EXPECT_NEAR(moved.Differentiate(placed[i]).value, values[i], 1e-9);
            EXPECT_TRUE(std::isfinite(moved.Differentiate(placed[i]).hessian(0, 0)));
            EXPECT_NEAR(movedSmooth.Evaluate(placement(p)), smooth.Evaluate(p), 1e-9);
            EXPECT_NEAR(plane.Evaluate(p), 2 + Dot(slope, p), 1e-10);
            EXPECT_NEAR(narrow.Evaluate(Cast<float>(p)), spline.Evaluate(p), 1e-3);
            ExpectDifferencesAgree(spline.Differentiate(p - step), spline.Differentiate(p),
                                   spline.Differentiate(p + step), step);
        }
    }
}

/// Over shells whose radii run through all lengths.
template <std::size_t Size>
void ExpectEnergyIsTheIntegral()
{
    Dice dice;
    const ThinPlateSpline<double, Size> spline(Scatter<Size>(dice, 1U << Size), RollValues(dice, 1U << Size));
    // In 3D the integrand is as 1 / r² at each point, so each is the centre of a share of the samples.
    const auto centers = Scatter<Size>(dice, 1U << Size);
    const double sphere = Size == 2 ? 2 * std::numbers::pi : 4 * std::numbers::pi;
    constexpr std::size_t count = 16000;
    double sum = 0.0;
    for (std::size_t i = 0; i < count; ++i)
    {
        const double u = (static_cast<double>(i) + 0.5) / count;
        const auto p = centers[i % centers.size()] + dice.Direction<Size>() * (u / (1 - u));
        double density = 0.0;
        for (const auto& center : centers)
            density += 1 / (sphere * std::pow(Length(p - center), Size - 1) * std::pow(1 + Length(p - center), 2));
        for (const auto& column : spline.Differentiate(p).hessian.columns)
            sum += Dot(column, column) * static_cast<double>(centers.size()) / density;
    }
    EXPECT_NEAR(sum / count / spline.GetBendingEnergy(), 1.0, 0.03);
}

TEST(ThinPlateSplines, PassThroughTheirValuesAnywhereAndReproducePlanes)
{
    ExpectPlateHolds<2>();
    ExpectPlateHolds<3>();
}

TEST(ThinPlateSplines, KnowTheirBendingEnergy)
{
    ExpectEnergyIsTheIntegral<2>();
    ExpectEnergyIsTheIntegral<3>();
}

TEST(ThinPlateSplines, SmoothingMinimizesItsStatedSum)
{
    // These are 1 from their mean. The best plane is 0, so the best function is a multiple of the interpolant.
    const std::vector<Point2> points{{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const std::vector<double> values{1, -1, 1, -1};
    const double energy = Plate(points, values).GetBendingEnergy();
    for (const double smoothing : {0.01, 1.0, 50.0, gInfinity})
        EXPECT_NEAR(Plate(points, values, smoothing).Evaluate(points[0]), 4 / (4 + smoothing * energy), 1e-13);

    // The least squares line through (0, 0) twice, (1, 3) and (2, 0).
    const Plate line(std::vector<Point2>{{0, 0}, {0, 0}, {1, 0}, {2, 0}}, std::vector<double>{0, 0, 3, 0}, gInfinity);
    EXPECT_NEAR(line.Evaluate({1, 5}), 9.0 / 11, 1e-13);
}

TEST(ThinPlateSplines, TakeFewRepeatedAndCollinearPoints)
{
    EXPECT_EQ(Plate(std::vector<Point2>{{3, 4}, {3, 4}}, std::vector<double>{1, 2}).Evaluate({9, 9}), 1.5);

    const auto placement = Dice().Placement<2>();
    const auto line = Map(std::vector<Point2>{{0, 0}, {1, 0}, {2.3, 0}, {3, 0}}, placement);
    const ThinPlateSpline2<float> ridge(Cast<float>(line), std::vector<float>{0, 1, -1, 2});
    EXPECT_NEAR(ridge.Evaluate(Cast<float>(line[2])), -1.0, 1e-5);
    EXPECT_NEAR(ridge.Evaluate(Cast<float>(placement({1, 2}))), ridge.Evaluate(Cast<float>(placement({1, -2}))), 1e-4);

    const std::vector<Point2> close{{0, 0}, {1e-15, 0}, {1, 0}, {0, 1}, {1, 1}};
    EXPECT_NEAR(Plate(close, std::vector<double>{1, 3, 0, 0, 0}).Evaluate({}), 2.0, 1e-6);
}

TEST(ThinPlateSplines, RefuseInconsistentData)
{
    const std::vector<Point2> points{{0, 0}, {1, 0}};
    const std::vector<double> values{0, 1};
    EXPECT_TRUE(ThrowsError([] { Plate({}, {}); }, {"ThinPlateSpline", "no points"}));
    for (const double spread : {1e-300, 1e300})
        EXPECT_TRUE(ThrowsError([&] { Plate(std::vector<Point2>{{}, {spread, 0}}, values); }, {"spread"}));
    EXPECT_TRUE(ThrowsError([&] { Plate(points, {}); }, {"0 values", "2 points"}));
    EXPECT_TRUE(ThrowsError([&] { Plate(points, values, -1.0); }, {"smoothing is -1"}));
    EXPECT_TRUE(ThrowsError([&] { Plate(points, std::array{0.0, gInfinity}); }, {"value 1 is not finite"}));
    EXPECT_TRUE(
        ThrowsError([&] { Plate(std::vector<Point2>{{}, {gInfinity, 0}}, values); }, {"point 1 is not finite"}));
}
} // namespace
} // namespace wm::test
