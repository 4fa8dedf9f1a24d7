#pragma once

#include <Wildmere/Graphics/GlobalEffects/ForwardSettings.h>
#include <Wildmere/Graphics/SceneGraph/Camera.h>

namespace wm
{
inline constexpr std::uint32_t gMaxCascades = 4;

/// The squares of a directional light's shadow maps, measured from the eye along the light's own axes.
struct Cascades
{
    struct Square
    {
        Float2 middle;
        float halfSide = 0.0f;
    };

    HQuaternion orientation; ///< Of a camera that looks along the light.
    float front = 0.0f;      ///< Distances along the light, between which the scene lies.
    float back = 0.0f;
    std::array<Square, gMaxCascades> squares{}; ///< The smallest first.
    std::uint32_t count = 0;
};

/// A square's size comes from a fixed ladder, and its texels lie on a grid that is fixed in the world. So a shadow's
/// edge stays put while the camera slides and turns, and whatever its clip planes do.
[[nodiscard]] Cascades FitCascades(const Camera& camera, const Bound& scene, const AVector& lightDirection,
                                   const ShadowSettings& settings) noexcept;
} // namespace wm
