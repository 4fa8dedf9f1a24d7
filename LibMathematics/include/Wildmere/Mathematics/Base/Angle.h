#pragma once

#include <numbers>
#include <type_traits>

namespace wm
{
inline constexpr float gPi = std::numbers::pi_v<float>;

/// The angle in radians, the engine's unit: a double for a double, and otherwise a float.
template <class Number>
[[nodiscard]] constexpr auto Degrees(Number degrees) noexcept
{
    using Real = std::conditional_t<std::is_same_v<Number, double>, double, float>;
    return static_cast<Real>(static_cast<double>(degrees) * (std::numbers::pi / 180.0));
}
} // namespace wm
