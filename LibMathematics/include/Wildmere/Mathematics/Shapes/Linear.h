#pragma once

#include <Wildmere/Mathematics/Algebra/Vector.h>

namespace wm
{
/// The points `origin + t * direction`, for any t. The direction may have any length; zero makes it a point.
template <class Real, std::size_t Size>
struct BasicLine
{
    Vector<Real, Size> origin;
    Vector<Real, Size> direction;

    [[nodiscard]] constexpr Vector<Real, Size> GetPoint(Real t) const noexcept { return origin + direction * t; }
    void Fields(auto& visit) { visit(origin, direction); }
    bool operator==(const BasicLine&) const = default;
};

/// Likewise, for t of 0 or more.
template <class Real, std::size_t Size>
struct BasicRay
{
    Vector<Real, Size> origin;
    Vector<Real, Size> direction;

    [[nodiscard]] constexpr Vector<Real, Size> GetPoint(Real t) const noexcept { return origin + direction * t; }
    void Fields(auto& visit) { visit(origin, direction); }
    bool operator==(const BasicRay&) const = default;
};

/// Its t runs from 0 at `from` to 1 at `to`.
template <class Real, std::size_t Size>
struct BasicSegment
{
    Vector<Real, Size> from;
    Vector<Real, Size> to;

    [[nodiscard]] constexpr Vector<Real, Size> GetPoint(Real t) const noexcept { return from * (1 - t) + to * t; }
    void Fields(auto& visit) { visit(from, to); }
    bool operator==(const BasicSegment&) const = default;
};

/// The numbers from `lower` to `upper`, both included. Either may be infinite.
template <class Real>
struct Interval
{
    Real lower{};
    Real upper{};

    void Fields(auto& visit) { visit(lower, upper); }
    bool operator==(const Interval&) const = default;
};

template <class Real>
using Line2 = BasicLine<Real, 2>;
template <class Real>
using Line3 = BasicLine<Real, 3>;
template <class Real>
using Ray2 = BasicRay<Real, 2>;
template <class Real>
using Ray3 = BasicRay<Real, 3>;
template <class Real>
using Segment2 = BasicSegment<Real, 2>;
template <class Real>
using Segment3 = BasicSegment<Real, 3>;
} // namespace wm
