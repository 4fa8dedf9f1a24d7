#pragma once

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Mathematics/Numerics/GMatrix.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

namespace wm::numerics
{
inline constexpr double gEpsilon = std::numeric_limits<double>::epsilon();
inline constexpr double gInfinity = std::numeric_limits<double>::infinity();

inline bool AreFinite(std::span<const double> values) noexcept
{
    return std::ranges::all_of(values, [](double value) { return std::isfinite(value); });
}

inline double GetGreatestMagnitude(std::span<const double> values) noexcept
{
    double greatest = 0.0;
    for (const double value : values)
        greatest = std::max(greatest, std::abs(value));
    return greatest;
}

/// A power of two, by which one divides without rounding, near a finite magnitude; for zero, 1.
inline double GetUnit(double magnitude) noexcept
{
    return magnitude > 0.0 && magnitude < gInfinity ? std::ldexp(1.0, std::ilogb(magnitude)) : 1.0;
}

inline GMatrix operator/(GMatrix a, double divisor) noexcept
{
    for (double& value : a.GetValues())
        value /= divisor;
    return a;
}

inline std::optional<GMatrix> KeepIfFinite(GMatrix a)
{
    return AreFinite(a.GetValues()) ? std::optional(std::move(a)) : std::nullopt;
}

inline GMatrix ToColumn(const GVector& values)
{
    GMatrix column(values.size(), 1);
    column.SetColumn(0, values);
    return column;
}

inline std::optional<GVector> FromColumn(const std::optional<GMatrix>& column)
{
    return column ? std::optional(column->GetColumn(0)) : std::nullopt;
}

inline void CheckSizes(std::string_view function, std::size_t first, std::size_t second)
{
    if (first != second)
        throw Error("{}: the sizes {} and {} must be the same", function, first, second);
}
} // namespace wm::numerics
