#pragma once

#include "Support/Trials.h"

#include <Wildmere/Mathematics/Shapes/Polytopes.h>
#include <Wildmere/Mathematics/Shapes/Round.h>

namespace wm::test::intersection
{
using Point = Vector3<double>;

inline constexpr double gEndless = std::numeric_limits<double>::infinity();

enum class Kind : std::uint8_t
{
    Line,
    Ray,
    Segment,
    Arc,
    Ring,
    Plane,
    Halfspace,
    Triangle,
    Tetrahedron,
    Box,
    AlignedBox,
    Rectangle,
    Polytope, ///< A box, as a convex polygon or polyhedron.
    Corners,  ///< A tetrahedron, as a convex polyhedron with no triangles.
    Frustum,
    Sphere,
    Ellipsoid,
    Capsule,
    Lozenge,
    Cylinder,
    Cone,
    Torus
};

/// Any shape, with answers that owe nothing to the library's queries. One in 2D is in the plane z = 0.
struct Figure
{
    Kind kind = Kind::Line;
    std::size_t dimensions = 3;
    std::array<Point, 4> corners{}; ///< The first is also its centre, origin or apex.
    Matrix3<double> axes{};         ///< The third is also its normal or axis.
    Point extents{};
    Vector2<double> slopes{};
    double radius = 0;
    double height = 0;
    double start = 0;
    double angle = 0; ///< A cone's, or an arc's sweep.

    static Figure MakeRandom(Kind kind, std::size_t dimensions, Dice& dice);
    /// Of small whole numbers, so that it is often flat or a point, and often touches another or lies along it.
    static Figure MakeOnLattice(Kind kind, std::size_t dimensions, Dice& dice);
    [[nodiscard]] Figure Place(const Similarity<3>& similarity) const;

    /// 0 in it, and about the distance outside.
    [[nodiscard]] double GetExcess(const Point& point) const;
    /// A point of it, which is often on its boundary.
    [[nodiscard]] Point Sample(Dice& dice) const;

    // Of a polytope.
    [[nodiscard]] ConvexPolygon2<double> ToPolygon() const;
    [[nodiscard]] ConvexPolyhedron3<double> ToPolyhedron() const;

    // Of a curve.
    [[nodiscard]] Interval<double> GetRange() const;
    [[nodiscard]] Point GetPoint(double t) const;
};

double GetDistanceToTriangle(const Point& point, const Point& a, const Point& b, const Point& c);

template <std::size_t Size>
Vector<double, Size> Cut(const Point& point)
{
    return detail::MakeVector<double, Size>([&](std::size_t i) { return point[i]; });
}

template <std::size_t Size>
Matrix<double, Size> Cut(const Matrix3<double>& axes)
{
    Matrix<double, Size> cut;
    for (std::size_t i = 0; i < Size; ++i)
        cut.columns[i] = Cut<Size>(axes.columns[i]);
    return cut;
}

/// The library's shape.
template <Kind Which, std::size_t Size>
auto Build(const Figure& f)
{
    const auto at = [&](std::size_t i) { return Cut<Size>(f.corners[i]); };
    const auto& [x, y, z] = f.axes.columns;
    if constexpr (Which == Kind::Line)
        return BasicLine<double, Size>{at(0), at(1) - at(0)};
    else if constexpr (Which == Kind::Ray)
        return BasicRay<double, Size>{at(0), at(1) - at(0)};
    else if constexpr (Which == Kind::Segment)
        return BasicSegment<double, Size>{at(0), at(1)};
    else if constexpr (Which == Kind::Arc)
        return Arc2<double>{at(0), f.radius, f.start, f.angle};
    else if constexpr (Which == Kind::Ring)
        return Circle3<double>{at(0), f.radius, z};
    else if constexpr (Which == Kind::Plane)
        return Plane3<double>{z, Dot(z, at(0))};
    else if constexpr (Which == Kind::Halfspace)
        return Halfspace3<double>{{z, Dot(z, at(0))}};
    else if constexpr (Which == Kind::Triangle)
        return BasicTriangle<double, Size>{{at(0), at(1), at(2)}};
    else if constexpr (Which == Kind::Tetrahedron)
        return Tetrahedron3<double>{f.corners};
    else if constexpr (Which == Kind::Box)
        return BasicBox<double, Size>{at(0), Cut<Size>(f.extents), Cut<Size>(f.axes)};
    else if constexpr (Which == Kind::AlignedBox)
        return BasicAxisAlignedBox<double, Size>{at(0) - Cut<Size>(f.extents), at(0) + Cut<Size>(f.extents)};
    else if constexpr (Which == Kind::Rectangle)
        return Rectangle3<double>{at(0), Cut<2>(f.extents), {x, y}};
    else if constexpr (Which == Kind::Polytope && Size == 2)
        return f.ToPolygon();
    else if constexpr (Which == Kind::Polytope)
        return f.ToPolyhedron();
    else if constexpr (Which == Kind::Corners)
        return ConvexPolyhedron3<double>{{{f.corners.begin(), f.corners.end()}, {}}};
    else if constexpr (Which == Kind::Frustum)
        return Frustum3<double>{at(0), f.slopes, f.radius, f.radius + f.extents.z, f.axes};
    else if constexpr (Which == Kind::Sphere)
        return BasicSphere<double, Size>{at(0), f.radius};
    else if constexpr (Which == Kind::Ellipsoid)
        return BasicEllipsoid<double, Size>{at(0), Cut<Size>(f.extents), Cut<Size>(f.axes)};
    else if constexpr (Which == Kind::Capsule)
        return Capsule3<double>{{at(0), at(1)}, f.radius};
    else if constexpr (Which == Kind::Lozenge)
        return Lozenge3<double>{{at(0), Cut<2>(f.extents), {x, y}}, f.radius};
    else if constexpr (Which == Kind::Cylinder)
        return Cylinder3<double>{at(0), f.radius, f.height, z};
    else if constexpr (Which == Kind::Cone)
        return Cone3<double>{at(0), z, f.angle, f.height};
    else
        return Torus3<double>{{at(0), f.extents.x, z}, f.radius};
}
} // namespace wm::test::intersection
