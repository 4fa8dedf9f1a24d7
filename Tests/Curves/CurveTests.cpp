#include "Names.h"

#include "Support/TestSupport.h"
#include "Support/Trials.h"
#include <Wildmere/Mathematics/Base/Cast.h>
#include <Wildmere/Mathematics/Curves/ArcLength.h>
#include <Wildmere/Mathematics/Curves/FitBSpline.h>
#include <Wildmere/Mathematics/Curves/NaturalSpline.h>
#include <Wildmere/Mathematics/Curves/PolynomialCurve.h>

namespace wm::test
{
namespace
{
constexpr double gNaN = std::numeric_limits<double>::quiet_NaN();

Points Scatter(Dice& dice, std::size_t count, const Similarity<3>& place = {})
{
    Points points(count);
    for (V3& point : points)
        point = place(dice.Point<3>());
    return points;
}

std::vector<double> Rise(Dice& dice, std::size_t count)
{
    std::vector<double> times{dice.Between(-3, 3)};
    while (times.size() < count)
        times.push_back(times.back() + dice.Between(0.3, 2));
    return times;
}

/// One of each kind, from six points.
template <class Real>
std::vector<std::shared_ptr<Curve3<Real>>> MakeEachKind(const Points& shape)
{
    const auto points = Cast<Real>(shape);
    const std::vector<double> times{-1, 0, 0.5, 2, 3, 3.75};
    std::vector velocities(6, Cast<Real>(shape[1] - shape[4]));
    return {std::make_shared<BezierCurve3<Real>>(points),
            std::make_shared<BSplineCurve3<Real>>(points, Basis::Open(6, 3)),
            std::make_shared<BSplineCurve3<Real>>(points, Basis::Periodic(6, 4)),
            std::make_shared<NURBSCurve3<Real>>(points, std::vector{1.0, 3.0, 0.5, 2.0, 1.0, 0.7},
                                                Basis::FromKnots({0, 1, 1, 2, 3, 3, 5, 6, 8, 8}, 3)),
            std::make_shared<HermiteSpline3<Real>>(points, velocities, SplineTiming{times}),
            std::make_shared<NaturalSpline3<Real>>(points, SplineTiming{.closed = true}),
            std::make_shared<TCBSpline3<Real>>(points, std::vector(6, TCBShape{0.2, -0.4, 0.3}), SplineTiming{times})};
}

/// A game's own curve: two turns of radius 3, which rise 4 a radian.
class Helix final : public Curve3<double>
{
public:
    explicit Helix(const Similarity<3>& place = {}) : mPlace(place) {}

