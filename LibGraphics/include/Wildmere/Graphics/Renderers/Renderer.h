#pragma once

#include <Wildmere/Graphics/Effects/GlobalEffect.h>
#include <Wildmere/Graphics/Effects/ShaderFloat.h>
#include <Wildmere/Graphics/Renderers/RendererOptions.h>
#include <Wildmere/Graphics/Resources/RenderTarget.h>
#include <Wildmere/Graphics/SceneGraph/Camera.h>
#include <Wildmere/Graphics/SceneGraph/Light.h>

namespace wm
{
class Spatial;
class VisibleSet;
struct Survey;

/// Names a read-back that has begun.
enum class ReadTicket : std::uint64_t
{
};

/// Names a count of pixels that has begun.
enum class PixelCountTicket : std::uint64_t
{
};

struct TextOptions
{
    Float4 color{1.0f, 1.0f, 1.0f, 1.0f}; ///< Linear, like every colour; see SrgbColor.
    float scale = 2.0f;                   ///< A line is 12 times this many pixels high.
};

/// Draws on the one API that the engine was built for. It belongs to one thread at a time.
///
/// A frame starts with its first command, and ends at DisplayColorBuffer, Finish or a blocking read-back.
/// A draw sees the values that buffers, textures and constants have at the moment of its call.
/// A failing device, or data that cannot be drawn, throws Error.
class Renderer
{
public:
    /// Throws Error, saying what is needed, if there is no usable device.
    explicit Renderer(const RendererOptions& options = {});
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    /// "OpenGL", "Vulkan" or "Direct3D".
    [[nodiscard]] static std::string_view GetApiName() noexcept;
    /// As the driver gives it.
    [[nodiscard]] const std::string& GetDeviceName() const noexcept;
    /// Of a 2D texture or a target, in texels.
    [[nodiscard]] std::uint32_t GetMaxTextureSide() const noexcept;
    /// Call it on the thread that used the renderer last, before another one does.
    void ReleaseThread();

    // The back buffer. While a side is 0, drawing to it and displaying it do nothing.
    /// Loses the contents, and resets the back buffer's viewport and scissor.
    void Resize(std::uint32_t width, std::uint32_t height);
    [[nodiscard]] std::uint32_t GetWidth() const noexcept;
    [[nodiscard]] std::uint32_t GetHeight() const noexcept;
    void SetVsync(bool vsync);
    /// Ends the frame, and shows the back buffer in the window if there is one.
    void DisplayColorBuffer();
    /// Ends the frame, and waits until the device has drawn it.
    void Finish();

    // Resources. None of this is required: a draw creates and updates what it uses.
    /// Creates or updates the device's copy of a buffer, texture or target now.
    void Bind(const Resource& resource);
    /// Frees the device's copy.
    void Unbind(const Resource& resource);
    /// Uploads `range`, or everything, again: for bytes that were written through a span kept from an earlier Edit.
    void Update(Resource& resource, std::optional<ByteRange> range = {});
    /// Returns bytes to fill, which Unlock uploads. If the resource has no copy in system memory they start as zeros,
    /// a texture's range must be whole rows (of depth, whole images), and the range must be everything unless the
    /// device has a copy.
    [[nodiscard]] std::span<std::byte> Lock(Resource& resource, std::optional<ByteRange> range = {});
    void Unlock(Resource& resource);

    /// Gets all that is at or below `content` ready to appear with no long frame, in the course of the next frames: it
    /// uploads in pieces, and compiles what those frames' draws of visible sets would need for it, where the API allows
    /// on other threads. Nothing of it is shown. It need be in no scene, and is kept alive until it is warm.
    void Warm(std::shared_ptr<Spatial> content, const WarmOptions& options = {});
    [[nodiscard]] bool IsWarming(const Spatial& content) const noexcept;

    /// Draws to `target` until Disable, with a viewport that covers it and no scissor. Targets nest.
    void Enable(const RenderTargetPtr& target);
    /// Resolves the innermost target, and returns to the one before it, with that one's viewport and scissor.
    void Disable(const RenderTargetPtr& target);
    /// Those that have been enabled, and are still alive: for a debugger to show.
    [[nodiscard]] std::vector<RenderTargetPtr> ListTargets() const;
    /// Whether the current target has a stencil buffer.
    [[nodiscard]] bool HasStencil() const noexcept;

