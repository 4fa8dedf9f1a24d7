#include <Wildmere/Mathematics/Curves/ParameterRange.h>

#include <cmath>

namespace wm
{
double ParameterRange::GetParameter(double share) const noexcept
{
    return std::lerp(lower, upper, share);
}

double ParameterRange::Confine(double t) const noexcept
{
    if (periodic && (t < lower || t > upper))
        t -= GetWidth() * std::floor((t - lower) / GetWidth());
    if (t > upper)
        return upper;
    return t > lower ? t : lower;
}
} // namespace wm
