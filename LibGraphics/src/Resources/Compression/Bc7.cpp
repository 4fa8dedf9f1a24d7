#include "Resources/Compression/Codecs.h"

#include "Resources/Components.h"
#include "Resources/Compression/Fitting.h"

#include <algorithm>
#include <bit>
#include <cfloat>

namespace wm::bc
{
namespace
{
/// One more bit, below those of all the channels of an end.
enum class LowBit : std::uint8_t
{
    Absent,
    PerSubset,
    PerEnd
};

struct Bc7Mode
{
    std::uint32_t subsets, partitionBits, rotationBits, selectorBits, colorBits, alphaBits;
    LowBit lowBit;
    std::uint32_t indexBits, secondIndexBits;

    /// Without the low bit.
    [[nodiscard]] constexpr std::uint32_t GetBits(std::size_t channel) const noexcept
    {
        return channel < 3 ? colorBits : alphaBits;
    }
    [[nodiscard]] constexpr std::size_t CountChannels() const noexcept { return alphaBits > 0 ? 4 : 3; }
    [[nodiscard]] constexpr std::size_t CountEnds() const noexcept { return std::size_t{2} * subsets; }
    [[nodiscard]] constexpr bool StoresLowBit(std::size_t end) const noexcept
    {
        return lowBit == LowBit::PerEnd || (lowBit == LowBit::PerSubset && end % 2 == 0);
    }
};

constexpr auto gBc7Modes = std::to_array<Bc7Mode>({
    {3, 4, 0, 0, 4, 0, LowBit::PerEnd, 3, 0},
    {2, 6, 0, 0, 6, 0, LowBit::PerSubset, 3, 0},
    {3, 6, 0, 0, 5, 0, LowBit::Absent, 2, 0},
    {2, 6, 0, 0, 7, 0, LowBit::PerEnd, 2, 0},
    {1, 0, 2, 1, 5, 6, LowBit::Absent, 2, 3},
    {1, 0, 2, 0, 7, 8, LowBit::Absent, 2, 2},
    {1, 0, 0, 0, 7, 7, LowBit::PerEnd, 4, 0},
    {2, 6, 0, 0, 5, 5, LowBit::PerEnd, 2, 0},
});

/// A block's fields, in the order in which they are stored.
struct Bc7Fields
{
    std::uint32_t mode = 0;
    std::uint32_t partition = 0;
    std::uint32_t rotation = 0;  ///< 1, 2 or 3 swaps alpha with red, green or blue.
    std::uint32_t selector = 0;  ///< 1 gives the first indices to alpha, and the second to colour.
    std::array<Rgba8, 6> ends{}; ///< Widened to bytes.
    Tile<std::uint8_t> indices{};
    Tile<std::uint8_t> secondIndices{};
};

Bc7Fields UnpackBc7(LongBlock block) noexcept
{
    Bc7Fields fields{.mode = static_cast<std::uint32_t>(std::countr_zero(block[0]))};
    const Bc7Mode& mode = gBc7Modes[fields.mode];
    BlockBits bits(block);
    static_cast<void>(bits.Read(fields.mode + 1));
    fields.partition = bits.Read(mode.partitionBits);
    fields.rotation = bits.Read(mode.rotationBits);
    fields.selector = bits.Read(mode.selectorBits);
    for (std::size_t channel = 0; channel < mode.CountChannels(); ++channel)
    {
        for (std::size_t end = 0; end < mode.CountEnds(); ++end)
            fields.ends[end][channel] = static_cast<std::uint8_t>(bits.Read(mode.GetBits(channel)));
    }
    const std::uint32_t lowBits = mode.lowBit == LowBit::Absent ? 0 : 1;
    std::uint32_t low = 0;
    for (std::size_t end = 0; end < mode.CountEnds(); ++end)
    {
        low = mode.StoresLowBit(end) ? bits.Read(1) : low;
        for (std::size_t channel = 0; channel < 4; ++channel)
        {
            const std::uint32_t code = std::uint32_t{fields.ends[end][channel]} << lowBits | low;
            fields.ends[end][channel] =
                channel < mode.CountChannels() ? WidenToByte(code, mode.GetBits(channel) + lowBits) : 255;
        }
    }
    const Partition& partition = GetPartition(mode.subsets, fields.partition);
    fields.indices = bits.ReadIndices(partition, mode.indexBits);
    fields.secondIndices =
        mode.secondIndexBits > 0 ? bits.ReadIndices(partition, mode.secondIndexBits) : fields.indices;
    return fields;
}

LongBlock PackBc7(const Bc7Fields& fields) noexcept
{
    const Bc7Mode& mode = gBc7Modes[fields.mode];
    BlockBits bits;
    bits.Write(1U << fields.mode, fields.mode + 1);
    bits.Write(fields.partition, mode.partitionBits);
    bits.Write(fields.rotation, mode.rotationBits);
    bits.Write(fields.selector, mode.selectorBits);
    for (std::size_t channel = 0; channel < mode.CountChannels(); ++channel)
    {
        for (std::size_t end = 0; end < mode.CountEnds(); ++end)
            bits.Write(std::uint32_t{fields.ends[end][channel]} >> (8 - mode.GetBits(channel)), mode.GetBits(channel));
    }
    for (std::size_t end = 0; end < mode.CountEnds(); ++end)
        bits.Write(std::uint32_t{fields.ends[end][0]} >> (7 - mode.colorBits), mode.StoresLowBit(end) ? 1 : 0);
    const Partition& partition = GetPartition(mode.subsets, fields.partition);
    bits.WriteIndices(fields.indices, partition, mode.indexBits);
    if (mode.secondIndexBits > 0)
        bits.WriteIndices(fields.secondIndices, partition, mode.secondIndexBits);
    return bits.GetBlock();
}

struct SnappedEnd
{
    Float4 color{255.0f, 255.0f, 255.0f, 255.0f};
    float error = 0.0f;
};

SnappedEnd SnapWithLowBit(const Float4& end, const Bc7Mode& mode, std::uint32_t low) noexcept
{
    SnappedEnd snapped;
    for (std::size_t channel = 0; channel < mode.CountChannels(); ++channel)
    {
        const std::uint32_t bits = mode.GetBits(channel);
        const auto most = static_cast<float>((1U << bits) - 1);
        const float high = (end[channel] / 255.0f * (2.0f * most + 1.0f) - static_cast<float>(low)) / 2.0f;
        snapped.color[channel] = WidenToByte(Quantize(high / most, most) << 1U | low, bits + 1);
    }
    const Float4 miss = snapped.color - end;
    // What is quite opaque or quite clear must stay so.
    const bool alphaIsExact = end.w < 0.5f || end.w > 254.5f;
    snapped.error = Dot(miss, miss) + (alphaIsExact ? 1000.0f * std::abs(miss.w) : 0.0f);
    return snapped;
}

Segment SnapToBc7(Segment ends, const Bc7Mode& mode) noexcept
{
    if (mode.lowBit == LowBit::Absent)
    {
        for (Float4& end : ends)
        {
            for (std::size_t channel = 0; channel < mode.CountChannels(); ++channel)
                end[channel] = SnapByte(end[channel], mode.GetBits(channel));
        }
        return ends;
    }
    const std::array first{SnapWithLowBit(ends[0], mode, 0), SnapWithLowBit(ends[0], mode, 1)};
    const std::array second{SnapWithLowBit(ends[1], mode, 0), SnapWithLowBit(ends[1], mode, 1)};
    const float firstGain = first[0].error - first[1].error;
    const float secondGain = second[0].error - second[1].error;
    const bool shared = mode.lowBit == LowBit::PerSubset;
    return {first[firstGain + (shared ? secondGain : 0.0f) > 0.0f ? 1 : 0].color,
            second[secondGain + (shared ? firstGain : 0.0f) > 0.0f ? 1 : 0].color};
}

/// Tries ways to store a block, and keeps the best.
class Bc7Search
{
public:
    explicit Bc7Search(const Tile<Rgba8>& texels) { std::ranges::transform(texels, mColors.begin(), ToColor); }

