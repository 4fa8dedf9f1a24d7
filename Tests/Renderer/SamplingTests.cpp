#include "Support/Drawing.h"

#include <cstring>

namespace wm::test
{
namespace
{
using Sampling = DrawingTest;

TexturePtr MakeRed(float value)
{
    auto texture = Make<Texture2D>(TextureFormat::R32F, 1U, 1U);
    texture->SetTexel({value, 0, 0, 0}, 0);
    return texture;
}

/// One block, whose bytes start with these.
TexturePtr MakeBlock(TextureFormat format, std::initializer_list<std::uint8_t> bytes)
{
    auto texture = Make<Texture2D>(format, 4U, 4U);
    std::memcpy(texture->Edit().data(), bytes.begin(), bytes.size());
    return texture;
}

TEST_F(Sampling, EveryKindOfSamplerReadsItsTextureOrWhite)
{
    const auto look = MakeEffect("sampler1D a; sampler3D b; sampler2DArray c; samplerCubeArray d;",
                                 "vec4(texture(a, 0.75).r, texture(b, vec3(0.5, 0.5, 0.75)).r, texture(c, vec3(uv, "
                                 "1)).r, texture(d, vec4(0, 1, 0, 1)).r)")
                          ->CreateInstance();
    const VisualPtr pane = MakePane(look);
    EXPECT_TRUE(IsNear(Probe(*pane), {1, 1, 1, 1}));
    constexpr TextureFormat format = TextureFormat::R32F;
    look->SetTexture("a", Make<Texture1D>(format, 2U));
    look->SetTexture("b", Make<Texture3D>(format, 1U, 1U, 2U));
    look->SetTexture("c", Make<Texture2DArray>(format, 1U, 1U, 2U));
    look->SetTexture("d", Make<TextureCubeArray>(format, 1U, 2U));
    look->GetTexture("a")->SetTexel({2, 0, 0, 0}, 1);
    look->GetTexture("b")->SetTexel({3, 0, 0, 0}, 0, 0, 1);
    look->GetTexture("c")->SetTexel({4, 0, 0, 0}, 0, 0, 0, {.layer = 1});
    look->GetTexture("d")->SetTexel({5, 0, 0, 0}, 0, 0, 0, {.layer = 8});
    EXPECT_TRUE(IsNear(Probe(*pane), {2, 3, 4, 5}));
}

TEST_F(Sampling, EveryPlainFormatReadsAsItDoesOnTheCpu)
{
    const VisualPtr pane = MakePane(MakeTextured(nullptr));
    for (const TextureFormat format : ListUpTo(TextureFormat::Depth32FStencil8))
    {
        const auto texture = Make<Texture2D>(format, 1U, 1U);
        texture->SetTexel({0.25f, 0.5f, 0.75f, 0.67f}, 0);
        pane->GetEffectInstance()->SetTexture("map", texture);
        EXPECT_TRUE(IsNear(Probe(*pane), texture->GetTexel(0), GetInfo(format).srgb ? 0.005f : 1e-4f))
            << GetInfo(format).name;
    }
}

TEST_F(Sampling, EveryCompressedFormatIsDecoded)
{
    // Every texel has index 0, and so is the first end point. 0x841F is (16/31, 32/63, 1) in 5:6:5 bits.
    using enum TextureFormat;
    constexpr Float3 plain{0.5176f, 0.5098f, 1.0f};
    constexpr Float3 decoded{0.2307f, 0.2232f, 1.0f};
    const std::initializer_list<std::uint8_t> bc2{0x55, 0x55, 0x55, 0x55, 0x55, 0x55, 0x55, 0x55, 0x1F, 0x84};
    const std::initializer_list<std::uint8_t> bc3{51, 0, 0, 0, 0, 0, 0, 0, 0x1F, 0x84};
    // Mode 6: bit 6, then 7 bits for each end of each channel. The first ends are red 64 and alpha 127, doubled.
    const std::initializer_list<std::uint8_t> bc7{0x40, 0x20, 0, 0, 0, 0, 0xFE};
    // Mode 11: 5 bits, then 10 for each channel of the first end. Red is 512, which is the half 0x3E0F.
    const std::initializer_list<std::uint8_t> bc6{0x03, 0x40};
    const auto with = [](const Float3& color, float alpha) { return Float4{color.x, color.y, color.z, alpha}; };
    const std::initializer_list<std::pair<TexturePtr, Float4>> cases{
        {MakeBlock(BC1, {0x1F, 0x84}), with(plain, 1)},
        {MakeBlock(BC1, {0, 0, 0x1F, 0x84, 0xFF, 0xFF, 0xFF, 0xFF}), {0, 0, 0, 0}},
        {MakeBlock(BC1Srgb, {0x1F, 0x84}), with(decoded, 1)},
        {MakeBlock(BC2, bc2), with(plain, 1.0f / 3)},
        {MakeBlock(BC2Srgb, bc2), with(decoded, 1.0f / 3)},
        {MakeBlock(BC3, bc3), with(plain, 0.2f)},
        {MakeBlock(BC3Srgb, bc3), with(decoded, 0.2f)},
        {MakeBlock(BC4, {51}), {0.2f, 0, 0, 1}},
        {MakeBlock(BC5, {51, 0, 0, 0, 0, 0, 0, 0, 102}), {0.2f, 0.4f, 0, 1}},
        {MakeBlock(BC6H, bc6), {1.5146f, 0, 0, 1}},
        {MakeBlock(BC7, bc7), {0.502f, 0, 0, 0.996f}},
        {MakeBlock(BC7Srgb, bc7), {0.2159f, 0, 0, 0.996f}}};
    const VisualPtr pane = MakePane(MakeTextured(nullptr));
    for (const auto& [texture, expected] : cases)
    {
        pane->GetEffectInstance()->SetTexture("map", texture);
        EXPECT_TRUE(IsNear(Probe(*pane), expected, 0.01f)) << GetInfo(texture->GetFormat()).name;
    }
}

TEST_F(Sampling, EachAxisHasItsOwnWrap)
{
    const auto look = MakeEffect("sampler3D map; material vec3 axis;", R"(vec4(
        texture(map, 0.25 + axis).r, texture(map, 0.25 + 1.5 * axis).r, texture(map, 0.25 - 0.5 * axis).ra))")
                          ->CreateInstance();
    const VisualPtr pane = MakePane(look);
    // The texel at the origin is 2, and its neighbours are 6.
    const auto volume = Make<Texture3D>(TextureFormat::RGBA16F, 2U, 2U, 2U);
    for (std::uint32_t i = 0; i < 8; ++i)
        volume->SetTexel({i == 0 ? 2.0f : 6.0f, 0, 0, 0.5f}, i % 2, i / 2 % 2, i / 4);
    look->SetTexture("map", volume);