    // The view.
    void SetCamera(CameraPtr camera) noexcept;
    [[nodiscard]] const CameraPtr& GetCamera() const noexcept;
    void SetViewport(const Viewport& viewport);
    [[nodiscard]] Viewport GetViewport() const noexcept;
    /// Confines draws and clears.
    void SetScissor(std::optional<Viewport> scissor);
    [[nodiscard]] std::optional<Viewport> GetScissor() const noexcept;
    /// Seconds, for the Time semantic.
    void SetTime(double time) noexcept;
    /// Lights that shine besides those of the visible set.
    void SetLights(std::span<const LightPtr> lights);
    [[nodiscard]] std::span<const LightPtr> GetLights() const noexcept;
    /// Supplies every `view sampler... : semantic`. With null, they read as white.
    void SetViewTexture(std::string_view semantic, TexturePtr texture);
    [[nodiscard]] TexturePtr GetViewTexture(std::string_view semantic) const noexcept;
    /// Supplies every `view option` and SuppliedConstant that has the semantic. Its updater is not run.
    void SetViewConstant(std::string_view semantic, ShaderFloatPtr constant);
    [[nodiscard]] ShaderFloatPtr GetViewConstant(std::string_view semantic) const noexcept;
    void SetOverrideStates(const OverrideStates& states) noexcept;
    [[nodiscard]] const OverrideStates& GetOverrideStates() const noexcept;

    // Clears, of the current target. Depth is cleared to the farthest.
    void SetClearColor(const Float4& color) noexcept;
    [[nodiscard]] Float4 GetClearColor() const noexcept;
    void SetClearStencil(std::uint8_t stencil) noexcept;
    void ClearColorBuffer();
    void ClearDepthBuffer();
    void ClearStencilBuffer();
    void ClearBuffers();

    /// Sorts by queue, state and depth, and merges what it can. If it throws, nothing of the set was drawn, unless
    /// it holds global effects. Those are run for each queue in use, and always for the opaque one.
    void Draw(const VisibleSet& visibleSet, const DrawOptions& options = {});
    /// Has `effect` draw the set; with null, draws it plainly.
    void Draw(const VisibleSet& visibleSet, const GlobalEffectPtr& effect, const DrawOptions& options = {});
    /// Draws at once, so that the caller's order holds.
    void Draw(const Visual& visual);
    /// Lines of ASCII in a small built-in font, from (x, y) pixels right of and below the viewport's corner.
    void Draw(std::int32_t x, std::int32_t y, std::string_view text, const TextOptions& options = {});

    // Read-back. The result has the source's format, and its top row first.
    /// A colour attachment of the current target.
    [[nodiscard]] Texture2DPtr ReadColor(std::size_t attachment = 0);
    /// One image of a texture. The slices of a 3D one are stacked downwards, and a compressed one has whole blocks.
    [[nodiscard]] Texture2DPtr Read(const Texture& texture, TextureImage image = {});
    /// The same without waiting: the result is ready some time after the frame has ended.
    [[nodiscard]] ReadTicket BeginReadColor(std::size_t attachment = 0);
    [[nodiscard]] ReadTicket BeginRead(const Texture& texture, TextureImage image = {});
    /// Null if it is not ready. Each ticket gives its result once, and holds memory until then.
    [[nodiscard]] Texture2DPtr TakeResult(ReadTicket ticket, Waiting waiting = Waiting::Poll);

    /// Counts the samples that pass the depth and stencil tests between these two calls. Counts do not nest.
    void BeginPixelCount();
    [[nodiscard]] PixelCountTicket EndPixelCount();
    [[nodiscard]] std::optional<std::uint64_t> TakeResult(PixelCountTicket ticket, Waiting waiting = Waiting::Poll);

    // A lost device (a driver's reset or update, a GPU unplugged) is replaced, with a warning, and given whatever has a
    // copy in system memory. The contents of render targets are lost, and so are the unfinished frames: taking a
    // result that one of those asked for throws Error.
    /// When it rises, draw again the targets that are kept from frame to frame, and Lock what has discarded its data.
    [[nodiscard]] std::size_t GetDeviceLossCount() const noexcept;
    /// For testing a game's recovery. As with a real loss, the renderer finds out during a later call.
    void LoseDevice();

    /// Of the frame so far; between frames, of the last one that drew or uploaded anything.
    [[nodiscard]] const RendererStatistics& GetStatistics() const noexcept;
    /// Warnings and errors from the API so far; see RendererOptions::validate.
    [[nodiscard]] std::size_t GetValidationMessageCount() const noexcept;

private:
    friend class ForwardView;
    struct Parts;

    /// What a pipeline knows of the view that it is drawing. The lists are its own.
    struct ViewLights
    {
        std::span<const Light* const> shining;     ///< Besides those of the renderer and of the visible set.
        std::span<const Light* const> shadowSlots; ///< Which light each of Shadows.glsl's slots is for.
    };

    /// Returns the old ones.
    ViewLights ExchangeViewLights(const ViewLights& lights) noexcept;
    /// Adds the needs of what is being warmed up.
    void AddWarmingNeeds(Survey& survey);

    std::unique_ptr<Parts> mParts;
};
} // namespace wm
