#pragma once

#include <bit>
#include <cstdint>

namespace wm::exact
{
/// A finite double, as `magnitude * 2^exponent` with a sign. The magnitude is odd, or is 0.
struct Dyadic
{
    explicit Dyadic(double value) noexcept
    {
        constexpr std::uint64_t hiddenBit = std::uint64_t{1} << 52U;
        const auto bits = std::bit_cast<std::uint64_t>(value);
        const auto biased = static_cast<int>((bits >> 52U) & 0x7FFU);
        const std::uint64_t whole = (bits & (hiddenBit - 1)) | (biased == 0 ? 0 : hiddenBit);
        if (whole == 0)
            return;
        const int zeros = std::countr_zero(whole);
        magnitude = whole >> zeros;
        exponent = (biased == 0 ? 1 : biased) - 1075 + zeros;
        isNegative = value < 0.0;
    }

    std::uint64_t magnitude = 0;
    int exponent = 1024; ///< Zero has one that is above any other number's.
    bool isNegative = false;
};
} // namespace wm::exact
