#pragma once

#include <atomic>
#include <cstddef>
#include <source_location>

/// What Make, Array and BulkData are built on. All of it is thread-safe.
namespace wm::detail
{
/// Whether allocating and freeing must look at a MemoryTracker's ledger.
extern std::atomic<bool> gWatchingMemory;

/// Small blocks of one size lie side by side, in the order in which they were asked for. Throws OutOfMemory for a
/// budget, and std::bad_alloc for the heap.
[[nodiscard]] void* Allocate(std::size_t bytes, std::size_t alignment,
                             const std::source_location& where = std::source_location::current());
void Free(void* block, std::size_t bytes, std::size_t alignment) noexcept;
[[noreturn]] void FailAllocation(std::size_t bytes, const std::source_location& where);

/// While it lives, what this thread allocates is put down to `where`, unless an outer scope has claimed it.
class CallerScope
{
public:
    explicit CallerScope(const std::source_location& where) noexcept
        : mClaimed(gWatchingMemory.load(std::memory_order_relaxed) && Claim(where))
    {
    }
    CallerScope(const CallerScope&) = delete;
    CallerScope& operator=(const CallerScope&) = delete;
    ~CallerScope()
    {
        if (mClaimed)
            Release();
    }

    /// For work that another thread takes over. Its line is 0 if there is none.
    [[nodiscard]] static std::source_location GetCaller() noexcept;

private:
    static bool Claim(const std::source_location& where) noexcept;
    static void Release() noexcept;

    bool mClaimed;
};
} // namespace wm::detail
