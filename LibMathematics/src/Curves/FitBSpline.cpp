#include <Wildmere/Mathematics/Curves/FitBSpline.h>

#include "Curves/BasisTerms.h"
#include "Curves/Checks.h"
#include "Curves/PointRows.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Mathematics/Base/Cast.h>
#include <Wildmere/Mathematics/Numerics/LinearSystems.h>

#include <algorithm>

namespace wm::curves
{
namespace
{
std::vector<double> SpaceSamples(const ParameterRange& domain, std::size_t count)
{
    const double steps = std::max(static_cast<double>(count) - (domain.periodic ? 0.0 : 1.0), 1.0);
    std::vector<double> parameters(count);
    for (std::size_t i = 0; i < count; ++i)
        parameters[i] = domain.GetParameter(static_cast<double>(i) / steps);
    return parameters;
}

/// The matrix of the normal equations.
SparseMatrix MultiplyBasis(const BSplineBasis& basis, std::span<const double> parameters)
{
    const std::size_t count = basis.GetCount();
    GMatrix bands(count, basis.GetDegree() + 1); // from the diagonal rightwards, and round a period
    for (const double t : parameters)
    {
        const BasisTerms terms(basis, t, 0);
        for (auto first = terms.begin(); first != terms.end(); ++first)
        {
            for (auto second = first; second != terms.end(); ++second)
                bands(first->index, static_cast<std::size_t>(second - first)) += first->values[0] * second->values[0];
        }
    }
    SparseMatrix products{count};
    for (std::size_t row = 0; row < count; ++row)
    {
        products.entries.push_back({row, row, bands(row, 0)});
        for (std::size_t band = 1; band < bands.GetColumnCount(); ++band)
        {
            products.entries.push_back({row, (row + band) % count, bands(row, band)});
            products.entries.push_back({(row + band) % count, row, bands(row, band)});
        }
    }
    return products;
}

/// Rounding can let a singular matrix be factored, but it then magnifies an irregular side enormously.
bool IsWellConditioned(const SparseMatrix& matrix)
{
    GVector side(matrix.size);
    for (std::size_t i = 0; i < matrix.size; ++i)
        side[i] = std::cos(static_cast<double>(i * i));
    const double largest = std::ranges::max(matrix.entries, {}, &SparseMatrix::Entry::value).value;
    const std::optional<GVector> solution = SolvePositiveDefinite(matrix, side);
    return solution && Length(*solution) * largest < 1e11 * Length(side);
}

/// Fits a spline to each column, and gives the columns of control values. With no parameters, they are evenly spaced.
std::optional<GMatrix> FitColumns(const GMatrix& samples, const BSplineBasis& basis,
                                  std::vector<double> parameters = {})
{
    if (parameters.empty())
        parameters = SpaceSamples(basis.GetDomain(), samples.GetRowCount());
    CheckCount("FitBSplineCurve", "parameters", parameters.size(), samples.GetRowCount());
    if (parameters.size() < basis.GetCount() ||
        !std::ranges::all_of(parameters, [](double t) { return std::isfinite(t); }))
        return std::nullopt;

    // About the first sample, so that distance from the origin costs no digits.
    GMatrix sides(basis.GetCount(), samples.GetColumnCount());
    for (std::size_t row = 0; row < parameters.size(); ++row)
    {
        for (const auto& [index, values] : BasisTerms(basis, parameters[row], 0))
        {
            for (std::size_t column = 0; column < sides.GetColumnCount(); ++column)
                sides(index, column) += values[0] * (samples(row, column) - samples(0, column));
        }
    }
    const SparseMatrix products = MultiplyBasis(basis, parameters);
    std::optional<GMatrix> fit = IsWellConditioned(products) ? SolvePositiveDefinite(products, sides) : std::nullopt;
    for (std::size_t row = 0; fit && row < fit->GetRowCount(); ++row)
    {
        for (std::size_t column = 0; column < fit->GetColumnCount(); ++column)
            (*fit)(row, column) += samples(0, column);
    }
    return fit;
}

template <class Real, std::size_t Size>
bool AreAllFinite(const std::vector<Vector<Real, Size>>& points)
{
    return std::ranges::all_of(points, IsFinite<Real, Size>);
}

template <class Real, std::size_t Size>
std::optional<BasicBSplineCurve<Real, Size>> FitCurve(std::span<const Vector<Real, Size>> samples,
                                                      const BSplineBasis& basis, std::span<const double> parameters)
{
    GMatrix rows(samples.size(), Size);
    for (std::size_t i = 0; i < samples.size(); ++i)
        AddToRow(rows, i, samples[i]);
    const std::optional<GMatrix> fit = FitColumns(rows, basis, {parameters.begin(), parameters.end()});
    auto points = ListRows<Real, Size>(fit.value_or(GMatrix()));
    if (!fit || !AreAllFinite(points))
        return std::nullopt;
    return BasicBSplineCurve<Real, Size>(std::move(points), basis);
}

/// On a grid, fitting along u and then along v is the fit of the whole.
template <class Real>
std::optional<BSplineRectangle<Real>> FitRectangle(std::span<const Vector3<Real>> samples, std::size_t columns,
                                                   const BSplineBasis& u, const BSplineBasis& v)
{
    if (samples.empty())
        return std::nullopt;
    if (columns == 0 || samples.size() % columns != 0)
        throw Error("FitBSplineRectangle: {} samples do not make rows of {}", samples.size(), columns);

    // Each pass fits the index that runs fastest, and its transpose makes that the slowest: u, v and the axis become
    // v, the axis and u; and then the axis, u and v.
    GMatrix values(samples.size(), 3);
    for (std::size_t i = 0; i < samples.size(); ++i)
        AddToRow(values, i, samples[i]);
    for (const auto& [basis, count] : {std::pair(&u, columns), std::pair(&v, samples.size() / columns)})
    {
        GMatrix lines(count, values.GetValues().size() / count);
        std::ranges::copy(values.GetValues(), lines.GetValues().begin());
        const std::optional<GMatrix> fit = FitColumns(lines, *basis);
        if (!fit)
            return std::nullopt;
        values = Transpose(*fit);
    }
    std::vector<Vector3<Real>> points(u.GetCount() * v.GetCount());
    for (std::size_t i = 0; i < 3 * points.size(); ++i)
        points[i / 3][i % 3] = static_cast<Real>(values.GetValues()[i]);
    if (!AreAllFinite(points))
        return std::nullopt;
    return BSplineRectangle<Real>(std::move(points), u, v);
}

/// Like `model`, with even knots.
BSplineBasis RespaceBasis(const BSplineBasis& model, std::size_t count)
{
    const ParameterRange& domain = model.GetDomain();
    const std::size_t degree = model.GetDegree();
    if (domain.periodic)
        return BSplineBasis::FromPeriodicKnots(SpaceSamples({domain.lower, domain.upper}, count + 1), degree);
    std::vector<double> knots = SpaceSamples(domain, count - degree + 1);
    knots.insert(knots.begin(), degree, domain.lower);
    knots.insert(knots.end(), degree, domain.upper);
    return BSplineBasis::FromKnots(std::move(knots), degree);
}
} // namespace
} // namespace wm::curves

