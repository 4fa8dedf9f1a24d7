// Rows are packed into bits, and the runs of set pixels are numbered in order. A few operations on two rows' words
// find each pair of runs that touch, and a union-find joins those. Only packing and painting visit single pixels.
#include "BinaryOperations/RunLabeller.h"

#include <cstring>
#include <numeric>
#include <utility>

namespace wm::imagics
{
namespace
{
/// std::popcount is a call, unless the build targets processors that have the instruction.
constexpr std::uint32_t CountBits(std::uint64_t bits) noexcept
{
    bits -= (bits >> 1U) & 0x5555'5555'5555'5555U;
    bits = (bits & 0x3333'3333'3333'3333U) + ((bits >> 2U) & 0x3333'3333'3333'3333U);
    bits = (bits + (bits >> 4U)) & 0x0F0F'0F0F'0F0F'0F0FU;
    return static_cast<std::uint32_t>((bits * 0x0101'0101'0101'0101U) >> 56U);
}
} // namespace

RunLabeller::RunLabeller(const Grid& grid, const std::uint8_t* pixels, std::size_t axesToDiffer)
    : mGrid(grid),
      mAxesToDiffer(axesToDiffer),
      mRowWords((grid.width + msWordPixels - 1) / msWordPixels),
      mRowsAbove(grid.depth > 1 ? grid.height + 1 : 1),
      mWords(mRowWords * grid.CountRows())
{
    mGrid.ForEachRow([&](std::size_t row) { PackRow(row, pixels + row * mGrid.width); });
    std::uint32_t runs = 0;
    for (RunWord& word : mWords)
        runs += std::exchange(word.runsBefore, runs);
    mLinks.resize(runs + 1);
    std::iota(mLinks.begin(), mLinks.end(), 0U);

    // A strip's runs link only to each other until the seams are joined.
    const std::size_t rows = mGrid.CountRows();
    const std::size_t strip = std::max(mGrid.GetRowsPerJob(), 16 * mRowsAbove);
    ParallelFor(rows, strip, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row)
            JoinToEarlierRows(row, begin, end);
    });
    for (std::size_t seam = strip; seam < rows; seam += strip)
    {
        for (std::size_t row = seam; row < std::min(seam + mRowsAbove, rows); ++row)
            JoinToEarlierRows(row, 0, seam);
    }

