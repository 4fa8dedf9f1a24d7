#pragma once

#include <Wildmere/Mathematics/Algebra/Vector.h>

#include <algorithm>
#include <array>
#include <limits>

// The predicates, inline for inner loops. Each is the sign of a determinant whose rows are points less an origin.
// With one row more than the points have coordinates, the squares of their lengths make a last column.
namespace wm::exact
{
template <class Number, std::size_t Size, std::size_t Count>
using Rows = std::array<Vector<Number, Size>, Count>;

template <class Number>
inline Number Minor(const Vector2<Number>& a, const Vector2<Number>& b)
{
    return a.x * b.y - a.y * b.x;
}

template <class Number>
inline Number Minor(const Vector3<Number>& a, const Vector3<Number>& b, const Vector3<Number>& c)
{
    return a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) + a.z * (b.x * c.y - b.y * c.x);
}

template <class Number, std::size_t Size>
inline Number Lift(const Vector<Number, Size>& a)
{
    if constexpr (Size == 2)
        return a.x * a.x + a.y * a.y;
    else
        return a.x * a.x + a.y * a.y + a.z * a.z;
}

template <class Number, std::size_t Size, std::size_t Count>
inline Number Expand(const Rows<Number, Size, Count>& r)
{
    if constexpr (Count == 2)
        return Minor(r[0], r[1]);
    else if constexpr (Size == 2)
        return Lift(r[0]) * Minor(r[1], r[2]) + Lift(r[1]) * Minor(r[2], r[0]) + Lift(r[2]) * Minor(r[0], r[1]);
    else if constexpr (Count == 3)
        return Minor(r[0], r[1], r[2]);
    else
        return (Lift(r[0]) * Minor(r[1], r[2], r[3]) - Lift(r[1]) * Minor(r[0], r[2], r[3])) +
               (Lift(r[2]) * Minor(r[0], r[1], r[3]) - Lift(r[3]) * Minor(r[0], r[1], r[2]));
}

/// How far Expand, in doubles, can be from the truth; infinity where overflow or underflow could spoil the bound.
/// Fusing a product with a sum only takes a rounding away.
template <std::size_t Size, class... Row>
inline double BoundError(const Vector<double, Size>& first, const Row&... rest)
{
    constexpr bool isLifted = sizeof...(rest) == Size;
    // The number of terms, times the roundings that each meets (the rows' own included), with some to spare.
    constexpr double roundings = Size == 2 ? (isLifted ? 6 * 12 : 2 * 5) : (isLifted ? 24 * 18 : 6 * 9);

    Vector<double, Size> reach;
    const auto widest = [](double most, auto... others) {
        most = std::abs(most);
        ((most = std::max(most, std::abs(others))), ...);
        return most;
    };
    reach.x = widest(first.x, rest.x...);
    reach.y = widest(first.y, rest.y...);
    double least = std::min(reach.x, reach.y);
    double most = std::max(reach.x, reach.y);
    double term = reach.x * reach.y;
    if constexpr (Size == 3)
    {
        reach.z = widest(first.z, rest.z...);
        least = std::min(least, reach.z);
        most = std::max(most, reach.z);
        term *= reach.z;
    }
    if constexpr (isLifted)
        term *= Lift(reach);
    if (least > 0x1p-180 && most < 0x1p180)
        return roundings * 0x1p-53 * term;
    return least == 0.0 ? 0.0 : std::numeric_limits<double>::infinity();
}

/// For a determinant whose value in doubles is within `error` of both the truth and 0.
template <std::size_t Size, std::size_t Count>
int ResolveSign(const Vector<double, Size>& origin, const Rows<double, Size, Count>& points, double error);

template <std::size_t Size, class... Point>
inline int FindSign(const Vector<double, Size>& origin, const Point&... points)
{
    using Matrix = Rows<double, Size, sizeof...(points)>;
    const double value = Expand(Matrix{(points - origin)...});
    const double error = BoundError((points - origin)...);
    if (std::abs(value) > error)
        return value > 0.0 ? 1 : -1;
    return error == 0.0 ? 0 : ResolveSign(origin, Matrix{points...}, error);
}

/// As Orient, in Predicates.h.
template <class... Point>
inline int Turn(const Point&... corners)
{
    return FindSign(corners...);
}

/// As InCircle and InSphere, but with the point first.
template <class... Point>
inline int InBall(const Point&... pointAndCorners)
{
    return FindSign(pointAndCorners...);
}
} // namespace wm::exact
