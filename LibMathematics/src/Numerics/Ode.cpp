#include <Wildmere/Mathematics/Numerics/Ode.h>

#include "Numerics/Values.h"
#include <Wildmere/Mathematics/Numerics/Roots.h>

namespace wm
{
namespace numerics
{
namespace
{
Estimate<GVector> StepImplicitly(const OdeFunction& function, double time, const GVector& state, double step)
{
    const double size = Length(state);
    const double unit = GetUnit(size > 0.0 ? size : std::abs(step) * Length(function(time + step, state)));
    const GVector from = state * (1.0 / unit);
    Estimate<GVector> next =
        FindRoot([&](const GVector& to) { return to - from - (step / unit) * function(time + step, to * unit); }, from);
    next.value *= unit;
    return next;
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
