#include <Wildmere/Graphics/Resources/TextureFormat.h>

#include <array>

namespace wm
{
namespace
{
constexpr auto gTextureFormats = std::to_array<TextureFormatInfo>({
    // name, blockBytes, blockSide, channels, srgb, depth, stencil
    {"R8", 1, 1, 1, false, false, false},       {"RG8", 2, 1, 2, false, false, false},
    {"RGB8", 3, 1, 3, false, false, false},     {"RGB8Srgb", 3, 1, 3, true, false, false},
    {"RGBA8", 4, 1, 4, false, false, false},    {"RGBA8Srgb", 4, 1, 4, true, false, false},
    {"R16", 2, 1, 1, false, false, false},      {"RG16", 4, 1, 2, false, false, false},
    {"RGBA16", 8, 1, 4, false, false, false},   {"R16F", 2, 1, 1, false, false, false},
    {"RG16F", 4, 1, 2, false, false, false},    {"RGBA16F", 8, 1, 4, false, false, false},
    {"R32F", 4, 1, 1, false, false, false},     {"RG32F", 8, 1, 2, false, false, false},
    {"RGBA32F", 16, 1, 4, false, false, false}, {"RGB10A2", 4, 1, 4, false, false, false},
    {"RG11B10F", 4, 1, 3, false, false, false}, {"Depth16", 2, 1, 1, false, true, false},
    {"Depth32F", 4, 1, 1, false, true, false},  {"Depth32FStencil8", 4, 1, 1, false, true, true},
    {"BC1", 8, 4, 4, false, false, false},      {"BC1Srgb", 8, 4, 4, true, false, false},
    {"BC2", 16, 4, 4, false, false, false},     {"BC2Srgb", 16, 4, 4, true, false, false},
    {"BC3", 16, 4, 4, false, false, false},     {"BC3Srgb", 16, 4, 4, true, false, false},
    {"BC4", 8, 4, 1, false, false, false},      {"BC5", 16, 4, 2, false, false, false},
    {"BC6H", 16, 4, 3, false, false, false},    {"BC7", 16, 4, 4, false, false, false},
    {"BC7Srgb", 16, 4, 4, true, false, false},
});
static_assert(gTextureFormats.size() == static_cast<std::size_t>(TextureFormat::BC7Srgb) + 1);
} // namespace

const TextureFormatInfo& GetInfo(TextureFormat format) noexcept
{
    return gTextureFormats[static_cast<std::size_t>(format)];
}
} // namespace wm
