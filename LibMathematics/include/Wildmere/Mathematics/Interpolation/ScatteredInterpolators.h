#pragma once

#include <Wildmere/Mathematics/Interpolation/Interpolated.h>

#include <memory>
#include <span>

// These are made of pieces, on the Delaunay triangulation of their points. A query gives nothing outside the points'
// convex hull, so nothing anywhere if they are too few or too flat to enclose anything. Equal points have the mean of
// their data. A constructor throws Error if counts differ, or anything is not finite. Copies share their data, and any
// number of threads may read them.
namespace wm
{
namespace detail
{
template <std::size_t Size>
struct LinearPieces;
class PlanarPieces;
class SphericalPieces;
} // namespace detail

/// Linear in each triangle or tetrahedron. It is continuous, and stays within the values' range.
template <class Real, std::size_t Size>
class LinearInterpolator
{
public:
    using Point = Vector<Real, Size>;

    LinearInterpolator(std::span<const Point> points, std::span<const Real> values);

    [[nodiscard]] std::optional<Real> Evaluate(const Point& point) const;
    [[nodiscard]] std::optional<Interpolated<Real, Size>> Differentiate(const Point& point) const;

private:
    std::shared_ptr<const detail::LinearPieces<Size>> mPieces;
};

template <class Real>
using LinearInterpolator2 = LinearInterpolator<Real, 2>;
template <class Real>
using LinearInterpolator3 = LinearInterpolator<Real, 3>;

/// Six quadratics in each triangle, after Powell and Sabin. It is C1.
template <class Real>
class QuadraticInterpolator2
{
public:
    using Point = Vector2<Real>;

    /// Without gradients, it estimates them from the values nearby.
    QuadraticInterpolator2(std::span<const Point> points, std::span<const Real> values,
                           std::span<const Vector2<Real>> gradients = {});

    [[nodiscard]] std::optional<Real> Evaluate(const Point& point) const;
    [[nodiscard]] std::optional<Interpolated<Real, 2>> Differentiate(const Point& point) const;

private:
    std::shared_ptr<const detail::PlanarPieces> mPieces;
};

template <class Real>
struct InterpolatedVector2
{
    Vector2<Real> value;
    Matrix2<Real> jacobian{.columns = {}}; ///< Its columns are the derivatives by x and by y.

    void Fields(auto& visit) { visit(value, jacobian); }
};

/// A QuadraticInterpolator2 for each component, on one triangulation: a flow, or a warp of the plane.
template <class Real>
class VectorFieldInterpolator2
{
public:
    using Point = Vector2<Real>;

    VectorFieldInterpolator2(std::span<const Point> points, std::span<const Vector2<Real>> vectors);

    [[nodiscard]] std::optional<Vector2<Real>> Evaluate(const Point& point) const;
    [[nodiscard]] std::optional<InterpolatedVector2<Real>> Differentiate(const Point& point) const;

private:
    std::shared_ptr<const detail::PlanarPieces> mPieces;
};

/// A QuadraticInterpolator2 on the unit sphere, with no pole or seam. Directions may have any length but zero. Their
/// hull is the whole sphere unless they lie in one hemisphere.
template <class Real>
class SphereInterpolator
{
public:
    /// Of a gradient, only the part along the sphere counts. Without them, it estimates them.
    SphereInterpolator(std::span<const Vector3<Real>> directions, std::span<const Real> values,
                       std::span<const Vector3<Real>> gradients = {});

    [[nodiscard]] std::optional<Real> Evaluate(const Vector3<Real>& direction) const;
    /// Derivatives are along great circles of the unit sphere. They have no part along the direction.
    [[nodiscard]] std::optional<Interpolated<Real, 3>> Differentiate(const Vector3<Real>& direction) const;

private:
    std::shared_ptr<const detail::SphericalPieces> mPieces;
};
} // namespace wm
