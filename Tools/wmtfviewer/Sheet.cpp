#include "Sheet.h"

#include <Wildmere/Core/Diagnostics/Format.h>
#include <Wildmere/Graphics/Resources/Color.h>

#include <algorithm>
#include <cfloat>
#include <cstring>

using namespace wm;

SheetIndex CountSheets(const Texture& texture, std::uint32_t level)
{
    const TextureType type = texture.GetTextureType();
    const std::uint32_t faces = type == TextureType::TextureCube || type == TextureType::TextureCubeArray ? 6 : 1;
    return {texture.GetLevelCount(), faces, texture.GetLayerCount() / faces * texture.GetDepth(level)};
}

Texture2DPtr CutSheet(const Texture& texture, SheetIndex index)
{
    TextureFormat format = texture.GetFormat();
    if (GetInfo(format).depth)
        format = format == TextureFormat::Depth16 ? TextureFormat::R16 : TextureFormat::R32F;
    auto sheet = Make<Texture2D>(format, texture.GetWidth(index.level), texture.GetHeight(index.level),
                                 TextureOptions{.levels = gAllLevels});

    // A level's layers and slices follow each other alike.
    const std::span<std::byte> texels = sheet->Edit(sheet->GetRange({}));
    const std::size_t number = std::size_t{index.slice} * CountSheets(texture, index.level).face + index.face;
    const std::size_t offset = texture.GetRange({index.level}).offset + number * texels.size();
    std::memcpy(texels.data(), &texture.GetData()[offset], texels.size());
    sheet->GenerateMipmaps();
    return sheet;
}

ValueRange FindRange(const Texture& sheet, bool isDepth)
{
    const std::size_t channels = std::min<std::size_t>(GetInfo(sheet.GetFormat()).channels, 3);
    ValueRange range{FLT_MAX, -FLT_MAX};
    std::vector<Float4> row(sheet.GetWidth());
    for (std::size_t y = 0; y < sheet.GetHeight(); ++y)
    {
        DecodeTexels(sheet.GetFormat(), sheet.GetData().subspan(y * sheet.GetRowBytes(), sheet.GetRowBytes()), row);
        for (const Float4& texel : row)
        {
            for (std::size_t channel = 0; channel < channels; ++channel)
            {
                if (const float value = texel[channel]; std::isfinite(value) && !(isDepth && value == 0.0f))
                    range = {std::min(range.low, value), std::max(range.high, value)};
            }
        }
    }
    if (range.low > range.high)
        return {};
    if (range.low == range.high)
        return range.high > 0.0f ? ValueRange{0.0f, range.high} : ValueRange{};
    if (isDepth)
        range.low -= 0.25f * (range.high - range.low);
    return {isDepth ? std::max(range.low, 0.0f) : range.low, range.high};
}

std::string DescribeTexel(const Texture& sheet, std::uint32_t x, std::uint32_t y)
{
    const TextureFormatInfo& info = GetInfo(sheet.GetFormat());
    const Float4 color = sheet.GetTexel(x, y);
    std::string text;
    for (std::size_t channel = 0; channel < info.channels; ++channel)
    {
        const float value = info.srgb && channel < 3 ? LinearToSrgb(color[channel]) : color[channel];
        float steps = info.blockBytes == info.channels ? 255.0f : 65535.0f;
        if (sheet.GetFormat() == TextureFormat::RGB10A2)
            steps = channel < 3 ? 1023.0f : 3.0f;
        text +=
            Format("  {} {:.6g}", "RGBA"[channel], HasFloats(sheet.GetFormat()) ? value : std::round(value * steps));
    }
    return text;
}

bool HasFloats(TextureFormat format)
{
    return GetInfo(format).name.ends_with('F');
}
