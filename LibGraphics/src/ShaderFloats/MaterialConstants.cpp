#include <Wildmere/Graphics/ShaderFloats/MaterialConstants.h>

#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/ObjectSystems/Archive.h>

namespace wm
{
MaterialConstant::MaterialConstant(MaterialPtr material)
    : StockConstant(Frequency::PerView, std::span<const float>()), mMaterial(std::move(material))
{
    WM_ASSERT(mMaterial, "a material constant needs a material");
}

void MaterialConstant::Serialize(Archive& archive)
{
    StockConstant::Serialize(archive);
    archive(mMaterial);
    archive.Require(mMaterial, "material");
}

void MaterialEmissiveConstant::Update(const Visual*, const Camera*)
{
    Set(GetMaterial()->emissive);
}

void MaterialAmbientConstant::Update(const Visual*, const Camera*)
{
    Set(GetMaterial()->ambient);
}

void MaterialDiffuseConstant::Update(const Visual*, const Camera*)
{
    Set(GetMaterial()->diffuse);
}

void MaterialSpecularConstant::Update(const Visual*, const Camera*)
{
    Set(GetMaterial()->specular);
}
} // namespace wm
