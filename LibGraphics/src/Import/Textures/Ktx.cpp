// Khronos's first texture file, which describes its texels as OpenGL does.
#include "Import/Textures/Readers.h"

#include "Import/Textures/KtxKeys.h"
#include "Import/Textures/TextureBuilder.h"

#include <algorithm>

namespace wm::ktx
{
namespace
{
using enum TextureFormat;

constexpr std::string_view gSignature = "\xABKTX 11\xBB\r\n\x1A\n";
constexpr std::uint32_t gByteOrderMark = 0x04030201;

struct Header
{
    std::uint32_t byteOrder, type, typeBytes, layout, internalFormat, baseFormat;
    std::uint32_t width, height, depth, arrayLength, faces, levels, metadataBytes;
};

// OpenGL's layouts.
constexpr std::uint32_t gDepth = 0x1902, gRed = 0x1903, gAlpha = 0x1906, gRgb = 0x1907, gRgba = 0x1908;
constexpr std::uint32_t gGrey = 0x1909, gGreyAlpha = 0x190A, gBgr = 0x80E0, gBgra = 0x80E1, gRg = 0x8227;
constexpr std::uint32_t gSrgb = 0x8C40, gSrgbAlpha = 0x8C42; // of OpenGL ES 2
// Its types, shifted to share a number with a layout.
constexpr std::uint32_t gSignedBytes = 0x1400'0000, gBytes = 0x1401'0000, gShorts = 0x1403'0000;
constexpr std::uint32_t gFloats = 0x1406'0000, gHalves = 0x140B'0000;
constexpr std::uint32_t gPacked4444 = 0x8033'0000, gPacked5551 = 0x8034'0000, gPacked565 = 0x8363'0000;
constexpr std::uint32_t gPacked8888 = 0x8367'0000, gPacked1010102 = 0x8368'0000;
constexpr std::uint32_t gPacked111110 = 0x8C3B'0000, gPacked9995 = 0x8C3E'0000;

// clang-format off
constexpr auto gPlainFormats = std::to_array<NumberedFormat>({
    {gBytes | gRed, {R8}}, {gBytes | gRg, {RG8}}, {gBytes | gRgb, {RGB8}}, {gBytes | gRgba, {RGBA8}},
    {gBytes | gSrgb, {RGB8Srgb}}, {gBytes | gSrgbAlpha, {RGBA8Srgb}},
    {gBytes | gBgr, BitFields("b8g8r8")}, {gBytes | gBgra, BitFields("b8g8r8a8")},
    {gBytes | gGrey, BitFields("l8")}, {gBytes | gGreyAlpha, BitFields("l8a8")}, {gBytes | gAlpha, BitFields("a8")},
    {gSignedBytes | gRed, SignedFields("r8", R16F)}, {gSignedBytes | gRg, SignedFields("r8g8", RG16F)},
    {gSignedBytes | gRgb, SignedFields("r8g8b8", RGBA16F)}, {gSignedBytes | gRgba, SignedFields("r8g8b8a8", RGBA16F)},
    {gShorts | gRed, {R16}}, {gShorts | gRg, {RG16}}, {gShorts | gRgba, {RGBA16}},
    {gShorts | gRgb, BitFields("r16g16b16", RGBA16)}, {gShorts | gGrey, BitFields("l16", RGBA16)},
    {gHalves | gRed, {R16F}}, {gHalves | gRg, {RG16F}}, {gHalves | gRgb, gStoredRgb16F}, {gHalves | gRgba, {RGBA16F}},
    {gFloats | gRed, {R32F}}, {gFloats | gRg, {RG32F}}, {gFloats | gRgb, gStoredRgb32F}, {gFloats | gRgba, {RGBA32F}},
    {gShorts | gDepth, {Depth16}}, {gFloats | gDepth, {Depth32F}},
    {gPacked4444 | gRgba, BitFields("a4b4g4r4")}, {gPacked5551 | gRgba, BitFields("a1b5g5r5")},
    {gPacked565 | gRgb, BitFields("b5g6r5")}, {gPacked8888 | gRgba, {RGBA8}}, {gPacked8888 | gBgra, BitFields("b8g8r8a8")},
    {gPacked1010102 | gRgba, {RGB10A2}}, {gPacked111110 | gRgb, {RG11B10F}}, {gPacked9995 | gRgb, gStoredRgb9E5},
});

/// By internal format.
constexpr auto gCompressedFormats = std::to_array<NumberedFormat>({
    {0x83F0, {BC1, TexelCoding::OpaqueBlocks}}, {0x83F1, {BC1}}, {0x83F2, {BC2}}, {0x83F3, {BC3}},
    {0x8C4C, {BC1Srgb, TexelCoding::OpaqueBlocks}}, {0x8C4D, {BC1Srgb}}, {0x8C4E, {BC2Srgb}}, {0x8C4F, {BC3Srgb}},
    {0x8DBB, {BC4}}, {0x8DBC, {BC4, TexelCoding::SignedBlocks}},
    {0x8DBD, {BC5}}, {0x8DBE, {BC5, TexelCoding::SignedBlocks}},
    {0x8E8C, {BC7}}, {0x8E8D, {BC7Srgb}}, {0x8E8E, {BC6H, TexelCoding::SignedBlocks}}, {0x8E8F, {BC6H}},
});

constexpr auto gUnreadFormats = std::to_array<UnreadFormats>({
    {0x8D64, 0x8D64, "ETC1 compression"}, {0x9270, 0x9279, "ETC2 or EAC compression"},
    {0x93B0, 0x93E9, "ASTC compression"}, {0x8B90, 0x8B99, "a palette"},
    {0x8C00, 0x8C03, "PVRTC compression"}, {0x8A54, 0x8A57, "PVRTC compression"}, {0x9137, 0x9138, "PVRTC compression"},
    {0x8C92, 0x8C93, "ATC compression"}, {0x87EE, 0x87EE, "ATC compression"},
    {0x8231, 0x823C, "integer texels"}, {0x8D70, 0x8D8F, "integer texels"},
});
// clang-format on

StoredFormat FindFormat(const ImageFile& file, const Header& header)
{
    const std::span plain = gPlainFormats;
    const auto found = std::ranges::find(plain, header.type << 16U | header.layout, &NumberedFormat::number);
    if (found == plain.end())
        return FindStoredFormat(file, header.internalFormat, gCompressedFormats, gUnreadFormats);
    constexpr std::uint32_t firstSrgb = 0x8C40;
    constexpr std::uint32_t lastSrgb = 0x8C47;
    StoredFormat stored = found->stored;
    if (header.internalFormat >= firstSrgb && header.internalFormat <= lastSrgb)
        stored.format = Relabel(stored.format, ColorSpace::Srgb);
    return stored;
}

/// The fields are in the writer's byte order, which `byteOrder` still tells afterwards.
Header ReadHeader(const ImageFile& file)
{
    if (file.TakeText(0, gSignature.size()) != gSignature)
        file.FailMalformed("its signature is damaged");
    auto words = file.Read<std::array<std::uint32_t, sizeof(Header) / 4>>(gSignature.size());
    if (words[0] == SwapBytes(gByteOrderMark))
        std::transform(words.begin() + 1, words.end(), words.begin() + 1, SwapBytes<std::uint32_t>);
    else if (words[0] != gByteOrderMark)
        file.FailMalformed("it has no byte order");
    return std::bit_cast<Header>(words);
}

std::vector<std::byte> SwapEachNumber(std::span<const std::byte> bytes, std::size_t bytesEach)
{
    std::vector swapped(bytes.begin(), bytes.end());
    for (std::size_t first = 0; first + bytesEach <= swapped.size(); first += bytesEach)
        std::ranges::reverse(std::span(swapped).subspan(first, bytesEach));
    return swapped;
}
} // namespace
} // namespace wm::ktx

