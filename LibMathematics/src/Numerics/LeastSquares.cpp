#include <Wildmere/Mathematics/Numerics/Minimize.h>

#include "Numerics/Values.h"
#include <Wildmere/Mathematics/Numerics/LinearSystems.h>

namespace wm
{
namespace numerics
{
namespace
{
/// By central differences, and by one-sided ones at the edge of the function's domain.
GMatrix EstimateJacobian(const VectorFunction& function, const GVector& place, const GVector& values)
{
    constexpr double cubeRootOfEpsilon = 6e-6;
    GMatrix jacobian(values.size(), place.size());
    for (std::size_t i = 0; i < place.size(); ++i)
    {
        double width = 0.0;
        const auto look = [&](double side) {
            GVector moved = place;
            moved[i] += side * cubeRootOfEpsilon * std::max(1.0, std::abs(place[i]));
            GVector found = function(moved);
            if (!AreFinite(found))
                return values;
            width += std::abs(moved[i] - place[i]);
            return found;
        };
        const GVector change = look(1.0) - look(-1.0);
        jacobian.SetColumn(i, change * (1.0 / width));
    }
    return jacobian;
}

/// Least squares, with a row for each variable that holds it back in proportion to its column.
std::optional<GVector> SolveDampedStep(const GMatrix& jacobian, const GVector& residuals, const GVector& weights,
                                       double damping)
{
    GMatrix system(residuals.size() + weights.size(), weights.size());
    for (std::size_t column = 0; column < weights.size(); ++column)
    {
        for (std::size_t row = 0; row < residuals.size(); ++row)
            system(row, column) = jacobian(row, column) / weights[column];
        system(residuals.size() + column, column) = std::sqrt(damping);
    }
    GVector side(system.GetRowCount());
    std::ranges::copy(-residuals, side.begin());
    std::optional<GVector> step = SolveLeastSquares(system, side);
    for (std::size_t i = 0; step && i < weights.size(); ++i)
        (*step)[i] /= weights[i];
    return step;
}
} // namespace
} // namespace numerics

Estimate<GVector> MinimizeSquares(const VectorFunction& residuals, const GVector& start, const Convergence& convergence)
{
    GVector place = start;
    GVector values = residuals(place);
    GVector weights(place.size());
    double damping = 1e-4;
    for (int iteration = 0; iteration < convergence.maxIterations && numerics::AreFinite(values); ++iteration)
    {
        const GMatrix jacobian = numerics::EstimateJacobian(residuals, place, values);
        for (std::size_t i = 0; i < weights.size(); ++i)
            weights[i] = std::max({weights[i], Length(jacobian.GetColumn(i)), std::numeric_limits<double>::min()});
        for (double growth = 4.0;; damping *= growth, growth *= 2.0)
        {
            const std::optional<GVector> step = numerics::SolveDampedStep(jacobian, values, weights, damping);
            if (!step)
                return {place, false};
            GVector next = place + *step;
            GVector nextValues = residuals(next);
            const bool isSmall = Length(*step) <= std::max(convergence.tolerance, numerics::gEpsilon * Length(place));
            const bool isBetter = Length(nextValues) < Length(values);
            if (isSmall)
                return {isBetter ? next : place, true};
            if (isBetter)
            {
                place = std::move(next);
                values = std::move(nextValues);
                damping = std::max(0.1 * damping, 1e-30);
                break;
            }
        }
    }
    return {place, false};
}

Estimate<GVector> FindRoot(const VectorFunction& function, const GVector& start, const Convergence& convergence)
{
    GVector place = MinimizeSquares(function, start, {0.01 * convergence.tolerance, convergence.maxIterations}).value;
    const GVector values = function(place);
    const double slope = Length(GVector(numerics::EstimateJacobian(function, place, values).GetValues()));
    const double reach = convergence.tolerance * std::max(1.0, Length(place));
    const bool converged = Length(values) <= reach * slope ||
                           Length(values) <= convergence.tolerance * convergence.tolerance * Length(function(start));
    return {std::move(place), converged && numerics::AreFinite(values)};
}
} // namespace wm
