#pragma once

#include <Wildmere/Mathematics/Numerics/Estimate.h>

namespace wm::numerics
{
/// A Convergence with nothing left out.
struct Stopping
{
    double tolerance = 1e-12;
    int maxIterations = 200;
};

inline Stopping FillIn(const Convergence& wanted, const Stopping& defaults = {}) noexcept
{
    return {wanted.tolerance.value_or(defaults.tolerance), wanted.maxIterations.value_or(defaults.maxIterations)};
}
} // namespace wm::numerics
