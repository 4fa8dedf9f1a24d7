#include <Wildmere/Mathematics/Numerics/Decompositions.h>

#include "Numerics/EigenBridge.h"
#include "Numerics/Values.h"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <Eigen/QR>
#include <Eigen/SVD>

namespace wm
{
namespace numerics
{
namespace
{
template <class Real, std::size_t Size>
GMatrix ToGMatrix(const Matrix<Real, Size>& a)
{
    GMatrix copy(Size, Size);
    for (std::size_t i = 0; i < Size * Size; ++i)
        copy.GetValues()[i] = a(i % Size, i / Size);
    return copy;
}

template <class Real, std::size_t Size>
Vector<Real, Size> ToFixedVector(const GVector& a)
{
    return detail::MakeVector<Real, Size>([&](std::size_t i) { return static_cast<Real>(a[i]); });
}

template <class Real, std::size_t Size>
Matrix<Real, Size> ToFixedMatrix(const GMatrix& a)
{
    Matrix<Real, Size> copy;
    for (std::size_t i = 0; i < Size; ++i)
        copy.columns[i] = ToFixedVector<Real, Size>(a.GetColumn(i));
    return copy;
}
} // namespace
} // namespace numerics

std::optional<EigenDecomposition<GVector, GMatrix>> DecomposeSymmetric(const GMatrix& a)
{
    numerics::CheckSizes("DecomposeSymmetric", a.GetRowCount(), a.GetColumnCount());
    if (!numerics::AreFinite(a.GetValues()))
        return std::nullopt;
    if (a.GetValues().empty())
        return EigenDecomposition<GVector, GMatrix>();
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(numerics::ToEigen(a));
    if (solver.info() != Eigen::Success)
        return std::nullopt;
    return {{numerics::ToGVector(solver.eigenvalues()), numerics::FromEigen(solver.eigenvectors())}};
}

template <class Real, std::size_t Size>
std::optional<EigenDecomposition<Vector<Real, Size>, Matrix<Real, Size>>> DecomposeSymmetric(
    const Matrix<Real, Size>& a)
{
    const auto general = DecomposeSymmetric(numerics::ToGMatrix(a));
    if (!general)
        return std::nullopt;
    Matrix<Real, Size> vectors = numerics::ToFixedMatrix<Real, Size>(general->vectors);
    if (Determinant(vectors) < 0)
        vectors.columns[0] = -vectors.columns[0];
    return {{numerics::ToFixedVector<Real, Size>(general->values), vectors}};
}

std::optional<SingularDecomposition<GVector, GMatrix>> DecomposeSingular(const GMatrix& a)
{
    if (a.GetRowCount() < a.GetColumnCount())
    {
        auto transposed = DecomposeSingular(Transpose(a));
        if (transposed)
            std::swap(transposed->u, transposed->v);
        return transposed;
    }
    const std::optional<QRDecomposition> qr = DecomposeQR(a);
    if (!qr)
        return std::nullopt;
    if (a.GetValues().empty())
        return {{qr->q, {}, {}}};
    // Eigen's own step to a square matrix would double the time to compile this file.
    const Eigen::JacobiSVD<Eigen::MatrixXd, Eigen::NoQRPreconditioner> solver(
        numerics::ToEigen(qr->r), Eigen::ComputeFullU | Eigen::ComputeFullV);
    return {{qr->q * numerics::FromEigen(solver.matrixU()), numerics::ToGVector(solver.singularValues()),
             numerics::FromEigen(solver.matrixV())}};
}

template <class Real, std::size_t Size>
std::optional<SingularDecomposition<Vector<Real, Size>, Matrix<Real, Size>>> DecomposeSingular(
    const Matrix<Real, Size>& a)
{
    const auto general = DecomposeSingular(numerics::ToGMatrix(a));
    if (!general)
        return std::nullopt;
    return {{numerics::ToFixedMatrix<Real, Size>(general->u), numerics::ToFixedVector<Real, Size>(general->values),
             numerics::ToFixedMatrix<Real, Size>(general->v)}};
}

std::optional<QRDecomposition> DecomposeQR(const GMatrix& a)
{
    if (!numerics::AreFinite(a.GetValues()))
        return std::nullopt;
    const std::size_t side = std::min(a.GetRowCount(), a.GetColumnCount());
    if (side == 0)
        return {{GMatrix(a.GetRowCount(), 0), GMatrix(0, a.GetColumnCount())}};
    const double unit = numerics::GetUnit(numerics::GetGreatestMagnitude(a.GetValues()));
    const Eigen::HouseholderQR<Eigen::MatrixXd> factors(numerics::ToEigen(numerics::operator/(a, unit)));
    Eigen::MatrixXd q = Eigen::MatrixXd::Identity(factors.rows(), numerics::ToIndex(side));
    factors.householderQ().applyThisOnTheLeft(q);
    const Eigen::MatrixXd r = factors.matrixQR().topRows(q.cols()).triangularView<Eigen::Upper>();
    return {{numerics::FromEigen(q), numerics::FromEigen(r) * unit}};
}

std::optional<GMatrix> DecomposeCholesky(const GMatrix& a)
{
    numerics::CheckSizes("DecomposeCholesky", a.GetRowCount(), a.GetColumnCount());
    if (a.GetValues().empty())
        return a;
    const Eigen::LLT<Eigen::MatrixXd> factors(numerics::ToEigen(a));
    if (factors.info() != Eigen::Success)
        return std::nullopt;
    return numerics::KeepIfFinite(numerics::FromEigen(factors.matrixL()));
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are of templates
#define WM_DECOMPOSE(Real, Size)                                                                                       \
    template std::optional<EigenDecomposition<Vector<Real, Size>, Matrix<Real, Size>>> DecomposeSymmetric(             \
        const Matrix<Real, Size>&);                                                                                    \
    template std::optional<SingularDecomposition<Vector<Real, Size>, Matrix<Real, Size>>> DecomposeSingular(           \
        const Matrix<Real, Size>&)
// NOLINTEND(bugprone-macro-parentheses)
WM_DECOMPOSE(float, 2);
WM_DECOMPOSE(float, 3);
WM_DECOMPOSE(float, 4);
WM_DECOMPOSE(double, 2);
WM_DECOMPOSE(double, 3);
WM_DECOMPOSE(double, 4);
#undef WM_DECOMPOSE
} // namespace wm
