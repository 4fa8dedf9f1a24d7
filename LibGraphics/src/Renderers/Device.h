#pragma once

#include "Renderers/DeviceTypes.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Graphics/Renderers/RendererOptions.h>

namespace wm::gpu
{
/// Frames that the CPU may have recorded and the device not finished.
inline constexpr std::uint64_t gFramesInFlight = 2;

/// Any call to a Device may throw it. The device is then good only for destroying.
class DeviceLost : public Error
{
public:
    using Error::Error;
};

/// All that the renderer asks of an API. Each back end defines it, and knows nothing of scenes.
///
/// The front end has checked every argument, and destroys a handle only after the frames that used it are done.
/// Commands take effect in the order of the calls. Row 0 is the top, clip +y is up, and depth runs from 0 to 1.
/// Failures throw Error. Names are for messages and for debuggers such as RenderDoc.
class Device
{
public:
    /// The front end has filled in the default device and cache folder.
    explicit Device(const RendererOptions& options);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    /// Waits for the device, and frees whatever has not been destroyed.
    ~Device();

    [[nodiscard]] static std::string_view GetApiName() noexcept;
    [[nodiscard]] const DeviceInfo& GetInfo() const noexcept;
    /// The supported count that is nearest to `wanted`.
    [[nodiscard]] std::uint32_t ChooseSamples(TextureFormat format, std::uint32_t wanted);
    [[nodiscard]] std::size_t GetValidationMessageCount() const noexcept;
    void SetVsync(bool vsync);
    void ReleaseThread();
    /// Makes the device fail as a lost one does, by the end of the open frame or else of the next.
    void Lose();

    // Frames are numbered from 1. Before frame n begins, frame n - gFramesInFlight has been waited for.
    void BeginFrame();
    /// Submits the frame. With an image, which is 2D, it is also shown in the window, if there is one.
    void EndFrame(Image shown = {});
    /// The newest frame that the device is known to have finished, after waiting until that is at least `frame`.
    std::uint64_t WaitForFrame(std::uint64_t frame);
    /// The device's own time for a finished frame, until frame + gFramesInFlight begins; 0 if it has no clock.
    [[nodiscard]] double GetSeconds(std::uint64_t frame);

    // Objects, made and destroyed within a frame.
    [[nodiscard]] Buffer CreateBuffer(BufferKind kind, std::size_t bytes, const std::string& name);
    /// An Upload buffer's memory. It may be uncached: write it in order, and never read it.
    [[nodiscard]] std::span<std::byte> GetMapping(Buffer buffer);
    /// Between passes. Refuses a format or size that the device lacks before it allocates.
    [[nodiscard]] Image CreateImage(const ImageDescription& description, const std::string& name);
    /// A comparing sampler passes where the reference is at least the texel.
    [[nodiscard]] Sampler CreateSampler(const SamplerState& state, bool comparing);
    [[nodiscard]] Program CreateProgram(const fx::Program& code, std::span<const Specialization> constants,
                                        const std::string& name);
    [[nodiscard]] Pipeline CreatePipeline(const PipelineDescription& description);
    /// Those two may leave the compiling, and its failure, to this, which must have returned true before a draw uses
    /// the pipeline. Between polls the work goes on, on another thread, if the API has a way.
    [[nodiscard]] bool Complete(Pipeline pipeline, Waiting waiting);
    void Destroy(Buffer buffer);
    void Destroy(Image image);
    void Destroy(Program program);
    void Destroy(Pipeline pipeline);

    // Transfers, between passes. Bytes are tightly packed, and have been copied when the call returns.
    void Upload(BufferPlace place, std::span<const std::byte> bytes);
    void Upload(Image image, const ImageRows& rows, std::span<const std::byte> bytes);
    /// Colour is averaged in linear light; depth is taken from the first sample, and the stencil may not be.
    void Resolve(Image multisampled, const ImageView& resolved);
    void GenerateMipmaps(Image image);
    [[nodiscard]] Download BeginDownload(const ImageView& view, std::size_t bytes);
    /// Once the frame that began it is done. Frees the handle.
    void FinishDownload(Download download, std::span<std::byte> bytes);

    // Passes. They keep what their attachments held.
    void BeginPass(const Attachments& attachments, const std::string& name);
    /// Called after BeginPass, before anything is cleared or drawn. The scissor lies within the attachments,
    /// and for draws it may be empty.
    void SetRectangles(const Viewport& viewport, const Viewport& scissor);
    /// Within the scissor. Values are given only for attachments that the pass has.
    void Clear(const ClearValues& values);
    void Draw(const DrawCall& call);
    /// Counts passing samples until EndQuery, which comes in the same pass.
    [[nodiscard]] Query BeginQuery();
    void EndQuery(Query query);
    void EndPass();
    /// Once the frame that ended it is done. Frees the handle.
    [[nodiscard]] std::uint64_t FinishQuery(Query query);

    /// The back end's own.
    struct State;

private:
    std::unique_ptr<State> mState;
};
} // namespace wm::gpu