namespace wm
{
TexturePtr ReadKtx(const ImageFile& file, const TextureLoadOptions& options)
{
    const ktx::Header header = ktx::ReadHeader(file);
    const bool swapped = header.byteOrder != ktx::gByteOrderMark;
    const TextureShape shape = ShapeFromCounts(file, {header.width, header.height, header.depth}, header.arrayLength,
                                               header.faces, header.levels);
    TextureBuilder builder(file, shape, ktx::FindFormat(file, header), options);

    constexpr std::uint64_t keys = ktx::gSignature.size() + sizeof header;
    std::uint64_t offset = keys + header.metadataBytes;
    for (std::uint32_t level = 0; level < shape.levels; ++level)
    {
        const auto count = file.Read<std::uint32_t>(offset);
        const std::size_t declared = swapped ? SwapBytes(count) : count;
        offset += sizeof count;
        // A lone cube counts the bytes of one face, though some writers count all six.
        const std::size_t needed = builder.CountStoredBytes(level);
        const bool isOneFace = shape.type == TextureType::TextureCube && declared < 6 * needed;
        const std::size_t imageBytes = isOneFace ? declared : declared / shape.layers;
        if (imageBytes < needed)
            file.FailMalformed(Format("an image of level {} has {} bytes, and needs {}", level, imageBytes, needed));
        for (std::uint32_t layer = 0; layer < shape.layers; ++layer)
        {
            const std::span<const std::byte> image = file.Take(offset, imageBytes);
            if (swapped && header.typeBytes > 1)
                builder.Fill({level, layer}, ktx::SwapEachNumber(image, header.typeBytes));
            else
                builder.Fill({level, layer}, image);
            offset += imageBytes;
            if (isOneFace || layer + 1 == shape.layers)
                offset = (offset + 3) / 4 * 4;
        }
    }
    return builder.Finish(ReadKtxKeys(file, keys, header.metadataBytes, swapped));
}
} // namespace wm
