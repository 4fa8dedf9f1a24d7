#pragma once

#include <Wildmere/Mathematics/Curves/ParametricSurface.h>
#include <Wildmere/Mathematics/Numerics/Estimate.h>
#include <Wildmere/Mathematics/Numerics/GMatrix.h>
#include <Wildmere/Mathematics/Shapes/Round.h>

#include <functional>

namespace wm
{
/// A space in which a small step d from a point has the squared length `Dot(d, metric(point) * d)`.
struct RiemannianSpace
{
    std::function<GMatrix(const GVector& point)> metric; ///< Symmetric and positive definite.
    std::vector<ParameterRange> domain{};                ///< Of each coordinate; or none, for no limits.
};

struct GeodesicOptions
{
    std::size_t segments = 64; ///< The length's error falls as the square of this.
    /// The tolerance is of what a step would take from the squared length, over that: by default 1e-10.
    Convergence convergence{};
};

template <class Point>
struct Geodesic
{
    std::vector<Point> points; ///< About evenly spaced, with both ends.
    double length = 0.0;
};

// Each pulls a path tight, and so finds one that is shorter than any near it. Another may be shorter still.

/// It starts from the straight line between the coordinates, and keeps to the domain. A periodic coordinate goes the
/// shorter way round, and the path's values of it run on beyond the domain.
[[nodiscard]] Estimate<Geodesic<GVector>> FindGeodesic(const RiemannianSpace& space, const GVector& from,
                                                       const GVector& to, const GeodesicOptions& options = {});

/// Likewise, in a surface's parameters.
template <class Real>
[[nodiscard]] Estimate<Geodesic<Vector2<double>>> FindGeodesic(const ParametricSurface<Real>& surface,
                                                               const Vector2<double>& from, const Vector2<double>& to,
                                                               const GeodesicOptions& options = {});

/// The shortest from several starts. The ends are first moved onto the surface, along lines from the centre; the centre
/// itself goes to the end of the first axis. An ellipsoid with no volume gives no points, and has not converged.
template <class Real>
[[nodiscard]] Estimate<Geodesic<Vector3<Real>>> FindGeodesic(const Ellipsoid3<Real>& ellipsoid,
                                                             const Vector3<Real>& from, const Vector3<Real>& to,
                                                             const GeodesicOptions& options = {});
} // namespace wm
