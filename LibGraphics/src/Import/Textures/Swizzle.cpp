#include "Import/Textures/Swizzle.h"

#include "Import/Textures/StoredFormat.h"
#include <Wildmere/Core/Threading/ParallelFor.h>
#include <Wildmere/Graphics/Resources/Color.h>
#include <Wildmere/Graphics/Resources/ConvertTexture.h>

namespace wm
{
namespace
{
constexpr std::string_view gSwizzleLetters = "rgba01";
} // namespace

bool ChangesNothing(std::string_view swizzle, std::size_t channels) noexcept
{
    // Colours that a format lacks read as 0, and alpha as 1.
    const auto resolve = [&](std::size_t source) {
        return source < channels || source > 3 ? gSwizzleLetters[source] : "0001"[source];
    };
    for (std::size_t channel = 0; channel < 4; ++channel)
    {
        if (resolve(gSwizzleLetters.find(swizzle[channel])) != resolve(channel))
            return false;
    }
    return true;
}

TextureFormat GetSwizzledFormat(TextureFormat format) noexcept
{
    using enum TextureFormat;
    switch (GetUncompressedFormat(format))
    {
    case R8:
    case RG8:
    case RGB8:
    case RGBA8: return RGBA8;
    case RGB8Srgb:
    case RGBA8Srgb: return RGBA8Srgb;
    case R16:
    case RG16:
    case RGBA16:
    case RGB10A2: return RGBA16;
    case R16F:
    case RG16F:
    case RGBA16F:
    case RG11B10F: return RGBA16F;
    default: return RGBA32F;
    }
}

void Swizzle(Texture& texture, std::string_view swizzle)
{
    const TextureFormat format = Relabel(texture.GetFormat(), ColorSpace::Linear);
    const std::size_t texelBytes = GetInfo(format).blockBytes;
    const std::span<std::byte> all = texture.Edit();
    std::array<std::size_t, 4> from{};
    for (std::size_t channel = 0; channel < from.size(); ++channel)
        from[channel] = gSwizzleLetters.find(swizzle[channel]);

    constexpr std::size_t texelsPerJob = 4096;
    ParallelFor(all.size() / texelBytes, texelsPerJob, [&](std::size_t begin, std::size_t end) {
        const std::span<std::byte> texels = all.subspan(begin * texelBytes, (end - begin) * texelBytes);
        std::vector<Float4> colors(end - begin);
        DecodeTexels(format, texels, colors);
        for (Float4& color : colors)
        {
            const std::array sources{color.x, color.y, color.z, color.w, 0.0f, 1.0f};
            color = {sources[from[0]], sources[from[1]], sources[from[2]], sources[from[3]]};
        }
        EncodeTexels(format, colors, texels);
    });
}
} // namespace wm
