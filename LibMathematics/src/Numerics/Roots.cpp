#include <Wildmere/Mathematics/Numerics/Roots.h>

#include "Numerics/Stopping.h"
#include "Numerics/Values.h"

namespace wm
{
namespace numerics
{
namespace
{
struct RootSample
{
    double t = 0.0;
    double value = 0.0;
};

/// From `best` to where the parabola t(value) through the three, or else a secant, has the value zero.
double InterpolateRootStep(const RootSample& best, const RootSample& last, const RootSample& across) noexcept
{
    const double secant = (last.t - best.t) * (best.value / (best.value - last.value));
    if (last.t == across.t)
        return secant;
    const double otherSecant = (across.t - best.t) * (best.value / (best.value - across.value));
    return (secant * across.value - otherSecant * last.value) / (across.value - last.value);
}

/// The root stays between `best` and `across`, whose values differ in sign.
std::optional<Estimate<double>> NarrowRoot(const ScalarFunction& function, RootSample best, RootSample across,
                                           const Stopping& stop)
{
    const double tolerance = stop.tolerance * std::abs(0.5 * across.t - 0.5 * best.t);
    RootSample last = across;
    double step = gInfinity;
    double earlierStep = gInfinity;
    for (int iteration = 0;; ++iteration)
    {
        if (std::abs(across.value) < std::abs(best.value))
        {
            last = best;
            std::swap(best, across);
        }
        const double half = 0.5 * across.t - 0.5 * best.t;
        const double least = std::max({tolerance, gEpsilon * std::abs(best.t), std::numeric_limits<double>::min()});
        const bool converged = best.value == 0.0 || std::abs(half) <= least;
        if (converged || iteration >= stop.maxIterations)
            return {{best.t, converged}};

        // Brent's safeguard: a step that leaves the bracket's nearer three quarters, or shrinks slowly, is a bisection.
        const double guess = InterpolateRootStep(best, last, across);
        const bool isGood = guess / half > 0.0 && guess / half < 1.5 && std::abs(guess) < 0.5 * std::abs(earlierStep) &&
                            std::abs(earlierStep) >= least;
        earlierStep = isGood ? step : half;
        step = isGood ? guess : half;

        last = best;
        best.t += std::abs(step) > least ? step : std::copysign(least, half);
        best.value = function(best.t);
        if (std::isnan(best.value))
            return std::nullopt;
        if ((best.value > 0.0) == (across.value > 0.0))
            across = last;
    }
}

/// No root is farther from zero (Fujiwara's bound, with room to spare).
double BoundRoots(std::span<const double> coefficients) noexcept
{
    double bound = 0.0;
    for (std::size_t power = 0; power + 1 < coefficients.size(); ++power)
    {
        const double exponent = 1.0 / static_cast<double>(coefficients.size() - 1 - power);
        bound = std::max(bound, std::pow(std::abs(coefficients[power]), exponent) /
                                    std::pow(std::abs(coefficients.back()), exponent));
    }
    return std::min(4.0 * bound, std::numeric_limits<double>::max());
}

/// Zero where rounding could account for all of it.
double EvaluateOrZero(const Polynomial1& polynomial, double t) noexcept
{
    const std::span<const double> coefficients = polynomial.GetCoefficients();
    double value = 0.0;
    double rounding = 0.0;
    for (std::size_t power = coefficients.size(); power-- > 0;)
    {
        value = value * t + coefficients[power];
        rounding = rounding * std::abs(t) + gEpsilon * (std::abs(value) + std::abs(coefficients[power]));
    }
    return std::isfinite(value) && std::abs(value) <= rounding ? 0.0 : value;
}
} // namespace
} // namespace numerics

std::optional<Estimate<double>> FindRoot(const ScalarFunction& function, const Interval<double>& range,
                                         const Convergence& convergence)
{
    const numerics::Stopping stop = numerics::FillIn(convergence);
    if (!std::isfinite(range.lower) || !std::isfinite(range.upper))
        return std::nullopt;
    const numerics::RootSample lower{range.lower, function(range.lower)};
    const numerics::RootSample upper{range.upper, function(range.upper)};
    if (!(lower.value <= 0.0 && upper.value >= 0.0) && !(lower.value >= 0.0 && upper.value <= 0.0))
        return std::nullopt;
    return numerics::NarrowRoot(function, lower, upper, stop);
}

std::vector<double> FindRoots(const Polynomial1& polynomial, const Interval<double>& range)
{
    if (polynomial.GetDegree() < 1 || !numerics::AreFinite(polynomial.GetCoefficients()))
        return {};
    const double bound = numerics::BoundRoots(polynomial.GetCoefficients());
    const Interval<double> searched{std::max(range.lower, -bound), std::min(range.upper, bound)};
    if (!(searched.lower <= searched.upper))
        return {};

    // Between two turns it has one root at most. The derivative is scaled so that it cannot overflow.
    std::vector<double> turns =
        FindRoots((polynomial * (0.5 / numerics::GetUnit(polynomial.GetDegree()))).GetDerivative(), searched);
    turns.push_back(searched.upper);
    std::vector<double> roots;
    numerics::RootSample from{searched.lower, numerics::EvaluateOrZero(polynomial, searched.lower)};
    if (from.value == 0.0)
        roots.push_back(from.t + 0.0); // never -0
    for (const double turn : turns)
    {
        const numerics::RootSample to{turn, numerics::EvaluateOrZero(polynomial, turn)};
        if (from.value != 0.0 && to.value == 0.0)
            roots.push_back(turn);
        else if (from.value != 0.0 && (from.value > 0.0) != (to.value > 0.0))
        {
            if (polynomial[0] == 0.0 && from.t < 0.0 && to.t > 0.0)
                roots.push_back(0.0);
            else if (const auto root = numerics::NarrowRoot(std::cref(polynomial), from, to, {0.0, 10000}))
                roots.push_back(root->value);
        }
        from = to;
    }
    return roots;
}
} // namespace wm
