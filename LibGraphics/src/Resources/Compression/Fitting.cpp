#include "Resources/Compression/Fitting.h"

#include "Resources/Components.h"

#include <algorithm>
#include <cfloat>

namespace wm::bc
{
namespace
{
/// The texels of one subset, and the line that runs nearest to their colours.
struct Subset
{
    Subset(const Tile<Float4>& block, const Partition& partition, std::size_t subset) noexcept
    {
        for (std::size_t texel = 0; texel < block.size(); ++texel)
        {
            if (partition.subsets[texel] != subset)
                continue;
            texels[count] = texel;
            offsets[count++] = block[texel];
            mean += block[texel];
        }
        mean /= static_cast<float>(count);
        for (Float4& offset : std::span(offsets).first(count))
        {
            offset -= mean;
            if (Dot(offset, offset) > Dot(axis, axis))
                axis = offset;
        }
        // Power iteration, from the farthest colour.
        for (int round = 0; round < 2 && Dot(axis, axis) > 1e-6f; ++round)
        {
            Float4 pull;
            for (const Float4& offset : GetOffsets())
                pull += offset * Dot(offset, axis);
            axis = pull / Length(pull);
        }
    }

    [[nodiscard]] std::span<const Float4> GetOffsets() const noexcept { return {offsets.data(), count}; }

    std::size_t count = 0;
    Tile<std::size_t> texels{};
    Tile<Float4> offsets; ///< From the mean.
    Float4 mean;
    Float4 axis; ///< Of unit length, or next to none if the colours are alike.
};

struct SubsetFit
{
    Segment ends{};
    Tile<std::uint8_t> indices{}; ///< In the subset's order.
    float error = FLT_MAX;
};

float SumSquaresOffAxis(const Subset& subset) noexcept
{
    float sum = 0.0f;
    for (const Float4& offset : subset.GetOffsets())
    {
        const float along = Dot(offset, subset.axis);
        sum += Dot(offset, offset) - along * along;
    }
    return sum;
}

Segment SpanAxis(const Subset& subset) noexcept
{
    float least = 0.0f;
    float most = 0.0f;
    for (const Float4& offset : subset.GetOffsets())
    {
        least = std::min(least, Dot(offset, subset.axis));
        most = std::max(most, Dot(offset, subset.axis));
    }
    return {subset.mean + subset.axis * least, subset.mean + subset.axis * most};
}

SubsetFit ChooseIndices(const Subset& subset, const Segment& ends, std::span<const std::uint8_t> weights) noexcept
{
    Tile<Float4> palette;
    for (std::size_t index = 0; index < weights.size(); ++index)
    {
        const auto mix = [&](float first, float second) {
            return static_cast<float>(Interpolate(static_cast<int>(first), static_cast<int>(second), weights[index]));
        };
        const auto& [a, b] = ends;
        palette[index] = Float4{mix(a.x, b.x), mix(a.y, b.y), mix(a.z, b.z), mix(a.w, b.w)} - subset.mean;
    }
    SubsetFit fit{.ends = ends, .error = 0.0f};
    for (std::size_t i = 0; i < subset.count; ++i)
    {
        float least = FLT_MAX;
        for (std::size_t index = 0; index < weights.size(); ++index)
        {
            const Float4 miss = palette[index] - subset.offsets[i];
            const float error = Dot(miss, miss);
            fit.indices[i] = error < least ? static_cast<std::uint8_t>(index) : fit.indices[i];
            least = std::min(least, error);
        }
        fit.error += least;
    }
    return fit;
}

/// The ends that suit the indices best: a linear regression of the colours on their weights.
Segment Regress(const Subset& subset, const SubsetFit& fit, std::span<const std::uint8_t> weights) noexcept
{
    float sum = 0.0f;
    float squares = 0.0f;
    Float4 products;
    for (std::size_t i = 0; i < subset.count; ++i)
    {
        const float share = static_cast<float>(weights[fit.indices[i]]) / 64.0f;
        sum += share;
        squares += share * share;
        products += subset.offsets[i] * share;
    }
    const float meanShare = sum / static_cast<float>(subset.count);
    const float spread = squares - sum * meanShare;
    const Float4 slope = spread > 1e-4f ? products / spread : Float4{};
    return {subset.mean - slope * meanShare, subset.mean + slope * (1.0f - meanShare)};
}

SubsetFit FitSubset(const Subset& subset, std::span<const std::uint8_t> weights, const Snap& snap)
{
    constexpr int mostRefinements = 3;
    SubsetFit best = ChooseIndices(subset, snap(SpanAxis(subset)), weights);
    for (int round = 0; round < mostRefinements; ++round)
    {
        const SubsetFit next = ChooseIndices(subset, snap(Regress(subset, best, weights)), weights);
        if (next.error >= best.error)
            break;
        best = next;
    }
    return best;
}
} // namespace

Fit FitBlock(const Tile<Float4>& colors, const Partition& partition, std::span<const std::uint8_t> weights,
             const Snap& snap)
{
    Fit fit;
    for (std::size_t number = 0; number < partition.subsetCount; ++number)
    {
        const Subset subset(colors, partition, number);
        const SubsetFit best = FitSubset(subset, weights, snap);
        fit.segments[number] = best.ends;
        fit.error += best.error;
        for (std::size_t i = 0; i < subset.count; ++i)
            fit.indices[subset.texels[i]] = best.indices[i];
        if (fit.indices[partition.anchors[number]] < weights.size() / 2)
            continue;
        // The weights are symmetrical, so this changes no colour.
        fit.segments[number] = {best.ends[1], best.ends[0]};
        for (std::size_t i = 0; i < subset.count; ++i)
            fit.indices[subset.texels[i]] = static_cast<std::uint8_t>(weights.size() - 1 - best.indices[i]);
    }
    return fit;
}

std::array<std::uint32_t, 3> FindBestPartitions(const Tile<Float4>& colors, std::uint32_t count)
{
    std::array<std::pair<float, std::uint32_t>, 64> ranks;
    for (std::uint32_t number = 0; number < count; ++number)
    {
        const Partition& partition = GetPartition(2, number);
        ranks[number] = {SumSquaresOffAxis({colors, partition, 0}) + SumSquaresOffAxis({colors, partition, 1}), number};
    }
    std::partial_sort(ranks.begin(), ranks.begin() + 3, ranks.begin() + count);
    return {ranks[0].second, ranks[1].second, ranks[2].second};
}

Float4 ToColor(const Rgba8& texel) noexcept
{
    return {static_cast<float>(texel[0]), static_cast<float>(texel[1]), static_cast<float>(texel[2]),
            static_cast<float>(texel[3])};
}

float SnapByte(float value, std::uint32_t bits) noexcept
{
    return WidenToByte(Quantize(value / 255.0f, static_cast<float>((1U << bits) - 1)), bits);
}
} // namespace wm::bc
