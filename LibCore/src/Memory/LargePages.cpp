#include <Wildmere/Core/Memory/LargePages.h>

#if defined(__linux__)
#include <sys/mman.h>

#include <memory>
#endif

namespace wm::detail
{
void AdviseLargePages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) noexcept
{
#if defined(__linux__)
    if (std::align(gLargePageBytes, gLargePageBytes, block, bytes))
        madvise(block, bytes / gLargePageBytes * gLargePageBytes, MADV_HUGEPAGE);
#endif
}
} // namespace wm::detail
