#include <Wildmere/Graphics/Import/LoadTexture.h>

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Core/InputOutput/File.h>
#include <Wildmere/Graphics/Resources/Color.h>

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
/// Level 0 of a texture as one tall picture, which is how it is stored.
struct StackedPicture
{
    TextureFormat format;
    std::span<const std::byte> texels;
    int width;
    int height;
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

bool EncodeHdr(const StackedPicture& picture, std::vector<std::byte>& file)
{
    constexpr float brightest = 1e38f; // the shared exponent overflows at 2^127
    std::vector<float> channels;
    for (const Float4& color : DecodePicture(picture))
    {
        for (const float channel : {color.x, color.y, color.z})
            channels.push_back(channel > 0.0f ? std::min(channel, brightest) : 0.0f);
    }
    return stbi_write_hdr_to_func(AppendEncoded, &file, picture.width, picture.height, 3, channels.data()) != 0;
}

bool EncodeBytes(const StackedPicture& picture, std::string_view extension, std::vector<std::byte>& file)
{
    const TextureFormat saved = ChooseSavedFormat(picture.format);
    const int channels = GetInfo(saved).channels;
    const std::byte* texels = picture.texels.data();
    std::vector<std::byte> converted;
    if (saved != picture.format)
    {
        const std::vector<Float4> colors = DecodePicture(picture);
        converted.resize(colors.size() * GetInfo(saved).blockBytes);
        EncodeTexels(saved, colors, converted);
        texels = converted.data();
    }

    const auto encode = [&](auto write, auto... settings) {
        return write(AppendEncoded, &file, picture.width, picture.height, channels, texels, settings...) != 0;
    };
    constexpr int jpegQuality = 95; // above 90, chroma is not subsampled
    if (extension == ".png")
        return encode(stbi_write_png_to_func, picture.width * channels);
    if (extension == ".bmp")
        return encode(stbi_write_bmp_to_func);
    if (extension == ".tga")
        return encode(stbi_write_tga_to_func);
    return encode(stbi_write_jpg_to_func, jpegQuality);
}
} // namespace

void SaveTexture(const Texture& texture, const std::filesystem::path& file)
{
    std::string extension = Format("{}", file.extension());
    for (char& letter : extension)
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    constexpr auto known = std::to_array<std::string_view>({".png", ".jpg", ".jpeg", ".bmp", ".tga", ".hdr"});
    if (std::ranges::find(known, extension) == known.end())
        throw Error("{}: cannot write: the extension must be .png, .jpg, .jpeg, .bmp, .tga or .hdr", file);

    const TextureFormatInfo& info = GetInfo(texture.GetFormat());
    if (info.blockSide > 1)
        throw Error("{}: cannot write: the texture's format, {}, is compressed", file, info.name);
    if (!texture.HasData())
        throw Error("{}: cannot write: the texture has no copy in system memory; read it back first", file);
    // JPEG and TGA count rows in 16 bits, and the encoder counts bytes in an int.
    const std::size_t rows = std::size_t{texture.GetHeight()} * texture.GetDepth() * texture.GetLayerCount();
    if (rows > UINT16_MAX || rows * texture.GetWidth() > std::size_t{1} << 28U)
        throw Error("{}: cannot write: {}x{} texels are too many for one image", file, texture.GetWidth(), rows);

    const StackedPicture picture{texture.GetFormat(), texture.GetData().first(rows * texture.GetRowBytes()),
                                 static_cast<int>(texture.GetWidth()), static_cast<int>(rows)};
    std::vector<std::byte> bytes;
    if (!(extension == ".hdr" ? EncodeHdr(picture, bytes) : EncodeBytes(picture, extension, bytes)))
        throw Error("{}: cannot write: out of memory while encoding the image", file);
    WriteFile(file, bytes);
}
} // namespace wm
