#pragma once

#include <Wildmere/Core/Memory/MemoryTracker.h>

#include <mutex>
#include <source_location>
#include <unordered_map>

namespace wm::detail
{
/// The blocks that a MemoryTracker counts, and those that must go back to an earlier tracker's heap. Its own memory
/// comes from the standard allocator.
class Ledger
{
public:
    /// While it lives, what this thread allocates is neither counted nor taken from a game's heap. It is for what the
    /// engine keeps until the process ends.
    class Permanent
    {
    public:
        Permanent() noexcept;
        Permanent(const Permanent&) = delete;
        Permanent& operator=(const Permanent&) = delete;
        ~Permanent();

    private:
        bool mWasPermanent;
    };

    [[nodiscard]] static Ledger& Get();

    void Open(const MemoryOptions& options);
    void Close() noexcept;
    void SetBudget(std::size_t bytes) noexcept;

    [[nodiscard]] void* Allocate(std::size_t bytes, std::size_t alignment, const std::source_location& where);
    void Free(void* block, std::size_t bytes, std::size_t alignment) noexcept;

    [[nodiscard]] MemoryUsage GetUsage() noexcept;
    [[nodiscard]] std::vector<MemorySite> ListSites();

private:
    struct Entry
    {
        std::size_t bytes = 0;
        std::source_location where;
        std::pmr::memory_resource* heap = nullptr; ///< Null for the pools.
        std::uint64_t tracker = 0;                 ///< The number of the one that counts it; 0 for none.
    };

    /// Counts a block before it is asked for, so that no lock is held while a game's heap runs.
    Entry Charge(std::size_t bytes, const std::source_location& where);
    void Record(void* block, const Entry& entry);
    /// These two need the lock.
    void Refund(const Entry& entry) noexcept;
    void UpdateWatching() const noexcept;

    std::mutex mMutex;
    MemoryOptions mOptions;
    MemoryUsage mUsage;
    std::uint64_t mTrackers = 0;
    std::uint64_t mOpenTracker = 0;
    std::size_t mBorrowedBlocks = 0; ///< From games' heaps.
    std::unordered_map<void*, Entry> mEntries;
};
} // namespace wm::detail
