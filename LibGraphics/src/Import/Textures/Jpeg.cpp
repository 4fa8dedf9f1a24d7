#include "Import/Textures/Readers.h"

#include "Import/Textures/StbReader.h"

#include <algorithm>

namespace wm
{
namespace
{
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
} // namespace

TexturePtr ReadJpeg(const ImageFile& file, const TextureLoadOptions& options)
{
    constexpr std::uint8_t huffmanTables = 0xC4;
    constexpr std::uint8_t endOfImage = 0xD9;
    for (std::size_t offset = 2; (offset = file.GetText().find('\xFF', offset)) != std::string_view::npos;)
    {
        const auto marker = file.Read<std::uint8_t>(++offset);
        if (marker == endOfImage)
            break;
        // An escaped byte of a scan, padding and a restart have no segment.
        if (marker == 0 || marker == 0xFF || (marker >= 0xD0 && marker <= 0xD7))
            continue;
        const auto length = std::max<std::size_t>(file.Read<std::uint16_t, Endian::big>(offset + 1), 2);
        if (marker == huffmanTables)
            CheckHuffmanTables(file.TakeText(offset + 3, length - 2));
        offset += 1 + length;
    }
    return ReadWithStb(file, options, 2048); // one bit for a block of 8x8, subsampled by 4
}
} // namespace wm
