#include <Wildmere/Mathematics/Approximation/LinearFits.h>

#include "Approximation/Cloud.h"

#include <Wildmere/Mathematics/Approximation/PolynomialFits.h>
#include <Wildmere/Mathematics/Numerics/Decompositions.h>

namespace wm
{
namespace fitting
{
namespace
{
template <std::size_t Size>
std::optional<BasicBox<double, Size>> FindGaussian(Points<Size> points)
{
    const auto cloud = MakeCloud(points);
    if (!cloud)
        return std::nullopt;
    return BasicBox<double, Size>{cloud->mean, cloud->spreads * cloud->unit, cloud->axes};
}

template <std::size_t Size>
std::optional<BasicLine<double, Size>> FindPrincipalLine(Points<Size> points)
{
    const auto cloud = MakeCloud(points);
    if (!cloud)
        return std::nullopt;
    return BasicLine<double, Size>{cloud->mean, cloud->axes.columns.back()};
}
} // namespace
} // namespace fitting

std::optional<Line2<float>> FitLine(std::span<const Vector2<float>> points)
{
    return fitting::Narrow(FitLine(Cast<double>(points)));
}

std::optional<Line2<double>> FitLine(std::span<const Vector2<double>> points)
{
    return fitting::FindPrincipalLine(points);
}

std::optional<Line3<float>> FitLine(std::span<const Vector3<float>> points)
{
    return fitting::Narrow(FitLine(Cast<double>(points)));
}

std::optional<Line3<double>> FitLine(std::span<const Vector3<double>> points)
{
    return fitting::FindPrincipalLine(points);
}

std::optional<Plane3<float>> FitPlane(std::span<const Vector3<float>> points)
{
    return fitting::Narrow(FitPlane(Cast<double>(points)));
}

std::optional<Plane3<double>> FitPlane(std::span<const Vector3<double>> points)
{
    const auto cloud = fitting::MakeCloud(points);
    if (!cloud)
        return std::nullopt;
    return Plane3<double>::FromNormal(cloud->axes.columns[0], cloud->mean);
}

std::optional<Line2<float>> FitHeightLine(std::span<const Vector2<float>> points)
{
    return fitting::Narrow(FitHeightLine(Cast<double>(points)));
}

std::optional<Line2<double>> FitHeightLine(std::span<const Vector2<double>> points)
{
    const auto height = FitPolynomial(points, ListPowers(1));
    if (!height)
        return std::nullopt;
    return fitting::IfFinite(Line2<double>{{0.0, (*height)({0.0})}, {1.0, height->terms[1].coefficient}});
}

std::optional<Plane3<float>> FitHeightPlane(std::span<const Vector3<float>> points)
{
    return fitting::Narrow(FitHeightPlane(Cast<double>(points)));
}

std::optional<Plane3<double>> FitHeightPlane(std::span<const Vector3<double>> points)
{
    std::vector<Vector3<double>> heightsLast(points.begin(), points.end());
    for (Vector3<double>& point : heightsLast)
        std::swap(point.y, point.z);
    const auto height = FitPolynomial(heightsLast, {{0, 0}, {1, 0}, {0, 1}});
    if (!height)
        return std::nullopt;
    const auto& [origin, terms] = *height;
    return fitting::IfFinite(Plane3<double>::FromNormal({-terms[1].coefficient, 1.0, -terms[2].coefficient},
                                                        {origin[0], terms[0].coefficient, origin[1]}));
}

std::optional<Box2<float>> FitGaussianBox(std::span<const Vector2<float>> points)
{
    return fitting::Narrow(FitGaussianBox(Cast<double>(points)));
}

std::optional<Box2<double>> FitGaussianBox(std::span<const Vector2<double>> points)
{
    return fitting::FindGaussian(points);
}

std::optional<Box3<float>> FitGaussianBox(std::span<const Vector3<float>> points)
{
    return fitting::Narrow(FitGaussianBox(Cast<double>(points)));
}

std::optional<Box3<double>> FitGaussianBox(std::span<const Vector3<double>> points)
{
    return fitting::FindGaussian(points);
}

std::optional<Circle3<float>> FitGreatCircle(std::span<const Vector3<float>> directions)
{
    return fitting::Narrow(FitGreatCircle(Cast<double>(directions)));
}

std::optional<Circle3<double>> FitGreatCircle(std::span<const Vector3<double>> directions)
{
    if (directions.empty() || !fitting::AllFinite(directions))
        return std::nullopt;
    std::vector<Vector3<double>> units;
    units.reserve(directions.size());
    for (const Vector3<double>& direction : directions)
        units.push_back(Normalize(direction));
    const auto principal = DecomposeSymmetric(fitting::SumScatter<3>(units));
    if (!principal)
        return std::nullopt;
    return Circle3<double>{{}, 1.0, principal->vectors.columns[0]};
}
} // namespace wm
