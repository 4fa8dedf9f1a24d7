#include <Wildmere/Mathematics/Numerics/Ode.h>

#include "Numerics/Values.h"
#include <Wildmere/Mathematics/Numerics/Roots.h>

namespace wm
{
namespace numerics
{
namespace
{
/// `size` is about that of the new state.
Estimate<GVector> SolveImplicitStep(const OdeFunction& function, double time, const GVector& state, double step,
                                    double size)
{
    // The unknown is the change, in a small unit, so that differences stay local for a body far from the origin.
    const double unit = GetUnit(size) / 1024.0;
    const auto miss = [&](const GVector& change) {
        const GVector next = state + change * unit;
        return next - state - step * function(time + step, next);
    };
    const Estimate<GVector> change = FindRoot(miss, GVector(state.size()), {.tolerance = 1e-11});
    return {state + change.value * unit, change.converged};
}

Estimate<GVector> StepImplicitly(const OdeFunction& function, double time, const GVector& state, double step)
{
    const double size = Length(state);
    if (size > 0.0)
    {
        if (Estimate<GVector> next = SolveImplicitStep(function, time, state, step, size); next.converged)
            return next;
    }
    // A state that is all but zero says nothing of how large it will be.
    return SolveImplicitStep(function, time, state, step, std::abs(step) * Length(function(time + step, state)));
}

GVector StepExplicitly(const OdeFunction& function, double time, const GVector& state, double step, OdeMethod method)
{
    const auto rateAfter = [&](double delay, const GVector& rate) {
        return function(time + delay, state + delay * rate);
    };
    const GVector first = function(time, state);
    if (method == OdeMethod::Euler)
        return state + step * first;
    const GVector second = rateAfter(0.5 * step, first);
    if (method == OdeMethod::Midpoint)
        return state + step * second;
    const GVector third = rateAfter(0.5 * step, second);
    return state + (step / 6.0) * (first + 2.0 * (second + third) + rateAfter(step, third));
}
} // namespace
} // namespace numerics

Estimate<GVector> StepOde(const OdeFunction& function, double time, const GVector& state, double step, OdeMethod method)
{
    Estimate<GVector> next =
        method == OdeMethod::ImplicitEuler
            ? numerics::StepImplicitly(function, time, state, step)
            : Estimate<GVector>{numerics::StepExplicitly(function, time, state, step, method), true};
    if (!next.converged || !numerics::AreFinite(next.value))
        return {state, false};
    return next;
}
} // namespace wm
