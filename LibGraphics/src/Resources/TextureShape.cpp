#include "Resources/TextureShape.h"

#include <Wildmere/Core/Diagnostics/Error.h>

namespace wm
{
namespace
{
TexturePtr MakeTextureOfType(const TextureShape& shape, TextureFormat format)
{
    const TextureOptions options{.levels = shape.levels};
    switch (shape.type)
    {
    case TextureType::Texture1D: return Make<Texture1D>(format, shape.width, options);
    case TextureType::Texture2D: return Make<Texture2D>(format, shape.width, shape.height, options);
    case TextureType::Texture3D: return Make<Texture3D>(format, shape.width, shape.height, shape.depth, options);
    case TextureType::TextureCube: return Make<TextureCube>(format, shape.width, options);
    case TextureType::Texture2DArray:
        return Make<Texture2DArray>(format, shape.width, shape.height, shape.layers, options);
    case TextureType::TextureCubeArray: return Make<TextureCubeArray>(format, shape.width, shape.layers / 6, options);
    }
    throw Error("a texture has the unknown type {}", shape.type);
}
} // namespace

TextureShape GetShape(const Texture& texture) noexcept
{
    return {texture.GetTextureType(), texture.GetWidth(),      texture.GetHeight(),
            texture.GetDepth(),       texture.GetLayerCount(), texture.GetLevelCount()};
}

TexturePtr MakeTexture(const TextureShape& shape, TextureFormat format)
{
    // The constructors take no extent that their type fixes, so those are checked first.
    using enum TextureType;
    const bool cube = shape.type == TextureCube || shape.type == TextureCubeArray;
    const bool array = shape.type == Texture2DArray || shape.type == TextureCubeArray;
    const std::uint32_t faces = cube ? 6 : 1;
    if (cube && shape.width != shape.height)
        throw Error("a cube's faces are square, not {}x{}", shape.width, shape.height);
    if ((shape.type == Texture1D && shape.height != 1) || (shape.type != Texture3D && shape.depth != 1) ||
        (array ? shape.layers % faces != 0 : shape.layers != faces))
        throw Error("a texture of its type cannot be {}x{}x{} with {} layers", shape.width, shape.height, shape.depth,
                    shape.layers);
    return MakeTextureOfType(shape, format);
}
} // namespace wm
