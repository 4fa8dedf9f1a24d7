#pragma once

#include <Wildmere/Mathematics/Shapes/Polytopes.h>
#include <Wildmere/Mathematics/Shapes/Round.h>

// Not for users: it reduces every shape to one of a few cores, in 3D and in double. 2D shapes lie in z = 0.
namespace wm::detail::distance
{
using Point = Vector3<double>;

inline constexpr double gEndless = std::numeric_limits<double>::infinity();

/// A line, a ray or a segment.
struct Linear
{
    Point origin;
    Point direction;
    Interval<double> range; ///< It holds 0.

    [[nodiscard]] Point GetPoint(double t) const noexcept { return origin + direction * t; }
};

/// One whose range is every number.
struct WholeLine : Linear
{
};

/// A plane or a half-space: the points whose heights along a unit normal are in a range.
struct Slab
{
    Point normal;
    Interval<double> heights;
};

/// All that is within `radius` of a core. Real and Size are those of the shape that it stands for.
template <class Real, std::size_t Size, class Core>
    requires(std::is_floating_point_v<Real> && Size <= 3)
struct Body
{
    Core core;
    double radius = 0.0;
};

template <class Real, std::size_t Size>
Point Lift(const Vector<Real, Size>& vector) noexcept
{
    return MakeVector<double, 3>([&](std::size_t i) { return i < Size ? static_cast<double>(vector[i]) : 0.0; });
}

template <class Real, std::size_t Size>
Matrix3<double> Lift(const Matrix<Real, Size>& axes) noexcept
{
    Matrix3<double> lifted;
    for (std::size_t i = 0; i < Size; ++i)
        lifted.columns[i] = Lift(axes.columns[i]);
    return lifted;
}

template <class Real, std::size_t Size>
std::vector<Point> Lift(const std::vector<Vector<Real, Size>>& vertices)
{
    std::vector<Point> lifted(vertices.size());
    for (std::size_t i = 0; i < vertices.size(); ++i)
        lifted[i] = Lift(vertices[i]);
    return lifted;
}

template <class Real, std::size_t Size>
Vector<Real, Size> Lower(const Point& point) noexcept
{
    return MakeVector<Real, Size>([&](std::size_t i) { return static_cast<Real>(point[i]); });
}

inline Linear Join(const Point& from, const Point& to) noexcept
{
    return {from, to - from, {0.0, 1.0}};
}

template <class Real, std::size_t Size>
Body<Real, Size, Point> ToBody(const Vector<Real, Size>& point)
{
    return {Lift(point)};
}

template <class Real, std::size_t Size>
Body<Real, Size, Point> ToBody(const BasicSphere<Real, Size>& sphere)
{
    return {Lift(sphere.center), sphere.radius};
}

template <class Real, std::size_t Size>
Body<Real, Size, WholeLine> ToBody(const BasicLine<Real, Size>& line)
{
    return {{{Lift(line.origin), Lift(line.direction), {-gEndless, gEndless}}}};
}

template <class Real, std::size_t Size>
Body<Real, Size, Linear> ToBody(const BasicRay<Real, Size>& ray)
{
    return {{Lift(ray.origin), Lift(ray.direction), {0.0, gEndless}}};
}

template <class Real, std::size_t Size>
Body<Real, Size, Linear> ToBody(const BasicSegment<Real, Size>& segment)
{
    return {Join(Lift(segment.from), Lift(segment.to))};
}

template <class Real>
Body<Real, 3, Linear> ToBody(const Capsule3<Real>& capsule)
{
    return {ToBody(capsule.segment).core, capsule.radius};
}

template <class Real>
Body<Real, 3, Slab> ToBody(const Plane3<Real>& plane)
{
    const double length = Length(Lift(plane.normal)); // a float's unit is not a double's
    return {{Lift(plane.normal) / length, {plane.constant / length, plane.constant / length}}};
}

template <class Real>
Body<Real, 3, Slab> ToBody(const Halfspace3<Real>& halfspace)
{
    const Slab plane = ToBody(halfspace.plane).core;
    return {{plane.normal, {-gEndless, plane.heights.upper}}};
}

template <class Real, std::size_t Size>
Body<Real, Size, Triangle3<double>> ToBody(const BasicTriangle<Real, Size>& triangle)
{
    const auto& [a, b, c] = triangle.vertices;
    return {{{Lift(a), Lift(b), Lift(c)}}};
}

template <class Real>
Body<Real, 3, Tetrahedron3<double>> ToBody(const Tetrahedron3<Real>& tetrahedron)
{
    const auto& [a, b, c, d] = tetrahedron.vertices;
    return {{{Lift(a), Lift(b), Lift(c), Lift(d)}}};
}

template <class Real, std::size_t Size>
Body<Real, Size, Box3<double>> ToBody(const BasicBox<Real, Size>& box)
{
    return {{Lift(box.center), Lift(box.extents), Lift(box.axes)}};
}

template <class Real, std::size_t Size>
Body<Real, Size, Box3<double>> ToBody(const BasicAxisAlignedBox<Real, Size>& box)
{
    return {AxisAlignedBox3<double>{Lift(box.lower), Lift(box.upper)}.ToBox()};
}

template <class Real>
Body<Real, 3, Box3<double>> ToBody(const Rectangle3<Real>& rectangle)
{
    const Point x = Lift(rectangle.axes[0]);
    const Point y = Lift(rectangle.axes[1]);
    return {{Lift(rectangle.center), Lift(rectangle.extents), Matrix3<double>::FromColumns(x, y, Cross(x, y))}};
}

template <class Real>
Body<Real, 3, Box3<double>> ToBody(const Lozenge3<Real>& lozenge)
{
    return {ToBody(lozenge.rectangle).core, lozenge.radius};
}

template <class Real>
Body<Real, 3, Frustum3<double>> ToBody(const Frustum3<Real>& frustum)
{
    return {{Lift(frustum.origin),
             {frustum.slopes.x, frustum.slopes.y},
             frustum.nearDistance,
             frustum.farDistance,
             Lift(frustum.axes)}};
}

template <class Real, std::size_t Size>
Body<Real, Size, Ellipsoid3<double>> ToBody(const BasicEllipsoid<Real, Size>& ellipsoid)
{
    return {{Lift(ellipsoid.center), Lift(ellipsoid.extents), Lift(ellipsoid.axes)}};
}

template <class Real>
Body<Real, 3, Cylinder3<double>> ToBody(const Cylinder3<Real>& cylinder)
{
    return {{Lift(cylinder.center), cylinder.radius, cylinder.height, Normalize(Lift(cylinder.axis))}};
}

template <class Real>
Body<Real, 3, Cone3<double>> ToBody(const Cone3<Real>& cone)
{
    return {{Lift(cone.apex), Normalize(Lift(cone.axis)), cone.angle, cone.height}};
}

template <class Real>
Body<Real, 2, std::vector<Point>> ToBody(const ConvexPolygon2<Real>& polygon)
{
    return {Lift(polygon.vertices)};
}

template <class Real>
Body<Real, 3, std::vector<Point>> ToBody(const ConvexPolyhedron3<Real>& polyhedron)
{
    return {Lift(polyhedron.vertices)};
}

/// Both branches of (x / extents.x)² − (y / extents.y)² = 1, where z = 0.
struct Hyperbola
{
    Point center;
    Point extents;
    Matrix3<double> axes;
};

template <class Real>
Body<Real, 2, Hyperbola> ToBody(const Hyperbola2<Real>& hyperbola)
{
    return {{Lift(hyperbola.center), Lift(hyperbola.extents), Lift(hyperbola.axes)}};
}

template <class Real>
Body<Real, 2, Arc2<double>> ToBody(const Arc2<Real>& arc)
{
    return {{{arc.center.x, arc.center.y}, arc.radius, arc.start, arc.sweep}};
}

template <class Real>
Body<Real, 3, Ellipse3<double>> ToBody(const Ellipse3<Real>& ellipse)
{
    return {
        {Lift(ellipse.center), {ellipse.extents.x, ellipse.extents.y}, {Lift(ellipse.axes[0]), Lift(ellipse.axes[1])}}};
}

template <class Real>
Body<Real, 3, Circle3<double>> ToBody(const Circle3<Real>& circle)
{
    return {{Lift(circle.center), circle.radius, Normalize(Lift(circle.normal))}};
}

template <class Real>
Body<Real, 3, Circle3<double>> ToBody(const Torus3<Real>& torus)
{
    return {ToBody(torus.ring).core, torus.radius};
}
} // namespace wm::detail::distance
