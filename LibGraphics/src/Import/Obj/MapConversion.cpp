#include "Import/Obj/MapConversion.h"

#include "Import/Textures/StoredFormat.h"
#include <Wildmere/Graphics/Resources/Color.h>
#include <Wildmere/Graphics/Resources/ConvertTexture.h>

#include <algorithm>

namespace wm::obj
{
namespace
{
constexpr float gBumpHeightOverWidth = 0.01f;

std::uint8_t ToPlaneValue(float value)
{
    return value > 0.0f ? static_cast<std::uint8_t>(std::lrint(std::min(value, 1.0f) * 255.0f)) : 0;
}
} // namespace

Plane ExtractPlane(const Texture& image, std::optional<std::size_t> channel)
{
    if (const TextureFormat plain = GetUncompressedFormat(image.GetFormat()); plain != image.GetFormat())
        return ExtractPlane(*ConvertTexture(image, {.format = plain}), channel);
    Plane plane{image.GetWidth(), image.GetHeight(), {}};
    plane.values.reserve(std::size_t{plane.width} * plane.height);
    const TextureFormat format = Relabel(image.GetFormat(), ColorSpace::Linear);
    std::vector<Float4> row(plane.width);
    for (std::uint32_t y = 0; y < plane.height; ++y)
    {
        DecodeTexels(format, image.GetData().subspan(y * image.GetRowBytes(), image.GetRowBytes()), row);
        for (const Float4& texel : row)
            plane.values.push_back(
                ToPlaneValue(channel ? texel[*channel] : Dot(texel, Float4{0.2126f, 0.7152f, 0.0722f, 0.0f})));
    }
    return plane;
}

TexturePtr JoinPlanes(const std::array<Plane, 4>& planes, TextureFormat format)
{
    // Taking both sides from one plane keeps a wide one and a tall one from making something huge.
    const Plane& largest =
        *std::ranges::max_element(planes, {}, [](const Plane& plane) { return plane.values.size(); });
    const std::size_t width = largest.width;
    const std::size_t height = largest.height;
    TexturePtr texture = Make<Texture2D>(format, largest.width, largest.height, TextureOptions{.levels = gAllLevels});
    const std::span<std::byte> texels = texture->Edit();
    for (std::size_t channel = 0; channel < planes.size(); ++channel)
    {
        const Plane& plane = planes[channel];
        for (std::size_t y = 0; y < height; ++y)
        {
            const std::size_t row = y * plane.height / height * plane.width;
            for (std::size_t x = 0; x < width; ++x)
                texels[(y * width + x) * 4 + channel] = std::byte{plane.values[row + x * plane.width / width]};
        }
    }
    texture->GenerateMipmaps();
    return texture;
}

bool LooksLikeNormalMap(const Texture& image)
{
    if (const std::uint32_t last = image.GetLevelCount() - 1; image.GetWidth(last) * image.GetHeight(last) > 1)
        return LooksLikeNormalMap(
            *ConvertTexture(image, {.format = GetUncompressedFormat(image.GetFormat()), .mipmaps = true}));
    const Float4 mean = image.GetTexel(0, 0, 0, {.level = image.GetLevelCount() - 1});
    return mean.z > 0.7f && std::abs(mean.x - 0.5f) < 0.15f && std::abs(mean.y - 0.5f) < 0.15f &&
           mean.z > std::max(mean.x, mean.y) + 0.15f;
}

TexturePtr MakeNormalMap(const Plane& heights)
{
    const std::size_t width = heights.width;
    const std::size_t height = heights.height;
    const auto get = [&](std::size_t x, std::size_t y) {
        return static_cast<float>(heights.values[y % height * width + x % width]);
    };
    const float toSlope = gBumpHeightOverWidth * static_cast<float>(width) / (2.0f * 255.0f);

    std::array<Plane, 4> planes{heights, heights, heights, Plane()};
    for (std::size_t y = 0; y < height; ++y)
        for (std::size_t x = 0; x < width; ++x)
        {
            // Green points up the image, and rows run down it.
            const Float3 normal = Normalize(Float3{(get(x + width - 1, y) - get(x + 1, y)) * toSlope,
                                                   (get(x, y + 1) - get(x, y + height - 1)) * toSlope, 1.0f});
            for (std::size_t channel = 0; channel < 3; ++channel)
                planes[channel].values[y * width + x] = ToPlaneValue(normal[channel] * 0.5f + 0.5f);
        }
    return JoinPlanes(planes, TextureFormat::RGBA8);
}
} // namespace wm::obj
