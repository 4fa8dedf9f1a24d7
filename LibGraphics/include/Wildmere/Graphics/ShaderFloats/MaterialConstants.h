#pragma once

#include <Wildmere/Graphics/SceneGraph/Material.h>
#include <Wildmere/Graphics/ShaderFloats/StockConstant.h>

namespace wm
{
/// The base of the constants that read a Material. One that a semantic makes starts with a default Material of its own.
class MaterialConstant : public StockConstant
{
    WM_OBJECT(MaterialConstant, StockConstant)
    [[nodiscard]] const MaterialPtr& GetMaterial() const noexcept { return mMaterial; }
    void Serialize(Archive& archive) override;

protected:
    explicit MaterialConstant(MaterialPtr material);

private:
    MaterialPtr mMaterial;
};

class MaterialEmissiveConstant final : public MaterialConstant
{
    WM_OBJECT(MaterialEmissiveConstant, MaterialConstant)
    explicit MaterialEmissiveConstant(MaterialPtr material = Make<Material>()) : MaterialConstant(std::move(material))
    {
    }
    void Update(const Visual* visual, const Camera* camera) override;
};

class MaterialAmbientConstant final : public MaterialConstant
{
    WM_OBJECT(MaterialAmbientConstant, MaterialConstant)
    explicit MaterialAmbientConstant(MaterialPtr material = Make<Material>()) : MaterialConstant(std::move(material)) {}
    void Update(const Visual* visual, const Camera* camera) override;
};

class MaterialDiffuseConstant final : public MaterialConstant
{
    WM_OBJECT(MaterialDiffuseConstant, MaterialConstant)
    explicit MaterialDiffuseConstant(MaterialPtr material = Make<Material>()) : MaterialConstant(std::move(material)) {}
    void Update(const Visual* visual, const Camera* camera) override;
};

class MaterialSpecularConstant final : public MaterialConstant
{
    WM_OBJECT(MaterialSpecularConstant, MaterialConstant)
    explicit MaterialSpecularConstant(MaterialPtr material = Make<Material>()) : MaterialConstant(std::move(material))
    {
    }
    void Update(const Visual* visual, const Camera* camera) override;
};
} // namespace wm
