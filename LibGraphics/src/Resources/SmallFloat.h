#pragma once

#include <bit>
#include <cstdint>

namespace wm
{
/// A float with no sign, 5 bits of exponent and `MantissaBits`: a half's magnitude, or a channel of RG11B10F.
template <std::uint32_t MantissaBits>
struct SmallFloat
{
    static constexpr std::uint32_t msInfinity = 0x1FU << MantissaBits;
    static constexpr std::uint32_t msMask = (0x20U << MantissaBits) - 1;

    /// Ignores the sign, and rounds to the nearest even.
    static constexpr std::uint32_t Encode(float value) noexcept
    {
        const std::uint32_t bits = std::bit_cast<std::uint32_t>(value) & 0x7FFFFFFFU;
        if (bits > msFloatInfinity)
            return msInfinity | 1U << (MantissaBits - 1);
        const std::uint32_t exponent = bits >> 23U;
        if (exponent > msRebias)
        {
            const std::uint32_t rounded = ShiftToEven(bits - (msRebias << 23U), msDropped);
            return rounded < msInfinity ? rounded : msInfinity;
        }
        const std::uint32_t subnormalShift = msDropped + 1 + msRebias - exponent;
        return subnormalShift > 24 ? 0 : ShiftToEven((bits & 0x7FFFFFU) | 0x800000U, subnormalShift);
    }

    /// Ignores the bits above its own.
    static constexpr float Decode(std::uint32_t bits) noexcept
    {
        bits &= msMask;
        if (bits >= msInfinity)
            return std::bit_cast<float>(msFloatInfinity | bits << msDropped);
        if (bits >> MantissaBits == 0)
            return static_cast<float>(bits) / static_cast<float>(1U << (14 + MantissaBits));
        return std::bit_cast<float>((bits << msDropped) + (msRebias << 23U));
    }

private:
    static constexpr std::uint32_t msFloatInfinity = 0x7F800000U;
    static constexpr std::uint32_t msRebias = 127 - 15;
    static constexpr std::uint32_t msDropped = 23 - MantissaBits;

    static constexpr std::uint32_t ShiftToEven(std::uint32_t bits, std::uint32_t shift) noexcept
    {
        return (bits + (1U << (shift - 1)) - 1 + (bits >> shift & 1U)) >> shift;
    }
};
} // namespace wm
