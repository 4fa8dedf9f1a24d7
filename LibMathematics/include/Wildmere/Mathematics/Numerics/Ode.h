#pragma once

#include <Wildmere/Mathematics/Numerics/Estimate.h>
#include <Wildmere/Mathematics/Numerics/GMatrix.h>

#include <cstdint>
#include <functional>

namespace wm
{
/// How quickly a state changes, at a time.
using OdeFunction = std::function<GVector(double time, const GVector& state)>;

enum class OdeMethod : std::uint8_t
{
    Euler,         ///< Of order 1.
    ImplicitEuler, ///< Of order 1, and stable at any step where the solution decays: for stiff systems.
    Midpoint,      ///< Of order 2.
    RungeKutta4    ///< Of order 4.
};

/// The state at `time + step`. Where it would not be finite, or an implicit step has no solution nearby, the estimate
/// has not converged and is the old state.
[[nodiscard]] Estimate<GVector> StepOde(const OdeFunction& function, double time, const GVector& state, double step,
                                        OdeMethod method = OdeMethod::RungeKutta4);
} // namespace wm
