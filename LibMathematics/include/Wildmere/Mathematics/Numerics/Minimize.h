#pragma once

#include <Wildmere/Mathematics/Numerics/Roots.h>

namespace wm
{
// Each finds a local minimum, needs no derivative, and keeps away from where the function gives NaN.
// Minimize's tolerance is by default 1e-9.

/// In a finite range, by Brent's method about the least of `samples` evenly spaced values. The tolerance is of the
/// place, over the range's width; rounding hides a smooth minimum to about 1e-8.
[[nodiscard]] Estimate<double> Minimize(const ScalarFunction& function, const Interval<double>& range, int samples = 17,
                                        const Convergence& convergence = {});

/// By Nelder and Mead's method, whose first moves along each axis are `steps`. The tolerance is of the place, over
/// those. It suits up to about ten variables, and by default has 20,000 iterations.
[[nodiscard]] Estimate<GVector> Minimize(const std::function<double(const GVector&)>& function, const GVector& start,
                                         const GVector& steps, const Convergence& convergence = {});

/// Of the sum of the residuals' squares, by Levenberg and Marquardt's method. Derivatives are central differences, so
/// give the variables a unit in which they are of the order of 1. The tolerance is of a step's length. One that
/// is stopped by NaN has not converged.
[[nodiscard]] Estimate<GVector> MinimizeSquares(const VectorFunction& residuals, const GVector& start,
                                                const Convergence& convergence = {});
} // namespace wm
