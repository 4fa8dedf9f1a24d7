#pragma once

#include <Wildmere/Fx/Description/SamplerState.h>
#include <Wildmere/Graphics/Resources/Resource.h>
#include <Wildmere/Graphics/Resources/TextureFormat.h>
#include <Wildmere/Mathematics/Algebra/Vector.h>

namespace wm
{
/// As a count of levels: all of them, down to one texel.
inline constexpr std::uint32_t gAllLevels = 0;

struct TextureOptions
{
    std::uint32_t levels = 1;
    Usage usage = Usage::Static;
    /// Whether a RenderTarget may draw to it. It then has no copy in system memory, and starts as zeros.
    /// A 1D or 3D texture cannot be.
    bool renderable = false;
};

/// One level of one layer. A cube's layers are its faces: +X, -X, +Y, -Y, +Z, -Z.
struct TextureImage
{
    std::uint32_t level = 0;
    std::uint32_t layer = 0;

    void Fields(auto& visit) { visit(level, layer); }
    bool operator==(const TextureImage&) const = default;
};

/// The base of all textures. Row 0 is the top, and rows are packed tightly.
/// The data is level 0 of each layer, then level 1 of each layer, and so on.
/// Constructors throw Error for an empty or absurd size, too many levels, or a format that the type cannot have.
/// The sides of a compressed texture are multiples of 4.
class Texture : public Resource
{
    WM_OBJECT(Texture, Resource)

    [[nodiscard]] TextureType GetTextureType() const noexcept { return mShape.type; }
    [[nodiscard]] TextureFormat GetFormat() const noexcept { return mShape.format; }
    [[nodiscard]] std::uint32_t GetWidth(std::uint32_t level = 0) const noexcept;
    [[nodiscard]] std::uint32_t GetHeight(std::uint32_t level = 0) const noexcept;
    [[nodiscard]] std::uint32_t GetDepth(std::uint32_t level = 0) const noexcept;
    [[nodiscard]] std::uint32_t GetLayerCount() const noexcept { return mShape.layers; }
    [[nodiscard]] std::uint32_t GetLevelCount() const noexcept { return mShape.levels; }
    [[nodiscard]] bool IsRenderable() const noexcept { return mShape.renderable; }

    /// Bytes from one row of texels, or of compressed blocks, to the next.
    [[nodiscard]] std::size_t GetRowBytes(std::uint32_t level = 0) const noexcept;
    /// The bytes of one image, for GetData, Edit and Renderer::Lock.
    [[nodiscard]] ByteRange GetRange(TextureImage image) const;

    /// Linear colours, as a shader reads them. These need the copy in system memory. `z` is the slice of a 3D texture.
    /// SetTexel throws Error for a compressed format.
    [[nodiscard]] Float4 GetTexel(std::uint32_t x, std::uint32_t y = 0, std::uint32_t z = 0,
                                  TextureImage image = {}) const;
    void SetTexel(const Float4& color, std::uint32_t x, std::uint32_t y = 0, std::uint32_t z = 0,
                  TextureImage image = {});

    /// Fills the lower levels from level 0, averaging in linear light. In an sRGB format a colour counts for as much as
    /// its alpha; other formats hold data, whose channels are independent. Throws Error for a compressed format.
    void GenerateMipmaps();

    void Serialize(Archive& archive) override;

protected:
    struct Shape
    {
        TextureType type = TextureType::Texture2D;
        TextureFormat format = TextureFormat::RGBA8;
        std::uint32_t width = 1, height = 1, depth = 1, layers = 1, levels = 1;
        bool renderable = false;

        void Fields(auto& visit) { visit(type, format, width, height, depth, layers, levels, renderable); }
    };

    Texture(const Shape& shape, const TextureOptions& options);

private:
    Texture(const Shape& checked, Usage usage);

    /// `shape`, with gAllLevels resolved. Throws Error if no texture can have it.
    [[nodiscard]] static Shape Check(Shape shape);
    /// The bytes of one layer of a level.
    [[nodiscard]] static std::size_t CountImageBytes(const Shape& shape, std::uint32_t level) noexcept;
    [[nodiscard]] static std::size_t CountBytesBefore(const Shape& shape, std::uint32_t level) noexcept;
    [[nodiscard]] ByteRange GetTexelRange(std::uint32_t x, std::uint32_t y, std::uint32_t z, TextureImage image) const;

    Shape mShape;
};

class Texture1D : public Texture
{
    WM_OBJECT(Texture1D, Texture)
    Texture1D();
    Texture1D(TextureFormat format, std::uint32_t width, const TextureOptions& options = {});
};

class Texture2D : public Texture
{
    WM_OBJECT(Texture2D, Texture)
    Texture2D();
    Texture2D(TextureFormat format, std::uint32_t width, std::uint32_t height, const TextureOptions& options = {});
};

class Texture3D : public Texture
{
    WM_OBJECT(Texture3D, Texture)
    Texture3D();
    Texture3D(TextureFormat format, std::uint32_t width, std::uint32_t height, std::uint32_t depth,
              const TextureOptions& options = {});
};

class TextureCube : public Texture
{
    WM_OBJECT(TextureCube, Texture)
    TextureCube();
    TextureCube(TextureFormat format, std::uint32_t side, const TextureOptions& options = {});
};

class Texture2DArray : public Texture
{
    WM_OBJECT(Texture2DArray, Texture)
    Texture2DArray();
    Texture2DArray(TextureFormat format, std::uint32_t width, std::uint32_t height, std::uint32_t layers,
                   const TextureOptions& options = {});
};

/// Face f of cube c is layer 6c + f.
class TextureCubeArray : public Texture
{
    WM_OBJECT(TextureCubeArray, Texture)
    TextureCubeArray();
    TextureCubeArray(TextureFormat format, std::uint32_t side, std::uint32_t cubes, const TextureOptions& options = {});
};

using TexturePtr = std::shared_ptr<Texture>;
using Texture1DPtr = std::shared_ptr<Texture1D>;
using Texture2DPtr = std::shared_ptr<Texture2D>;
using Texture3DPtr = std::shared_ptr<Texture3D>;
using TextureCubePtr = std::shared_ptr<TextureCube>;
using Texture2DArrayPtr = std::shared_ptr<Texture2DArray>;
using TextureCubeArrayPtr = std::shared_ptr<TextureCubeArray>;
} // namespace wm