    using enum BorderColor;
    const std::initializer_list<std::tuple<Wrap, BorderColor, Float4>> cases{
        {Wrap::Repeat, White, {2, 6, 6, 0.5f}}, {Wrap::Mirror, White, {6, 2, 2, 0.5f}},
        {Wrap::Clamp, White, {6, 6, 2, 0.5f}},  {Wrap::Border, White, {1, 1, 1, 1}},
        {Wrap::Border, Black, {0, 0, 0, 1}},    {Wrap::Border, Transparent, {0, 0, 0, 0}}};
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
        Float3 along{};
        along[axis] = 1;
        look->SetConstant("axis", along);
        for (const auto& [wrap, border, expected] : cases)
        {
            SamplerState state{.border = border};
            state.wrap[axis] = wrap;
            look->SetSampler("map", state);
            EXPECT_TRUE(IsNear(Probe(*pane), expected, 0.02f)) << axis << ", wrap " << static_cast<int>(wrap);
        }
    }
}

TEST_F(Sampling, TheThreeFiltersAreIndependent)
{
    // Levels of 8, 4, 2 and 1 texels, which are 10 times the level, and 4 more in odd columns.
    const auto chain = Make<Texture2D>(TextureFormat::R32F, 8U, 1U, TextureOptions{.levels = gAllLevels});
    for (std::uint32_t level = 0; level < 4; ++level)
        for (std::uint32_t x = 0; x < chain->GetWidth(level); ++x)
            chain->SetTexel({static_cast<float>(10 * level + 4 * (x % 2)), 0, 0, 0}, x, 0, 0, {.level = level});
    // Magnified, a quarter of the way from column 0 to 1; the same at level 1; and between levels 2 and 3.
    const auto look = MakeEffect("sampler2D map;", R"(vec4(
        textureGrad(map, vec2(0.75 / 8.0, 0.5), vec2(0.01, 0), vec2(0, 0.01)).r,
        textureLod(map, vec2(0.75 / 4.0, 0.5), 1.0).r, textureLod(map, vec2(0.25, 0.5), 2.25).r, 0))")
                          ->CreateInstance();
    look->SetTexture("map", chain);
    const VisualPtr pane = MakePane(look);
    const std::initializer_list<std::pair<SamplerState, Float4>> cases{
        {{}, {1, 11, 22.5f, 0}},
        {{.magnify = Filter::Nearest}, {0, 11, 22.5f, 0}},
        {{.minify = Filter::Nearest}, {1, 10, 22.5f, 0}},
        {{.mip = MipFilter::Nearest}, {1, 11, 20, 0}},
        {{.mip = MipFilter::Off}, {1, 4, 2, 0}},
        {{.magnify = Filter::Nearest, .mip = MipFilter::Off}, {0, 4, 2, 0}}};
    for (int number = 0; const auto& [state, expected] : cases)
    {
        look->SetSampler("map", state);
        EXPECT_TRUE(IsNear(Probe(*pane), expected, 0.1f)) << number++;
    }
}

