#include "Numerics/Stopping.h"
#include <Wildmere/Mathematics/Numerics/LinearSystems.h>

#include "Numerics/EigenBridge.h"
#include "Numerics/Values.h"

#include <Eigen/IterativeLinearSolvers>
#include <Eigen/SparseCholesky>

namespace wm
{
namespace numerics
{
namespace
{
using Sparse = Eigen::SparseMatrix<double>;

Sparse Compress(std::string_view function, const SparseMatrix& a)
{
    std::vector<Eigen::Triplet<double>> entries;
    entries.reserve(a.entries.size());
    for (const auto& [row, column, value] : a.entries)
    {
        if (row >= a.size || column >= a.size)
            throw Error("{}: row {}, column {} is outside a matrix of size {}", function, row, column, a.size);
        entries.emplace_back(static_cast<int>(row), static_cast<int>(column), value);
    }
    Sparse compressed(ToIndex(a.size), ToIndex(a.size));
    compressed.setFromTriplets(entries.begin(), entries.end());
    return compressed;
}

/// Rounding lets a singular matrix be factored about half of the time. Its null vector then swamps the solution for an
/// irregular side, whose Rayleigh quotient, as if the diagonal were of ones, is no more than rounding error.
bool IsNearlySingular(const Sparse& a, const Eigen::SimplicialLLT<Sparse>& factors)
{
    Eigen::MatrixXd side(a.rows(), 1);
    for (Eigen::Index i = 0; i < a.rows(); ++i)
        side(i, 0) = std::sqrt(a.coeff(i, i)) * (0.5 + std::cos(static_cast<double>(i * i)));
    const Eigen::MatrixXd solution = factors.solve(side);
    double work = 0.0;
    double size = 0.0;
    for (Eigen::Index i = 0; i < a.rows(); ++i)
    {
        work += solution(i, 0) * side(i, 0);
        size += solution(i, 0) * a.coeff(i, i) * solution(i, 0);
    }
    return !(work > 4.0 * gEpsilon * size);
}

bool IsFinite(const Sparse& a) noexcept
{
    return AreFinite({a.valuePtr(), static_cast<std::size_t>(a.nonZeros())});
}
} // namespace
} // namespace numerics

std::optional<GMatrix> SolvePositiveDefinite(const SparseMatrix& a, const GMatrix& b)
{
    numerics::CheckSizes("SolvePositiveDefinite", a.size, b.GetRowCount());
    const numerics::Sparse matrix = numerics::Compress("SolvePositiveDefinite", a);
    if (a.size == 0)
        return b;
    const Eigen::SimplicialLLT<numerics::Sparse> factors(matrix);
    if (factors.info() != Eigen::Success || !numerics::IsFinite(matrix) || numerics::IsNearlySingular(matrix, factors))
        return std::nullopt;
    return numerics::KeepIfFinite(numerics::FromEigen(factors.solve(numerics::ToEigen(b))));
}

std::optional<GVector> SolvePositiveDefinite(const SparseMatrix& a, const GVector& b)
{
    return numerics::FromColumn(SolvePositiveDefinite(a, numerics::ToColumn(b)));
}

Estimate<GVector> SolveByConjugateGradients(const SparseMatrix& a, const GVector& b, const Convergence& convergence)
{
    const numerics::Stopping stop = numerics::FillIn(convergence, {.maxIterations = 10000});
    numerics::CheckSizes("SolveByConjugateGradients", a.size, b.size());
    const numerics::Sparse matrix = numerics::Compress("SolveByConjugateGradients", a);
    if (a.size == 0 || !numerics::IsFinite(matrix) || !numerics::AreFinite(b))
        return {GVector(a.size), a.size == 0};
    Eigen::ConjugateGradient<numerics::Sparse, Eigen::Lower | Eigen::Upper> solver(matrix);
    solver.setTolerance(stop.tolerance).setMaxIterations(std::max(stop.maxIterations, 0));
    const double unit = numerics::GetUnit(Length(b));
    const Eigen::VectorXd side = Eigen::VectorXd::Map(b.begin(), numerics::ToIndex(b.size())) / unit;
    GVector solution = numerics::ToGVector(solver.solve(side)) * unit;
    if (!numerics::AreFinite(solution))
        return {GVector(a.size), false};
    return {std::move(solution), solver.info() == Eigen::Success};
}
} // namespace wm
