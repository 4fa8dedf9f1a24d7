#include <Wildmere/Mathematics/Approximation/PolynomialFits.h>

#include "Approximation/Common.h"

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Mathematics/Numerics/LinearSystems.h>

namespace wm
{
namespace fitting
{
namespace
{
void CheckPowers(const char* function, std::span<const int> powers)
{
    constexpr int greatest = 64;
    for (const int power : powers)
    {
        if (power < 0 || power > greatest)
            throw Error("{}: a power is {}, and must be from 0 to {}", function, power, greatest);
    }
}

template <std::size_t Variables>
PowerList<Variables> ListAllPowers(const std::array<int, Variables>& degrees)
{
    CheckPowers("ListPowers", degrees);
    PowerList<Variables> list(1);
    for (std::size_t i = 0; i < Variables; ++i)
    {
        const std::size_t count = list.size();
        list.resize(count * static_cast<std::size_t>(degrees[i] + 1));
        for (std::size_t term = count; term < list.size(); ++term)
        {
            list[term] = list[term - count];
            ++list[term][i];
        }
    }
    return list;
}

/// Whether moving the origin along a variable brings in no other term.
template <std::size_t Variables>
bool HasLowerPowers(const PowerList<Variables>& list, std::size_t variable)
{
    return std::ranges::all_of(list, [&](std::array<int, Variables> powers) {
        return --powers[variable] < 0 || std::ranges::find(list, powers) != list.end();
    });
}

double MultiplyPowers(std::span<const double> values, std::span<const int> powers)
{
    double product = 1.0;
    for (std::size_t i = 0; i < values.size(); ++i)
    {
        for (int power = 0; power < powers[i]; ++power)
            product *= values[i];
    }
    return product;
}

template <std::size_t Variables>
std::optional<FittedPolynomial<Variables>> FitTerms(Points<Variables + 1> points, const PowerList<Variables>& list)
{
    for (const auto& powers : list)
        CheckPowers("FitPolynomial", powers);
    if (points.empty() || !AllFinite(points))
        return std::nullopt;
    FittedPolynomial<Variables> polynomial;
    if (list.empty())
        return polynomial;

    std::array<double, Variables> units{};
    for (std::size_t i = 0; i < Variables; ++i)
    {
        Stretch stretch;
        for (const auto& point : points)
            stretch.Add(point[i]);
        const double origin = HasLowerPowers(list, i) ? stretch.GetMiddle() : 0.0;
        const double reach = std::max(stretch.upper - origin, origin - stretch.lower);
        polynomial.origin[i] = origin;
        units[i] = reach > 0.0 ? reach : 1.0;
    }

    GMatrix monomials(points.size(), list.size());
    GVector heights(points.size());
    for (std::size_t row = 0; row < points.size(); ++row)
    {
        std::array<double, Variables> place{};
        for (std::size_t i = 0; i < Variables; ++i)
            place[i] = (points[row][i] - polynomial.origin[i]) / units[i];
        for (std::size_t term = 0; term < list.size(); ++term)
            monomials(row, term) = MultiplyPowers(place, list[term]);
        heights[row] = points[row][Variables];
    }
    const auto coefficients = SolveLeastSquares(monomials, heights);
    if (!coefficients)
        return std::nullopt;
    for (std::size_t term = 0; term < list.size(); ++term)
    {
        const double divisor = MultiplyPowers(units, list[term]);
        const double coefficient = (*coefficients)[term] / divisor;
        if (!std::isfinite(divisor) || !std::isfinite(coefficient))
            return std::nullopt;
        polynomial.terms.push_back({list[term], coefficient});
    }
    return polynomial;
}
} // namespace
} // namespace fitting

PowerList<1> ListPowers(int xDegree)
{
    return fitting::ListAllPowers<1>({xDegree});
}

PowerList<2> ListPowers(int xDegree, int yDegree)
{
    return fitting::ListAllPowers<2>({xDegree, yDegree});
}

PowerList<3> ListPowers(int xDegree, int yDegree, int zDegree)
{
    return fitting::ListAllPowers<3>({xDegree, yDegree, zDegree});
}

template <std::size_t Variables>
double FittedPolynomial<Variables>::operator()(const std::array<double, Variables>& place) const noexcept
{
    std::array<double, Variables> offset{};
    for (std::size_t i = 0; i < Variables; ++i)
        offset[i] = place[i] - origin[i];
    double sum = 0.0;
    for (const Term& term : terms)
        sum += term.coefficient * fitting::MultiplyPowers(offset, term.powers);
    return sum;
}

template struct FittedPolynomial<1>;
template struct FittedPolynomial<2>;
template struct FittedPolynomial<3>;

std::optional<FittedPolynomial<1>> FitPolynomial(std::span<const Vector2<float>> points, const PowerList<1>& powers)
{
    return FitPolynomial(Cast<double>(points), powers);
}

std::optional<FittedPolynomial<1>> FitPolynomial(std::span<const Vector2<double>> points, const PowerList<1>& powers)
{
    return fitting::FitTerms<1>(points, powers);
}

std::optional<FittedPolynomial<2>> FitPolynomial(std::span<const Vector3<float>> points, const PowerList<2>& powers)
{
    return FitPolynomial(Cast<double>(points), powers);
}

std::optional<FittedPolynomial<2>> FitPolynomial(std::span<const Vector3<double>> points, const PowerList<2>& powers)
{
    return fitting::FitTerms<2>(points, powers);
}

std::optional<FittedPolynomial<3>> FitPolynomial(std::span<const Vector4<float>> points, const PowerList<3>& powers)
{
    return FitPolynomial(Cast<double>(points), powers);
}

std::optional<FittedPolynomial<3>> FitPolynomial(std::span<const Vector4<double>> points, const PowerList<3>& powers)
{
    return fitting::FitTerms<3>(points, powers);
}

} // namespace wm
