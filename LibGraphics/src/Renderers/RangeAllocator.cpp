#include "Renderers/RangeAllocator.h"

namespace wm
{
RangeAllocator::RangeAllocator(std::uint32_t capacity) : mCapacity(capacity)
{
    AddGap(0, capacity);
}

std::optional<std::uint32_t> RangeAllocator::Allocate(std::uint32_t count, std::uint32_t alignment)
{
    for (auto candidate = mByCount.lower_bound({count, 0}); candidate != mByCount.end(); ++candidate)
    {
        const auto [gap, start] = *candidate;
        const std::uint32_t skipped = (0U - start) & (alignment - 1);
        if (skipped > gap - count)
            continue;
        RemoveGap(start, gap);
        if (skipped > 0)
            AddGap(start, skipped);
        if (gap > skipped + count)
            AddGap(start + skipped + count, gap - skipped - count);
        mUsed += count;
        return start + skipped;
    }
    return std::nullopt;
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
