#pragma once

#include <Wildmere/Mathematics/Distance/Bodies.h>

#include <span>
#include <variant>

// Not for users: what Distance calls, for each pair of cores in one order.
namespace wm::detail::distance
{
struct Gap
{
    Point onA;
    Point onB;
    Point normal; ///< A unit vector from a to b. Where they touch, it may be zero.
    double distance = 0.0;
    double rounding = 0.0; ///< The greatest distance that counts as touching.
    bool converged = true;
};

/// With a and b exchanged.
inline Gap Reverse(const Gap& gap) noexcept
{
    return {gap.onB, gap.onA, -gap.normal, gap.distance, gap.rounding, gap.converged};
}

/// From the gap between two cores to that between their bodies.
Gap Inflate(const Gap& gap, double radiusA, double radiusB) noexcept;

Gap Measure(const Point& a, const Point& b) noexcept;
Gap Measure(const Point& point, const Linear& linear) noexcept;
Gap Measure(const Point& point, const Slab& slab) noexcept;
Gap Measure(const Point& point, const Triangle3<double>& triangle) noexcept;
Gap Measure(const Point& point, const Box3<double>& box) noexcept;
Gap Measure(const Point& point, const Tetrahedron3<double>& tetrahedron) noexcept;
Gap Measure(const Point& point, const Frustum3<double>& frustum) noexcept;
Gap Measure(const Point& point, const Cylinder3<double>& cylinder) noexcept;
Gap Measure(const Point& point, const Cone3<double>& cone) noexcept;
Gap Measure(const Point& point, const Ellipsoid3<double>& ellipsoid) noexcept;
Gap Measure(const Point& point, const Hyperbola& hyperbola) noexcept;
Gap Measure(const Point& point, const Ellipse3<double>& ellipse) noexcept;
Gap Measure(const Point& point, const Arc2<double>& arc) noexcept;
Gap Measure(const Point& point, const Circle3<double>& circle) noexcept;
Gap Measure(const Linear& a, const Linear& b) noexcept;
Gap Measure(const Linear& linear, const Triangle3<double>& triangle) noexcept;
Gap Measure(const Linear& linear, const Box3<double>& box) noexcept;
Gap Measure(const WholeLine& line, const Circle3<double>& circle) noexcept;
Gap Measure(const Circle3<double>& a, const Circle3<double>& b);

/// In the ellipsoid's first two or three axes.
Gap MeasureToBoundary(const Point& point, const Ellipsoid3<double>& ellipsoid, std::size_t dimensions) noexcept;

/// The span stands for the hull of its points.
using ConvexCore =
    std::variant<Point, Linear, Slab, Triangle3<double>, Tetrahedron3<double>, Box3<double>, Frustum3<double>,
                 Ellipsoid3<double>, Cylinder3<double>, Cone3<double>, std::span<const Point>>;

/// For any pair, with `b` moved by `shift`.
Gap MeasureConvex(const ConvexCore& a, const ConvexCore& b, const Point& shift = {});

template <class A, class B>
concept HasKernel = requires(const A& a, const B& b) { Measure(a, b); };

template <class A, class B>
concept AreConvex = std::is_convertible_v<A, ConvexCore> && std::is_convertible_v<B, ConvexCore>;

template <class A, class B>
Gap MeasureCores(const A& a, const B& b)
{
    if constexpr (HasKernel<A, B>)
        return Measure(a, b);
    else if constexpr (HasKernel<B, A>)
        return Reverse(Measure(b, a));
    else
        return MeasureConvex(a, b);
}
} // namespace wm::detail::distance