    [[nodiscard]] const Tile<Float4>& GetColors() const noexcept { return mColors; }
    [[nodiscard]] const Bc7Fields& GetBest() const noexcept { return mBest; }
    /// Whether it misses by less than one step a texel.
    [[nodiscard]] bool IsGoodEnough() const noexcept { return mError < 16.0f; }

    /// A mode with one index for all of a texel's channels.
    void TryPartition(std::uint32_t mode, std::uint32_t partition)
    {
        const Fit fit = FitMode(mColors, mode, partition);
        Offer({.mode = mode, .partition = partition, .indices = fit.indices}, fit.segments, fit.error);
    }

    /// Mode 5, in which one channel has indices of its own.
    void TryRotation(std::uint32_t rotation)
    {
        constexpr std::uint32_t mode = 5;
        Tile<Float4> three = mColors;
        Tile<Float4> lone{};
        for (std::size_t i = 0; i < three.size(); ++i)
        {
            std::swap(three[i].w, three[i][(rotation + 3) % 4]);
            std::swap(three[i].w, lone[i].w);
        }
        Fit fit = FitMode(three, mode, 0);
        const Fit loneFit = FitMode(lone, mode, 0);
        for (std::size_t end = 0; end < 2; ++end)
            fit.segments[0][end].w = loneFit.segments[0][end].w;
        Offer({.mode = mode, .rotation = rotation, .indices = fit.indices, .secondIndices = loneFit.indices},
              fit.segments, fit.error + loneFit.error);
    }

private:
    static Fit FitMode(const Tile<Float4>& colors, std::uint32_t number, std::uint32_t partition)
    {
        const Bc7Mode& mode = gBc7Modes[number];
        return FitBlock(colors, GetPartition(mode.subsets, partition), GetWeights(mode.indexBits),
                        [&mode](const Segment& ends) { return SnapToBc7(ends, mode); });
    }

