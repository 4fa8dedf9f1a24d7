#pragma once

#include <Wildmere/Graphics/SceneGraph/Camera.h>

namespace wm
{
/// A camera's matrices for world space moved so that the eye is at the origin. Subtracting the eye before anything is
/// rotated keeps precision far from the world's origin.
struct EyeSpace
{
    explicit EyeSpace(const Camera& camera) noexcept;

    /// Whether a sphere, given relative to the eye, may touch the frustum.
    [[nodiscard]] bool Sees(const Bound& fromEye) const noexcept;

    /// Where the world is seen from, and along what: behind the mirror, if the pre-view matrix is a reflection.
    APoint eye;
    AVector direction;
    HMatrix viewFromEye;
    HMatrix clipFromEye;
    bool mirrored = false; ///< Whether the camera turns counter-clockwise triangles clockwise.
};
} // namespace wm
