#pragma once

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
} // namespace wm
