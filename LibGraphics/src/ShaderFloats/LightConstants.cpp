#include <Wildmere/Graphics/ShaderFloats/LightConstants.h>

#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/ObjectSystems/Archive.h>
#include <Wildmere/Graphics/SceneGraph/Visual.h>

namespace wm
{
namespace
{
Float4 Extend(const Float3& front, float last) noexcept
{
    return {front.x, front.y, front.z, last};
}
} // namespace

LightConstant::LightConstant(Frequency frequency, LightPtr light)
    : StockConstant(frequency, std::span<const float>()), mLight(std::move(light))
{
    WM_ASSERT(mLight, "a light constant needs a light");
}

void LightConstant::Serialize(Archive& archive)
{
    StockConstant::Serialize(archive);
    archive(mLight);
    archive.Require(mLight, "light");
}

void LightAmbientConstant::Update(const Visual*, const Camera*)
{
    Set(Extend(GetLight()->ambient, 1.0f));
}

void LightDiffuseConstant::Update(const Visual*, const Camera*)
{
    Set(Extend(GetLight()->color, 1.0f));
}

void LightSpecularConstant::Update(const Visual*, const Camera*)
{
    Set(Extend(GetLight()->specular, 1.0f));
}

void LightAttenuationConstant::Update(const Visual*, const Camera*)
{
    Set(Extend(GetLight()->attenuation, GetLight()->intensity / gPi));
}

void LightSpotConstant::Update(const Visual*, const Camera*)
{
    const float angle = GetLight()->outerAngle;
    Set(Float4{angle, std::cos(angle), std::sin(angle), GetLight()->spotExponent});
}

void LightWorldPositionConstant::Update(const Visual*, const Camera*)
{
    Set(GetLight()->position);
}

void LightWorldDVectorConstant::Update(const Visual*, const Camera*)
{
    Set(Normalize(GetLight()->direction));
}

void LightModelPositionConstant::Update(const Visual* visual, const Camera*)
{
    Set(visual->GetWorldTransform().GetInverseMatrix() * GetLight()->position);
}

void LightModelDVectorConstant::Update(const Visual* visual, const Camera*)
{
    Set(Normalize(visual->GetWorldTransform().GetInverseMatrix() * GetLight()->direction));
}
} // namespace wm
