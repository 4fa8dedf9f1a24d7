#include "Support/TestSupport.h"
#include <Wildmere/Graphics/Resources/Color.h>
#include <Wildmere/Graphics/Resources/ConvertTexture.h>

#include <algorithm>
#include <numbers>

namespace wm::test
{
namespace
{
TexturePtr Paint(TextureFormat format, std::uint32_t width, std::uint32_t height,
                 const std::function<Float4(float u, float v)>& color)
{
    TexturePtr texture = Make<Texture2D>(format, width, height);
    for (std::uint32_t y = 0; y < height; ++y)
        for (std::uint32_t x = 0; x < width; ++x)
            texture->SetTexel(color((static_cast<float>(x) + 0.5f) / static_cast<float>(width),
                                    (static_cast<float>(y) + 0.5f) / static_cast<float>(height)),
                              x, y);
    return texture;
}

TexturePtr Recode(const Texture& source, TextureFormat format)
{
    return ConvertTexture(*ConvertTexture(source, {.format = format}), {.format = source.GetFormat()});
}

/// In decibels, of the first channels of an RGBA8 texture.
double MeasureSignalToNoise(const Texture& source, TextureFormat format, std::size_t channels)
{
    const TexturePtr copy = Recode(source, format);
    double squares = 0.0;
    for (std::size_t i = 0; i < source.GetByteCount(); ++i)
    {
        const int miss = std::to_integer<int>(source.GetData()[i]) - std::to_integer<int>(copy->GetData()[i]);
        squares += i % 4 < channels ? miss * miss : 0;
    }
    return 10.0 * std::log10(255.0 * 255.0 * static_cast<double>(source.GetByteCount() * channels) / 4.0 / squares);
}

TEST(ConvertTexture, KeepsColoursAndAddsOnlyTheLevelsThatAreLacking)
{
    Texture2D source(TextureFormat::RGBA8Srgb, 4, 1, {.levels = 2});
    source.SetTexel(SrgbColor(255, 128, 0), 0);
    source.SetTexel({0, 1, 0, 1}, 1, 0, 0, {.level = 1});
    const TexturePtr floats = ConvertTexture(source, {.format = TextureFormat::RG32F, .mipmaps = true});
    EXPECT_NEAR(floats->GetTexel(0).y, 0.2158605f, 1e-6f);
    EXPECT_EQ(floats->GetTexel(1, 0, 0, {.level = 1}), (Float4{0, 1, 0, 1}));
    EXPECT_NEAR(floats->GetTexel(0, 0, 0, {.level = 2}).y, 0.2158605f, 1e-3f); // the other texels are clear

    const TexturePtr sun = Paint(TextureFormat::RGBA32F, 4, 4, [](float, float) { return Float4{1e9f, -1e9f, 2, 1}; });
    EXPECT_EQ(Recode(*sun, TextureFormat::RGBA16F)->GetTexel(0), (Float4{65504, -65504, 2, 1}));
    EXPECT_EQ(Recode(*sun, TextureFormat::BC6H)->GetTexel(0), (Float4{65504, 0, 2, 1}));
    const TexturePtr blocks = ConvertTexture(*sun, {.format = TextureFormat::BC7, .mipmaps = true});
    EXPECT_EQ(blocks->GetTexel(0, 0, 0, {.level = 2}), (Float4{1, 0, 1, 1}));

    EXPECT_TRUE(ThrowsError([&] { Recode(source, TextureFormat::BC1); }, {"multiples of 4", "4x1"}));
    const Texture2D drawnTo(TextureFormat::RGBA8, 1, 1, {.renderable = true});
    EXPECT_TRUE(ThrowsError([&] { Recode(drawnTo, TextureFormat::R8); }, {"system memory"}));
}

TEST(ConvertTexture, CompressionLosesLittleAndKeepsWhatIsClearOrOpaque)
{
    using enum TextureFormat;
    // Waves of colour, cut by a slanting edge.
    const auto color = [](float u, float v) {
        const Float4 waves{0.5f + 0.4f * std::sin(5 * u), v, 0.5f + 0.3f * std::cos(4 * (u + v)), 1};
        return u + 0.4f * v < 0.7f ? waves : Float4{waves.z, 0.1f, waves.x, 1};
    };
    const TexturePtr opaque = Paint(RGBA8, 64, 64, color);
    const TexturePtr fading = Paint(RGBA8, 64, 64, [&](float u, float v) {
        return color(u, v) - Float4{0, 0, 0, std::clamp(3 * v - 1, 0.0f, 1.0f)};
    });
    EXPECT_GT(MeasureSignalToNoise(*opaque, BC1, 3), 36.0);
    EXPECT_GT(MeasureSignalToNoise(*fading, BC2, 4), 36.0);
    EXPECT_GT(MeasureSignalToNoise(*fading, BC3, 4), 37.0);
    EXPECT_GT(MeasureSignalToNoise(*opaque, BC4, 1), 44.0);
    EXPECT_GT(MeasureSignalToNoise(*opaque, BC5, 2), 44.0);
    EXPECT_GT(MeasureSignalToNoise(*opaque, BC7, 3), 43.0);
    EXPECT_GT(MeasureSignalToNoise(*fading, BC7, 4), 42.0);

    for (const TextureFormat format : {BC1, BC2, BC3, BC7})
    {
        const TexturePtr copy = Recode(*fading, format);
        for (std::uint32_t x = 0; x < 64; ++x)
            ASSERT_TRUE(copy->GetTexel(x, x % 20).w == 1 && copy->GetTexel(x, 44 + x % 20).w == 0)
                << GetInfo(format).name;
    }
}

TEST(ConvertTexture, Bc1CutsHolesBesideItsColours)
{
    const TexturePtr leaf = Paint(TextureFormat::RGBA8, 8, 4, [](float u, float v) {
        return v > 0.75f ? Float4{} : (u < 0.25f || u > 0.75f ? Float4{1, 0, 0, 1} : Float4{0, 1, 1, 1});
    });
    EXPECT_TRUE(std::ranges::equal(Recode(*leaf, TextureFormat::BC1)->GetData(), leaf->GetData()));
}

TEST(ConvertTexture, Bc6hKeepsTwentyStopsToAFewPercent)
{
    const TexturePtr light = Paint(TextureFormat::RGBA32F, 128, 16, [](float u, float v) {
        return Float4{1, 0.6f + 0.1f * v, u + 0.1f * v < 0.5f ? 0.3f : 0.9f, 0} * std::exp2(20 * u - 8);
    });
    const TexturePtr copy = Recode(*light, TextureFormat::BC6H);
    float sum = 0.0f;
    for (std::uint32_t i = 0; i < 128 * 16; ++i)
    {
        const Float4 wanted = light->GetTexel(i % 128, i / 128);
        sum += Length(copy->GetTexel(i % 128, i / 128) - wanted - Float4{0, 0, 0, 1}) / Length(wanted);
    }
    EXPECT_LT(sum / (128 * 16), 0.025f);
}

TEST(CubeMaps, APanoramaOfDirectionsGivesEachTexelItsOwn)
{
    const TexturePtr panorama = Paint(TextureFormat::RGBA32F, 120, 60, [](float u, float v) {
        const float turn = 2 * std::numbers::pi_v<float> * (u - 0.5f);
        const float tilt = std::numbers::pi_v<float> * v;
        return Float4{std::sin(tilt) * std::cos(turn), std::cos(tilt), std::sin(tilt) * std::sin(turn), 0};
    });
    const TextureCubePtr cube = MakeCubeFromPanorama(*panorama);
    ASSERT_EQ(cube->GetWidth(), 32U);
    for (std::uint32_t i = 0; i < 32 * 32; ++i)
    {
        const std::uint32_t row = i / 32;
        const float s = (static_cast<float>(i % 32) - 15.5f) / 16;
        const float t = (static_cast<float>(row) - 15.5f) / 16;
        // OpenGL's table of faces.
        const auto directions =
            std::to_array<Float4>({{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}});
        for (std::uint32_t face = 0; face < 6; ++face)
            ASSERT_LT(Length(cube->GetTexel(i % 32, row, 0, {0, face}) - Normalize(directions[face])), 0.004f) << face;
    }
    // A small cube averages all that each texel covers.
    const TexturePtr stripes = Paint(TextureFormat::R32F, 256, 128, [](float u, float) {
        return Float4{static_cast<int>(u * 256) % 4 == 2 ? 4.0f : 0.0f};
    });
    EXPECT_NEAR(MakeCubeFromPanorama(*stripes, 4)->GetTexel(1, 1).x, 1.0f, 0.1f);
}

TEST(CubeMaps, FacesMustBeAlikeInSize)
{
    std::array<TexturePtr, 6> faces;
    for (std::size_t face = 0; face < 6; ++face)
        faces[face] = Paint(face == 3 ? TextureFormat::R16F : TextureFormat::R32F, 2, 2,
                            [&](float u, float) { return Float4{static_cast<float>(face) + u}; });
    EXPECT_EQ(MakeCubeFromFaces(faces)->GetTexel(1, 0, 0, {0, 3}).x, 3.75f);
    faces[4] = Make<Texture2D>(TextureFormat::R8, 2U, 3U);
    faces[4]->SetName("front.png");
    EXPECT_TRUE(ThrowsError([&] { static_cast<void>(MakeCubeFromFaces(faces)); }, {"front.png", "2x3", "2x2"}));
}
} // namespace
} // namespace wm::test
