#pragma once

#include <cstddef>

namespace wm::detail
{
inline constexpr std::size_t gLargePageBytes = std::size_t{2} << 20U;

/// Asks the system, where it can be asked, to back a block that is about to be filled with large pages. Faulting small
/// ones in, and finding them again at random, can cost more than the work on the block.
void AdviseLargePages(void* block, std::size_t bytes) noexcept;
} // namespace wm::detail
