// Making and destroying buffers, images, samplers, programs and framebuffers.
#include "Renderers/OpenGL/DeviceState.h"

#include <Wildmere/Core/Diagnostics/Error.h>

#include <algorithm>

namespace wm::gpu
{
namespace
{
std::string ReadLog(GLuint object, PFNGLGETPROGRAMINFOLOGPROC read)
{
    std::string log(4096, '\0');
    GLsizei length = 0;
    read(object, static_cast<GLsizei>(log.size()), &length, log.data());
    log.resize(static_cast<std::size_t>(length));
    return log;
}

void AttachShader(const Functions& gl, GLuint program, GLenum stage, const std::string& glsl, std::string_view defines)
{
    std::string text = glsl;
    text.insert(text.find('\n') + 1, defines); // after #version
    const char* source = text.c_str();
    const GLuint shader = gl.CreateShader(stage);
    gl.ShaderSource(shader, 1, &source, nullptr);
    gl.CompileShader(shader);
    gl.AttachShader(program, shader);
    gl.DeleteShader(shader); // with the program
}

/// The compiler's and the linker's.
std::string ReadComplaints(const Functions& gl, GLuint program)
{
    std::array<GLuint, 2> shaders{};
    GLsizei count = 0;
    gl.GetAttachedShaders(program, shaders.size(), &count, shaders.data());
    std::string log;
    for (const GLuint shader : std::span(shaders).first(static_cast<std::size_t>(count)))
        log += ReadLog(shader, gl.GetShaderInfoLog);
    return log + ReadLog(program, gl.GetProgramInfoLog);
}

void AllocateStorage(const Functions& gl, GLuint name, const ImageDescription& description)
{
    const GLenum format = Translate(description.format).internal;
    const auto levels = static_cast<GLsizei>(description.levels);
    const auto width = static_cast<GLsizei>(description.width);
    const auto height = static_cast<GLsizei>(description.height);
    if (description.samples > 1)
        gl.TextureStorage2DMultisample(name, static_cast<GLsizei>(description.samples), format, width, height, GL_TRUE);
    else if (description.type == TextureType::Texture1D)
        gl.TextureStorage1D(name, levels, format, width);
    else if (description.type == TextureType::Texture2D || description.type == TextureType::TextureCube)
        gl.TextureStorage2D(name, levels, format, width, height);
    else
        gl.TextureStorage3D(name, levels, format, width, height,
                            static_cast<GLsizei>(description.depth * description.layers));
}

void ClearToZeros(const Functions& gl, GLuint name, const ImageDescription& description)
{
    PixelFormat format = Translate(description.format);
    if (GetInfo(description.format).stencil)
        format = {format.internal, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV};
    for (GLint level = 0; level < static_cast<GLint>(description.levels); ++level)
        gl.ClearTexImage(name, level, format.layout, format.type, nullptr);
}

/// Destroys the object and throws if the calls that made it failed, as when memory runs out.
template <class Handle>
Handle KeepIfCreated(Device& device, Device::State& state, Handle handle, std::string_view what)
{
    const GLenum error = state.gl.GetError();
    if (error == GL_NO_ERROR)
        return handle;
    device.Destroy(handle);
    state.lost = error == GL_CONTEXT_LOST;
    state.CheckHealth();
    if (error == GL_OUT_OF_MEMORY)
        throw Error("{} has no memory left for {}", state.info.name, what);
    throw Error("{} cannot create {}: OpenGL error {:#x}", state.info.name, what, error);
}
} // namespace

std::uint32_t Device::ChooseSamples(TextureFormat format, std::uint32_t wanted)
{
    if (wanted <= 1)
        return 1;
    std::array<GLint, 16> counts{}; // greatest first
    mState->Use().gl.GetInternalformativ(GL_TEXTURE_2D_MULTISAMPLE, Translate(format).internal, GL_SAMPLES,
                                         counts.size(), counts.data());
    auto chosen = static_cast<std::uint32_t>(std::max(counts.front(), 1));
    for (const GLint count : counts)
    {
        if (static_cast<std::uint32_t>(count) >= wanted)
            chosen = static_cast<std::uint32_t>(count);
    }
    return chosen;
}

Buffer Device::CreateBuffer(BufferKind kind, std::size_t bytes, const std::string& name)
{
    State& state = mState->Use();
    const Functions& gl = state.gl;
    state.CheckHealth(); // so that an earlier error is not taken for this one's
    constexpr GLbitfield mapped = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    const auto size = static_cast<GLsizeiptr>(bytes);
    State::BufferObject buffer;
    gl.CreateBuffers(1, &buffer.name);
    gl.NamedBufferStorage(buffer.name, size, nullptr, kind == BufferKind::Upload ? mapped : GL_DYNAMIC_STORAGE_BIT);
    if (kind == BufferKind::Upload)
        buffer.mapping = {static_cast<std::byte*>(gl.MapNamedBufferRange(buffer.name, 0, size, mapped)), bytes};
    state.Label(GL_BUFFER, buffer.name, name);
    return KeepIfCreated(*this, state, state.buffers.Add(buffer), Describe(bytes, name));
}

std::span<std::byte> Device::GetMapping(Buffer buffer)
{
    return mState->buffers[buffer].mapping;
}

Image Device::CreateImage(const ImageDescription& description, const std::string& name)
{
    State& state = mState->Use();
    const Functions& gl = state.gl;
    state.CheckHealth();
    const GLenum target = description.samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : Translate(description.type);
    GLint supported = GL_FALSE;
    gl.GetInternalformativ(target, Translate(description.format).internal, GL_INTERNALFORMAT_SUPPORTED, 1, &supported);
    if (supported == GL_FALSE)
        throw Error("{} lacks the format of {}", state.info.name, Describe(description, name));

    GLuint texture = 0;
    gl.CreateTextures(target, 1, &texture);
    state.Label(GL_TEXTURE, texture, name);
    AllocateStorage(gl, texture, description);
    const Image image =
        KeepIfCreated(*this, state, state.images.Add({texture, description}), Describe(description, name));
    if (description.renderable)
        ClearToZeros(gl, texture, description);
    return image;
}

Sampler Device::CreateSampler(const SamplerState& state, bool comparing)
{
    const Functions& gl = mState->Use().gl;
    GLuint name = 0;
    gl.CreateSamplers(1, &name);
    const auto set = [&](GLenum parameter, GLenum value) {
        gl.SamplerParameteri(name, parameter, static_cast<GLint>(value));
    };
    set(GL_TEXTURE_MAG_FILTER, Translate(state.magnify, MipFilter::Off));
    set(GL_TEXTURE_MIN_FILTER, Translate(state.minify, state.mip));
    set(GL_TEXTURE_WRAP_S, Translate(state.wrap[0]));
    set(GL_TEXTURE_WRAP_T, Translate(state.wrap[1]));
    set(GL_TEXTURE_WRAP_R, Translate(state.wrap[2]));
    set(GL_TEXTURE_COMPARE_MODE, comparing ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE);
    set(GL_TEXTURE_COMPARE_FUNC, Translate(DepthTest::NearerOrEqual));
    if (state.anisotropy > 1)
        set(GL_TEXTURE_MAX_ANISOTROPY, state.anisotropy);
    const float grey = state.border == BorderColor::White ? 1.0f : 0.0f;
    const std::array border{grey, grey, grey, state.border == BorderColor::Transparent ? 0.0f : 1.0f};
    gl.SamplerParameterfv(name, GL_TEXTURE_BORDER_COLOR, border.data());
    return mState->samplers.Add(name);
}

Program Device::CreateProgram(const fx::Program& code, std::span<const Specialization> constants,
                              const std::string& name)
{
    const std::string defines = WriteDefines(constants);
    State& state = mState->Use();
    const Functions& gl = state.gl;
    const GLuint program = gl.CreateProgram();
    state.Label(GL_PROGRAM, program, name);
    AttachShader(gl, program, GL_VERTEX_SHADER, code.vertex.glsl, defines);
    AttachShader(gl, program, GL_FRAGMENT_SHADER, code.pixel.glsl, defines);
    gl.LinkProgram(program);
    return state.programs.Add({program, name});
}

Pipeline Device::CreatePipeline(const PipelineDescription& description)
{
    return mState->pipelines.Add(description);
}

bool Device::Complete(Pipeline pipeline, Waiting waiting)
{
    State::ProgramObject& program = mState->programs[mState->pipelines[pipeline].program];
    if (program.isLinked)
        return true;
    State& state = mState->Use();
    const auto is = [&](GLenum property) {
        GLint value = GL_FALSE;
        state.gl.GetProgramiv(program.name, property, &value);
        return value == GL_TRUE;
    };
    if (waiting == Waiting::Poll && state.gl.KHR_parallel_shader_compile != 0 && !is(GL_COMPLETION_STATUS_KHR))
        return false;
    program.isLinked = is(GL_LINK_STATUS);
    if (program.isLinked)
        return true;
    state.CheckHealth();
    throw Error("{} refuses {}: {}", state.info.name, program.description, ReadComplaints(state.gl, program.name));
}

// Handles are reused, so each of these forgets what is bound.

void Device::Destroy(Buffer buffer)
{
    State& state = mState->Use();
    const GLuint name = state.buffers.Remove(buffer).name;
    state.gl.DeleteBuffers(1, &name);
    state.bound = {};
}

void Device::Destroy(Image image)
{
    State& state = mState->Use();
    std::erase_if(state.framebuffers, [&](const State::Framebuffer& framebuffer) {
        const auto& [colors, depth] = framebuffer.attachments;
        if (depth.image != image && std::ranges::find(colors, image, &ImageView::image) == colors.end())
            return false;
        state.gl.DeleteFramebuffers(1, &framebuffer.name);
        return true;
    });
    const GLuint name = state.images.Remove(image).name;
    state.gl.DeleteTextures(1, &name);
    state.bound = {};
}

void Device::Destroy(Program program)
{
    State& state = mState->Use();
    state.gl.DeleteProgram(state.programs.Remove(program).name);
}

void Device::Destroy(Pipeline pipeline)
{
    mState->pipelines.Remove(pipeline);
    mState->bound = {};
}

void Device::State::DeleteObjects()
{
    gl.Finish();
    gl.UseProgram(0);
    gl.DeleteVertexArrays(1, &vertexArray);
    for (const Framebuffer& framebuffer : framebuffers)
        gl.DeleteFramebuffers(1, &framebuffer.name);
    for (const BufferObject& buffer : buffers.GetAll())
        gl.DeleteBuffers(1, &buffer.name);
    for (const ImageObject& image : images.GetAll())
        gl.DeleteTextures(1, &image.name);
    const auto deleteAll = [](auto deleter, std::span<const GLuint> names) {
        deleter(static_cast<GLsizei>(names.size()), names.data());
    };
    deleteAll(gl.DeleteSamplers, samplers.GetAll());
    deleteAll(gl.DeleteQueries, queries.GetAll());
    for (const std::array<GLuint, 2>& pair : timestamps)
        deleteAll(gl.DeleteQueries, pair);
    deleteAll(gl.DeleteBuffers, downloads.GetAll());
    std::ranges::for_each(programs.GetAll(), gl.DeleteProgram, &ProgramObject::name);
    std::ranges::for_each(fences, gl.DeleteSync);
    if (inPass)
        gl.PopDebugGroup();
    if (validating)
        gl.DebugMessageCallback(nullptr, nullptr);
}

void Device::State::Label(GLenum kind, GLuint object, const std::string& name) const
{
    gl.ObjectLabel(kind, object, GetLabelLength(name), name.data());
}

GLuint Device::State::GetFramebuffer(const Attachments& attachments)
{
    if (const auto found = std::ranges::find(framebuffers, attachments, &Framebuffer::attachments);
        found != framebuffers.end())
        return found->name;

    GLuint name = 0;
    gl.CreateFramebuffers(1, &name);
    const auto attach = [&](GLenum point, const ImageView& view) {
        const ImageObject& image = images[view.image];
        const auto level = static_cast<GLint>(view.part.level);
        if (image.description.type == TextureType::Texture1D || image.description.type == TextureType::Texture2D)
            gl.NamedFramebufferTexture(name, point, image.name, level);
        else
            gl.NamedFramebufferTextureLayer(name, point, image.name, level, static_cast<GLint>(view.part.layer));
        return point;
    };
    std::array<GLenum, gMaxColorAttachments> points{};
    for (GLenum i = 0; i < points.size() && attachments.colors[i].image != Image(); ++i)
        points[i] = attach(GL_COLOR_ATTACHMENT0 + i, attachments.colors[i]);
    gl.NamedFramebufferDrawBuffers(name, points.size(), points.data());
    gl.NamedFramebufferReadBuffer(name, points.front());
    if (attachments.depth.image != Image())
    {
        const bool stencil = wm::GetInfo(images[attachments.depth.image].description.format).stencil;
        attach(stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT, attachments.depth);
    }

    if (const GLenum status = gl.CheckNamedFramebufferStatus(name, GL_FRAMEBUFFER); status != GL_FRAMEBUFFER_COMPLETE)
    {
        gl.DeleteFramebuffers(1, &name);
        CheckHealth();
        throw Error("{} cannot draw to this render target's formats together (OpenGL status {:#x})", info.name, status);
    }
    framebuffers.push_back({attachments, name});
    return name;
}
} // namespace wm::gpu
