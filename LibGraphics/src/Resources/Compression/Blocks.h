#pragma once

#include <Wildmere/Graphics/Resources/TextureFormat.h>

#include <cstddef>
#include <span>

/// Block compression, BC1 to BC7. Texels are in the format that GetUncompressedFormat gives.
namespace wm::bc
{
/// In texels. The last blocks may reach beyond it.
struct Size
{
    std::size_t width = 0;
    std::size_t height = 0;
};

/// BC4, BC5 and BC6H have signed forms, which only files hold. They decode to half floats.
enum class Sign : std::uint8_t
{
    Unsigned,
    Signed
};

void DecodeImage(TextureFormat format, Size size, std::span<const std::byte> blocks, std::span<std::byte> texels,
                 Sign sign = Sign::Unsigned);
void EncodeImage(TextureFormat format, Size size, std::span<const std::byte> texels, std::span<std::byte> blocks);
} // namespace wm::bc
