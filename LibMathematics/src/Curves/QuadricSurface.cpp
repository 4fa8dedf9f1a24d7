#include <Wildmere/Mathematics/Curves/QuadricSurface.h>

#include "Curves/Checks.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Mathematics/Base/Cast.h>
#include <Wildmere/Mathematics/Exact/Rational.h>

#include <algorithm>

namespace wm::curves
{
namespace
{
using QuadricMatrix = std::array<std::array<Rational, 4>, 4>;

/// How many eigenvalues have each sign.
struct Inertia
{
    std::size_t positive = 0;
    std::size_t negative = 0;
};

/// Of the first `size` rows and columns of a symmetric matrix. Faddeev and LeVerrier's recurrence gives its
/// characteristic polynomial. All of that's roots are real, so Descartes's rule of signs counts them exactly.
Inertia FindInertia(const QuadricMatrix& matrix, std::size_t size)
{
    Inertia inertia;
    QuadricMatrix term;
    Rational coefficient = 1;
    int lastSign = 1;
    for (std::size_t step = 1; step <= size; ++step)
    {
        for (std::size_t i = 0; i < size; ++i)
            term[i][i] += coefficient;
        QuadricMatrix product;
        coefficient = 0;
        for (std::size_t row = 0; row < size; ++row)
        {
            for (std::size_t column = 0; column < size; ++column)
            {
                for (std::size_t i = 0; i < size; ++i)
                    product[row][column] += matrix[row][i] * term[i][column];
            }
            coefficient -= product[row][row] / step;
        }
        term = std::move(product);
        if (const int sign = coefficient.GetSign(); sign != 0)
        {
            inertia.positive += sign != lastSign ? 1 : 0;
            inertia.negative = step - inertia.positive;
            lastSign = sign;
        }
    }
    return inertia;
}

QuadricKind ClassifyQuadric(const Matrix3<double>& quadratic, const Vector3<double>& linear, double constant)
{
    QuadricMatrix form; // twice the function, in homogeneous coordinates
    for (std::size_t row = 0; row < 3; ++row)
    {
        for (std::size_t column = 0; column < 3; ++column)
            form[row][column] = Rational(quadratic(row, column)) + quadratic(column, row);
        form[row][3] = form[3][row] = linear[row];
    }
    form[3][3] = Rational(constant) * 2;

    // In some coordinates the function is a sum of signed squares and a rest. What the last row and column add to the
    // inertia tells the rest: 0, a positive or a negative constant, or, with one of each sign, a linear term.
    const Inertia squares = FindInertia(form, 3);
    const Inertia whole = FindInertia(form, 4);
    bool gainsMajority = whole.positive > squares.positive;
    bool gainsMinority = whole.negative > squares.negative;
    if (squares.positive < squares.negative)
        std::swap(gainsMajority, gainsMinority);

    using enum QuadricKind;
    constexpr std::array<std::array<QuadricKind, 4>, 6> kinds{{
        // The rest is: 0, positive, negative, linear.
        {AllOfSpace, Empty, Empty, Plane},
        {Plane, Empty, ParallelPlanes, ParabolicCylinder},                              // x²
        {Line, Empty, EllipticCylinder, EllipticParaboloid},                            // x² + y²
        {Point, Empty, Ellipsoid},                                                      // x² + y² + z²
        {CrossingPlanes, HyperbolicCylinder, HyperbolicCylinder, HyperbolicParaboloid}, // x² - y²
        {EllipticCone, HyperboloidOfTwoSheets, HyperboloidOfOneSheet},                  // x² + y² - z²
    }};
    const auto [fewer, more] = std::minmax(squares.positive, squares.negative);
    return kinds[more + 3 * fewer][(gainsMajority ? 1U : 0U) + (gainsMinority ? 2U : 0U)];
}
} // namespace
} // namespace wm::curves

namespace wm
{
template <class Real>
QuadricSurface<Real>::QuadricSurface(const Matrix3<Real>& quadratic, const Vector3<Real>& linear, Real constant)
    : mQuadratic(quadratic), mLinear(linear), mConstant(constant)
{
    if (!std::ranges::all_of(quadratic.columns, curves::IsFinite<Real, 3>) || !curves::IsFinite(linear) ||
        !std::isfinite(constant))
        throw Error("QuadricSurface: a coefficient is not finite");
}

template <class Real>
ImplicitJet QuadricSurface<Real>::Evaluate(const Vector3<double>& point) const
{
    const Matrix3<double> quadratic = Cast<double>(mQuadratic);
    const Vector3<double> linear = Cast<double>(mLinear);
    const Matrix3<double> hessian = quadratic + Transpose(quadratic);
    return {Dot(point, hessian * point * 0.5 + linear) + mConstant, hessian * point + linear, hessian};
}

template <class Real>
QuadricKind QuadricSurface<Real>::Classify() const
{
    return curves::ClassifyQuadric(Cast<double>(mQuadratic), Cast<double>(mLinear), mConstant);
}

template class QuadricSurface<float>;
template class QuadricSurface<double>;
} // namespace wm
