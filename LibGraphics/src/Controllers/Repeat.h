#pragma once

#include <Wildmere/Graphics/Controllers/Controller.h>

#include <algorithm>
#include <cmath>

namespace wm
{
/// Brings `time` between `least` and `most`. An endless span only clamps.
[[nodiscard]] inline double Repeat(double time, double least, double most, RepeatType repeat) noexcept
{
    const double span = most - least;
    if (repeat == RepeatType::Clamp || !(span > 0.0) || !std::isfinite(span))
        return std::max(least, std::min(time, most));
    const double laps = std::floor((time - least) / span);
    const double within = time - least - laps * span;
    return repeat == RepeatType::Cycle && std::fmod(laps, 2.0) != 0.0 ? most - within : least + within;
}
} // namespace wm
