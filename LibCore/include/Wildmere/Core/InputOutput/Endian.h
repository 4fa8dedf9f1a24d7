#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <type_traits>

namespace wm
{
/// A byte order: `Endian::little`, `Endian::big` or `Endian::native`.
using Endian = std::endian;

/// A number or an enum whose bytes are all its own, and whose every pattern is a value.
template <class T>
concept PlainNumber =
    (std::is_arithmetic_v<T> || std::is_enum_v<T>) && !std::is_same_v<std::remove_cv_t<T>, bool> && sizeof(T) <= 8;

/// The same bytes in the opposite order.
template <PlainNumber T>
[[nodiscard]] constexpr T SwapBytes(T value) noexcept
{
    const auto bytes = std::bit_cast<std::array<std::byte, sizeof(T)>>(value);
    std::array<std::byte, sizeof(T)> swapped{};
    for (std::size_t i = 0; i < sizeof(T); ++i)
        swapped[i] = bytes[sizeof(T) - 1 - i];
    return std::bit_cast<T>(swapped);
}
} // namespace wm
