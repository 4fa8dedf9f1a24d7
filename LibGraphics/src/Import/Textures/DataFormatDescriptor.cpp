#include "Import/Textures/DataFormatDescriptor.h"

#include <bit>

namespace wm
{
namespace
{
constexpr std::uint32_t gDescribedDepth = 14;
constexpr std::uint32_t gDescribedAlpha = 15;

/// The channel of some bits. Samples follow each other.
struct DescribedSample
{
    std::uint32_t channel;
    std::uint32_t bits;
};

std::vector<DescribedSample> ListDescribedSamples(TextureFormat format)
{
    using enum TextureFormat;
    const TextureFormatInfo& info = GetInfo(format);
    switch (format)
    {
    case RGB10A2: return {{0, 10}, {1, 10}, {2, 10}, {gDescribedAlpha, 2}};
    case RG11B10F: return {{0, 11}, {1, 11}, {2, 10}};
    case BC1:
    case BC1Srgb: return {{1, 64}}; // colours with holes
    case BC2:
    case BC2Srgb:
    case BC3:
    case BC3Srgb: return {{gDescribedAlpha, 64}, {0, 64}};
    case BC6H:
    case BC7:
    case BC7Srgb: return {{0, 128}};
    default: break;
    }
    std::vector<DescribedSample> samples(info.channels);
    for (std::uint32_t i = 0; i < info.channels; ++i)
        samples[i] = {info.depth ? gDescribedDepth : (i < 3 ? i : gDescribedAlpha),
                      8U * info.blockBytes / info.channels};
    return samples;
}
} // namespace

std::vector<std::uint32_t> MakeDataFormatDescriptor(TextureFormat format)
{
    const TextureFormatInfo& info = GetInfo(format);
    const std::vector<DescribedSample> samples = ListDescribedSamples(format);
    const auto blockBytes = static_cast<std::uint32_t>(24 + 16 * samples.size());
    constexpr std::uint32_t version = 2;
    constexpr std::uint32_t rgbaModel = 1;
    constexpr std::uint32_t bc1Model = 128; // BC2 to BC7 follow
    constexpr std::uint32_t bt709 = 1;
    const std::uint32_t model =
        info.blockSide > 1 ? bc1Model + static_cast<std::uint32_t>(info.name[2] - '1') : rgbaModel;
    const std::uint32_t curve = info.srgb ? 2 : 1;
    std::vector<std::uint32_t> words{4 + blockBytes,
                                     0,
                                     version | blockBytes << 16U,
                                     model | bt709 << 8U | curve << 16U,
                                     (info.blockSide - 1U) * 0x0101U,
                                     info.blockBytes,
                                     0};

    constexpr std::uint32_t linearFlag = 0x10;
    constexpr std::uint32_t signedFlag = 0x40;
    constexpr std::uint32_t floatFlag = 0x80;
    const bool isUnsignedFloat = format == TextureFormat::RG11B10F || format == TextureFormat::BC6H;
    const bool isSignedFloat = !isUnsignedFloat && info.name.find('F') != std::string_view::npos;
    std::uint32_t offset = 0;
    for (const auto& [channel, bits] : samples)
    {
        std::uint32_t flags = info.srgb && channel == gDescribedAlpha ? linearFlag : 0;
        std::uint32_t one = bits < 32 ? (1U << bits) - 1 : UINT32_MAX;
        if (isUnsignedFloat || isSignedFloat)
        {
            flags = floatFlag | (isSignedFloat ? signedFlag : 0);
            one = std::bit_cast<std::uint32_t>(1.0f);
        }
        const std::uint32_t least = isSignedFloat ? std::bit_cast<std::uint32_t>(-1.0f) : 0;
        words.insert(words.end(), {offset | (bits - 1) << 16U | (channel | flags) << 24U, 0, least, one});
        offset += bits;
    }
    return words;
}
} // namespace wm
