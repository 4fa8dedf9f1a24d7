#pragma once

#include <Wildmere/Mathematics/Numerics/Estimate.h>
#include <Wildmere/Mathematics/Numerics/GMatrix.h>

#include <optional>

namespace wm
{
/// Square, and zero but for a band about its diagonal. With one diagonal on each side, it is tridiagonal.
class BandedMatrix
{
public:
    /// Of zeros, with so many diagonals below and above the main one.
    BandedMatrix(std::size_t size, std::size_t below, std::size_t above);

    /// The entry is in the band.
    double& operator()(std::size_t row, std::size_t column);
    /// Any entry.
    [[nodiscard]] double Get(std::size_t row, std::size_t column) const;
    [[nodiscard]] std::size_t GetSize() const noexcept { return mSize; }
    [[nodiscard]] std::size_t GetBandsBelow() const noexcept { return mBelow; }
    [[nodiscard]] std::size_t GetBandsAbove() const noexcept { return mAbove; }

private:
    [[nodiscard]] bool IsInBand(std::size_t row, std::size_t column) const noexcept;

    std::size_t mSize;
    std::size_t mBelow;
    std::size_t mAbove;
    std::vector<double> mValues; ///< By rows.
};

/// Square, and zero but for its entries. Those in the same place are summed.
struct SparseMatrix
{
    struct Entry
    {
        std::size_t row = 0;
        std::size_t column = 0;
        double value = 0.0;
    };

    std::size_t size = 0;
    std::vector<Entry> entries{};
};

/// The x with `a x = b`; nothing if `a` is singular to working precision, or anything is not finite.
[[nodiscard]] std::optional<GVector> Solve(const GMatrix& a, const GVector& b);
/// For each column of `b`.
[[nodiscard]] std::optional<GMatrix> Solve(const GMatrix& a, const GMatrix& b);
/// In time proportional to its size.
[[nodiscard]] std::optional<GVector> Solve(const BandedMatrix& a, const GVector& b);
[[nodiscard]] std::optional<GMatrix> Solve(const BandedMatrix& a, const GMatrix& b);
/// `a` is symmetric, with both halves given; nothing unless it is also positive definite.
[[nodiscard]] std::optional<GVector> SolvePositiveDefinite(const SparseMatrix& a, const GVector& b);
[[nodiscard]] std::optional<GMatrix> SolvePositiveDefinite(const SparseMatrix& a, const GMatrix& b);
/// Likewise, in memory proportional to the entries. The tolerance is of the residual's length over that of `b`.
/// By default it has 10,000 iterations.
[[nodiscard]] Estimate<GVector> SolveByConjugateGradients(const SparseMatrix& a, const GVector& b,
                                                          const Convergence& convergence = {});

/// The shortest x that makes `a x - b` shortest, for any shape and rank; nothing if anything is not finite.
[[nodiscard]] std::optional<GVector> SolveLeastSquares(const GMatrix& a, const GVector& b);
[[nodiscard]] std::optional<GMatrix> SolveLeastSquares(const GMatrix& a, const GMatrix& b);

[[nodiscard]] double Determinant(const GMatrix& a);
/// Nothing where Solve gives nothing.
[[nodiscard]] std::optional<GMatrix> Inverse(const GMatrix& a);
} // namespace wm