TEST_F(Sampling, AnisotropyKeepsStripesThatTrilinearFilteringBlursAndObeysTheRenderersLimit)
{
    // Stripes 4 texels wide, at a texel a pixel across and 16 along.
    const auto stripes = Make<Texture2D>(TextureFormat::RGBA8, 64U, 64U, TextureOptions{.levels = gAllLevels});
    for (std::uint32_t i = 0; i < 64 * 64; ++i)
        stripes->SetTexel({static_cast<float>(i / 4 % 2), 0, 0, 1}, i % 64, i / 64);
    stripes->GenerateMipmaps();
    const auto look = MakeEffect("sampler2D map;", "texture(map, uv * vec2(1, 16))")->CreateInstance();
    look->SetTexture("map", stripes);
    Add(MakePane(look));
    const auto contrast = [&](std::uint8_t anisotropy) {
        look->SetSampler("map", {.anisotropy = anisotropy});
        const Texture2DPtr picture = Render();
        return picture->GetTexel(38, 30).x - picture->GetTexel(34, 30).x;
    };
    EXPECT_NEAR(contrast(1), 0, 0.02f);
    EXPECT_GT(contrast(16), 0.5f);
    Restart({.width = msSide, .height = msSide, .maxAnisotropy = 1});
    EXPECT_NEAR(contrast(16), 0, 0.02f);
}

TEST_F(Sampling, DepthsAreNeverBlended)
{
    const auto depths = Make<Texture2D>(TextureFormat::Depth32F, 2U, 1U);
    depths->SetTexel({0.5f, 0, 0, 0}, 1);
    const auto look = MakeEffect("sampler2D map;", "texture(map, vec2(0.6, 0.5))")->CreateInstance();
    look->SetTexture("map", depths);
    EXPECT_EQ(Probe(*MakePane(look)).x, 0.5f);
}

