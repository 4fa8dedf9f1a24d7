#pragma once

#include "Import/Textures/ImageFile.h"

namespace wm
{
/// Reads the keys and values that both KTX versions have, and returns the swizzle: four of r, g, b, a, 0 and 1.
/// Warns of rows that do not run from the top left.
[[nodiscard]] std::string_view ReadKtxKeys(const ImageFile& file, std::uint64_t offset, std::uint64_t bytes,
                                           bool swapped);
} // namespace wm
