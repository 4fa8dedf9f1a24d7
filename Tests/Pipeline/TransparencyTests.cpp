#include "Support/PipelineTest.h"

namespace wm::test
{
namespace
{
using SeeThrough = PipelineTest;

VisualEffectInstancePtr MakeHalfClear(const Float3& color)
{
    return MetallicRoughnessEffect::CreateInstance(
        {.baseColor = {color.x, color.y, color.z, 0.5f}, .alphaMode = AlphaMode::Blend, .unlit = true});
}

TEST_F(SeeThrough, Pitfall30FarIsBlendedBeforeNearAndTiesKeepTheirOrder)
{
    const VisualPtr red = MakePane(MakeHalfClear({1, 0, 0}), {0, 0, 1});
    const VisualPtr blue = MakePane(MakeHalfClear({0, 0, 1}));
    for (const auto& [first, second] : {std::pair(red, blue), {blue, red}})
    {
        scene->DetachAllChildren();
        Add(first);
        Add(second);
        Add(MakePane(MakeFlat(gGreenShade), {0, 0, -1}));
        EXPECT_TRUE(IsNear(At(*Shoot(), {}), {0.5f, 0.25f, 0.25f, 1}));
    }
    red->SetTranslate({});
    for (int frame = 0; frame < 100; ++frame)
    {
        camera->SetPosition({0.001f * static_cast<float>(frame), 0, 5 + 0.01f * static_cast<float>(frame)});
        ASSERT_TRUE(IsNear(Shoot(4)->GetTexel(2, 2), {0.5f, 0.25f, 0.25f, 1})) << frame;
    }
}

TEST_F(SeeThrough, Pitfall30WeightedPanesThatCrossDoNotDependOnTheirOrder)
{
    const VisualPtr red = MakePane(MakeHalfClear({1, 0, 0}), {}, {2, 1});
    const VisualPtr blue = MakePane(MakeFlat({0, 0, 0.5f, 0.5f}, "blend = premultiplied;"), {}, {2, 1});
    red->SetRotate(HQuaternion::FromAxisAngle({0, 1, 0}, 0.9f));
    blue->SetRotate(HQuaternion::FromAxisAngle({0, 1, 0}, -0.9f));
    pipeline.settings.transparency = Transparency::Weighted;
    pipeline.settings.samples = 4;
    std::vector<Texture2DPtr> pictures;
    for (const auto& [first, second] : {std::pair(red, blue), {blue, red}})
    {
        scene->DetachAllChildren();
        Add(first);
        Add(second);
        Add(MakePane(MakeFlat(gGreenShade), {0, 0, -3}));
        Add(MakePane(MakeFlat(gWhiteShade), {0, 1.5f, 3}));
        Add(MakePane(MakeFlat({0, 2, 0, 1}, "blend = additive;"), {0, -1.5f, 3}));
        pictures.push_back(Shoot());
    }
    for (const float x : {-0.8f, -0.3f, 0.3f, 0.8f})
    {
        const Float4 color = At(*pictures[0], {x, 0, 0});
        EXPECT_TRUE(IsNear(color, At(*pictures[1], {x, 0, 0}), 2e-3f));
        EXPECT_NEAR(color.y, 0.25f, 2e-3f);
        EXPECT_NEAR(color.x + color.z, 0.75f, 4e-3f);
        EXPECT_EQ(color.x > color.z, x < 0); // the nearer one shows more
    }
    EXPECT_TRUE(IsNear(At(*pictures[0], {0.5f, 0.8f, 0}), gWhiteShade));
    EXPECT_NEAR(At(*pictures[0], {0.5f, -0.8f, 0}).y, 2.25f, 4e-3f);
}

TEST_F(SeeThrough, GlassTintsAbsorbsAndBendsWhatIsBehindIt)
{
    Add(MakePane(MakeEffect("", "vec4(1.0, 1.0, place.x + 2.0, 1.0)")->CreateInstance(), {0, 0, -3}));
    const VisualPtr glass =
        Put(StandardMesh::Rectangle({1, 1}),
            {.baseColor = {0.5f, 1, 1, 1}, .roughness = 0.0f, .transmission = {1.0f, 0.5f, {1, 0.25f, 1}, 2.0f}});
    glass->SetUniformScale(2);
    pipeline.settings.samples = 4;
    const float x = 1.0f / msSide;
    EXPECT_TRUE(IsNear(Shoot()->GetTexel(32, 32), {0.96f * 0.5f, 0.96f * 0.5f, 0.96f * (2 + x), 1}, 0.01f));

    glass->SetRotate(HQuaternion::FromAxisAngle({0, 1, 0}, 0.5f));
    const Float4 bent = Shoot()->GetTexel(32, 32);
    EXPECT_NEAR(0.5f * bent.z / bent.x, 2 + x - std::sin(0.5f - std::asin(std::sin(0.5f) / 1.5f)), 0.01f);
}

TEST_F(SeeThrough, WhatIsBehindGlassIsFoggedOnce)
{
    Add(MakePane(MetallicRoughnessEffect::CreateInstance({.baseColor = gRedShade, .unlit = true}), {0, 0, -3}));
    Put(StandardMesh::Rectangle({1, 1}), {.roughness = 0.0f, .specular = {.strength = 0.0f}, .transmission = {1.0f}});
    pipeline.settings.fog = {.density = 0.1f, .color = {0, 0, 1}};
    const float clear = std::exp(-0.8f);
    EXPECT_TRUE(IsNear(At(*Shoot(), {}), {clear, 0, 1 - clear, 1}, 5e-3f));
}

TEST_F(SeeThrough, ADiscardedPixelStillServesItsNeighboursDerivatives)
{
    Add(MakePane(MakeEffect("vec4 Slope(float x) { if (int(gl_FragCoord.x) % 2 == 0) discard; float y = x * x;"
                            "                      return vec4(dFdx(y), 0.0, 0.0, 1.0); }",
                            "Slope(gl_FragCoord.x)")
                     ->CreateInstance()));
    const Texture2DPtr picture = Shoot();
    EXPECT_EQ(picture->GetTexel(8, 8).x, 0);
    EXPECT_NEAR(picture->GetTexel(9, 8).x, 9.5f * 9.5f - 8.5f * 8.5f, 0.01f);
}

TEST_F(SeeThrough, ABlendedEffectReadsTheOpaqueScenesDepth)
{
    Add(MakePane(MakeFlat(gGreenShade), {0, 0, -1}));
    Add(MakePane(MakeEffect("\n#include \"Scene.glsl\"\n",
                            "vec4(LinearDepth(texture(sceneDepth, uv).r) - LinearDepth(gl_FragCoord.z), 0, 0, 1)",
                            "blend = additive;")
                     ->CreateInstance(),
                 {0, 0, 2}));
    for (const std::uint32_t samples : {1U, 4U})
    {
        pipeline.settings.samples = samples;
        EXPECT_TRUE(IsNear(At(*Shoot(), {}), {3, 1, 0, 1}, 0.01f));
    }
}
} // namespace
} // namespace wm::test
