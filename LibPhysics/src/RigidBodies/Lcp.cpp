#include <Wildmere/Physics/RigidBodies/Lcp.h>

#include "Checks.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace wm
{
namespace
{
constexpr double gLcpSlack = 1e-9; ///< What an answer may be off by, where the numbers are near 1.

double GetLargest(std::span<const double> values) noexcept
{
    return std::accumulate(values.begin(), values.end(), 0.0,
                           [](double largest, double value) { return std::max(largest, std::abs(value)); });
}

/// Solved if that z stands up, and otherwise undecided.
LcpSolution VerifyLcp(const GMatrix& m, const GVector& q, GVector z)
{
    GVector w = m * z + q;
    const double slack = gLcpSlack + 1e-14 * GetLargest(z);
    for (std::size_t i = 0; i < z.size(); ++i)
    {
        if (!(w[i] >= -slack && std::min(z[i], w[i]) <= slack && slack < 1e-3))
            return {};
        (z[i] > w[i] ? w : z)[i] = 0.0;
        w[i] = std::max(w[i], 0.0);
    }
    return {LcpStatus::Solved, std::move(z), std::move(w)};
}

/// Pivots on w - m z - (1, …, 1) z0 = q, from a large z0 down to none. The numbers are near 1.
class Lemke
{
public:
    Lemke(const GMatrix& m, const GVector& q)
        : mM(m), mQ(q), mSize(q.size()), mInverse(GMatrix::Identity(mSize)), mValues(q), mBasis(mSize)
    {
        std::iota(mBasis.begin(), mBasis.end(), std::size_t{0});
    }

    LcpSolution Solve()
    {
        // Of equal rows the last, which leaves all the others lexically positive.
        std::size_t row = mSize - 1;
        for (std::size_t i = mSize; i-- > 0;)
            row = mQ[i] < mQ[row] ? i : row;
        const std::size_t artificialRow = row;
        std::size_t entering = 2 * mSize;
        GVector column = GetColumn(entering);
        for (std::size_t pivots = 0; pivots < 1000 + 100 * mSize; ++pivots)
        {
            const std::size_t leaving = Pivot(row, entering, column);
            if (row == artificialRow && pivots > 0)
                return Extract();
            entering = leaving < mSize ? leaving + mSize : leaving - mSize;
            column = mInverse * GetColumn(entering);
            const std::optional<std::size_t> blocking = FindBlockingRow(column, artificialRow);
            if (!blocking)
            {
                const LcpSolution anyway = Extract(); // z0 may be 0 but for rounding
                return anyway.status != LcpStatus::Solved && IsProof(entering, column)
                           ? LcpSolution{LcpStatus::Unsolvable}
                           : anyway;
            }
            row = *blocking;
        }
        return {};
    }

private:
    static constexpr double msTie = 1e-11; ///< Numbers this close, for their size, are equal.

    /// The variables are the w, then the z, and then z0.
    [[nodiscard]] GVector GetColumn(std::size_t variable) const
    {
        if (variable >= mSize && variable < 2 * mSize)
            return -mM.GetColumn(variable - mSize);
        GVector column(mSize);
        if (variable < mSize)
            column[variable] = 1.0;
        else
            std::ranges::fill(column, -1.0);
        return column;
    }

    /// Returns the variable that leaves the basis.
    std::size_t Pivot(std::size_t row, std::size_t entering, const GVector& column)
    {
        const auto eliminate = [&](std::span<double> values) {
            const double share = values[row] / column[row];
            for (std::size_t i = 0; share != 0.0 && i < mSize; ++i)
                values[i] -= share * column[i];
            values[row] = share;
        };
        eliminate(mValues);
        for (std::size_t i = 0; i < mSize; ++i)
            eliminate(mInverse.GetValues().subspan(i * mSize, mSize));
        return std::exchange(mBasis[row], entering);
    }

    /// The first basic variable that the entering one brings down to 0. Ties go to z0, which ends the search, and then
    /// by the inverse's columns in turn, which keeps it from going round in circles.
    [[nodiscard]] std::optional<std::size_t> FindBlockingRow(const GVector& column, std::size_t artificialRow) const
    {
        std::vector<std::size_t> rows;
        const double noise = msTie * std::max(GetLargest(column), 1.0);
        for (std::size_t i = 0; i < mSize; ++i)
        {
            if (column[i] > noise)
                rows.push_back(i);
        }
        if (rows.empty())
            return std::nullopt;
        const auto keepLeast = [&](std::span<const double> values, double size) {
            const double rounding = 1e-2 * msTie * size;
            double limit = std::numeric_limits<double>::infinity();
            for (const std::size_t i : rows)
                limit = std::min(limit, (values[i] + rounding) / column[i]);
            std::erase_if(rows, [&](std::size_t i) { return values[i] / column[i] > limit; });
        };
        // A vast w, of a contact that is far away, has no part in the other rows' rounding.
        keepLeast(mValues, std::min(GetLargest(mValues), 1e3 * std::max(GetLargest(GatherZ(mValues)), 1.0)));
        if (std::ranges::count(rows, artificialRow) > 0)
            return artificialRow;
        for (std::size_t i = 0; i < mSize && rows.size() > 1; ++i)
        {
            const std::span<const double> values = mInverse.GetValues().subspan(i * mSize, mSize);
            keepLeast(values, GetLargest(values));
        }
        return rows.front();
    }

    /// The z among the basic variables, of which none is negative.
    [[nodiscard]] GVector GatherZ(const GVector& values) const
    {
        GVector z(mSize);
        for (std::size_t row = 0; row < mSize; ++row)
        {
            if (mBasis[row] >= mSize && mBasis[row] < 2 * mSize)
                z[mBasis[row] - mSize] = std::max(values[row], 0.0);
        }
        return z;
    }

    /// The basis's solution, if it stands up.
    [[nodiscard]] LcpSolution Extract() const
    {
        GVector residual = mQ;
        for (std::size_t row = 0; row < mSize; ++row)
            residual -= GetColumn(mBasis[row]) * mValues[row];
        return VerifyLcp(mM, mQ, GatherZ(mValues + mInverse * residual));
    }

    /// Farkas's lemma: there is no solution if some y ≥ 0 has y m ≤ 0 and y q < 0. The endless ray's z may be one.
    [[nodiscard]] bool IsProof(std::size_t entering, const GVector& column) const
    {
        GVector y = GatherZ(-column);
        if (entering >= mSize)
            y[entering - mSize] = 1.0;
        const double slack = gLcpSlack * GetLargest(y);
        return Dot(y, mQ) < -slack && std::ranges::max(Transpose(mM) * y) <= slack;
    }

    const GMatrix& mM;
    const GVector& mQ;
    std::size_t mSize;
    GMatrix mInverse;                ///< Of the basic variables' columns.
    GVector mValues;                 ///< Of those variables.
    std::vector<std::size_t> mBasis; ///< Each row's variable.
};

/// Where rows are nearly dependent, a tiny pivot can spoil the rest. A little more on the diagonal prevents that, and
/// solving again about each answer takes its effect away: the proximal point method.
LcpSolution SolveCautiously(const GMatrix& m, const GVector& q, double firmness)
{
    const GMatrix firmer = m + GMatrix::Identity(q.size()) * firmness;
    LcpSolution step{.z = GVector(q.size())};
    for (int round = 0; round < 30; ++round)
    {
        step = Lemke(firmer, q - step.z * firmness).Solve();
        if (step.status != LcpStatus::Solved)
            break;
        if (LcpSolution solution = VerifyLcp(m, q, step.z); solution.status == LcpStatus::Solved)
            return solution;
    }
    return {};
}

/// Scales each row, and the column of the same number, until their largest entries are near 1. Returns the factors.
GVector Equilibrate(GMatrix& m)
{
    const std::size_t size = m.GetRowCount();
    GVector factors(size);
    std::ranges::fill(factors, 1.0);
    for (int round = 0; round < 8; ++round)
    {
        GVector scales(size);
        for (std::size_t i = 0; i < size; ++i)
        {
            double largest = 0.0;
            for (std::size_t j = 0; j < size; ++j)
                largest = std::max({largest, std::abs(m(i, j)), std::abs(m(j, i))});
            scales[i] = largest > 0.0 ? std::ldexp(1.0, -std::ilogb(largest) / 2) : 1.0; // which rounds nothing
            factors[i] *= scales[i];
        }
        for (std::size_t j = 0; j < size; ++j)
        {
            for (std::size_t i = 0; i < size; ++i)
                m(i, j) = m(i, j) * scales[i] * scales[j];
        }
    }
    return factors;
}
} // namespace

LcpSolution SolveLcp(const GMatrix& m, const GVector& q)
{
    const std::size_t size = q.size();
    if (m.GetRowCount() != size || m.GetColumnCount() != size)
        throw Error("SolveLcp: the matrix is {} by {}, for {} rows", m.GetRowCount(), m.GetColumnCount(), size);
    const auto isFinite = [](double value) { return std::isfinite(value); };
    if (!std::ranges::all_of(m.GetValues(), isFinite) || !std::ranges::all_of(q, isFinite))
        throw Error("SolveLcp: {} is not finite", std::ranges::all_of(q, isFinite) ? "the matrix" : "the vector");
    if (size == 0 || std::ranges::min(q) >= 0.0)
        return {LcpStatus::Solved, GVector(size), q};

    GMatrix scaledM = m;
    const GVector factors = Equilibrate(scaledM);
    GVector scaledQ = q;
    std::ranges::transform(q, factors, scaledQ.begin(), std::multiplies());
    const double unit = -std::ranges::min(scaledQ);
    scaledQ *= 1.0 / unit;

    LcpSolution solution = Lemke(scaledM, scaledQ).Solve();
    for (const double firmness : {1e-8, 1e-6, 1e-4})
    {
        if (solution.status == LcpStatus::Undecided)
            solution = SolveCautiously(scaledM, scaledQ, firmness);
    }
    for (std::size_t i = 0; i < solution.z.size(); ++i)
    {
        solution.z[i] *= unit * factors[i];
        solution.w[i] *= unit / factors[i];
    }
    if (!std::ranges::all_of(solution.z, isFinite) || !std::ranges::all_of(solution.w, isFinite))
        throw Error("SolveLcp: the solution overflows");
    return solution;
}
} // namespace wm
