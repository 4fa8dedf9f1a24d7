#pragma once

#include "Support/Trials.h"
#include <Wildmere/Mathematics/Base/Cast.h>
#include <Wildmere/Mathematics/ComputationalGeometry/ConvexHull.h>

#include <limits>

namespace wm::test
{
inline constexpr float gNotANumber = std::numeric_limits<float>::quiet_NaN();
inline constexpr float gEndless = std::numeric_limits<float>::infinity();

inline Polyhedron3<float> WrapPoints(std::vector<Float3> points)
{
    std::vector<TriangleIndices> triangles = ComputeConvexHull(points).triangles;
    return {std::move(points), std::move(triangles)};
}

inline Polyhedron3<float> MakeBrick(const Float3& half, const Similarity<3>& place = {})
{
    std::vector<Float3> corners;
    for (const double x : {-half.x, half.x})
    {
        for (const double y : {-half.y, half.y})
            corners.insert(corners.end(), {Cast<float>(place({x, y, -half.z})), Cast<float>(place({x, y, half.z}))});
    }
    return WrapPoints(corners);
}

/// Its vertices are on the unit sphere.
inline Polyhedron3<float> MakePebble(Dice& dice, std::size_t vertices)
{
    std::vector<Float3> points(vertices);
    for (Float3& point : points)
        point = Cast<float>(dice.Direction<3>());
    return WrapPoints(points);
}
} // namespace wm::test
