#pragma once

#include <Wildmere/Graphics/Resources/Texture.h>

#include <filesystem>

namespace wm
{
/// What an image's numbers mean. The file's own gamma and colour profile are ignored.
enum class ColorSpace : std::uint8_t
{
    Srgb,  ///< Colours: base colour and emissive maps, photographs.
    Linear ///< Data: normal, roughness, occlusion and height maps.
};

struct TextureLoadOptions
{
    ColorSpace colorSpace = ColorSpace::Srgb;
    bool mipmaps = true;
    /// An image whose level 0 would take more is refused before it is decoded.
    std::size_t maxBytes = std::size_t{1} << 30U;
};

/// Loads a PNG, JPEG, TGA, uncompressed BMP or Radiance HDR image, which FindFile looks for, as a Texture2D. The kind
/// is told from the contents. The format is RGBA8Srgb or RGBA8, except RGBA16 for a linear 16-bit PNG and RGBA32F for
/// HDR; grey fills red, green and blue. Thread-safe. Throws Error, naming the file and the cause.
[[nodiscard]] TexturePtr LoadTexture(const std::filesystem::path& file, const TextureLoadOptions& options = {},
                                     std::source_location where = std::source_location::current());

/// The same from memory. `name` becomes the texture's, and is used in messages.
[[nodiscard]] TexturePtr LoadTexture(std::span<const std::byte> bytes, std::string_view name,
                                     const TextureLoadOptions& options = {},
                                     std::source_location where = std::source_location::current());

/// Writes level 0, with layers and slices stacked downwards, as the extension says: .png, .jpg, .jpeg, .bmp, .tga or
/// .hdr, in any case. HDR gets linear colours. In the others, 8-bit formats keep their bytes, floating-point colours
/// are encoded as sRGB, and the rest are rounded. A lone channel is written as grey; JPEG and HDR have no alpha.
/// Throws Error, and leaves any old file whole, if the texture is compressed or has no copy in system memory.
void SaveTexture(const Texture& texture, const std::filesystem::path& file);
} // namespace wm
