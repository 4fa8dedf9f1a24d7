#pragma once

#include <cstdint>

namespace wm::fx
{
inline constexpr std::uint32_t gSlotWords = 4;
/// Direct3D 12 and OpenGL 4.5 both promise this many.
inline constexpr std::uint32_t gMaxColorOutputs = 8;
/// Far above any use. It bounds what a file can make the renderer allocate for one instance.
inline constexpr std::uint32_t gMaxRecordSlots = 4096;
} // namespace wm::fx
