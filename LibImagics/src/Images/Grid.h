#pragma once

#include <Wildmere/Core/Memory/LargePages.h>
#include <Wildmere/Core/Threading/ParallelFor.h>
#include <Wildmere/Imagics/Images/Lattice.h>

#include <algorithm>
#include <array>
#include <vector>

namespace wm::imagics
{
/// Enough work to be worth handing to another thread.
inline constexpr std::size_t gPixelsPerJob = 65'536;

/// For an array about the size of an image.
template <class T>
[[nodiscard]] std::vector<T> MakeLargeVector(std::size_t count, const T& value = {})
{
    std::vector<T> values;
    values.reserve(count);
    detail::AdviseLargePages(values.data(), count * sizeof(T));
    values.resize(count, value);
    return values;
}

/// An image's size, with a 2D image as one slice, so that an algorithm is compiled once for both. Its rows are
/// numbered through all the slices.
struct Grid
{
    template <std::size_t N>
    explicit Grid(const GridPoint<N>& size) noexcept
        : dimensions(N),
          width(static_cast<std::size_t>(size.x)),
          height(static_cast<std::size_t>(size.y)),
          depth(N == 3 ? static_cast<std::size_t>(size[2]) : 1)
    {
    }

    [[nodiscard]] std::size_t CountRows() const noexcept { return height * depth; }
    [[nodiscard]] std::size_t GetSide(std::size_t axis) const noexcept
    {
        return std::array{width, height, depth}[axis];
    }
    [[nodiscard]] std::size_t GetStride(std::size_t axis) const noexcept
    {
        return std::array<std::size_t, 3>{1, width, width * height}[axis];
    }
    [[nodiscard]] std::size_t GetRowsPerJob() const noexcept { return gPixelsPerJob / (width + 1) + 1; }

    /// Calls `visit(row)` on all cores.
    template <class Visit>
    void ForEachRow(const Visit& visit) const
    {
        ParallelFor(CountRows(), GetRowsPerJob(), [&](std::size_t begin, std::size_t end) {
            for (std::size_t row = begin; row < end; ++row)
                visit(row);
        });
    }

    std::size_t dimensions, width, height, depth;
};

/// The layout of a copy with a border of one cell, in which every pixel has all its neighbours.
struct BorderedGrid
{
    explicit BorderedGrid(const Grid& image) noexcept
        : inner(image),
          strides{1, image.width + 2, image.dimensions == 3 ? (image.width + 2) * (image.height + 2) : 0},
          count((image.width + 2) * (image.height + 2) * (image.dimensions == 3 ? image.depth + 2 : 1))
    {
    }

    /// The cell of the first pixel in one of the image's rows.
    [[nodiscard]] std::size_t GetRowStart(std::size_t row) const noexcept
    {
        return 1 + (row % inner.height + 1) * strides[1] + (row / inner.height + 1) * strides[2];
    }

    /// Sets each pixel's cell to `convert(pixel)`.
    template <class Pixel, class Cell, class Converter>
    void CopyIn(const Pixel* pixels, Cell* cells, Converter convert) const
    {
        inner.ForEachRow([&](std::size_t row) {
            const Pixel* const first = pixels + row * inner.width;
            std::transform(first, first + inner.width, cells + GetRowStart(row), convert);
        });
    }

    /// Sets each pixel to `convert(cell)`.
    template <class Cell, class Pixel, class Converter>
    void CopyOut(const Cell* cells, Pixel* pixels, Converter convert) const
    {
        inner.ForEachRow([&](std::size_t row) {
            const Cell* const first = cells + GetRowStart(row);
            std::transform(first, first + inner.width, pixels + row * inner.width, convert);
        });
    }

    /// The cell of one of the 27 neighbours, numbered with x fastest; the cell itself is the 13th. In 2D there are only
    /// those from 9 to 17.
    [[nodiscard]] std::size_t GetNeighbor(std::size_t cell, std::size_t neighbor) const noexcept
    {
        return cell + neighbor % 3 + neighbor / 3 % 3 * strides[1] + neighbor / 9 * strides[2] -
               (1 + strides[1] + strides[2]);
    }

    Grid inner;
    std::array<std::size_t, 3> strides;
    std::size_t count;
};

inline constexpr std::size_t gMiddleNeighbor = 13;
} // namespace wm::imagics
