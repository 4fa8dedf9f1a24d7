#pragma once

#include "Renderers/DeviceTypes.h"
#include "Renderers/OpenGL/Functions.h"

/// The engine's enums in OpenGL's terms.
namespace wm::gpu
{
struct PixelFormat
{
    GLenum internal;
    GLenum layout; ///< This and `type` describe texels in system memory; 0 if they are compressed.
    GLenum type;
};

[[nodiscard]] PixelFormat Translate(TextureFormat format) noexcept;
[[nodiscard]] GLenum Translate(TextureType type) noexcept;
[[nodiscard]] GLenum Translate(ComponentType type) noexcept;
[[nodiscard]] GLenum Translate(Topology topology) noexcept;
[[nodiscard]] GLenum Translate(BlendFactor factor) noexcept;
[[nodiscard]] GLenum Translate(BlendOperation operation) noexcept;
[[nodiscard]] GLenum Translate(DepthTest test) noexcept;
[[nodiscard]] GLenum Translate(StencilTest test) noexcept;
[[nodiscard]] GLenum Translate(StencilOperation operation) noexcept;
[[nodiscard]] GLenum Translate(Wrap wrap) noexcept;
[[nodiscard]] GLenum Translate(Filter filter, MipFilter mip) noexcept;
} // namespace wm::gpu
