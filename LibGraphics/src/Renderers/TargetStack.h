#pragma once

#include "Renderers/TextureStore.h"

namespace wm
{
/// The back buffer and the render targets enabled above it, each with its viewport and scissor.
class TargetStack
{
public:
    TargetStack(Timeline& timeline, ResourceTracker& tracker, TextureStore& textures, const RendererOptions& options);

    /// Throws Error if the device cannot have a back buffer of that size.
    void Resize(std::uint32_t width, std::uint32_t height);
    [[nodiscard]] std::uint32_t GetWidth() const noexcept { return mBackBuffer.width; }
    [[nodiscard]] std::uint32_t GetHeight() const noexcept { return mBackBuffer.height; }

    void Bind(const RenderTarget& target);
    void Release(ResourceId id);
    void ForgetDevice() noexcept;
    /// Whether the back buffer has all that was drawn since it was last cleared or shown. A loss is reported once.
    [[nodiscard]] bool CheckPicture() noexcept;
    /// The same, as it is about to be shown.
    [[nodiscard]] bool FinishPicture() noexcept;

    void Push(RenderTargetPtr target);
    /// Resolves the current target, and leaves it.
    void Pop();
    /// Each living target that has ever been.
    [[nodiscard]] std::vector<RenderTargetPtr> ListPushed() const;
    [[nodiscard]] bool IsAtBackBuffer() const noexcept { return mLevels.size() == 1; }
    /// Null for a back buffer with no pixels.
    [[nodiscard]] const RenderTarget* GetCurrent() const noexcept { return mLevels.back().target.get(); }
    /// Whether the current target draws to any part of `texture`.
    [[nodiscard]] bool IsDrawnTo(const Texture& texture) const noexcept;

    [[nodiscard]] const Viewport& GetViewport() const noexcept { return mLevels.back().viewport; }
    void SetViewport(const Viewport& viewport) noexcept { mLevels.back().viewport = viewport; }
    [[nodiscard]] const std::optional<Viewport>& GetScissor() const noexcept { return mLevels.back().scissor; }
    void SetScissor(const std::optional<Viewport>& scissor) noexcept { mLevels.back().scissor = scissor; }

    /// Whether a draw could touch a pixel.
    [[nodiscard]] bool HasArea() const noexcept;
    // These need a current target.
    [[nodiscard]] const gpu::AttachmentFormats& GetFormats() { return Use(*GetCurrent()); }
    /// The device, in a pass on the current target.
    gpu::Device& BeginDrawing();
    /// The same, for draws that touch no pixel. The target has area.
    gpu::Device& BeginRehearsing() { return BeginPass(GetViewport(), {}); }
    /// One of the current target's colour attachments, with its samples resolved.
    gpu::ImageView ResolveColor(std::size_t attachment);

    void Clear(gpu::ClearValues values);

private:
    /// In the back buffer. It may span frames, as Finish and blocking read-backs end them.
    enum class Picture : std::uint8_t
    {
        Finished,
        Begun,
        Spoiled ///< By a lost device.
    };

    struct Level
    {
        RenderTargetPtr target;
        Viewport viewport;
        std::optional<Viewport> scissor{};
        bool drawn = false;
    };

    gpu::Device& BeginPass(const Viewport& viewport, const Viewport& scissor);
    const gpu::AttachmentFormats& Use(const RenderTarget& target);
    [[nodiscard]] gpu::ImageView GetView(const Attachment& attachment, std::uint32_t samples);
    gpu::ImageView Resolve(const Attachment& attachment);
    [[nodiscard]] Viewport GetClippedScissor() const noexcept;

    Timeline& mTimeline;
    TextureStore& mTextures;
    RecordTable<gpu::AttachmentFormats> mRecords;
    RenderTargetOptions mBackBuffer;
    std::vector<Level> mLevels; ///< The back buffer first.
    std::vector<std::weak_ptr<RenderTarget>> mPushed;
    Picture mPicture = Picture::Finished;
};
} // namespace wm
