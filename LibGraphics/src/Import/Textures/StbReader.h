#pragma once

#include "Import/Textures/ImageFile.h"
#include <Wildmere/Graphics/Import/LoadTexture.h>

namespace wm
{
/// What stb_image does not know of a file.
struct StbHints
{
    /// The most that the format's compression can achieve. A file that declares more cannot hold its texels.
    double texelsPerByte = 0.0;
    bool rightToLeft = false;
};

/// Decodes a PNG, JPEG, TGA or HDR image, once its reader has made the checks that stb_image leaves out.
[[nodiscard]] TexturePtr ReadWithStb(const ImageFile& file, const TextureLoadOptions& options, const StbHints& hints);

/// Whether a zlib stream is whole, and fills `bytes` exactly.
[[nodiscard]] bool Inflate(std::span<const std::byte> stream, std::span<std::byte> bytes) noexcept;
} // namespace wm
