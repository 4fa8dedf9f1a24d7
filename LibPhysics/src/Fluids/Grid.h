#pragma once

#include <Wildmere/Core/Threading/ParallelFor.h>
#include <Wildmere/Mathematics/Algebra/Vector.h>
#include <Wildmere/Mathematics/Base/Lanes.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

namespace wm::fluid
{
using detail::Lanes;
using detail::Splat;

/// A number for each cell, or for each cell's low face along one axis. The faces on the high side are those of the
/// ghosts there.
using Field = std::vector<float>;

inline Lanes Read(const Field& field, std::size_t index) noexcept
{
    return detail::Load(&field[index]);
}

inline void Write(Field& field, std::size_t index, Lanes values) noexcept
{
    detail::Store(&field[index], values);
}

/// The layout of every field. A layer of ghost cells surrounds the real ones, rows are padded to fours, and there is a
/// margin at both ends. So a kernel can run over all of it, four at a time, and read any neighbour without a test; it
/// multiplies by a mask to keep what is not real at zero.
template <std::size_t Size>
class Grid
{
public:
    using Cell = Vector<std::int32_t, Size>;

    explicit Grid(const Cell& size) : mSize(size)
    {
        for (std::size_t axis = 0; axis < Size; ++axis)
        {
            strides[axis] = mSpan;
            const std::size_t count = static_cast<std::size_t>(size[axis]) + 2;
            mSpan *= axis == 0 ? (count + 3) / 4 * 4 : count;
        }
        mMargin = std::accumulate(strides.begin(), strides.end(), std::size_t{7}) / 4 * 4;
        mSums.resize((mSpan + msGrain - 1) / msGrain);
    }

    [[nodiscard]] const Cell& GetSize() const noexcept { return mSize; }
    [[nodiscard]] Field MakeField() const { return Field(mSpan + 2 * mMargin); }

    /// Each coordinate is from -1 to the size.
    [[nodiscard]] std::size_t GetIndex(const Cell& cell) const noexcept
    {
        std::size_t index = mMargin;
        for (std::size_t axis = 0; axis < Size; ++axis)
            index += static_cast<std::size_t>(cell[axis] + 1) * strides[axis];
        return index;
    }

    /// Calls `body(index)` on all cores.
    void ForEachFour(const auto& body) const
    {
        ParallelFor(mSpan, msGrain, [&](std::size_t begin, std::size_t end) {
            for (std::size_t index = mMargin + begin; index < mMargin + end; index += 4)
                body(index);
        });
    }

    /// Likewise, and sums what it returns in an order that does not depend on the threads.
    double SumEachFour(const auto& body) const
    {
        ParallelFor(mSpan, msGrain, [&](std::size_t begin, std::size_t end) {
            Lanes sum = Splat(0.0f);
            for (std::size_t index = mMargin + begin; index < mMargin + end; index += 4)
                sum = sum + body(index);
            mSums[begin / msGrain] = detail::Sum(sum);
        });
        return std::accumulate(mSums.begin(), mSums.end(), 0.0);
    }

    /// Calls `body(index, coordinates)` on all cores.
    void ForEachFourPlaces(const auto& body) const
    {
        ForEachRow(Fill(-1), mSize + Fill(1), [&](const Cell& first) {
            std::array<Lanes, Size> place{detail::MakeLanes(-1.0f, 0.0f, 1.0f, 2.0f)};
            for (std::size_t axis = 1; axis < Size; ++axis)
                place[axis] = Splat(static_cast<float>(first[axis]));
            for (std::size_t index = GetIndex(first), end = index + strides[1]; index < end; index += 4)
            {
                body(index, place);
                place[0] = place[0] + Splat(4.0f);
            }
        });
    }

    /// Calls `body(first cell)` for each row of a block, on all cores.
    void ForEachRow(const Cell& begin, const Cell& end, const auto& body) const
    {
        ParallelFor(CountRows(begin, end), std::max<std::size_t>(msGrain / strides[1], 1),
                    [&](std::size_t first, std::size_t last) {
                        for (std::size_t row = first; row < last; ++row)
                            body(FindRow(begin, end, row));
                    });
    }

    /// Calls `body(cell, index)` for each cell of a block, in order, on this thread.
    void ForEachCell(const Cell& begin, const Cell& end, const auto& body) const
    {
        for (std::size_t row = 0, rows = CountRows(begin, end); row < rows; ++row)
        {
            for (Cell cell = FindRow(begin, end, row); cell.x < end.x; ++cell.x)
                body(cell, GetIndex(cell));
        }
    }

    /// The same for all faces along an axis, on both sides too.
    void ForEachFace(std::size_t axis, const auto& body) const { ForEachCell({}, mSize + Unit(axis), body); }

    [[nodiscard]] static Cell Fill(std::int32_t value) noexcept
    {
        return detail::MakeVector<std::int32_t, Size>([&](std::size_t) { return value; });
    }

    [[nodiscard]] static Cell Unit(std::size_t axis) noexcept
    {
        return detail::MakeVector<std::int32_t, Size>([&](std::size_t i) { return i == axis ? 1 : 0; });
    }

    std::array<std::size_t, Size> strides{};

private:
    static constexpr std::size_t msGrain = 8192; ///< Cells in one job.

    [[nodiscard]] static std::size_t CountRows(const Cell& begin, const Cell& end) noexcept
    {
        std::size_t rows = 1;
        for (std::size_t axis = 1; axis < Size; ++axis)
            rows *= static_cast<std::size_t>(std::max(end[axis] - begin[axis], 0));
        return rows;
    }

    [[nodiscard]] static Cell FindRow(Cell begin, const Cell& end, std::size_t row) noexcept
    {
        auto rest = static_cast<std::int32_t>(row);
        for (std::size_t axis = 1; axis < Size; ++axis)
        {
            const std::int32_t count = end[axis] - begin[axis];
            begin[axis] += rest % count;
            rest /= count;
        }
        return begin;
    }

    Cell mSize;
    std::size_t mSpan = 1; ///< Of all that is between the margins.
    std::size_t mMargin = 0;
    mutable std::vector<double> mSums; ///< One for each job.
};

/// A field for each axis.
template <std::size_t Size>
std::array<Field, Size> MakeFields(const Grid<Size>& grid)
{
    std::array<Field, Size> fields;
    fields.fill(grid.MakeField());
    return fields;
}
} // namespace wm::fluid
