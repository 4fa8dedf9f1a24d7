#pragma once

#include <Wildmere/Imagics/Images/Image.h>

/// Each throws an Error that names the fault.
namespace wm::imagics
{
/// The range keeps the square of a distance across any image within a float's.
template <std::size_t N>
void CheckSpacing(const GridSpacing<N>& spacing)
{
    for (std::size_t axis = 0; axis < N; ++axis)
    {
        if (!(spacing[axis] >= 1e-9f && spacing[axis] <= 1e9f))
            throw Error("the spacing along {} is {}, and must be from 1e-9 to 1e9", "xyz"[axis], spacing[axis]);
    }
}

inline void CheckFinite(float value, std::string_view name)
{
    if (!std::isfinite(value))
        throw Error("the {} is {}, and must be finite", name, value);
}

inline void CheckMagnitude(float value, float limit, std::string_view name)
{
    CheckFinite(value, name);
    if (std::abs(value) > limit)
        throw Error("the {} is {}, and must be from {} to {}", name, value, -limit, limit);
}

/// The magnitudes of the pixels that the mask, if any, has set.
template <std::size_t N>
void CheckPixels(const Image<float, N>& image, float limit, const BinaryImage<N>* mask = nullptr)
{
    for (std::size_t index = 0; const float pixel : image.GetPixels())
    {
        if (!(std::abs(pixel) <= limit) && (!mask || mask->GetPixels()[index] != 0))
            CheckMagnitude(pixel, limit, "pixel at " + detail::DescribePlace(image.GetPlace(index)));
        ++index;
    }
}
} // namespace wm::imagics
