#include "Import/Textures/Readers.h"

namespace wm
{
bool IsWildMagicTexture(const ImageFile& file)
{
    struct Start
    {
        std::uint32_t format, type, usage, levels, dimensions;
    };
    if (file.GetBytes().size() < sizeof(Start))
        return false;
    const auto [format, type, usage, levels, dimensions] = file.Read<Start>(0);
    constexpr std::uint32_t cube = 3;
    return format >= 1 && format <= 22 && type <= cube && usage <= 4 && levels >= 1 && levels <= 16 &&
           dimensions == (type == cube ? 2 : type + 1);
}
} // namespace wm
