#include "MaterialTest.h"

#include <Wildmere/Graphics/Resources/Color.h>

namespace wm::test
{
namespace
{
using SurfaceColor = MaterialTest;
using Quarters = std::array<Rgba, 4>;

/// Red and green above blue and white.
MaterialMap MakeQuarteredMap()
{
    return MakeMap(TextureFormat::RGBA8Srgb, 2, {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}, {1, 1, 1, 1}});
}

Quarters GetQuarters(const Texture2DPtr& picture)
{
    return {GetPixel(*picture, 16, 16), GetPixel(*picture, 48, 16), GetPixel(*picture, 16, 48),
            GetPixel(*picture, 48, 48)};
}

TEST_F(SurfaceColor, IsTheProductOfFactorMapAndVertexColour)
{
    SetLight(LightType::Directional, 100.0f); // which an unlit material ignores, as it does its emission
    const MaterialMap grey = MakeMap(TextureFormat::RGBA8, 1, {{0.2f, 0.2f, 0.2f, 1}});
    ShowPanel({.baseColor = {1, 0.5f, 0.25f, 1}, .emissive = {1, 1, 1}, .baseColorMap = grey, .unlit = true},
              {Everywhere(VertexSemantic::Color0, {0.5f, 1, 2, 1})});
    EXPECT_TRUE(ColorIs(RenderMiddle(), {0.1f, 0.1f, 0.1f}));

    ShowPanel({.baseColorMap = MakeMap(TextureFormat::RGBA8Srgb, 1, {SrgbColor(128, 128, 128)}), .unlit = true});
    EXPECT_TRUE(PixelIs(*Render(), 32, 32, {128, 128, 128, 255}));
}

TEST_F(SurfaceColor, MapsAreUprightOnEitherSetOfCoordinates)
{
    const CornerValues turned{VertexSemantic::TexCoord1, {{{1, 1}, {1, 0}, {0, 1}, {0, 0}}}};
    MetallicRoughnessMaterial material{.baseColorMap = MakeQuarteredMap(), .unlit = true};
    ShowPanel(material, {gUprightUvs, turned});
    EXPECT_EQ(GetQuarters(Render()), (Quarters{gRed, gGreen, gBlue, gWhite}));

    material.baseColorMap.texCoord = 1;
    ShowPanel(material, {gUprightUvs, turned});
    EXPECT_EQ(GetQuarters(Render()), (Quarters{gWhite, gBlue, gGreen, gRed}));

    material.baseColorMap.texCoord = 2;
    EXPECT_TRUE(ThrowsError([&] { ShowPanel(material); }, {"baseColorMap", "set 2"}));
}

TEST_F(SurfaceColor, CoordinatesAreScaledThenRotatedThenOffset)
{
    // (u, v) becomes (v, -u / 2) + (0.5, 0.5), which repeats.
    MaterialMap map = MakeQuarteredMap();
    map.scale = {0.5f, 1.0f};
    map.rotation = Degrees(90);
    map.offset = {0.5f, 0.5f};
    ShowPanel({.baseColorMap = map, .unlit = true}, {gUprightUvs});
    EXPECT_EQ(GetQuarters(Render()), (Quarters{gGreen, gGreen, gRed, gRed}));

    // Each map has a transform of its own.
    ShowPanel({.emissive = {1, 1, 1}, .baseColorMap = MakeQuarteredMap(), .emissiveMap = map}, {gUprightUvs});
    SetLight(LightType::Ambient, 0.0f);
    EXPECT_EQ(GetQuarters(Render()), (Quarters{gGreen, gGreen, gRed, gRed}));
}

TEST_F(SurfaceColor, EmissionNeedsNoLightAndIsNotClamped)
{
    ShowPanel({.emissive = {10, 1, 3}, .emissiveMap = MakeMap(TextureFormat::RGBA8, 1, {{1, 0.2f, 0, 0}})});
    EXPECT_TRUE(ColorIs(RenderMiddle(), {10, 0.2f, 0}));
}

TEST_F(SurfaceColor, AlphaIsIgnoredCutOrBlended)
{
    renderer->SetClearColor({0, 0, 1, 0.5f});
    const auto draw = [&](AlphaMode mode, float cutoff) {
        // Alpha is 0.5 x 0.8 x 0.5.
        ShowPanel({.baseColor = {1, 0, 0, 0.5f},
                   .baseColorMap = MakeMap(TextureFormat::RGBA8, 1, {{1, 1, 1, 0.8f}}),
                   .alphaMode = mode,
                   .alphaCutoff = cutoff,
                   .unlit = true},
                  {Everywhere(VertexSemantic::Color0, {1, 1, 1, 0.5f})});
        return RenderMiddle();
    };
    EXPECT_TRUE(ColorIs(draw(AlphaMode::Opaque, 0.5f), {1, 0, 0}));
    EXPECT_TRUE(ColorIs(draw(AlphaMode::Mask, 0.19f), {1, 0, 0}));
    EXPECT_TRUE(ColorIs(draw(AlphaMode::Mask, 0.21f), {0, 0, 1}, 0.5f));
    EXPECT_TRUE(ColorIs(draw(AlphaMode::Blend, 0.5f), {0.2f, 0, 0.8f}, 0.6f));
}

TEST_F(SurfaceColor, BackFacesShowOnlyIfDoubleSided)
{
    for (const AlphaMode mode : {AlphaMode::Opaque, AlphaMode::Mask, AlphaMode::Blend})
    {
        for (const bool doubleSided : {false, true})
        {
            ShowPanel({.alphaMode = mode, .doubleSided = doubleSided, .unlit = true})->SetRotate({0, 1, 0, 0});
            EXPECT_TRUE(PixelIs(*Render(), 32, 32, doubleSided ? gWhite : gBlack));
        }
    }
}

TEST_F(SurfaceColor, AVisualsOwnBaseColourKeepsItInstanced)
{
    const VisualPtr left = Show(StandardMesh::Rectangle({0.5f, 1}), {.baseColor = {1, 0, 0, 1}, .unlit = true});
    const VisualPtr right = Clone(left);
    left->SetTranslate({-0.5f, 0, 0});
    right->SetTranslate({0.5f, 0, 0});
    right->SetConstant("baseColor", Float4{0, 1, 0, 1});
    scene->AttachChild(right);
    EXPECT_EQ(GetQuarters(Render()), (Quarters{gRed, gGreen, gRed, gGreen}));
    EXPECT_EQ(renderer->GetStatistics().drawCalls, 1U);
}

template <class Channel>
concept IsColorChannel = requires(Channel channel) { SrgbColor(0, channel, 0); };
static_assert(IsColorChannel<int> && !IsColorChannel<float>);

TEST_F(SurfaceColor, AMapCanBeAddedAndTakenAwayLater)
{
    const MaterialMap green = MakeMap(TextureFormat::RGBA8, 1, {{0, 1, 0, 1}});
    VisualEffectInstance& instance = *ShowPanel({.unlit = true}, {gUprightUvs})->GetEffectInstance();
    instance.SetTexture("baseColorMap", green.texture);
    EXPECT_TRUE(ColorIs(RenderMiddle(), {0, 1, 0}));

    instance.SetOption("normalMapTexCoord", 1);
    instance.SetTexture("normalMap", green.texture);
    EXPECT_EQ(instance.GetOption("normalMapTexCoord"), 1);
    instance.SetTexture("normalMap", nullptr);
    EXPECT_EQ(instance.GetOption("normalMapTexCoord"), -1);
}

TEST_F(SurfaceColor, TrianglesWithoutNormalsAreLitUpToTheHorizon)
{
    camera->SetPerspective(Degrees(1), 1.0f, 1.0f, 1e5f);
    camera->SetPosition({0, 1, 0});
    SetLight(LightType::Directional, 0.5f, {0, 1, 0});
    const std::array<Float3, 3> places{{{0, 0, 0}, {200, 0, -1e4f}, {-200, 0, -1e4f}}};
    Show(Make<TriMesh>(Make<VertexBuffer>(VertexFormat{{VertexSemantic::Position}}, std::as_bytes(std::span(places)))),
         {.baseColor = {1, 0, 0, 1}, .specular = {.strength = 0.0f}});
    const Texture2DPtr picture = RenderLinear();
    for (std::uint32_t row = msSide / 2 + 1; row < msSide; ++row)
        EXPECT_TRUE(ColorIs(picture->GetTexel(msSide / 2, row), {0.5f / gPi, 0, 0})) << row;
}

TEST_F(SurfaceColor, PointsAndLinesWithoutNormalsAreUnlit)
{
    camera->SetPerspective(Degrees(30), 1.0f, 1.0f, 9.0f);
    SetLight(LightType::Directional, 0.5f);
    const std::array<Float3, 4> places{{{-0.9f, 0.3f, 0}, {0.9f, 0.3f, 0}, {0.1f, -0.8f, -2}, {0.1f, 0.9f, 1}}};
    const auto vertices =
        Make<VertexBuffer>(VertexFormat{{VertexSemantic::Position}}, std::as_bytes(std::span(places)));
    Show(Make<Polypoint>(vertices), {.baseColor = {1, 0, 0, 1}});
    EXPECT_EQ(CountPixels(*Render(), gRed), 4);

    Show(Make<Polysegment>(vertices), {.baseColor = {1, 0, 0, 1}});
    const Texture2DPtr picture = Render();
    EXPECT_GT(CountPixels(*picture, gRed), 100);
    EXPECT_EQ(CountPixels(*picture, gRed) + CountPixels(*picture, gBlack), 64 * 64);
}
} // namespace
} // namespace wm::test
