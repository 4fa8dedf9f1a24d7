#include <Wildmere/Graphics/Resources/ConvertTexture.h>

#include "Resources/Compression/Blocks.h"
#include "Resources/ConvertImage.h"
#include "Resources/TextureShape.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Core/Memory/Bytes.h>
#include <Wildmere/Core/Threading/ParallelFor.h>
#include <Wildmere/Graphics/Resources/Color.h>

#include <algorithm>

namespace wm
{
namespace
{
void KeepWithinHalfFloats(std::span<Float4> colors) noexcept
{
    constexpr float largest = 65504.0f;
    for (Float4& color : colors)
    {
        for (float* channel : {&color.x, &color.y, &color.z, &color.w})
            *channel = std::isfinite(*channel) ? std::clamp(*channel, -largest, largest) : *channel;
    }
}

/// Neither format is compressed.
void ConvertTexels(TextureFormat from, std::span<const std::byte> source, TextureFormat to, std::span<std::byte> target)
{
    const std::size_t fromBytes = GetInfo(from).blockBytes;
    const std::size_t toBytes = GetInfo(to).blockBytes;
    constexpr std::size_t texelsPerJob = 4096;
    ParallelFor(source.size() / fromBytes, texelsPerJob, [&](std::size_t begin, std::size_t end) {
        std::vector<Float4> colors(end - begin);
        DecodeTexels(from, source.subspan(begin * fromBytes, colors.size() * fromBytes), colors);
        if (to == TextureFormat::R16F || to == TextureFormat::RG16F || to == TextureFormat::RGBA16F)
            KeepWithinHalfFloats(colors);
        EncodeTexels(to, colors, target.subspan(begin * toBytes, colors.size() * toBytes));
    });
}

void ConvertImageBytes(bc::Size size, TextureFormat from, std::span<const std::byte> source, TextureFormat to,
                       std::span<std::byte> target)
{
    const TextureFormat plainFrom = GetUncompressedFormat(from);
    const TextureFormat plainTo = GetUncompressedFormat(to);
    if (from == to)
        detail::CopyBytes(source, target.data());
    else if (from == plainFrom && to == plainTo)
        ConvertTexels(from, source, to, target);
    else if (to == plainFrom)
        bc::DecodeImage(from, size, source, target);
    else if (from == plainTo)
        bc::EncodeImage(to, size, source, target);
    else
    {
        const TextureFormat between = from != plainFrom ? plainFrom : plainTo;
        std::vector<std::byte> texels(size.width * size.height * GetInfo(between).blockBytes);
        ConvertImageBytes(size, from, source, between, texels);
        ConvertImageBytes(size, between, texels, to, target);
    }
}

void ConvertLevels(const Texture& source, Texture& target, std::uint32_t first, std::uint32_t end)
{
    for (std::uint32_t level = first; level < end; ++level)
    {
        for (std::uint32_t layer = 0; layer < source.GetLayerCount(); ++layer)
            ConvertImage(source, {level, layer}, target, {level, layer});
    }
}
} // namespace

void RequireTexels(const Texture& texture)
{
    if (!texture.HasData())
        throw Error("the texture '{}' has no copy in system memory; read it back first", texture.GetName());
}

void ConvertImage(const Texture& source, TextureImage from, Texture& target, TextureImage to)
{
    const ByteRange range = source.GetRange(from);
    ConvertImageBytes({source.GetWidth(from.level), source.GetHeight(from.level)}, source.GetFormat(),
                      source.GetData().subspan(range.offset, range.size), target.GetFormat(),
                      target.Edit(target.GetRange(to)));
}

TexturePtr ConvertTexture(const Texture& source, const TextureConvertOptions& options, std::source_location where)
{
    const detail::CallerScope caller(where);
    RequireTexels(source);
    TextureShape shape = GetShape(source);
    if (options.mipmaps)
        shape.levels = gAllLevels;
    TexturePtr result = MakeTexture(shape, options.format.value_or(source.GetFormat()));
    result->SetName(source.GetName());
    ConvertLevels(source, *result, 0, source.GetLevelCount());
    if (result->GetLevelCount() > source.GetLevelCount())
    {
        // From the source, so that the new levels lose nothing twice.
        const TexturePtr filtered = MakeTexture(shape, GetUncompressedFormat(source.GetFormat()));
        ConvertLevels(source, *filtered, 0, 1);
        filtered->GenerateMipmaps();
        ConvertLevels(*filtered, *result, source.GetLevelCount(), result->GetLevelCount());
    }
    return result;
}

TextureFormat GetUncompressedFormat(TextureFormat format) noexcept
{
    using enum TextureFormat;
    if (GetInfo(format).blockSide == 1)
        return format;
    switch (format)
    {
    case BC4: return R8;
    case BC5: return RG8;
    case BC6H: return RGBA16F;
    default: return GetInfo(format).srgb ? RGBA8Srgb : RGBA8;
    }
}
} // namespace wm
