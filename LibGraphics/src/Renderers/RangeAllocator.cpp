#include "Renderers/RangeAllocator.h"

namespace wm
{
RangeAllocator::RangeAllocator(std::uint32_t capacity) : mCapacity(capacity)
{
    AddGap(0, capacity);
}

std::optional<std::uint32_t> RangeAllocator::Allocate(std::uint32_t count)
{
    const auto best = mByCount.lower_bound({count, 0});
    if (best == mByCount.end())
        return std::nullopt;
    const auto [gap, first] = *best;
    RemoveGap(first, gap);
    if (gap > count)
        AddGap(first + count, gap - count);
    mUsed += count;
    return first;
}

void RangeAllocator::Free(std::uint32_t first, std::uint32_t count)
{
    mUsed -= count;
    if (const auto after = mCountByFirst.find(first + count); after != mCountByFirst.end())
    {
        count += after->second;
        RemoveGap(after->first, after->second);
    }
    if (const auto later = mCountByFirst.lower_bound(first); later != mCountByFirst.begin())
    {
        if (const auto [before, size] = *std::prev(later); before + size == first)
        {
            RemoveGap(before, size);
            first = before;
            count += size;
        }
    }
    AddGap(first, count);
}

void RangeAllocator::AddGap(std::uint32_t first, std::uint32_t count)
{
    mCountByFirst.emplace(first, count);
    mByCount.emplace(count, first);
}

void RangeAllocator::RemoveGap(std::uint32_t first, std::uint32_t count)
{
    mCountByFirst.erase(first);
    mByCount.erase({count, first});
}
} // namespace wm
