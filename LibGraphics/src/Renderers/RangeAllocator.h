#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>

namespace wm
{
/// Shares out the numbers below a capacity, taking each request from the smallest gap that fits it.
class RangeAllocator
{
public:
    explicit RangeAllocator(std::uint32_t capacity);

    /// The first of `count` numbers, where `count` is at least 1. It is a multiple of `alignment`, a power of two.
    [[nodiscard]] std::optional<std::uint32_t> Allocate(std::uint32_t count, std::uint32_t alignment = 1);
    void Free(std::uint32_t first, std::uint32_t count);

    [[nodiscard]] std::uint32_t GetCapacity() const noexcept { return mCapacity; }
    [[nodiscard]] bool IsUnused() const noexcept { return mUsed == 0; }

private:
    void AddGap(std::uint32_t first, std::uint32_t count);
    void RemoveGap(std::uint32_t first, std::uint32_t count);

    std::uint32_t mCapacity;
    std::uint32_t mUsed = 0;
    std::map<std::uint32_t, std::uint32_t> mCountByFirst;
    std::set<std::pair<std::uint32_t, std::uint32_t>> mByCount; ///< The same gaps, as (count, first).
};
} // namespace wm
