#include "Resources/Compression/Codecs.h"

#include "Resources/Compression/Fitting.h"

#include <algorithm>
#include <cfloat>
#include <optional>

namespace wm::bc
{
namespace
{
/// The channels of up to four ends, in their mode's precision.
using Bc6hEnds = std::array<std::array<int, 3>, 4>;

/// A mode scatters the bits of its ends over the block.
struct Bc6hMode
{
    struct Place
    {
        std::uint8_t end = 0, channel = 0, bit = 0;
    };

    /// In `layout`, "g2:03" is bits 0 to 3 of end 2's green, and "r0:A" is bit 10 of end 0's red.
    constexpr Bc6hMode(std::uint32_t modeNumber, std::string_view layout) : number(modeNumber)
    {
        const auto readDigit = [](char digit) { return digit < 'A' ? digit - '0' : digit - 'A' + 10; };
        while (!layout.empty())
        {
            const std::string_view run = layout.substr(0, layout.find(' '));
            layout.remove_prefix(std::min(run.size() + 1, layout.size()));
            const auto channel = static_cast<std::uint8_t>(run[0] == 'r' ? 0 : (run[0] == 'g' ? 1 : 2));
            const auto end = static_cast<std::uint8_t>(readDigit(run[1]));
            const int step = run[3] <= run.back() ? 1 : -1;
            for (int bit = readDigit(run[3]); bit != readDigit(run.back()) + step; bit += step)
            {
                places[placeCount++] = {end, channel, static_cast<std::uint8_t>(bit)};
                ++bits[end][channel];
            }
        }
    }

    [[nodiscard]] constexpr std::uint32_t CountNumberBits() const noexcept { return number < 2 ? 2 : 5; }
    [[nodiscard]] constexpr std::size_t CountSubsets() const noexcept { return bits[2][0] > 0 ? 2 : 1; }
    [[nodiscard]] constexpr std::uint32_t CountPartitionBits() const noexcept { return CountSubsets() == 2 ? 5 : 0; }
    [[nodiscard]] constexpr std::uint32_t CountIndexBits() const noexcept { return CountSubsets() == 2 ? 3 : 4; }
    [[nodiscard]] constexpr int GetPrecision() const noexcept { return bits[0][0]; }
    /// Whether the other ends are stored as differences from the first.
    [[nodiscard]] constexpr bool HasDifferences() const noexcept { return bits[1][0] < bits[0][0]; }

