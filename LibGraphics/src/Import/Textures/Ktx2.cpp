// Khronos's second texture file, which describes its texels as Vulkan does.
#include "Import/Textures/Readers.h"
#include "Import/Textures/Writers.h"

#include "Import/Textures/DataFormatDescriptor.h"
#include "Import/Textures/KtxKeys.h"
#include "Import/Textures/StbReader.h"
#include "Import/Textures/TextureBuilder.h"
#include <Wildmere/Core/Memory/Bytes.h>

#include <algorithm>
#include <numeric>

#if defined(WILDMERE_WITH_ZSTD)
#include <zstd.h>
#endif

namespace wm::ktx2
{
namespace
{
using enum TextureFormat;

constexpr std::array<std::uint8_t, 12> gSignature{0xAB, 'K', 'T', 'X', ' ', '2', '0', 0xBB, '\r', '\n', 0x1A, '\n'};

/// A compression of each level as a whole.
enum class Supercompression : std::uint32_t
{
    Absent,
    BasisLz,
    Zstandard,
    Zlib
};

struct Header
{
    std::array<std::uint8_t, 12> signature = gSignature;
    std::uint32_t format = 0, typeBytes = 1;
    std::uint32_t width = 0, height = 0, depth = 0, arrayLength = 0, faces = 1, levels = 1;
    Supercompression supercompression = Supercompression::Absent;
    std::uint32_t descriptorOffset = 0, descriptorBytes = 0, metadataOffset = 0, metadataBytes = 0;
    std::uint64_t codebookOffset = 0, codebookBytes = 0;
};
static_assert(sizeof(Header) == 80);

/// One for each level follows the header.
struct Level
{
    std::uint64_t offset = 0, bytes = 0, expandedBytes = 0;
};

// clang-format off
constexpr auto gVulkanFormats = std::to_array<NumberedFormat>({
    {2, BitFields("a4b4g4r4")}, {3, BitFields("a4r4g4b4")}, {4, BitFields("b5g6r5")}, {5, BitFields("r5g6b5")},
    {6, BitFields("a1b5g5r5")}, {7, BitFields("a1r5g5b5")}, {8, BitFields("b5g5r5a1")},
    {9, {R8}}, {16, {RG8}}, {23, {RGB8}}, {37, {RGBA8}}, {51, {RGBA8}},
    {15, BitFields("l8", RGBA8Srgb)}, {22, BitFields("r8g8", RGBA8Srgb)},
    {29, {RGB8Srgb}}, {43, {RGBA8Srgb}}, {57, {RGBA8Srgb}},
    {30, BitFields("b8g8r8")}, {36, BitFields("b8g8r8", RGBA8Srgb)},
    {44, BitFields("b8g8r8a8")}, {50, BitFields("b8g8r8a8", RGBA8Srgb)},
    {10, SignedFields("r8", R16F)}, {17, SignedFields("r8g8", RG16F)},
    {24, SignedFields("r8g8b8", RGBA16F)}, {38, SignedFields("r8g8b8a8", RGBA16F)},
    {58, BitFields("b10g10r10a2", RGB10A2)}, {64, {RGB10A2}},
    {70, {R16}}, {77, {RG16}}, {84, BitFields("r16g16b16", RGBA16)}, {91, {RGBA16}},
    {71, SignedFields("r16", R32F)}, {78, SignedFields("r16g16", RG32F)}, {92, SignedFields("r16g16b16a16", RGBA32F)},
    {76, {R16F}}, {83, {RG16F}}, {90, gStoredRgb16F}, {97, {RGBA16F}},
    {100, {R32F}}, {103, {RG32F}}, {106, gStoredRgb32F}, {109, {RGBA32F}},
    {122, {RG11B10F}}, {123, gStoredRgb9E5}, {124, {Depth16}}, {125, BitFields("r24x8", Depth32F)}, {126, {Depth32F}},
    {131, {BC1, TexelCoding::OpaqueBlocks}}, {132, {BC1Srgb, TexelCoding::OpaqueBlocks}},
    {133, {BC1}}, {134, {BC1Srgb}}, {135, {BC2}}, {136, {BC2Srgb}}, {137, {BC3}}, {138, {BC3Srgb}},
    {139, {BC4}}, {140, {BC4, TexelCoding::SignedBlocks}}, {141, {BC5}}, {142, {BC5, TexelCoding::SignedBlocks}},
    {143, {BC6H}}, {144, {BC6H, TexelCoding::SignedBlocks}}, {145, {BC7}}, {146, {BC7Srgb}},
});

constexpr auto gUnreadVulkanFormats = std::to_array<UnreadFormats>({
    {0, 0, "Basis Universal compression, ETC1S or UASTC"}, {11, 121, "integer, signed or 64-bit texels"},
    {127, 130, "a stencil"}, {147, 156, "ETC2 or EAC compression"}, {157, 184, "ASTC compression"},
    {1000054000, 1000054007, "PVRTC compression"}, {1000066000, 1000066013, "ASTC compression"},
    {1000288000, 1000288029, "ASTC compression"},
});
// clang-format on

/// The most bytes that one can stand for. Throws Error for a scheme that is not read.
double GetExpansion(const ImageFile& file, Supercompression scheme)
{
    if (scheme == Supercompression::Absent)
        return 1.0;
    if (scheme == Supercompression::Zlib)
        return 1032.0;
    if (scheme != Supercompression::Zstandard)
        file.FailUnsupported(Format("the supercompression scheme {}", scheme));
#if defined(WILDMERE_WITH_ZSTD)
    return 32768.0; // four bytes can fill a block of 128 KiB
#else
    throw Error("the KTX2 image is compressed with Zstandard, and this build has WILDMERE_ZSTD off");
#endif
}

/// Whether `stream` is whole, and fills `bytes` exactly.
bool Expand([[maybe_unused]] Supercompression scheme, std::span<const std::byte> stream, std::span<std::byte> bytes)
{
#if defined(WILDMERE_WITH_ZSTD)
    if (scheme == Supercompression::Zstandard)
        return ZSTD_decompress(bytes.data(), bytes.size(), stream.data(), stream.size()) == bytes.size();
#endif
    return Inflate(stream, bytes);
}

Header DescribeTexture(const Texture& texture)
{
    using enum TextureType;
    const TextureShape shape = GetShape(texture);
    const TextureFormat format = texture.GetFormat();
    const TextureFormatInfo& info = GetInfo(format);
    const std::uint32_t faces = shape.type == TextureCube || shape.type == TextureCubeArray ? 6 : 1;
    const std::uint32_t numbers = format == RGB10A2 || format == RG11B10F ? 1U : info.channels;
    return {.format = FindFormatNumber(format, gVulkanFormats),
            .typeBytes = info.blockSide > 1 ? 1 : info.blockBytes / numbers,
            .width = shape.width,
            .height = shape.type == Texture1D ? 0 : shape.height,
            .depth = shape.type == Texture3D ? shape.depth : 0,
            .arrayLength = shape.type == Texture2DArray || shape.type == TextureCubeArray ? shape.layers / faces : 0,
            .faces = faces,
            .levels = shape.levels};
}
} // namespace
} // namespace wm::ktx2

