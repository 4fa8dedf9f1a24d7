#include "Import/WildMagic/StoredTexture.h"

#include "Import/Model/Text.h"
#include "Import/Textures/TextureBuilder.h"

#include <algorithm>

namespace wm::wm5
{
namespace
{
constexpr std::uint32_t gLevelSlots = 16;
constexpr std::uint32_t gLastUsage = 4;

/// By their codes, from 1. Wild Magic showed bytes as they were, which makes them sRGB.
constexpr auto gTexelFormats = [] {
    using enum TextureFormat;
    return std::to_array<StoredFormat>({BitFields("b5g6r5", RGBA8Srgb),
                                        BitFields("b5g5r5a1", RGBA8Srgb),
                                        BitFields("b4g4r4a4", RGBA8Srgb),
                                        BitFields("a8", RGBA8Srgb),
                                        BitFields("l8", RGBA8Srgb),
                                        BitFields("l8a8", RGBA8Srgb),
                                        BitFields("b8g8r8", RGBA8Srgb),
                                        BitFields("b8g8r8a8", RGBA8Srgb),
                                        {RGBA8Srgb},
                                        BitFields("l16", RGBA16),
                                        {RG16},
                                        {RGBA16},
                                        {R16F},
                                        {RG16F},
                                        {RGBA16F},
                                        {R32F},
                                        {RG32F},
                                        {RGBA32F},
                                        {BC1Srgb},
                                        {BC2Srgb},
                                        {BC3Srgb},
                                        BitFields("x8r24", Depth32F)});
}();
constexpr auto gFormatCount = static_cast<std::uint32_t>(gTexelFormats.size());

constexpr std::array gTextureTypes{TextureType::Texture1D, TextureType::Texture2D, TextureType::Texture3D,
                                   TextureType::TextureCube};
constexpr std::array<std::uint32_t, 4> gDimensionsOfType{1, 2, 3, 2};

std::uint32_t Halve(std::uint32_t extent, std::uint32_t level) noexcept
{
    return std::max(extent >> level, 1U);
}

/// Reverses the first `rows` of the four equal bit fields that `bytes` holds.
void FlipBitRows(std::span<std::byte> bytes, std::size_t rows) noexcept
{
    const std::size_t bits = 2 * bytes.size();
    const std::uint64_t mask = (std::uint64_t{1} << bits) - 1;
    std::uint64_t old = 0;
    std::memcpy(&old, bytes.data(), bytes.size());
    std::uint64_t flipped = 0;
    for (std::size_t row = 0; row < 4; ++row)
        flipped |= (old >> (bits * (row < rows ? rows - 1 - row : row)) & mask) << (bits * row);
    std::memcpy(bytes.data(), &flipped, bytes.size());
}

void FlipWithinBlocks(TextureFormat format, std::span<std::byte> blocks, std::size_t rows) noexcept
{
    for (const std::size_t bytes = GetInfo(format).blockBytes; !blocks.empty(); blocks = blocks.subspan(bytes))
    {
        FlipBitRows(blocks.subspan(bytes - 4, 4), rows);
        if (format == TextureFormat::BC2Srgb)
            FlipBitRows(blocks.first(8), rows);
        else if (format == TextureFormat::BC3Srgb)
            FlipBitRows(blocks.subspan(2, 6), rows);
    }
}

/// Each slice of one level, upside down.
std::vector<std::byte> FlipRows(TextureFormat format, std::span<const std::byte> image, std::size_t height,
                                std::size_t depth)
{
    const std::size_t side = GetInfo(format).blockSide;
    const std::size_t rows = std::max<std::size_t>(height / side, 1);
    const std::size_t rowBytes = image.size() / depth / rows;
    std::vector<std::byte> flipped(image.size());
    for (std::size_t row = 0; row < rows * depth; ++row)
        std::memcpy(&flipped[row * rowBytes], &image[(row / rows * rows + rows - 1 - row % rows) * rowBytes], rowBytes);
    if (side > 1)
        FlipWithinBlocks(format, flipped, std::min(height, side));
    return flipped;
}

/// The tables have a slot for every possible level, and those beyond the last mean nothing.
void SkipUnusedLevels(Cursor& cursor, std::uint32_t levels)
{
    cursor.Take("table of levels", gLevelSlots - levels, 4);
}
} // namespace

StoredTexture::StoredTexture(Cursor& cursor) : mStart(cursor), mFormat(cursor.ReadNumber("format", 1, gFormatCount) - 1)
{
    const std::uint32_t type = cursor.ReadNumber("texture type", 0, 3);
    mShape.type = gTextureTypes[type];
    mShape.layers = mShape.type == TextureType::TextureCube ? 6 : 1;
    cursor.ReadNumber("usage", 0, gLastUsage);
    mShape.levels = cursor.ReadNumber("count of levels", 1, gLevelSlots);
    cursor.ReadNumber("count of dimensions", gDimensionsOfType[type], gDimensionsOfType[type]);
    ReadExtents(cursor);

    const std::size_t bytes = ReadLevelSizes(cursor) * mShape.layers;
    if (const std::uint32_t stated = cursor.ReadNumber("count of bytes"); stated != bytes)
        cursor.Fail(cursor.GetOffset() - 4, Format("the count of bytes is {}, and the levels take {}", stated, bytes));
    std::uint32_t start = 0;
    for (const std::size_t levelBytes : mLevelBytes)
    {
        cursor.ReadNumber("start of a level", start, start);
        start += static_cast<std::uint32_t>(levelBytes);
    }
    SkipUnusedLevels(cursor, mShape.levels);
    mHasUserFields = cursor.Read<std::array<std::uint32_t, 8>>("user fields") != std::array<std::uint32_t, 8>{};
    mTexels = cursor.Take("texels", bytes);
}

void StoredTexture::ReadExtents(Cursor& cursor)
{
    constexpr std::uint32_t longest = 1U << gLevelSlots; // so that no size overflows
    const auto readAxis = [&](std::string_view what, std::uint32_t most) {
        const std::uint32_t extent = cursor.ReadNumber(what, 1, most);
        for (std::uint32_t level = 1; level < mShape.levels; ++level)
            cursor.ReadNumber(Format("{} of level {}", what, level), Halve(extent, level), Halve(extent, level));
        SkipUnusedLevels(cursor, mShape.levels);
        return extent;
    };
    mShape.width = readAxis("width", longest);
    mShape.height = readAxis("height", mShape.type == TextureType::Texture1D ? 1 : longest);
    if (mShape.type == TextureType::TextureCube)
        SkipUnusedLevels(cursor, 0);
    else
        mShape.depth = readAxis("depth", mShape.type == TextureType::Texture3D ? longest : 1);
}

std::size_t StoredTexture::ReadLevelSizes(Cursor& cursor)
{
    const StoredFormat& stored = gTexelFormats[mFormat];
    const std::uint32_t side = GetInfo(stored.format).blockSide;
    std::size_t total = 0;
    for (std::uint32_t level = 0; level < mShape.levels; ++level)
    {
        const std::size_t offset = cursor.GetOffset();
        std::size_t bytes = stored.GetUnitBytes() * Halve(mShape.depth, level);
        for (const std::uint32_t extent : {Halve(mShape.width, level), Halve(mShape.height, level)})
        {
            if (extent > side && extent % side != 0)
                cursor.Fail(offset, Format("level {} has a side of {}, and no blocks for its edge", level, extent));
            bytes *= std::max(extent / side, 1U);
        }
        if (const std::uint32_t stated = cursor.ReadNumber("size of a level"); stated != bytes)
            cursor.Fail(offset, Format("level {} is said to take {} bytes, and needs {}", level, stated, bytes));
        mLevelBytes.push_back(bytes);
        total += bytes;
    }
    SkipUnusedLevels(cursor, mShape.levels);
    return total;
}

TexturePtr StoredTexture::Convert(const TextureLoadOptions& options) const
{
    return mStart.Blame(mStart.GetOffset(), [&] {
        const StoredFormat& stored = gTexelFormats[mFormat];
        TextureBuilder builder({mTexels, "Wild Magic"}, mShape, stored, options);
        std::span<const std::byte> rest = mTexels;
        for (std::uint32_t layer = 0; layer < mShape.layers; ++layer)
        {
            for (std::uint32_t level = 0; level < mShape.levels; ++level)
            {
                const std::span<const std::byte> image = rest.first(mLevelBytes[level]);
                rest = rest.subspan(image.size());
                if (mShape.type == TextureType::TextureCube) // every API lays a face out alike
                    builder.Fill({level, layer}, image);
                else
                    builder.Fill({level, layer}, FlipRows(stored.format, image, Halve(mShape.height, level),
                                                          Halve(mShape.depth, level)));
            }
        }
        return builder.Finish();
    });
}

std::vector<std::string> StoredTexture::ListLosses() const
{
    std::vector<std::string> losses;
    if (GetInfo(gTexelFormats[mFormat].format).depth)
        losses.emplace_back("the stencil values are dropped");
    if (mHasUserFields)
        losses.emplace_back("the texture's user fields are dropped");
    return losses;
}

bool IsTexture(std::span<const std::byte> bytes, std::string_view name)
{
    // The third byte of a TGA, the other kind with no signature, is never 0.
    if (ToLowerAscii(name).ends_with(".wmtf") && (bytes.size() < 3 || bytes[2] == std::byte{}))
        return true;
    constexpr std::array<std::array<std::uint32_t, 2>, 5> ranges{
        {{1, gFormatCount}, {0, 3}, {0, gLastUsage}, {1, gLevelSlots}, {1, 3}}};
    for (std::size_t i = 0; i < std::min(ranges.size(), bytes.size() / 4); ++i)
    {
        if (const auto number = GetElement<std::uint32_t>(bytes, i); number < ranges[i][0] || number > ranges[i][1])
            return false;
    }
    return bytes.size() >= 4;
}

TexturePtr ReadTexture(std::span<const std::byte> bytes, std::string_view name, const TextureLoadOptions& options)
{
    Cursor cursor(bytes, "texture");
    const StoredTexture stored(cursor);
    TexturePtr texture = stored.Convert(options);
    const ImageFile file(bytes, "Wild Magic", name);
    for (const std::string& loss : stored.ListLosses())
        file.Warn(loss);
    if (!cursor.GetRest().empty())
        file.Warn(
            Format("offset {}: {} bytes after the texels are ignored", cursor.GetOffset(), cursor.GetRest().size()));
    return texture;
}
} // namespace wm::wm5
