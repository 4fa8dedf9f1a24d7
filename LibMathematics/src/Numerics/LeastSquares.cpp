#include <Wildmere/Mathematics/Numerics/Minimize.h>

#include "Numerics/Jacobian.h"
#include "Numerics/Stopping.h"
#include "Numerics/Values.h"
#include <Wildmere/Mathematics/Numerics/LinearSystems.h>

namespace wm
{
namespace numerics
{
namespace
{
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
    const numerics::Stopping stop = numerics::FillIn(convergence);
    GVector place = start;
    GVector values = residuals(place);
    GVector weights(place.size());
    constexpr double firstDamping = 1e-4;
    double damping = firstDamping;
    bool hasMetEdge = false; // of the function's domain
    for (int iteration = 0; iteration < stop.maxIterations && numerics::AreFinite(values); ++iteration)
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
            const bool isSmall = Length(*step) <= std::max(stop.tolerance, numerics::gEpsilon * Length(place));
            const bool isBetter = Length(nextValues) < Length(values);
            hasMetEdge = hasMetEdge || !numerics::AreFinite(nextValues);
            if (isSmall)
            {
                // Steps that shrank only to keep within that edge have found no minimum.
                const auto bold =
                    hasMetEdge ? numerics::SolveDampedStep(jacobian, values, weights, firstDamping) : std::nullopt;
                return {isBetter ? next : place, !bold || numerics::AreFinite(residuals(place + *bold))};
            }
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
} // namespace wm
