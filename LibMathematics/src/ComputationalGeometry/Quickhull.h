#pragma once

#include "ComputationalGeometry/PointSets.h"
#include "Exact/Determinants.h"
#include <Wildmere/Mathematics/ComputationalGeometry/ConvexHull.h>

namespace wm::triangulation
{
/// A triangle's plane, to hold many points against. None may be farther than `extent` from it along any axis.
struct RoughPlane
{
    RoughPlane(const Point3& a, const Point3& b, const Point3& c, const Point3& extent)
        : origin(a), normal(Cross(b - a, c - a)), error(exact::BoundError(b - a, c - a, extent))
    {
    }

    /// Within `error` of the determinant whose sign is Orient.
    [[nodiscard]] double GetHeight(const Point3& point) const
    {
        return normal.x * (point.x - origin.x) + normal.y * (point.y - origin.y) + normal.z * (point.z - origin.z);
    }

    Point3 origin, normal;
    double error;
};

/// The hull of the `chosen` points, which span space and fit in a box of that `extent`. Of equal points, it names the
/// first that is chosen. Its vertices are the true corners, in no order; but its triangles may have others too, which
/// later points left within an edge or a face.
[[nodiscard]] ConvexHull RunQuickhull(std::span<const Point3> points, std::span<const Index> chosen,
                                      const Point3& extent);

/// For points that span space. `simplex` is what FindSimplex gives.
[[nodiscard]] ConvexHull ComputeSolidHull(std::span<const Point3> points, std::span<const Index> simplex);
} // namespace wm::triangulation
