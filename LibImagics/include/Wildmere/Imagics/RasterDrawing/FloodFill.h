#pragma once

#include <Wildmere/Imagics/Images/Connectivity.h>
#include <Wildmere/Imagics/Images/Image.h>

#include <vector>

namespace wm
{
namespace detail
{
/// A stretch of a row that a flood has yet to look at.
template <std::size_t N>
struct FloodSpan
{
    GridPoint<N> first;
    std::int32_t lastX = 0;
};

/// Adds the stretches of other rows that touch `filled`.
template <std::size_t N>
void SpreadFlood(const FloodSpan<N>& filled, const GridPoint<N>& size, Connectivity<N> connectivity,
                 std::vector<FloodSpan<N>>& pending);

/// Equality under which whatever is unequal to itself, as NaN is, is alike.
template <class T>
[[nodiscard]] bool IsAlike(const T& a, const T& b)
{
    return a == b || (a != a && b != b); // NOLINT(misc-redundant-expression)
}
} // namespace detail

/// Gives `value` to the pixels that equal the seed's and are connected to it; NaN equals NaN. Returns how many changed.
/// It does not recurse. Throws Error if the seed is outside the image.
template <class T, std::size_t N>
std::size_t FloodFill(Image<T, N>& image, const GridPoint<N>& seed, const std::type_identity_t<T>& value,
                      Connectivity<N> connectivity = gSideConnectivity<N>)
{
    detail::CheckSeed(seed, image.GetSize());
    detail::CheckConnectivity<N>(connectivity);
    const std::array<T, 2> copies{image[seed], value}; // either may be a pixel that is about to change
    const auto& [old, fresh] = copies;
    if (detail::IsAlike(old, fresh))
        return 0;

    std::size_t changed = 0;
    std::vector<detail::FloodSpan<N>> pending{{seed, seed.x}};
    for (std::size_t next = 0; next < pending.size();)
    {
        auto [place, lastX] = pending[next++];
        if (2 * next > pending.size()) // first in, first out: only the flood's rim is kept
            pending.erase(pending.begin(), pending.begin() + static_cast<std::ptrdiff_t>(std::exchange(next, 0)));
        T* const row = &image[place] - place.x;
        for (std::int32_t x = place.x; x <= lastX; ++x)
        {
            if (!detail::IsAlike(row[x], old))
                continue;
            place.x = x;
            while (place.x > 0 && detail::IsAlike(row[place.x - 1], old))
                --place.x;
            while (x + 1 < image.GetSize().x && detail::IsAlike(row[x + 1], old))
                ++x;
            std::fill(row + place.x, row + x + 1, fresh);
            changed += static_cast<std::size_t>(x + 1 - place.x);
            detail::SpreadFlood<N>({place, x}, image.GetSize(), connectivity, pending);
        }
    }
    return changed;
}
} // namespace wm
