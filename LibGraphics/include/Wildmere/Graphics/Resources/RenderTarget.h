#pragma once

#include <Wildmere/Graphics/Resources/Texture.h>

#include <optional>

namespace wm
{
/// The least that OpenGL 4.5 and Direct3D 12 promise.
inline constexpr std::size_t gMaxColorAttachments = 8;

/// One image of a renderable texture.
struct Attachment
{
    TexturePtr texture;
    TextureImage image{};
    /// Whether Disable resolves a multisampled target into the texture. A depth buffer that no one reads need not be.
    bool resolved = true;

    void Fields(auto& visit) { visit(texture, image, resolved); }
};

struct RenderTargetOptions
{
    std::uint32_t width = 1;
    std::uint32_t height = 1;
    std::vector<TextureFormat> colors{TextureFormat::RGBA8Srgb};
    std::optional<TextureFormat> depth = TextureFormat::Depth32F;
    std::uint32_t samples = 1;
    std::uint32_t levels = 1; ///< Of the colour textures.
};

/// Textures to draw to, between Renderer::Enable and Disable. Disable resolves multisampling into them, and fills the
/// lower levels of the colour textures that a target made for itself.
class RenderTarget : public Resource
{
    WM_OBJECT(RenderTarget, Resource)
    RenderTarget();
    /// Makes its own 2D textures.
    explicit RenderTarget(const RenderTargetOptions& options);
    /// Draws to the caller's: a cube's face, an array's layer, one level. `depth.texture` may be null.
    /// Both constructors throw Error unless there is an attachment, and all are renderable, of one size, and of a
    /// format that suits their place (not compressed or RGB8), and `samples` is 1, 2, 4, 8 or 16.
    RenderTarget(std::vector<Attachment> colors, Attachment depth, std::uint32_t samples = 1);

    [[nodiscard]] std::uint32_t GetWidth() const noexcept;
    [[nodiscard]] std::uint32_t GetHeight() const noexcept;
    [[nodiscard]] std::uint32_t GetSamples() const noexcept { return mSamples; }
    [[nodiscard]] bool GeneratesMipmaps() const noexcept { return mGeneratesMipmaps; }

    [[nodiscard]] std::span<const Attachment> GetColorAttachments() const noexcept { return mColors; }
    [[nodiscard]] const Attachment& GetDepthAttachment() const noexcept { return mDepth; }
    [[nodiscard]] const TexturePtr& GetColorTexture(std::size_t index = 0) const;
    /// Null if there is none.
    [[nodiscard]] const TexturePtr& GetDepthTexture() const noexcept { return mDepth.texture; }

    void Serialize(Archive& archive) override;

private:
    std::vector<Attachment> mColors;
    Attachment mDepth;
    std::uint32_t mSamples = 1;
    bool mGeneratesMipmaps = false;
};

using RenderTargetPtr = std::shared_ptr<RenderTarget>;
} // namespace wm
