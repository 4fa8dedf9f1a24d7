#include "OwnLights.h"

#include <Wildmere/Graphics/SceneGraph/FindAll.h>
#include <Wildmere/Mathematics/Base/Angle.h>

#include <algorithm>

OwnLights::OwnLights(wm::Node& scene)
{
    const wm::Bound bound = scene.GetWorldBound();
    for (const wm::LightNode* node : wm::FindAll<wm::LightNode>(scene))
    {
        const wm::Light& light = *node->GetLight();
        mLamps.push_back({node->GetLight(), light.intensity});
        // A lamp inside the model counts as being at its edge.
        const float distance = std::max(Length(light.position - bound.GetCenter()), bound.GetRadius());
        if (light.type == wm::LightType::Directional)
            mLux += light.intensity;
        else if (distance > 0.0f)
            mLux += light.intensity / (distance * distance);
    }
}

void OwnLights::Dim() const
{
    constexpr float mostLux = 0.5f * wm::gPi;
    Scale(mostLux / std::max(mLux, mostLux));
}

void OwnLights::Scale(float factor) const
{
    for (const Lamp& lamp : mLamps)
        lamp.light->intensity = factor * lamp.intensity;
}
