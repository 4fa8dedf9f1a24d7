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
    }
    EXPECT_FALSE(Integrate([](double t) { return 1 / t; }, {0, 1}).converged);
    EXPECT_FALSE(Integrate(GiveNan, {0, 1}).converged);
    EXPECT_EQ(Integrate(GiveNan, {0, 1}).value, 0);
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
