#include <Wildmere/Mathematics/Numerics/GMatrix.h>

#include "Numerics/Values.h"

#include <numeric>

namespace wm
{
using numerics::CheckSizes;

GVector& GVector::operator+=(const GVector& other)
{
    CheckSizes("GVector's +", size(), other.size());
    std::ranges::transform(mValues, other, begin(), std::plus());
    return *this;
}

GVector& GVector::operator-=(const GVector& other)
{
    CheckSizes("GVector's -", size(), other.size());
    std::ranges::transform(mValues, other, begin(), std::minus());
    return *this;
}

GVector& GVector::operator*=(double scale) noexcept
{
    for (double& value : mValues)
        value *= scale;
    return *this;
}

GVector operator+(GVector a, const GVector& b)
{
    a += b;
    return a;
}

GVector operator-(GVector a, const GVector& b)
{
    a -= b;
    return a;
}

GVector operator-(GVector a) noexcept
{
    return std::move(a) * -1.0;
}

GVector operator*(GVector a, double scale) noexcept
{
    a *= scale;
    return a;
}

GVector operator*(double scale, GVector a) noexcept
{
    return std::move(a) * scale;
}

double Dot(const GVector& a, const GVector& b)
{
    CheckSizes("Dot", a.size(), b.size());
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

double Length(const GVector& a)
{
    const double unit = numerics::GetUnit(numerics::GetGreatestMagnitude(a));
    double sum = 0.0;
    for (const double value : a)
        sum += (value / unit) * (value / unit);
    return unit * std::sqrt(sum);
}

GMatrix GMatrix::Identity(std::size_t size)
{
    GMatrix identity(size, size);
    for (std::size_t i = 0; i < size; ++i)
        identity(i, i) = 1.0;
    return identity;
}

GMatrix GMatrix::FromRows(std::initializer_list<std::initializer_list<double>> rows)
{
    GMatrix transposed(rows.size() == 0 ? 0 : rows.begin()->size(), rows.size());
    for (std::size_t i = 0; const std::initializer_list<double>& row : rows)
    {
        CheckSizes("GMatrix::FromRows", transposed.mRows, row.size());
        transposed.SetColumn(i++, row);
    }
    return Transpose(transposed);
}

GVector GMatrix::GetColumn(std::size_t column) const
{
    return GVector(GetValues().subspan(column * mRows, mRows));
}

void GMatrix::SetColumn(std::size_t column, const GVector& values)
{
    CheckSizes("GMatrix::SetColumn", mRows, values.size());
    std::ranges::copy(values, GetValues().subspan(column * mRows).begin());
}

GMatrix operator+(GMatrix a, const GMatrix& b)
{
    CheckSizes("GMatrix's + or -", a.GetRowCount(), b.GetRowCount());
    CheckSizes("GMatrix's + or -", a.GetColumnCount(), b.GetColumnCount());
    std::ranges::transform(a.GetValues(), b.GetValues(), a.GetValues().begin(), std::plus());
    return a;
}

GMatrix operator-(GMatrix a, const GMatrix& b)
{
    return std::move(a) + b * -1.0;
}

GMatrix operator*(GMatrix a, double scale) noexcept
{
    for (double& value : a.GetValues())
        value *= scale;
    return a;
}

GMatrix operator*(double scale, GMatrix a) noexcept
{
    return std::move(a) * scale;
}

GVector operator*(const GMatrix& a, const GVector& b)
{
    CheckSizes("GMatrix's *", a.GetColumnCount(), b.size());
    GVector product(a.GetRowCount());
    for (std::size_t column = 0; column < b.size(); ++column)
    {
        for (std::size_t row = 0; row < product.size(); ++row)
            product[row] += a(row, column) * b[column];
    }
    return product;
}

GMatrix operator*(const GMatrix& a, const GMatrix& b)
{
    CheckSizes("GMatrix's *", a.GetColumnCount(), b.GetRowCount());
    GMatrix product(a.GetRowCount(), b.GetColumnCount());
    for (std::size_t column = 0; column < b.GetColumnCount(); ++column)
        product.SetColumn(column, a * b.GetColumn(column));
    return product;
}

GMatrix Transpose(const GMatrix& a)
{
    GMatrix transposed(a.GetColumnCount(), a.GetRowCount());
    for (std::size_t j = 0; j < a.GetColumnCount(); ++j)
    {
        for (std::size_t i = 0; i < a.GetRowCount(); ++i)
            transposed(j, i) = a(i, j);
    }
    return transposed;
}
} // namespace wm
