#pragma once

#include <Wildmere/Mathematics/Algebra/Matrix.h>

namespace wm
{
/// A number in one dimension, a Vector in two to four, and an array in more.
template <class Real, std::size_t Size>
using Coordinates =
    std::conditional_t<Size == 1, Real, std::conditional_t<(Size <= 4), Vector<Real, Size>, std::array<Real, Size>>>;

/// An interpolant's value at a point, with its first and second derivatives.
template <class Real, std::size_t Size>
struct Interpolated
{
    /// A number, a Matrix or an array of arrays, as for Coordinates.
    using Hessian = std::conditional_t<
        Size == 1, Real, std::conditional_t<(Size <= 4), Matrix<Real, Size>, std::array<std::array<Real, Size>, Size>>>;

    Real value{};
    Coordinates<Real, Size> gradient{};
    Hessian hessian = [] {
        if constexpr (Size >= 2 && Size <= 4)
            return Hessian{.columns = {}};
        else
            return Hessian{};
    }();

    void Fields(auto& visit) { visit(value, gradient, hessian); }
};
} // namespace wm
