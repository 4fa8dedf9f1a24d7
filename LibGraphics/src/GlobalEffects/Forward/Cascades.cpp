#include "GlobalEffects/Forward/Cascades.h"

#include "SceneGraph/EyeSpace.h"

#include <algorithm>

namespace wm
{
namespace
{
constexpr float gCascadeRatio = 3.0f;
/// However large the scene, cascades before the last end at this many metres, and at each further multiple.
constexpr float gSharpReach = 18.0f;
constexpr float gWidestRatio = 5.0f;
/// A sphere fills this much of its square. Shadows.glsl fades from 0.9 on.
constexpr float gSquareFilled = 0.88f;
/// Metres of an endless scene, seen with no far plane, that get shadows.
constexpr float gEndlessSceneReach = 1000.0f;

/// The least `unit` times a whole power of `ratio` that is at least `value`.
float RoundUpToPower(float value, float ratio, float unit = 1.0f) noexcept
{
    return unit * std::pow(ratio, std::ceil(std::log(value / unit) / std::log(ratio) - 1e-4f));
}

float RoundRadius(float radius) noexcept
{
    return RoundUpToPower(radius, std::exp2(0.25f));
}

/// Holds what the camera sees up to `farthest`; its centre is given from the eye.
Bound EncloseView(const Frustum& frustum, const AVector& direction, float nearest, float farthest) noexcept
{
    const float corner = std::hypot(std::max(-frustum.left, frustum.right), std::max(-frustum.bottom, frustum.top));
    if (frustum.projection == Frustum::Projection::Orthographic)
        return {APoint() + direction * (0.5f * (nearest + farthest)),
                RoundRadius(std::hypot(corner, 0.5f * (farthest - nearest)))};
    const float tangent = corner / frustum.nearDistance;
    const float middle = std::min(0.5f * (1.0f + tangent * tangent), 1.0f);
    return {APoint() + direction * (middle * farthest), RoundRadius(farthest * std::hypot(1.0f - middle, tangent))};
}

/// What each cascade is to cover, the nearest first.
struct Slices
{
    std::array<Bound, gMaxCascades> parts{};
    std::uint32_t count = 0;
};

/// The scene lies from `nearest` to `farthest` ahead.
Slices SliceEvenly(const Frustum& frustum, const AVector& direction, float nearest, float farthest,
                   std::uint32_t most) noexcept
{
    const float depth = farthest - nearest;
    const float width = std::hypot(frustum.right - frustum.left, frustum.top - frustum.bottom);
    Slices slices{.count = static_cast<std::uint32_t>(std::clamp(depth / width, 1.0f, static_cast<float>(most)))};
    const float step = depth / static_cast<float>(slices.count);
    for (std::uint32_t i = 0; i < slices.count; ++i)
    {
        const float start = nearest + step * static_cast<float>(i);
        slices.parts[i] = EncloseView(frustum, direction, start, start + step);
    }
    return slices;
}

/// Goes by the scene's distance and not by its depth, so that turning the camera changes no size.
Slices SliceInPerspective(const Frustum& frustum, const AVector& direction, float nearest, float farthest,
                          const ShadowSettings& settings) noexcept
{
    const float unit = std::isfinite(settings.distance) ? settings.distance : 1.0f;
    const float last = RoundUpToPower(farthest, gCascadeRatio, unit);
    float sharp = RoundUpToPower(std::max(gCascadeRatio * nearest, gSharpReach), gWidestRatio, gSharpReach);
    Slices slices;
    for (std::uint32_t left = settings.cascades; left-- > 0; sharp *= gWidestRatio)
    {
        const float end = left > 0 ? std::min(last / std::pow(gCascadeRatio, static_cast<float>(left)), sharp) : last;
        if (end > nearest)
            slices.parts[slices.count++] = EncloseView(frustum, direction, nearest, end);
    }
    return slices;
}

Cascades::Square Snap(const Bound& fromEye, const APoint& eye, const HQuaternion& orientation,
                      std::uint32_t resolution) noexcept
{
    Cascades::Square square{.halfSide = fromEye.GetRadius() / gSquareFilled};
    const double texel = 2.0 * square.halfSide / resolution;
    for (std::size_t axis = 0; axis < 2; ++axis)
    {
        const AVector along = orientation * (axis == 0 ? AVector(1, 0, 0) : AVector(0, 1, 0));
        const double eyePlace = double{eye.x} * along.x + double{eye.y} * along.y + double{eye.z} * along.z;
        const double place = eyePlace + Dot(fromEye.GetCenter() - APoint(), along);
        square.middle[axis] = static_cast<float>(std::round(place / texel) * texel - eyePlace);
    }
    return square;
}
} // namespace

Cascades FitCascades(const Camera& camera, const Bound& scene, const AVector& lightDirection,
                     const ShadowSettings& settings) noexcept
{
    const EyeSpace space(camera);
    const Frustum& frustum = camera.GetFrustum();
    const bool isEndless = !(scene.GetRadius() < 1e15f);
    const AVector toScene = isEndless ? AVector() : scene.GetCenter() - space.eye;
    const float radius =
        isEndless ? 2.0f * std::min({frustum.farDistance, settings.distance, gEndlessSceneReach}) : scene.GetRadius();
    const bool isPerspective = frustum.projection == Frustum::Projection::Perspective;
    const float middle = isPerspective ? Length(toScene) : Dot(toScene, space.direction);
    const float nearest = std::max(frustum.nearDistance, middle - radius);
    const float farthest = std::min({frustum.farDistance, settings.distance, middle + radius});

    Cascades cascades{.orientation = HQuaternion::LookAlong(lightDirection),
                      .front = Dot(toScene, lightDirection) - 1.01f * radius,
                      .back = Dot(toScene, lightDirection) + 1.01f * radius};
    if (!(nearest < farthest) || !(cascades.front < cascades.back))
        return cascades;

    const Bound whole(APoint() + toScene, RoundRadius(radius));
    const Slices slices = isPerspective ? SliceInPerspective(frustum, space.direction, nearest, farthest, settings)
                                        : SliceEvenly(frustum, space.direction, nearest, farthest, settings.cascades);
    for (std::uint32_t i = 0; i < slices.count; ++i)
    {
        // A square for the whole scene serves for all the rest, and is worth a little sharpness.
        const Bound& part = slices.parts[i];
        const bool takesAll = part.GetRadius() >= (i + 1 < slices.count ? 0.6f : 1.0f) * whole.GetRadius();
        cascades.squares[cascades.count++] =
            Snap(takesAll ? whole : part, space.eye, cascades.orientation, settings.resolution);
        if (takesAll)
            break;
    }
    return cascades;
}
} // namespace wm
