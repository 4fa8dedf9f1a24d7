#include <Wildmere/Core/Memory/MemoryTracker.h>

#include "Memory/Ledger.h"
#include <Wildmere/Core/Diagnostics/Log.h>

namespace wm
{
MemoryTracker::MemoryTracker(const MemoryOptions& options) : mLedger(detail::Ledger::Get())
{
    mLedger.Open(options);
}

MemoryTracker::~MemoryTracker()
{
    const std::vector<MemorySite> leaks = ListLiveSites();
    mLedger.Close();
    for (const MemorySite& leak : leaks)
        Log(LogLevel::Warning, "{}:{}: leaked {} bytes in {} block{}", leak.file, leak.line, leak.bytes, leak.blocks,
            leak.blocks == 1 ? "" : "s");
}

void MemoryTracker::SetBudget(std::size_t bytes) noexcept
{
    mLedger.SetBudget(bytes);
}

MemoryUsage MemoryTracker::GetUsage() const noexcept
{
    return mLedger.GetUsage();
}

std::vector<MemorySite> MemoryTracker::ListLiveSites() const
{
    return mLedger.ListSites();
}
} // namespace wm
