// Moving bytes to, from and within the device.
#include "Renderers/OpenGL/DeviceState.h"

#include <algorithm>

namespace wm::gpu
{
namespace
{
GLsizei GetLevelSide(std::uint32_t side, std::uint32_t level) noexcept
{
    return static_cast<GLsizei>(std::max(side >> level, 1U));
}
} // namespace

void Device::Upload(BufferPlace place, std::span<const std::byte> bytes)
{
    State& state = mState->Use();
    state.gl.NamedBufferSubData(state.buffers[place.buffer].name, static_cast<GLintptr>(place.offset),
                                std::ssize(bytes), bytes.data());
}

void Device::Upload(Image image, const ImageRows& rows, std::span<const std::byte> bytes)
{
    State& state = mState->Use();
    const Functions& gl = state.gl;
    const auto& [name, description] = state.images[image];
    const PixelFormat format = Translate(description.format);
    const auto level = static_cast<GLint>(rows.image.level);
    const auto y = static_cast<GLint>(rows.first);
    const auto z = static_cast<GLint>(rows.slice + rows.image.layer); // at most one of them is not 0
    const GLsizei width = GetLevelSide(description.width, rows.image.level);
    const auto height = static_cast<GLsizei>(rows.count);
    const auto size = static_cast<GLsizei>(bytes.size());
    const bool flat = description.type == TextureType::Texture2D;

    if (description.type == TextureType::Texture1D)
        gl.TextureSubImage1D(name, level, 0, width, format.layout, format.type, bytes.data());
    else if (format.layout == 0 && flat)
        gl.CompressedTextureSubImage2D(name, level, 0, y, width, height, format.internal, size, bytes.data());
    else if (format.layout == 0)
        gl.CompressedTextureSubImage3D(name, level, 0, y, z, width, height, 1, format.internal, size, bytes.data());
    else if (flat)
        gl.TextureSubImage2D(name, level, 0, y, width, height, format.layout, format.type, bytes.data());
    else
        gl.TextureSubImage3D(name, level, 0, y, z, width, height, 1, format.layout, format.type, bytes.data());
}

void Device::Resolve(Image multisampled, const ImageView& resolved)
{
    State& state = mState->Use();
    const ImageDescription& description = state.images[multisampled].description;
    const bool isDepth = wm::GetInfo(description.format).depth;
    const auto getFramebuffer = [&](const ImageView& view) {
        Attachments alone;
        (isDepth ? alone.depth : alone.colors.front()) = view;
        return state.GetFramebuffer(alone);
    };
    const auto width = static_cast<GLint>(description.width);
    const auto height = static_cast<GLint>(description.height);
    state.gl.Enable(GL_FRAMEBUFFER_SRGB);
    state.gl.BlitNamedFramebuffer(getFramebuffer({multisampled, {}}), getFramebuffer(resolved), 0, 0, width, height, 0,
                                  0, width, height, isDepth ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void Device::GenerateMipmaps(Image image)
{
    State& state = mState->Use();
    state.gl.GenerateTextureMipmap(state.images[image].name);
}

Download Device::BeginDownload(const ImageView& view, std::size_t bytes)
{
    State& state = mState->Use();
    const Functions& gl = state.gl;
    const auto& [name, description] = state.images[view.image];
    const PixelFormat format = Translate(description.format);
    const auto level = static_cast<GLint>(view.part.level);
    const auto z = static_cast<GLint>(view.part.layer);
    const GLsizei width = GetLevelSide(description.width, view.part.level);
    const GLsizei height = GetLevelSide(description.height, view.part.level);
    const GLsizei depth = GetLevelSide(description.depth, view.part.level);
    const auto size = static_cast<GLsizei>(std::min<std::size_t>(bytes, INT32_MAX));

    GLuint buffer = 0;
    gl.CreateBuffers(1, &buffer);
    gl.NamedBufferStorage(buffer, static_cast<GLsizeiptr>(bytes), nullptr, GL_MAP_READ_BIT | GL_CLIENT_STORAGE_BIT);
    gl.BindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
    if (format.layout == 0)
        gl.GetCompressedTextureSubImage(name, level, 0, 0, z, width, height, depth, size, nullptr);
    else
        gl.GetTextureSubImage(name, level, 0, 0, z, width, height, depth, format.layout, format.type, size, nullptr);
    gl.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    return state.downloads.Add(buffer);
}

void Device::FinishDownload(Download download, std::span<std::byte> bytes)
{
    State& state = mState->Use();
    const GLuint buffer = state.downloads.Remove(download);
    state.gl.GetNamedBufferSubData(buffer, 0, std::ssize(bytes), bytes.data());
    state.gl.DeleteBuffers(1, &buffer);
}
} // namespace wm::gpu
