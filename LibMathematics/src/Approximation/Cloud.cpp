#include "Approximation/Cloud.h"

#include <Wildmere/Mathematics/Numerics/Decompositions.h>

namespace wm::fitting
{
template <std::size_t Size>
std::optional<Cloud<Size>> MakeCloud(Points<Size> points)
{
    if (points.empty())
        return std::nullopt;
    const auto count = static_cast<double>(points.size());
    Point<Size> sum;
    for (const Point<Size>& point : points)
        sum += point - points.front();
    Cloud<Size> cloud{.mean = points.front() + sum / count, .points = {points.begin(), points.end()}};

    double squares = 0.0;
    for (Point<Size>& point : cloud.points)
    {
        point -= cloud.mean;
        squares += Dot(point, point);
    }
    if (!std::isfinite(squares))
        return std::nullopt;
    if (squares / count > 0.0)
        cloud.unit = std::sqrt(squares / count);
    for (Point<Size>& point : cloud.points)
        point /= cloud.unit;

    const auto principal = DecomposeSymmetric(SumScatter<Size>(cloud.points));
    if (!principal)
        return std::nullopt;
    cloud.axes = principal->vectors;
    // The eigenvalues would lose any spread below 1e-8.
    for (std::size_t i = 0; i < Size; ++i)
    {
        double variance = 0.0;
        for (const Point<Size>& point : cloud.points)
        {
            const double along = Dot(point, cloud.axes.columns[i]);
            variance += along * along / count;
        }
        cloud.spreads[i] = std::max(std::sqrt(variance), i > 0 ? cloud.spreads[i - 1] : 0.0);
    }
    return cloud;
}

template std::optional<Cloud<2>> MakeCloud(Points<2>);
template std::optional<Cloud<3>> MakeCloud(Points<3>);
} // namespace wm::fitting
