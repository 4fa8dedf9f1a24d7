#pragma once

#include <Wildmere/Graphics/SceneGraph/Bound.h>
#include <Wildmere/Graphics/SceneGraph/Light.h>

namespace wm
{
[[nodiscard]] inline bool IsLocal(const Light& light) noexcept
{
    return light.type == LightType::Point || light.type == LightType::Spot;
}

/// Whether it gives any light. One with a NaN or an infinity in it, or aimed nowhere, gives none.
[[nodiscard]] bool IsShining(const Light& light) noexcept;
/// Holds all that a point or a spot lights. Its radius may be infinite.
[[nodiscard]] Bound GetReach(const Light& light) noexcept;
/// The tangent of half the angle of a light's one shadow map; or 0, if it needs the six faces of a cube.
[[nodiscard]] float GetShadowTangent(const Light& light) noexcept;
} // namespace wm
