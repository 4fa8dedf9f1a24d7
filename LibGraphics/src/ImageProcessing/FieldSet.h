#pragma once

#include <Wildmere/Graphics/GlobalEffects/ScreenTarget.h>
#include <Wildmere/Graphics/ImageProcessing/ImageProcessing.h>
#include <Wildmere/Graphics/Resources/RenderTarget.h>

namespace wm
{
/// The textures and targets of an ImageProcessing. All that it is given is tiled.
class FieldSet
{
public:
    /// Image.glsl's wmImageLayout.
    struct Layout
    {
        Int3 size;
        std::int32_t tilesAcross = 1;
        Vector4<std::int32_t> lowest, highest;
        std::array<Float4, 6> sides;
    };

    struct Field
    {
        std::string name;
        Layout layout;
        BoundaryKind masked;
        TexturePtr current;
        TexturePtr next; ///< Equal to `current` wherever the mask keeps a step from drawing.
        std::unique_ptr<Field> duplicate{};
    };

    /// `offsets` is null in 2D.
    FieldSet(Renderer& renderer, const ImageTiling& tiling, std::span<const ImageField> fields, TexturePtr offsets);

    [[nodiscard]] Renderer& GetRenderer() const noexcept { return mRenderer; }
    [[nodiscard]] std::span<Field> GetFields() noexcept { return mFields; }
    [[nodiscard]] Field* TryFind(std::string_view name) noexcept;
    /// With no name, the first. Throws Error if there is none.
    [[nodiscard]] Field& Find(std::string_view name);
    [[nodiscard]] const TexturePtr& GetOffsets() const noexcept { return mOffsets; }
    [[nodiscard]] TexturePtr GetMask() const { return mIsMasked ? mMask->GetColorTexture() : nullptr; }

    void Fill(Field& field, const TexturePtr& texels);
    /// A copy to work on, which lasts until the next of that field.
    [[nodiscard]] Field& Duplicate(Field& field);
    void SetMask(const TexturePtr& texels);
    /// Draws the free cells of the fields' next textures, and makes those current.
    void Advance(std::span<Field* const> fields, const VisualEffectInstancePtr& effect);

private:
    enum class Cells : std::uint8_t
    {
        All,
        Free
    };

    /// For the fields' next textures. It is made when first asked for.
    const RenderTargetPtr& FindTarget(std::span<Field* const> fields, Cells cells);
    void RestoreMask();
    void CopyToNext(Field& field, const TexturePtr& texels);
    void Import(std::string_view technique, const TexturePtr& texels, const RenderTargetPtr& target);

    Renderer& mRenderer;
    std::vector<Field> mFields;
    std::vector<RenderTargetPtr> mTargets;
    RenderTargetPtr mMask; ///< Shaders read its colour, and steps are tested against its depth.
    bool mIsMasked = false;
    TexturePtr mMaskData;        ///< What it was drawn from, unless that was only on the device too.
    std::size_t mMaskLosses = 0; ///< The renderer's count of lost devices then.
    TexturePtr mOffsets;
    VisualEffectInstancePtr mImport;
    ScreenTarget mScreen;
};
} // namespace wm
