#include <Wildmere/Graphics/LocalEffects/MetallicRoughnessEffect.h>

#include "LocalEffects/StockEffects.h"
#include <Wildmere/Core/Diagnostics/Error.h>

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
} // namespace

VisualEffectInstancePtr MetallicRoughnessEffect::CreateInstance(const MetallicRoughnessMaterial& material,
                                                                std::source_location where)
{
    const detail::CallerScope caller(where);
    static const VisualEffectPtr effect = GetStockEffect(StockEffect::MetallicRoughness);
    VisualEffectInstancePtr instance = effect->CreateInstance();

    constexpr std::array alphaModes{"Opaque", "Mask", "Blend"};
    instance->SetTechnique(Format("{}{}", alphaModes.at(static_cast<std::size_t>(material.alphaMode)),
                                  material.doubleSided ? "DoubleSided" : ""));
    instance->SetOption("unlit", material.unlit ? 1.0 : 0.0);
    instance->SetConstant("baseColor", material.baseColor);
    instance->SetConstant("metallic", material.metallic);
    instance->SetConstant("roughness", material.roughness);
    instance->SetConstant("emissive", material.emissive);
    instance->SetConstant("normalScale", material.normalScale);
    instance->SetConstant("occlusionStrength", material.occlusionStrength);
    instance->SetConstant("alphaCutoff", material.alphaCutoff);

    SetMaterialMap(*instance, "baseColorMap", material.baseColorMap);
    SetMaterialMap(*instance, "metallicRoughnessMap", material.metallicRoughnessMap);
    SetMaterialMap(*instance, "normalMap", material.normalMap);
    SetMaterialMap(*instance, "occlusionMap", material.occlusionMap);
    SetMaterialMap(*instance, "emissiveMap", material.emissiveMap);
    return instance;
}
} // namespace wm
