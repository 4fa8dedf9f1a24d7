#include <Wildmere/Graphics/LocalEffects/MetallicRoughnessEffect.h>

#include "LocalEffects/LayerMaps.h"
#include "LocalEffects/StockEffects.h"
#include <Wildmere/Core/Diagnostics/Error.h>

#include <algorithm>

namespace wm
{
namespace
{
/// The columns of the effect's mat3x2.
struct MapTransform
{
    Float2 u, v, offset;
};

void SetMaterialMap(VisualEffectInstance& instance, const std::string& name, const MaterialMap& map)
{
    if (!map.texture)
        return;
    if (map.texCoord > 1)
        throw Error("a material's {} uses texture coordinate set {}; only 0 and 1 are read", name, map.texCoord);
    instance.SetTexture(name, map.texture);
    instance.SetSampler(name, map.sampler);
    instance.SetOption(name + "TexCoord", map.texCoord);
    // As v runs downwards, this turns the coordinates counter-clockwise.
    const float cosine = std::cos(map.rotation);
    const float sine = std::sin(map.rotation);
    instance.SetConstant(name + "Transform", MapTransform{Float2{cosine, -sine} * map.scale.x,
                                                          Float2{sine, cosine} * map.scale.y, map.offset});
}

void SetLayerMaps(VisualEffectInstance& instance, const MetallicRoughnessMaterial& material)
{
    std::vector<MaterialMap> slots;
    for (const auto& [name, map] : ListLayerMaps(material))
    {
        if (!map->texture)
            continue;
        const auto slot = static_cast<std::size_t>(std::ranges::find(slots, *map) - slots.begin());
        if (slot == gMaxLayerMaps)
            throw Error("a material's layers may have {} distinct maps, and its {} is one more; pack them into the "
                        "channels of fewer textures",
                        gMaxLayerMaps, name);
        if (slot == slots.size())
            SetMaterialMap(instance, Format("layerMap{}", slot), slots.emplace_back(*map));
        instance.SetOption(Format("{}Slot", name), static_cast<double>(slot));
    }
}

void SetLayers(VisualEffectInstance& instance, const MetallicRoughnessMaterial& material)
{
    instance.SetConstant("ior", material.ior);
    instance.SetConstant("specular", material.specular.strength);
    instance.SetConstant("specularColor", material.specular.color);

    instance.SetOption("hasClearcoat", material.clearcoat.strength > 0.0f ? 1.0 : 0.0);
    instance.SetConstant("clearcoat", material.clearcoat.strength);
    instance.SetConstant("clearcoatRoughness", material.clearcoat.roughness);
    instance.SetConstant("clearcoatNormalScale", material.clearcoat.normalScale);

    instance.SetOption("hasSheen", material.sheen.color != Float3() ? 1.0 : 0.0);
    instance.SetConstant("sheenColor", material.sheen.color);
    instance.SetConstant("sheenRoughness", material.sheen.roughness);

    const TransmissionLayer& glass = material.transmission;
    Float3 absorption;
    for (std::size_t i = 0; i < 3; ++i)
        absorption[i] = std::log(1.0f / std::clamp(glass.attenuationColor[i], 1e-30f, 1.0f)) /
                        std::max(glass.attenuationDistance, 1e-30f);
    instance.SetConstant("transmission", glass.strength);
    instance.SetConstant("thickness", glass.thickness);
    instance.SetConstant("absorption", absorption);
    SetLayerMaps(instance, material);
}
} // namespace

VisualEffectInstancePtr MetallicRoughnessEffect::CreateInstance(const MetallicRoughnessMaterial& material,
                                                                std::source_location where)
{
    const detail::CallerScope caller(where);
    const auto mode = static_cast<std::size_t>(material.alphaMode);
    const bool refracts = material.transmission.strength > 0.0f && !material.unlit;
    constexpr std::array techniques{"Opaque", "Mask", "Blend"};
    VisualEffectInstancePtr instance = CreateStockInstance(
        StockEffect::MetallicRoughness,
        Format("{}{}", refracts ? "Refractive" : techniques.at(mode), material.doubleSided ? "DoubleSided" : ""));
    const std::array refractiveCutoffs{0.0f, material.alphaCutoff, -1.0f}; // how that technique tells the modes apart

    instance->SetOption("unlit", material.unlit ? 1.0 : 0.0);
    instance->SetConstant("baseColor", material.baseColor);
    instance->SetConstant("metallic", material.metallic);
    instance->SetConstant("roughness", material.roughness);
    instance->SetConstant("emissive", material.emissive);
    instance->SetConstant("normalScale", material.normalScale);
    instance->SetConstant("occlusionStrength", material.occlusionStrength);
    instance->SetConstant("alphaCutoff", refracts ? refractiveCutoffs.at(mode) : material.alphaCutoff);

    SetMaterialMap(*instance, "baseColorMap", material.baseColorMap);
    SetMaterialMap(*instance, "metallicRoughnessMap", material.metallicRoughnessMap);
    SetMaterialMap(*instance, "normalMap", material.normalMap);
    SetMaterialMap(*instance, "occlusionMap", material.occlusionMap);
    SetMaterialMap(*instance, "emissiveMap", material.emissiveMap);
    SetLayers(*instance, material);
    return instance;
}
} // namespace wm
