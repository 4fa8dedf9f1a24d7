#pragma once

#include <Wildmere/Mathematics/Algebra/AVector.h>

namespace wm
{
/// A rotation, as a unit quaternion on vector instructions. The default is the identity.
struct alignas(16) HQuaternion
{
    float x = 0.0f, y = 0.0f, z = 0.0f, w = 1.0f;

    /// Counter-clockwise, seen from the tip of `axis`, which may have any length.
    [[nodiscard]] static HQuaternion FromAxisAngle(const AVector& axis, float angle) noexcept;

    /// The rotation that takes +X, +Y and +Z to this right-handed orthonormal frame.
    [[nodiscard]] static HQuaternion FromAxes(const AVector& xAxis, const AVector& yAxis,
                                              const AVector& zAxis) noexcept;

    /// The rotation that takes -Z, along which cameras and lights point, to `direction`, and +Y as near to `up` as it
    /// can. Any upright frame is chosen if the two are parallel.
    [[nodiscard]] static HQuaternion LookAlong(const AVector& direction,
                                               const AVector& up = {0.0f, 1.0f, 0.0f}) noexcept;

    void Fields(auto& visit) { visit(x, y, z, w); }
    bool operator==(const HQuaternion&) const = default;
};

/// First `b`, then `a`.
inline HQuaternion operator*(const HQuaternion& a, const HQuaternion& b) noexcept
{
    using namespace detail;
    const Lanes p = Load(&a);
    const Lanes q = Load(&b);
    return As<HQuaternion>(Broadcast<3>(p) * q +
                           Broadcast<0>(p) * Swizzle<3, 2, 1, 0>(q) * MakeLanes(1.0f, -1.0f, 1.0f, -1.0f) +
                           Broadcast<1>(p) * Swizzle<2, 3, 0, 1>(q) * MakeLanes(1.0f, 1.0f, -1.0f, -1.0f) +
                           Broadcast<2>(p) * Swizzle<1, 0, 3, 2>(q) * MakeLanes(-1.0f, 1.0f, 1.0f, -1.0f));
}

inline AVector operator*(const HQuaternion& rotation, const AVector& vector) noexcept
{
    using namespace detail;
    const Lanes q = Load(&rotation);
    const Lanes v = Load(&vector);
    const Lanes twice = CrossLanes(q, v + v);
    return As<AVector>(v + Broadcast<3>(q) * twice + CrossLanes(q, twice));
}

[[nodiscard]] inline float Dot(const HQuaternion& a, const HQuaternion& b) noexcept
{
    return detail::Sum(detail::Load(&a) * detail::Load(&b));
}

/// For a unit quaternion, the inverse.
[[nodiscard]] inline HQuaternion Conjugate(const HQuaternion& q) noexcept
{
    return {-q.x, -q.y, -q.z, q.w};
}

/// Zero becomes the identity.
[[nodiscard]] inline HQuaternion Normalize(const HQuaternion& q) noexcept
{
    const float length = std::sqrt(Dot(q, q));
    return length > 0.0f ? detail::As<HQuaternion>(detail::Load(&q) / detail::Splat(length)) : HQuaternion();
}

/// Turns from `a` (at 0) to `b` (at 1) at a constant rate, the shorter way round.
[[nodiscard]] HQuaternion Slerp(const HQuaternion& a, const HQuaternion& b, float t) noexcept;
} // namespace wm
