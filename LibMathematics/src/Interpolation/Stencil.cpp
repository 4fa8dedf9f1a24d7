#include "Interpolation/Stencil.h"

#include <algorithm>

namespace wm::interpolation
{
namespace
{
/// Of a run of `length` samples that would begin `before` ahead of `index`, moved to be among `count`.
std::size_t FitRun(std::size_t index, std::size_t before, std::size_t length, std::size_t count)
{
    return std::min(std::max(index, before) - before, count - length);
}

/// Turns derivatives by the fraction into derivatives by position.
Vector3<double> PerLength(const Vector3<double>& weight, double width)
{
    return {weight.x, weight.y / width, weight.z / width / width};
}

/// One end's part of Hermite's cubic. The slope there is a mix of those of the two cells about the node, or the two
/// nearest, of which the later has the share `mix`.
Stencil MakeHermiteStencil(std::span<const double> positions, const AxisPlace& place, std::size_t node, double mix)
{
    const double inward = node == place.cell ? 1.0 : -1.0;
    const double t = node == place.cell ? place.fraction : 1.0 - place.fraction;
    const Vector3<double> byValue{(1 + 2 * t) * (1 - t) * (1 - t), inward * 6 * t * (t - 1), 12 * t - 6};
    const Vector3<double> bySlope{inward * t * (1 - t) * (1 - t), (1 - t) * (1 - 3 * t), inward * (6 * t - 4)};

    Stencil stencil{0, std::min<std::size_t>(3, positions.size())};
    stencil.first = FitRun(node, 1, stencil.count, positions.size());
    stencil.weights[node - stencil.first] = PerLength(byValue, place.width);
    for (std::size_t i = 0; i + 1 < stencil.count; ++i)
    {
        const double share = stencil.count == 2 ? 1.0 : (i == 0 ? 1.0 - mix : mix);
        const double run = positions[stencil.first + i + 1] - positions[stencil.first + i];
        const Vector3<double> weight = PerLength(bySlope, place.width) * (share * place.width / run);
        stencil.weights[i] -= weight;
        stencil.weights[i + 1] += weight;
    }
    return stencil;
}

/// That which gives the slope of the parabola through three samples.
double FindParabolaMix(std::span<const double> positions, std::size_t node)
{
    const auto x = positions.subspan(FitRun(node, 1, 3, positions.size()));
    return ((positions[node] - x[0]) + (positions[node] - x[1])) / (x[2] - x[0]);
}

/// Akima (1970) weights each cell's slope by how much the slope changes on the other side. Beyond the ends, slopes go
/// on changing at the same rate.
double FindAkimaMix(std::span<const double> positions, std::size_t node, std::span<const double> line,
                    std::size_t stride)
{
    if (node == 0 || node + 1 == positions.size())
        return node == 0 ? -0.5 : 1.5;
    const auto getSlope = [&](std::size_t cell) {
        return (line[(cell + 1) * stride] - line[cell * stride]) / (positions[cell + 1] - positions[cell]);
    };
    const double earlier = getSlope(node - 1);
    const double later = getSlope(node);
    const double before = std::abs(earlier - (node >= 2 ? getSlope(node - 2) : later));
    const double after = std::abs(later - (node + 2 < positions.size() ? getSlope(node + 1) : earlier));
    // At a corner between two straight runs, rounding must not choose the side.
    return before + after > 1e-9 * (std::abs(earlier) + std::abs(later)) ? before / (before + after) : 0.5;
}

/// The uniform B-splines that are not zero in a span, and their derivatives, at the fraction `u` of it.
std::array<Vector3<double>, gMaxGridDegree + 1> BlendUniformly(std::size_t degree, double u)
{
    std::array<Vector3<double>, gMaxGridDegree + 1> blend{};
    blend[0].x = 1.0;
    for (std::size_t k = 1; k <= degree; ++k)
    {
        for (std::size_t j = k + 1; j-- > 0;)
        {
            const Vector3<double> rising = j > 0 ? blend[j - 1] : Vector3<double>{};
            const Vector3<double> falling = blend[j];
            const double sum =
                (u + static_cast<double>(k - j)) * rising.x + (static_cast<double>(j + 1) - u) * falling.x;
            blend[j] = {sum / static_cast<double>(k), rising.x - falling.x, rising.y - falling.y};
        }
    }
    return blend;
}

/// A control point beyond the run lies on the polynomial through the run's, which leaves no knot near that end.
void AddExtrapolated(Stencil& stencil, std::ptrdiff_t index, const Vector3<double>& weight)
{
    for (std::size_t i = 0; i < stencil.count; ++i)
    {
        double lagrange = 1.0;
        for (std::size_t j = 0; j < stencil.count; ++j)
        {
            const auto other = static_cast<double>(j);
            if (j != i)
                lagrange *= (static_cast<double>(index) - other) / (static_cast<double>(i) - other);
        }
        stencil.weights[i] += weight * lagrange;
    }
}

/// A control point beyond the run is another, reflected through the end one. No value's weight turns negative.
void AddReflected(Stencil& stencil, std::ptrdiff_t index, const Vector3<double>& weight)
{
    const std::ptrdiff_t end = index < 0 ? 0 : static_cast<std::ptrdiff_t>(stencil.count) - 1;
    stencil.weights[static_cast<std::size_t>(end)] += weight * 2.0;
    stencil.weights[static_cast<std::size_t>(2 * end - index)] -= weight;
}
} // namespace

AxisPlace FindPlace(std::span<const double> positions, double x)
{
    if (positions.size() == 1)
        return {};
    const auto next = std::upper_bound(positions.begin() + 1, positions.end() - 1, x);
    const double width = next[0] - next[-1];
    return {static_cast<std::size_t>(next - positions.begin()) - 1, (x - next[-1]) / width, width};
}

Stencil MakeLinearStencil(std::span<const double> positions, const AxisPlace& place)
{
    if (positions.size() == 1)
        return {0, 1, {{{1.0, 0.0, 0.0}}}};
    const double slope = 1.0 / place.width;
    return {place.cell, 2, {{{1.0 - place.fraction, -slope, 0.0}, {place.fraction, slope, 0.0}}}};
}

Stencil MakeCubicStencil(std::span<const double> positions, const AxisPlace& place)
{
    if (positions.size() <= 2)
        return MakeLinearStencil(positions, place);
    Stencil stencil = MakeHermiteStencil(positions, place, place.cell, FindParabolaMix(positions, place.cell));
    const Stencil later =
        MakeHermiteStencil(positions, place, place.cell + 1, FindParabolaMix(positions, place.cell + 1));
    stencil.count += later.first - stencil.first;
    for (std::size_t i = 0; i < later.count; ++i)
        stencil.weights[later.first - stencil.first + i] += later.weights[i];
    return stencil;
}

Stencil MakeAkimaStencil(std::span<const double> positions, const AxisPlace& place, std::size_t node,
                         std::span<const double> line, std::size_t stride)
{
    if (positions.size() == 1)
        return MakeLinearStencil(positions, place);
    return MakeHermiteStencil(positions, place, node, FindAkimaMix(positions, node, line, stride));
}

Stencil MakeBSplineStencil(std::size_t count, const AxisPlace& place, const GridOptions& options)
{
    const std::size_t degree = std::min(options.degree, count - 1);
    std::size_t span = place.cell;
    double u = place.fraction;
    if (degree % 2 == 0) // Its knots are halfway between the samples.
    {
        span += u >= 0.5 ? 1 : 0;
        u += u >= 0.5 ? -0.5 : 0.5;
    }

    const auto blend = BlendUniformly(degree, u);
    Stencil stencil{FitRun(span, degree / 2, degree + 1, count), degree + 1};
    for (std::size_t j = 0; j <= degree; ++j)
    {
        const Vector3<double> weight = PerLength(blend[j], place.width);
        const auto index =
            static_cast<std::ptrdiff_t>(span + j) - static_cast<std::ptrdiff_t>(stencil.first + degree / 2);
        if (index >= 0 && index <= static_cast<std::ptrdiff_t>(degree))
            stencil.weights[static_cast<std::size_t>(index)] += weight;
        else if (options.method == GridMethod::SmoothingBSpline)
            AddReflected(stencil, index, weight);
        else
            AddExtrapolated(stencil, index, weight);
    }
    return stencil;
}
} // namespace wm::interpolation
