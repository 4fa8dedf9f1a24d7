#include <Wildmere/Mathematics/Approximation/RoundFits.h>

#include "Approximation/Cloud.h"

#include <Wildmere/Mathematics/Algebra/Perpendicular.h>
#include <Wildmere/Mathematics/Approximation/QuadraticFits.h>
#include <Wildmere/Mathematics/Containment/Contains.h>
#include <Wildmere/Mathematics/Distance/Distance.h>
#include <Wildmere/Mathematics/Numerics/Decompositions.h>
#include <Wildmere/Mathematics/Numerics/Minimize.h>

#include <numbers>
#include <numeric>

namespace wm
{
namespace fitting
{
namespace
{
constexpr Convergence gRefinement{.tolerance = 1e-10};

template <std::size_t Size>
Point<Size> ReadPoint(const GVector& variables)
{
    return detail::MakeVector<double, Size>([&](std::size_t i) { return variables[i]; });
}

template <std::size_t Size>
void WritePoint(GVector& variables, const Point<Size>& point)
{
    for (std::size_t i = 0; i < Size; ++i)
        variables[i] = point[i];
}

/// The centre for which the squared distances of the points, whose mean is zero, vary least.
template <std::size_t Size>
Point<Size> GuessCenter(Points<Size> points)
{
    Point<Size> moment;
    for (const Point<Size>& point : points)
        moment += point * Dot(point, point);
    const auto inverse = Inverse(SumScatter(points));
    return inverse ? *inverse * moment / 2 : Point<Size>{};
}

/// The best radius for a centre, which is the points' mean distance, and how far each is from that.
struct RadialFit
{
    double radius = 0.0;
    GVector errors;
};

template <std::size_t Size>
RadialFit FitRadius(Points<Size> points, const Point<Size>& center)
{
    GVector distances(points.size());
    for (std::size_t i = 0; i < points.size(); ++i)
        distances[i] = Length(points[i] - center);
    const double radius = std::accumulate(distances.begin(), distances.end(), 0.0) / static_cast<double>(points.size());
    for (double& distance : distances)
        distance -= radius;
    return {radius, std::move(distances)};
}

template <std::size_t Size>
std::optional<Estimate<BasicSphere<double, Size>>> FindSphere(Points<Size> points)
{
    const auto cloud = MakeCloud(points);
    if (!cloud || points.size() <= Size || cloud->IsFlat(0))
        return std::nullopt;
    GVector start(Size);
    WritePoint(start, GuessCenter<Size>(cloud->points));
    const auto fit = [&](const GVector& center) { return FitRadius<Size>(cloud->points, ReadPoint<Size>(center)); };
    const auto [center, converged] =
        MinimizeSquares([&](const GVector& x) { return fit(x).errors; }, start, gRefinement);
    return IfFinite(Estimate<BasicSphere<double, Size>>{
        {cloud->ToWorld(ReadPoint<Size>(center)), fit(center).radius * cloud->unit}, converged});
}

/// The algebraic fit, if that is an ellipsoid, and otherwise the one whose surface has about the points' spreads.
template <std::size_t Size>
BasicEllipsoid<double, Size> GuessEllipsoid(const Cloud<Size>& cloud)
{
    const BasicEllipsoid<double, Size> gaussian{{}, cloud.spreads * std::sqrt(double{Size}), cloud.axes};
    const auto function = FitQuadratic(cloud.points);
    const auto form = function ? DecomposeSymmetric(function->quadratic) : std::nullopt;
    if (!form)
        return gaussian;
    BasicEllipsoid<double, Size> ellipsoid{function->origin, {}, form->vectors};
    for (std::size_t i = 0; i < Size; ++i)
    {
        const Point<Size>& axis = form->vectors.columns[i];
        ellipsoid.center -= axis * (Dot(axis, function->linear) / (2 * form->values[i]));
    }
    for (std::size_t i = 0; i < Size; ++i)
        ellipsoid.extents[i] = std::sqrt(-(*function)(ellipsoid.center) / form->values[i]);
    return IfFinite(ellipsoid).value_or(gaussian);
}

// An ellipsoid's variables are its centre, and half of the symmetric matrix that makes it from the unit sphere. Unlike
// angles, those stay well defined where two extents are equal.
template <std::size_t Size>
constexpr std::size_t gEllipsoidVariables = Size * (Size + 3) / 2;

template <std::size_t Size>
GVector ToVariables(const BasicEllipsoid<double, Size>& ellipsoid)
{
    GVector variables(gEllipsoidVariables<Size>);
    WritePoint(variables, ellipsoid.center);
    const Axes<Size> stretch = ScaleColumns(ellipsoid.axes, ellipsoid.extents) * Transpose(ellipsoid.axes);
    for (std::size_t row = 0, next = Size; row < Size; ++row)
    {
        for (std::size_t column = 0; column <= row; ++column)
            variables[next++] = stretch(row, column);
    }
    return variables;
}

template <std::size_t Size>
BasicEllipsoid<double, Size> ToEllipsoid(const GVector& variables)
{
    Axes<Size> stretch;
    for (std::size_t row = 0, next = Size; row < Size; ++row)
    {
        for (std::size_t column = 0; column <= row; ++column)
            stretch(row, column) = stretch(column, row) = variables[next++];
    }
    BasicEllipsoid<double, Size> ellipsoid{ReadPoint<Size>(variables), {}};
    if (const auto principal = DecomposeSymmetric(stretch))
    {
        ellipsoid.axes = principal->vectors;
        for (std::size_t i = 0; i < Size; ++i)
            ellipsoid.extents[i] = std::abs(principal->values[i]);
    }
    return ellipsoid;
}

template <std::size_t Size>
std::optional<Estimate<BasicEllipsoid<double, Size>>> FindEllipsoid(Points<Size> points)
{
    const auto cloud = MakeCloud(points);
    if (!cloud || points.size() < gEllipsoidVariables<Size> || cloud->IsFlat(0))
        return std::nullopt;
    const auto signedDistances = [&](const GVector& variables) {
        const auto ellipsoid = ToEllipsoid<Size>(variables);
        GVector distances(points.size());
        for (std::size_t i = 0; i < points.size(); ++i)
        {
            const Point<Size>& point = cloud->points[i];
            distances[i] = DistanceToBoundary(point, ellipsoid).distance * (Contains(ellipsoid, point) ? -1.0 : 1.0);
        }
        return distances;
    };
    const auto [variables, converged] =
        MinimizeSquares(signedDistances, ToVariables(GuessEllipsoid(*cloud)), gRefinement);
    const auto [center, extents, axes] = ToEllipsoid<Size>(variables);
    return IfFinite(
        Estimate<BasicEllipsoid<double, Size>>{{cloud->ToWorld(center), extents * cloud->unit, axes}, converged});
}

/// An endless cylinder, and how well it fits.
struct Tube
{
    Axes<3> frame;   ///< Its third column is the axis.
    Point<2> center; ///< In the other two.
    double radius = 0.0;
    double error = 0.0;
    bool converged = false;
};

std::vector<Point<2>> LookAlong(Points<3> points, const Axes<3>& frame)
{
    std::vector<Point<2>> seen(points.size());
    for (std::size_t i = 0; i < points.size(); ++i)
        seen[i] = {Dot(points[i], frame.columns[0]), Dot(points[i], frame.columns[1])};
    return seen;
}

Tube GuessTube(Points<3> points, const Point<3>& axis)
{
    const Axes<3> frame = CompleteBasis(axis);
    const auto seen = LookAlong(points, frame);
    const Point<2> center = GuessCenter<2>(seen);
    const auto [radius, errors] = FitRadius<2>(seen, center);
    const double error = Length(errors);
    return {frame, center, radius, std::isnan(error) ? gEndless : error};
}

Tube RefineTube(Points<3> points, const Tube& guess)
{
    // The variables are the centre, and the axis's slopes in the guess's frame.
    const auto turn = [&](const GVector& x) {
        return guess.frame * CompleteBasis(Normalize(Point<3>{x[2], x[3], 1.0}));
    };
    const auto fit = [&](const GVector& x) { return FitRadius<2>(LookAlong(points, turn(x)), ReadPoint<2>(x)); };
    const auto [best, converged] = MinimizeSquares([&](const GVector& x) { return fit(x).errors; },
                                                   {guess.center.x, guess.center.y, 0.0, 0.0}, gRefinement);
    const auto [radius, errors] = fit(best);
    return {turn(best), ReadPoint<2>(best), radius, Length(errors), converged};
}

/// The principal axes, which find a long or a short cylinder, and the best of a spiral of directions.
std::vector<Tube> GuessTubes(const Cloud<3>& cloud)
{
    constexpr int directions = 256;
    constexpr int kept = 4;
    std::vector<Tube> spiral;
    spiral.reserve(directions);
    for (int i = 0; i < directions; ++i)
    {
        const double z = (i + 0.5) / directions;
        const double across = std::sqrt(1 - z * z);
        const double angle = 2 * std::numbers::pi * std::numbers::phi * i;
        spiral.push_back(
            GuessTube(cloud.points, cloud.axes * Point<3>{across * std::cos(angle), across * std::sin(angle), z}));
    }
    std::vector<Tube> guesses;
    guesses.reserve(3 + kept);
    for (const Point<3>& axis : cloud.axes.columns)
        guesses.push_back(GuessTube(cloud.points, axis));
    for (int i = 0; i < kept; ++i)
    {
        const auto best = std::ranges::min_element(spiral, {}, &Tube::error);
        guesses.push_back(*best);
        spiral.erase(best);
    }
    return guesses;
}

std::optional<Estimate<Cylinder3<double>>> FindCylinder(Points<3> points)
{
    const auto cloud = MakeCloud(points);
    if (!cloud || points.size() < 5 || cloud->IsFlat(1))
        return std::nullopt;
    std::vector<Tube> tubes = GuessTubes(*cloud);
    for (Tube& tube : tubes)
        tube = RefineTube(cloud->points, tube);
    const Tube& best = *std::ranges::min_element(tubes, {}, &Tube::error);

    const Point<3>& axis = best.frame.columns[2];
    Stretch along;
    for (const Point<3>& point : cloud->points)
        along.Add(Dot(point, axis));
    const Point<3> center = cloud->ToWorld(best.frame * Point<3>{best.center.x, best.center.y, along.GetMiddle()});
    return IfFinite(Estimate<Cylinder3<double>>{
        {center, best.radius * cloud->unit, 2 * along.GetHalf() * cloud->unit, axis}, best.converged});
}
} // namespace
} // namespace fitting

std::optional<Estimate<Circle2<float>>> FitCircle(std::span<const Vector2<float>> points)
{
    return fitting::Narrow(FitCircle(Cast<double>(points)));
}

std::optional<Estimate<Circle2<double>>> FitCircle(std::span<const Vector2<double>> points)
{
    return fitting::FindSphere(points);
}

std::optional<Estimate<Sphere3<float>>> FitSphere(std::span<const Vector3<float>> points)
{
    return fitting::Narrow(FitSphere(Cast<double>(points)));
}

std::optional<Estimate<Sphere3<double>>> FitSphere(std::span<const Vector3<double>> points)
{
    return fitting::FindSphere(points);
}

std::optional<Estimate<Ellipse2<float>>> FitEllipse(std::span<const Vector2<float>> points)
{
    return fitting::Narrow(FitEllipse(Cast<double>(points)));
}

std::optional<Estimate<Ellipse2<double>>> FitEllipse(std::span<const Vector2<double>> points)
{
    return fitting::FindEllipsoid(points);
}

std::optional<Estimate<Ellipsoid3<float>>> FitEllipsoid(std::span<const Vector3<float>> points)
{
    return fitting::Narrow(FitEllipsoid(Cast<double>(points)));
}

std::optional<Estimate<Ellipsoid3<double>>> FitEllipsoid(std::span<const Vector3<double>> points)
{
    return fitting::FindEllipsoid(points);
}

std::optional<Estimate<Cylinder3<float>>> FitCylinder(std::span<const Vector3<float>> points)
{
    return fitting::Narrow(FitCylinder(Cast<double>(points)));
}

std::optional<Estimate<Cylinder3<double>>> FitCylinder(std::span<const Vector3<double>> points)
{
    return fitting::FindCylinder(points);
}

} // namespace wm
