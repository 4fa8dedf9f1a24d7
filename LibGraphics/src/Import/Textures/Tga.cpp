#include "Import/Textures/Readers.h"

#include "Import/Textures/StbReader.h"

namespace wm
{
bool IsTga(const ImageFile& file)
{
    if (file.GetBytes().size() < 3)
        return false;
    const std::uint32_t imageType = file.Read<std::uint8_t>(2) & ~8U; // 8 adds run lengths
    return file.Read<std::uint8_t>(1) <= 1 && imageType >= 1 && imageType <= 3;
}

TexturePtr ReadTga(const ImageFile& file, const TextureLoadOptions& options)
{
    return ReadWithStb(file, options, {.texelsPerByte = 64, .rightToLeft = (file.Read<std::uint8_t>(17) & 0x10U) != 0});
}
} // namespace wm
