#include <Wildmere/Mathematics/Numerics/LinearSystems.h>

#include "Numerics/EigenBridge.h"
#include "Numerics/Values.h"

#include <Eigen/LU>
#include <Eigen/QR>

namespace wm
{
namespace numerics
{
namespace
{
void DivideRow(GMatrix& a, std::size_t row, double divisor) noexcept
{
    for (std::size_t column = 0; column < a.GetColumnCount(); ++column)
        a(row, column) /= divisor;
}

/// Brings the greatest entry of each row near 1, and returns what each was divided by.
GVector BalanceRows(GMatrix& a)
{
    GVector units(a.GetRowCount());
    for (std::size_t column = 0; column < a.GetColumnCount(); ++column)
    {
        for (std::size_t row = 0; row < units.size(); ++row)
            units[row] = std::max(units[row], std::abs(a(row, column)));
    }
    for (std::size_t row = 0; row < units.size(); ++row)
    {
        units[row] = GetUnit(units[row]);
        DivideRow(a, row, units[row]);
    }
    return units;
}

GMatrix DivideRows(GMatrix a, const GVector& divisors)
{
    for (std::size_t row = 0; row < divisors.size(); ++row)
        DivideRow(a, row, divisors[row]);
    return a;
}

std::optional<GMatrix> SolveByLU(GMatrix a, const GMatrix& b)
{
    // So that the units of the equations and of the unknowns have no say in what is singular.
    const GVector rowUnits = BalanceRows(a);
    a = Transpose(a);
    const GVector columnUnits = BalanceRows(a);
    const Eigen::PartialPivLU<Eigen::MatrixXd> factors(ToEigen(Transpose(a)));
    const GVector pivots = ToGVector(factors.matrixLU().diagonal().cwiseAbs());
    if (!(std::ranges::min(pivots) > gEpsilon * static_cast<double>(4 * pivots.size()) * std::ranges::max(pivots)))
        return std::nullopt;
    return KeepIfFinite(DivideRows(FromEigen(factors.solve(ToEigen(DivideRows(b, rowUnits)))), columnUnits));
}

std::optional<GMatrix> SolveByOrthogonalFactors(const GMatrix& a, const GMatrix& b)
{
    const double unit = GetUnit(GetGreatestMagnitude(a.GetValues()));
    const Eigen::CompleteOrthogonalDecomposition<Eigen::MatrixXd> factors(ToEigen(a / unit));
    return KeepIfFinite(FromEigen(factors.solve(ToEigen(b))) / unit);
}
} // namespace
} // namespace numerics

std::optional<GMatrix> Solve(const GMatrix& a, const GMatrix& b)
{
    numerics::CheckSizes("Solve", a.GetRowCount(), a.GetColumnCount());
    numerics::CheckSizes("Solve", a.GetRowCount(), b.GetRowCount());
    if (!numerics::AreFinite(a.GetValues()))
        return std::nullopt;
    return a.GetValues().empty() ? b : numerics::SolveByLU(a, b);
}

std::optional<GVector> Solve(const GMatrix& a, const GVector& b)
{
    return numerics::FromColumn(Solve(a, numerics::ToColumn(b)));
}

std::optional<GMatrix> SolveLeastSquares(const GMatrix& a, const GMatrix& b)
{
    numerics::CheckSizes("SolveLeastSquares", a.GetRowCount(), b.GetRowCount());
    if (!numerics::AreFinite(a.GetValues()) || !numerics::AreFinite(b.GetValues()))
        return std::nullopt;
    if (numerics::GetGreatestMagnitude(a.GetValues()) == 0.0 || b.GetValues().empty())
        return GMatrix(a.GetColumnCount(), b.GetColumnCount());
    return numerics::SolveByOrthogonalFactors(a, b);
}

std::optional<GVector> SolveLeastSquares(const GMatrix& a, const GVector& b)
{
    return numerics::FromColumn(SolveLeastSquares(a, numerics::ToColumn(b)));
}

double Determinant(const GMatrix& a)
{
    numerics::CheckSizes("Determinant", a.GetRowCount(), a.GetColumnCount());
    return a.GetValues().empty() ? 1.0 : Eigen::PartialPivLU<Eigen::MatrixXd>(numerics::ToEigen(a)).determinant();
}

std::optional<GMatrix> Inverse(const GMatrix& a)
{
    numerics::CheckSizes("Inverse", a.GetRowCount(), a.GetColumnCount());
    return Solve(a, GMatrix::Identity(a.GetRowCount()));
}
} // namespace wm
