#include <Wildmere/Graphics/ShaderFloats/ViewConstants.h>

#include <Wildmere/Graphics/SceneGraph/Light.h>

#include <algorithm>

namespace wm
{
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

void LightsConstant::UpdateView(const ViewState& view)
{
    mScratch.clear();
    for (const Light* light : view.lights)
    {
        if (light->type == LightType::Ambient)
            continue;
        const APoint& position = light->position;
        const AVector direction = Normalize(light->direction);
        const Float3 intensity = light->color * light->intensity;
        const bool isSpot = light->type == LightType::Spot;
        const float outerCosine = std::cos(light->outerAngle);
        const float coneScale = isSpot ? 1.0f / std::max(std::cos(light->innerAngle) - outerCosine, 1e-3f) : 0.0f;
        mScratch.insert(mScratch.end(), {position.x, position.y, position.z, 1.0f / std::max(light->range, 1e-6f)});
        mScratch.insert(mScratch.end(),
                        {direction.x, direction.y, direction.z, light->type == LightType::Directional ? 0.0f : 1.0f});
        mScratch.insert(mScratch.end(),
                        {intensity.x, intensity.y, intensity.z, coneScale, isSpot ? -outerCosine * coneScale : 1.0f});
    }
    Set(mScratch);
}
} // namespace wm