    ParameterRange GetDomain() const override { return {0, 4 * gHalfTurn}; }
    CurveJet<3> Evaluate(double t) const override
    {
        const double c = 3 * std::cos(t);
        const double s = 3 * std::sin(t);
        const Matrix3<double> m = mPlace.rotation * mPlace.scale;
        return {mPlace({c, s, 4 * t}), m * V3{-s, c, 4}, m * V3{-c, -s, 0}, m * V3{s, -c, 0}};
    }

private:
    Similarity<3> mPlace;
};

/// The definition of a basis function.
double Recurse(std::span<const double> knots, std::size_t i, std::size_t degree, double t)
{
    if (degree == 0)
        return knots[i] <= t && t < knots[i + 1] ? 1 : 0;
    const auto ramp = [&](double from, double to) { return from == to ? 0 : (t - from) / (to - from); };
    return ramp(knots[i], knots[i + degree]) * Recurse(knots, i, degree - 1, t) +
           ramp(knots[i + degree + 1], knots[i + 1]) * Recurse(knots, i + 1, degree - 1, t);
}

void ExpectRotation(const Matrix3<double>& axes)
{
    EXPECT_NEAR(Length(axes.columns[0]), 1, 1e-12);
    EXPECT_NEAR(Length(axes.columns[1]), 1, 1e-12);
    EXPECT_NEAR(Determinant(axes), 1, 1e-12);
}

TEST(SplineBases, FollowTheirDefinition)
{
    Dice dice;
    for (std::size_t trial = 0; trial < 60; ++trial)
    {
        const std::size_t degree = trial % 6;
        std::vector<double> knots = Rise(dice, 2 * degree + 6);
        knots[degree + 2] = knots[degree + 1];
        const Basis basis = Basis::FromKnots(knots, degree);
        const double t = basis.GetDomain().GetParameter(dice.Between(0, 1));
        for (std::size_t i = 0; i < basis.GetCount(); ++i)
            EXPECT_NEAR(basis.GetValue(i, t), Recurse(knots, i, degree, t), 1e-14);
    }
}

TEST(SplineBases, PeriodicOnesCloseSmoothlyAndWrap)
{
    Dice dice;
    for (const Basis& basis : {Basis::Periodic(5, 4), Basis::FromPeriodicKnots(Rise(dice, 6), 4)})
    {
        const BSplineCurve3<double> loop(Scatter(dice, 5), basis);
        const ParameterRange domain = loop.GetDomain();
        for (std::size_t order = 0; order < 4; ++order)
            EXPECT_TRUE(IsWithin(loop.Evaluate(domain.lower)[order], loop.Evaluate(domain.upper)[order], 1e-11));
        EXPECT_TRUE(
            IsWithin(loop.GetPosition(domain.GetParameter(-2.7)), loop.GetPosition(domain.GetParameter(0.3)), 1e-13));
    }
}

TEST(Curves, BezierAgreesWithDeCasteljauAtAnyDegree)
{
    Dice dice;
    for (const std::size_t count : {1U, 2U, 4U, 16U, 17U, 60U})
    {
        const Similarity<3> place = dice.Placement<3>();
        Points points = Scatter(dice, count, place);
        const BezierCurve3<double> curve(points);
        EXPECT_EQ(curve.GetPosition(-1), points.front());
        EXPECT_EQ(curve.GetPosition(1), points.back());
        const double t = dice.Between(0, 1);
        for (; points.size() > 1; points.pop_back())
        {
            for (std::size_t i = 0; i + 1 < points.size(); ++i)
                points[i] += (points[i + 1] - points[i]) * t;
        }
        EXPECT_TRUE(IsWithin(curve.GetPosition(t), points[0], 1e-12 * place.scale));
    }
}

TEST(Curves, DerivativesAgreeWithDifferences)
{
    Dice dice;
    for (int trial = 0; trial < 10; ++trial)
    {
        const Similarity<3> place = dice.Placement<3>();
        for (const auto& curve : MakeEachKind<double>(Scatter(dice, 6, place)))
        {
            const std::vector<double> thirds = DividePieces(*curve, 3);
            const double t = thirds[3 * dice.Below(thirds.size() / 3) + 1];
            for (std::size_t order = 1; order < 4; ++order)
            {
                const V3 slope = (curve->Evaluate(t + 1e-5)[order - 1] - curve->Evaluate(t - 1e-5)[order - 1]) / 2e-5;
                EXPECT_TRUE(IsWithin(curve->Evaluate(t)[order], slope, 1e-6 * (place.scale + Length(slope))));
            }
        }
    }
}

TEST(Curves, FloatAgreesWithDoubleAndAnyParameterIsSafe)
{
    Dice dice;
    const Points points = Cast<double>(Cast<float>(Scatter(dice, 6)));
    const auto wide = MakeEachKind<double>(points);
    const auto narrow = MakeEachKind<float>(points);
    for (std::size_t kind = 0; kind < wide.size(); ++kind)
    {
        for (const double t : {0.3, 2.4, -1e300, HUGE_VAL, -HUGE_VAL, gNaN})
        {
            EXPECT_TRUE(IsWithin(Cast<double>(narrow[kind]->GetPosition(t)), wide[kind]->GetPosition(t), 1e-6));
            EXPECT_TRUE(IsWithin(Cast<double>(narrow[kind]->GetTangent(t)), wide[kind]->GetTangent(t), 1e-6));
            EXPECT_NEAR(narrow[kind]->GetCurvature(t), wide[kind]->GetCurvature(t),
                        1e-5 * wide[kind]->GetCurvature(t) + 1e-5);
        }
        EXPECT_NEAR(ArcLength(*narrow[kind]).GetTotal(), ArcLength(*wide[kind]).GetTotal(), 1e-6);
    }
}

TEST(Curves, ANurbsCircleIsExactAndTurnsEitherWay)
{
    const double w = std::sqrt(0.5);
    for (const double y : {2.0, -2.0})
    {
        NURBSCurve2<double> half({{2, 0}, {2, y}, {0, y}, {-2, y}, {-2, 0}}, {1, w, 1, 5, 1},
                                 Basis::FromKnots({0, 0, 0, 1, 1, 2, 2, 2}, 2));
        half.SetWeight(3, w);
        for (const double t : DividePieces(half, 7))
        {
            const auto [position, axes] = half.GetFrenetFrame(t);
            EXPECT_NEAR(Length(position), 2, 1e-14);
            EXPECT_NEAR(half.GetCurvature(t), 1 / y, 1e-13);
            EXPECT_TRUE(IsWithin(axes.columns[1], position / -y, 1e-13));
        }
        EXPECT_NEAR(ArcLength(half).GetTotal(), 2 * gHalfTurn, 1e-9);
    }
}

TEST(Curves, AHelixHasItsClosedForms)
{
    Dice dice;
    for (int trial = 0; trial < 20; ++trial)
    {
        const Similarity<3> place = dice.Placement<3>();
        const Helix helix(place);
        const double t = dice.Between(0, 12);
        EXPECT_NEAR(helix.GetCurvature(t) * place.scale, 3.0 / 25, 1e-13);
        EXPECT_NEAR(helix.GetTorsion(t) * place.scale, 4.0 / 25, 1e-13);
        const Matrix3<double> axes = helix.GetFrenetFrame(t).axes;
        ExpectRotation(axes);
        EXPECT_TRUE(IsWithin(axes.columns[1], place.rotation * V3{-std::cos(t), -std::sin(t), 0}, 1e-13));
        EXPECT_NEAR(ArcLength(helix).GetLength(t) / place.scale, 5 * t, 1e-11);
    }
}

TEST(Curves, FramesAtCuspsAreTheLimitsFromInside)
{
    // (t², t³, 0) has a cusp at 0, which it leaves along +X and reaches along -X.
    const std::array<Polynomial1, 3> cusp{Polynomial1{0, 0, 1}, Polynomial1{0, 0, 0, 1}, Polynomial1{}};
    for (const double side : {1.0, -1.0})
    {
        const PolynomialCurve3<double> curve(cusp, {-1, side > 0 ? 1.0 : 0.0});
        for (std::size_t axis = 0; axis < 3; ++axis)
        {
            EXPECT_TRUE(IsWithin(curve.GetFrenetFrame(0).axes.columns[axis],
                                 curve.GetFrenetFrame(side * 1e-6).axes.columns[axis], 1e-5));
        }
        EXPECT_EQ(curve.GetTangent(0), (V3{side, 0, 0}));
        EXPECT_EQ(curve.GetCurvature(0), 0);
        EXPECT_EQ(curve.GetTorsion(0), 0);
    }
}

TEST(Curves, TheTangentDoesNotTurnRoundJustBeforeAStop)
{
    Dice dice;
    for (int trial = 0; trial < 20; ++trial)
    {
        const Similarity<3> place = dice.Placement<3>();
        const V3 from = place({});
        const V3 to = place({1, 0, 0});
        const BezierCurve3<double> easing({from, from, to, to});
        const BezierCurve3<double> gentle({from, to, to, to});
        const BezierCurve3<double> pausing({from, to, from, to}); // stops halfway, and goes on
        const TCBSpline3<double> stepping({from, to, place({1, 1, 0})}, std::vector<TCBShape>(3, {.tension = 1}));
        for (int power = 10; power <= 53; ++power)
        {
            const double gap = std::ldexp(1.0, -power);
            for (const V3& tangent : {easing.GetTangent(1 - gap), gentle.GetTangent(1 - gap),
                                      pausing.GetTangent(0.5 - gap), stepping.GetTangent(1 - gap)})
                ASSERT_TRUE(IsWithin(tangent, place.rotation.columns[0], 1e-2)) << power;
        }
    }
}

TEST(Curves, StraightAndStillOnesHaveFrames)
{
    Dice dice;
    for (std::size_t repeats = 1; repeats < 13; ++repeats)
    {
        const Similarity<3> place = dice.Placement<3>();
        Points points(repeats, place({}));
        points.insert(points.end(), repeats, place({1, 0, 0}));
        const BSplineCurve3<double> line(points, Basis::Open(points.size(), std::min<std::size_t>(repeats, 5)));
        EXPECT_TRUE(ArcLength(line).HasConverged());
        EXPECT_NEAR(ArcLength(line).GetTotal() / place.scale, 1, 1e-9);
        const std::vector<double> parameters = DividePieces(line, 2);
        const auto frames = ComputeRotationMinimizingFrames(line, parameters);
        for (std::size_t i = 0; i < frames.size(); ++i)
        {
            ExpectRotation(line.GetFrenetFrame(parameters[i]).axes);
            EXPECT_TRUE(IsWithin(line.GetTangent(parameters[i]), place.rotation.columns[0], 1e-5))
                << repeats << " " << i;
            EXPECT_TRUE(IsWithin(frames[i].axes.columns[1], frames[0].axes.columns[1], 1e-4));
            EXPECT_EQ(line.GetTorsion(parameters[i]), 0);
        }
    }
    const BezierCurve3<double> dot(Points(4, {0.1, 0.2, 0.3}));
    EXPECT_EQ(dot.GetTangent(0.3), (V3{1, 0, 0}));
    EXPECT_EQ(dot.GetCurvature(0.3), 0);
    EXPECT_TRUE(ArcLength(dot).HasConverged());
    EXPECT_EQ(ArcLength(dot).GetTotal(), 0);
    EXPECT_EQ(ArcLength(dot).Divide(2), (std::vector{0.0, 0.5, 1.0}));
}

TEST(Curves, MinimalFramesUndoAHelixsTorsionToTheFourthOrder)
{
    Dice dice;
    const Helix helix(dice.Placement<3>());
    const Matrix3<double> first = helix.GetFrenetFrame(0).axes;
    const Matrix3<double> last = helix.GetFrenetFrame(4 * gHalfTurn).axes;
    const double angle = gHalfTurn / 2 - 4.0 / 25 * 20 * gHalfTurn;
    const auto getError = [&](std::size_t steps) {
        const auto frames =
            ComputeRotationMinimizingFrames(helix, DividePieces(helix, steps), first.columns[2] + first.columns[0]);
        ExpectRotation(frames.back().axes);
        return Length(frames.back().axes.columns[1] - last * V3{0, std::cos(angle), std::sin(angle)});
    };
    EXPECT_LT(getError(200), 1e-6);
    EXPECT_NEAR(getError(50) / getError(100), 16, 0.5);
}

TEST(ArcLengths, AgreeWithChordsAndInvert)
{
    Dice dice;
    for (int trial = 0; trial < 3; ++trial)
    {
        for (const auto& curve : MakeEachKind<double>(Scatter(dice, 6, dice.Placement<3>())))
        {
            const ArcLength arc(*curve);
            ASSERT_TRUE(arc.HasConverged());
            const std::vector<double> dense = DividePieces(*curve, 600);
            double chords = 0;
            for (std::size_t i = 1; i < dense.size(); ++i)
            {
                chords += Length(curve->GetPosition(dense[i]) - curve->GetPosition(dense[i - 1]));
                if (i % 200 == 0)
                {
                    EXPECT_NEAR(arc.GetLength(dense[i]), chords, 2e-5 * arc.GetTotal());
                }
            }
            const std::vector<double> even = arc.Divide(9);
            for (std::size_t i = 0; i < even.size(); ++i)
                EXPECT_NEAR(arc.GetLength(even[i]) / arc.GetTotal(), static_cast<double>(i) / 9, 1e-10);
        }
    }
}

TEST(ArcLengths, AreRightAtTurningPointsCornersAndLaps)
{
    Dice dice;
    for (int trial = 0; trial < 40; ++trial)
    {
        const double back = std::pow(10.0, dice.Between(-4, 0)); // (t², 0) turns round at 0
        const PolynomialCurve2<double> line({Polynomial1{0, 0, 1}, Polynomial1{}}, {-back, 1});
        EXPECT_NEAR(ArcLength(line).GetTotal(), 1 + back * back, 1e-9);
    }
    const BSplineCurve2<double> triangle({{0, 0}, {3, 0}, {3, 4}}, Basis::Periodic(3, 1));
    const ArcLength arc(triangle);
    EXPECT_NEAR(arc.GetTotal(), 12, 1e-13);
    EXPECT_TRUE(IsWithin(triangle.GetPosition(arc.GetParameter(24 + 5)), V2{3, 2}, 1e-11));
    EXPECT_EQ(arc.GetParameter(gNaN), 0);

    const PolynomialCurve2<double> broken({Polynomial1{0, gNaN}, Polynomial1{}});
    EXPECT_FALSE(ArcLength(broken).HasConverged());
    EXPECT_EQ(ArcLength(broken).GetTotal(), 0);
}

TEST(CubicSplines, ClampedAndHermiteOnesReproduceACubic)
{
    Dice dice;
    const PolynomialCurve3<double> cubic({Polynomial1{1, 2, -1, 0.5}, Polynomial1{0, 1}, Polynomial1{3, 0, 1, -1}},
                                         {-20, 20});
    for (const std::size_t count : {2U, 3U, 7U})
    {
        const std::vector<double> times = Rise(dice, count);
        Points points;
        HermiteSpline3<double> hermite(Scatter(dice, count), Scatter(dice, count), {times});
        for (const double t : times)
        {
            hermite.SetVelocity(points.size(), cubic.Evaluate(t)[1]);
            hermite.SetControlPoint(points.size(), cubic.GetPosition(t));
            points.push_back(cubic.GetPosition(t));
        }
        const NaturalSpline3<double> clamped(points, {times},
                                             {hermite.GetVelocities().front(), hermite.GetVelocities().back()});
        for (const double t : DividePieces(clamped, 3))
        {
            EXPECT_TRUE(IsWithin(clamped.GetPosition(t), cubic.GetPosition(t), 1e-11));
            EXPECT_TRUE(IsWithin(hermite.GetPosition(t), cubic.GetPosition(t), 1e-11));
        }
    }
}

TEST(CubicSplines, NaturalOnesInterpolateWithContinuousAccelerationAfterAnEdit)
{
    Dice dice;
    for (std::size_t trial = 0; trial < 16; ++trial)
    {
        const bool closed = trial % 2 == 1;
        const std::size_t count = 2 + trial / 2;
        const Similarity<3> place = dice.Placement<3>();
        const std::vector<double> times = Rise(dice, count + trial % 2);
        NaturalSpline3<double> spline(Scatter(dice, count, place), {times, closed});
        spline.SetControlPoint(1, place({}));
        EXPECT_EQ(spline.GetPosition(times[1]), place({}));
        for (std::size_t i = 0; i < times.size(); ++i)
        {
            EXPECT_EQ(spline.GetPosition(times[i]), spline.GetControlPoints()[i % count]);
            const bool free = !closed && (i == 0 || i + 1 == count);
            for (std::size_t order = free ? 2 : 0; order < 3; ++order)
            {
                EXPECT_TRUE(IsWithin(spline.Evaluate(times[i] + 1e-10)[order],
                                     free ? V3{} : spline.Evaluate(times[i] - 1e-10)[order], 1e-6 * place.scale));
            }
        }
    }
}

TEST(CubicSplines, OneOfNumbersHasItsClosedForm)
{
    NaturalSpline1 arch({0, 5, 0}); // (3t - t³) / 2, up to its top
    arch.SetValue(1, 1);
    EXPECT_NEAR(arch(0.5), 0.6875, 1e-15);
    EXPECT_NEAR(arch.Evaluate(0)[1], 1.5, 1e-15);
    EXPECT_NEAR(NaturalSpline1({0, 1}, {}, {.start = 0.0})(0.5), 0.3125, 1e-15); // (3t² - t³) / 2
}

TEST(CubicSplines, TensionContinuityAndBiasShapeThePassage)
{
    TCBSpline2<double> spline({{0, 0}, {2, 0}, {2, 4}, {9, 9}});
    EXPECT_TRUE(IsWithin(spline.GetPosition(1.5), V2{27, 27} / 16.0, 1e-14)); // Catmull-Rom's (-1, 9, 9, -1) / 16
    const std::vector<std::tuple<TCBShape, V2, V2>> cases{{{}, {1, 2}, {1, 2}},
                                                          {{.tension = 1}, {}, {}},
                                                          {{.continuity = -1}, {2, 0}, {0, 4}},
                                                          {{.bias = 1}, {2, 0}, {2, 0}},
                                                          {{.tension = 0.5, .bias = -1}, {0, 2}, {0, 2}}};
    for (const auto& [shape, arriving, leaving] : cases)
    {
        spline.SetShape(1, shape);
        EXPECT_TRUE(IsWithin(spline.Evaluate(1 - 1e-12)[1], arriving, 1e-9));
        EXPECT_TRUE(IsWithin(spline.Evaluate(1)[1], leaving, 1e-14));
    }
    const TCBSpline2<double> steady({{0, 0}, {2, 0}, {8, 0}}, {}, {{0, 1, 4}});
    for (const double t : DividePieces(steady, 3))
        EXPECT_NEAR(steady.GetPosition(t).x, 2 * t, 1e-14);
    const TCBSpline2<double> loop({{1, 0}, {0, 1}, {-1, 0}, {0, -1}}, {}, {.closed = true});
    EXPECT_EQ(loop.Evaluate(0)[1], (V2{0, 1}));
    EXPECT_EQ(loop.Evaluate(4)[1], (V2{0, 1}));
}

TEST(SplineFits, RecoverACurveAndLeaveAnOrthogonalResidual)
{
    Dice dice;
    for (const Basis& basis : {Basis::Open(7, 3), Basis::Periodic(4, 3), Basis::FromKnots(Rise(dice, 9), 2)})
    {
        const Similarity<3> place = dice.Placement<3>();
        const BSplineCurve3<double> truth(Scatter(dice, basis.GetCount(), place), basis);
        Points samples;
        for (int i = 0; i < 30; ++i)
            samples.push_back(
                truth.GetPosition(basis.GetDomain().GetParameter(i / (basis.GetDomain().periodic ? 30.0 : 29.0))));
        const auto exact = FitBSplineCurve(samples, basis).value();
        const auto narrow = FitBSplineCurve(Cast<float>(samples), basis).value();

        const std::vector<double> parameters = DividePieces(truth, 9);
        const Points noise = Scatter(dice, parameters.size(), place);
        const auto fit = FitBSplineCurve(noise, basis, parameters).value();
        for (std::size_t i = 0; i < basis.GetCount(); ++i)
        {
            EXPECT_TRUE(IsWithin(exact.GetControlPoints()[i], truth.GetControlPoints()[i], 1e-10 * place.scale));
            EXPECT_TRUE(
                IsWithin(Cast<double>(narrow.GetControlPoints()[i]), truth.GetControlPoints()[i], 1e-4 * place.scale));
            V3 pull;
            for (std::size_t k = 0; k < noise.size(); ++k)
                pull += (noise[k] - fit.GetPosition(parameters[k])) * basis.GetValue(i, parameters[k]);
            EXPECT_LT(Length(pull), 1e-11 * place.scale);
        }
    }
}

TEST(SplineFits, GiveNothingWhereAPointIsUnsettled)
{
    Dice dice;
    EXPECT_FALSE(FitBSplineCurve(Points(), Basis::Open(4, 3)));
    EXPECT_FALSE(FitBSplineCurve(Scatter(dice, 3), Basis::Open(4, 3)));
    EXPECT_FALSE(FitBSplineCurve(Points(9, {gNaN, 0, 0}), Basis::Open(4, 3)));
    for (int trial = 0; trial < 40; ++trial)
    {
        const auto [a, b, c] = dice.Point<3>(0.5) + V3{0.5, 0.5, 0.5};
        EXPECT_FALSE(FitBSplineCurve(Scatter(dice, 6), Basis::Open(4, 3), std::vector{a, b, c, a, b, c}));
    }
}

TEST(SplineFits, ReductionKeepsWithinItsDistance)
{
    Dice dice;
    for (const bool periodic : {false, true})
    {
        const Similarity<3> place = dice.Placement<3>();
        Points points;
        for (int i = 0; i < 60; ++i)
            points.push_back(place({std::cos(i * gHalfTurn / 30), std::sin(i * gHalfTurn / 15), 0}));
        const Basis basis = periodic ? Basis::FromPeriodicKnots(DividePieces(Helix(), 60), 3)
                                     : Basis::FromKnots(DividePieces(Helix(), 63), 3);
        const BSplineCurve3<double> curve(points, basis);
        const auto reduced = ReduceControlPoints(curve, 0.01 * place.scale).value();
        EXPECT_LE(reduced.GetControlPoints().size(), 16U);
        EXPECT_EQ(reduced.GetDomain(), curve.GetDomain());
        for (const double t : DividePieces(curve, 13))
            EXPECT_TRUE(IsWithin(reduced.GetPosition(t), curve.GetPosition(t), 0.0101 * place.scale));
    }
    EXPECT_FALSE(ReduceControlPoints(BSplineCurve3<double>(Scatter(dice, 12), Basis::Open(12, 3)), 1e-3));
}

TEST(Curves, RefuseInconsistentData)
{
    const Points three(3);
    const Basis basis = Basis::Open(3, 2);
    NaturalSpline3<double> spline(three);
    const std::vector<std::pair<std::function<void()>, std::string_view>> cases{
        {[] { (void)Basis::Open(3, 3); }, "too few for degree 3"},
        {[] { (void)Basis::FromKnots({0, 2, 1, 3}, 1); }, "knot 2 is less"},
        {[] { (void)Basis::FromKnots({0, 1, 1, 3}, 1); }, "no domain"},
        {[] { (void)Basis::FromKnots({0, gNaN}, 0); }, "knot 1 is not finite"},
        {[] { (void)Basis::FromPeriodicKnots({}, 0); }, "too few"},
        {[] { (void)BezierCurve3<double>(Points()); }, "too few"},
        {[] { (void)BezierCurve3<double>(Points(1, {0, HUGE_VAL, 0})); }, "point 0 is not finite"},
        {[&] { (void)BSplineCurve3<double>(Points(4), basis); }, "needs 3 control points"},
        {[&] { (void)NURBSCurve3<double>(three, {1, 0, 1}, basis); }, "weight 1"},
        {[&] { (void)NURBSCurve3<double>(three, {1, 1}, basis); }, "needs 3 weights"},
        {[&] { (void)HermiteSpline3<double>(three, {}); }, "needs 3 velocities"},
        {[] { (void)TCBSpline3<double>(Points(1)); }, "2 points or more"},
        {[&] { (void)TCBSpline3<double>(three, {}, {{0, 1, 1}}); }, "time 2 is not after"},
        {[&] { (void)TCBSpline3<double>(three, {}, {{0, 1, 2}, true}); }, "needs 4 times"},
        {[&] { (void)NaturalSpline3<double>(three, {.closed = true}, {V3{}}); }, "no ends"},
        {[&] { (void)FitBSplineCurve(three, basis, std::vector{0.0}); }, "needs 3 parameters"},
        {[] { (void)PolynomialCurve2<double>({}, {1, 1}); }, "empty"},
        {[&] { spline.SetControlPoint(3, {}); }, "index 3"},
        {[&] { spline.SetControlPoint(0, {1e308, 0, 0}); }, "not finite"}};
    for (const auto& [action, words] : cases)
        EXPECT_TRUE(ThrowsError(action, {words}));
    EXPECT_EQ(spline.GetPosition(0), V3{});
}
} // namespace
} // namespace wm::test
