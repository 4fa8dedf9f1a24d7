#pragma once

#include <Wildmere/Mathematics/Base/Cast.h>
#include <Wildmere/Mathematics/Distance/Distance.h>
#include <Wildmere/Mathematics/Intersection/Pairs.h>

namespace wm
{
namespace detail::intersection
{
template <class Shape>
using RealOf = std::conditional_t<std::is_same_v<WithReal<float, Shape>, Shape>, float, double>;

template <class Shape>
WithReal<double, Shape> Widen(const Shape& shape)
{
    return Cast<double>(shape);
}

template <class Real, std::size_t Size>
Straight<Size> Widen(const BasicLine<Real, Size>& line)
{
    return {Cast<double>(line.origin), Cast<double>(line.direction), {-gInfinity, gInfinity}};
}

template <class Real, std::size_t Size>
Straight<Size> Widen(const BasicRay<Real, Size>& ray)
{
    return {Cast<double>(ray.origin), Cast<double>(ray.direction), {0, gInfinity}};
}

template <class Real, std::size_t Size>
Straight<Size> Widen(const BasicSegment<Real, Size>& segment)
{
    return {Cast<double>(segment.from), Cast<double>(segment.to) - Cast<double>(segment.from), {0, 1}};
}

template <class A, class B>
concept HasSet = requires(const A& a, const B& b) { FindCommonPart(a, b); };

template <class A, class B>
concept HasTest = requires(const A& a, const B& b) { HaveCommonPoint(a, b); };

/// A shape as the functions for its pair take it. An aligned box is a box, unless the pair has a form of its own.
template <class Other, class Shape>
auto Prepare(const Shape& shape)
{
    using Wide = decltype(Widen(shape));
    if constexpr (requires { shape.ToBox(); } && !HasSet<decltype(Widen(std::declval<Other>())), Wide>)
        return Widen(shape).ToBox();
    else
        return Widen(shape);
}

template <class Shape, class Other>
using Prepared = decltype(Prepare<Other>(std::declval<Shape>()));

template <class A, class B>
concept HasSetInOrder = std::is_same_v<RealOf<A>, RealOf<B>> && HasSet<Prepared<A, B>, Prepared<B, A>>;

template <class A, class B>
concept HasTestInOrder = std::is_same_v<RealOf<A>, RealOf<B>> && HasTest<Prepared<A, B>, Prepared<B, A>>;

/// An aligned box whose `lower` exceeds its `upper`.
template <class Shape>
bool IsInverted([[maybe_unused]] const Shape& shape)
{
    return false;
}

template <class Real, std::size_t Size>
bool IsInverted(const BasicAxisAlignedBox<Real, Size>& box)
{
    return box.lower.x > box.upper.x || box.lower.y > box.upper.y || box.lower[Size - 1] > box.upper[Size - 1];
}

template <class Part>
bool IsAny(const Part& part)
{
    if constexpr (requires { part.relation; })
        return part.relation != ShapeRelation::Apart;
    else if constexpr (requires { part.empty(); })
        return !part.empty();
    else
        return part.has_value();
}

/// For the same shapes in the other order.
template <class Part>
Part Exchange(Part part)
{
    if constexpr (requires { part.relation; })
    {
        if (part.relation == ShapeRelation::FirstInside)
            part.relation = ShapeRelation::SecondInside;
        else if (part.relation == ShapeRelation::SecondInside)
            part.relation = ShapeRelation::FirstInside;
    }
    return part;
}
} // namespace detail::intersection

/// The pairs that Intersect takes. Both are of floats, or both of doubles.
template <class A, class B>
concept HasIntersection = detail::intersection::HasSetInOrder<A, B> || detail::intersection::HasSetInOrder<B, A>;

/// What two shapes have in common, even if they only touch.
/// - A line, a ray or a segment, with a plane or a convex shape: an optional CurvePart. Of two in 2D, it is a part
///   of the first. Throws Error for a polygon or a polyhedron with no vertices, or with an index out of range.
/// - One of those with an arc or a torus; an arc with an arc or a circle; a Circle3 with a plane: a std::vector of
///   CurveParts, in order.
/// - A triangle with a triangle, a plane, a half-space or a box: a std::vector of a convex polygon's corners, which
///   wind as the (first) triangle's do. Two are a segment, and one is a point.
/// - Two intervals, aligned boxes or tetrahedra: an optional Interval, aligned box or ConvexPolyhedron3, which has no
///   triangles if it has no volume.
/// - A plane with a sphere or a cylinder: an optional Circle3 or CylinderSection.
/// - Two planes, circles, ellipses, spheres or ellipsoids; a sphere with a cone: a Meeting.
template <class A, class B>
    requires HasIntersection<A, B>
[[nodiscard]] auto Intersect(const A& a, const B& b)
{
    using namespace detail::intersection;
    if constexpr (HasSetInOrder<A, B>)
        return Cast<RealOf<A>>(FindCommonPart(Prepare<B>(a), Prepare<A>(b)));
    else
        return Exchange(Intersect(b, a));
}

/// Whether two shapes have a point in common, even if they only touch. It takes every pair that Intersect or Distance
/// does.
template <class A, class B>
    requires HasIntersection<A, B> || HasDistance<A, B>
[[nodiscard]] bool Intersects(const A& a, const B& b)
{
    using namespace detail::intersection;
    if (IsInverted(a) || IsInverted(b))
        return false;
    if constexpr (HasTestInOrder<A, B>)
        return HaveCommonPoint(Prepare<B>(a), Prepare<A>(b));
    else if constexpr (HasSetInOrder<A, B> && !HasTestInOrder<B, A>)
        return IsAny(FindCommonPart(Prepare<B>(a), Prepare<A>(b)));
    else if constexpr (HasTestInOrder<B, A> || HasSetInOrder<B, A>)
        return Intersects(b, a);
    else
        return Distance(a, b).distance == 0;
}
} // namespace wm
