#include "Support/Trials.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Mathematics/Numerics/ExactRoots.h>
#include <Wildmere/Mathematics/Numerics/Integrate.h>
#include <Wildmere/Mathematics/Numerics/Minimize.h>
#include <Wildmere/Mathematics/Numerics/Ode.h>

#include <algorithm>

namespace wm::test
{
namespace
{
using Roots = std::vector<double>;
using std::numbers::pi;

double GiveNan(double)
{
    return std::nan("");
}

TEST(Polynomial1, ArithmeticHasItsWorkedValues)
{
    const Polynomial1 p{1, -3, 0, 2, 0};
    EXPECT_EQ(p.GetDegree(), 3);
    EXPECT_EQ(p(2), 11);
    EXPECT_EQ(p.GetDerivative(), Polynomial1({-3, 0, 6}));
    EXPECT_EQ(p.GetIntegral(), Polynomial1({0, 1, -1.5, 0, 0.5}));
    EXPECT_EQ((p - 2 * p + p).GetDegree(), -1);
    const auto [quotient, remainder] = Divide(p * Polynomial1{1, 0, 2} + Polynomial1{5, 7}, {1, 0, 2});
    EXPECT_EQ(quotient, p);
    EXPECT_EQ(remainder, Polynomial1({5, 7}));
    EXPECT_EQ(Divide(p, {}).remainder, p);
}

TEST(FindRoots, FindsPlantedOnesOnceEachAtAnyScale)
{
    Dice dice;
    for (int trial = 0; trial < 500; ++trial)
    {
        // Small whole numbers times a power of two, so that the coefficients are exact.
        const double scale = std::ldexp(1.0, static_cast<int>(dice.Below(41)) - 20);
        Polynomial1 p = trial % 2 == 0 ? Polynomial1{-3} : Polynomial1{scale * scale, scale, 1};
        Roots planted;
        for (std::size_t count = 1 + dice.Below(6); count > 0; --count)
        {
            planted.push_back(scale * (static_cast<double>(dice.Below(9)) - 4));
            p = p * Polynomial1{-planted.back(), 1};
        }
        std::ranges::sort(planted);
        planted.erase(std::ranges::unique(planted).begin(), planted.end());
        const Roots found = FindRoots(p);
        ASSERT_EQ(found.size(), planted.size()) << trial;
        for (std::size_t i = 0; i < found.size(); ++i)
            EXPECT_NEAR(found[i], planted[i], 1e-10 * scale) << trial;
    }
}

TEST(FindRoots, CopesWithEndsExtremesAndNothing)
{
    EXPECT_EQ(FindRoots({0, -1, 0, 1}, {0, 1}), Roots({0, 1}));
    EXPECT_EQ(FindRoots({0, 0, 0, 1}), Roots{0});
    EXPECT_EQ(FindRoots({-1, 1}, {1, 1}), Roots{1});
    for (const Polynomial1& p : {Polynomial1(), Polynomial1{2}, Polynomial1{1e-12, 0, 1}, Polynomial1{1, std::nan("")}})
        EXPECT_EQ(FindRoots(p), Roots());
    EXPECT_EQ(FindRoots({1 + 1e-14, -2, 1}), Roots());
    EXPECT_EQ(FindRoots({1 - 1e-14, -2, 1}).size(), 2);
    const Roots apart = FindRoots({1e-150, -1, 1e-150});
    ASSERT_EQ(apart.size(), 2);
    EXPECT_DOUBLE_EQ(apart[0], 1e-150);
    EXPECT_DOUBLE_EQ(apart[1], 1e150);
    EXPECT_DOUBLE_EQ(FindRoots({-1e308, 0, 1e308}).at(1), 1);
}

TEST(FindExactRoots, GivesTheNearestDoublesAndTheirMultiplicities)
{
    using Found = std::vector<PolynomialRoot>;
    const auto find = [](std::vector<Rational> product, const std::vector<Rational>& roots) {
        for (const Rational& root : roots)
        {
            product.insert(product.begin(), 0);
            for (std::size_t i = 0; i + 1 < product.size(); ++i)
                product[i] -= root * product[i + 1];
        }
        return FindExactRoots(product);
    };
    const Rational third(1, 3);
    const Rational tiny(1, Integer(1) << 200);
    EXPECT_EQ(find({-2, 0, 1}, {third, 0, third, -7, third, 0}),
              (Found{{-7}, {-std::sqrt(2.0)}, {0, 2}, {1.0 / 3, 3}, {std::sqrt(2.0)}}));
    EXPECT_EQ(find({-5, 0, 0}, {1, 1 + tiny}), (Found{{1}, {1}}));
    EXPECT_EQ(find({1 + tiny, -2, 1}, {}), Found());
    EXPECT_EQ(find({1}, {5e-324, -(Integer(1) << 1024), 1.7976931348623157e308}),
              (Found{{gAllNumbers.lower}, {5e-324}, {1.7976931348623157e308}}));
    EXPECT_EQ(find({0}, {}), Found());
    EXPECT_EQ(find({3}, {}), Found());
}

TEST(FindRoot, IsQuickWhereSmoothAndSureWhereNot)
{
    for (const double scale : {1e-3, 1.0, 1e3})
    {
        int calls = 0;
        const auto smooth = [&](double t) { return ++calls, std::cos(t / scale) - t / scale; };
        const Estimate<double> root = FindRoot(smooth, {0, 4 * scale}).value();
        EXPECT_TRUE(root.converged);
        EXPECT_NEAR(root.value / scale, 0.7390851332151607, 4e-12);
        EXPECT_LE(calls, 12);
        EXPECT_NEAR(FindRoot([&](double t) { return t < scale ? -1.0 : 9.0; }, {3 * scale, 0})->value, scale,
                    3e-12 * scale);
        EXPECT_FALSE(FindRoot(smooth, {0, 4 * scale}, {.maxIterations = 2})->converged);
        EXPECT_FALSE(FindRoot(smooth, {scale, 2 * scale}));
    }
    EXPECT_NEAR(FindRoot([](double t) { return std::pow(t - 1, 9); }, {0, 3})->value, 1, 1e-11);
    EXPECT_FALSE(FindRoot(GiveNan, {0, 1}));
    EXPECT_FALSE(FindRoot([](double t) { return std::abs(t) < 1 ? GiveNan(t) : t; }, {-2, 2}));
}

TEST(FindRoot, SolvesSystemsAndSaysWhenThereIsNoRoot)
{
    for (const double scale : {1e-9, 1.0, 1e9})
    {
        const auto spheres = [&](const GVector& x) {
            return scale * GVector{Dot(x, x) - 14, x[0] * x[1] - 2, x[0] + x[2] - 4};
        };
        const Estimate<GVector> root = FindRoot(spheres, {0.5, 2.5, 3.5});
        EXPECT_TRUE(root.converged);
        EXPECT_LT(Length(root.value - GVector{1, 2, 3}), 1e-11);
        EXPECT_TRUE(FindRoot(spheres, root.value).converged);
        EXPECT_FALSE(FindRoot([&](const GVector& x) { return GVector{scale * (x[0] * x[0] + 1e-3)}; }, {1}).converged);
    }
    EXPECT_FALSE(FindRoot([](const GVector&) { return GVector{GiveNan(0)}; }, {1}).converged);
    EXPECT_FALSE(FindRoot([](const GVector&) { return GVector{1}; }, {1}).converged);
}

TEST(FindRoot, TakesEachEquationInItsOwnUnit)
{
    for (const double unit : {1e-15, 1e-9, 1.0, 1e15})
    {
        const auto square = [&](const GVector& x) { return GVector{Dot(x, x) - 8, unit * (x[0] - x[1])}; };
        const auto tall = [&](const GVector& x) {
            return GVector{Dot(x, x) - 8, unit * (x[0] - x[1]), unit * (x[0] - 2)};
        };
        for (const Estimate<GVector>& root : {FindRoot(square, {3, 0.5}), FindRoot(tall, {3, 0.5})})
        {
            EXPECT_TRUE(root.converged) << unit;
            EXPECT_LT(Length(root.value - GVector{2, 2}), 1e-11) << unit;
        }
        const auto rootless = [&](const GVector& x) { return GVector{unit * (x[0] - 1), x[1] * x[1] + 1}; };
        EXPECT_FALSE(FindRoot(rootless, {0, 1}).converged) << unit;
    }
    EXPECT_FALSE(FindRoot([](const GVector& x) { return GVector{std::exp(x[0] * x[0])}; }, {8}).converged);
    EXPECT_FALSE(FindRoot([](const GVector& x) { return GVector{std::exp(x[0])}; }, {0}).converged);
    const Estimate<GVector> touching = FindRoot([](const GVector& x) { return GVector{std::pow(x[0] - 1, 2)}; }, {3});
    EXPECT_TRUE(touching.converged);
    EXPECT_NEAR(touching.value[0], 1, 1e-9);
}

TEST(Minimize, SquaresThatAreStoppedByNanHaveNotConverged)
{
    const auto fit = [](double root) {
        return MinimizeSquares([=](const GVector& x) { return GVector{std::sqrt(x[0]) - root, x[1] - 3}; }, {4, 0});
    };
    EXPECT_FALSE(fit(-1).converged);
    EXPECT_TRUE(fit(0.5).converged); // though its first step is into NaN
    EXPECT_LT(Length(fit(0.5).value - GVector{0.25, 3}), 1e-11);
}

TEST(Minimize, FindsTheDeepestSampledDipAnEndOrACorner)
{
    Dice dice;
    for (int trial = 0; trial < 100; ++trial)
    {
        const double scale = dice.Placement<2>().scale;
        const double place = dice.Between(-5, 5);
        const Interval<double> range{-6 * scale, 6 * scale};
        const auto wavy = [&](double t) {
            return 0.2 * std::pow(t / scale - place, 2) - std::cos(2 * (t / scale - place));
        };
        const Estimate<double> dip = Minimize(wavy, range);
        EXPECT_TRUE(dip.converged);
        EXPECT_NEAR(dip.value / scale, place, 1e-7);
        EXPECT_NEAR(Minimize([&](double t) { return std::abs(t / scale - place); }, range).value / scale, place, 2e-8);
        EXPECT_EQ(Minimize([](double t) { return -t; }, range).value, range.upper);
        EXPECT_FALSE(Minimize(wavy, range, 17, {.maxIterations = 1}).converged);
    }
    EXPECT_NEAR(Minimize([](double t) { return std::sqrt(t - 0.3); }, {0, 1}).value, 0.3, 1e-8);
    EXPECT_FALSE(Minimize(GiveNan, {0, 1}).converged);
    EXPECT_TRUE(Minimize([](double) { return 1.0; }, {2, 2}).converged);
}

TEST(Minimize, FollowsRosenbrocksValleyByEitherMethod)
{
    const auto valley = [](const GVector& x) {
        return GVector{10 * (x[1] - x[0] * x[0]), 1 - x[0], 10 * (x[2] - x[1] * x[1]), 1 - x[1], 0.5};
    };
    const GVector start{-1.2, 1, 0};
    for (const double scale : {1e-3, 1.0, 1e3})
    {
        const Estimate<GVector> bySimplex = Minimize([&](const GVector& x) { return Length(valley(x * (1 / scale))); },
                                                     start * scale, GVector{1, 1, 1} * scale);
        const Estimate<GVector> bySquares = MinimizeSquares([&](const GVector& x) { return valley(x) * scale; }, start);
        EXPECT_TRUE(bySimplex.converged && bySquares.converged);
        EXPECT_LT(Length(bySimplex.value * (1 / scale) - GVector{1, 1, 1}), 1e-6);
        EXPECT_LT(Length(bySquares.value - GVector{1, 1, 1}), 1e-7);
    }
    const auto squared = [&](const GVector& x) { return Dot(valley(x), valley(x)); };
    EXPECT_FALSE(Minimize(squared, start, {1, 1, 1}, {.tolerance = 1e-6, .maxIterations = 200}).converged);
    EXPECT_TRUE(Minimize(squared, start, {1, 1, 1}, {.tolerance = 1e-6}).converged);
    EXPECT_FALSE(MinimizeSquares(valley, start, {.maxIterations = 2}).converged);
    EXPECT_FALSE(Minimize([](const GVector& x) { return x[0]; }, {0}, {1}).converged);
    EXPECT_FALSE(Minimize([](const GVector&) { return GiveNan(0); }, {0}, {1}).converged);
    const Estimate<GVector> unused = MinimizeSquares([](const GVector& x) { return GVector{x[0] - 2}; }, {0, 7});
    EXPECT_TRUE(unused.converged);
    EXPECT_LT(Length(unused.value - GVector{2, 7}), 1e-12);
}

TEST(Quadratures, AreExactUpToTheirDegreeAndShowTheirOrder)
{
    const auto missPower = [](const auto& rule, int size, int degree) {
        return std::abs(rule([&](double t) { return (degree + 1) * std::pow(t, degree); }, {0, 1}, size) - 1);
    };
    // On one piece, the error falls as the width to the power of one more than the order.
    const auto measureOrder = [](const auto& rule, int size) {
        const auto miss = [&](double half) {
            return rule([](double t) { return std::exp(t); }, {-half, half}, size) - 2 * std::sinh(half);
        };
        return std::log2(miss(0.5) / miss(0.25)) - 1;
    };
    for (int size = 1; size <= 3; ++size)
    {
        EXPECT_LT(missPower(IntegrateByGauss, size, 2 * size - 1), 1e-14);
        EXPECT_LT(missPower(IntegrateByRomberg, size, 2 * size + 1), 1e-14);
        EXPECT_NEAR(measureOrder(IntegrateByGauss, size), 2 * size, 0.05);
        EXPECT_NEAR(measureOrder(IntegrateByRomberg, size), 2 * size + 2, 0.05);
    }
    EXPECT_LT(missPower(IntegrateByGauss, 200, 399), 1e-12);
    EXPECT_NEAR(std::log2(missPower(IntegrateByTrapezoids, 32, 5) / missPower(IntegrateByTrapezoids, 64, 5)), 2, 0.01);
    EXPECT_THROW((void)IntegrateByGauss(GiveNan, {0, 1}, 0), Error);
}

TEST(Integrate, MeetsItsToleranceOrSaysSo)
{
    for (const double scale : {1e-3, 1.0, 1e3})
    {
        const auto expect = [&](const ScalarFunction& function, double lower, double upper, double exact) {
            const Estimate<double> found =
                Integrate([&](double t) { return function(t / scale); }, {lower * scale, upper * scale});
            EXPECT_TRUE(found.converged) << exact;
            EXPECT_NEAR(found.value / scale, exact, 1e-10);
        };
        expect([](double t) { return std::sin(t); }, 0, 20 * pi, 0);
        expect([](double t) { return std::sqrt(1 - t * t); }, 1, -1, -pi / 2);
        expect([](double t) { return std::log(t); }, 0, 1, -1);
        expect([](double t) { return std::abs(t); }, -1, 2, 2.5);
        expect([](double t) { return t; }, 3, 3, 0);
        expect([](double t) { return 1 / std::sqrt(t); }, 0, 1, 2);
        expect([](double t) { return std::sin(t) / t; }, -1, 1, 1.892166140734366);
    }
    EXPECT_FALSE(Integrate([](double t) { return 1 / t; }, {0, 1}).converged);
    const auto cancelling = [](double t) { return (1 - std::cos(t)) / (t * t); };
    const Estimate<double> loose = Integrate(cancelling, {0, 1}, {.tolerance = 1e-7});
    EXPECT_TRUE(loose.converged);
    EXPECT_NEAR(loose.value, 0.4863853762353227, 1e-7);
    EXPECT_FALSE(Integrate(GiveNan, {0, 1}).converged);
    EXPECT_EQ(Integrate(GiveNan, {0, 1}).value, 0);
}

TEST(Integrate, FindsAJumpOrACornerWhereverItIs)
{
    Dice dice;
    for (int trial = 0; trial < 200; ++trial)
    {
        const double at = trial < 2 ? 0.001 + 0.998 * trial : dice.Between(0, 1);
        const Estimate<double> jump = Integrate([&](double t) { return t < at ? 1.0 : 2.0; }, {0, 1});
        const Estimate<double> corner = Integrate([&](double t) { return std::abs(t - at); }, {0, 1});
        EXPECT_TRUE(jump.converged && corner.converged) << at;
        EXPECT_NEAR(jump.value, 2 - at, 1e-11);
        EXPECT_NEAR(corner.value, at * at - at + 0.5, 1e-11);
    }
    EXPECT_TRUE(Integrate([](double t) { return std::exp(t); }, {0, 1}, {.tolerance = 0}).converged);
}

TEST(StepOde, EachMethodShowsItsOrderAtAnyScale)
{
    for (const auto& [method, order] : {std::pair{OdeMethod::Euler, 1},
                                        {OdeMethod::ImplicitEuler, 1},
                                        {OdeMethod::Midpoint, 2},
                                        {OdeMethod::RungeKutta4, 4}})
    {
        for (const double scale : {1e-20, 1.0, 1e3})
        {
            // Its solution is 1 / (1 + t²), and the integral of that.
            const auto rate = [&](double time, const GVector& x) {
                return GVector{-2 * time * x[0] * x[0] / scale, x[0]};
            };
            const auto miss = [&, how = method](int steps) {
                GVector state{scale, 0};
                for (int i = 0; i < steps; ++i)
                    state = StepOde(rate, 2.0 * i / steps, state, 2.0 / steps, how).value;
                return Length(state - GVector{0.2, std::atan(2.0)} * scale);
            };
            EXPECT_NEAR(std::log2(miss(64) / miss(128)), order, 0.1);
        }
    }
}

TEST(StepOde, AnImplicitStepSwingsAStiffSpringAnywhere)
{
    constexpr double step = 1.0 / 60;
    for (const double stiffness : {1e2, 1e4, 1e6, 1e8})
    {
        for (const double anchor : {0.0, 1e3, 1e5})
        {
            const auto swing = [&](double, const GVector& x) {
                const double pull = stiffness * (1 / std::hypot(x[0] - anchor, x[1]) - 1);
                return GVector{x[2], x[3], pull * (x[0] - anchor), pull * x[1] - 9.81};
            };
            GVector state{anchor + 1.2, 0.3, 0, 0};
            for (int i = 0; i < 60; ++i)
            {
                // The spring draws the weight straight in from where it would have fallen to.
                const GVector fallen{state[0] - anchor + step * state[2], state[1] + step * (state[3] - 9.81 * step)};
                const double grip = stiffness * step * step;
                const GVector place = fallen * ((1 + grip / Length(fallen)) / (1 + grip));
                const Estimate<GVector> next = StepOde(swing, 0, state, step, OdeMethod::ImplicitEuler);
                ASSERT_TRUE(next.converged) << stiffness << " " << anchor << " " << i;
                state = next.value;
                ASSERT_LT(Length(GVector{state[0] - anchor, state[1]} - place), 1e-9) << stiffness << " " << anchor;
            }
        }
    }
}

TEST(StepOde, AnImplicitStepLeavesAStateThatIsAllButZero)
{
    const auto fall = [](double, const GVector& x) { return GVector{x[1], -9.81 - x[1]}; };
    for (int power = 0; power < 320; power += power < 30 ? 1 : 17)
    {
        const double speed = std::pow(10.0, -power);
        const Estimate<GVector> next = StepOde(fall, 0, {0, speed}, 0.01, OdeMethod::ImplicitEuler);
        EXPECT_TRUE(next.converged) << speed;
        EXPECT_NEAR(next.value[1], (speed - 0.0981) / 1.01, 1e-13) << speed;
    }
}

TEST(StepOde, AnImplicitStepIsStableWhenStiffAndAFailedOneKeepsTheState)
{
    const Estimate<GVector> stiff =
        StepOde([](double, const GVector& x) { return -1e6 * x; }, 0, {1}, 1, OdeMethod::ImplicitEuler);
    EXPECT_TRUE(stiff.converged);
    EXPECT_NEAR(stiff.value[0], 1 / (1 + 1e6), 1e-15);
    EXPECT_TRUE(StepOde([](double, const GVector& x) { return x; }, 0, {0}, 0.5, OdeMethod::ImplicitEuler).converged);
    for (const Estimate<GVector>& failed :
         {StepOde([](double, const GVector& x) { return GVector{x[0] * x[0]}; }, 0, {1}, 1, OdeMethod::ImplicitEuler),
          StepOde([](double, const GVector&) { return GVector{GiveNan(0)}; }, 0, {1}, 1)})
    {
        EXPECT_FALSE(failed.converged);
        EXPECT_EQ(failed.value, GVector{1});
    }
}
} // namespace
} // namespace wm::test
