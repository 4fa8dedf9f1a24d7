#pragma once

#include <cstdint>
#include <vector>

namespace wm
{
/// A map from addresses, for the millions that a save may look up. Unlike std::unordered_map it makes no allocation for
/// an entry, and neighbours in memory, as a pool's objects are, are neighbours in it, which spares the cache.
template <class Value>
class AddressTable
{
public:
    /// Null if there is none. Like the next one's result, it lasts until something is added.
    [[nodiscard]] Value* Find(const void* address) noexcept
    {
        for (std::uint32_t link = GetBucket(address); link != 0; link = mEntries[link - 1].next)
        {
            if (mEntries[link - 1].address == address)
                return &mEntries[link - 1].value;
        }
        return nullptr;
    }

    [[nodiscard]] Value& operator[](const void* address)
    {
        if (Value* found = Find(address))
            return *found;
        if (mEntries.size() == mBuckets.size())
        {
            mBuckets.assign(4 * mBuckets.size(), 0);
            mEntries.reserve(mBuckets.size());
            for (std::size_t i = 0; i < mEntries.size(); ++i)
                Chain(i);
        }
        mEntries.push_back({address});
        Chain(mEntries.size() - 1);
        return mEntries.back().value;
    }

private:
    struct Entry
    {
        const void* address = nullptr;
        std::uint32_t next = 0; ///< An index plus 1, or 0; so too the buckets.
        Value value{};
    };

    std::uint32_t& GetBucket(const void* address) noexcept
    {
        const auto bits = static_cast<std::uint64_t>(reinterpret_cast<std::uintptr_t>(address));
        const std::uint64_t regionStart = (bits >> 16U) * 0x9E3779B97F4A7C15 >> 32U;
        return mBuckets[(regionStart + (bits >> 6U)) & (mBuckets.size() - 1)];
    }

    void Chain(std::size_t index) noexcept
    {
        std::uint32_t& bucket = GetBucket(mEntries[index].address);
        mEntries[index].next = bucket;
        bucket = static_cast<std::uint32_t>(index + 1);
    }

    std::vector<std::uint32_t> mBuckets = std::vector<std::uint32_t>(64); ///< A power of two.
    std::vector<Entry> mEntries;
};
} // namespace wm
