#include <Wildmere/Mathematics/Miscellaneous/RandomDirection.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace wm
{
GVector MakeRandomDirection(std::size_t size, const std::function<double()>& uniform)
{
    // Independent normal numbers, by Box and Muller's method, favour no direction.
    GVector direction(size);
    for (double& value : direction)
    {
        const double radius = std::sqrt(-2.0 * std::log(1.0 - uniform()));
        value = radius * std::cos(2.0 * std::numbers::pi * uniform());
    }
    if (const double length = Length(direction); std::isnormal(length))
        return direction * (1.0 / length);
    direction = GVector(size);
    std::fill_n(direction.begin(), std::min<std::size_t>(size, 1), 1.0);
    return direction;
}
} // namespace wm
