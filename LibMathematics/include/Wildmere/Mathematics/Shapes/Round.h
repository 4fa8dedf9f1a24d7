#pragma once

#include <Wildmere/Mathematics/Shapes/Faceted.h>
#include <Wildmere/Mathematics/Shapes/Linear.h>

#include <limits>

namespace wm
{
/// Solid: all that is within `radius` of the centre.
template <class Real, std::size_t Size>
struct BasicSphere
{
    Vector<Real, Size> center;
    Real radius{};

    void Fields(auto& visit) { visit(center, radius); }
    bool operator==(const BasicSphere&) const = default;
};

/// Solid.
template <class Real, std::size_t Size>
struct BasicEllipsoid
{
    Vector<Real, Size> center;
    Vector<Real, Size> extents; ///< Its radii, along its axes.
    Matrix<Real, Size> axes{};  ///< Its columns, which are orthonormal.

    void Fields(auto& visit) { visit(center, extents, axes); }
    bool operator==(const BasicEllipsoid&) const = default;
};

template <class Real>
using Circle2 = BasicSphere<Real, 2>;
template <class Real>
using Sphere3 = BasicSphere<Real, 3>;
template <class Real>
using Ellipse2 = BasicEllipsoid<Real, 2>;
template <class Real>
using Ellipsoid3 = BasicEllipsoid<Real, 3>;

/// A curve, which runs counter-clockwise.
template <class Real>
struct Arc2
{
    Vector2<Real> center;
    Real radius{};
    Real start{}; ///< The angle of its first end, from +x.
    Real sweep{}; ///< From 0 to 2π, which makes a ring.

    void Fields(auto& visit) { visit(center, radius, start, sweep); }
    bool operator==(const Arc2&) const = default;
};

/// A curve: both branches of (x / extents.x)² − (y / extents.y)² = 1, in its axes.
template <class Real>
struct Hyperbola2
{
    Vector2<Real> center;
    Vector2<Real> extents{1, 1}; ///< Positive.
    Matrix2<Real> axes{};        ///< Its columns, which are orthonormal.

    void Fields(auto& visit) { visit(center, extents, axes); }
    bool operator==(const Hyperbola2&) const = default;
};

/// A curve: a ring, and not a disk.
template <class Real>
struct Circle3
{
    Vector3<Real> center;
    Real radius{};
    Vector3<Real> normal{0, 0, 1}; ///< A unit vector.

    void Fields(auto& visit) { visit(center, radius, normal); }
    bool operator==(const Circle3&) const = default;
};

/// A curve.
template <class Real>
struct Ellipse3
{
    Vector3<Real> center;
    Vector2<Real> extents;                                     ///< Its radii, along its axes.
    std::array<Vector3<Real>, 2> axes{{{1, 0, 0}, {0, 1, 0}}}; ///< Orthonormal.

    void Fields(auto& visit) { visit(center, extents, axes); }
    bool operator==(const Ellipse3&) const = default;
};

/// Solid: all that is within `radius` of a segment.
template <class Real>
struct Capsule3
{
    Segment3<Real> segment;
    Real radius{};

    void Fields(auto& visit) { visit(segment, radius); }
    bool operator==(const Capsule3&) const = default;
};

/// Solid: all that is within `radius` of a rectangle.
template <class Real>
struct Lozenge3
{
    Rectangle3<Real> rectangle;
    Real radius{};

    void Fields(auto& visit) { visit(rectangle, radius); }
    bool operator==(const Lozenge3&) const = default;
};

/// Solid, with flat ends.
template <class Real>
struct Cylinder3
{
    Vector3<Real> center;
    Real radius{};
    Real height{};               ///< From end to end; it may be infinite.
    Vector3<Real> axis{0, 1, 0}; ///< A unit vector.

    void Fields(auto& visit) { visit(center, radius, height, axis); }
    bool operator==(const Cylinder3&) const = default;
};

/// Solid, on one side of its apex, with a flat base.
template <class Real>
struct Cone3
{
    Vector3<Real> apex;
    Vector3<Real> axis{0, 0, -1}; ///< A unit vector, towards the base.
    Real angle{};                 ///< From the axis to the side; less than a right angle.
    Real height = std::numeric_limits<Real>::infinity();

    void Fields(auto& visit) { visit(apex, axis, angle, height); }
    bool operator==(const Cone3&) const = default;
};

/// Solid: all that is within `radius` of a ring.
template <class Real>
struct Torus3
{
    Circle3<Real> ring;
    Real radius{};

    void Fields(auto& visit) { visit(ring, radius); }
    bool operator==(const Torus3&) const = default;
};
} // namespace wm
