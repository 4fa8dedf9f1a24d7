#pragma once

#include "Numerics/Values.h"
#include <Wildmere/Mathematics/Numerics/Roots.h>

namespace wm::numerics
{
/// By central differences, and by one-sided ones at the edge of the function's domain. `values` is its at `place`.
inline GMatrix EstimateJacobian(const VectorFunction& function, const GVector& place, const GVector& values)
{
    constexpr double cubeRootOfEpsilon = 6e-6;
    GMatrix jacobian(values.size(), place.size());
    for (std::size_t i = 0; i < place.size(); ++i)
    {
        double width = 0.0;
        const auto look = [&](double side) {
            GVector moved = place;
            moved[i] += side * cubeRootOfEpsilon * std::max(1.0, std::abs(place[i]));
            GVector found = function(moved);
            if (!AreFinite(found))
                return values;
            width += std::abs(moved[i] - place[i]);
            return found;
        };
        const GVector change = look(1.0) - look(-1.0);
        jacobian.SetColumn(i, change * (1.0 / width));
    }
    return jacobian;
}
} // namespace wm::numerics
