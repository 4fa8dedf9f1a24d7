// DirectDraw surfaces, with Direct3D 9's header or the extension of Direct3D 10.
#include "Import/Textures/Readers.h"
#include "Import/Textures/Writers.h"

#include "Import/Textures/TextureBuilder.h"
#include <Wildmere/Core/Memory/Bytes.h>
#include <Wildmere/Graphics/Resources/ConvertTexture.h>

#include <algorithm>

namespace wm::dds
{
namespace
{
using enum TextureFormat;

constexpr std::uint32_t FourLetters(std::string_view letters)
{
    return std::bit_cast<std::uint32_t>(std::array{letters[0], letters[1], letters[2], letters[3]});
}

struct PixelFormat
{
    static constexpr std::uint32_t msHasAlpha = 0x1 | 0x2;
    static constexpr std::uint32_t msHasCode = 0x4;
    static constexpr std::uint32_t msPalette = 0x8 | 0x20;
    static constexpr std::uint32_t msYuv = 0x200;
    static constexpr std::uint32_t msLuminance = 0x20000;
    static constexpr std::uint32_t msSigned = 0x80000;

    std::uint32_t structBytes = 32;
    std::uint32_t flags = 0;
    std::uint32_t code = 0;
    std::uint32_t bits = 0;
    std::array<std::uint32_t, 4> masks{};
};

struct Header
{
    // Of `flags`.
    static constexpr std::uint32_t msRequired = 0x1007;
    static constexpr std::uint32_t msHasPitch = 0x8;
    static constexpr std::uint32_t msHasLevels = 0x20000;
    static constexpr std::uint32_t msHasLinearSize = 0x80000;
    static constexpr std::uint32_t msHasDepth = 0x800000;
    // Of `caps`.
    static constexpr std::uint32_t msComplex = 0x8;
    static constexpr std::uint32_t msTexture = 0x1000;
    static constexpr std::uint32_t msMipmaps = 0x400000;
    // Of `layout`.
    static constexpr std::uint32_t msCube = 0x200;
    static constexpr std::uint32_t msAllFaces = 0xFC00;
    static constexpr std::uint32_t msVolume = 0x200000;

    std::uint32_t signature = FourLetters("DDS ");
    std::uint32_t structBytes = 124;
    std::uint32_t flags = 0;
    std::uint32_t height = 0;
    std::uint32_t width = 0;
    std::uint32_t pitchOrLinearSize = 0;
    std::uint32_t depth = 0;
    std::uint32_t levels = 0;
    std::array<std::uint32_t, 11> reserved{};
    PixelFormat pixels{};
    std::uint32_t caps = 0;
    std::uint32_t layout = 0;
    std::array<std::uint32_t, 3> unused{};
};
static_assert(sizeof(Header) == 128);

/// It follows the header if the pixel format's code is "DX10".
struct Extension
{
    static constexpr std::uint32_t msCube = 0x4;

    enum class Dimension : std::uint32_t
    {
        One = 2,
        Two,
        Three
    };

