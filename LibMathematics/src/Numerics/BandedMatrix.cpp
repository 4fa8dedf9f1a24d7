#include <Wildmere/Mathematics/Numerics/LinearSystems.h>

#include "Numerics/Values.h"
#include <Wildmere/Core/Diagnostics/Assert.h>

namespace wm
{
namespace numerics
{
namespace
{
/// Gaussian elimination with row exchanges, which widen the upper band by the lower. Eigen has no banded solver.
class BandedElimination
{
public:
    BandedElimination(const BandedMatrix& a, GMatrix b)
        : mA(a.GetSize(), a.GetBandsBelow(), a.GetBandsBelow() + a.GetBandsAbove()),
          mB(std::move(b)),
          mColumnUnits(a.GetSize())
    {
        for (std::size_t row = 0; row < mA.GetSize(); ++row)
        {
            const std::size_t first = row - std::min(row, mA.GetBandsBelow());
            double greatest = 0.0;
            for (std::size_t column = first; column < GetRowEnd(row); ++column)
                greatest = std::max(greatest, std::abs(a.Get(row, column)));
            const double unit = GetUnit(greatest);
            for (std::size_t column = first; column < GetRowEnd(row); ++column)
            {
                mA(row, column) = a.Get(row, column) / unit;
                mColumnUnits[column] = std::max(mColumnUnits[column], std::abs(mA(row, column)));
            }
            for (std::size_t column = 0; column < mB.GetColumnCount(); ++column)
                mB(row, column) /= unit;
        }
    }

    std::optional<GMatrix> Solve() &&
    {
        for (std::size_t pivot = 0; pivot < mA.GetSize(); ++pivot)
        {
            if (!EliminateBelow(pivot))
                return std::nullopt;
        }
        for (std::size_t side = 0; side < mB.GetColumnCount(); ++side)
        {
            for (std::size_t row = mA.GetSize(); row-- > 0;)
            {
                for (std::size_t column = row + 1; column < GetRowEnd(row); ++column)
                    mB(row, side) -= mA(row, column) * mB(column, side);
                mB(row, side) /= mA(row, row);
            }
        }
        return KeepIfFinite(std::move(mB));
    }

private:
    [[nodiscard]] std::size_t GetRowEnd(std::size_t row) const noexcept
    {
        return std::min(mA.GetSize(), row + mA.GetBandsAbove() + 1);
    }

    bool EliminateBelow(std::size_t pivot)
    {
        const std::size_t end = std::min(mA.GetSize(), pivot + mA.GetBandsBelow() + 1);
        std::size_t best = pivot;
        for (std::size_t row = pivot + 1; row < end; ++row)
            best = std::abs(mA(row, pivot)) > std::abs(mA(best, pivot)) ? row : best;
        const double rounding = 4.0 * gEpsilon * static_cast<double>(mA.GetSize()) * mColumnUnits[pivot];
        if (!(std::abs(mA(best, pivot)) > rounding) || std::isinf(mA(best, pivot)))
            return false;
        for (std::size_t column = pivot; column < GetRowEnd(pivot); ++column)
            std::swap(mA(pivot, column), mA(best, column));
        for (std::size_t side = 0; side < mB.GetColumnCount(); ++side)
            std::swap(mB(pivot, side), mB(best, side));

        for (std::size_t row = pivot + 1; row < end; ++row)
        {
            const double factor = mA(row, pivot) / mA(pivot, pivot);
            for (std::size_t column = pivot + 1; column < GetRowEnd(pivot); ++column)
                mA(row, column) -= factor * mA(pivot, column);
            for (std::size_t side = 0; side < mB.GetColumnCount(); ++side)
                mB(row, side) -= factor * mB(pivot, side);
        }
        return true;
    }

    BandedMatrix mA;
    GMatrix mB;
    GVector mColumnUnits; ///< The greatest entry of each, once the rows are scaled.
};
} // namespace
} // namespace numerics

BandedMatrix::BandedMatrix(std::size_t size, std::size_t below, std::size_t above)
    : mSize(size), mBelow(std::min(below, size)), mAbove(std::min(above, size)), mValues(size * (mBelow + mAbove + 1))
{
}

double& BandedMatrix::operator()(std::size_t row, std::size_t column)
{
    WM_ASSERT(IsInBand(row, column), "row {}, column {} is outside the band", row, column);
    return mValues[row * (mBelow + mAbove) + mBelow + column];
}

double BandedMatrix::Get(std::size_t row, std::size_t column) const
{
    return IsInBand(row, column) ? mValues[row * (mBelow + mAbove) + mBelow + column] : 0.0;
}

bool BandedMatrix::IsInBand(std::size_t row, std::size_t column) const noexcept
{
    return row < mSize && column < mSize && row <= column + mBelow && column <= row + mAbove;
}

std::optional<GMatrix> Solve(const BandedMatrix& a, const GMatrix& b)
{
    numerics::CheckSizes("Solve", a.GetSize(), b.GetRowCount());
    return numerics::BandedElimination(a, b).Solve();
}

std::optional<GVector> Solve(const BandedMatrix& a, const GVector& b)
{
    return numerics::FromColumn(Solve(a, numerics::ToColumn(b)));
}
} // namespace wm
