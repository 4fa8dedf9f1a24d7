#pragma once

#include <Wildmere/Graphics/Effects/VisualEffectInstance.h>
#include <Wildmere/Graphics/SceneGraph/Material.h>

/// Effects that take no light. Each has the techniques Opaque, which it starts with, OpaqueDoubleSided, Blend and
/// BlendDoubleSided. Their sampler is `map`, or `map0` and `map1`. CreateInstance is thread-safe.
namespace wm
{
/// Magenta: something to see a mesh by.
class DefaultEffect
{
public:
    [[nodiscard]] static VisualEffectInstancePtr CreateInstance(
        std::source_location where = std::source_location::current());
};

/// COLOR0, with an alpha of 1.
class VertexColor3Effect
{
public:
    [[nodiscard]] static VisualEffectInstancePtr CreateInstance(
        std::source_location where = std::source_location::current());
};

/// COLOR0.
class VertexColor4Effect
{
public:
    [[nodiscard]] static VisualEffectInstancePtr CreateInstance(
        std::source_location where = std::source_location::current());
};

/// The texture plus COLOR0, clamped; their alphas multiply.
class VertexColor4TextureEffect
{
public:
    [[nodiscard]] static VisualEffectInstancePtr CreateInstance(
        TexturePtr texture, std::source_location where = std::source_location::current());
};

/// The material's diffuse colour.
class MaterialEffect
{
public:
    [[nodiscard]] static VisualEffectInstancePtr CreateInstance(
        MaterialPtr material, std::source_location where = std::source_location::current());
};

/// The texture plus the material's diffuse colour, clamped; their alphas multiply.
class MaterialTextureEffect
{
public:
    [[nodiscard]] static VisualEffectInstancePtr CreateInstance(
        MaterialPtr material, TexturePtr texture, std::source_location where = std::source_location::current());
};

/// A 1D texture at TEXCOORD0.
class Texture1DEffect
{
public:
    [[nodiscard]] static VisualEffectInstancePtr CreateInstance(
        TexturePtr texture, std::source_location where = std::source_location::current());
};

/// A 2D texture at TEXCOORD0.
class Texture2DEffect
{
public:
    [[nodiscard]] static VisualEffectInstancePtr CreateInstance(
        TexturePtr texture, std::source_location where = std::source_location::current());
};

/// A 3D texture at TEXCOORD0.
class Texture3DEffect
{
public:
    [[nodiscard]] static VisualEffectInstancePtr CreateInstance(
        TexturePtr texture, std::source_location where = std::source_location::current());
};

/// a + b, clamped, where a is the first texture at TEXCOORD0 and b the second at TEXCOORD1.
class Texture2AddEffect
{
public:
    [[nodiscard]] static VisualEffectInstancePtr CreateInstance(
        TexturePtr first, TexturePtr second, std::source_location where = std::source_location::current());
};

/// a b.
class Texture2MulEffect
{
public:
    [[nodiscard]] static VisualEffectInstancePtr CreateInstance(
        TexturePtr first, TexturePtr second, std::source_location where = std::source_location::current());
};

/// a + (1 - a) b.
class Texture2ColorBlendEffect
{
public:
    [[nodiscard]] static VisualEffectInstancePtr CreateInstance(
        TexturePtr first, TexturePtr second, std::source_location where = std::source_location::current());
};
} // namespace wm