    void Offer(const Bc7Fields& fields, const std::array<Segment, 2>& segments, float error) noexcept
    {
        if (error >= mError)
            return;
        mBest = fields;
        mError = error;
        for (std::size_t end = 0; end < 4; ++end)
        {
            for (std::size_t channel = 0; channel < 4; ++channel)
                mBest.ends[end][channel] = static_cast<std::uint8_t>(segments[end / 2][end % 2][channel]);
        }
    }

    Tile<Float4> mColors;
    Bc7Fields mBest;
    float mError = FLT_MAX;
};
} // namespace

Tile<Rgba8> DecodeBc7(LongBlock block) noexcept
{
    Tile<Rgba8> texels{};
    if ((block[0] & 0xFFU) == 0) // reserved
        return texels;
    const Bc7Fields fields = UnpackBc7(block);
    const Bc7Mode& mode = gBc7Modes[fields.mode];
    const Partition& partition = GetPartition(mode.subsets, fields.partition);
    const auto firstWeights = GetWeights(mode.indexBits);
    const auto secondWeights = GetWeights(std::max(mode.indexBits, mode.secondIndexBits));
    for (std::size_t i = 0; i < texels.size(); ++i)
    {
        const std::array weights{firstWeights[fields.indices[i]], secondWeights[fields.secondIndices[i]]};
        const Rgba8* const ends = &fields.ends[std::size_t{2} * partition.subsets[i]];
        for (std::size_t channel = 0; channel < 4; ++channel)
        {
            const int weight = weights[channel < 3 ? fields.selector : 1 - fields.selector];
            texels[i][channel] = static_cast<std::uint8_t>(Interpolate(ends[0][channel], ends[1][channel], weight));
        }
        std::swap(texels[i][3], texels[i][(fields.rotation + 3) % 4]);
    }
    return texels;
}

/// The modes with three subsets, and mode 4, gain too little to be worth a search.
LongBlock EncodeBc7(const Tile<Rgba8>& texels)
{
    Bc7Search search(texels);
    search.TryPartition(6, 0);
    search.TryRotation(0);
    if (search.IsGoodEnough())
        return PackBc7(search.GetBest());

    for (std::uint32_t rotation = 1; rotation < 4; ++rotation)
        search.TryRotation(rotation);
    const bool opaque = std::ranges::all_of(texels, [](const Rgba8& texel) { return texel[3] == 255; });
    for (const std::uint32_t partition : FindBestPartitions(search.GetColors(), 64))
    {
        search.TryPartition(opaque ? 3 : 7, partition);
        if (opaque)
            search.TryPartition(1, partition);
    }
    return PackBc7(search.GetBest());
}
} // namespace wm::bc
