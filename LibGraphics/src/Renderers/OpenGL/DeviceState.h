#pragma once

#include "Renderers/Device.h"
#include "Renderers/HandlePool.h"
#include "Renderers/OpenGL/Translate.h"
#include <Wildmere/Graphics/Renderers/OpenGL/WindowSurface.h>

namespace wm::gpu
{
/// As much of a name as every driver takes for a label or a marker.
inline GLsizei GetLabelLength(const std::string& name) noexcept
{
    return static_cast<GLsizei>(std::min<std::size_t>(name.size(), 255));
}

struct Device::State
{
    struct BufferObject
    {
        GLuint name = 0;
        std::span<std::byte> mapping{};
    };

    struct ImageObject
    {
        GLuint name = 0;
        ImageDescription description{};
    };

    struct ProgramObject
    {
        GLuint name = 0;
        std::string description{};
        bool isLinked = false; ///< Known to be: asking waits for the driver's compiler.
    };

    struct Framebuffer
    {
        Attachments attachments;
        GLuint name = 0;
    };

    /// What the context has, as far as draws set it. A default member matches nothing that a draw can ask for.
    struct Bound
    {
        Pipeline pipeline{};
        Pipeline layoutOf{}; ///< The pipeline whose layout the vertex array has.
        std::uint8_t stencilReference = 0;
        std::array<float, 4> blendConstant{};
        Buffer upload{};
        std::array<ByteRange, 4> bindings{};
        std::array<SampledImage, std::size_t{2} * fx::gMaxSamplersPerStage> images{};
        std::array<BufferPlace, fx::gMaxVertexAttributes> streams{};
        Buffer indices{};
    };

    State();
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State();

    /// Makes `surface` current, and loads its functions and limits.
    void Connect();
    void MakeCurrent();
    /// Itself, made ready for use on this thread.
    State& Use();
    /// Puts the context in the state that the other functions assume, whatever its owner has done to it.
    void Reset();
    /// Throws if memory has run out or the context is lost. Other errors are for validation to report.
    void CheckHealth();
    /// Made on first use, and kept until one of the images is destroyed.
    GLuint GetFramebuffer(const Attachments& attachments);
    void DeleteObjects();
    void Show(Image image);
    void Label(GLenum kind, GLuint object, const std::string& name) const;

    void BindPipeline(const DrawCall& call);
    void BindResources(const DrawCall& call);

    std::unique_ptr<WindowSurface> ownSurface;
    WindowSurface* surface = nullptr;
    Functions gl{};
    DeviceInfo info;
    std::size_t validationMessages = 0;
    bool validating = false;
    bool lost = false;
    bool inPass = false;
    /// A frame is open on the caller's context, which is still the caller's to use, as no pass has begun.
    bool sharing = false;

    std::uint64_t endedFrames = 0;
    std::uint64_t finishedFrames = 0;
    std::array<GLsync, gFramesInFlight> fences{};                    ///< Frame n's is at n modulo the size.
    std::array<std::array<GLuint, 2>, gFramesInFlight> timestamps{}; ///< Likewise: its start and its end.

    HandlePool<Buffer, BufferObject> buffers;
    HandlePool<Image, ImageObject> images;
    HandlePool<Sampler, GLuint> samplers;
    HandlePool<Program, ProgramObject> programs;
    HandlePool<Pipeline, PipelineDescription> pipelines;
    HandlePool<Query, GLuint> queries;
    HandlePool<Download, GLuint> downloads;
    std::vector<Framebuffer> framebuffers;
    GLuint vertexArray = 0;

    Bound bound;
};
} // namespace wm::gpu
