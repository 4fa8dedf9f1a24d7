#include <Wildmere/Mathematics/ComputationalGeometry/ConvexHull.h>

#include "ComputationalGeometry/Quickhull.h"
#include <Wildmere/Mathematics/Base/Cast.h>
#include <Wildmere/Mathematics/Exact/Predicates.h>

#include <algorithm>
#include <tuple>

namespace wm
{
namespace triangulation
{
namespace
{
/// For points that span a line at most.
template <class Point, class Less>
ConvexHull ComputeStraightHull(std::span<const Point> points, Less less)
{
    if (points.empty())
        return {};
    const Index least = ToIndex(static_cast<std::size_t>(std::ranges::min_element(points, less) - points.begin()));
    const Index most = ToIndex(static_cast<std::size_t>(std::ranges::max_element(points, less) - points.begin()));
    return least == most ? ConvexHull{0, {least}} : ConvexHull{1, {least, most}};
}

/// For points that span the plane: the lower chain from left to right, and the upper one back.
ConvexHull ComputeFlatHull(std::span<const Point2> points)
{
    struct Entry
    {
        Point2 point;
        Index source;
    };
    std::vector<Entry> sorted(points.size());
    for (Index i = 0; i < points.size(); ++i)
        sorted[i] = {points[i], i};
    std::ranges::sort(sorted, [](const Entry& a, const Entry& b) {
        return std::tie(a.point.x, a.point.y, a.source) < std::tie(b.point.x, b.point.y, b.source);
    });
    sorted.erase(std::ranges::unique(sorted, {}, &Entry::point).begin(), sorted.end());

    std::vector<Index> ring;
    for (int chain = 0; chain < 2; ++chain)
    {
        const std::size_t start = ring.size();
        for (const auto& [point, source] : sorted)
        {
            while (ring.size() >= start + 2 && Orient(points[ring[ring.size() - 2]], points[ring.back()], point) <= 0)
                ring.pop_back();
            ring.push_back(source);
        }
        ring.pop_back();
        std::ranges::reverse(sorted);
    }
    return {2, std::move(ring)};
}
} // namespace
} // namespace triangulation

ConvexHull ComputeConvexHull(std::span<const double> points)
{
    triangulation::CheckPoints(points, "ComputeConvexHull");
    return triangulation::ComputeStraightHull(points, std::less());
}

ConvexHull ComputeConvexHull(std::span<const Vector2<double>> points)
{
    using namespace triangulation;
    CheckPoints(points, "ComputeConvexHull");
    return FindSimplex(points).size() < 3 ? ComputeStraightHull(points, PrecedesByAxes<2>) : ComputeFlatHull(points);
}

ConvexHull ComputeConvexHull(std::span<const Vector3<double>> points)
{
    using namespace triangulation;
    CheckPoints(points, "ComputeConvexHull");
    const auto simplex = FindSimplex(points);
    if (simplex.size() == 4)
        return ComputeSolidHull(points, simplex);
    if (simplex.size() < 3)
        return ComputeStraightHull(points, PrecedesByAxes<3>);

    const std::size_t axis = *FindFacingAxis(points[simplex[0]], points[simplex[1]], points[simplex[2]]);
    std::vector<Vector2<double>> shadows(points.size());
    for (std::size_t i = 0; i < points.size(); ++i)
        shadows[i] = DropAxis(points[i], axis);
    return ComputeFlatHull(shadows);
}

ConvexHull ComputeConvexHull(std::span<const float> points)
{
    return ComputeConvexHull(Cast<double>(points));
}

ConvexHull ComputeConvexHull(std::span<const Vector2<float>> points)
{
    return ComputeConvexHull(Cast<double>(points));
}

ConvexHull ComputeConvexHull(std::span<const Vector3<float>> points)
{
    return ComputeConvexHull(Cast<double>(points));
}
} // namespace wm
