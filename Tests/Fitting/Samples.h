#pragma once

#include "Support/Trials.h"

#include <Wildmere/Mathematics/Algebra/Perpendicular.h>
#include <Wildmere/Mathematics/Base/Cast.h>
#include <Wildmere/Mathematics/Shapes/Round.h>

#include <algorithm>

namespace wm::test
{
using P2 = Vector2<double>;
using P3 = Vector3<double>;
template <std::size_t Size>
using Samples = std::vector<Vector<double, Size>>;

inline constexpr double gNaN = std::numeric_limits<double>::quiet_NaN();
inline constexpr double gInfinity = std::numeric_limits<double>::infinity();
inline constexpr double gTurn = 2 * std::numbers::pi;

template <class Make>
auto Generate(int count, Make make)
{
    std::vector<decltype(make())> made(static_cast<std::size_t>(count));
    for (auto& item : made)
        item = make();
    return made;
}

template <std::size_t Size>
Samples<Size> Place(const Similarity<Size>& place, Samples<Size> points)
{
    for (auto& point : points)
        point = place(point);
    return points;
}

template <std::size_t Size>
Vector<double, Size> Stretched(Vector<double, Size> point, const Vector<double, Size>& factors)
{
    for (std::size_t i = 0; i < Size; ++i)
        point[i] *= factors[i];
    return point;
}

template <std::size_t Size>
double Product(const Vector<double, Size>& extents)
{
    return extents.x * extents.y * (Size == 3 ? extents[2] : 1.0);
}

/// From -1 to 1 along each axis.
template <std::size_t Size>
Samples<Size> CubeCorners()
{
    Samples<Size> corners(1U << Size);
    for (std::size_t i = 0; i < corners.size(); ++i)
        corners[i] =
            detail::MakeVector<double, Size>([&](std::size_t axis) { return ((i >> axis) & 1U) != 0 ? 1.0 : -1.0; });
    return corners;
}

/// By turns: scattered, on a sphere, on a small grid with repeats, flat, in line, on a ring, and all the same.
template <std::size_t Size>
Samples<Size> AwkwardPoints(Dice& dice, int trial, int count)
{
    return Generate(count, [&] {
        const auto point = dice.Point<Size>();
        const auto each = [](auto component) { return detail::MakeVector<double, Size>(component); };
        switch (trial % 7)
        {
        case 0: return point;
        case 1: return Normalize(point);
        case 2: return each([&](std::size_t i) { return std::round(1.4 * point[i]); });
        case 3: return each([&](std::size_t i) { return i == 0 ? 0.0 : point[i]; });
        case 4: return each([&](std::size_t i) { return i == 0 ? point[i] : 0.0; });
        case 5: return Normalize(each([&](std::size_t i) { return i < 2 ? point[i] : 0.0; }));
        default: return Vector<double, Size>{};
        }
    });
}
} // namespace wm::test
