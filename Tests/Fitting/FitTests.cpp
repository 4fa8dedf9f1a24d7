#include "Samples.h"

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Mathematics/Approximation/EllipseArcs.h>
#include <Wildmere/Mathematics/Approximation/LinearFits.h>
#include <Wildmere/Mathematics/Approximation/PolynomialFits.h>
#include <Wildmere/Mathematics/Approximation/QuadraticFits.h>
#include <Wildmere/Mathematics/Approximation/RoundFits.h>

namespace wm::test
{
namespace
{
/// Points that stand equally far to both sides of a shape have that shape for their least-squares fit, though no
/// algebraic fit finds it.
template <std::size_t Size>
void Straddle(Samples<Size>& points, const Vector<double, Size>& point, const Vector<double, Size>& offset)
{
    points.push_back(point + offset);
    points.push_back(point - offset);
}

template <std::size_t Size>
double Misalignment(const Vector<double, Size>& a, const Vector<double, Size>& b)
{
    return std::min(Length(a - b), Length(a + b));
}

template <std::size_t Size>
void CheckPrincipalAxes(Dice& dice)
{
    const auto place = dice.Placement<Size>();
    const auto extents = detail::MakeVector<double, Size>(
        [&](std::size_t i) { return static_cast<double>(i) + dice.Between(0.1, 0.9); });
    Samples<Size> points = CubeCorners<Size>();
    for (auto& point : points)
        point = place(Stretched(point, extents));

    const auto box = FitGaussianBox(points).value();
    EXPECT_TRUE(IsWithin(box.center, place.offset, 1e-13 * place.scale));
    EXPECT_TRUE(IsWithin(box.extents, extents * place.scale, 1e-13 * place.scale));
    for (std::size_t i = 0; i < Size; ++i)
        EXPECT_LT(Misalignment(box.axes.columns[i], place.rotation.columns[i]), 1e-12);
    const auto line = FitLine(points).value();
    EXPECT_TRUE(IsWithin(line.origin, place.offset, 1e-13 * place.scale));
    EXPECT_LT(Misalignment(line.direction, place.rotation.columns.back()), 1e-12);

    const auto floats = Cast<float>(points);
    EXPECT_TRUE(IsWithin(Cast<double>(FitGaussianBox(floats)->extents), box.extents, 1e-5 * place.scale));
    EXPECT_LT(Misalignment(Cast<double>(FitLine(floats)->direction), line.direction), 1e-4);
    if constexpr (Size == 3)
    {
        EXPECT_NEAR(std::abs(FitPlane(points)->DistanceTo(place({2, 5, -3}))), 2 * place.scale, 1e-11 * place.scale);
        EXPECT_LT(Misalignment(Cast<double>(FitPlane(floats)->normal), place.rotation.columns[0]), 1e-4);
    }
}

TEST(LinearFits, FindThePrincipalAxesOfABoxsCorners)
{
    Dice dice;
    for (int trial = 0; trial < 50; ++trial)
    {
        CheckPrincipalAxes<2>(dice);
        CheckPrincipalAxes<3>(dice);
    }
}

TEST(LinearFits, MeasureHeightsAlongY)
{
    Dice dice;
    for (int trial = 0; trial < 30; ++trial)
    {
        const auto place = dice.Placement<2>();
        const double size = place.scale;
        const P3 slopes = dice.Point<3>(3);
        Samples<2> flat;
        Samples<3> solid;
        for (int i = 0; i < 8; ++i)
        {
            const auto [x, y] = place(dice.Point<2>());
            Straddle(flat, {x, slopes.x * x + slopes.z * size}, {0, dice.Between(0, size)});
            Straddle(solid, {x, Dot(slopes, {x, y, size}), y}, {0, dice.Between(0, size), 0});
        }
        const auto line = FitHeightLine(flat).value();
        EXPECT_TRUE(IsWithin(line.origin, {0, slopes.z * size}, 1e-11 * size));
        EXPECT_TRUE(IsWithin(line.direction, {1, slopes.x}, 1e-12));
        const auto plane = FitHeightPlane(solid).value();
        EXPECT_TRUE(IsWithin(plane.normal, Normalize(P3{-slopes.x, 1, -slopes.y}), 1e-12));
        EXPECT_NEAR(plane.DistanceTo({0, slopes.z * size, 0}), 0, 1e-11 * size);
        EXPECT_NEAR(FitHeightLine(Cast<float>(flat))->direction.y, slopes.x, 1e-4);
        EXPECT_NEAR(FitHeightPlane(Cast<float>(solid))->normal.x, plane.normal.x, 1e-4);
    }
}

TEST(LinearFits, GreatCirclesIgnoreLengths)
{
    Dice dice;
    for (int trial = 0; trial < 20; ++trial)
    {
        const auto turn = dice.Rotation<3>();
        Samples<3> directions;
        for (int i = 0; i < 6; ++i)
            Straddle(directions, turn * P3{std::cos(0.3 * i), std::sin(0.3 * i), 0}, turn.columns[2] * 0.1);
        for (P3& direction : directions)
            direction *= dice.Placement<2>().scale;
        const auto circle = FitGreatCircle(directions).value();
        EXPECT_LT(Misalignment(circle.normal, turn.columns[2]), 1e-12);
        EXPECT_EQ(circle.radius, 1);
        EXPECT_LT(Misalignment(Cast<double>(FitGreatCircle(Cast<float>(directions))->normal), circle.normal), 1e-5);
    }
}

TEST(LinearFits, PassThroughPointsThatDoNotSettleThem)
{
    const Samples<3> same(3, {0.1, 0.2, 0.7});
    EXPECT_EQ(FitLine(same)->origin, same[0]);
    EXPECT_NEAR(Length(FitLine(same)->direction), 1, 1e-15);
    EXPECT_EQ(FitGaussianBox(same)->extents, P3{});
    EXPECT_NEAR(FitHeightPlane(same)->DistanceTo(same[0]), 0, 1e-15);
    EXPECT_NEAR(FitQuadratic(same).value()(same[0]), 0, 1e-15);
    EXPECT_NEAR(FitParaboloid(same).value()({0.1, 0.2}), 0.7, 1e-15);
    EXPECT_NEAR(FitPlane(Samples<3>{{1, 2, 3}, {2, 4, 5}})->DistanceTo({3, 6, 7}), 0, 1e-14);
    EXPECT_TRUE(IsWithin(FitHeightLine(Samples<2>{{3, 1}, {3, 5}})->GetPoint(3), {3, 3}, 1e-14));
}

template <std::size_t Size, class Fit>
void CheckEllipsoidFit(Dice& dice, const Vector<double, Size>& extents, const Fit& fit)
{
    const auto place = dice.Placement<Size>();
    Samples<Size> points;
    for (int i = 0; i < 20; ++i)
    {
        auto unit = dice.Direction<Size>();
        unit.x = std::abs(unit.x); // only half of it is seen
        const auto normal =
            detail::MakeVector<double, Size>([&](std::size_t axis) { return unit[axis] / extents[axis]; });
        Straddle(points, Stretched(unit, extents), Normalize(normal) * 0.02);
    }
    points = Place(place, points);
    const auto check = [&](const auto& estimate, double slack) {
        EXPECT_TRUE(estimate.converged);
        EXPECT_TRUE(IsWithin(estimate.value.center, place.offset, slack * place.scale));
        if constexpr (requires { estimate.value.radius; })
            EXPECT_NEAR(estimate.value.radius, extents.x * place.scale, slack * place.scale);
        else
        {
            const auto local =
                Transpose(estimate.value.axes) * (place(Stretched(Normalize(extents), extents)) - place.offset);
            const auto unit =
                detail::MakeVector<double, Size>([&](std::size_t i) { return local[i] / estimate.value.extents[i]; });
            EXPECT_NEAR(Length(unit), 1, slack);
            EXPECT_TRUE(IsWithin(estimate.value.extents, extents * place.scale, slack * place.scale));
        }
    };
    check(fit(points).value(), 1e-7);
    check(Cast<double>(fit(Cast<float>(points)).value()), 1e-3);
}

TEST(RoundFits, MakeTrueDistancesLeast)
{
    Dice dice;
    for (int trial = 0; trial < 12; ++trial)
    {
        const double longest = trial % 3 == 0 ? 1.0 : dice.Between(1.5, 3);
        CheckEllipsoidFit<2>(dice, {1, 1}, [](const auto& points) { return FitCircle(points); });
        CheckEllipsoidFit<3>(dice, {1, 1, 1}, [](const auto& points) { return FitSphere(points); });
        CheckEllipsoidFit<2>(dice, {1, longest}, [](const auto& points) { return FitEllipse(points); });
        CheckEllipsoidFit<3>(dice, {1, std::sqrt(longest), longest},
                             [](const auto& points) { return FitEllipsoid(points); });
    }
}

TEST(RoundFits, FindAShortArcFarFromTheOrigin)
{
    Samples<2> points;
    for (int i = 0; i < 10; ++i)
        points.push_back({1e6 + 50 * std::cos(0.01 * i), -2e6 + 50 * std::sin(0.01 * i)});
    EXPECT_TRUE(IsWithin(FitCircle(points)->value.center, {1e6, -2e6}, 1e-5));
}

TEST(RoundFits, FindCylindersOfAnyProportions)
{
    Dice dice;
    for (int trial = 0; trial < 40; ++trial)
    {
        const auto place = dice.Placement<3>();
        const double half = std::array{0.1, 0.8, 1.2, 5.0, 100.0}[static_cast<std::size_t>(trial % 5)];
        Samples<3> points;
        for (int i = 0; i < 20; ++i)
        {
            const double angle = dice.Between(0, trial % 2 == 0 ? gTurn : gTurn / 2);
            const P3 out{std::cos(angle), std::sin(angle), 0};
            Straddle(points, out + P3{0, 0, half * (i / 9.5 - 1)}, out * 0.002);
        }
        points = Place(place, points);
        const auto [cylinder, converged] = FitCylinder(points).value();
        EXPECT_TRUE(converged);
        EXPECT_LT(Misalignment(cylinder.axis, place.rotation.columns[2]), 1e-7) << trial;
        EXPECT_TRUE(IsWithin(cylinder.center, place.offset, 1e-6 * place.scale));
        EXPECT_NEAR(cylinder.radius / place.scale, 1, 1e-7);
        EXPECT_NEAR(cylinder.height / place.scale, 2 * half, 1e-6);
        EXPECT_NEAR(FitCylinder(Cast<float>(points))->value.radius / place.scale, 1, 1e-4);
    }
}

TEST(RoundFits, RefuseTooFewOrFlatPoints)
{
    Dice dice;
    const auto line2 = Place(dice.Placement<2>(), AwkwardPoints<2>(dice, 4, 20));
    const auto line3 = Place(dice.Placement<3>(), AwkwardPoints<3>(dice, 4, 20));
    const auto plane = Place(dice.Placement<3>(), AwkwardPoints<3>(dice, 3, 20));
    EXPECT_FALSE(FitCircle(line2) || FitEllipse(line2) || FitCylinder(line3) || FitSphere(plane) ||
                 FitEllipsoid(plane));
    EXPECT_FALSE(FitEllipse(CubeCorners<2>()) || FitEllipsoid(CubeCorners<3>()) ||
                 FitCylinder(AwkwardPoints<3>(dice, 0, 4)));
    EXPECT_FALSE(FitCircle(Samples<2>(5)) || FitCircle(Samples<2>{{0, 0}, {1, 1}}));
    EXPECT_NEAR(FitCircle(Samples<2>{{0, 0}, {3, 0}, {0, 4}})->value.radius, 2.5, 1e-9);
}

TEST(RoundFits, StayFiniteOnPointsOfAnotherShape)
{
    Samples<2> hyperbola;
    for (int i = -5; i <= 5; ++i)
        hyperbola.push_back({std::cosh(0.3 * i), std::sinh(0.3 * i)});
    const Ellipse2<double> ellipse = FitEllipse(hyperbola).value().value;
    EXPECT_GT(ellipse.center.x, 1);
    EXPECT_GT(Product(ellipse.extents), 0);
}

TEST(QuadraticFits, VanishAllOverAHyperbolaAndASaddle)
{
    Dice dice;
    for (int trial = 0; trial < 20; ++trial)
    {
        const auto flat = dice.Placement<2>();
        const auto solid = dice.Placement<3>();
        const auto onHyperbola = [&] {
            const double x = dice.Between(0.3, 3);
            return flat({x, 1 / x});
        };
        const auto onSaddle = [&] {
            const auto [x, y] = dice.Point<2>();
            return solid({x, y, x * y});
        };
        const auto curve = Generate(5 + trial, onHyperbola);
        const auto surface = Generate(9 + trial, onSaddle);
        EXPECT_NEAR(FitQuadratic(curve).value()(flat({-1, -1})), 0, 1e-6);
        EXPECT_GT(std::abs(FitQuadratic(curve).value()(flat({0, 0}))), 0.05);
        EXPECT_NEAR(FitQuadratic(surface).value()(onSaddle()), 0, 1e-10);
        EXPECT_GT(std::abs(FitQuadratic(surface).value()(solid({0, 0, 1}))), 0.05);
        EXPECT_NEAR(FitQuadratic(Cast<float>(curve)).value()(Cast<float>(curve[0])), 0, 1e-4);
        EXPECT_NEAR(FitQuadratic(Cast<float>(surface)).value()(Cast<float>(surface[0])), 0, 1e-4);
    }
}

TEST(QuadraticFits, MoveWithScatteredPoints)
{
    Dice dice;
    const auto points = AwkwardPoints<3>(dice, 0, 30);
    const auto place = dice.Placement<3>();
    const P3 probe = dice.Point<3>();
    EXPECT_NEAR(std::abs(FitQuadratic(points).value()(probe)),
                std::abs(FitQuadratic(Place(place, points)).value()(place(probe))), 1e-10);
}

TEST(PolynomialFits, RecoverCurvesSurfacesAndFields)
{
    Dice dice;
    for (int trial = 0; trial < 10; ++trial)
    {
        const auto place = dice.Placement<3>();
        const auto local = [&](const P3& point) { return (point - place.offset) / place.scale; };
        const auto curve = [](const P3& p) { return 1 - 2 * p.x + std::pow(p.x, 7); };
        const auto bowl = [](const P3& p) { return 2 + p.y + 3 * p.x * p.x - p.x * p.y + 0.5 * p.y * p.y; };
        const auto field = [](const P3& p) { return p.x * p.y * p.z * p.z - p.z; };
        Samples<2> curves;
        Samples<3> bowls;
        Samples<4> fields;
        for (const P3& p : Place(place, AwkwardPoints<3>(dice, 0, 40)))
        {
            Straddle(curves, {p.x, curve(local(p))}, {0, 0.3});
            Straddle(bowls, {p.x, p.y, bowl(local(p))}, {0, 0, 0.3});
            Straddle(fields, {p.x, p.y, p.z, field(local(p))}, {0, 0, 0, 0.3});
        }
        const P3 p = place(dice.Point<3>(0.5));
        EXPECT_NEAR(FitPolynomial(curves, ListPowers(7)).value()({p.x}), curve(local(p)), 1e-11);
        EXPECT_NEAR(FitPolynomial(bowls, ListPowers(2, 3)).value()({p.x, p.y}), bowl(local(p)), 1e-11);
        EXPECT_NEAR(FitParaboloid(bowls).value()({p.x, p.y}), bowl(local(p)), 1e-11);
        EXPECT_NEAR(FitPolynomial(fields, ListPowers(1, 1, 2)).value()({p.x, p.y, p.z}), field(local(p)), 1e-11);
        EXPECT_NEAR(FitPolynomial(Cast<float>(curves), ListPowers(7)).value()({p.x}), curve(local(p)), 1e-3);
        EXPECT_NEAR(FitPolynomial(Cast<float>(bowls), ListPowers(2, 2)).value()({p.x, p.y}), bowl(local(p)), 1e-3);
        EXPECT_NEAR(FitParaboloid(Cast<float>(bowls)).value()(Cast<float>(P2{p.x, p.y})), bowl(local(p)), 1e-3);
        EXPECT_NEAR(FitPolynomial(Cast<float>(fields), ListPowers(1, 1, 2)).value()({p.x, p.y, p.z}), field(local(p)),
                    1e-3);
    }
}

TEST(PolynomialFits, KeepToTheChosenPowers)
{
    // With x² alone, the coefficient is Σ x² y / Σ x⁴.
    const auto square = FitPolynomial(Samples<2>{{1, 3}, {2, 1}, {3, 4}}, {{2}}).value();
    EXPECT_EQ(square.origin[0], 0);
    EXPECT_NEAR(square.terms.at(0).coefficient, 43.0 / 98.0, 1e-15);

    Samples<3> points;
    for (const double x : {5, 6, 8})
    {
        for (const double y : {1, 2, 4})
            points.push_back({x, y, 7 + (x - 2) * y * y * y});
    }
    EXPECT_NEAR(FitPolynomial(points, {{0, 0}, {0, 3}, {1, 3}}).value()({-1, 3}), -74, 1e-10);
    EXPECT_EQ(FitPolynomial(points, {}).value()({1, 1}), 0);
    EXPECT_EQ(ListPowers(1, 2), (PowerList<2>{{0, 0}, {1, 0}, {0, 1}, {1, 1}, {0, 2}, {1, 2}}));
    EXPECT_THROW((void)FitPolynomial(points, {{0, -1}}), Error);
    EXPECT_THROW((void)ListPowers(65), Error);
}

TEST(EveryFit, RefusesNoPointsAndThoseThatAreNotFinite)
{
    Dice dice;
    for (const double bad : {0.0, gNaN, gInfinity})
    {
        auto flat = AwkwardPoints<2>(dice, 0, bad == 0 ? 0 : 12);
        auto solid = AwkwardPoints<3>(dice, 0, bad == 0 ? 0 : 12);
        if (bad != 0)
            flat[3].y = solid[5].z = bad;
        EXPECT_FALSE(FitLine(flat) || FitHeightLine(flat) || FitGaussianBox(flat) || FitCircle(flat) ||
                     FitEllipse(flat) || FitQuadratic(flat) || FitPolynomial(flat, ListPowers(2)));
        EXPECT_FALSE(FitLine(solid) || FitPlane(solid) || FitHeightPlane(solid) || FitGreatCircle(solid) ||
                     FitSphere(solid) || FitEllipsoid(solid) || FitCylinder(solid) || FitQuadratic(solid) ||
                     FitParaboloid(solid));
    }
}

/// The most that the arcs stray from an ellipse of radii 3 and 1, as a share of its radius there.
double MeasureArcs(const Similarity<2>& place, int arcsPerQuarter)
{
    const auto arcs =
        ApproximateByArcs(Ellipse2<double>{place.offset, P2{3, 1} * place.scale, place.rotation}, arcsPerQuarter);
    EXPECT_EQ(arcs.size(), static_cast<std::size_t>(4 * arcsPerQuarter));
    double error = 0;
    P2 end{3, 0};
    for (const Arc2<double>& arc : arcs)
    {
        const auto getPoint = [&](double t) {
            const double angle = arc.start + arc.sweep * t;
            return Transpose(place.rotation) *
                   (arc.center + P2{std::cos(angle), std::sin(angle)} * arc.radius - place.offset) / place.scale;
        };
        EXPECT_TRUE(IsWithin(getPoint(0), end, 1e-12));
        end = getPoint(1);
        EXPECT_GT(Cross(getPoint(0), end), 0);
        for (int i = 0; i < 20; ++i)
            error = std::max(error, std::abs(Length(Stretched(getPoint(i / 20.0), {1.0 / 3, 1})) - 1));
    }
    EXPECT_TRUE(IsWithin(end, {3, 0}, 1e-12));
    return error;
}

TEST(EllipseArcs, JoinAndConvergeAsTheCube)
{
    Dice dice;
    for (int trial = 0; trial < 5; ++trial)
    {
        const auto place = dice.Placement<2>();
        EXPECT_LT(MeasureArcs(place, 1), 0.25);
        EXPECT_LT(MeasureArcs(place, 4), 0.25 / 64);
        EXPECT_NEAR(MeasureArcs(place, 8) / MeasureArcs(place, 16), 8, 0.5);
    }
    const auto quarters = ApproximateByArcs(Ellipse2<float>{{1, 2}, {5, 5}}, 1);
    EXPECT_FLOAT_EQ(quarters.at(3).radius, 5);
    EXPECT_NEAR(quarters.at(3).sweep, gTurn / 4, 1e-6);
    EXPECT_TRUE(ApproximateByArcs(Ellipse2<double>{{}, {1, 0}}, 2).empty());
    EXPECT_THROW((void)ApproximateByArcs(Ellipse2<double>{{}, {1, 2}}, 0), Error);
}
} // namespace
} // namespace wm::test
