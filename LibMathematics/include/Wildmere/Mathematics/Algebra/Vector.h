#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace wm
{
/// A tightly packed vector of 2, 3 or 4 numbers, as vertices and shader constants hold them.
template <class Real, std::size_t Size>
struct Vector;

template <class Real>
struct Vector<Real, 2>
{
    Real x{}, y{};

    constexpr Real& operator[](std::size_t i) noexcept { return i == 0 ? x : y; }
    constexpr Real operator[](std::size_t i) const noexcept { return i == 0 ? x : y; }
    void Fields(auto& visit) { visit(x, y); }
    bool operator==(const Vector&) const = default;
};

template <class Real>
struct Vector<Real, 3>
{
    Real x{}, y{}, z{};

    constexpr Real& operator[](std::size_t i) noexcept { return i == 0 ? x : (i == 1 ? y : z); }
    constexpr Real operator[](std::size_t i) const noexcept { return i == 0 ? x : (i == 1 ? y : z); }
    void Fields(auto& visit) { visit(x, y, z); }
    bool operator==(const Vector&) const = default;
};

template <class Real>
struct Vector<Real, 4>
{
    Real x{}, y{}, z{}, w{};

    constexpr Real& operator[](std::size_t i) noexcept { return i < 2 ? (i == 0 ? x : y) : (i == 2 ? z : w); }
    constexpr Real operator[](std::size_t i) const noexcept { return i < 2 ? (i == 0 ? x : y) : (i == 2 ? z : w); }
    void Fields(auto& visit) { visit(x, y, z, w); }
    bool operator==(const Vector&) const = default;
};

template <class Real>
using Vector2 = Vector<Real, 2>;
template <class Real>
using Vector3 = Vector<Real, 3>;
template <class Real>
using Vector4 = Vector<Real, 4>;

using Float2 = Vector2<float>;
using Float3 = Vector3<float>;
using Float4 = Vector4<float>;
using Int2 = Vector2<std::int32_t>;
using Int3 = Vector3<std::int32_t>;

namespace detail
{
template <class Real, std::size_t Size, class Component>
constexpr Vector<Real, Size> MakeVector(Component component)
{
    if constexpr (Size == 2)
        return {component(0U), component(1U)};
    else if constexpr (Size == 3)
        return {component(0U), component(1U), component(2U)};
    else
        return {component(0U), component(1U), component(2U), component(3U)};
}
} // namespace detail

template <class Real, std::size_t Size>
constexpr Vector<Real, Size> operator+(const Vector<Real, Size>& a, const Vector<Real, Size>& b) noexcept
{
    return detail::MakeVector<Real, Size>([&](std::size_t i) { return a[i] + b[i]; });
}

template <class Real, std::size_t Size>
constexpr Vector<Real, Size> operator-(const Vector<Real, Size>& a, const Vector<Real, Size>& b) noexcept
{
    return detail::MakeVector<Real, Size>([&](std::size_t i) { return a[i] - b[i]; });
}

template <class Real, std::size_t Size>
constexpr Vector<Real, Size> operator-(const Vector<Real, Size>& a) noexcept
{
    return detail::MakeVector<Real, Size>([&](std::size_t i) { return -a[i]; });
}

template <class Real, std::size_t Size>
constexpr Vector<Real, Size> operator*(const Vector<Real, Size>& a, std::type_identity_t<Real> scale) noexcept
{
    return detail::MakeVector<Real, Size>([&](std::size_t i) { return a[i] * scale; });
}

template <class Real, std::size_t Size>
constexpr Vector<Real, Size> operator*(std::type_identity_t<Real> scale, const Vector<Real, Size>& a) noexcept
{
    return a * scale;
}

template <class Real, std::size_t Size>
constexpr Vector<Real, Size> operator/(const Vector<Real, Size>& a, std::type_identity_t<Real> divisor)
{
    return detail::MakeVector<Real, Size>([&](std::size_t i) { return a[i] / divisor; });
}

template <class Real, std::size_t Size>
constexpr Vector<Real, Size>& operator+=(Vector<Real, Size>& a, const Vector<Real, Size>& b) noexcept
{
    return a = a + b;
}

template <class Real, std::size_t Size>
constexpr Vector<Real, Size>& operator-=(Vector<Real, Size>& a, const Vector<Real, Size>& b) noexcept
{
    return a = a - b;
}

template <class Real, std::size_t Size>
constexpr Vector<Real, Size>& operator*=(Vector<Real, Size>& a, std::type_identity_t<Real> scale) noexcept
{
    return a = a * scale;
}

template <class Real, std::size_t Size>
constexpr Vector<Real, Size>& operator/=(Vector<Real, Size>& a, std::type_identity_t<Real> divisor)
{
    return a = a / divisor;
}

// A fraction would be cut down to a whole number: Cast the vector first.
template <std::integral Whole, std::size_t Size>
void operator*(const Vector<Whole, Size>&, std::floating_point auto) = delete;
template <std::integral Whole, std::size_t Size>
void operator*(std::floating_point auto, const Vector<Whole, Size>&) = delete;
template <std::integral Whole, std::size_t Size>
void operator/(const Vector<Whole, Size>&, std::floating_point auto) = delete;
template <std::integral Whole, std::size_t Size>
void operator*=(Vector<Whole, Size>&, std::floating_point auto) = delete;
template <std::integral Whole, std::size_t Size>
void operator/=(Vector<Whole, Size>&, std::floating_point auto) = delete;

template <class Real, std::size_t Size>
[[nodiscard]] constexpr Real Dot(const Vector<Real, Size>& a, const Vector<Real, Size>& b) noexcept
{
    Real sum{};
    for (std::size_t i = 0; i < Size; ++i)
        sum += a[i] * b[i];
    return sum;
}

template <class Real>
[[nodiscard]] constexpr Vector3<Real> Cross(const Vector3<Real>& a, const Vector3<Real>& b) noexcept
{
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <std::floating_point Real, std::size_t Size>
[[nodiscard]] Real Length(const Vector<Real, Size>& a) noexcept
{
    return std::sqrt(Dot(a, a));
}

/// The zero vector stays zero.
template <std::floating_point Real, std::size_t Size>
[[nodiscard]] Vector<Real, Size> Normalize(const Vector<Real, Size>& a) noexcept
{
    const Real length = Length(a);
    return length > 0 ? a / length : Vector<Real, Size>{};
}
} // namespace wm
