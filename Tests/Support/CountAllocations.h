// Replaces operator new, so only one source of a program may include it.
#pragma once

#include <cstdlib>
#include <new>

namespace wm::test
{
inline thread_local std::size_t gAllocations = 0;
} // namespace wm::test

// NOLINTBEGIN(*-no-malloc, *-definitions-in-headers, readability-inconsistent-declaration-parameter-name)
void* operator new(std::size_t bytes)
{
    ++wm::test::gAllocations;
    if (void* block = std::malloc(bytes + 1))
        return block;
    throw std::bad_alloc();
}

void operator delete(void* block) noexcept
{
    std::free(block);
}

void operator delete(void* block, std::size_t) noexcept
{
    std::free(block);
}
// NOLINTEND(*-no-malloc, *-definitions-in-headers, readability-inconsistent-declaration-parameter-name)
