#pragma once

#include <Wildmere/Mathematics/Interpolation/GridInterpolator.h>

namespace wm::interpolation
{
inline constexpr std::size_t gMaxGridDegree = 9;

/// How a run of samples along one axis makes the value, and its first and second derivatives.
struct Stencil
{
    std::size_t first = 0;
    std::size_t count = 1;
    std::array<Vector3<double>, gMaxGridDegree + 1> weights{};
};

/// A place along an axis. It is in a cell that begins at the sample of its number, or beyond an end cell.
struct AxisPlace
{
    std::size_t cell = 0;
    double fraction = 0.0;
    double width = 1.0;
};

/// An axis of one sample has the cell 0, of width 1.
[[nodiscard]] AxisPlace FindPlace(std::span<const double> positions, double x);

[[nodiscard]] Stencil MakeLinearStencil(std::span<const double> positions, const AxisPlace& place);
[[nodiscard]] Stencil MakeCubicStencil(std::span<const double> positions, const AxisPlace& place);
/// What the sample `node`, at one end of the place's cell, gives to it. `line` has the axis's samples through that
/// node, `stride` apart.
[[nodiscard]] Stencil MakeAkimaStencil(std::span<const double> positions, const AxisPlace& place, std::size_t node,
                                       std::span<const double> line, std::size_t stride);
/// For either B-spline method, over `count` control points.
[[nodiscard]] Stencil MakeBSplineStencil(std::size_t count, const AxisPlace& place, const GridOptions& options);
} // namespace wm::interpolation
