#pragma once

#include <Wildmere/Graphics/Resources/Texture.h>

#include <optional>

namespace wm::obj
{
/// One channel of an image, in 8 bits. The default is a single texel of 1.
struct Plane
{
    std::uint32_t width = 1;
    std::uint32_t height = 1;
    std::vector<std::uint8_t> values{255};
};

/// With no `channel`, the luminance. An sRGB image's colours stay encoded.
[[nodiscard]] Plane ExtractPlane(const Texture& image, std::optional<std::size_t> channel);

/// Red, green, blue and alpha, stretched to the largest of them, with mipmaps. `format` has four bytes a texel.
[[nodiscard]] TexturePtr JoinPlanes(const std::array<Plane, 4>& planes, TextureFormat format);

/// Whether it is mostly the light blue of a tangent-space normal map.
[[nodiscard]] bool LooksLikeNormalMap(const Texture& image);

/// White is taken to stand above black by a hundredth of the image's width.
[[nodiscard]] TexturePtr MakeNormalMap(const Plane& heights);
} // namespace wm::obj
