#pragma once

#include <Wildmere/Mathematics/Algebra/Vector.h>

#include <string>

namespace wm
{
/// A pixel's place, an offset or a size: Int2 or Int3.
template <std::size_t N>
using GridPoint = Vector<std::int32_t, N>;

/// The distance between neighbouring pixels along each axis, from 1e-9 to 1e9: Float2 or Float3.
template <std::size_t N>
using GridSpacing = Vector<float, N>;

template <std::size_t N>
inline constexpr GridSpacing<N> gUnitSpacing = detail::MakeVector<float, N>([](std::size_t) { return 1.0f; });

/// Leaves a float coordinate some bits for its fraction.
inline constexpr std::int32_t gMaxImageSide = 1 << 20;
/// Lets 32 bits index an image with a border round it.
inline constexpr std::size_t gMaxImagePixels = std::size_t{1} << 30U;

namespace detail
{
/// Throws Error if a side is negative, or the size is beyond the limits.
template <std::size_t N>
[[nodiscard]] std::size_t CountPixels(const GridPoint<N>& size);

/// "4 x 3" and "(4, 3)".
template <std::size_t N>
[[nodiscard]] std::string DescribeSize(const GridPoint<N>& size);
template <std::size_t N>
[[nodiscard]] std::string DescribePlace(const GridPoint<N>& place);

template <std::size_t N>
[[nodiscard]] constexpr bool IsWithin(const GridPoint<N>& place, const GridPoint<N>& size) noexcept
{
    const auto isWithin = [&](std::size_t axis) { return axis >= N || (place[axis] >= 0 && place[axis] < size[axis]); };
    return isWithin(0) && isWithin(1) && isWithin(2) && isWithin(3);
}

/// Out of line, so that indexing an image is small enough to inline.
template <std::size_t N>
void AssertWithin(GridPoint<N> place, const GridPoint<N>& size);

/// Throws Error unless IsWithin.
template <std::size_t N>
void CheckSeed(const GridPoint<N>& seed, const GridPoint<N>& size);
} // namespace detail
} // namespace wm