    std::uint32_t count = 0;
    for (std::uint32_t run = 1; run <= runs; ++run)
    {
        const std::uint32_t link = mLinks[run];
        count += link == run ? 1 : 0;
        mLinks[run] = count; // what a root then reads, with no branch
        mLinks[run] = mLinks[link];
    }
    mComponents = count;
}

std::uint32_t RunLabeller::FindRun(std::size_t x, std::size_t row) const noexcept
{
    const RunWord& word = mWords[row * mRowWords + x / msWordPixels];
    return word.runsBefore + CountBits(word.GetRunStarts() << (msWordPixels - 1 - x % msWordPixels));
}

void RunLabeller::Paint(const std::uint8_t* pixels, std::uint32_t* labels) const
{
    mGrid.ForEachRow([&](std::size_t row) {
        for (std::size_t x = 0; x < mGrid.width; x += msWordPixels)
        {
            const std::size_t first = row * mGrid.width + x;
            PaintWord(mWords[row * mRowWords + x / msWordPixels], std::min(msWordPixels, mGrid.width - x),
                      pixels + first, labels + first);
        }
    });
}

/// Sets bit i where pixel i is set.
inline std::uint64_t RunLabeller::PackPixels(const std::uint8_t* pixels, std::size_t count) noexcept
{
    static_assert(std::endian::native == std::endian::little);
    std::array<std::uint64_t, msWordPixels / 8> octets{};
    if (count == msWordPixels)
        std::memcpy(octets.data(), pixels, msWordPixels);
    else
        std::memcpy(octets.data(), pixels, count);

    constexpr std::uint64_t lowBits = 0x7F7F'7F7F'7F7F'7F7FU;
    std::uint64_t bits = 0;
    for (const std::uint64_t octet : octets)
    {
        // The sum carries into the top bit of each byte that is not 0, and the product gathers those in the top byte.
        const std::uint64_t tops = (((octet & lowBits) + lowBits) | octet) & ~lowBits;
        bits = bits >> 8U | ((tops * 0x0002'0408'1020'4081U) & 0xFF00'0000'0000'0000U);
    }
    return bits;
}

/// Leaves each word's own count of runs in `runsBefore`.
void RunLabeller::PackRow(std::size_t row, const std::uint8_t* pixels) noexcept
{
    for (std::size_t x = 0; x < mGrid.width; x += msWordPixels)
    {
        RunWord& word = mWords[row * mRowWords + x / msWordPixels];
        word.pixels = PackPixels(pixels + x, std::min(msWordPixels, mGrid.width - x));
        word.followsSetPixel = x > 0 && pixels[x - 1] != 0;
        word.runsBefore = CountBits(word.GetRunStarts());
    }
}

/// Only to those from `begin` up to `end`.
void RunLabeller::JoinToEarlierRows(std::size_t row, std::size_t begin, std::size_t end) noexcept
{
    const auto join = [&](std::size_t other, std::size_t axes) {
        if (axes <= mAxesToDiffer && other >= begin && other < end)
            JoinRows(row, other, axes < mAxesToDiffer);
    };
    const std::size_t y = row % mGrid.height;
    if (y > 0)
        join(row - 1, 1);
    if (row < mGrid.height)
        return;
    join(row - mGrid.height, 1);
    if (y > 0)
        join(row - mGrid.height - 1, 2);
    if (y + 1 < mGrid.height)
        join(row - mGrid.height + 1, 2);
}

/// Two runs touch if one starts within the other, or diagonally just after it. There each is the last in its row to
/// have started, so counting the starts gives their numbers.
void RunLabeller::JoinRows(std::size_t row, std::size_t other, bool diagonally) noexcept
{
    const std::uint64_t diagonal = diagonally ? ~std::uint64_t{0} : 0;
    for (std::size_t i = 0; i < mRowWords; ++i)
    {
        const RunWord a = mWords[row * mRowWords + i];
        const RunWord b = mWords[other * mRowWords + i];
        const std::uint64_t aStarts = a.GetRunStarts();
        const std::uint64_t bStarts = b.GetRunStarts();
        std::uint64_t contacts = (aStarts & (b.pixels | (b.GetFollowers() & diagonal))) |
                                 (bStarts & (a.pixels | (a.GetFollowers() & diagonal)));
        for (; contacts != 0; contacts &= contacts - 1)
        {
            const std::uint64_t soFar = contacts ^ (contacts - 1);
            Unite(a.runsBefore + CountBits(aStarts & soFar), b.runsBefore + CountBits(bStarts & soFar));
        }
    }
}

/// Rem's algorithm: climbs from both runs at once, splicing the two paths into one.
inline void RunLabeller::Unite(std::uint32_t a, std::uint32_t b) noexcept
{
    while (mLinks[a] != mLinks[b])
    {
        if (mLinks[a] < mLinks[b])
            std::swap(a, b);
        const std::uint32_t next = std::exchange(mLinks[a], mLinks[b]);
        if (next == a)
            return;
        a = next;
    }
}

void RunLabeller::PaintWord(const RunWord& word, std::size_t count, const std::uint8_t* pixels,
                            std::uint32_t* labels) const noexcept
{
    const std::uint32_t* label = mLinks.data() + word.runsBefore;
    std::uint64_t starts = word.GetRunStarts();
    // Each label is spread up to the next run, in whole blocks that may overshoot; then the background is cleared.
    std::array<std::uint32_t, 2 * msWordPixels> spread;
    for (std::size_t x = 0; x < count; ++label, starts &= starts - 1)
    {
        const auto next = static_cast<std::size_t>(std::countr_zero(starts));
        const std::uint32_t value = *label;
        do
        {
            std::fill_n(&spread[x], 16, value);
            x += 16;
        } while (x < next);
        x = next;
    }
    for (std::size_t x = 0; x < count; ++x)
        labels[x] = spread[x] & (pixels[x] != 0 ? ~0U : 0U);
}
} // namespace wm::imagics
