#include "Window/Screenshot.h"

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Graphics/Import/LoadTexture.h>
#include <Wildmere/Graphics/Renderers/Renderer.h>

namespace wm
{
namespace
{
/// Blending and multisampling leave colours multiplied by alpha, and image files hold them plain.
void Unpremultiply(Texture2D& picture)
{
    for (std::uint32_t y = 0; y < picture.GetHeight(); ++y)
        for (std::uint32_t x = 0; x < picture.GetWidth(); ++x)
            if (const Float4 texel = picture.GetTexel(x, y); texel.w > 0.0f && texel.w < 1.0f)
                picture.SetTexel({texel.x / texel.w, texel.y / texel.w, texel.z / texel.w, texel.w}, x, y);
}

void MakeOpaque(Texture2D& picture)
{
    const std::span<std::byte> rgba = picture.Edit();
    for (std::size_t alpha = 3; alpha < rgba.size(); alpha += 4)
        rgba[alpha] = std::byte{255};
}
} // namespace

void SaveScreenshot(Renderer& renderer, const std::filesystem::path& file)
{
    if (renderer.GetWidth() == 0 || renderer.GetHeight() == 0)
        throw Error("{}: there is no picture to save, as the window is minimised", file);
    const Texture2DPtr picture = renderer.ReadColor();
    if (renderer.GetClearColor().w < 1.0f)
        Unpremultiply(*picture);
    else
        MakeOpaque(*picture);
    SaveTexture(*picture, file);
}
} // namespace wm
