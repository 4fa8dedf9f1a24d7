#pragma once

#include <Wildmere/Graphics/Resources/TextureFormat.h>

#include <vector>

namespace wm
{
/// A format's bits in the terms of the Khronos Data Format Specification, which a KTX2 file must have.
/// The first word is its size in bytes.
[[nodiscard]] std::vector<std::uint32_t> MakeDataFormatDescriptor(TextureFormat format);
} // namespace wm
