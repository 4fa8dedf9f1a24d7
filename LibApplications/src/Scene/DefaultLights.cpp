#include "Scene/DefaultLights.h"

#include <Wildmere/Graphics/SceneGraph/Camera.h>

#include <algorithm>

namespace wm
{
namespace
{
struct StudioLamp
{
    LightType type;
    Float3 color;
    float level;  ///< What it makes of matt white.
    AVector from; ///< In the camera's space.
};

// The levels add up to 1 on a surface that faces the camera, so that it shows its own colour without tone mapping.
constexpr std::array gStudioLamps{
    StudioLamp{LightType::Directional, {1.0f, 0.96f, 0.90f}, 0.66f, {-0.40f, 0.57f, 0.72f}},
    StudioLamp{LightType::Directional, {0.85f, 0.92f, 1.0f}, 0.26f, {0.75f, 0.05f, 0.66f}},
    StudioLamp{LightType::Directional, {1.0f, 1.0f, 1.0f}, 0.40f, {0.55f, 0.35f, -0.80f}},
    StudioLamp{LightType::Ambient, {0.96f, 0.98f, 1.0f}, 0.38f, {0.0f, 0.0f, 1.0f}},
};
constexpr StudioLamp gDimLamp{LightType::Ambient, {1.0f, 1.0f, 1.0f}, 0.04f, {0.0f, 0.0f, 1.0f}};

LightPtr MakeLamp(const StudioLamp& lamp)
{
    auto light = Make<Light>(lamp.type);
    light->color = lamp.color;
    light->intensity = lamp.level * gPi;
    return light;
}
} // namespace

DefaultLights::DefaultLights() : mDimAmbient(MakeLamp(gDimLamp))
{
    std::ranges::transform(gStudioLamps, mStudio.begin(), MakeLamp);
}

std::span<const LightPtr> DefaultLights::Complement(std::span<const Light* const> own, const Camera& camera)
{
    if (std::ranges::any_of(own, [](const Light* light) { return light->type == LightType::Ambient; }))
        return {};
    if (!own.empty())
        return {&mDimAmbient, 1};
    for (std::size_t i = 0; i < mStudio.size(); ++i)
        mStudio[i]->direction = camera.GetOrientation() * -Normalize(gStudioLamps[i].from);
    return mStudio;
}
} // namespace wm
