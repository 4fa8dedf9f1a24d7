#pragma once

#include "SceneGraph/SceneStorage.h"

namespace wm
{
/// The sphere, with its radius in w, about the middle of the spheres' box. It is empty if they all are.
inline Float4 EncloseSpheres(std::span<const SphereQuad> quads) noexcept
{
    using namespace detail;
    const Lanes infinity = Splat(std::numeric_limits<float>::infinity());

    // A box's corners as the least of x - r and of -x - r, so that one Min serves both.
    std::array low{infinity, infinity, infinity};
    std::array negatedHigh = low;
    for (const SphereQuad& quad : quads)
    {
        const Lanes shrink = Splat(0.0f) - Load(&quad.radius);
        const auto extend = [&](std::size_t axis, Lanes centers) {
            low[axis] = Min(shrink + centers, low[axis]);
            negatedHigh[axis] = Min(shrink - centers, negatedHigh[axis]);
        };
        extend(0, Load(&quad.x));
        extend(1, Load(&quad.y));
        extend(2, Load(&quad.z));
    }
    const auto leastOfEach = [](std::array<Lanes, 3> axes) {
        Lanes spare = Splat(0.0f);
        TransposeLanes(axes[0], axes[1], axes[2], spare);
        return Min(Min(axes[0], axes[1]), Min(axes[2], spare));
    };
    Lanes center = (leastOfEach(low) - leastOfEach(negatedHigh)) * Splat(0.5f);
    if (!std::isfinite(Sum(center))) // there is nothing, or something infinite
        center = Splat(0.0f);

    Lanes reach = Splat(SphereQuad::msEmpty);
    for (const SphereQuad& quad : quads)
    {
        const Lanes x = Load(&quad.x) - Broadcast<0>(center);
        const Lanes y = Load(&quad.y) - Broadcast<1>(center);
        const Lanes z = Load(&quad.z) - Broadcast<2>(center);
        reach = Max(Sqrt(x * x + y * y + z * z) + Load(&quad.radius), reach);
    }
    reach = Max(reach, Swizzle<2, 3, 0, 1>(reach));
    reach = Max(reach, Swizzle<1, 0, 3, 2>(reach));
    return As<Float4>(Shuffle<0, 1, 0, 2>(center, Shuffle<2, 2, 0, 0>(center, reach)));
}
} // namespace wm
