#pragma once

#include <Wildmere/Core/Diagnostics/Assert.h>

namespace wm
{
/// A fixed number of values of one type.
template <class T, std::size_t Size>
using Tuple = std::array<T, Size>;

/// A fixed grid of values, stored row after row: `Table<int, 2, 3> table{{1, 2, 3, 4, 5, 6}}`.
template <class T, std::size_t Rows, std::size_t Columns>
struct Table
{
    Tuple<T, Rows * Columns> cells{};

    [[nodiscard]] constexpr T& operator()(std::size_t row, std::size_t column) { return cells[Locate(row, column)]; }
    [[nodiscard]] constexpr const T& operator()(std::size_t row, std::size_t column) const
    {
        return cells[Locate(row, column)];
    }

    [[nodiscard]] constexpr Tuple<T, Columns> GetRow(std::size_t row) const
    {
        Tuple<T, Columns> values{};
        for (std::size_t column = 0; column < Columns; ++column)
            values[column] = (*this)(row, column);
        return values;
    }

    [[nodiscard]] constexpr Tuple<T, Rows> GetColumn(std::size_t column) const
    {
        Tuple<T, Rows> values{};
        for (std::size_t row = 0; row < Rows; ++row)
            values[row] = (*this)(row, column);
        return values;
    }

    constexpr void SetRow(std::size_t row, const Tuple<T, Columns>& values)
    {
        for (std::size_t column = 0; column < Columns; ++column)
            (*this)(row, column) = values[column];
    }

    constexpr void SetColumn(std::size_t column, const Tuple<T, Rows>& values)
    {
        for (std::size_t row = 0; row < Rows; ++row)
            (*this)(row, column) = values[row];
    }

    void Fields(auto& visit) { visit(cells); }
    auto operator<=>(const Table&) const = default;

private:
    static constexpr std::size_t Locate(std::size_t row, std::size_t column)
    {
        WM_ASSERT(row < Rows && column < Columns, "({}, {}) is outside a table of {}x{}", row, column, Rows, Columns);
        return row * Columns + column;
    }
};
} // namespace wm
