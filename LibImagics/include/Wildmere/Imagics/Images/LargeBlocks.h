#pragma once

#include <cstddef>

namespace wm::detail
{
/// Asks the system to back a large block, which is about to be filled, with large pages. The heap maps such a block
/// afresh each time, and faulting it in by small pages takes longer than most operations on an image do.
void PrepareLargeBlock(void* block, std::size_t bytes) noexcept;
} // namespace wm::detail
