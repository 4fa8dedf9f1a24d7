#pragma once

#include "Import/Textures/ImageFile.h"
#include <Wildmere/Graphics/Import/LoadTexture.h>

namespace wm
{
/// Decodes a PNG or a JPEG, once its reader has made the checks that stb_image leaves out. `texelsPerByte` is the most
/// that the format's compression can achieve.
[[nodiscard]] TexturePtr ReadWithStb(const ImageFile& file, const TextureLoadOptions& options, double texelsPerByte);

/// Whether a zlib stream is whole, and fills `bytes` exactly.
[[nodiscard]] bool Inflate(std::span<const std::byte> stream, std::span<std::byte> bytes) noexcept;
} // namespace wm
