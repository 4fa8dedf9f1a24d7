#include <Wildmere/Mathematics/Numerics/Roots.h>

#include "Numerics/Jacobian.h"
#include "Numerics/Stopping.h"
#include <Wildmere/Mathematics/Numerics/LinearSystems.h>
#include <Wildmere/Mathematics/Numerics/Minimize.h>

namespace wm
{
namespace numerics
{
namespace
{
/// The length of each equation's gradient.
GVector MeasureSlopes(const VectorFunction& function, const GVector& place, const GVector& values)
{
    const GMatrix gradients = Transpose(EstimateJacobian(function, place, values));
    GVector slopes(values.size());
    for (std::size_t i = 0; i < slopes.size(); ++i)
        slopes[i] = Length(gradients.GetColumn(i));
    return slopes;
}

/// Whether each equation, in its own unit, is met within `tolerance` of the place.
bool IsRootOfSystem(const VectorFunction& function, const GVector& place, double tolerance)
{
    const GVector values = function(place);
    const GVector slopes = MeasureSlopes(function, place, values);
    const double reach = std::max(tolerance, 4.0 * gEpsilon) * std::max(1.0, Length(place));
    for (std::size_t i = 0; i < values.size(); ++i)
    {
        if (!(std::abs(values[i]) <= reach * slopes[i]))
            return false;
    }
    return AreFinite(values);
}

/// Newton's method, until it settles or is stuck. A step is halved until the correction that would follow it is shorter
/// (Deuflhard's test), as the residuals' length would let one stiff equation hold back the rest.
GVector FollowNewton(const VectorFunction& function, GVector place, GVector values, const Stopping& stop)
{
    for (int iteration = 0; iteration < stop.maxIterations; ++iteration)
    {
        const std::optional<GMatrix> inverse = Inverse(EstimateJacobian(function, place, values));
        if (!inverse)
            break;
        const GVector step = -(*inverse * values);
        const double least = std::max(stop.tolerance, gEpsilon * Length(place));
        if (Length(step) <= least)
            return place + step;
        double share = 1.0;
        values = function(place + step);
        while (!(Length(*inverse * values) <= (1.0 - 0.25 * share) * Length(step)))
        {
            share *= 0.5;
            if (!(share * Length(step) > least) || share < gEpsilon)
                return place;
            values = function(place + share * step);
        }
        place += share * step;
    }
    return place;
}
} // namespace
} // namespace numerics

Estimate<GVector> FindRoot(const VectorFunction& function, const GVector& start, const Convergence& convergence)
{
    const numerics::Stopping stop = numerics::FillIn(convergence);
    const GVector values = function(start);
    if (!numerics::AreFinite(values))
        return {start, false};
    const numerics::Stopping finer{0.01 * stop.tolerance, stop.maxIterations};
    if (values.size() == start.size())
    {
        GVector place = numerics::FollowNewton(function, start, values, finer);
        if (numerics::IsRootOfSystem(function, place, stop.tolerance))
            return {std::move(place), true};
    }

    const GVector slopes = numerics::MeasureSlopes(function, start, values);
    const auto balanced = [&](const GVector& place) {
        GVector found = function(place);
        numerics::CheckSizes("FindRoot", found.size(), values.size());
        for (std::size_t i = 0; i < found.size(); ++i)
            found[i] /= numerics::GetUnit(std::max(std::abs(values[i]), slopes[i]));
        return found;
    };
    GVector place = MinimizeSquares(balanced, start, {finer.tolerance, finer.maxIterations}).value;
    const bool converged = numerics::IsRootOfSystem(function, place, stop.tolerance);
    return {std::move(place), converged};
}
} // namespace wm
