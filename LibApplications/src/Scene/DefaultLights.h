#pragma once

#include <Wildmere/Graphics/SceneGraph/Light.h>

#include <array>
#include <span>

namespace wm
{
class Camera;

/// The lights that make a scene visible when it does not light itself.
class DefaultLights
{
public:
    DefaultLights();

    /// What to add to a scene's `own` lights. The span lasts as long as this object.
    [[nodiscard]] std::span<const LightPtr> Complement(std::span<const Light* const> own, const Camera& camera);

private:
    std::array<LightPtr, 4> mStudio; ///< Key, fill, rim and ambient.
    LightPtr mDimAmbient;
};
} // namespace wm
