#pragma once

#include <Wildmere/Graphics/Resources/Texture.h>

namespace wm
{
/// Lays the slices of a volume side by side in a 2D texture, row by row from the top left, so that one draw writes all.
class ImageTiling
{
public:
    /// The texture is about square. Throws Error if `size` is empty, or, saying what would fit, if the texture would
    /// need a side beyond `maxSide`.
    explicit ImageTiling(const Int3& size, std::uint32_t maxSide = 16384);

    [[nodiscard]] const Int3& GetSize() const noexcept { return mSize; }
    [[nodiscard]] std::size_t GetCellCount() const noexcept;
    /// Across and down. The last row may end in tiles that hold nothing.
    [[nodiscard]] const Int2& GetTileCount() const noexcept { return mTiles; }
    [[nodiscard]] Int2 GetTextureSize() const noexcept { return {mTiles.x * mSize.x, mTiles.y * mSize.y}; }

    /// A cell's index is x + width (y + height z).
    [[nodiscard]] std::size_t CellToIndex(const Int3& cell) const noexcept;
    [[nodiscard]] Int3 IndexToCell(std::size_t index) const noexcept;
    [[nodiscard]] Int2 CellToTexel(const Int3& cell) const noexcept;
    /// In a tile that holds nothing, z is beyond the last slice.
    [[nodiscard]] Int3 TexelToCell(const Int2& texel) const noexcept;

    /// These three make textures in system memory, and throw Error if given one of the wrong type or size.
    [[nodiscard]] Texture2DPtr CreateTiledImage(const Texture& volume) const;
    [[nodiscard]] Texture3DPtr CreateVolume(const Texture& tiled) const;
    /// One RG32F texel for each slice, which holds the offset of its tile in texels.
    [[nodiscard]] Texture2DPtr CreateOffsetTexture() const;

private:
    Int3 mSize;
    Int2 mTiles;
};
} // namespace wm
