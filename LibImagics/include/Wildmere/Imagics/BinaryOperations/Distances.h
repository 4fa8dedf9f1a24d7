#pragma once

#include <Wildmere/Imagics/Images/Image.h>

namespace wm
{
enum class DistanceMetric : std::uint8_t
{
    L1, ///< The sum of the distances along the axes.
    L2  ///< Euclidean.
};

template <std::size_t N>
struct DistanceOptions
{
    DistanceMetric metric = DistanceMetric::L2;
    GridSpacing<N> spacing = gUnitSpacing<N>;
};

/// The exact distance from each pixel to the nearest background pixel of the image; infinity if it has none.
template <std::size_t N>
[[nodiscard]] Image<float, N> DistanceTransform(const BinaryImage<N>& image, const DistanceOptions<N>& options = {});
} // namespace wm