namespace wm
{
TexturePtr ReadKtx2(const ImageFile& file, const TextureLoadOptions& options)
{
    const auto header = file.Read<ktx2::Header>(0);
    if (header.signature != ktx2::gSignature)
        file.FailMalformed("its signature is damaged");
    const StoredFormat stored = FindStoredFormat(file, header.format, ktx2::gVulkanFormats, ktx2::gUnreadVulkanFormats);
    const TextureShape shape = ShapeFromCounts(file, {header.width, header.height, header.depth}, header.arrayLength,
                                               header.faces, header.levels);
    TextureBuilder builder(file, shape, stored, options, ktx2::GetExpansion(file, header.supercompression));

    std::vector<std::byte> expanded;
    for (std::uint32_t level = 0; level < shape.levels; ++level)
    {
        const auto entry = file.Read<ktx2::Level>(sizeof header + level * sizeof(ktx2::Level));
        const std::size_t imageBytes = builder.CountStoredBytes(level);
        std::span<const std::byte> images = file.Take(entry.offset, entry.bytes);
        if (header.supercompression != ktx2::Supercompression::Absent)
        {
            expanded.resize(imageBytes * shape.layers);
            if (!ktx2::Expand(header.supercompression, images, expanded))
                file.FailMalformed(Format("level {} does not decompress to its {} bytes", level, expanded.size()));
            images = expanded;
        }
        if (images.size() < imageBytes * shape.layers)
            file.FailMalformed(
                Format("level {} has {} bytes, and needs {}", level, images.size(), imageBytes * shape.layers));
        for (std::uint32_t layer = 0; layer < shape.layers; ++layer)
            builder.Fill({level, layer}, images.subspan(layer * imageBytes, imageBytes));
    }
    return builder.Finish(ReadKtxKeys(file, header.metadataOffset, header.metadataBytes, false));
}

std::vector<std::byte> WriteKtx2(const Texture& texture)
{
    ktx2::Header header = ktx2::DescribeTexture(texture);
    const std::vector<std::uint32_t> descriptor = MakeDataFormatDescriptor(texture.GetFormat());
    std::vector<ktx2::Level> levels(header.levels);
    header.descriptorOffset = static_cast<std::uint32_t>(sizeof header + std::span(levels).size_bytes());
    header.descriptorBytes = descriptor.front();

    // The smallest level comes first.
    const auto alignment = std::lcm<std::size_t, std::size_t>(GetInfo(texture.GetFormat()).blockBytes, 4);
    std::size_t size = header.descriptorOffset + header.descriptorBytes;
    for (std::uint32_t level = header.levels; level-- > 0;)
    {
        const std::size_t bytes = texture.GetRange({level}).size * texture.GetLayerCount();
        levels[level] = {(size + alignment - 1) / alignment * alignment, bytes, bytes};
        size = levels[level].offset + bytes;
    }

    std::vector<std::byte> file(size);
    std::byte* end = detail::CopyBytes(std::as_bytes(std::span(&header, 1)), file.data());
    end = detail::CopyBytes(std::as_bytes(std::span(levels)), end);
    detail::CopyBytes(std::as_bytes(std::span(descriptor)), end);
    for (std::uint32_t level = 0; level < header.levels; ++level)
        detail::CopyBytes(texture.GetData().subspan(texture.GetRange({level}).offset, levels[level].bytes),
                          &file[levels[level].offset]);
    return file;
}
} // namespace wm
