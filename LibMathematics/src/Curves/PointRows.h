#pragma once

#include <Wildmere/Mathematics/Algebra/Vector.h>
#include <Wildmere/Mathematics/Numerics/GMatrix.h>

/// A matrix with a point in each row, as the sides of a linear system.
namespace wm::curves
{
template <class Real, std::size_t Size>
void AddToRow(GMatrix& rows, std::size_t row, const Vector<Real, Size>& point)
{
    for (std::size_t axis = 0; axis < Size; ++axis)
        rows(row, axis) += point[axis];
}

template <class Real, std::size_t Size>
[[nodiscard]] std::vector<Vector<Real, Size>> ListRows(const GMatrix& rows)
{
    std::vector<Vector<Real, Size>> points(rows.GetRowCount());
    for (std::size_t row = 0; row < points.size(); ++row)
        points[row] = detail::MakeVector<Real, Size>([&](std::size_t i) { return static_cast<Real>(rows(row, i)); });
    return points;
}
} // namespace wm::curves
