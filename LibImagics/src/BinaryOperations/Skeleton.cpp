// Thinning removes, one at a time, pixels whose neighbourhood shows that the topology does not need them. It takes a
// layer from each side in turn, which keeps the curves in the middle, and looks again only where something changed.
#include <Wildmere/Imagics/BinaryOperations/Skeleton.h>

#include "Images/Grid.h"

#include <bit>
#include <vector>

namespace wm
{
namespace
{
/// A bit for each cell of a 3 x 3 x 3 block, numbered as in BorderedGrid::GetNeighbor. A 2D image has only the middle
/// slice, and there the same tests serve.
using Block = std::uint32_t;

constexpr Block gWholeBlock = 0777'777'777;
constexpr Block gBlockMiddle = 0000'020'000;
constexpr Block gSixNeighbors = 0020'252'020;
constexpr Block gEighteenNeighbors = 0272'757'272;

constexpr Block SpreadAlongX(Block cells) noexcept
{
    return cells | (cells & 0333'333'333U) << 1U | (cells & 0666'666'666U) >> 1U;
}

constexpr Block SpreadAlongY(Block cells) noexcept
{
    return cells | (cells & 0077'077'077U) << 3U | (cells & 0770'770'770U) >> 3U;
}

constexpr Block SpreadAlongZ(Block cells) noexcept
{
    return (cells | cells << 9U | cells >> 9U) & gWholeBlock;
}

/// Whether there are `targets`, and `spread` leads from one to all of them by way of `open` cells.
template <class Spread>
constexpr bool AreJoined(Block targets, Block open, Spread spread) noexcept
{
    Block reached = targets & ~(targets - 1);
    for (Block before = 0; reached != before && (targets & ~reached) != 0;)
        before = std::exchange(reached, spread(reached) & open);
    return targets != 0 && (targets & ~reached) == 0;
}

/// Whether a pixel with these set neighbours is neither the end of a curve nor needed by the topology: round it there
/// must be one piece of the shape and one of the background.
constexpr bool IsRemovable(Block neighbors) noexcept
{
    return !std::has_single_bit(neighbors) &&
           AreJoined(neighbors, neighbors, [](Block b) { return SpreadAlongX(SpreadAlongY(SpreadAlongZ(b))); }) &&
           AreJoined(~neighbors & gSixNeighbors, ~neighbors & gEighteenNeighbors,
                     [](Block b) { return SpreadAlongX(b) | SpreadAlongY(b) | SpreadAlongZ(b); });
}

/// IsRemovable, for each block of a 2D image.
constexpr auto gRemovableInPlane = [] {
    std::array<bool, 512> removable{};
    for (Block slice = 0; slice < removable.size(); ++slice)
        removable[slice] = IsRemovable(slice << 9U & ~gBlockMiddle);
    return removable;
}();

class Thinner
{
public:
    Thinner(const imagics::Grid& grid, const std::uint8_t* pixels)
        : mGrid(grid), mCells(imagics::MakeLargeVector<std::uint8_t>(mGrid.count))
    {
        mGrid.CopyIn(pixels, mCells.data(), [](std::uint8_t pixel) { return pixel != 0 ? msSet : std::uint8_t{0}; });
        const std::size_t first = grid.dimensions == 3 ? 0 : 9;
        for (std::size_t neighbor = first; neighbor < 27 - first; neighbor += 3)
            mBlockRows.push_back({mGrid.GetNeighbor(0, neighbor), neighbor});
    }

    /// Peeling a sheet from its flat side would eat it from one end, so at first only pixels with one behind them go.
    void Thin()
    {
        for (const bool needsBacking : {true, false})
        {
            for (std::size_t cell = 0; cell < mCells.size(); ++cell)
            {
                if (mCells[cell] != 0 && IsExposed(cell))
                    Enqueue(cell);
            }
            while (!mQueue.empty())
                PeelEachSide(needsBacking);
        }
    }

    void CopyOut(std::uint8_t* pixels) const
    {
        mGrid.CopyOut(mCells.data(), pixels, [](std::uint8_t cell) { return cell; });
    }

private:
    static constexpr std::uint8_t msSet = 1;
    static constexpr std::uint8_t msQueued = 2;

    struct BlockRow
    {
        std::size_t offset; ///< From the middle cell to its first, modulo the range of the type.
        std::size_t firstBit;
    };

    [[nodiscard]] bool IsExposed(std::size_t cell) const noexcept
    {
        return std::ranges::any_of(mGrid.strides, [&](std::size_t stride) {
            return mCells[cell - stride] == 0 || mCells[cell + stride] == 0;
        });
    }

    [[nodiscard]] bool CanRemove(std::size_t cell) const noexcept
    {
        Block block = 0;
        for (const auto& [offset, firstBit] : mBlockRows)
        {
            const std::uint8_t* const row = &mCells[cell + offset];
            block |= ((row[0] & 1U) | (row[1] & 1U) << 1U | (row[2] & 1U) << 2U) << firstBit;
        }
        return mGrid.inner.dimensions == 2 ? gRemovableInPlane[block >> 9U] : IsRemovable(block & ~gBlockMiddle);
    }

    void Enqueue(std::size_t cell)
    {
        if (mCells[cell] != msSet)
            return;
        mCells[cell] |= msQueued;
        mQueue.push_back(static_cast<std::uint32_t>(cell));
    }

    void PeelEachSide(bool needsBacking)
    {
        mFront.swap(mQueue);
        mQueue.clear();
        for (const std::uint32_t cell : mFront)
            mCells[cell] &= msSet;
        for (std::size_t axis = 0; axis < mGrid.inner.dimensions; ++axis)
        {
            Peel(mGrid.strides[axis], needsBacking);
            Peel(0 - mGrid.strides[axis], needsBacking);
        }
    }

    void Peel(std::size_t outward, bool needsBacking)
    {
        mLayer.clear();
        for (const std::uint32_t cell : mFront)
        {
            if (mCells[cell] != 0 && mCells[cell + outward] == 0 && (!needsBacking || mCells[cell - outward] != 0) &&
                CanRemove(cell))
                mLayer.push_back(cell);
        }
        for (const std::uint32_t cell : mLayer)
        {
            if (!CanRemove(cell))
                continue;
            mCells[cell] = 0;
            for (const BlockRow& row : mBlockRows)
                for (std::size_t x = 0; x < 3; ++x)
                    Enqueue(cell + row.offset + x);
        }
    }

    imagics::BorderedGrid mGrid;
    std::vector<std::uint8_t> mCells;
    std::vector<BlockRow> mBlockRows;
    std::vector<std::uint32_t> mFront, mQueue; ///< The cells to look at in this round, and in the next.
    std::vector<std::uint32_t> mLayer;
};
} // namespace

template <std::size_t N>
BinaryImage<N> Skeletonize(const BinaryImage<N>& image)
{
    if (image.IsEmpty())
        return image;
    Thinner thinner(imagics::Grid(image.GetSize()), image.GetPixels().data());
    thinner.Thin();
    auto skeleton = BinaryImage<N>::ForOverwrite(image.GetSize());
    thinner.CopyOut(skeleton.GetPixels().data());
    return skeleton;
}

template BinaryImage2 Skeletonize(const BinaryImage2&);
template BinaryImage3 Skeletonize(const BinaryImage3&);
} // namespace wm
