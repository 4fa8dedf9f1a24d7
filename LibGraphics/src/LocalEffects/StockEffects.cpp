#include "LocalEffects/StockEffects.h"

#include <Wildmere/Core/Streaming/BuiltIn.h>

namespace wm
{
namespace stock
{
using Bytes = std::span<const std::byte>;
Bytes MetallicRoughness();
Bytes Flat();
Bytes VertexColor();
Bytes Texture1D();
Bytes Texture2D();
Bytes Texture3D();
Bytes MaterialTexture();
Bytes VertexColorTexture();
Bytes TwoTextures();
Bytes LightPerVertex();
Bytes LightPerPixel();
Bytes Particle();
Bytes Text();
Bytes Sky();
Bytes Compose();
Bytes Develop();
Bytes Bloom();
Bytes Fxaa();
Bytes Occlusion();
Bytes Prefilter();
Bytes ImageFilters();
Bytes Canvas();
} // namespace stock

namespace
{
template <auto GetBytes>
ObjectPtr ReadEmbeddedEffect()
{
    return Make<VisualEffect>(fx::ReadEffect(GetBytes(), "a stock effect"));
}

constexpr auto gStockEffects = std::to_array<detail::BuiltIn>({
    {"MetallicRoughness", ReadEmbeddedEffect<stock::MetallicRoughness>},
    {"Flat", ReadEmbeddedEffect<stock::Flat>},
    {"VertexColor", ReadEmbeddedEffect<stock::VertexColor>},
    {"Texture1D", ReadEmbeddedEffect<stock::Texture1D>},
    {"Texture2D", ReadEmbeddedEffect<stock::Texture2D>},
    {"Texture3D", ReadEmbeddedEffect<stock::Texture3D>},
    {"MaterialTexture", ReadEmbeddedEffect<stock::MaterialTexture>},
    {"VertexColorTexture", ReadEmbeddedEffect<stock::VertexColorTexture>},
    {"TwoTextures", ReadEmbeddedEffect<stock::TwoTextures>},
    {"LightPerVertex", ReadEmbeddedEffect<stock::LightPerVertex>},
    {"LightPerPixel", ReadEmbeddedEffect<stock::LightPerPixel>},
    {"Particle", ReadEmbeddedEffect<stock::Particle>},
    {"Text", ReadEmbeddedEffect<stock::Text>},
    {"Sky", ReadEmbeddedEffect<stock::Sky>},
    {"Compose", ReadEmbeddedEffect<stock::Compose>},
    {"Develop", ReadEmbeddedEffect<stock::Develop>},
    {"Bloom", ReadEmbeddedEffect<stock::Bloom>},
    {"Fxaa", ReadEmbeddedEffect<stock::Fxaa>},
    {"Occlusion", ReadEmbeddedEffect<stock::Occlusion>},
    {"Prefilter", ReadEmbeddedEffect<stock::Prefilter>},
    {"ImageFilters", ReadEmbeddedEffect<stock::ImageFilters>},
    {"Canvas", ReadEmbeddedEffect<stock::Canvas>},
});
} // namespace

VisualEffectInstancePtr CreateStockInstance(StockEffect effect, std::string_view technique)
{
    const ObjectPtr shared = gStockEffects[static_cast<std::size_t>(effect)].Get();
    VisualEffectInstancePtr instance = static_cast<VisualEffect&>(*shared).CreateInstance();
    if (!technique.empty())
        instance->SetTechnique(technique);
    return instance;
}

void RegisterStockEffects()
{
    for (const detail::BuiltIn& effect : gStockEffects)
        effect.Register();
}
} // namespace wm
