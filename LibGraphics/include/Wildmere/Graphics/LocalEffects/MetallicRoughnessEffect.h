#pragma once

#include <Wildmere/Graphics/Effects/VisualEffectInstance.h>

namespace wm
{
enum class AlphaMode : std::uint8_t
{
    Opaque, ///< Alpha is ignored.
    Mask,   ///< Pixels whose alpha is below the cut-off are not drawn.
    Blend
};

/// A texture and how it is laid on: coordinates are scaled, rotated and then offset, as in KHR_texture_transform.
struct MaterialMap
{
    TexturePtr texture{};
    SamplerState sampler{.anisotropy = 8};
    std::uint32_t texCoord = 0; ///< The mesh's set, 0 or 1.
    Float2 offset{};
    float rotation = 0.0f;
    Float2 scale{1.0f, 1.0f};
};

/// glTF's material. Each map multiplies its factor, and a mesh's COLOR0 multiplies the base colour.
struct MetallicRoughnessMaterial
{
    Float4 baseColor{1.0f, 1.0f, 1.0f, 1.0f};
    float metallic = 0.0f;
    float roughness = 0.5f;
    Float3 emissive{};
    float normalScale = 1.0f;
    float occlusionStrength = 1.0f;

    MaterialMap baseColorMap{};
    MaterialMap metallicRoughnessMap{}; ///< Roughness in green, metallic in blue.
    MaterialMap normalMap{};
    MaterialMap occlusionMap{};
    MaterialMap emissiveMap{};

    AlphaMode alphaMode = AlphaMode::Opaque;
    float alphaCutoff = 0.5f;
    bool doubleSided = false;
    bool unlit = false;
};

/// The stock physically based effect, lit by the view's lights. It needs only positions: without normals it shades
/// flat, and without tangents it derives them for each pixel. The factors are constants of the same names.
class MetallicRoughnessEffect
{
public:
    /// Thread-safe.
    [[nodiscard]] static VisualEffectInstancePtr CreateInstance(
        const MetallicRoughnessMaterial& material = {}, std::source_location where = std::source_location::current());
};
} // namespace wm
