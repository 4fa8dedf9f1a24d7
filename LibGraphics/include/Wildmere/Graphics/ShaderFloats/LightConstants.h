#pragma once

#include <Wildmere/Graphics/SceneGraph/Light.h>
#include <Wildmere/Graphics/ShaderFloats/StockConstant.h>

namespace wm
{
/// The base of the constants that read a Light. One that a semantic makes starts with a default Light of its own.
class LightConstant : public StockConstant
{
    WM_OBJECT(LightConstant, StockConstant)
    [[nodiscard]] const LightPtr& GetLight() const noexcept { return mLight; }
    void Serialize(Archive& archive) override;

protected:
    LightConstant(Frequency frequency, LightPtr light);

private:
    LightPtr mLight;
};

class LightAmbientConstant final : public LightConstant
{
    WM_OBJECT(LightAmbientConstant, LightConstant)
    explicit LightAmbientConstant(LightPtr light = Make<Light>()) : LightConstant(Frequency::PerView, std::move(light))
    {
    }
    void Update(const Visual* visual, const Camera* camera) override;
};

class LightDiffuseConstant final : public LightConstant
{
    WM_OBJECT(LightDiffuseConstant, LightConstant)
    explicit LightDiffuseConstant(LightPtr light = Make<Light>()) : LightConstant(Frequency::PerView, std::move(light))
    {
    }
    void Update(const Visual* visual, const Camera* camera) override;
};

class LightSpecularConstant final : public LightConstant
{
    WM_OBJECT(LightSpecularConstant, LightConstant)
    explicit LightSpecularConstant(LightPtr light = Make<Light>()) : LightConstant(Frequency::PerView, std::move(light))
    {
    }
    void Update(const Visual* visual, const Camera* camera) override;
};

/// Constant, linear, quadratic, and the intensity over pi, which is 1 for a default light.
class LightAttenuationConstant final : public LightConstant
{
    WM_OBJECT(LightAttenuationConstant, LightConstant)
    explicit LightAttenuationConstant(LightPtr light = Make<Light>())
        : LightConstant(Frequency::PerView, std::move(light))
    {
    }
    void Update(const Visual* visual, const Camera* camera) override;
};

/// The outer angle, its cosine and sine, and the exponent.
class LightSpotConstant final : public LightConstant
{
    WM_OBJECT(LightSpotConstant, LightConstant)
    explicit LightSpotConstant(LightPtr light = Make<Light>()) : LightConstant(Frequency::PerView, std::move(light)) {}
    void Update(const Visual* visual, const Camera* camera) override;
};

class LightWorldPositionConstant final : public LightConstant
{
    WM_OBJECT(LightWorldPositionConstant, LightConstant)
    explicit LightWorldPositionConstant(LightPtr light = Make<Light>())
        : LightConstant(Frequency::PerView, std::move(light))
    {
    }
    void Update(const Visual* visual, const Camera* camera) override;
};

class LightWorldDVectorConstant final : public LightConstant
{
    WM_OBJECT(LightWorldDVectorConstant, LightConstant)
    explicit LightWorldDVectorConstant(LightPtr light = Make<Light>())
        : LightConstant(Frequency::PerView, std::move(light))
    {
    }
    void Update(const Visual* visual, const Camera* camera) override;
};

class LightModelPositionConstant final : public LightConstant
{
    WM_OBJECT(LightModelPositionConstant, LightConstant)
    explicit LightModelPositionConstant(LightPtr light = Make<Light>())
        : LightConstant(Frequency::PerVisual, std::move(light))
    {
    }
    void Update(const Visual* visual, const Camera* camera) override;
};

class LightModelDVectorConstant final : public LightConstant
{
    WM_OBJECT(LightModelDVectorConstant, LightConstant)
    explicit LightModelDVectorConstant(LightPtr light = Make<Light>())
        : LightConstant(Frequency::PerVisual, std::move(light))
    {
    }
    void Update(const Visual* visual, const Camera* camera) override;
};
} // namespace wm
