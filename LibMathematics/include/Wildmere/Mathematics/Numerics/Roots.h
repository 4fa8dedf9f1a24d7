#pragma once

#include <Wildmere/Mathematics/Numerics/Estimate.h>
#include <Wildmere/Mathematics/Numerics/GMatrix.h>
#include <Wildmere/Mathematics/Numerics/Polynomial1.h>
#include <Wildmere/Mathematics/Shapes/Linear.h>

#include <functional>
#include <limits>
#include <optional>

namespace wm
{
using ScalarFunction = std::function<double(double)>;
using VectorFunction = std::function<GVector(const GVector&)>;

inline constexpr Interval<double> gAllNumbers{-std::numeric_limits<double>::infinity(),
                                              std::numeric_limits<double>::infinity()};

/// The distinct real roots in `range`, from the least. Where the polynomial turns within rounding error of zero, that
/// is one root. Zero, and one that is not finite, have none.
[[nodiscard]] std::vector<double> FindRoots(const Polynomial1& polynomial, const Interval<double>& range = gAllNumbers);

/// Where `function` changes sign in a finite range, by Brent's method, which falls back on bisection. Nothing if it has
/// one sign at both ends, or gives NaN. The tolerance is of the root, over the range's width; 0 asks for the last bit.
[[nodiscard]] std::optional<Estimate<double>> FindRoot(const ScalarFunction& function, const Interval<double>& range,
                                                       const Convergence& convergence = {});
/// Where every value of `function` is zero, near `start`, by Newton's method or else by MinimizeSquares. The variables
/// should be of the order of 1, and the values may have any units. The tolerance is of the root; a triple one
/// seldom meets it.
[[nodiscard]] Estimate<GVector> FindRoot(const VectorFunction& function, const GVector& start,
                                         const Convergence& convergence = {});
} // namespace wm
