#pragma once

#include <Wildmere/Mathematics/Algebra/Matrix.h>

namespace wm
{
/// The points p with `Dot(normal, p) == constant`. The normal is a unit vector.
template <class Real>
struct Plane3
{
    Vector3<Real> normal{0, 1, 0};
    Real constant{};

    /// The normal may have any length but zero.
    [[nodiscard]] static Plane3 FromNormal(const Vector3<Real>& normal, const Vector3<Real>& point) noexcept
    {
        const Vector3<Real> unit = Normalize(normal);
        return {unit, Dot(unit, point)};
    }

    /// Positive on the side to which the normal points.
    [[nodiscard]] constexpr Real DistanceTo(const Vector3<Real>& point) const noexcept
    {
        return Dot(normal, point) - constant;
    }
    void Fields(auto& visit) { visit(normal, constant); }
    bool operator==(const Plane3&) const = default;
};

/// A plane and all that is behind it, as the ground is: the normal points out, as any solid's does.
template <class Real>
struct Halfspace3
{
    Plane3<Real> plane;

    void Fields(auto& visit) { visit(plane); }
    bool operator==(const Halfspace3&) const = default;
};

/// Filled. The vertices may run either way, be in line, or coincide.
template <class Real, std::size_t Size>
struct BasicTriangle
{
    std::array<Vector<Real, Size>, 3> vertices;

    void Fields(auto& visit) { visit(vertices); }
    bool operator==(const BasicTriangle&) const = default;
};

/// Solid. The vertices may have any order, and may enclose nothing.
template <class Real>
struct Tetrahedron3
{
    std::array<Vector3<Real>, 4> vertices;

    void Fields(auto& visit) { visit(vertices); }
    bool operator==(const Tetrahedron3&) const = default;
};

/// Flat and filled.
template <class Real>
struct Rectangle3
{
    Vector3<Real> center;
    Vector2<Real> extents;                                     ///< Half its sides.
    std::array<Vector3<Real>, 2> axes{{{1, 0, 0}, {0, 1, 0}}}; ///< Orthonormal.

    void Fields(auto& visit) { visit(center, extents, axes); }
    bool operator==(const Rectangle3&) const = default;
};

/// Solid.
template <class Real, std::size_t Size>
struct BasicBox
{
    Vector<Real, Size> center;
    Vector<Real, Size> extents; ///< Half its sides.
    Matrix<Real, Size> axes{};  ///< Its columns, which are orthonormal.

    void Fields(auto& visit) { visit(center, extents, axes); }
    bool operator==(const BasicBox&) const = default;
};

/// Solid. A query that takes a box takes this too.
template <class Real, std::size_t Size>
struct BasicAxisAlignedBox
{
    Vector<Real, Size> lower;
    Vector<Real, Size> upper;

    [[nodiscard]] constexpr BasicBox<Real, Size> ToBox() const noexcept
    {
        return {(lower + upper) / 2, (upper - lower) / 2};
    }
    void Fields(auto& visit) { visit(lower, upper); }
    bool operator==(const BasicAxisAlignedBox&) const = default;
};

/// A solid, symmetric view volume. It looks down the negative of its third axis, as a camera does.
template <class Real>
struct Frustum3
{
    Vector3<Real> origin;
    Vector2<Real> slopes{1, 1}; ///< Its half width and half height, at a distance of 1.
    Real nearDistance = 0;
    Real farDistance = 1; ///< Finite.
    Matrix3<Real> axes{}; ///< Its columns, which are orthonormal: right, up and back.

    void Fields(auto& visit) { visit(origin, slopes, nearDistance, farDistance, axes); }
    bool operator==(const Frustum3&) const = default;
};

template <class Real>
using Triangle2 = BasicTriangle<Real, 2>;
template <class Real>
using Triangle3 = BasicTriangle<Real, 3>;
template <class Real>
using Box2 = BasicBox<Real, 2>;
template <class Real>
using Box3 = BasicBox<Real, 3>;
template <class Real>
using AxisAlignedBox2 = BasicAxisAlignedBox<Real, 2>;
template <class Real>
using AxisAlignedBox3 = BasicAxisAlignedBox<Real, 3>;
} // namespace wm
