#pragma once

#include <Wildmere/Imagics/Images/Image.h>

#include <limits>
#include <vector>

namespace wm
{
template <std::size_t N>
struct FastMarchOptions
{
    GridSpacing<N> spacing = gUnitSpacing<N>;
    float maxTime = std::numeric_limits<float>::infinity(); ///< When the front stops.
};

/// When a front that leaves the seeds at time 0 reaches each pixel; infinity if it never does. This is the first-order
/// upwind solution of `|∇T| = 1 / speed`. A speed of 0 is a wall.
/// Throws Error for a seed outside the image, and a speed that is negative or NaN.
template <std::size_t N>
[[nodiscard]] Image<float, N> FastMarch(const Image<float, N>& speeds, const std::vector<GridPoint<N>>& seeds,
                                        const FastMarchOptions<N>& options = {});
} // namespace wm