namespace wm
{
std::optional<BSplineCurve2<float>> FitBSplineCurve(std::span<const Vector2<float>> samples, const BSplineBasis& basis,
                                                    std::span<const double> parameters)
{
    return curves::FitCurve(samples, basis, parameters);
}

std::optional<BSplineCurve2<double>> FitBSplineCurve(std::span<const Vector2<double>> samples,
                                                     const BSplineBasis& basis, std::span<const double> parameters)
{
    return curves::FitCurve(samples, basis, parameters);
}

std::optional<BSplineCurve3<float>> FitBSplineCurve(std::span<const Vector3<float>> samples, const BSplineBasis& basis,
                                                    std::span<const double> parameters)
{
    return curves::FitCurve(samples, basis, parameters);
}

std::optional<BSplineCurve3<double>> FitBSplineCurve(std::span<const Vector3<double>> samples,
                                                     const BSplineBasis& basis, std::span<const double> parameters)
{
    return curves::FitCurve(samples, basis, parameters);
}

std::optional<BSplineRectangle<float>> FitBSplineRectangle(std::span<const Vector3<float>> samples, std::size_t columns,
                                                           const BSplineBasis& u, const BSplineBasis& v)
{
    return curves::FitRectangle(samples, columns, u, v);
}

std::optional<BSplineRectangle<double>> FitBSplineRectangle(std::span<const Vector3<double>> samples,
                                                            std::size_t columns, const BSplineBasis& u,
                                                            const BSplineBasis& v)
{
    return curves::FitRectangle(samples, columns, u, v);
}

template <class Real, std::size_t Size>
std::optional<BasicBSplineCurve<Real, Size>> ReduceControlPoints(const BasicBSplineCurve<Real, Size>& curve,
                                                                 double distance)
{
    // Even samples settle any fit, and those of each piece see what is between close knots.
    const BSplineBasis& basis = curve.GetBasis();
    const std::size_t density = 2 * (basis.GetDegree() + 1);
    std::vector<double> parameters = DividePieces(curve, density);
    const std::vector<double> even = curves::SpaceSamples(basis.GetDomain(), density * basis.GetCount());
    parameters.insert(parameters.end(), even.begin(), even.end());
    std::vector<Vector<Real, Size>> samples(parameters.size());
    for (std::size_t i = 0; i < samples.size(); ++i)
        samples[i] = curve.GetPosition(parameters[i]);

    std::optional<BasicBSplineCurve<Real, Size>> best;
    const auto attempt = [&](std::size_t count) {
        auto fit = FitBSplineCurve(samples, curves::RespaceBasis(basis, count), parameters);
        bool close = fit.has_value();
        for (std::size_t i = 0; close && i < samples.size(); ++i)
            close = Length(fit->Evaluate(parameters[i])[0] - Cast<double>(samples[i])) <= distance;
        if (close)
            best = std::move(fit);
        return close;
    };

    // The count doubles until one will do, and is then bisected.
    std::size_t tooFew = basis.GetDegree();
    std::size_t enough = basis.GetCount();
    while (tooFew + 1 < enough)
    {
        const std::size_t count = std::min(2 * tooFew + 1, (tooFew + enough) / 2);
        (attempt(count) ? enough : tooFew) = count;
    }
    return best;
}

template std::optional<BSplineCurve2<float>> ReduceControlPoints(const BSplineCurve2<float>&, double);
template std::optional<BSplineCurve2<double>> ReduceControlPoints(const BSplineCurve2<double>&, double);
template std::optional<BSplineCurve3<float>> ReduceControlPoints(const BSplineCurve3<float>&, double);
template std::optional<BSplineCurve3<double>> ReduceControlPoints(const BSplineCurve3<double>&, double);
} // namespace wm
