#include <Wildmere/Mathematics/Approximation/EllipseArcs.h>

#include "Approximation/Common.h"

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Mathematics/Algebra/Perpendicular.h>
#include <Wildmere/Mathematics/Containment/SimplexSpheres.h>

#include <numbers>

namespace wm
{
namespace fitting
{
namespace
{
std::vector<Arc2<double>> TraceArcs(const Ellipse2<double>& ellipse, std::size_t count)
{
    if (!AllFinite(ellipse) || ellipse.extents.x <= 0.0 || ellipse.extents.y <= 0.0)
        return {};
    // These steps are midway between even ones of the parameter and of the normal, which about evens out the errors.
    const auto getPoint = [&](std::size_t halfSteps) {
        const double angle = std::numbers::pi * static_cast<double>(halfSteps) / static_cast<double>(count);
        const Point<2> unit = Normalize(
            Point<2>{std::sqrt(ellipse.extents.x) * std::cos(angle), std::sqrt(ellipse.extents.y) * std::sin(angle)});
        const Point<2>& axis = ellipse.axes.columns[0];
        return axis * (ellipse.extents.x * unit.x) + Perpendicular(axis) * (ellipse.extents.y * unit.y);
    };
    std::vector<Arc2<double>> arcs;
    for (std::size_t i = 0; i < count; ++i)
    {
        const Triangle2<double> through{{getPoint(2 * i), getPoint(2 * i + 1), getPoint(2 * i + 2)}};
        const auto circle = Circumscribe(through);
        if (!circle)
            return {};
        const Point<2> from = through.vertices[0] - circle->center;
        const Point<2> chord = through.vertices[2] - through.vertices[0];
        const double sweep = std::atan2(Cross(from, chord), Dot(from, from + chord));
        if (sweep <= 0.0) // so flat that rounding has bent it outwards
            return {};
        arcs.push_back({ellipse.center + circle->center, circle->radius, std::atan2(from.y, from.x), sweep});
    }
    return arcs;
}
} // namespace
} // namespace fitting

template <class Real>
std::vector<Arc2<Real>> ApproximateByArcs(const Ellipse2<Real>& ellipse, int arcsPerQuarter)
{
    if (arcsPerQuarter < 1)
        throw Error("ApproximateByArcs: there are {} arcs to a quarter, and must be 1 or more", arcsPerQuarter);
    auto arcs = Cast<Real>(fitting::TraceArcs(Cast<double>(ellipse), 4 * static_cast<std::size_t>(arcsPerQuarter)));
    if (!fitting::AllFinite(std::span(arcs)))
        arcs.clear();
    return arcs;
}

template std::vector<Arc2<float>> ApproximateByArcs(const Ellipse2<float>&, int);
template std::vector<Arc2<double>> ApproximateByArcs(const Ellipse2<double>&, int);
} // namespace wm
