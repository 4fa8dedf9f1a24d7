#include <Wildmere/Mathematics/Algebra/Matrix.h>

namespace wm
{
namespace
{
template <std::size_t Size, class Real>
double ExpandDeterminant(const Matrix<Real, Size>& m) noexcept;

/// In doubles, because a product of a few floats easily leaves a float's range.
template <std::size_t Size, class Real>
double GetCofactor(const Matrix<Real, Size>& m, std::size_t row, std::size_t column) noexcept
{
    const double sign = (row + column) % 2 == 0 ? 1.0 : -1.0;
    if constexpr (Size == 2)
        return sign * m(1 - row, 1 - column);
    else
    {
        Matrix<Real, Size - 1> rest;
        for (std::size_t i = 0; i + 1 < Size; ++i)
        {
            for (std::size_t j = 0; j + 1 < Size; ++j)
                rest(i, j) = m(i < row ? i : i + 1, j < column ? j : j + 1);
        }
        return sign * ExpandDeterminant(rest);
    }
}

template <std::size_t Size, class Real>
double ExpandDeterminant(const Matrix<Real, Size>& m) noexcept
{
    double sum = 0.0;
    for (std::size_t row = 0; row < Size; ++row)
        sum += m(row, 0) * GetCofactor(m, row, 0);
    return sum;
}
} // namespace

template <class Real, std::size_t Size>
Real Determinant(const Matrix<Real, Size>& m) noexcept
{
    return static_cast<Real>(ExpandDeterminant(m));
}

template <class Real, std::size_t Size>
std::optional<Matrix<Real, Size>> Inverse(const Matrix<Real, Size>& m) noexcept
{
    const double determinant = ExpandDeterminant(m);
    if (determinant == 0.0 || !std::isfinite(determinant))
        return std::nullopt;
    Matrix<Real, Size> inverse;
    for (std::size_t i = 0; i < Size; ++i)
    {
        for (std::size_t j = 0; j < Size; ++j)
        {
            inverse(i, j) = static_cast<Real>(GetCofactor(m, j, i) / determinant);
            if (!std::isfinite(inverse(i, j)))
                return std::nullopt;
        }
    }
    return inverse;
}

template float Determinant(const Matrix2<float>&) noexcept;
template float Determinant(const Matrix3<float>&) noexcept;
template float Determinant(const Matrix4<float>&) noexcept;
template double Determinant(const Matrix2<double>&) noexcept;
template double Determinant(const Matrix3<double>&) noexcept;
template double Determinant(const Matrix4<double>&) noexcept;

template std::optional<Matrix2<float>> Inverse(const Matrix2<float>&) noexcept;
template std::optional<Matrix3<float>> Inverse(const Matrix3<float>&) noexcept;
template std::optional<Matrix4<float>> Inverse(const Matrix4<float>&) noexcept;
template std::optional<Matrix2<double>> Inverse(const Matrix2<double>&) noexcept;
template std::optional<Matrix3<double>> Inverse(const Matrix3<double>&) noexcept;
template std::optional<Matrix4<double>> Inverse(const Matrix4<double>&) noexcept;
} // namespace wm
