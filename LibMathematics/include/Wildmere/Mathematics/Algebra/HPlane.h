#pragma once

#include <Wildmere/Mathematics/Algebra/APoint.h>

namespace wm
{
/// The points p with x p.x + y p.y + z p.z + w = 0. The normal points to the positive side. A Plane3's
/// `constant` is -w.
struct alignas(16) HPlane
{
    float x = 0.0f, y = 1.0f, z = 0.0f, w = 0.0f;

    [[nodiscard]] static HPlane FromNormal(const AVector& normal, const APoint& point) noexcept
    {
        return {normal.x, normal.y, normal.z, -Dot(normal, point - APoint())};
    }

    /// Seen from the positive side, the points run counter-clockwise. The normal is a unit vector.
    [[nodiscard]] static HPlane FromPoints(const APoint& a, const APoint& b, const APoint& c) noexcept
    {
        return FromNormal(Normalize(Cross(b - a, c - a)), a);
    }

    [[nodiscard]] AVector GetNormal() const noexcept { return {x, y, z}; }

    /// Signed, and in units of the normal's length.
    [[nodiscard]] float DistanceTo(const APoint& point) const noexcept
    {
        return detail::Sum(detail::Load(this) * detail::Load(&point));
    }

    void Fields(auto& visit) { visit(x, y, z, w); }
    bool operator==(const HPlane&) const = default;
};

/// The same plane with a unit normal. One whose normal is zero is returned as it is.
[[nodiscard]] inline HPlane Normalize(const HPlane& plane) noexcept
{
    const float length = Length(plane.GetNormal());
    return length > 0.0f ? detail::As<HPlane>(detail::Load(&plane) / detail::Splat(length)) : plane;
}
} // namespace wm
