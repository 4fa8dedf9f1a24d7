#include <Wildmere/Mathematics/Approximation/QuadraticFits.h>

#include "Approximation/Cloud.h"

#include <Wildmere/Mathematics/Approximation/PolynomialFits.h>
#include <Wildmere/Mathematics/Numerics/Decompositions.h>

#include <numbers>

namespace wm
{
namespace fitting
{
namespace
{
/// A mixed term stands for two entries of the matrix. Weighting it keeps the fit the same however the points are
/// turned.
double GetTermWeight(std::size_t i, std::size_t j)
{
    return i == j ? 1.0 : std::numbers::sqrt2;
}

template <std::size_t Size>
std::optional<QuadraticFunction<double, Size>> FindQuadratic(Points<Size> points)
{
    const auto cloud = MakeCloud(points);
    if (!cloud)
        return std::nullopt;
    constexpr std::size_t terms = (Size + 1) * (Size + 2) / 2;
    GMatrix monomials(std::max(points.size(), terms), terms); // at least square, to have every singular vector
    for (std::size_t row = 0; row < points.size(); ++row)
    {
        const Point<Size>& point = cloud->points[row];
        std::size_t term = 0;
        monomials(row, term++) = 1.0;
        for (std::size_t i = 0; i < Size; ++i)
        {
            monomials(row, term++) = point[i];
            for (std::size_t j = 0; j <= i; ++j)
                monomials(row, term++) = point[i] * point[j] * GetTermWeight(i, j);
        }
    }
    const auto singular = DecomposeSingular(monomials);
    if (!singular)
        return std::nullopt;

    const GVector least = singular->v.GetColumn(terms - 1);
    const double unit = cloud->unit;
    std::size_t term = 0;
    QuadraticFunction<double, Size> function{.origin = cloud->mean, .constant = least[term++]};
    for (std::size_t i = 0; i < Size; ++i)
    {
        function.linear[i] = least[term++] / unit;
        for (std::size_t j = 0; j <= i; ++j)
            function.quadratic(i, j) = function.quadratic(j, i) = least[term++] / (GetTermWeight(i, j) * unit * unit);
    }
    return IfFinite(function);
}
} // namespace
} // namespace fitting

std::optional<QuadraticFunction<float, 2>> FitQuadratic(std::span<const Vector2<float>> points)
{
    return fitting::Narrow(FitQuadratic(Cast<double>(points)));
}

std::optional<QuadraticFunction<double, 2>> FitQuadratic(std::span<const Vector2<double>> points)
{
    return fitting::FindQuadratic(points);
}

std::optional<QuadraticFunction<float, 3>> FitQuadratic(std::span<const Vector3<float>> points)
{
    return fitting::Narrow(FitQuadratic(Cast<double>(points)));
}

std::optional<QuadraticFunction<double, 3>> FitQuadratic(std::span<const Vector3<double>> points)
{
    return fitting::FindQuadratic(points);
}

std::optional<QuadraticFunction<float, 2>> FitParaboloid(std::span<const Vector3<float>> points)
{
    return fitting::Narrow(FitParaboloid(Cast<double>(points)));
}

std::optional<QuadraticFunction<double, 2>> FitParaboloid(std::span<const Vector3<double>> points)
{
    const auto height = FitPolynomial(points, {{0, 0}, {1, 0}, {0, 1}, {2, 0}, {1, 1}, {0, 2}});
    if (!height)
        return std::nullopt;
    const auto& [origin, terms] = *height;
    const double mixed = terms[4].coefficient / 2;
    return QuadraticFunction<double, 2>{
        {origin[0], origin[1]},
        Matrix2<double>::FromColumns({terms[3].coefficient, mixed}, {mixed, terms[5].coefficient}),
        {terms[1].coefficient, terms[2].coefficient},
        terms[0].coefficient};
}
} // namespace wm
