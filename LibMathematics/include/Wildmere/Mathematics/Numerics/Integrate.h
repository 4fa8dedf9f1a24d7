#pragma once

#include <Wildmere/Mathematics/Numerics/Roots.h>

namespace wm
{
// The range is finite. One that runs backwards negates the integral.

/// By Gauss's rule, on pieces that are halved where the error is greatest. The tolerance is of the error, over the
/// integral of the function's magnitude. It finds jumps and corners, but can miss a narrow spike. The function may be
/// unbounded at the ends.
[[nodiscard]] Estimate<double> Integrate(const ScalarFunction& function, const Interval<double>& range,
                                         const Convergence& convergence = {});

/// Its error falls as the square of `pieces`.
[[nodiscard]] double IntegrateByTrapezoids(const ScalarFunction& function, const Interval<double>& range, int pieces);
/// From 1, 2, 4 and so on up to 2^`halvings` trapezoids: exact up to the degree `2 * halvings + 1`.
[[nodiscard]] double IntegrateByRomberg(const ScalarFunction& function, const Interval<double>& range, int halvings);
/// Gauss-Legendre quadrature: exact up to the degree `2 * points - 1`.
[[nodiscard]] double IntegrateByGauss(const ScalarFunction& function, const Interval<double>& range, int points);
} // namespace wm
