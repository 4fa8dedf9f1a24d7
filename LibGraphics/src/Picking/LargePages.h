#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace wm
{
inline constexpr std::size_t gLargePageBytes = std::size_t{2} << 20U;

/// Asks the system to back a block with large pages, where it can be asked.
void AdviseLargePages(void* block, std::size_t bytes) noexcept;

/// For a large array that is read at random, where finding each small page costs as much as reading it.
template <class T>
struct LargePageAllocator
{
    using value_type = T;

    LargePageAllocator() = default;
    template <class Other>
    explicit LargePageAllocator(const LargePageAllocator<Other>& /*other*/) noexcept
    {
    }

    [[nodiscard]] T* allocate(std::size_t count) const
    {
        void* block = ::operator new(count * sizeof(T), Align(count));
        if (count * sizeof(T) >= gLargePageBytes)
            AdviseLargePages(block, count * sizeof(T));
        return static_cast<T*>(block);
    }
    void deallocate(T* block, std::size_t count) const noexcept { ::operator delete(block, Align(count)); }

    bool operator==(const LargePageAllocator&) const = default;

private:
    static std::align_val_t Align(std::size_t count) noexcept
    {
        return std::align_val_t{count * sizeof(T) >= gLargePageBytes ? gLargePageBytes : 64};
    }
};

template <class T>
using LargePageVector = std::vector<T, LargePageAllocator<T>>;
} // namespace wm
