#include "Import/Textures/Writers.h"

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Graphics/Resources/Color.h>
#include <Wildmere/Graphics/Resources/ConvertTexture.h>

#include <algorithm>

#if !defined(__clang_analyzer__) // the library's code is not ours to lint
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

namespace wm
{
namespace
{
/// Level 0 of a texture as one tall, uncompressed picture, which is how it is stored.
struct StackedPicture
{
    explicit StackedPicture(const Texture& texture) : format(GetUncompressedFormat(texture.GetFormat()))
    {
        // JPEG and TGA count rows in 16 bits, and the encoder counts bytes in an int.
        const std::size_t rows = std::size_t{texture.GetHeight()} * texture.GetDepth() * texture.GetLayerCount();
        if (rows > UINT16_MAX || rows * texture.GetWidth() > std::size_t{1} << 28U)
            throw Error("{}x{} texels are too many for one image", texture.GetWidth(), rows);
        if (format != texture.GetFormat())
            decompressed = ConvertTexture(texture, {.format = format});
        const Texture& plain = decompressed ? *decompressed : texture;
        texels = plain.GetData().first(rows * plain.GetRowBytes());
        width = static_cast<int>(texture.GetWidth());
        height = static_cast<int>(rows);
    }

    TextureFormat format;
    TexturePtr decompressed;
    std::span<const std::byte> texels;
    int width = 0;
    int height = 0;
};

std::vector<Float4> DecodePicture(const StackedPicture& picture)
{
    const TextureFormatInfo& info = GetInfo(picture.format);
    std::vector<Float4> colors(picture.texels.size() / info.blockBytes);
    DecodeTexels(picture.format, picture.texels, colors);
    if (info.channels == 1)
    {
        for (Float4& color : colors)
            color.y = color.z = color.x;
    }
    return colors;
}

/// The 8-bit format in which a picture is written.
TextureFormat ChooseSavedFormat(TextureFormat format) noexcept
{
    using enum TextureFormat;
    const TextureFormatInfo& info = GetInfo(format);
    switch (format)
    {
    case RGBA16F:
    case RGBA32F: return RGBA8Srgb;
    case R16F:
    case RG16F:
    case R32F:
    case RG32F:
    case RG11B10F: return RGB8Srgb;
    default: break;
    }
    if (info.srgb)
        return format;
    return std::array{R8, RGB8, RGB8, RGBA8}[info.channels - 1U];
}

void AppendEncoded(void* file, void* data, int size)
{
    auto& bytes = *static_cast<std::vector<std::byte>*>(file);
    bytes.insert(bytes.end(), static_cast<const std::byte*>(data), static_cast<const std::byte*>(data) + size);
}

/// Calls one of the library's `..._to_func` functions.
std::vector<std::byte> Encode(auto write, const StackedPicture& picture, int channels, const auto* texels,
                              auto... settings)
{
    std::vector<std::byte> file;
    if (write(AppendEncoded, &file, picture.width, picture.height, channels, texels, settings...) == 0)
        throw OutOfMemory("out of memory while encoding the image");
    return file;
}

std::vector<std::byte> EncodeBytes(auto write, const Texture& texture, auto... settings)
{
    const StackedPicture picture(texture);
    const TextureFormat saved = ChooseSavedFormat(picture.format);
    std::vector<std::byte> converted;
    if (saved != picture.format)
    {
        const std::vector<Float4> colors = DecodePicture(picture);
        converted.resize(colors.size() * GetInfo(saved).blockBytes);
        EncodeTexels(saved, colors, converted);
    }
    const std::byte* const texels = converted.empty() ? picture.texels.data() : converted.data();
    return Encode(write, picture, GetInfo(saved).channels, texels, settings...);
}
} // namespace

std::vector<std::byte> WriteBmp(const Texture& texture)
{
    return EncodeBytes(stbi_write_bmp_to_func, texture);
}

std::vector<std::byte> WriteHdr(const Texture& texture)
{
    constexpr float brightest = 1e38f; // the shared exponent overflows at 2^127
    const StackedPicture picture(texture);
    std::vector<float> channels;
    for (const Float4& color : DecodePicture(picture))
    {
        for (const float channel : {color.x, color.y, color.z})
            channels.push_back(channel > 0.0f ? std::min(channel, brightest) : 0.0f);
    }
    return Encode(stbi_write_hdr_to_func, picture, 3, channels.data());
}

std::vector<std::byte> WriteJpeg(const Texture& texture)
{
    constexpr int quality = 95; // above 90, chroma is not subsampled
    return EncodeBytes(stbi_write_jpg_to_func, texture, quality);
}

std::vector<std::byte> WritePng(const Texture& texture)
{
    constexpr int tightRows = 0;
    return EncodeBytes(stbi_write_png_to_func, texture, tightRows);
}

std::vector<std::byte> WriteTga(const Texture& texture)
{
    return EncodeBytes(stbi_write_tga_to_func, texture);
}
} // namespace wm
