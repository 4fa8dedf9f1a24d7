#include <Wildmere/Mathematics/Numerics/Integrate.h>

#include "Numerics/Values.h"

#include <array>
#include <numbers>
#include <numeric>
#include <utility>

namespace wm
{
namespace numerics
{
namespace
{
struct GaussNode
{
    double place = 0.0; ///< From -1 to 1.
    double weight = 0.0;
};

/// The roots of Legendre's polynomial, by Newton's method.
std::vector<GaussNode> MakeGaussRule(int points)
{
    std::vector<GaussNode> rule;
    for (int i = 0; i < points; ++i)
    {
        double x = std::cos(std::numbers::pi * (i + 0.75) / (points + 0.5));
        double slope = 1.0;
        for (int iteration = 0; iteration < 6; ++iteration)
        {
            double lower = 1.0;
            double value = x;
            for (int degree = 2; degree <= points; ++degree)
                lower = std::exchange(value, ((2 * degree - 1) * x * value - (degree - 1) * lower) / degree);
            slope = points * (x * value - lower) / (x * x - 1.0);
            x -= value / slope;
        }
        rule.push_back({x, 2.0 / ((1.0 - x * x) * slope * slope)});
    }
    return rule;
}

struct GaussSum
{
    double value = 0.0;
    double magnitude = 0.0;
};

GaussSum ApplyRule(std::span<const GaussNode> rule, const ScalarFunction& function, const Interval<double>& range)
{
    const double half = 0.5 * (range.upper - range.lower);
    GaussSum sum;
    for (const auto& [place, weight] : rule)
    {
        const double term = half * weight * function(range.lower + half * (1.0 + place));
        sum.value += term;
        sum.magnitude += std::abs(term);
    }
    return sum;
}

/// Its error is how far the rule on its two halves is from the rule on the whole.
struct QuadraturePiece
{
    QuadraturePiece(std::span<const GaussNode> rule, const ScalarFunction& function, const Interval<double>& range,
                    double whole)
        : halves{{{range.lower, std::midpoint(range.lower, range.upper)},
                  {std::midpoint(range.lower, range.upper), range.upper}}},
          sums{ApplyRule(rule, function, halves[0]), ApplyRule(rule, function, halves[1])},
          error(std::abs(sums[0].value + sums[1].value - whole))
    {
    }

    std::array<Interval<double>, 2> halves;
    std::array<GaussSum, 2> sums;
    double error;
};

void CheckCount(std::string_view function, int count, int least, int most)
{
    if (count < least || count > most)
        throw Error("{}: {} is not from {} to {}", function, count, least, most);
}
} // namespace
} // namespace numerics

Estimate<double> Integrate(const ScalarFunction& function, const Interval<double>& range,
                           const Convergence& convergence)
{
    static const std::vector<numerics::GaussNode> rule = numerics::MakeGaussRule(7);
    std::vector<numerics::QuadraturePiece> pieces{{rule, function, range, ApplyRule(rule, function, range).value}};
    Estimate<double> integral;
    for (int iteration = 0;; ++iteration)
    {
        numerics::GaussSum total;
        double error = 0.0;
        for (const numerics::QuadraturePiece& piece : pieces)
        {
            total.value += piece.sums[0].value + piece.sums[1].value;
            total.magnitude += piece.sums[0].magnitude + piece.sums[1].magnitude;
            error += piece.error;
        }
        if (!std::isfinite(error))
            return integral;
        integral = {total.value, error <= std::max(convergence.tolerance, 8.0 * numerics::gEpsilon) * total.magnitude};
        if (integral.converged || iteration >= convergence.maxIterations)
            return integral;
        const auto worst = std::ranges::max_element(pieces, {}, &numerics::QuadraturePiece::error);
        const numerics::QuadraturePiece split = *worst;
        *worst = {rule, function, split.halves[0], split.sums[0].value};
        pieces.emplace_back(rule, function, split.halves[1], split.sums[1].value);
    }
}

double IntegrateByTrapezoids(const ScalarFunction& function, const Interval<double>& range, int pieces)
{
    numerics::CheckCount("IntegrateByTrapezoids", pieces, 1, std::numeric_limits<int>::max());
    const double width = (range.upper - range.lower) / pieces;
    double sum = 0.5 * (function(range.lower) + function(range.upper));
    for (int i = 1; i < pieces; ++i)
        sum += function(range.lower + i * width);
    return sum * width;
}

double IntegrateByRomberg(const ScalarFunction& function, const Interval<double>& range, int halvings)
{
    numerics::CheckCount("IntegrateByRomberg", halvings, 0, 30);
    std::vector<double> row{IntegrateByTrapezoids(function, range, 1)};
    for (int level = 1; level <= halvings; ++level)
    {
        const double width = std::ldexp(range.upper - range.lower, -level);
        double value = 0.5 * row.front();
        for (int i = 1; i < 1 << level; i += 2)
            value += width * function(range.lower + i * width);
        double power = 1.0;
        for (double& coarser : row)
        {
            power *= 4.0;
            const double change = value - std::exchange(coarser, value);
            value += change / (power - 1.0);
        }
        row.push_back(value);
    }
    return row.back();
}

double IntegrateByGauss(const ScalarFunction& function, const Interval<double>& range, int points)
{
    numerics::CheckCount("IntegrateByGauss", points, 1, 1000);
    return ApplyRule(numerics::MakeGaussRule(points), function, range).value;
}
} // namespace wm
