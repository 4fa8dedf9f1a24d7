#pragma once

#include <Wildmere/Mathematics/Algebra/Matrix.h>

namespace wm
{
/// A rotation, as a unit quaternion of floats or doubles, with HQuaternion's conventions. The default is the identity.
template <class Real>
struct Quaternion
{
    Real x = 0, y = 0, z = 0, w = 1;

    /// Counter-clockwise, seen from the tip of `axis`, which may have any length.
    [[nodiscard]] static Quaternion FromAxisAngle(const Vector3<Real>& axis, Real angle) noexcept;
    /// `rotation` is orthonormal and does not mirror.
    [[nodiscard]] static Quaternion FromMatrix(const Matrix3<Real>& rotation) noexcept;
    [[nodiscard]] Matrix3<Real> ToMatrix() const noexcept;

    void Fields(auto& visit) { visit(x, y, z, w); }
    bool operator==(const Quaternion&) const = default;
};

/// First `b`, then `a`.
template <class Real>
constexpr Quaternion<Real> operator*(const Quaternion<Real>& a, const Quaternion<Real>& b) noexcept
{
    const Vector3<Real> u{a.x, a.y, a.z};
    const Vector3<Real> v{b.x, b.y, b.z};
    const Vector3<Real> part = v * a.w + u * b.w + Cross(u, v);
    return {part.x, part.y, part.z, a.w * b.w - Dot(u, v)};
}

template <class Real>
constexpr Vector3<Real> operator*(const Quaternion<Real>& rotation, const Vector3<Real>& vector) noexcept
{
    const Vector3<Real> part{rotation.x, rotation.y, rotation.z};
    const Vector3<Real> twice = Cross(part, vector + vector);
    return vector + twice * rotation.w + Cross(part, twice);
}

template <class Real>
[[nodiscard]] constexpr Real Dot(const Quaternion<Real>& a, const Quaternion<Real>& b) noexcept
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/// For a unit quaternion, the inverse.
template <class Real>
[[nodiscard]] constexpr Quaternion<Real> Conjugate(const Quaternion<Real>& q) noexcept
{
    return {-q.x, -q.y, -q.z, q.w};
}

/// Zero becomes the identity.
template <class Real>
[[nodiscard]] Quaternion<Real> Normalize(const Quaternion<Real>& q) noexcept
{
    const Real length = std::sqrt(Dot(q, q));
    return length > 0 ? Quaternion<Real>{q.x / length, q.y / length, q.z / length, q.w / length} : Quaternion<Real>();
}

/// Turns from `a` (at 0) to `b` (at 1) at a constant rate, the shorter way round.
template <class Real>
[[nodiscard]] Quaternion<Real> Slerp(const Quaternion<Real>& a, const Quaternion<Real>& b,
                                     std::type_identity_t<Real> t) noexcept;
} // namespace wm
