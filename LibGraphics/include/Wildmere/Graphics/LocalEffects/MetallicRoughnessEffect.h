#pragma once

#include <Wildmere/Graphics/Effects/VisualEffectInstance.h>

#include <limits>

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

    bool operator==(const MaterialMap&) const = default;
};

/// How strongly what is not metal reflects.
struct SpecularLayer
{
    float strength = 1.0f;
    Float3 color{1.0f, 1.0f, 1.0f}; ///< Tints it when seen head on.
    MaterialMap strengthMap{};      ///< Alpha.
    MaterialMap colorMap{};
};

/// A varnish over all the rest.
struct ClearcoatLayer
{
    float strength = 0.0f;
    float roughness = 0.0f;
    float normalScale = 1.0f;
    MaterialMap strengthMap{};  ///< Red.
    MaterialMap roughnessMap{}; ///< Green.
    MaterialMap normalMap{};
};

/// The fibres of cloth.
struct SheenLayer
{
    Float3 color{};
    float roughness = 0.0f;
    MaterialMap colorMap{};
    MaterialMap roughnessMap{}; ///< Alpha.
};

/// Glass: the share of what is not metal that shows the opaque scene behind it, tinted by the base colour.
struct TransmissionLayer
{
    float strength = 0.0f;
    float thickness = 0.0f;                    ///< In the mesh's units. A thin wall, with 0, does not bend the view.
    Float3 attenuationColor{1.0f, 1.0f, 1.0f}; ///< What is left of white after attenuationDistance metres.
    float attenuationDistance = std::numeric_limits<float>::infinity();
    MaterialMap strengthMap{};  ///< Red.
    MaterialMap thicknessMap{}; ///< Green.
};

/// The most distinct maps that a material's four layers may have together. Equal ones count once.
inline constexpr std::size_t gMaxLayerMaps = 3;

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

    float ior = 1.5f; ///< The index of refraction.
    SpecularLayer specular{};
    ClearcoatLayer clearcoat{};
    SheenLayer sheen{};
    TransmissionLayer transmission{};
};

/// The stock physically based effect, lit by the view's lights. It needs only positions: without normals it shades
/// flat, and without tangents it derives them for each pixel. Material/Parameters.glsl names its constants.
class MetallicRoughnessEffect
{
public:
    /// Thread-safe. Throws Error if the layers have more than gMaxLayerMaps maps.
    [[nodiscard]] static VisualEffectInstancePtr CreateInstance(
        const MetallicRoughnessMaterial& material = {}, std::source_location where = std::source_location::current());
};
} // namespace wm
