#include <Wildmere/Mathematics/Numerics/Integrate.h>

#include "Numerics/Stopping.h"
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

/// It keeps the function's values, if there is room for them.
GaussSum ApplyRule(std::span<const GaussNode> rule, const ScalarFunction& function, const Interval<double>& range,
                   std::span<double> values = {})
{
    const double half = 0.5 * (range.upper - range.lower);
    GaussSum sum;
    for (std::size_t i = 0; i < rule.size(); ++i)
    {
        const double value = function(range.lower + half * (1.0 + rule[i].place));
        sum.value += half * rule[i].weight * value;
        sum.magnitude += std::abs(half * rule[i].weight * value);
        if (!values.empty())
            values[i] = value;
    }
    return sum;
}

/// Gauss's rule on each half of a piece. A jump or a corner can hide between an end and the node that is nearest to it,
/// so a probe close to each end is held against the polynomial through all the nodes.
class HalvingRule
{
public:
    struct Piece
    {
        std::array<Interval<double>, 2> halves{};
        std::array<GaussSum, 2> sums{};
        double error = 0.0;
    };

    HalvingRule()
    {
        const auto getShare = [&](std::size_t node) {
            return 0.25 * mRule[node % msPoints].place + (node < msPoints ? 0.25 : 0.75);
        };
        for (std::size_t i = 0; i < mForecast.size(); ++i)
        {
            mForecast[i] = 1.0;
            for (std::size_t j = 0; j < mForecast.size(); ++j)
                mForecast[i] *= i == j ? 1.0 : (msProbeShare - getShare(j)) / (getShare(i) - getShare(j));
        }
    }

    [[nodiscard]] Piece Measure(const ScalarFunction& function, const Interval<double>& range) const
    {
        return Measure(function, range, ApplyRule(mRule, function, range).value);
    }

    /// `whole` is the rule's value for the piece undivided.
    [[nodiscard]] Piece Measure(const ScalarFunction& function, const Interval<double>& range, double whole) const
    {
        const double middle = std::midpoint(range.lower, range.upper);
        Piece piece{{{{range.lower, middle}, {middle, range.upper}}}};
        Values values{};
        for (std::size_t i = 0; i < 2; ++i)
            piece.sums[i] = ApplyRule(mRule, function, piece.halves[i], std::span(values).subspan(i * msPoints));
        piece.error = std::abs(piece.sums[0].value + piece.sums[1].value - whole);
        piece.error += ProbeEnd(function, range.lower, range.upper, values);
        std::ranges::reverse(values);
        piece.error += ProbeEnd(function, range.upper, range.lower, values);
        return piece;
    }

private:
    static constexpr std::size_t msPoints = 8; ///< Even, so that no node is in the middle, where sin(t) / t has a hole.
    static constexpr double msProbeShare = 1e-6;
    using Values = std::array<double, 2 * msPoints>;

    /// How much of the integral could be hidden at `end`.
    [[nodiscard]] double ProbeEnd(const ScalarFunction& function, double end, double other, const Values& values) const
    {
        const double place = end + (other - end) * msProbeShare;
        if (place == end)
            return 0.0;
        double miss = function(place);
        double rounding = 0.0;
        for (std::size_t i = 0; i < values.size(); ++i)
        {
            miss -= mForecast[i] * values[i];
            rounding += 8.0 * gEpsilon * std::abs(mForecast[i] * values[i]);
        }
        return std::fdim(std::abs(miss), rounding) * std::abs(other - end) * 0.25 * (1.0 - mRule.front().place);
    }

    std::vector<GaussNode> mRule = MakeGaussRule(static_cast<int>(msPoints));
    Values mForecast{}; ///< Lagrange's weights, for the probe at the lower end.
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
    const numerics::Stopping stop = numerics::FillIn(convergence);
    using Piece = numerics::HalvingRule::Piece;
    static const numerics::HalvingRule rule;
    std::vector<Piece> pieces{rule.Measure(function, range)};
    Estimate<double> integral;
    for (int iteration = 0;; ++iteration)
    {
        numerics::GaussSum total;
        double error = 0.0;
        for (const Piece& piece : pieces)
        {
            total.value += piece.sums[0].value + piece.sums[1].value;
            total.magnitude += piece.sums[0].magnitude + piece.sums[1].magnitude;
            error += piece.error;
        }
        if (!std::isfinite(error))
            return integral;
        integral = {total.value, error <= std::max(stop.tolerance, 8.0 * numerics::gEpsilon) * total.magnitude};
        if (integral.converged || iteration >= stop.maxIterations)
            return integral;
        const auto worst = std::ranges::max_element(pieces, {}, &Piece::error);
        const Piece split = *worst;
        *worst = rule.Measure(function, split.halves[0], split.sums[0].value);
        pieces.push_back(rule.Measure(function, split.halves[1], split.sums[1].value));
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
