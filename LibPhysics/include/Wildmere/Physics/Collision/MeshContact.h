#pragma once

#include <Wildmere/Mathematics/Algebra/APoint.h>

#include <array>
#include <vector>

namespace wm
{
/// Where a triangle of one mesh first meets a triangle of another, in the world.
struct MeshContact
{
    std::uint32_t triangle = 0;
    std::uint32_t otherTriangle = 0;
    float time = 0.0f; ///< In seconds from now.
    /// If they meet now, all that they share: a point, the ends of a segment, or the corners of a convex polygon.
    /// Otherwise one point that they will share.
    std::vector<APoint> points{};
    /// A unit vector out of the triangle and into the other, as they arrive. It is zero if they meet now.
    AVector normal{};

    bool operator==(const MeshContact&) const = default;
};

namespace detail::collision
{
/// As the other mesh sees them, in its order.
[[nodiscard]] std::vector<MeshContact> Reverse(std::vector<MeshContact> contacts);
} // namespace detail::collision
} // namespace wm
