#include "Memory/Ledger.h"

#include "Memory/Pools.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Core/Memory/Allocate.h>

#include <algorithm>
#include <map>
#include <utility>

namespace wm::detail
{
namespace
{
thread_local bool gAllocatingPermanently = false;
/// What a game's heap asks of the engine comes from the pools, or it would recurse for ever.
thread_local bool gInGamesHeap = false;

void* TakeFrom(std::pmr::memory_resource* heap, std::size_t bytes, std::size_t alignment)
{
    if (heap == nullptr)
        return AllocatePooled(bytes, alignment);
    struct Visit
    {
        Visit() noexcept { gInGamesHeap = true; }
        ~Visit() { gInGamesHeap = false; }
    } const visit;
    return heap->allocate(bytes, alignment);
}

void GiveBackTo(std::pmr::memory_resource* heap, void* block, std::size_t bytes, std::size_t alignment) noexcept
{
    if (heap == nullptr)
        FreePooled(block, bytes, alignment);
    else
        heap->deallocate(block, bytes, alignment);
}
} // namespace

Ledger::Permanent::Permanent() noexcept : mWasPermanent(std::exchange(gAllocatingPermanently, true)) {}

Ledger::Permanent::~Permanent()
{
    gAllocatingPermanently = mWasPermanent;
}

Ledger& Ledger::Get()
{
    static auto* const ledger = new Ledger; // never destroyed: a static shared pointer may die after our statics
    return *ledger;
}

void Ledger::Open(const MemoryOptions& options)
{
    const std::scoped_lock lock(mMutex);
    if (mOpenTracker != 0)
        throw Error("there can be only one MemoryTracker at a time");
    mOptions = options;
    mUsage = {};
    mOpenTracker = ++mTrackers;
    UpdateWatching();
}

void Ledger::Close() noexcept
{
    const std::scoped_lock lock(mMutex);
    mOpenTracker = 0;
    std::erase_if(mEntries, [](const auto& entry) { return entry.second.heap == nullptr; });
    UpdateWatching();
}

void Ledger::SetBudget(std::size_t bytes) noexcept
{
    const std::scoped_lock lock(mMutex);
    mOptions.budget = bytes;
}

void* Ledger::Allocate(std::size_t bytes, std::size_t alignment, const std::source_location& where)
{
    const Entry entry = Charge(bytes, where);
    void* block = nullptr;
    try
    {
        block = TakeFrom(entry.heap, bytes, alignment);
        Record(block, entry);
        return block;
    }
    catch (...)
    {
        if (block != nullptr)
            GiveBackTo(entry.heap, block, bytes, alignment);
        const std::scoped_lock lock(mMutex);
        Refund(entry);
        throw;
    }
}

void Ledger::Free(void* block, std::size_t bytes, std::size_t alignment) noexcept
{
    std::pmr::memory_resource* heap = nullptr;
    {
        const std::scoped_lock lock(mMutex);
        if (const auto found = mEntries.extract(block))
        {
            heap = found.mapped().heap;
            Refund(found.mapped());
        }
    }
    GiveBackTo(heap, block, bytes, alignment);
}

MemoryUsage Ledger::GetUsage() noexcept
{
    const std::scoped_lock lock(mMutex);
    return mUsage;
}

std::vector<MemorySite> Ledger::ListSites()
{
    std::map<std::pair<std::string_view, std::uint32_t>, MemoryUsage> totals;
    {
        const std::scoped_lock lock(mMutex);
        for (const auto& [block, entry] : mEntries)
        {
            if (entry.tracker != mOpenTracker)
                continue;
            MemoryUsage& total = totals[{entry.where.file_name(), entry.where.line()}];
            total.bytes += entry.bytes;
            ++total.blocks;
        }
    }
    std::vector<MemorySite> sites;
    sites.reserve(totals.size());
    for (const auto& [place, total] : totals)
        sites.push_back({std::string(place.first), place.second, total.bytes, total.blocks});
    std::ranges::sort(sites, [](const MemorySite& a, const MemorySite& b) {
        return std::tie(b.bytes, a.file, a.line) < std::tie(a.bytes, b.file, b.line);
    });
    return sites;
}

Ledger::Entry Ledger::Charge(std::size_t bytes, const std::source_location& where)
{
    const std::scoped_lock lock(mMutex);
    if (mOpenTracker == 0 || gAllocatingPermanently)
        return {};
    if (bytes > mOptions.budget - std::min(mUsage.bytes, mOptions.budget))
        throw OutOfMemory("{}:{}: {} more bytes would pass the memory budget of {}, with {} in use", where.file_name(),
                          where.line(), bytes, mOptions.budget, mUsage.bytes);
    mUsage.bytes += bytes;
    ++mUsage.blocks;
    const Entry entry{bytes, where, gInGamesHeap ? nullptr : mOptions.heap, mOpenTracker};
    mBorrowedBlocks += entry.heap != nullptr ? 1 : 0;
    return entry;
}

void Ledger::Record(void* block, const Entry& entry)
{
    const std::scoped_lock lock(mMutex);
    if (entry.heap != nullptr || (entry.tracker != 0 && entry.tracker == mOpenTracker))
        mEntries.emplace(block, entry);
    mUsage.peakBytes = std::max(mUsage.peakBytes, mUsage.bytes);
}

void Ledger::Refund(const Entry& entry) noexcept
{
    if (entry.tracker != 0 && entry.tracker == mOpenTracker)
    {
        mUsage.bytes -= entry.bytes;
        --mUsage.blocks;
    }
    mBorrowedBlocks -= entry.heap != nullptr ? 1 : 0;
    UpdateWatching();
}

void Ledger::UpdateWatching() const noexcept
{
    gWatchingMemory.store(mOpenTracker != 0 || mBorrowedBlocks > 0, std::memory_order_relaxed);
}
} // namespace wm::detail
