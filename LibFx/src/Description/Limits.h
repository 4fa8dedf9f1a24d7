#pragma once

#include <cstdint>

namespace wm::fx
{
inline constexpr std::uint32_t gSlotWords = 4;
/// Direct3D 12 and OpenGL 4.5 both promise this many.
inline constexpr std::uint32_t gMaxColorOutputs = 8;
/// A record is one stride of a vertex stream, and every API promises 2,048 bytes for that.
inline constexpr std::uint32_t gMaxRecordSlots = 128;
} // namespace wm::fx
