#include "Recipe.h"

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Core/Diagnostics/Log.h>
#include <Wildmere/Core/Packages/Name.h>
#include <Wildmere/Graphics/Resources/Color.h>
#include <Wildmere/Graphics/Resources/ConvertTexture.h>

#include <algorithm>

using namespace wm;

namespace
{
constexpr int gFormatCount = static_cast<int>(TextureFormat::BC7Srgb) + 1;

std::optional<TextureFormat> FindSrgbForm(TextureFormat format)
{
    return GetInfo(format).srgb ? format : FindFormat(Format("{}Srgb", GetInfo(format).name));
}

bool HoldsLight(TextureFormat format)
{
    return GetInfo(GetUncompressedFormat(format)).name.ends_with('F') && !GetInfo(format).depth;
}

/// An uncompressed format with four channels, none coarser than those of `format`.
TextureFormat Widen(TextureFormat format)
{
    const TextureFormatInfo& info = GetInfo(GetUncompressedFormat(format));
    if (info.blockBytes == 4 * info.channels)
        return TextureFormat::RGBA32F;
    if (HoldsLight(format))
        return TextureFormat::RGBA16F;
    if (info.blockBytes > info.channels || format == TextureFormat::RGB10A2)
        return TextureFormat::RGBA16;
    return info.srgb ? TextureFormat::RGBA8Srgb : TextureFormat::RGBA8;
}

/// A lone channel is taken for grey.
TexturePtr Repaint(const Texture& source, bool gray, std::optional<std::uint8_t> alpha)
{
    const bool spreads = GetInfo(source.GetFormat()).channels == 1;
    const TextureFormat format = Widen(source.GetFormat());
    TexturePtr result = ConvertTexture(source, {.format = format});
    const std::size_t texelBytes = GetInfo(format).blockBytes;
    std::vector<Float4> colors;
    for (std::span<std::byte> rest = result->Edit(); !rest.empty(); rest = rest.subspan(colors.size() * texelBytes))
    {
        colors.resize(std::min<std::size_t>(rest.size() / texelBytes, 4096));
        const std::span<std::byte> texels = rest.first(colors.size() * texelBytes);
        DecodeTexels(format, texels, colors);
        for (Float4& color : colors)
        {
            if (spreads)
                color.y = color.z = color.x;
            else if (gray)
                color.x = color.y = color.z = 0.2126f * color.x + 0.7152f * color.y + 0.0722f * color.z;
            color.w = alpha ? static_cast<float>(*alpha) / 255.0f : color.w;
        }
        EncodeTexels(format, colors, texels);
    }
    return result;
}

/// From six faces; from a picture of them stacked downwards; or from a panorama.
TexturePtr MakeCube(std::span<const TexturePtr> images, std::optional<std::uint32_t> side)
{
    const Texture& first = *images.front();
    const bool isStack = first.GetTextureType() == TextureType::Texture2D && first.GetHeight() == 6 * first.GetWidth();
    if (images.size() == 1 && !isStack)
    {
        TexturePtr cube = MakeCubeFromPanorama(first, side);
        if (first.GetWidth() / 2 != first.GetHeight())
            Log(LogLevel::Warning, "{}: it is taken for a panorama, though {}x{} is not twice as wide as high",
                first.GetName(), first.GetWidth(), first.GetHeight());
        return cube;
    }
    if (side && side != first.GetWidth())
        throw Error("the faces are {} texels wide, and --side scales only a panorama", first.GetWidth());
    if (images.size() == 6)
        return MakeCubeFromFaces(images.first<6>());
    const auto cube = Make<TextureCube>(first.GetFormat(), first.GetWidth());
    std::ranges::copy(first.GetData().first(cube->GetByteCount()), cube->Edit().begin());
    return cube;
}
} // namespace

TexturePtr Recipe::Cook(std::span<const std::filesystem::path> files) const
{
    std::vector<TexturePtr> images;
    images.reserve(files.size());
    for (const std::filesystem::path& file : files)
        images.push_back(Load(file));
    try
    {
        return Apply(cube ? MakeCube(images, side) : images.front());
    }
    catch (const Error& error)
    {
        throw Error("{}: {}", files.front(), error.what());
    }
}

TexturePtr Recipe::Load(const std::filesystem::path& file) const
{
    // An image is read in the colour space of an integer format that has only one, and so keeps its numbers.
    std::optional<ColorSpace> space = colorSpace;
    if (!space && format && GetInfo(*format).srgb)
        space = ColorSpace::Srgb;
    else if (!space && format && !FindSrgbForm(*format) && !HoldsLight(*format))
        space = ColorSpace::Linear;
    constexpr std::size_t largestTexture = std::size_t{4} << 30U;
    return LoadTexture(file, {.colorSpace = space, .mipmaps = false, .maxBytes = largestTexture});
}

TexturePtr Recipe::Apply(TexturePtr texture) const
{
    const TextureFormat source = texture->GetFormat();
    const bool isGrey = GetInfo(source).channels == 1;
    if (alpha || (gray && !isGrey) || (isGrey && format && GetInfo(*format).channels > 2))
        texture = Repaint(*texture, gray, alpha);
    if (!format && !mipmaps)
        return texture;

    const bool isColor = colorSpace ? colorSpace == ColorSpace::Srgb : GetInfo(source).srgb || HoldsLight(source);
    const std::optional<TextureFormat> srgb = format && isColor ? FindSrgbForm(*format) : std::nullopt;
    return ConvertTexture(*texture, {.format = srgb ? srgb : format, .mipmaps = mipmaps});
}

std::optional<TextureFormat> FindFormat(std::string_view name)
{
    for (int number = 0; number < gFormatCount; ++number)
    {
        if (const auto format = static_cast<TextureFormat>(number); Name(GetInfo(format).name) == Name(name))
            return format;
    }
    return std::nullopt;
}

std::string ListFormatNames()
{
    std::string names;
    for (int number = 0; number < gFormatCount; ++number)
        names += Format("{}{}", number > 0 ? ", " : "", GetInfo(static_cast<TextureFormat>(number)).name);
    return names;
}
