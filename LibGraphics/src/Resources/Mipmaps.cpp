#include <Wildmere/Graphics/Resources/Texture.h>

#include "Resources/ByteTables.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Core/Threading/ParallelFor.h>
#include <Wildmere/Graphics/Resources/Color.h>
#include <Wildmere/Mathematics/Base/Lanes.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace wm
{
namespace
{
/// Added to alpha as a weight, so that where all is transparent the colours still average.
constexpr float gLeastTexelWeight = 0x1p-18f;

/// Four RGBA8 texels, each a word with red in the lowest bits.
using TexelQuad = std::array<std::uint32_t, 4>;

std::uint32_t AverageData(const TexelQuad& quad) noexcept
{
    // Alternate channels, which leaves each the room for its sum.
    const auto average = [&](std::uint32_t shift) {
        constexpr std::uint32_t mask = 0x00FF00FFU;
        const auto part = [&](std::size_t i) { return quad[i] >> shift & mask; };
        return ((part(0) + part(1) + part(2) + part(3) + 0x00020002U) >> 2U & mask) << shift;
    };
    return average(0) | average(8);
}

std::uint32_t AverageColors(const TexelQuad& quad, const ByteTables& tables) noexcept
{
    using namespace detail;
    const auto& linear = tables.GetDecoder(true);
    Lanes sum = Splat(0.0f);
    for (const std::uint32_t texel : quad)
    {
        const float weight = tables.GetDecoder(false)[texel >> 24U] + gLeastTexelWeight;
        sum = sum + MakeLanes(linear[texel & 0xFFU], linear[texel >> 8U & 0xFFU], linear[texel >> 16U & 0xFFU], 1.0f) *
                        Splat(weight);
    }
    const auto color = As<Float4>(sum / Broadcast<3>(sum));
    return tables.EncodeSrgb(color.x) | tables.EncodeSrgb(color.y) << 8U | tables.EncodeSrgb(color.z) << 16U |
           (AverageData(quad) & 0xFF000000U);
}

/// Along one axis, the texels that one texel of the next level covers, and its share of each.
struct Footprint
{
    std::size_t first = 0;
    std::size_t count = 1;
    std::array<float, 3> weights{1.0f};
};

/// An odd extent gives each texel two and a fraction, so that every source texel counts alike.
Footprint GetFootprint(std::size_t texel, std::size_t sourceExtent) noexcept
{
    if (sourceExtent == 1)
        return {};
    if (sourceExtent % 2 == 0)
        return {2 * texel, 2, {0.5f, 0.5f}};
    const std::size_t half = sourceExtent / 2;
    const auto share = [&](std::size_t parts) { return static_cast<float>(parts) / static_cast<float>(sourceExtent); };
    return {2 * texel, 3, {share(half - texel), share(half), share(texel + 1)}};
}

/// Box-filters one level of a texture into the next. Rows are counted through all slices and layers.
class LevelFilter
{
public:
    LevelFilter(Texture& texture, std::uint32_t level)
        : mTexture(texture),
          mLevel(level),
          mWeighsByAlpha(texture.GetFormat() == TextureFormat::RGBA8Srgb),
          mSource(texture.GetData().subspan(texture.GetRange({level - 1}).offset))
    {
        const ByteRange first = texture.GetRange({level});
        mTarget = texture.Edit({first.offset, first.size * texture.GetLayerCount()});
    }

    [[nodiscard]] std::size_t GetRowCount() const noexcept { return mTarget.size() / mTexture.GetRowBytes(mLevel); }

    void FilterRows(std::size_t begin, std::size_t end) const
    {
        const bool halves = mTexture.GetWidth(mLevel - 1) % 2 == 0 && mTexture.GetHeight(mLevel - 1) % 2 == 0 &&
                            mTexture.GetDepth(mLevel - 1) == 1;
        if (halves && mTexture.GetFormat() == TextureFormat::RGBA8)
            HalveRows(begin, end, [](const TexelQuad& quad) { return AverageData(quad); });
        else if (halves && mTexture.GetFormat() == TextureFormat::RGBA8Srgb)
            HalveRows(begin, end,
                      [&tables = ByteTables::Get()](const TexelQuad& quad) { return AverageColors(quad, tables); });
        else
            FilterRowsInFloats(begin, end);
    }

private:
    /// What nearly every model's maps take.
    void HalveRows(std::size_t begin, std::size_t end, auto average) const noexcept
    {
        const std::size_t rowBytes = mTexture.GetRowBytes(mLevel);
        for (std::size_t row = begin; row < end; ++row)
        {
            const std::byte* upper = &mSource[4 * row * rowBytes];
            std::byte* result = &mTarget[row * rowBytes];
            for (std::size_t offset = 0; offset < rowBytes; offset += 4)
            {
                TexelQuad quad;
                std::memcpy(quad.data(), upper + 2 * offset, 8);
                std::memcpy(&quad[2], upper + 2 * (rowBytes + offset), 8);
                const std::uint32_t texel = average(quad);
                std::memcpy(result + offset, &texel, 4);
            }
        }
    }

    void FilterRowsInFloats(std::size_t begin, std::size_t end) const
    {
        std::vector<Float4> decoded(mTexture.GetWidth(mLevel - 1));
        std::vector<Float4> sums(decoded.size());
        const std::span<Float4> result = std::span(sums).first(mTexture.GetWidth(mLevel));
        const std::size_t rowBytes = mTexture.GetRowBytes(mLevel);
        for (std::size_t row = begin; row < end; ++row)
        {
            SumSourceRows(row, decoded, sums);
            Narrow(sums, result);
            EncodeTexels(mTexture.GetFormat(), result, mTarget.subspan(row * rowBytes, rowBytes));
        }
    }

    void SumSourceRows(std::size_t row, std::span<Float4> decoded, std::span<Float4> sums) const
    {
        const std::size_t sourceHeight = mTexture.GetHeight(mLevel - 1);
        const std::size_t sourceDepth = mTexture.GetDepth(mLevel - 1);
        const std::size_t rowBytes = mTexture.GetRowBytes(mLevel - 1);
        const std::size_t slice = row / mTexture.GetHeight(mLevel);
        const std::size_t layer = slice / mTexture.GetDepth(mLevel);
        const Footprint ys = GetFootprint(row % mTexture.GetHeight(mLevel), sourceHeight);
        const Footprint zs = GetFootprint(slice % mTexture.GetDepth(mLevel), sourceDepth);

        std::ranges::fill(sums, Float4{});
        for (std::size_t z = 0; z < zs.count; ++z)
        {
            for (std::size_t y = 0; y < ys.count; ++y)
            {
                const std::size_t sourceRow = (layer * sourceDepth + zs.first + z) * sourceHeight + ys.first + y;
                DecodeTexels(mTexture.GetFormat(), mSource.subspan(sourceRow * rowBytes, rowBytes), decoded);
                Accumulate(decoded, zs.weights[z] * ys.weights[y], sums);
            }
        }
    }

    void Accumulate(std::span<const Float4> colors, float weight, std::span<Float4> sums) const noexcept
    {
        using namespace detail;
        const bool weighsByAlpha = mWeighsByAlpha;
        for (std::size_t x = 0; x < colors.size(); ++x)
        {
            Lanes color = Load(&colors[x]);
            if (weighsByAlpha)
                color =
                    Max(color, MakeLanes(0.0f, 0.0f, 0.0f, 1.0f)) * (Broadcast<3>(color) + Splat(gLeastTexelWeight));
            Store(&sums[x], Load(&sums[x]) + color * Splat(weight));
        }
    }

    /// `result` may be the start of `sums`.
    void Narrow(std::span<const Float4> sums, std::span<Float4> result) const noexcept
    {
        using namespace detail;
        const bool weighsByAlpha = mWeighsByAlpha;
        for (std::size_t x = 0; x < result.size(); ++x)
        {
            const Footprint xs = GetFootprint(x, sums.size());
            Lanes sum = Splat(0.0f);
            for (std::size_t i = 0; i < xs.count; ++i)
                sum = sum + Load(&sums[xs.first + i]) * Splat(xs.weights[i]);
            const Lanes weight = Broadcast<3>(sum);
            Store(&result[x], weighsByAlpha ? sum / weight : sum);
            if (weighsByAlpha)
                result[x].w = First(weight) - gLeastTexelWeight;
        }
    }

    const Texture& mTexture;
    std::uint32_t mLevel;
    bool mWeighsByAlpha;
    std::span<const std::byte> mSource;
    std::span<std::byte> mTarget;
};
} // namespace

void Texture::GenerateMipmaps()
{
    const TextureFormatInfo& info = GetInfo(GetFormat());
    if (info.blockSide > 1)
        throw Error("cannot generate mipmaps for the texture '{}': its format, {}, is compressed", GetName(),
                    info.name);
    WM_ASSERT(HasData(), "the texture '{}' has no copy in system memory to filter", GetName());

    constexpr std::size_t texelsPerJob = 32768;
    for (std::uint32_t level = 1; level < GetLevelCount(); ++level)
    {
        const LevelFilter filter(*this, level);
        ParallelFor(filter.GetRowCount(), texelsPerJob / GetWidth(level),
                    [&](std::size_t begin, std::size_t end) { filter.FilterRows(begin, end); });
    }
}
} // namespace wm
