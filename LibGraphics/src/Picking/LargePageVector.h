#pragma once

#include <Wildmere/Core/Memory/LargePages.h>

#include <new>
#include <vector>

namespace wm
{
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
        detail::AdviseLargePages(block, count * sizeof(T));
        return static_cast<T*>(block);
    }
    void deallocate(T* block, std::size_t count) const noexcept { ::operator delete(block, Align(count)); }

    bool operator==(const LargePageAllocator&) const = default;

private:
    static std::align_val_t Align(std::size_t count) noexcept
    {
        return std::align_val_t{count * sizeof(T) >= detail::gLargePageBytes ? detail::gLargePageBytes : 64};
    }
};

template <class T>
using LargePageVector = std::vector<T, LargePageAllocator<T>>;
} // namespace wm
