#pragma once

#include "Images/Grid.h"

#include <bit>
#include <vector>

namespace wm::imagics
{
/// Finds the components of an image that is not empty, as labels for its runs of set pixels along x. The runs are
/// numbered from 1, in the order of the pixels.
class RunLabeller
{
public:
    /// `axesToDiffer` is a Connectivity's value.
    RunLabeller(const Grid& grid, const std::uint8_t* pixels, std::size_t axesToDiffer);

    [[nodiscard]] std::uint32_t CountComponents() const noexcept { return mComponents; }
    [[nodiscard]] std::size_t CountRuns() const noexcept { return mLinks.size() - 1; }
    [[nodiscard]] std::uint32_t GetLabel(std::uint32_t run) const noexcept { return mLinks[run]; }

    [[nodiscard]] bool IsSet(std::size_t x, std::size_t row) const noexcept
    {
        return (mWords[row * mRowWords + x / msWordPixels].pixels >> x % msWordPixels & 1U) != 0;
    }

    /// The run of a set pixel.
    [[nodiscard]] std::uint32_t FindRun(std::size_t x, std::size_t row) const noexcept;

    /// Calls `visit(run, x, row)` with each run's first pixel, in order.
    template <class Visit>
    void ForEachRun(const Visit& visit) const
    {
        std::uint32_t run = 0;
        for (std::size_t i = 0; i < mWords.size(); ++i)
        {
            for (std::uint64_t starts = mWords[i].GetRunStarts(); starts != 0; starts &= starts - 1)
                visit(++run, i % mRowWords * msWordPixels + static_cast<std::size_t>(std::countr_zero(starts)),
                      i / mRowWords);
        }
    }

    /// Writes the label of each of the same `pixels`.
    void Paint(const std::uint8_t* pixels, std::uint32_t* labels) const;

private:
    static constexpr std::size_t msWordPixels = 64;

    /// 64 pixels of a row.
    struct RunWord
    {
        std::uint64_t pixels;
        std::uint32_t runsBefore; ///< In the whole image.
        bool followsSetPixel;

        /// The pixels whose left neighbour is set.
        [[nodiscard]] std::uint64_t GetFollowers() const noexcept { return pixels << 1U | (followsSetPixel ? 1U : 0U); }
        [[nodiscard]] std::uint64_t GetRunStarts() const noexcept { return pixels & ~GetFollowers(); }
    };

    static std::uint64_t PackPixels(const std::uint8_t* pixels, std::size_t count) noexcept;
    void PackRow(std::size_t row, const std::uint8_t* pixels) noexcept;
    void JoinToEarlierRows(std::size_t row, std::size_t begin, std::size_t end) noexcept;
    void JoinRows(std::size_t row, std::size_t other, bool diagonally) noexcept;
    void Unite(std::uint32_t a, std::uint32_t b) noexcept;
    void PaintWord(const RunWord& word, std::size_t count, const std::uint8_t* pixels,
                   std::uint32_t* labels) const noexcept;

    Grid mGrid;
    std::size_t mAxesToDiffer;
    std::size_t mRowWords;
    std::size_t mRowsAbove; ///< How far back a neighbouring row may be.
    std::vector<RunWord> mWords;
    std::vector<std::uint32_t> mLinks; ///< For each run, an earlier one of its component or itself; at last, its label.
    std::uint32_t mComponents = 0;
};
} // namespace wm::imagics