    std::uint32_t format = 0;
    Dimension dimension = Dimension::Two;
    std::uint32_t flags = 0;
    std::uint32_t arrayLength = 1; ///< Of cubes, if it has them.
    std::uint32_t alphaMode = 0;
};

/// The old codes have no colour space, so theirs is that of other images.
constexpr auto gCodedFormats = std::to_array<NumberedFormat>({
    {FourLetters("DXT1"), {BC1Srgb}},
    {FourLetters("DXT2"), {BC2Srgb}},
    {FourLetters("DXT3"), {BC2Srgb}},
    {FourLetters("DXT4"), {BC3Srgb}},
    {FourLetters("DXT5"), {BC3Srgb}},
    {FourLetters("ATI1"), {BC4}},
    {FourLetters("BC4U"), {BC4}},
    {FourLetters("BC4S"), {BC4, TexelCoding::SignedBlocks}},
    {FourLetters("ATI2"), {BC5}},
    {FourLetters("BC5U"), {BC5}},
    {FourLetters("BC5S"), {BC5, TexelCoding::SignedBlocks}},
    {36, {RGBA16}},
    {110, SignedFields("r16g16b16a16", RGBA32F)},
    {111, {R16F}},
    {112, {RG16F}},
    {113, {RGBA16F}},
    {114, {R32F}},
    {115, {RG32F}},
    {116, {RGBA32F}},
});

// clang-format off
constexpr auto gDxgiFormats = std::to_array<NumberedFormat>({
    {2, {RGBA32F}}, {6, gStoredRgb32F}, {16, {RG32F}}, {41, {R32F}},
    {10, {RGBA16F}}, {34, {RG16F}}, {54, {R16F}}, {26, {RG11B10F}}, {67, gStoredRgb9E5},
    {11, {RGBA16}}, {35, {RG16}}, {56, {R16}}, {24, {RGB10A2}},
    {28, {RGBA8}}, {29, {RGBA8Srgb}}, {49, {RG8}}, {61, {R8}}, {65, BitFields("a8")},
    {87, BitFields("b8g8r8a8")}, {91, BitFields("b8g8r8a8", RGBA8Srgb)},
    {88, BitFields("b8g8r8x8")}, {93, BitFields("b8g8r8x8", RGBA8Srgb)},
    {85, BitFields("b5g6r5")}, {86, BitFields("b5g5r5a1")}, {115, BitFields("b4g4r4a4")},
    {31, SignedFields("r8g8b8a8", RGBA16F)}, {51, SignedFields("r8g8", RG16F)}, {63, SignedFields("r8", R16F)},
    {13, SignedFields("r16g16b16a16", RGBA32F)}, {37, SignedFields("r16g16", RG32F)}, {58, SignedFields("r16", R32F)},
    {40, {Depth32F}}, {55, {Depth16}}, {45, BitFields("r24x8", Depth32F)},
    {71, {BC1}}, {72, {BC1Srgb}}, {74, {BC2}}, {75, {BC2Srgb}}, {77, {BC3}}, {78, {BC3Srgb}},
    {80, {BC4}}, {83, {BC5}}, {95, {BC6H}}, {98, {BC7}}, {99, {BC7Srgb}},
    {81, {BC4, TexelCoding::SignedBlocks}}, {84, {BC5, TexelCoding::SignedBlocks}},
    {96, {BC6H, TexelCoding::SignedBlocks}},
    // The typeless ones.
    {27, {RGBA8Srgb}}, {90, BitFields("b8g8r8a8", RGBA8Srgb)}, {92, BitFields("b8g8r8x8", RGBA8Srgb)},
    {70, {BC1Srgb}}, {73, {BC2Srgb}}, {76, {BC3Srgb}}, {79, {BC4}}, {82, {BC5}}, {94, {BC6H}}, {97, {BC7Srgb}},
});

constexpr auto gUnreadDxgiFormats = std::to_array<UnreadFormats>({
    {19, 22, "depth and stencil"}, {44, 47, "depth and stencil"}, {1, 64, "integer or typeless texels"},
    {68, 69, "video texels"}, {100, 114, "video texels"}, {133, 187, "ASTC compression"},
});
// clang-format on

StoredFormat FindMaskedFormat(const ImageFile& file, const PixelFormat& pixels)
{
    if ((pixels.flags & (PixelFormat::msPalette | PixelFormat::msYuv)) != 0)
        file.FailUnsupported((pixels.flags & PixelFormat::msYuv) != 0 ? "YUV texels" : "a palette");
    if (pixels.bits % 8 != 0 || pixels.bits == 0 || pixels.bits > 32)
        file.FailMalformed(Format("its texels have {} bits", pixels.bits));

    StoredFormat stored{RGBA8Srgb, TexelCoding::BitFields, pixels.bits / 8};
    const std::uint64_t allBits = (std::uint64_t{1} << pixels.bits) - 1;
    std::ranges::transform(pixels.masks, stored.masks.begin(), [&](std::uint32_t mask) { return mask & allBits; });
    auto& [red, green, blue, alpha] = stored.masks;
    if ((pixels.flags & PixelFormat::msSigned) != 0)
        return {RGBA32F, TexelCoding::SignedBitFields, stored.texelBytes, stored.masks};
    const bool hasAlpha = (pixels.flags & PixelFormat::msHasAlpha) != 0;
    if (!hasAlpha)
        alpha = 0;
    if ((pixels.flags & PixelFormat::msLuminance) != 0)
    {
        if (red == 0) // some writers give the masks of a 32-bit word
            return BitFields(pixels.bits == 16 && hasAlpha ? "l8a8" : "l8", RGBA8Srgb);
        green = blue = red;
    }
    if (std::ranges::any_of(stored.masks, [](std::uint64_t mask) { return std::popcount(mask) > 8; }))
        stored.format = RGBA16;
    return stored;
}

StoredFormat FindLegacyFormat(const ImageFile& file, const Header& header)
{
    const PixelFormat& pixels = header.pixels;
    if ((pixels.flags & PixelFormat::msLuminance) != 0 && pixels.bits > 16)
    {
        // Pillow 9 describes grey texels with the bits and the masks of colours.
        const StoredFormat grey = BitFields((pixels.flags & PixelFormat::msHasAlpha) != 0 ? "l8a8" : "l8", RGBA8Srgb);
        if (file.GetBytes().size() - sizeof header == grey.texelBytes * header.width * header.height)
            return grey;
    }
    if ((pixels.flags & PixelFormat::msHasCode) == 0)
        return FindMaskedFormat(file, pixels);
    const auto letters = std::bit_cast<std::array<char, 4>>(pixels.code);
    if (std::ranges::count(gCodedFormats, pixels.code, &NumberedFormat::number) == 0 &&
        std::ranges::all_of(letters, [](char letter) { return letter >= ' ' && letter <= '~'; }))
        file.FailUnsupported(Format("the format '{}'", std::string_view(letters.data(), letters.size())));
    return FindStoredFormat(file, pixels.code, gCodedFormats, {});
}

/// What an old header would have had for one.
Extension InferExtension(const ImageFile& file, const Header& header)
{
    const bool cube = (header.layout & Header::msCube) != 0;
    if (cube && (header.layout & Header::msAllFaces) != Header::msAllFaces)
        file.FailUnsupported("only some of a cube's faces");
    const bool volume = (header.layout & Header::msVolume) != 0 ||
                        ((header.flags & Header::msHasDepth) != 0 && header.depth > 1 && !cube);
    return {.dimension = volume ? Extension::Dimension::Three : Extension::Dimension::Two,
            .flags = cube ? Extension::msCube : 0};
}

TextureShape FindShape(const ImageFile& file, const Header& header, const Extension& extension)
{
    using enum Extension::Dimension;
    if (extension.dimension < One || extension.dimension > Three)
        file.FailMalformed(Format("its kind of resource is {}", extension.dimension));
    if (extension.dimension != One && header.height == 0)
        file.FailMalformed("its height is 0");
    return ShapeFromCounts(file,
                           {header.width, extension.dimension == One ? 0 : header.height,
                            extension.dimension == Three ? std::max(header.depth, 1U) : 0},
                           extension.arrayLength > 1 ? extension.arrayLength : 0,
                           (extension.flags & Extension::msCube) != 0 ? 6 : 1, header.levels);
}

std::pair<Header, Extension> DescribeTexture(const Texture& texture)
{
    const TextureShape shape = GetShape(texture);
    const bool compressed = GetInfo(texture.GetFormat()).blockSide > 1;
    const std::size_t pitch = compressed ? texture.GetRange({}).size : texture.GetRowBytes();
    Header header{.flags = Header::msRequired | Header::msHasLevels |
                           (compressed ? Header::msHasLinearSize : Header::msHasPitch),
                  .height = shape.height,
                  .width = shape.width,
                  .pitchOrLinearSize = static_cast<std::uint32_t>(pitch),
                  .levels = shape.levels,
                  .pixels = {.flags = PixelFormat::msHasCode, .code = FourLetters("DX10")},
                  .caps = Header::msTexture | (shape.levels > 1 ? Header::msComplex | Header::msMipmaps : 0)};
    Extension extension{.format = FindFormatNumber(texture.GetFormat(), gDxgiFormats), .arrayLength = shape.layers};
    if (shape.type == TextureType::Texture1D)
        extension.dimension = Extension::Dimension::One;
    else if (shape.type == TextureType::Texture3D)
    {
        header.flags |= Header::msHasDepth;
        header.depth = shape.depth;
        header.layout = Header::msVolume;
        extension.dimension = Extension::Dimension::Three;
    }
    else if (shape.type == TextureType::TextureCube || shape.type == TextureType::TextureCubeArray)
    {
        header.caps |= Header::msComplex;
        header.layout = Header::msCube | Header::msAllFaces;
        extension.flags = Extension::msCube;
        extension.arrayLength /= 6;
    }
    return {header, extension};
}
} // namespace
} // namespace wm::dds

