#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <vector>

namespace wm
{
/// A vector of any size. Those that meet in an operation have the same size.
class GVector
{
public:
    GVector() = default;
    /// Of zeros.
    explicit GVector(std::size_t size) : mValues(size) {}
    explicit GVector(std::span<const double> values) : mValues(values.begin(), values.end()) {}
    GVector(std::initializer_list<double> values) : mValues(values) {}

    double& operator[](std::size_t i) noexcept { return mValues[i]; }
    double operator[](std::size_t i) const noexcept { return mValues[i]; }
    [[nodiscard]] std::size_t size() const noexcept { return mValues.size(); }
    [[nodiscard]] double* begin() noexcept { return mValues.data(); }
    [[nodiscard]] double* end() noexcept { return begin() + size(); }
    [[nodiscard]] const double* begin() const noexcept { return mValues.data(); }
    [[nodiscard]] const double* end() const noexcept { return begin() + size(); }

    GVector& operator+=(const GVector& other);
    GVector& operator-=(const GVector& other);
    GVector& operator*=(double scale) noexcept;
    bool operator==(const GVector&) const = default;

private:
    std::vector<double> mValues;
};

GVector operator+(GVector a, const GVector& b);
GVector operator-(GVector a, const GVector& b);
GVector operator-(GVector a) noexcept;
GVector operator*(GVector a, double scale) noexcept;
GVector operator*(double scale, GVector a) noexcept;
[[nodiscard]] double Dot(const GVector& a, const GVector& b);
[[nodiscard]] double Length(const GVector& a);

/// A matrix of any size, stored by columns.
class GMatrix
{
public:
    GMatrix() = default;
    /// Of zeros.
    GMatrix(std::size_t rows, std::size_t columns) : mRows(rows), mColumns(columns), mValues(rows * columns) {}
    [[nodiscard]] static GMatrix Identity(std::size_t size);
    [[nodiscard]] static GMatrix FromRows(std::initializer_list<std::initializer_list<double>> rows);

    double& operator()(std::size_t row, std::size_t column) noexcept { return mValues[column * mRows + row]; }
    double operator()(std::size_t row, std::size_t column) const noexcept { return mValues[column * mRows + row]; }
    [[nodiscard]] std::size_t GetRowCount() const noexcept { return mRows; }
    [[nodiscard]] std::size_t GetColumnCount() const noexcept { return mColumns; }
    [[nodiscard]] GVector GetColumn(std::size_t column) const;
    void SetColumn(std::size_t column, const GVector& values);
    [[nodiscard]] std::span<double> GetValues() noexcept { return mValues; }
    [[nodiscard]] std::span<const double> GetValues() const noexcept { return mValues; }

    bool operator==(const GMatrix&) const = default;

private:
    std::size_t mRows = 0;
    std::size_t mColumns = 0;
    std::vector<double> mValues;
};

GMatrix operator+(GMatrix a, const GMatrix& b);
GMatrix operator-(GMatrix a, const GMatrix& b);
GMatrix operator*(GMatrix a, double scale) noexcept;
GMatrix operator*(double scale, GMatrix a) noexcept;
GVector operator*(const GMatrix& a, const GVector& b);
GMatrix operator*(const GMatrix& a, const GMatrix& b);
[[nodiscard]] GMatrix Transpose(const GMatrix& a);
} // namespace wm
