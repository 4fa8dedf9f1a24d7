#include "Filters/PdeSolver.h"

namespace wm::imagics
{
namespace
{
/// Gives each cell of the border the value of the nearest pixel.
template <class Cell>
void ExtendIntoBorder(const BorderedGrid& grid, std::vector<Cell>& cells) noexcept
{
    for (std::size_t axis = 0; axis < grid.inner.dimensions; ++axis)
    {
        const std::size_t stride = grid.strides[axis];
        const std::size_t inner = grid.inner.GetSide(axis) * stride;
        for (std::size_t low = 0; low < grid.count; low += inner + 2 * stride)
        {
            for (std::size_t i = low; i < low + stride; ++i)
            {
                cells[i] = cells[i + stride];
                cells[i + inner + stride] = cells[i + inner];
            }
        }
    }
}

std::uint32_t FindWalls(const BorderedGrid& grid, const std::vector<std::uint8_t>& mask, std::size_t cell) noexcept
{
    std::uint32_t walls = 0;
    const std::size_t first = grid.inner.dimensions == 3 ? 0 : 9;
    for (std::size_t neighbor = first; neighbor < 27 - first; neighbor += 3)
    {
        const std::uint8_t* const row = &mask[grid.GetNeighbor(cell, neighbor)];
        walls |= ((row[0] == 0 ? 1U : 0U) | (row[1] == 0 ? 2U : 0U) | (row[2] == 0 ? 4U : 0U)) << neighbor;
    }
    return walls;
}
} // namespace

PdeSolver::PdeSolver(const Grid& grid, const float* pixels, const std::uint8_t* mask, BoundaryKind boundary,
                     float boundaryValue)
    : mGrid(grid),
      mBoundary(boundary),
      mCells(MakeLargeVector(mGrid.count, boundaryValue)),
      mNext(MakeLargeVector(mGrid.count, boundaryValue))
{
    FindStretches(mask);
    std::size_t count = 0;
    for (const Stretch& stretch : mStretches)
    {
        std::copy_n(pixels + stretch.pixel, stretch.count, &mCells[stretch.cell]);
        count += stretch.count;
    }
    mStretchesPerJob = mStretches.size() / (count / gPixelsPerJob + 1) + 1;
}

void PdeSolver::FindStretches(const std::uint8_t* mask)
{
    std::vector<std::uint8_t> borderedMask;
    if (mask && mBoundary == BoundaryKind::Neumann)
    {
        borderedMask.resize(mGrid.count);
        mGrid.CopyIn(mask, borderedMask.data(), std::identity());
        ExtendIntoBorder(mGrid, borderedMask);
    }
    const auto width = static_cast<std::uint32_t>(mGrid.inner.width);
    for (std::uint32_t row = 0; row < mGrid.inner.CountRows(); ++row)
    {
        const auto start = static_cast<std::uint32_t>(mGrid.GetRowStart(row));
        if (!mask)
        {
            mStretches.push_back({start, row * width, width, 0});
            continue;
        }
        bool canGrow = false;
        for (std::uint32_t x = 0; x < width; ++x)
        {
            const bool isSet = mask[row * width + x] != 0;
            const std::uint32_t walls = isSet && !borderedMask.empty() ? FindWalls(mGrid, borderedMask, start + x) : 0;
            if (isSet && canGrow && walls == 0)
                ++mStretches.back().count;
            else if (isSet)
                mStretches.push_back({start + x, row * width + x, 1, walls});
            canGrow = isSet && walls == 0;
        }
    }
}

void PdeSolver::Step(const RowStep& step)
{
    if (mBoundary == BoundaryKind::Neumann)
        ExtendIntoBorder(mGrid, mCells);
    const CellStrides strides{1, static_cast<std::ptrdiff_t>(mGrid.strides[1]),
                              static_cast<std::ptrdiff_t>(mGrid.strides[2])};
    ParallelFor(mStretches.size(), mStretchesPerJob, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i)
        {
            const Stretch& stretch = mStretches[i];
            if (stretch.walls == 0)
                step(&mCells[stretch.cell], strides, &mNext[stretch.cell], stretch.count);
            else
                StepBesideWalls(stretch, step);
        }
    });
    mCells.swap(mNext);
}

/// What stands behind a wall depends on who looks, so the cell gets a block of its own. As at the image's border, a
/// cell behind a wall repeats the nearest that is not. No filter reads the corners of a 3D block.
void PdeSolver::StepBesideWalls(const Stretch& stretch, const RowStep& step)
{
    std::array<float, 27> block{};
    const auto isOpen = [&](std::size_t neighbor) { return (stretch.walls >> neighbor & 1U) == 0; };
    const auto read = [&](std::size_t neighbor) { return mCells[mGrid.GetNeighbor(stretch.cell, neighbor)]; };
    block[gMiddleNeighbor] = mCells[stretch.cell];

    constexpr std::array<std::size_t, 6> sides{12, 14, 10, 16, 4, 22}; // two for each axis
    for (std::size_t i = 0; i < 2 * mGrid.inner.dimensions; ++i)
    {
        const std::size_t a = sides[i];
        block[a] = read(isOpen(a) ? a : gMiddleNeighbor);
        for (std::size_t j = 0; j < i - i % 2; ++j)
        {
            const std::size_t b = sides[j];
            const std::size_t diagonal = a + b - gMiddleNeighbor;
            if (isOpen(a) && isOpen(b))
                block[diagonal] = isOpen(diagonal) ? read(diagonal) : 0.5f * (block[a] + block[b]);
            else
                block[diagonal] = block[isOpen(a) ? a : b];
        }
    }
    step(&block[gMiddleNeighbor], {1, 3, 9}, &mNext[stretch.cell], 1);
}

void PdeSolver::CopyOut(float* pixels) const
{
    for (const Stretch& stretch : mStretches)
        std::copy_n(&mCells[stretch.cell], stretch.count, pixels + stretch.pixel);
}
} // namespace wm::imagics
