#pragma once

#include "ComputationalGeometry/PointSets.h"
#include <Wildmere/Mathematics/ComputationalGeometry/ConvexHull.h>

namespace wm::triangulation
{
/// For points that span space. `simplex` is what FindSimplex gives.
[[nodiscard]] ConvexHull ComputeSolidHull(std::span<const Point3> points, std::span<const Index> simplex);
} // namespace wm::triangulation