namespace wm
{
TexturePtr ReadDds(const ImageFile& file, const TextureLoadOptions& options)
{
    const auto header = file.Read<dds::Header>(0);
    if (header.structBytes != dds::Header().structBytes)
        file.FailMalformed(Format("its header claims {} bytes", header.structBytes));
    const bool extended =
        (header.pixels.flags & dds::PixelFormat::msHasCode) != 0 && header.pixels.code == dds::FourLetters("DX10");
    const auto extension = extended ? file.Read<dds::Extension>(sizeof header) : dds::InferExtension(file, header);
    const StoredFormat stored =
        extended ? FindStoredFormat(file, extension.format, dds::gDxgiFormats, dds::gUnreadDxgiFormats)
                 : dds::FindLegacyFormat(file, header);
    const TextureShape shape = dds::FindShape(file, header, extension);

    TextureBuilder builder(file, shape, stored, options);
    std::size_t offset = sizeof header + (extended ? sizeof extension : 0);
    for (std::uint32_t layer = 0; layer < shape.layers; ++layer)
    {
        for (std::uint32_t level = 0; level < shape.levels; offset += builder.CountStoredBytes(level++))
            builder.Fill({level, layer}, file.Take(offset, builder.CountStoredBytes(level)));
    }
    return builder.Finish();
}

std::vector<std::byte> WriteDds(const Texture& texture)
{
    if (const TextureFormatInfo& info = GetInfo(texture.GetFormat()); info.blockBytes == 3) // DXGI has no such format
        return WriteDds(
            *ConvertTexture(texture, {.format = info.srgb ? TextureFormat::RGBA8Srgb : TextureFormat::RGBA8}));

    const auto [header, extension] = dds::DescribeTexture(texture);
    std::vector<std::byte> file(sizeof header + sizeof extension + texture.GetByteCount());
    std::byte* end = detail::CopyBytes(std::as_bytes(std::span(&header, 1)), file.data());
    end = detail::CopyBytes(std::as_bytes(std::span(&extension, 1)), end);
    for (std::uint32_t layer = 0; layer < texture.GetLayerCount(); ++layer)
    {
        for (std::uint32_t level = 0; level < texture.GetLevelCount(); ++level)
        {
            const ByteRange range = texture.GetRange({level, layer});
            end = detail::CopyBytes(texture.GetData().subspan(range.offset, range.size), end);
        }
    }
    return file;
}
} // namespace wm
