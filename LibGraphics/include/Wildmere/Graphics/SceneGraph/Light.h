#pragma once

#include <Wildmere/Core/ObjectSystems/Object.h>
#include <Wildmere/Mathematics/Algebra/APoint.h>
#include <Wildmere/Mathematics/Base/Angle.h>

#include <limits>

namespace wm
{
enum class LightType : std::uint8_t
{
    Ambient, ///< The same radiance from every direction.
    Directional,
    Point,
    Spot
};

/// Plain data about a light, in world space and glTF's units. It shines once it is in a LightNode of the scene, is
/// given to Renderer::SetLights, or is named by a light constant.
class Light : public Object
{
    WM_OBJECT(Light, Object)
    /// A light that shows matt white as 1: facing it, and for a point or a spot, a metre away.
    explicit Light(LightType lightType = LightType::Directional) noexcept
        : type(lightType), castsShadows(lightType == LightType::Directional)
    {
    }

    LightType type;
    bool castsShadows; ///< In a ForwardPipeline. It starts true for a directional light only.
    Float3 color{1.0f, 1.0f, 1.0f};
    float intensity = gPi; ///< Lux if ambient or directional, else candela.
    APoint position;
    AVector direction{0.0f, 0.0f, -1.0f};                 ///< In which the light travels.
    float range = std::numeric_limits<float>::infinity(); ///< Metres at which a point or a spot has faded to nothing.
    float innerAngle = 0.0f;                              ///< From a spot's axis, where it starts to fade.
    float outerAngle = gPi / 4.0f;

    // Only the classic light constants read these; LightDiffuse is `color`.
    Float3 ambient;
    Float3 specular{1.0f, 1.0f, 1.0f};
    Float3 attenuation{1.0f, 0.0f, 0.0f}; ///< Constant, linear and quadratic.
    float spotExponent = 1.0f;

    void Serialize(Archive& archive) override;
};

using LightPtr = std::shared_ptr<Light>;
} // namespace wm
