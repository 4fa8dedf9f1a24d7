#include <Wildmere/Graphics/LocalEffects/LightEffects.h>

#include "LocalEffects/StockEffects.h"

#include <Wildmere/Graphics/ShaderFloats/LightConstants.h>
#include <Wildmere/Graphics/ShaderFloats/MaterialConstants.h>

namespace wm
{
namespace
{
VisualEffectInstancePtr CreateLit(StockEffect effect, LightType type, const LightPtr& light,
                                  const MaterialPtr& material)
{
    VisualEffectInstancePtr instance = CreateStockInstance(effect);
    instance->SetOption("lightType", static_cast<int>(type));
    instance->SetConstant("emissive", Make<MaterialEmissiveConstant>(material));
    instance->SetConstant("ambient", Make<MaterialAmbientConstant>(material));
    instance->SetConstant("diffuse", Make<MaterialDiffuseConstant>(material));
    instance->SetConstant("specular", Make<MaterialSpecularConstant>(material));
    instance->SetConstant("lightAmbient", Make<LightAmbientConstant>(light));
    instance->SetConstant("lightDiffuse", Make<LightDiffuseConstant>(light));
    instance->SetConstant("lightSpecular", Make<LightSpecularConstant>(light));
    instance->SetConstant("attenuation", Make<LightAttenuationConstant>(light));
    instance->SetConstant("spot", Make<LightSpotConstant>(light));
    instance->SetConstant("lightPosition", Make<LightWorldPositionConstant>(light));
    instance->SetConstant("lightDirection", Make<LightWorldDVectorConstant>(light));
    return instance;
}
} // namespace

VisualEffectInstancePtr LightAmbEffect::CreateInstance(const LightPtr& light, const MaterialPtr& material,
                                                       std::source_location where)
{
    const detail::CallerScope caller(where);
    return CreateLit(StockEffect::LightPerVertex, LightType::Ambient, light, material);
}

VisualEffectInstancePtr LightDirPerVerEffect::CreateInstance(const LightPtr& light, const MaterialPtr& material,
                                                             std::source_location where)
{
    const detail::CallerScope caller(where);
    return CreateLit(StockEffect::LightPerVertex, LightType::Directional, light, material);
}

VisualEffectInstancePtr LightDirPerPixEffect::CreateInstance(const LightPtr& light, const MaterialPtr& material,
                                                             std::source_location where)
{
    const detail::CallerScope caller(where);
    return CreateLit(StockEffect::LightPerPixel, LightType::Directional, light, material);
}

VisualEffectInstancePtr LightPntPerVerEffect::CreateInstance(const LightPtr& light, const MaterialPtr& material,
                                                             std::source_location where)
{
    const detail::CallerScope caller(where);
    return CreateLit(StockEffect::LightPerVertex, LightType::Point, light, material);
}

VisualEffectInstancePtr LightPntPerPixEffect::CreateInstance(const LightPtr& light, const MaterialPtr& material,
                                                             std::source_location where)
{
    const detail::CallerScope caller(where);
    return CreateLit(StockEffect::LightPerPixel, LightType::Point, light, material);
}

VisualEffectInstancePtr LightSptPerVerEffect::CreateInstance(const LightPtr& light, const MaterialPtr& material,
                                                             std::source_location where)
{
    const detail::CallerScope caller(where);
    return CreateLit(StockEffect::LightPerVertex, LightType::Spot, light, material);
}

VisualEffectInstancePtr LightSptPerPixEffect::CreateInstance(const LightPtr& light, const MaterialPtr& material,
                                                             std::source_location where)
{
    const detail::CallerScope caller(where);
    return CreateLit(StockEffect::LightPerPixel, LightType::Spot, light, material);
}
} // namespace wm
