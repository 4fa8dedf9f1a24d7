#pragma once

#include <Wildmere/Core/Diagnostics/Error.h>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace wm
{
// How many neighbours a pixel has. Each value is the number of axes along which one may differ from it.

enum class Connectivity2 : std::uint8_t
{
    Four = 1,
    Eight = 2
};

enum class Connectivity3 : std::uint8_t
{
    Six = 1,
    Eighteen = 2,
    TwentySix = 3
};

template <std::size_t N>
using Connectivity = std::conditional_t<N == 2, Connectivity2, Connectivity3>;

/// Four or Six.
template <std::size_t N>
inline constexpr auto gSideConnectivity = static_cast<Connectivity<N>>(1);
/// Eight or TwentySix.
template <std::size_t N>
inline constexpr auto gFullConnectivity = static_cast<Connectivity<N>>(N);

namespace detail
{
/// Throws Error for a value that has no name, such as `{}` or a cast from 4.
template <std::size_t N>
void CheckConnectivity(Connectivity<N> connectivity)
{
    if (connectivity < gSideConnectivity<N> || connectivity > gFullConnectivity<N>)
        throw Error("the connectivity has the value {}, and must be {}", static_cast<int>(connectivity),
                    N == 2 ? "Four or Eight" : "Six, Eighteen or TwentySix");
}
} // namespace detail
} // namespace wm
