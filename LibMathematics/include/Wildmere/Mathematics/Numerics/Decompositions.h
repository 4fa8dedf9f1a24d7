#pragma once

#include <Wildmere/Mathematics/Algebra/Matrix.h>
#include <Wildmere/Mathematics/Numerics/GMatrix.h>

namespace wm
{
/// The matrix is `vectors * diagonal(values) * Transpose(vectors)`.
template <class Values, class Vectors>
struct EigenDecomposition
{
    Values values;   ///< From the least.
    Vectors vectors; ///< Its columns, which are orthonormal; of a Matrix, a rotation.
};

/// The matrix is `u * diagonal(values) * Transpose(v)`.
template <class Values, class Vectors>
struct SingularDecomposition
{
    Vectors u;     ///< Orthonormal columns, one for each value.
    Values values; ///< From the greatest; none is negative.
    Vectors v;     ///< Likewise.
};

/// The matrix is `q * r`.
struct QRDecomposition
{
    GMatrix q; ///< Orthonormal columns, as many as the matrix's shorter side.
    GMatrix r; ///< Upper triangular.
};

// Each gives nothing if the matrix is not finite, or the method does not converge.

/// Reads the lower triangle.
[[nodiscard]] std::optional<EigenDecomposition<GVector, GMatrix>> DecomposeSymmetric(const GMatrix& a);
template <class Real, std::size_t Size>
[[nodiscard]] std::optional<EigenDecomposition<Vector<Real, Size>, Matrix<Real, Size>>> DecomposeSymmetric(
    const Matrix<Real, Size>& a);

[[nodiscard]] std::optional<SingularDecomposition<GVector, GMatrix>> DecomposeSingular(const GMatrix& a);
template <class Real, std::size_t Size>
[[nodiscard]] std::optional<SingularDecomposition<Vector<Real, Size>, Matrix<Real, Size>>> DecomposeSingular(
    const Matrix<Real, Size>& a);

[[nodiscard]] std::optional<QRDecomposition> DecomposeQR(const GMatrix& a);
/// The lower triangular L with `a = L * Transpose(L)`. Reads the lower triangle; nothing unless it is positive
/// definite.
[[nodiscard]] std::optional<GMatrix> DecomposeCholesky(const GMatrix& a);
} // namespace wm
