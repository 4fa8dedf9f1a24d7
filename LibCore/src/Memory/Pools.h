#pragma once

#include <cstddef>

namespace wm
{
/// The engine's default heap: pools for small blocks, and operator new for the rest. Throws std::bad_alloc.
[[nodiscard]] void* AllocatePooled(std::size_t bytes, std::size_t alignment);
void FreePooled(void* block, std::size_t bytes, std::size_t alignment) noexcept;
} // namespace wm
