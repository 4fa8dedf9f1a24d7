#include "Import/Textures/Readers.h"

#include "Import/Textures/StbReader.h"

namespace wm
{
namespace
{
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
} // namespace

TexturePtr ReadPng(const ImageFile& file, const TextureLoadOptions& options)
{
    // Only chunks that decide the texels must be intact, as in browsers.
    std::string_view type;
    for (std::uint64_t offset = 8; type != "IEND";)
    {
        const std::uint64_t length = file.Read<std::uint32_t, Endian::big>(offset);
        const std::string_view chunk = file.TakeText(offset + 4, 4 + length);
        const auto checksum = file.Read<std::uint32_t, Endian::big>(offset + 8 + length);
        type = chunk.substr(0, 4);
        const bool matters = type == "IHDR" || type == "PLTE" || type == "tRNS" || type == "IDAT";
        if (matters && checksum != ComputePngChecksum(chunk))
            throw Error("the PNG image is damaged: the {} chunk at byte {} fails its checksum", type, offset);
        offset += 12 + length;
    }
    return ReadWithStb(file, options, 8 * 1032); // one bit a texel, at deflate's best
}
} // namespace wm
