#include "Oracle.h"

#include <algorithm>

namespace wm::test
{
namespace
{
/// The distance to a simplex: to its line, plane or space if the foot there is inside it, and else to one of its faces.
template <std::size_t Size>
double MeasureToSimplex(const std::vector<Vector<double, Size>>& corners, const Vector<double, Size>& point)
{
    if (corners.size() == 1)
        return Length(point - corners[0]);

    // Eliminating along the edges leaves their perpendicular parts, and then the weights.
    std::vector<Vector<double, Size>> parts;
    for (std::size_t i = 1; i < corners.size(); ++i)
    {
        Vector<double, Size> part = corners[i] - corners[0];
        for (std::size_t pass = 0; pass < 2 * parts.size(); ++pass)
            part -= Normalize(parts[pass % parts.size()]) * Dot(part, Normalize(parts[pass % parts.size()]));
        parts.push_back(part);
    }
    Vector<double, Size> left = point - corners[0];
    double sum = 0.0;
    bool inside = corners.size() <= Size + 1;
    for (std::size_t i = parts.size(); i > 0 && inside; --i)
    {
        const double weight = Dot(left, parts[i - 1]) / Dot(parts[i - 1], parts[i - 1]);
        left -= (corners[i] - corners[0]) * weight;
        sum += weight;
        inside = weight >= 0.0 && sum <= 1.0;
    }

    double least = inside ? Length(left) : std::numeric_limits<double>::infinity();
    const double negligible = 1e-13 * Length(point);
    for (std::size_t i = 0; i < corners.size() && least > negligible; ++i)
    {
        std::vector<Vector<double, Size>> face = corners;
        face.erase(face.begin() + static_cast<std::ptrdiff_t>(i));
        least = std::min(least, MeasureToSimplex(face, point));
    }
    return least;
}
} // namespace

template <std::size_t Size>
Oracle<Size> Oracle<Size>::OfCorners(const std::vector<Point>& corners)
{
    return {[=](const Point& unit) {
                double greatest = Dot(unit, corners[0]);
                for (const Point& corner : corners)
                    greatest = std::max(greatest, Dot(unit, corner));
                return greatest;
            },
            {}};
}

template <std::size_t Size>
Oracle<Size> Oracle<Size>::OfSimplex(const std::vector<Point>& corners)
{
    return {OfCorners(corners).height, [=](const Point& point) { return MeasureToSimplex(corners, point); }};
}

template <std::size_t Size>
Oracle<Size> Oracle<Size>::Moved(const Point& shift) const
{
    return {[shift, old = height](const Point& unit) { return old(unit) + Dot(unit, shift); },
            [shift, old = excess](const Point& point) { return old(point - shift); }};
}

template <std::size_t Size>
Oracle<Size> Oracle<Size>::Grown(double radius) const
{
    return {[radius, old = height](const Point& unit) { return old(unit) + radius; },
            [radius, old = excess](const Point& point) { return old(point) - radius; }};
}

template <std::size_t Size>
testing::AssertionResult IsClosest(const Proximity<double, Size>& found, const Oracle<Size>& a, const Oracle<Size>& b,
                                   double scale, double lean)
{
    const double slack = 1e-12 * (scale + Length(found.onA));
    const Vector<double, Size> offset = found.onB - found.onA;
    if (!found.converged)
        return testing::AssertionFailure() << "it did not converge";
    if (!(a.excess(found.onA) <= slack && b.excess(found.onB) <= slack))
        return testing::AssertionFailure()
               << "outside by " << a.excess(found.onA) / scale << " and " << b.excess(found.onB) / scale;
    if (!(std::abs(Length(offset) - found.distance) <= slack) ||
        found.squaredDistance != found.distance * found.distance)
        return testing::AssertionFailure() << "the points are " << Length(offset) << " apart, for " << found.distance;
    if (found.distance == 0.0)
        return testing::AssertionResult(found.onA == found.onB) << "the points differ";

    // The nearer the points, the less their difference says of the direction.
    const double doubt = found.distance - GetSeparation(a, b, Normalize(offset));
    const double leverage = 1.0 + scale / found.distance;
    return testing::AssertionResult(doubt <= lean * scale * std::sqrt(leverage) + slack * leverage)
           << "the distance " << found.distance / scale << " may be less by " << doubt / scale;
}

template struct Oracle<2>;
template struct Oracle<3>;
template testing::AssertionResult IsClosest(const Proximity<double, 2>&, const Oracle<2>&, const Oracle<2>&, double,
                                            double);
template testing::AssertionResult IsClosest(const Proximity<double, 3>&, const Oracle<3>&, const Oracle<3>&, double,
                                            double);
} // namespace wm::test
