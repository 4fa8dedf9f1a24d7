#pragma once

#include <Wildmere/Mathematics/Distance/Kernels.h>

namespace wm
{
/// How near two shapes are. If several pairs of points are equally near, it has one of them.
template <class Real, std::size_t Size>
struct Proximity
{
    Real distance{}; ///< Exactly 0 if they overlap, or touch to within a double's rounding; the points are then equal.
    Real squaredDistance{};
    Vector<Real, Size> onA; ///< The first shape's closest point.
    Vector<Real, Size> onB; ///< The second's.
    bool converged = true;  ///< If not, the points are still in their shapes, but there may be nearer ones.

    void Fields(auto& visit) { visit(distance, squaredDistance, onA, onB, converged); }
    bool operator==(const Proximity&) const = default;
};

namespace detail::distance
{
template <class Real, std::size_t Size>
Proximity<Real, Size> ToProximity(const Gap& gap) noexcept
{
    return {static_cast<Real>(gap.distance), static_cast<Real>(gap.distance * gap.distance), Lower<Real, Size>(gap.onA),
            Lower<Real, Size>(gap.onB), gap.converged};
}

template <class Real, std::size_t Size, class A, class B>
    requires HasKernel<A, B> || HasKernel<B, A> || AreConvex<A, B>
Proximity<Real, Size> MeasureBodies(const Body<Real, Size, A>& a, const Body<Real, Size, B>& b)
{
    return ToProximity<Real, Size>(Inflate(MeasureCores(a.core, b.core), a.radius, b.radius));
}
} // namespace detail::distance

/// The pairs that Distance takes, which have one precision and one dimension: any two convex shapes, a point being a
/// Vector; an Arc2, a Hyperbola2 or an Ellipse3 with a point, a circle or a sphere; and a Circle3 or a torus with a
/// point, a sphere, a line or another.
template <class A, class B>
concept HasDistance = requires(const A& a, const B& b) {
    detail::distance::MeasureBodies(detail::distance::ToBody(a), detail::distance::ToBody(b));
};

/// Gives a Proximity. Throws Error for a polygon or a polyhedron with no vertices.
template <class A, class B>
    requires HasDistance<A, B>
[[nodiscard]] auto Distance(const A& a, const B& b)
{
    return detail::distance::MeasureBodies(detail::distance::ToBody(a), detail::distance::ToBody(b));
}

/// To an ellipse's curve or an ellipsoid's surface, from inside as from outside.
template <class Real, std::size_t Size>
[[nodiscard]] Proximity<Real, Size> DistanceToBoundary(const Vector<Real, Size>& point,
                                                       const BasicEllipsoid<Real, Size>& ellipsoid) noexcept
{
    using namespace detail::distance;
    return ToProximity<Real, Size>(MeasureToBoundary(Lift(point), ToBody(ellipsoid).core, Size));
}
} // namespace wm