TEST_F(Sampling, EveryKindOfShadowSamplerComparesEveryDepthFormat)
{
    const auto look =
        MakeEffect("sampler2DShadow a; sampler2DArrayShadow b; samplerCubeShadow c; material float d;", R"(vec4(
        texture(a, vec3(0.5, 0.5, d)), texture(b, vec4(0.5, 0.5, 1, d)), texture(c, vec4(0, 1, 0, d)), 0))")
            ->CreateInstance();
    const VisualPtr pane = MakePane(look);
    for (const TextureFormat format :
         {TextureFormat::Depth16, TextureFormat::Depth32F, TextureFormat::Depth32FStencil8})
    {
        look->SetTexture("a", Make<Texture2D>(format, 2U, 1U));
        look->SetTexture("b", Make<Texture2DArray>(format, 1U, 1U, 2U));
        look->SetTexture("c", Make<TextureCube>(format, 4U));
        look->GetTexture("a")->SetTexel({0.5f, 0, 0, 0}, 1);
        look->GetTexture("b")->SetTexel({0.5f, 0, 0, 0}, 0, 0, 0, {.layer = 1});
        for (std::uint32_t i = 0; i < 16; ++i)
            look->GetTexture("c")->SetTexel({0.5f, 0, 0, 0}, i % 4, i / 4, 0, {.layer = 2});
        look->SetConstant("d", 0.4f);
        EXPECT_TRUE(IsNear(Probe(*pane), {0.5f, 0, 0, 0}, 0.01f)) << GetInfo(format).name;
        look->SetConstant("d", 0.6f);
        EXPECT_TRUE(IsNear(Probe(*pane), {1, 1, 1, 0}, 0.01f)) << GetInfo(format).name;
    }
}

TEST_F(Sampling, EachStageHasItsSixteen)
{
    std::string samplers;
    std::array<std::string, 2> sums{"0.0", "0.0"};
    for (std::size_t i = 0; i < 31; ++i) // the last is in both
    {
        samplers += Format("sampler2D map{};\n", i);
        for (std::size_t stage = 0; stage < 2; ++stage)
            sums[stage] +=
                i % 2 == stage || i == 30 ? Format(" + {0}.0 * textureLod(map{0}, vec2(0.5), 0.0).r", i) : "";
    }
    const auto look = Compile(Format(R"({}
        vertex V {{ in vec2 p : POSITION; out float sum; void main() {{ sum = {}; gl_Position = vec4(p, 0.5, 1); }} }}
        pixel P {{ in float sum; out vec4 color; void main() {{ color = vec4(sum, {}, 0, 0); }} }}
        technique T {{ pass {{ vertex = V; pixel = P; }} }})",
                                     samplers, sums[0], sums[1]))
                          ->CreateInstance();
    for (int i = 0; i < 31; ++i)
        look->SetTexture(Format("map{}", i), MakeRed(static_cast<float>(i)));
    // The sums of the even squares, and of the odd ones and 900.
    EXPECT_TRUE(IsNear(Probe(*MakePane(look)), {4960, 4495 + 900, 0, 0}, 0.01f));
}

TEST_F(Sampling, ThousandsOfTexturesComeAndGo)
{
    const VisualEffectPtr effect = MakeEffect("sampler2D map;", "texture(map, uv)");
    constexpr std::uint32_t side = 32;
    const auto target = Make<RenderTarget>(RenderTargetOptions{side, side, {TextureFormat::R32F}});
    renderer->Enable(target);
    const VisualPtr cell = MakePane(nullptr, {}, {1.0f / side, 1.0f / side});
    for (std::uint32_t frame = 0; frame < 4; ++frame)
    {
        scene->DetachAllChildren();
        for (std::uint32_t i = 0; i < side * side; ++i)
        {
            const VisualEffectInstancePtr look = effect->CreateInstance();
            look->SetTexture("map", MakeRed(static_cast<float>(i + frame)));
            const VisualPtr visual = Add(Make<Visual>(cell->GetGeometry(), look));
            const auto place = [](std::uint32_t index) { return (static_cast<float>(index) + 0.5f) * 2 / side - 1; };
            visual->SetTranslate({place(i % side), -place(i / side), 0});
        }
        const Texture2DPtr picture = Render();
        for (std::uint32_t i = 0; i < side * side; ++i)
            ASSERT_EQ(picture->GetTexel(i % side, i / side).x, static_cast<float>(i + frame));
    }
    renderer->Disable(target);
}
} // namespace
} // namespace wm::test
