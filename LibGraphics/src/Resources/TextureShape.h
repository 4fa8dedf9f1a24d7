#pragma once

#include <Wildmere/Graphics/Resources/Texture.h>

namespace wm
{
/// A texture of any type, but for its format.
struct TextureShape
{
    TextureType type = TextureType::Texture2D;
    std::uint32_t width = 1, height = 1, depth = 1, layers = 1, levels = 1;

    void Fields(auto& visit) { visit(type, width, height, depth, layers, levels); }
};

[[nodiscard]] TextureShape GetShape(const Texture& texture) noexcept;

/// Of the class that suits the type. Throws Error if no texture can have that shape and format.
[[nodiscard]] TexturePtr MakeTexture(const TextureShape& shape, TextureFormat format);
} // namespace wm
