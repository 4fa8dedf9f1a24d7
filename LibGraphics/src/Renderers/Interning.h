#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

/// Tables that give equal things one small number. They clear in constant time and keep their memory, so that a
/// steady frame allocates nothing.
namespace wm
{
struct Interned
{
    std::uint32_t id; ///< Counts up from 0 in order of first sight.
    bool isNew;
};

/// Finds ids by a 64-bit key, with open addressing.
class IdTable
{
public:
    /// `matches(id)` tells apart different things that have one key.
    template <class Matches>
    Interned Intern(std::uint64_t key, const Matches& matches)
    {
        if (2 * std::size_t{mCount} >= mCells.size()) [[unlikely]]
            Grow();
        for (std::size_t place = GetHome(key);; place = (place + 1) & (mCells.size() - 1))
        {
            Cell& cell = mCells[place];
            if (cell.epoch != mEpoch)
            {
                cell = {key, mCount++, mEpoch};
                return {cell.id, true};
            }
            if (cell.key == key && matches(cell.id))
                return {cell.id, false};
        }
    }

    template <class T>
    Interned Intern(const T* address)
    {
        return Intern(reinterpret_cast<std::uintptr_t>(address), [](std::uint32_t) { return true; });
    }

    void Clear() noexcept;

private:
    struct Cell
    {
        std::uint64_t key = 0;
        std::uint32_t id = 0;
        std::uint32_t epoch = 0; ///< The cell is empty unless this is the table's.
    };

    [[nodiscard]] std::size_t GetHome(std::uint64_t key) const noexcept
    {
        constexpr std::uint64_t goldenRatio = 0x9E3779B97F4A7C15;
        return static_cast<std::size_t>(((key ^ key >> 13U) * goldenRatio) >> 32U) & (mCells.size() - 1);
    }
    void Grow();

    std::vector<Cell> mCells;
    std::uint32_t mCount = 0;
    std::uint32_t mEpoch = 1;
};

/// Keeps one copy of each run of words, all in one array.
class WordTable
{
public:
    /// `alignment` is in words, and a power of two.
    Interned Intern(std::span<const std::uint32_t> words, std::uint32_t alignment = 1);
    /// Adds whole words that no others are likely to equal, and returns their offset.
    std::uint32_t Append(std::span<const std::byte> bytes, std::uint32_t alignment);

    /// In words, into GetAll.
    [[nodiscard]] std::uint32_t GetOffset(std::uint32_t id) const noexcept { return mRuns[id].offset; }
    [[nodiscard]] std::span<const std::uint32_t> Get(std::uint32_t id) const noexcept
    {
        return std::span(mWords).subspan(mRuns[id].offset, mRuns[id].size);
    }
    [[nodiscard]] std::span<const std::uint32_t> GetAll() const noexcept { return mWords; }
    [[nodiscard]] std::uint32_t GetCount() const noexcept { return static_cast<std::uint32_t>(mRuns.size()); }

    void Clear() noexcept;

private:
    struct Run
    {
        std::uint32_t offset;
        std::uint32_t size;
    };

    IdTable mIds;
    std::vector<Run> mRuns;
    std::vector<std::uint32_t> mWords;
};

/// For the few distinct values that a program has of something, for as long as the list lives.
template <class T>
std::uint32_t InternIn(std::vector<T>& list, const T& value)
{
    const auto id = static_cast<std::uint32_t>(std::ranges::find(list, value) - list.begin());
    if (id == list.size())
        list.push_back(value);
    return id;
}

/// `alignment` is a power of two.
template <class T>
constexpr T AlignUp(T value, T alignment) noexcept
{
    return (value + alignment - 1) & ~(alignment - 1);
}
} // namespace wm
