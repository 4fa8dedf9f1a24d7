#pragma once

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Graphics/Resources/Texture.h>

/// Between the sizes of textures, and those of images, which are signed like the offsets within them.
namespace wm
{
[[nodiscard]] inline std::string Describe(const Int3& size)
{
    return size.z == 1 ? Format("{}x{}", size.x, size.y) : Format("{}x{}x{}", size.x, size.y, size.z);
}

[[nodiscard]] inline Int3 MeasureTexture(const Texture& texture) noexcept
{
    return {static_cast<std::int32_t>(texture.GetWidth()), static_cast<std::int32_t>(texture.GetHeight()),
            static_cast<std::int32_t>(texture.GetDepth())};
}

inline void RequireShape(const Texture& texture, TextureType type, const Int3& size)
{
    if (texture.GetTextureType() != type || MeasureTexture(texture) != size)
        throw Error("the {} '{}' is {}, where a {} texture of {} is needed", texture.GetType().name, texture.GetName(),
                    Describe(MeasureTexture(texture)), type == TextureType::Texture3D ? "3D" : "2D", Describe(size));
}

[[nodiscard]] inline Texture2DPtr MakeTexture(TextureFormat format, const Int2& size,
                                              const TextureOptions& options = {})
{
    return Make<Texture2D>(format, static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y), options);
}

[[nodiscard]] inline Texture3DPtr MakeTexture(TextureFormat format, const Int3& size)
{
    return Make<Texture3D>(format, static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y),
                           static_cast<std::uint32_t>(size.z));
}
} // namespace wm
