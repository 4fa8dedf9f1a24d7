#include "Renderers/Lights/LightShape.h"

#include <algorithm>

namespace wm
{
bool IsShining(const Light& light) noexcept
{
    const float strength = Length(light.color) * light.intensity;
    const float rest =
        Length(light.position - APoint()) + Length(light.direction) + light.innerAngle + light.outerAngle;
    const bool isAimed = light.type == LightType::Directional || light.type == LightType::Spot;
    return strength != 0.0f && (!isAimed || Length(light.direction) > 0.0f) && std::isfinite(strength) &&
           std::isfinite(rest) && (!IsLocal(light) || light.range > 0.0f);
}

Bound GetReach(const Light& light) noexcept
{
    const float cosine = std::cos(light.outerAngle);
    if (light.type != LightType::Spot || cosine <= 0.5f || std::isinf(light.range))
        return {light.position, light.range};
    const float radius = 0.5f * light.range / cosine; // through the apex and the rim
    return {light.position + Normalize(light.direction) * radius, radius};
}

float GetShadowTangent(const Light& light) noexcept
{
    const float angle = std::abs(light.outerAngle);
    return light.type == LightType::Spot && angle <= Degrees(60.0f) ? std::tan(std::max(angle, 1e-3f)) : 0.0f;
}
} // namespace wm
