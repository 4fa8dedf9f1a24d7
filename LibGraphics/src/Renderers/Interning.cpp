#include "Renderers/Interning.h"

#include <Wildmere/Core/Memory/Bytes.h>

#include <bit>
#include <utility>

namespace wm
{
void IdTable::Clear() noexcept
{
    mCount = 0;
    if (++mEpoch == 0)
    {
        std::ranges::fill(mCells, Cell());
        mEpoch = 1;
    }
}

void IdTable::Grow()
{
    const std::vector<Cell> old =
        std::exchange(mCells, std::vector<Cell>(std::max<std::size_t>(64, 2 * mCells.size())));
    for (const Cell& cell : old)
    {
        if (cell.epoch != mEpoch)
            continue;
        std::size_t place = GetHome(cell.key);
        while (mCells[place].epoch == mEpoch)
            place = (place + 1) & (mCells.size() - 1);
        mCells[place] = cell;
    }
}

Interned WordTable::Intern(std::span<const std::uint32_t> words, std::uint32_t alignment)
{
    // Two words at a time, as each multiplication waits for the last.
    constexpr std::uint64_t goldenRatio = 0x9E3779B97F4A7C15;
    std::uint64_t hash = words.size() % 2 == 0 ? 0 : words.back();
    for (std::size_t i = 1; i < words.size(); i += 2)
        hash = (std::rotl(hash, 29) ^ (words[i - 1] | std::uint64_t{words[i]} << 32U)) * goldenRatio;
    hash ^= hash >> 32U;

    const Interned found = mIds.Intern(hash, [&](std::uint32_t id) {
        return (mRuns[id].offset & (alignment - 1)) == 0 && std::ranges::equal(Get(id), words);
    });
    if (found.isNew)
    {
        mWords.resize(AlignUp<std::size_t>(mWords.size(), alignment));
        mRuns.push_back({static_cast<std::uint32_t>(mWords.size()), static_cast<std::uint32_t>(words.size())});
        mWords.insert(mWords.end(), words.begin(), words.end());
    }
    return found;
}

std::uint32_t WordTable::Append(std::span<const std::byte> bytes, std::uint32_t alignment)
{
    const auto offset = AlignUp<std::size_t>(mWords.size(), alignment);
    mWords.resize(offset + bytes.size() / 4);
    detail::CopyBytes(bytes, std::as_writable_bytes(std::span(mWords).subspan(offset)).data());
    return static_cast<std::uint32_t>(offset);
}

void WordTable::Clear() noexcept
{
    mIds.Clear();
    mRuns.clear();
    mWords.clear();
}
} // namespace wm
