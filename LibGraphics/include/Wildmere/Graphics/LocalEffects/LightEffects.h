#pragma once

#include <Wildmere/Graphics/Effects/VisualEffectInstance.h>
#include <Wildmere/Graphics/SceneGraph/Light.h>
#include <Wildmere/Graphics/SceneGraph/Material.h>

/// Classic Blinn-Phong under one light, whose `type` is not read. An instance follows changes to its light and its
/// material, and takes no other light, shadow or fog. The techniques are those of the unlit effects. CreateInstance is
/// thread-safe.
namespace wm
{
/// Emissive, plus the intensity times the material's and the light's ambient colours.
class LightAmbEffect
{
public:
    [[nodiscard]] static VisualEffectInstancePtr CreateInstance(
        const LightPtr& light, const MaterialPtr& material,
        std::source_location where = std::source_location::current());
};

/// A directional light, at each vertex.
class LightDirPerVerEffect
{
public:
    [[nodiscard]] static VisualEffectInstancePtr CreateInstance(
        const LightPtr& light, const MaterialPtr& material,
        std::source_location where = std::source_location::current());
};

/// A directional light, at each pixel.
class LightDirPerPixEffect
{
public:
    [[nodiscard]] static VisualEffectInstancePtr CreateInstance(
        const LightPtr& light, const MaterialPtr& material,
        std::source_location where = std::source_location::current());
};

/// A point light, at each vertex.
class LightPntPerVerEffect
{
public:
    [[nodiscard]] static VisualEffectInstancePtr CreateInstance(
        const LightPtr& light, const MaterialPtr& material,
        std::source_location where = std::source_location::current());
};

/// A point light, at each pixel.
class LightPntPerPixEffect
{
public:
    [[nodiscard]] static VisualEffectInstancePtr CreateInstance(
        const LightPtr& light, const MaterialPtr& material,
        std::source_location where = std::source_location::current());
};

/// A spot light, at each vertex.
class LightSptPerVerEffect
{
public:
    [[nodiscard]] static VisualEffectInstancePtr CreateInstance(
        const LightPtr& light, const MaterialPtr& material,
        std::source_location where = std::source_location::current());
};

/// A spot light, at each pixel.
class LightSptPerPixEffect
{
public:
    [[nodiscard]] static VisualEffectInstancePtr CreateInstance(
        const LightPtr& light, const MaterialPtr& material,
        std::source_location where = std::source_location::current());
};
} // namespace wm
