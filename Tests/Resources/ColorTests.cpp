#include "Support/TestSupport.h"
#include <Wildmere/Graphics/Resources/Color.h>

#include <bit>

namespace wm::test
{
namespace
{
/// IEEE 754's definition, taking infinity for the next power of two.
float DefineHalf(int bits)
{
    const int exponent = bits / 1024;
    return std::ldexp(static_cast<float>(bits % 1024 + (exponent > 0 ? 1024 : 0)), std::max(exponent, 1) - 25);
}

TEST(Half, EveryValueAndEveryTieIsRight)
{
    for (int bits = 0; bits < 0x7C00; ++bits)
    {
        const float value = DefineHalf(bits);
        const float tie = (value + DefineHalf(bits + 1)) / 2;
        ASSERT_EQ(HalfToFloat(static_cast<std::uint16_t>(bits)), value);
        ASSERT_EQ(HalfToFloat(static_cast<std::uint16_t>(bits + 0x8000)), -value);
        ASSERT_EQ(FloatToHalf(value), bits);
        ASSERT_EQ(FloatToHalf(-value), bits + 0x8000);
        ASSERT_EQ(FloatToHalf(std::nextafter(tie, 0.0f)), bits);
        ASSERT_EQ(FloatToHalf(tie), bits + bits % 2);
        ASSERT_EQ(FloatToHalf(std::nextafter(tie, INFINITY)), bits + 1);
    }
}

TEST(Half, KeepsInfinityAndNan)
{
    EXPECT_EQ(FloatToHalf(1e30f), 0x7C00);
    EXPECT_EQ(FloatToHalf(-INFINITY), 0xFC00);
    EXPECT_EQ(FloatToHalf(1e-42f), 0);
    EXPECT_EQ(HalfToFloat(0xFC00), -INFINITY);
    EXPECT_GT(FloatToHalf(std::bit_cast<float>(0x7F800001U)), 0x7C00);
    for (std::uint16_t bits = 0x7C01; bits < 0x8000; ++bits)
        ASSERT_TRUE(std::isnan(HalfToFloat(bits)));
}

TEST(Srgb, HasItsPublishedValues)
{
    EXPECT_NEAR(SrgbToLinear(0.5f), 0.214041, 1e-6);
    EXPECT_NEAR(SrgbToLinear(0.02f), 0.001548, 1e-6);
    EXPECT_NEAR(LinearToSrgb(0.5f), 0.735357, 1e-6);
    EXPECT_EQ(LinearToSrgb(1.0f), 1.0f);
    EXPECT_LT(Length(SrgbColor(0, 128, 255, 51) - Float4{0, 0.2158605f, 1, 0.2f}), 1e-6);
}

std::uint32_t EncodeWord(TextureFormat format, const Float4& color)
{
    std::uint32_t word = 0;
    EncodeTexels(format, {&color, 1}, std::as_writable_bytes(std::span(&word, 1)).first(GetInfo(format).blockBytes));
    return word;
}

TEST(Srgb, EncodesToTheNearestCode)
{
    for (int step = 0; step <= 100000; ++step)
    {
        const float linear = static_cast<float>(step) / 100000.0f;
        const std::uint32_t code = EncodeWord(TextureFormat::RGB8Srgb, {linear});
        ASSERT_NEAR(code, LinearToSrgb(linear) * 255.0f, 0.5001) << linear;
    }
}

TEST(Texels, HaveTheLayoutsThatDevicesRead)
{
    using enum TextureFormat;
    EXPECT_EQ(EncodeWord(RGBA8, {1, 0.2f, -1, NAN}), 0x000033FFU);
    EXPECT_EQ(EncodeWord(RGBA8Srgb, {0.5f, NAN, INFINITY, 0.5f}), 0x80FF00BCU);
    EXPECT_EQ(EncodeWord(RG16, {1, 0.2f}), 0x3333FFFFU);
    EXPECT_EQ(EncodeWord(RG16F, {1, -2}), 0xC0003C00U);
    EXPECT_EQ(EncodeWord(Depth32FStencil8, {1}), 0x3F800000U);
    EXPECT_EQ(EncodeWord(RGB10A2, {1, 0, 1.0f / 3, 2.0f / 3}), 1023U | 341U << 20U | 2U << 30U);
    EXPECT_EQ(EncodeWord(RG11B10F, {1, 2, 0.75f}), 0x3C0U | 0x400U << 11U | 0x1D0U << 22U);
    EXPECT_EQ(EncodeWord(RG11B10F, {-1, 1e9f, INFINITY}), 0x7BFU << 11U | 0x3E0U << 22U);
}

TEST(Texels, OfEveryFormatReturnWithinTheirPrecision)
{
    const std::array<Float4, 2> colors{{{0.1f, 0.5f, 0.9f, 1.0f / 3}, {1, 0, 0.25f, 1}}};
    for (int index = 0; index < static_cast<int>(TextureFormat::BC1); ++index)
    {
        const auto format = static_cast<TextureFormat>(index);
        const TextureFormatInfo& info = GetInfo(format);
        std::vector<std::byte> texels(colors.size() * info.blockBytes);
        std::array<Float4, 2> decoded;
        EncodeTexels(format, colors, texels);
        DecodeTexels(format, texels, decoded);
        for (std::size_t i = 0; i < 8; ++i)
        {
            const std::size_t channel = i % 4;
            const float expected = channel < info.channels ? colors.at(i / 4)[channel] : Float4{0, 0, 0, 1}[channel];
            EXPECT_NEAR(decoded.at(i / 4)[channel], expected, info.blockBytes >= 2 * info.channels ? 3e-4 : 8e-3)
                << info.name;
        }
    }
    EXPECT_TRUE(ThrowsError([] { DecodeTexels(TextureFormat::BC7, {}, {}); }, {"BC7", "compressed"}));
}
} // namespace
} // namespace wm::test
