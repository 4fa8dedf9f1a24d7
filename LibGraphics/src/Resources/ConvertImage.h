#pragma once

#include <Wildmere/Graphics/Resources/Texture.h>

namespace wm
{
/// Throws Error unless the texture has a copy in system memory.
void RequireTexels(const Texture& texture);

/// Fills an image of `target` from one of the same size, whatever their formats.
void ConvertImage(const Texture& source, TextureImage from, Texture& target, TextureImage to);
} // namespace wm
