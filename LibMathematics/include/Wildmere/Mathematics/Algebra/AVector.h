#pragma once

#include <Wildmere/Mathematics/Algebra/Vector.h>
#include <Wildmere/Mathematics/Base/Lanes.h>

namespace wm
{
/// A direction or displacement, (x, y, z, 0), on vector instructions.
struct alignas(16) AVector
{
    float x = 0.0f, y = 0.0f, z = 0.0f;
    float w = 0.0f; ///< Always 0.

    constexpr AVector() noexcept = default;
    constexpr AVector(float vx, float vy, float vz) noexcept { detail::Fill(*this, vx, vy, vz, 0.0f); }
    constexpr explicit AVector(const Float3& v) noexcept : AVector(v.x, v.y, v.z) {}

    [[nodiscard]] constexpr Float3 ToFloat3() const noexcept { return {x, y, z}; }
    void Fields(auto& visit) { visit(x, y, z); }
    bool operator==(const AVector&) const = default;
};

inline AVector operator+(const AVector& a, const AVector& b) noexcept
{
    return detail::As<AVector>(detail::Load(&a) + detail::Load(&b));
}

inline AVector operator-(const AVector& a, const AVector& b) noexcept
{
    return detail::As<AVector>(detail::Load(&a) - detail::Load(&b));
}

inline AVector operator*(const AVector& a, float scale) noexcept
{
    return detail::As<AVector>(detail::Load(&a) * detail::MakeLanes(scale, scale, scale, 0.0f));
}

inline AVector operator/(const AVector& a, float divisor) noexcept
{
    return detail::As<AVector>(detail::Load(&a) / detail::MakeLanes(divisor, divisor, divisor, 1.0f));
}

inline AVector operator-(const AVector& a) noexcept
{
    return AVector() - a;
}
inline AVector operator*(float scale, const AVector& a) noexcept
{
    return a * scale;
}
inline AVector& operator+=(AVector& a, const AVector& b) noexcept
{
    return a = a + b;
}
inline AVector& operator-=(AVector& a, const AVector& b) noexcept
{
    return a = a - b;
}
inline AVector& operator*=(AVector& a, float scale) noexcept
{
    return a = a * scale;
}
inline AVector& operator/=(AVector& a, float divisor) noexcept
{
    return a = a / divisor;
}

[[nodiscard]] inline float Dot(const AVector& a, const AVector& b) noexcept
{
    return detail::Sum(detail::Load(&a) * detail::Load(&b));
}

[[nodiscard]] inline AVector Cross(const AVector& a, const AVector& b) noexcept
{
    return detail::As<AVector>(detail::CrossLanes(detail::Load(&a), detail::Load(&b)));
}

[[nodiscard]] inline float Length(const AVector& a) noexcept
{
    return std::sqrt(Dot(a, a));
}

/// The zero vector stays zero.
[[nodiscard]] inline AVector Normalize(const AVector& a) noexcept
{
    const float length = Length(a);
    return length > 0.0f ? a / length : AVector();
}
} // namespace wm
