#pragma once

#include "Images/Grid.h"
#include <Wildmere/Mathematics/Base/BoundaryKind.h>

#include <vector>

namespace wm::imagics
{
/// From a cell to its neighbour along each axis.
using CellStrides = std::array<std::ptrdiff_t, 3>;

/// Writes the next values of `count` cells along x. It may read each cell's 3 x 3 or 3 x 3 x 3 block.
using RowStep = std::function<void(const float* cells, CellStrides strides, float* next, std::size_t count)>;

/// Takes a filter's steps over an image that is not empty, and shows the filter the boundary as ordinary cells.
class PdeSolver
{
public:
    /// `mask` may be null.
    PdeSolver(const Grid& grid, const float* pixels, const std::uint8_t* mask, BoundaryKind boundary,
              float boundaryValue);

    void Step(const RowStep& step);

    /// Writes the pixels that are in the mask.
    void CopyOut(float* pixels) const;

private:
    /// Cells of a row that are in the mask.
    struct Stretch
    {
        std::uint32_t cell, pixel, count;
        /// A bit for each of the block's cells that is behind a Neumann mask's wall. With any, the count is 1.
        std::uint32_t walls;
    };

    void FindStretches(const std::uint8_t* mask);
    void StepBesideWalls(const Stretch& stretch, const RowStep& step);

    BorderedGrid mGrid;
    BoundaryKind mBoundary;
    std::vector<float> mCells, mNext;
    std::vector<Stretch> mStretches;
    std::size_t mStretchesPerJob = 1;
};
} // namespace wm::imagics
