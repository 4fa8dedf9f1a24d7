#include <Wildmere/Graphics/ShaderFloats/ViewConstants.h>

#include <Wildmere/Graphics/SceneGraph/Light.h>

#include <algorithm>

namespace wm
{
namespace
{
constexpr std::size_t gFirstLights = 8;

/// Lights.glsl's PunctualLight.
using PackedLight = std::array<float, 13>;

bool IsPunctual(const Light* light) noexcept
{
    return light->type != LightType::Ambient;
}

PackedLight Pack(const Light& light) noexcept
{
    const APoint& position = light.position;
    const float inverseRange = 1.0f / std::max(light.range, 1e-6f);
    const AVector direction = Normalize(light.direction);
    const float isLocal = light.type == LightType::Directional ? 0.0f : 1.0f;
    const Float3 intensity = light.color * light.intensity;
    const bool isSpot = light.type == LightType::Spot;
    const float outerCosine = std::cos(light.outerAngle);
    const float coneScale = isSpot ? 1.0f / std::max(std::cos(light.innerAngle) - outerCosine, 1e-3f) : 0.0f;
    const float coneOffset = isSpot ? -outerCosine * coneScale : 1.0f;
    return {position.x, position.y,  position.z,  inverseRange, direction.x, direction.y, direction.z,
            isLocal,    intensity.x, intensity.y, intensity.z,  coneScale,   coneOffset};
}
} // namespace

void TimeConstant::UpdateView(const ViewState& view)
{
    Set(view.time);
}

void ViewportConstant::UpdateView(const ViewState& view)
{
    const auto& [x, y, width, height] = view.viewport;
    Set(Float4{static_cast<float>(x), static_cast<float>(y), static_cast<float>(width), static_cast<float>(height)});
}

void AmbientLightConstant::UpdateView(const ViewState& view)
{
    Float3 sum;
    for (const Light* light : view.lights)
    {
        if (light->type == LightType::Ambient)
            sum += light->color * light->intensity;
    }
    Set(sum);
}

void LightCountConstant::UpdateView(const ViewState& view)
{
    Set(std::ranges::count_if(view.lights, IsPunctual));
}

void FirstLightsConstant::UpdateView(const ViewState& view)
{
    std::array<PackedLight, gFirstLights> first{};
    std::size_t count = 0;
    for (const Light* light : view.lights | std::views::filter(IsPunctual) | std::views::take(gFirstLights))
        first[count++] = Pack(*light);
    Set(first);
}

void FurtherLightsConstant::UpdateView(const ViewState& view)
{
    mScratch.clear();
    for (const Light* light : view.lights | std::views::filter(IsPunctual) | std::views::drop(gFirstLights))
        std::ranges::copy(Pack(*light), std::back_inserter(mScratch));
    Set(mScratch);
}
} // namespace wm
