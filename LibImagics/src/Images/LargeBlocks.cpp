#include <Wildmere/Imagics/Images/LargeBlocks.h>

#if defined(__linux__)
#include <sys/mman.h>

#include <memory>
#endif

namespace wm::detail
{
void PrepareLargeBlock([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) noexcept
{
#if defined(__linux__)
    constexpr std::size_t pageBytes = std::size_t{2} << 20U;
    if (std::align(pageBytes, pageBytes, block, bytes))
        madvise(block, bytes / pageBytes * pageBytes, MADV_HUGEPAGE);
#endif
}
} // namespace wm::detail
