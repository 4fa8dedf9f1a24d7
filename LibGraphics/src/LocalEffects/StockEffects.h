#pragma once

#include <Wildmere/Graphics/Effects/VisualEffectInstance.h>

namespace wm
{
/// The embedded effects, named as their files in Data/Effects are. Saved scenes refer to the local ones, their
/// techniques and their declarations by name, so they must keep those names, and those declarations' types.
enum class StockEffect : std::uint8_t
{
    MetallicRoughness,
    Flat,
    VertexColor,
    Texture1D,
    Texture2D,
    Texture3D,
    MaterialTexture,
    VertexColorTexture,
    TwoTextures,
    LightPerVertex,
    LightPerPixel,
    Particle,
    Text,
    Sky,
    Compose,
    Develop,
    Bloom,
    Fxaa,
    Occlusion,
    Prefilter,
    ImageFilters,
    Canvas
};

/// Of the one effect that the whole process shares. Thread-safe.
[[nodiscard]] VisualEffectInstancePtr CreateStockInstance(StockEffect effect, std::string_view technique = {});
void RegisterStockEffects();
} // namespace wm
