#pragma once

#include <Wildmere/Graphics/Resources/Texture.h>

#include <filesystem>
#include <optional>

namespace wm
{
struct TextureLoadOptions
{
    /// By default what the file says, or else sRGB. It picks between a format's two forms, and changes no texel.
    /// The file's own gamma and colour profile are ignored.
    std::optional<ColorSpace> colorSpace{};
    /// Whether a file with only level 0 gets the others, unless it is compressed or depth. A file's own are always
    /// kept.
    bool mipmaps = true;
    /// An image whose level 0 would take more is refused before it is decoded.
    std::size_t maxBytes = std::size_t{1} << 30U;
};

/// Loads a PNG, JPEG, TGA, BMP, Radiance HDR, DDS, KTX, KTX2 or .wmtf file, which ResolveFile looks for. The kind is
/// told from the contents. The first five give a Texture2D of RGBA8Srgb or RGBA8, except RGBA16 for a linear 16-bit PNG
/// and RGBA32F for HDR. The others give any type, and keep their format if a texture of their shape can have it. A
/// .wmtf may be Wild Magic's. Thread-safe. Throws Error, naming the file and the cause.
[[nodiscard]] TexturePtr LoadTexture(const std::filesystem::path& file, const TextureLoadOptions& options = {},
                                     std::source_location where = std::source_location::current());

/// The same from memory. `name` becomes the texture's, and is used in messages.
[[nodiscard]] TexturePtr LoadTexture(std::span<const std::byte> bytes, std::string_view name,
                                     const TextureLoadOptions& options = {},
                                     std::source_location where = std::source_location::current());

/// The extension, in any case, picks the kind. A .wmtf, .dds or .ktx2 file holds the whole texture. A .png, .jpg,
/// .jpeg, .bmp, .tga or .hdr file gets level 0, decompressed, with layers and slices stacked downwards. HDR gets linear
/// colours. In the other pictures, 8-bit formats keep their bytes, floating-point colours are encoded as sRGB, and the
/// rest are rounded. A lone channel is written as grey; JPEG and HDR have no alpha. Throws Error, and leaves any old
/// file whole, if the texture has no copy in system memory.
void SaveTexture(const Texture& texture, const std::filesystem::path& file);
} // namespace wm
