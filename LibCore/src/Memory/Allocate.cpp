#include <Wildmere/Core/Memory/Allocate.h>

#include "Memory/Ledger.h"
#include "Memory/Pools.h"
#include <Wildmere/Core/Diagnostics/Error.h>

namespace wm::detail
{
namespace
{
thread_local std::source_location gCaller;

std::source_location Blame(const std::source_location& where) noexcept
{
    return gCaller.line() != 0 ? gCaller : where;
}
} // namespace

constinit std::atomic<bool> gWatchingMemory = false;

void* Allocate(std::size_t bytes, std::size_t alignment, const std::source_location& where)
{
    if (gWatchingMemory.load(std::memory_order_relaxed)) [[unlikely]]
        return Ledger::Get().Allocate(bytes, alignment, Blame(where));
    return AllocatePooled(bytes, alignment);
}

void Free(void* block, std::size_t bytes, std::size_t alignment) noexcept
{
    if (gWatchingMemory.load(std::memory_order_relaxed)) [[unlikely]]
        Ledger::Get().Free(block, bytes, alignment);
    else
        FreePooled(block, bytes, alignment);
}

void FailAllocation(std::size_t bytes, const std::source_location& where)
{
    const std::source_location& blamed = Blame(where);
    throw OutOfMemory("{}:{}: out of memory while making something of {} bytes", blamed.file_name(), blamed.line(),
                      bytes);
}

std::source_location CallerScope::GetCaller() noexcept
{
    return gCaller;
}

bool CallerScope::Claim(const std::source_location& where) noexcept
{
    if (gCaller.line() != 0)
        return false;
    gCaller = where;
    return true;
}

void CallerScope::Release() noexcept
{
    gCaller = {};
}
} // namespace wm::detail
