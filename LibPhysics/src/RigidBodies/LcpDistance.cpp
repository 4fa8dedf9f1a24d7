#include <Wildmere/Physics/RigidBodies/Lcp.h>

#include "Checks.h"
#include <Wildmere/Mathematics/Base/Cast.h>

#include <algorithm>

namespace wm
{
namespace
{
/// A point of a hull is its first vertex, plus shares of the spokes to the others, which sum to at most 1. The shares
/// that make the gap's square least meet Karush, Kuhn and Tucker's conditions, and those are an LCP.
template <std::size_t Size>
Proximity<float, Size> MeasureHulls(std::span<const Vector<float, Size>> a, std::span<const Vector<float, Size>> b)
{
    using Point = Vector<double, Size>;
    if (a.empty() || b.empty())
        throw Error("DistanceByLcp: a shape has no vertices");
    std::vector<Point> spokes; // each is what its share adds to the gap from b to a
    for (const auto& vertex : a.subspan(1))
        spokes.push_back(Cast<double>(vertex) - Cast<double>(a[0]));
    for (const auto& vertex : b.subspan(1))
        spokes.push_back(Cast<double>(b[0]) - Cast<double>(vertex));
    const Point firstGap = Cast<double>(a[0]) - Cast<double>(b[0]);
    physics::CheckFinite("DistanceByLcp", "a vertex", firstGap);
    double size = std::numeric_limits<float>::min();
    for (const Point& spoke : spokes)
    {
        physics::CheckFinite("DistanceByLcp", "a vertex", spoke);
        size = std::max(size, Length(spoke));
    }

    const std::size_t count = spokes.size();
    const auto findHull = [&](std::size_t spoke) { return spoke + 1 < a.size() ? 0U : 1U; };
    GMatrix m(count + 2, count + 2);
    GVector q(count + 2);
    for (std::size_t i = 0; i < count; ++i)
    {
        for (std::size_t j = 0; j < count; ++j)
            m(i, j) = Dot(spokes[i] / size, spokes[j] / size);
        q[i] = Dot(spokes[i] / size, firstGap / size);
        m(i, count + findHull(i)) = 1.0;
        m(count + findHull(i), i) = -1.0;
    }
    q[count] = q[count + 1] = 1.0;

    const LcpSolution solution = SolveLcp(m, q);
    const bool converged = solution.status == LcpStatus::Solved;
    Point onA = Cast<double>(a[0]);
    Point onB = Cast<double>(b[0]);
    for (std::size_t i = 0; converged && i < count; ++i)
    {
        if (findHull(i) == 0)
            onA += spokes[i] * solution.z[i];
        else
            onB -= spokes[i] * solution.z[i];
    }
    if (Length(onA - onB) <= 1e-9 * size)
        onB = onA;
    const double distance = Length(onA - onB);
    return Cast<float>(Proximity<double, Size>{distance, distance * distance, onA, onB, converged});
}
} // namespace

Proximity<float, 2> DistanceByLcp(const ConvexPolygon2<float>& a, const ConvexPolygon2<float>& b)
{
    return MeasureHulls<2>(a.vertices, b.vertices);
}

Proximity<float, 3> DistanceByLcp(const ConvexPolyhedron3<float>& a, const ConvexPolyhedron3<float>& b)
{
    return MeasureHulls<3>(a.vertices, b.vertices);
}
} // namespace wm
