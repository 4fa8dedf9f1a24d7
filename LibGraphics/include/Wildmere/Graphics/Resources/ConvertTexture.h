#pragma once

#include <Wildmere/Graphics/Resources/Texture.h>

#include <optional>

/// These make new textures from copies in system memory, on all cores, and need no renderer.
/// They throw Error if a source has no such copy, or if no texture can have the result's size and format.
namespace wm
{
struct TextureConvertOptions
{
    std::optional<TextureFormat> format{}; ///< By default, the source's.
    bool mipmaps = false;                  ///< Whether to add the levels that the source lacks.
};

/// A copy that shaders read as the same colours, as nearly as its format allows. It compresses and decompresses.
/// Finite values stay finite.
[[nodiscard]] TexturePtr ConvertTexture(const Texture& source, const TextureConvertOptions& options,
                                        std::source_location where = std::source_location::current());

/// What a compressed format's blocks decode to. Any other format is its own.
[[nodiscard]] TextureFormat GetUncompressedFormat(TextureFormat format) noexcept;

/// From square 2D textures of one size: +X, -X, +Y, -Y, +Z, -Z. It has the first's format, and the levels that all
/// have.
[[nodiscard]] TextureCubePtr MakeCubeFromFaces(std::span<const TexturePtr, 6> faces,
                                               std::source_location where = std::source_location::current());

/// In the panorama, direction (x, y, z) is at u = 0.5 + atan2(z, x) / 2π, and the top row is +Y. By default the side is
/// a quarter of its width, rounded up to a multiple of 4. The cube is uncompressed, and has one level.
[[nodiscard]] TextureCubePtr MakeCubeFromPanorama(const Texture& panorama, std::optional<std::uint32_t> side = {},
                                                  std::source_location where = std::source_location::current());
} // namespace wm
