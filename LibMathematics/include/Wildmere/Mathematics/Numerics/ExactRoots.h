#pragma once

#include <Wildmere/Mathematics/Exact/Rational.h>

#include <span>
#include <vector>

namespace wm
{
struct PolynomialRoot
{
    double value = 0.0; ///< The nearest; two roots may share it. One that is too large is infinite.
    int multiplicity = 1;

    bool operator==(const PolynomialRoot&) const = default;
};

/// The real roots, from the least, of the polynomial whose coefficients run from the constant term up. Zero has none.
[[nodiscard]] std::vector<PolynomialRoot> FindExactRoots(std::span<const Rational> coefficients);
} // namespace wm
