#include "Import/ImageFile.h"

#include <Wildmere/Core/Diagnostics/Error.h>

#include <algorithm>
#include <array>

namespace wm
{
namespace
{
using namespace std::string_view_literals;

/// Signatures of kinds that are recognised only to say that they are not read.
constexpr auto gUnreadImageKinds = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"DDS ", "DDS"},
    {"\xABKTX 11", "KTX"},
    {"\xABKTX 20", "KTX2"},
    {"RIFF", "WebP"},
    {"GIF8", "GIF"},
    {"8BPS", "Photoshop"},
    {"II*\0"sv, "TIFF"},
    {"MM\0*"sv, "TIFF"},
    {"v/1\x01", "OpenEXR"},
});

std::string_view TakeImageBytes(std::string_view file, std::size_t offset, std::size_t count)
{
    if (offset > file.size() || count > file.size() - offset)
        throw Error("the image is cut short: it ends after {} bytes", file.size());
    return file.substr(offset, count);
}

std::uint32_t ReadBigEndian(std::string_view bytes) noexcept
{
    std::uint32_t value = 0;
    for (const char byte : bytes)
        value = value << 8U | static_cast<std::uint8_t>(byte);
    return value;
}

std::uint32_t ReadImageField(std::string_view file, std::size_t offset, std::size_t count)
{
    const std::string_view bytes = TakeImageBytes(file, offset, count);
    return ReadBigEndian(std::string(bytes.rbegin(), bytes.rend()));
}

std::uint32_t ComputePngChecksum(std::string_view bytes) noexcept
{
    static constexpr auto remainders = [] {
        std::array<std::uint32_t, 256> table{};
        for (std::uint32_t byte = 0; byte < table.size(); ++byte)
        {
            table[byte] = byte;
            for (int bit = 0; bit < 8; ++bit)
                table[byte] = table[byte] >> 1U ^ ((table[byte] & 1U) != 0 ? 0xEDB88320U : 0U);
        }
        return table;
    }();
    std::uint32_t sum = UINT32_MAX;
    for (const char byte : bytes)
        sum = remainders[(sum ^ static_cast<std::uint8_t>(byte)) & 0xFFU] ^ sum >> 8U;
    return ~sum;
}

/// Only chunks that decide the texels must be intact, as in browsers.
ImageKind InspectPng(std::string_view file)
{
    std::string_view type;
    for (std::size_t offset = 8; type != "IEND";)
    {
        const std::size_t length = ReadBigEndian(TakeImageBytes(file, offset, 4));
        const std::string_view chunk = TakeImageBytes(file, offset + 4, 4 + length);
        const std::uint32_t checksum = ReadBigEndian(TakeImageBytes(file, offset + 8 + length, 4));
        type = chunk.substr(0, 4);
        const bool matters = type == "IHDR" || type == "PLTE" || type == "tRNS" || type == "IDAT";
        if (matters && checksum != ComputePngChecksum(chunk))
            throw Error("the PNG image is damaged: the {} chunk at byte {} fails its checksum", type, offset);
        offset += 12 + length;
    }
    return {"PNG", std::size_t{8} * 1032}; // one bit a texel, at deflate's best
}

/// stb_image 2.27 writes past a table that claims more than 256 codes.
void CheckHuffmanTables(std::string_view tables)
{
    constexpr std::size_t headerBytes = 17; // its kind, and the number of codes of each length
    while (!tables.empty())
    {
        std::size_t codes = 0;
        for (const char count : tables.substr(1, headerBytes - 1))
            codes += static_cast<std::uint8_t>(count);
        if (codes > 256 || headerBytes + codes > tables.size())
            throw Error("the JPEG image is malformed: a Huffman table cannot have {} codes", codes);
        tables.remove_prefix(headerBytes + codes);
    }
}

ImageKind InspectJpeg(std::string_view file)
{
    constexpr std::uint32_t huffmanTables = 0xC4;
    constexpr std::uint32_t endOfImage = 0xD9;
    for (std::size_t offset = 2; (offset = file.find('\xFF', offset)) != std::string_view::npos;)
    {
        const std::uint32_t marker = ReadImageField(file, ++offset, 1);
        if (marker == endOfImage)
            break;
        // An escaped byte of a scan, padding and a restart have no segment.
        if (marker == 0 || marker == 0xFF || (marker >= 0xD0 && marker <= 0xD7))
            continue;
        const std::size_t length = std::max(ReadBigEndian(TakeImageBytes(file, offset + 1, 2)), 2U);
        if (marker == huffmanTables)
            CheckHuffmanTables(TakeImageBytes(file, offset + 3, length - 2));
        offset += 1 + length;
    }
    return {"JPEG", 2048}; // one bit for a block of 8x8, subsampled by 4
}

ImageKind InspectBmp(std::string_view file)
{
    constexpr std::uint32_t os2HeaderBytes = 12;
    const std::uint64_t headerBytes = ReadImageField(file, 14, 4);
    if (headerBytes == os2HeaderBytes)
        throw Error("OS/2 BMP images are not read; save it as PNG");
    const std::uint32_t compression = ReadImageField(file, 30, 4);
    if (compression != 0 && compression != 3) // 3 only gives the channels' masks
        throw Error("compressed BMP images are not read; save it as PNG");
    if (ReadImageField(file, 22, 4) == 0x80000000U)
        throw Error("the BMP image is malformed: its height is out of range");
    const std::uint64_t firstTexel = ReadImageField(file, 10, 4);
    if (firstTexel < 14 + headerBytes)
        throw Error("the BMP image is malformed: its texels start inside its header");
    if (compression == 0 && ReadImageField(file, 28, 2) > 8 && firstTexel > 14 + headerBytes)
        throw Error("true-colour BMP images with a palette or a gap are not read; save it as PNG");
    return {"BMP", 8};
}

/// The header ends with an empty line, and then the line that gives the size.
ImageKind InspectHdr(std::string_view file)
{
    if (file.substr(0, file.find('\n')).ends_with('\r'))
        throw Error("the HDR image is damaged: its line ends were converted, as if it were text");
    const std::size_t emptyLine = file.find("\n\n");
    if (emptyLine == std::string_view::npos || file.find('\n', emptyLine + 2) == std::string_view::npos)
        throw Error("the HDR image is cut short: it ends in its header");
    return {"HDR", 16};
}

/// TGA has no signature, so the header's fields must make sense.
bool IsTga(std::string_view file)
{
    if (file.size() < 3)
        return false;
    const std::uint32_t imageType = ReadImageField(file, 2, 1) & ~8U; // 8 adds run lengths
    return ReadImageField(file, 1, 1) <= 1 && imageType >= 1 && imageType <= 3;
}
} // namespace

ImageKind InspectImage(std::span<const std::byte> file)
{
    const std::string_view text(reinterpret_cast<const char*>(file.data()), file.size());
    if (text.empty())
        throw Error("the file is empty");
    if (text.starts_with("\x89PNG"))
        return InspectPng(text);
    if (text.starts_with("\xFF\xD8"))
        return InspectJpeg(text);
    if (text.starts_with("BM"))
        return InspectBmp(text);
    if (text.starts_with("#?"))
        return InspectHdr(text);
    if (IsTga(text))
        return {"TGA", 64, (ReadImageField(text, 17, 1) & 0x10U) != 0};
    for (const auto& [signature, name] : gUnreadImageKinds)
    {
        if (text.starts_with(signature))
            throw Error("{} images are not read; save it as PNG, JPEG, TGA, BMP or HDR", name);
    }
    throw Error("not a PNG, JPEG, TGA, BMP or HDR image");
}
} // namespace wm