    std::uint32_t number;
    Bc6hEnds bits{};
    std::array<Place, 75> places{};
    std::size_t placeCount = 0;
};

// clang-format off
constexpr auto gBc6hModes = std::to_array<Bc6hMode>({
    {0, "g2:4 b2:4 b3:4 r0:09 g0:09 b0:09 r1:04 g3:4 g2:03 g1:04 b3:0 g3:03 b1:04 b3:1 b2:03 r2:04 b3:2 r3:04 b3:3"},
    {1, "g2:5 g3:4 g3:5 r0:06 b3:0 b3:1 b2:4 g0:06 b2:5 b3:2 g2:4 b0:06 b3:3 b3:5 b3:4 r1:05 g2:03 g1:05 g3:03 "
        "b1:05 b2:03 r2:05 r3:05"},
    {2, "r0:09 g0:09 b0:09 r1:04 r0:A g2:03 g1:03 g0:A b3:0 g3:03 b1:03 b0:A b3:1 b2:03 r2:04 b3:2 r3:04 b3:3"},
    {6, "r0:09 g0:09 b0:09 r1:03 r0:A g3:4 g2:03 g1:04 g0:A g3:03 b1:03 b0:A b3:1 b2:03 r2:03 b3:0 b3:2 r3:03 g2:4 "
        "b3:3"},
    {10, "r0:09 g0:09 b0:09 r1:03 r0:A b2:4 g2:03 g1:03 g0:A b3:0 g3:03 b1:04 b0:A b2:03 r2:03 b3:1 b3:2 r3:03 b3:4 "
         "b3:3"},
    {14, "r0:08 b2:4 g0:08 g2:4 b0:08 b3:4 r1:04 g3:4 g2:03 g1:04 b3:0 g3:03 b1:04 b3:1 b2:03 r2:04 b3:2 r3:04 b3:3"},
    {18, "r0:07 g3:4 b2:4 g0:07 b3:2 g2:4 b0:07 b3:3 b3:4 r1:05 g2:03 g1:04 b3:0 g3:03 b1:04 b3:1 b2:03 r2:05 r3:05"},
    {22, "r0:07 b3:0 b2:4 g0:07 g2:5 g2:4 b0:07 g3:5 b3:4 r1:04 g3:4 g2:03 g1:05 g3:03 b1:04 b3:1 b2:03 r2:04 b3:2 "
         "r3:04 b3:3"},
    {26, "r0:07 b3:1 b2:4 g0:07 b2:5 g2:4 b0:07 b3:5 b3:4 r1:04 g3:4 g2:03 g1:04 b3:0 g3:03 b1:05 b2:03 r2:04 b3:2 "
         "r3:04 b3:3"},
    {30, "r0:05 g3:4 b3:0 b3:1 b2:4 g0:05 g2:5 b2:5 b3:2 g2:4 b0:05 g3:5 b3:3 b3:5 b3:4 r1:05 g2:03 g1:05 g3:03 "
         "b1:05 b2:03 r2:05 r3:05"},
    {3, "r0:09 g0:09 b0:09 r1:09 g1:09 b1:09"},
    {7, "r0:09 g0:09 b0:09 r1:08 r0:A g1:08 g0:A b1:08 b0:A"},
    {11, "r0:09 g0:09 b0:09 r1:07 r0:BA g1:07 g0:BA b1:07 b0:BA"},
    {15, "r0:09 g0:09 b0:09 r1:03 r0:FA g1:03 g0:FA b1:03 b0:FA"},
});
// clang-format on

constexpr std::uint16_t gHalfOne = 0x3C00;
constexpr std::uint16_t gHalfInfinity = 0x7C00;
constexpr std::uint16_t gHalfSign = 0x8000;

int KeepLowBits(int value, int bits) noexcept
{
    return value & ((1 << bits) - 1);
}

int ExtendSign(int value, int bits) noexcept
{
    const int sign = 1 << (bits - 1);
    return (KeepLowBits(value, bits) ^ sign) - sign;
}

/// To the middle of its step among 16 bits. The first and the last reach the ends of the range.
int WidenBc6h(int value, int bits) noexcept
{
    if (bits >= 16 || value == 0)
        return value;
    return value >= (1 << bits) - 1 ? 0xFFFF : (2 * value + 1) << (15 - bits);
}

int WidenSignedBc6h(int value, int bits) noexcept
{
    if (bits >= 16)
        return value;
    const int magnitude = WidenBc6h(std::abs(value), bits - 1) / 2;
    return value < 0 ? -magnitude : magnitude;
}

/// Widened values are the bits of a half float, stretched so that the largest finite one ends their range.
std::uint16_t NarrowToHalf(int value, Sign sign) noexcept
{
    if (sign == Sign::Unsigned)
        return static_cast<std::uint16_t>(value * 31 / 64);
    return static_cast<std::uint16_t>(std::abs(value) * 31 / 32 | (value < 0 ? gHalfSign : 0));
}

Bc6hEnds ReadBc6hEnds(BlockBits& bits, const Bc6hMode& mode, Sign sign) noexcept
{
    Bc6hEnds stored{};
    for (const auto& [end, channel, bit] : std::span(mode.places).first(mode.placeCount))
        stored[end][channel] |= static_cast<int>(bits.Read(1) << bit);
    const int precision = mode.GetPrecision();
    Bc6hEnds ends{};
    for (std::size_t end = 0; end < 2 * mode.CountSubsets(); ++end)
    {
        for (std::size_t channel = 0; channel < 3; ++channel)
        {
            int value = stored[end][channel];
            if (end > 0 && mode.HasDifferences())
                value = stored[0][channel] + ExtendSign(value, mode.bits[end][channel]);
            ends[end][channel] = sign == Sign::Signed ? WidenSignedBc6h(ExtendSign(value, precision), precision)
                                                      : WidenBc6h(KeepLowBits(value, precision), precision);
        }
    }
    return ends;
}

Tile<Rgba16F> DecodeBc6hAs(LongBlock block, Sign sign) noexcept
{
    Tile<Rgba16F> texels{};
    texels.fill({0, 0, 0, gHalfOne});
    BlockBits bits(block);
    const std::uint32_t number = bits.Read((block[0] & 2U) == 0 ? 2 : 5);
    const std::span modes = gBc6hModes;
    const auto mode = std::ranges::find(modes, number, &Bc6hMode::number);
    if (mode == modes.end()) // reserved
        return texels;

    const Bc6hEnds ends = ReadBc6hEnds(bits, *mode, sign);
    const Partition& partition = GetPartition(mode->CountSubsets(), bits.Read(mode->CountPartitionBits()));
    const Tile<std::uint8_t> indices = bits.ReadIndices(partition, mode->CountIndexBits());
    const auto weights = GetWeights(mode->CountIndexBits());
    for (std::size_t i = 0; i < texels.size(); ++i)
    {
        const std::size_t first = std::size_t{2} * partition.subsets[i];
        for (std::size_t channel = 0; channel < 3; ++channel)
            texels[i][channel] =
                NarrowToHalf(Interpolate(ends[first][channel], ends[first + 1][channel], weights[indices[i]]), sign);
    }
    return texels;
}

/// The middle of the values that NarrowToHalf takes to it.
float StretchHalf(std::uint16_t half) noexcept
{
    if (half == 0 || half > gHalfInfinity)
        return 0.0f;
    return (static_cast<float>(std::min<int>(half, gHalfInfinity - 1)) + 0.5f) * 64.0f / 31.0f;
}

Segment SnapToBc6h(Segment ends, int precision) noexcept
{
    for (Float4& end : ends)
    {
        for (std::size_t channel = 0; channel < 3; ++channel)
        {
            const auto value = static_cast<int>(std::clamp(end[channel] + 0.5f, 0.0f, 65535.0f));
            end[channel] = static_cast<float>(WidenBc6h(value >> (16 - precision), precision));
        }
    }
    return ends;
}

/// Nothing, if the ends lie too far apart for the mode.
std::optional<LongBlock> PackBc6h(const Bc6hMode& mode, std::uint32_t partition, const Fit& fit) noexcept
{
    Bc6hEnds stored{};
    for (std::size_t end = 0; end < 2 * mode.CountSubsets(); ++end)
    {
        for (std::size_t channel = 0; channel < 3; ++channel)
        {
            int& value = stored[end][channel];
            value = static_cast<int>(fit.segments[end / 2][end % 2][channel]) >> (16 - mode.GetPrecision());
            if (end == 0 || !mode.HasDifferences())
                continue;
            value -= stored[0][channel];
            if (value != ExtendSign(value, mode.bits[end][channel]))
                return std::nullopt;
        }
    }
    BlockBits bits;
    bits.Write(mode.number, mode.CountNumberBits());
    for (const auto& [end, channel, bit] : std::span(mode.places).first(mode.placeCount))
        bits.Write(static_cast<std::uint32_t>(stored[end][channel]) >> bit, 1);
    bits.Write(partition, mode.CountPartitionBits());
    bits.WriteIndices(fit.indices, GetPartition(mode.CountSubsets(), partition), mode.CountIndexBits());
    return bits.GetBlock();
}
} // namespace

Tile<Rgba16F> DecodeBc6h(LongBlock block) noexcept
{
    return DecodeBc6hAs(block, Sign::Unsigned);
}

Tile<Rgba16F> DecodeSignedBc6h(LongBlock block) noexcept
{
    return DecodeBc6hAs(block, Sign::Signed);
}

/// Tries every mode, with the likeliest partition. A half float's bits are nearly its logarithm, so errors are
/// relative.
LongBlock EncodeBc6h(const Tile<Rgba16F>& texels)
{
    Tile<Float4> colors;
    for (std::size_t i = 0; i < texels.size(); ++i)
        colors[i] = {StretchHalf(texels[i][0]), StretchHalf(texels[i][1]), StretchHalf(texels[i][2]), 0.0f};
    const std::uint32_t partition = FindBestPartitions(colors, 32)[0];

    LongBlock best{};
    float leastError = FLT_MAX;
    for (const Bc6hMode& mode : gBc6hModes)
    {
        const Fit fit =
            FitBlock(colors, GetPartition(mode.CountSubsets(), partition), GetWeights(mode.CountIndexBits()),
                     [&mode](const Segment& ends) { return SnapToBc6h(ends, mode.GetPrecision()); });
        if (const auto block = fit.error < leastError ? PackBc6h(mode, partition, fit) : std::nullopt)
        {
            best = *block;
            leastError = fit.error;
        }
    }
    return best;
}
} // namespace wm::bc
