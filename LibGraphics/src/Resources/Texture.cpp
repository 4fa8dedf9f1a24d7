#include <Wildmere/Graphics/Resources/Texture.h>

#include "Resources/Compression/Blocks.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/ObjectSystems/Archive.h>
#include <Wildmere/Graphics/Resources/Color.h>
#include <Wildmere/Graphics/Resources/ConvertTexture.h>

#include <algorithm>

namespace wm
{
namespace
{
/// The sizes that OpenGL 4.5 and Direct3D 12 both promise.
struct TextureLimits
{
    std::string_view name;
    std::uint32_t width, height, depth, layers;
};

constexpr auto gTextureLimits = std::to_array<TextureLimits>({
    {"1D texture", 16384, 1, 1, 1},
    {"2D texture", 16384, 16384, 1, 1},
    {"3D texture", 2048, 2048, 2048, 1},
    {"cube texture", 16384, 16384, 1, 6},
    {"texture array", 16384, 16384, 1, 2048},
    {"cube array", 16384, 16384, 1, 2046},
});

/// Room for the largest 2D texture of floats, with its mipmaps.
constexpr std::uint64_t gMaxTextureBytes = std::uint64_t{8} << 30U;

std::uint32_t GetLevelExtent(std::uint32_t extent, std::uint32_t level) noexcept
{
    return level < 32 ? std::max(extent >> level, 1U) : 1;
}

std::size_t CountBlocks(std::uint32_t extent, std::uint32_t level, const TextureFormatInfo& info) noexcept
{
    return (GetLevelExtent(extent, level) + info.blockSide - 1) / info.blockSide;
}
} // namespace

Texture::Texture(const Shape& shape, const TextureOptions& options)
    : Texture(Check({shape.type, shape.format, shape.width, shape.height, shape.depth, shape.layers, options.levels,
                     options.renderable}),
              options.usage)
{
}

Texture::Texture(const Shape& checked, Usage usage)
    : Resource(CountBytesBefore(checked, checked.levels), usage,
               checked.renderable ? Contents::DeviceOnly : Contents::Zeros),
      mShape(checked)
{
}

Texture::Shape Texture::Check(Shape shape)
{
    using enum TextureType;
    if (shape.type > TextureCubeArray || shape.format > TextureFormat::BC7Srgb)
        throw Error("a texture has an unknown type ({}) or format ({})", shape.type, shape.format);

    const TextureLimits& limits = gTextureLimits[static_cast<std::size_t>(shape.type)];
    const auto checkExtent = [&](std::string_view what, std::uint32_t extent, std::uint32_t most) {
        if (extent == 0 || extent > most)
            throw Error("a {}'s {} must be from 1 to {}, not {}", limits.name, what, most, extent);
    };
    checkExtent("width", shape.width, limits.width);
    checkExtent("height", shape.height, limits.height);
    checkExtent("depth", shape.depth, limits.depth);
    checkExtent("count of layers", shape.layers, limits.layers);
    const bool cube = shape.type == TextureCube || shape.type == TextureCubeArray;
    if (cube && (shape.width != shape.height || shape.layers % 6 != 0))
        throw Error("a cube has 6 square faces, not {} of {}x{}", shape.layers, shape.width, shape.height);

    const auto allLevels = static_cast<std::uint32_t>(std::bit_width(shape.width | shape.height | shape.depth));
    if (shape.levels == gAllLevels)
        shape.levels = allLevels;
    checkExtent("count of levels", shape.levels, allLevels);

    const TextureFormatInfo& info = GetInfo(shape.format);
    const bool compressed = info.blockSide > 1;
    if ((compressed || info.depth) && (shape.type == Texture1D || shape.type == Texture3D))
        throw Error("a {} cannot have the format {}", limits.name, info.name);
    if (shape.width % info.blockSide != 0 || shape.height % info.blockSide != 0) // as Direct3D demands
        throw Error("the sides of a texture in the format {} must be multiples of {}, not {}x{}", info.name,
                    info.blockSide, shape.width, shape.height);
    if (shape.renderable && (shape.type == Texture1D || shape.type == Texture3D))
        throw Error("a {} cannot be renderable", limits.name);
    if (shape.renderable && (compressed || info.blockBytes == 3))
        throw Error("a renderable texture cannot have the format {}", info.name);
    if (const std::size_t bytes = CountBytesBefore(shape, shape.levels); bytes > gMaxTextureBytes)
        throw Error("a {} of {} bytes is too large; the most is {}", limits.name, bytes, gMaxTextureBytes);
    return shape;
}

std::size_t Texture::CountImageBytes(const Shape& shape, std::uint32_t level) noexcept
{
    const TextureFormatInfo& info = GetInfo(shape.format);
    return CountBlocks(shape.width, level, info) * CountBlocks(shape.height, level, info) *
           GetLevelExtent(shape.depth, level) * info.blockBytes;
}

std::size_t Texture::CountBytesBefore(const Shape& shape, std::uint32_t level) noexcept
{
    std::size_t bytes = 0;
    for (std::uint32_t earlier = 0; earlier < level; ++earlier)
        bytes += CountImageBytes(shape, earlier) * shape.layers;
    return bytes;
}

std::uint32_t Texture::GetWidth(std::uint32_t level) const noexcept
{
    return GetLevelExtent(mShape.width, level);
}

std::uint32_t Texture::GetHeight(std::uint32_t level) const noexcept
{
    return GetLevelExtent(mShape.height, level);
}

std::uint32_t Texture::GetDepth(std::uint32_t level) const noexcept
{
    return GetLevelExtent(mShape.depth, level);
}

std::size_t Texture::GetRowBytes(std::uint32_t level) const noexcept
{
    const TextureFormatInfo& info = GetInfo(mShape.format);
    return CountBlocks(mShape.width, level, info) * info.blockBytes;
}

ByteRange Texture::GetRange(TextureImage image) const
{
    WM_ASSERT(image.level < mShape.levels && image.layer < mShape.layers,
              "level {} of layer {} is beyond the {} levels and {} layers of the texture '{}'", image.level,
              image.layer, mShape.levels, mShape.layers, GetName());
    const std::size_t bytes = CountImageBytes(mShape, image.level);
    return {CountBytesBefore(mShape, image.level) + image.layer * bytes, bytes};
}

ByteRange Texture::GetTexelRange(std::uint32_t x, std::uint32_t y, std::uint32_t z, TextureImage image) const
{
    const TextureFormatInfo& info = GetInfo(mShape.format);
    WM_ASSERT(HasData(), "the texture '{}' has no copy in system memory", GetName());
    WM_ASSERT(x < GetWidth(image.level) && y < GetHeight(image.level) && z < GetDepth(image.level),
              "the texel ({}, {}, {}) is beyond level {} of the texture '{}'", x, y, z, image.level, GetName());
    const std::size_t row = z * CountBlocks(mShape.height, image.level, info) + y / info.blockSide;
    const std::size_t block = row * CountBlocks(mShape.width, image.level, info) + x / info.blockSide;
    return {GetRange(image).offset + block * info.blockBytes, info.blockBytes};
}

Float4 Texture::GetTexel(std::uint32_t x, std::uint32_t y, std::uint32_t z, TextureImage image) const
{
    const ByteRange range = GetTexelRange(x, y, z, image);
    std::span<const std::byte> texel = GetData().subspan(range.offset, range.size);
    const TextureFormat format = GetUncompressedFormat(mShape.format);
    std::array<std::byte, 128> tile; // 4x4 of RGBA16F at most
    if (format != mShape.format)
    {
        bc::DecodeImage(mShape.format, {4, 4}, texel, tile);
        const std::size_t texelBytes = GetInfo(format).blockBytes;
        texel = std::span(tile).subspan((y % 4 * 4 + x % 4) * texelBytes, texelBytes);
    }
    Float4 color;
    DecodeTexels(format, texel, {&color, 1});
    return color;
}

void Texture::SetTexel(const Float4& color, std::uint32_t x, std::uint32_t y, std::uint32_t z, TextureImage image)
{
    if (const TextureFormatInfo& info = GetInfo(mShape.format); info.blockSide > 1)
        throw Error("the texture '{}' has the compressed format {}, which has no single texels", GetName(), info.name);
    EncodeTexels(mShape.format, {&color, 1}, Edit(GetTexelRange(x, y, z, image)));
}

void Texture::Serialize(Archive& archive)
{
    Resource::Serialize(archive);
    Shape stored = mShape;
    archive(stored);
    if (!archive.IsLoading())
        return;
    stored = Check(stored);
    if (stored.type != mShape.type)
        throw Error("the {} '{}' holds another type of texture", GetType().name, GetName());
    if (const std::size_t bytes = CountBytesBefore(stored, stored.levels); stored.renderable)
        MakeDeviceOnly(bytes);
    else if (bytes != GetByteCount())
        throw Error("the texture '{}' has {} bytes, where its size needs {}", GetName(), GetByteCount(), bytes);
    mShape = stored;
}

Texture1D::Texture1D() : Texture1D(TextureFormat::RGBA8, 1) {}

Texture1D::Texture1D(TextureFormat format, std::uint32_t width, const TextureOptions& options)
    : Texture({TextureType::Texture1D, format, width}, options)
{
}

Texture2D::Texture2D() : Texture2D(TextureFormat::RGBA8, 1, 1) {}

Texture2D::Texture2D(TextureFormat format, std::uint32_t width, std::uint32_t height, const TextureOptions& options)
    : Texture({TextureType::Texture2D, format, width, height}, options)
{
}

Texture3D::Texture3D() : Texture3D(TextureFormat::RGBA8, 1, 1, 1) {}

Texture3D::Texture3D(TextureFormat format, std::uint32_t width, std::uint32_t height, std::uint32_t depth,
                     const TextureOptions& options)
    : Texture({TextureType::Texture3D, format, width, height, depth}, options)
{
}

TextureCube::TextureCube() : TextureCube(TextureFormat::RGBA8, 1) {}

TextureCube::TextureCube(TextureFormat format, std::uint32_t side, const TextureOptions& options)
    : Texture({TextureType::TextureCube, format, side, side, 1, 6}, options)
{
}

Texture2DArray::Texture2DArray() : Texture2DArray(TextureFormat::RGBA8, 1, 1, 1) {}

Texture2DArray::Texture2DArray(TextureFormat format, std::uint32_t width, std::uint32_t height, std::uint32_t layers,
                               const TextureOptions& options)
    : Texture({TextureType::Texture2DArray, format, width, height, 1, layers}, options)
{
}

TextureCubeArray::TextureCubeArray() : TextureCubeArray(TextureFormat::RGBA8, 1, 1) {}

TextureCubeArray::TextureCubeArray(TextureFormat format, std::uint32_t side, std::uint32_t cubes,
                                   const TextureOptions& options)
    : Texture({TextureType::TextureCubeArray, format, side, side, 1, 6 * std::min(cubes, UINT32_MAX / 6)}, options)
{
}
} // namespace wm
