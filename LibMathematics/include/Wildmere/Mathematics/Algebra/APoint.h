#pragma once

#include <Wildmere/Mathematics/Algebra/AVector.h>

namespace wm
{
/// A position, (x, y, z, 1), on vector instructions. Points subtract to vectors, and do not add.
struct alignas(16) APoint
{
    float x = 0.0f, y = 0.0f, z = 0.0f;
    float w = 1.0f; ///< Always 1.

    constexpr APoint() noexcept = default;
    constexpr APoint(float px, float py, float pz) noexcept { detail::Fill(*this, px, py, pz, 1.0f); }
    constexpr explicit APoint(const Float3& p) noexcept : APoint(p.x, p.y, p.z) {}

    [[nodiscard]] constexpr Float3 ToFloat3() const noexcept { return {x, y, z}; }
    void Fields(auto& visit) { visit(x, y, z); }
    bool operator==(const APoint&) const = default;
};

inline AVector operator-(const APoint& a, const APoint& b) noexcept
{
    return detail::As<AVector>(detail::Load(&a) - detail::Load(&b));
}

inline APoint operator+(const APoint& a, const AVector& b) noexcept
{
    return detail::As<APoint>(detail::Load(&a) + detail::Load(&b));
}

inline APoint operator-(const APoint& a, const AVector& b) noexcept
{
    return detail::As<APoint>(detail::Load(&a) - detail::Load(&b));
}

inline APoint& operator+=(APoint& a, const AVector& b) noexcept
{
    return a = a + b;
}
inline APoint& operator-=(APoint& a, const AVector& b) noexcept
{
    return a = a - b;
}
} // namespace wm
