#include "Picking/LargePages.h"

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace wm
{
void AdviseLargePages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) noexcept
{
#if defined(__linux__)
    madvise(block, bytes / gLargePageBytes * gLargePageBytes, MADV_HUGEPAGE);
#endif
}
} // namespace wm
