#pragma once

#include <Wildmere/Mathematics/Algebra/Vector.h>

#include <array>
#include <optional>

namespace wm
{
/// A tightly packed square matrix of floats or doubles, for column vectors, stored by columns as HMatrix is.
/// The default is the identity.
template <class Real, std::size_t Size>
struct Matrix
{
    using Column = Vector<Real, Size>;

    std::array<Column, Size> columns = [] {
        std::array<Column, Size> identity{};
        for (std::size_t i = 0; i < Size; ++i)
            identity[i][i] = 1;
        return identity;
    }();

    [[nodiscard]] static constexpr Matrix FromColumns(const Column& a, const Column& b) noexcept
        requires(Size == 2)
    {
        return {{a, b}};
    }
    [[nodiscard]] static constexpr Matrix FromColumns(const Column& a, const Column& b, const Column& c) noexcept
        requires(Size == 3)
    {
        return {{a, b, c}};
    }
    [[nodiscard]] static constexpr Matrix FromColumns(const Column& a, const Column& b, const Column& c,
                                                      const Column& d) noexcept
        requires(Size == 4)
    {
        return {{a, b, c, d}};
    }

    constexpr Real& operator()(std::size_t row, std::size_t column) noexcept { return columns[column][row]; }
    constexpr Real operator()(std::size_t row, std::size_t column) const noexcept { return columns[column][row]; }

    void Fields(auto& visit) { visit(columns); }
    bool operator==(const Matrix&) const = default;
};

template <class Real>
using Matrix2 = Matrix<Real, 2>;
template <class Real>
using Matrix3 = Matrix<Real, 3>;
template <class Real>
using Matrix4 = Matrix<Real, 4>;

template <class Real, std::size_t Size>
constexpr Matrix<Real, Size> operator+(Matrix<Real, Size> a, const Matrix<Real, Size>& b) noexcept
{
    for (std::size_t i = 0; i < Size; ++i)
        a.columns[i] += b.columns[i];
    return a;
}

template <class Real, std::size_t Size>
constexpr Matrix<Real, Size> operator*(Matrix<Real, Size> m, std::type_identity_t<Real> scale) noexcept
{
    for (Vector<Real, Size>& column : m.columns)
        column *= scale;
    return m;
}

template <class Real, std::size_t Size>
constexpr Matrix<Real, Size> operator*(std::type_identity_t<Real> scale, const Matrix<Real, Size>& m) noexcept
{
    return m * scale;
}

template <class Real, std::size_t Size>
constexpr Matrix<Real, Size> operator-(const Matrix<Real, Size>& a, const Matrix<Real, Size>& b) noexcept
{
    return a + b * -1;
}

template <class Real, std::size_t Size>
constexpr Vector<Real, Size> operator*(const Matrix<Real, Size>& m, const Vector<Real, Size>& v) noexcept
{
    Vector<Real, Size> product;
    for (std::size_t i = 0; i < Size; ++i)
        product += m.columns[i] * v[i];
    return product;
}

/// First `b`, then `a`.
template <class Real, std::size_t Size>
constexpr Matrix<Real, Size> operator*(const Matrix<Real, Size>& a, Matrix<Real, Size> b) noexcept
{
    for (Vector<Real, Size>& column : b.columns)
        column = a * column;
    return b;
}

template <class Real, std::size_t Size>
[[nodiscard]] constexpr Matrix<Real, Size> Transpose(const Matrix<Real, Size>& m) noexcept
{
    Matrix<Real, Size> transposed;
    for (std::size_t row = 0; row < Size; ++row)
        transposed.columns[row] = detail::MakeVector<Real, Size>([&](std::size_t column) { return m(row, column); });
    return transposed;
}

template <class Real, std::size_t Size>
[[nodiscard]] Real Determinant(const Matrix<Real, Size>& m) noexcept;

/// Nothing if `m` is singular or not finite.
template <class Real, std::size_t Size>
[[nodiscard]] std::optional<Matrix<Real, Size>> Inverse(const Matrix<Real, Size>& m) noexcept;
} // namespace wm
