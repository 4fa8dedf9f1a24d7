#pragma once

#include "Intersection/Slabs.h"

namespace wm::detail::intersection
{
/// What slabs leave of a triangle: a convex polygon that winds as the triangle does, a segment, a point or nothing. A
/// vertex within the slack of a slab's side is on it. It does not allocate.
class PolygonClipper
{
public:
    PolygonClipper(const Triangle3<double>& triangle, double slack);

    void KeepIn(std::span<const Slab<3>> slabs);
    /// Drops each vertex that repeats a neighbour, or lies between its neighbours.
    void Simplify();

    [[nodiscard]] std::span<const Vector3<double>> GetVertices() const { return {mVertices.data(), mCount}; }

private:
    /// Each side adds at most one vertex, so a box leaves nine. The rest is for repeated ones.
    static constexpr std::size_t msCapacity = 16;

    void KeepBelow(const Vector3<double>& axis, double limit);

    std::array<Vector3<double>, msCapacity> mVertices;
    std::size_t mCount = 3;
    double mSlack;
};
} // namespace wm::detail::intersection
