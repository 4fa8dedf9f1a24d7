#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace wm
{
/// Where the first font of a file starts. Throws Error if it is no font, or a table that will be read is missing, cut
/// or damaged: stb_truetype checks nothing.
[[nodiscard]] std::uint32_t CheckFontFile(std::span<const std::byte> file);
} // namespace wm
