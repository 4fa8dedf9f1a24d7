#include "Support/PipelineTest.h"

namespace wm::test
{
namespace
{

class Shadows : public PipelineTest
{
protected:
    /// Where a row goes from dark to lit, in x: the sum of its darkness, from `start` on.
    [[nodiscard]] float FindEdge(const Texture& picture, std::uint32_t row, float start, float lit) const
    {
        float edge = INFINITY;
        for (std::uint32_t x = 0; x + 1 < picture.GetWidth(); ++x)
        {
            const float here = Trace(picture, x, row).x;
            const float width = Trace(picture, x + 1, row).x - here;
            if (here >= start)
                edge = std::min(edge, here - 0.5f * width) + width * (1 - picture.GetTexel(x, row).x / lit);
        }
        return edge;
    }

    VisualPtr PutCube(const VisualEffectInstancePtr& effect, const APoint& foot = {})
    {
        return Put(StandardMesh::Box({0.5f, 0.5f, 0.5f}), effect, foot + AVector(0, 0.5f, 0));
    }
};

TEST_F(Shadows, Pitfall31NoStripesAndNoGapAtAnyHeightOfTheSun)
{
    const auto chalk = MetallicRoughnessEffect::CreateInstance(gChalk);
    PutGround(50, chalk);
    PutCube(chalk);
    const LightPtr sun = Make<Light>();
    renderer->SetLights({&sun, 1});
    camera->SetPerspective(0.7f, 1, 0.1f, 1000);
    camera->LookAt({2.5f, 2, 1.5f}, {0.3f, 0.3f, 0});
    for (const float height : {Degrees(10), Degrees(45), Degrees(85)})
    {
        sun->direction = {std::cos(height), -std::sin(height), 0};
        const Texture2DPtr picture = Shoot(256);
        const float lit = std::sin(height);
        for (int i = 0; i < 400; ++i)
        {
            const float along = static_cast<float>(i) / 400;
            ASSERT_NEAR(At(*picture, {along - 0.5f, 0, 0.7f + 0.1f * std::sin(50 * along)}).x, lit, 0.01f * lit)
                << height;
            ASSERT_NEAR(At(*picture, {0.9f * along - 0.45f, 1, 0.4f * std::sin(50 * along)}).x, lit, 0.01f * lit)
                << height;
        }
        EXPECT_LT(At(*picture, {0.52f, 0, 0}).x, 0.02f * lit) << height;
    }
}

TEST_F(Shadows, TheSunsEdgeIsWhereGeometryPutsItAtAnyScaleAndPlace)
{
    PutGround(3, MetallicRoughnessEffect::CreateInstance(gChalk));
    PutCube(MakeFlat(gRedShade));
    PutLight(LightType::Directional, {}, {1, -1, 0});
    LookDown(2);
    EXPECT_NEAR(FindEdge(*Shoot(), 32, 1, std::sqrt(0.5f)), 1.5f, 0.02f);

    const Texture2DPtr usual = Shoot();
    for (const auto& [scale, x] : {std::pair(1e-3f, 0.0f), {1e3f, 0.0f}, {1.0f, 1e5f}})
    {
        scene->SetUniformScale(scale);
        scene->SetTranslate({x, 0, 0});
        camera->SetOrthographic(4 * scale, 1, scale, 50 * scale);
        camera->SetPosition({x, 20 * scale, 0});
        const Texture2DPtr picture = Shoot();
        for (const std::uint32_t column : {5U, 42U, 54U, 57U})
            EXPECT_TRUE(IsNear(picture->GetTexel(column, 32), usual->GetTexel(column, 32), 0.01f))
                << scale << " " << column;
    }
}

// Each mix is a shader of its own, which a driver may get wrong alone.
TEST_F(Shadows, HoldInEveryMixOfEnvironmentOcclusionAndFog)
{
    PutGround(3, MetallicRoughnessEffect::CreateInstance(gChalk));
    PutCube(MakeFlat(gRedShade));
    const LightPtr sun = PutLight(LightType::Directional, {}, {1, -1, 0});
    LookDown(2);
    const auto sky = Make<Environment>(*renderer, *PaintPanorama(4, [](const Float3&) { return Float3{1, 1, 1}; }));
    ForwardSettings& settings = pipeline.settings;
    for (const unsigned mix : {0U, 1U, 2U, 3U, 4U, 5U, 6U, 7U})
    {
        settings.environment = (mix & 1U) != 0 ? sky : nullptr;
        settings.occlusion.enabled = (mix & 2U) != 0;
        settings.fog.density = (mix & 4U) != 0 ? 1e-5f : 0.0f;
        sun->intensity = 0.5f * gPi;
        const Texture2DPtr dim = Shoot();
        sun->intensity = 1.5f * gPi;
        const Texture2DPtr bright = Shoot();
        EXPECT_NEAR(At(*bright, {1, 0, 0}).x - At(*dim, {1, 0, 0}).x, 0, 0.01f) << mix;
        EXPECT_NEAR(At(*bright, {1, 0, 1}).x - At(*dim, {1, 0, 1}).x, std::sqrt(0.5f), 0.01f) << mix;
    }
}

TEST_F(Shadows, NearOnesStaySharpWhenSomethingIsFarAway)
{
    PutGround(20, MakeMatt());
    PutCube(MakeFlat(gRedShade));
    PutCube(MakeFlat(gRedShade), {0, -20'000, 0});
    PutLight(LightType::Directional, {}, {1, -1, 0});
    camera->SetPerspective(0.7f, 1, 0.1f, INFINITY);
    camera->LookAt({1.5f, 3, 1}, {1.5f, 0, 0});
    const Texture2DPtr picture = Shoot(128);
    EXPECT_NEAR(At(*picture, {1.35f, 0, 0}).x, 0, 0.01f);
    EXPECT_NEAR(At(*picture, {1.6f, 0, 0}).x, std::sqrt(0.5f), 0.01f);
}

TEST_F(Shadows, Pitfall32EdgesStayPutAndNoShadowVanishes)
{
    // The ground shows the light at a point that depends only on the pixel, so any change is the shadow's own.
    PutGround(200, MakeEffect(R"(
        #include "Lighting.glsl"
        vec3 Probe() { return vec3(1.25 + gl_FragCoord.x / 128.0, 0.0, gl_FragCoord.y / 64.0); })",
                              "vec4(MattRadiance(MakeReceiver(Probe(), vec3(0.0, 1.0, 0.0))), 1.0)")
                       ->CreateInstance());
    const VisualPtr cube = PutCube(MakeFlat(gRedShade, "colorWrite = none;"));
    cube->SetTranslate({-30, 31.5f, -3});
    PutLight(LightType::Directional, {}, {1, -1, 0.1f});
    camera->SetPerspective(0.7f, 1, 0.1f, 1000);
    Texture2DPtr first;
    for (int frame = 0; frame < 6; ++frame)
    {
        const auto step = static_cast<float>(frame);
        const APoint eye(1.5f + 0.002f * step, 1.5f, 2 + 0.003f * step);
        camera->LookAt(eye, {1.5f + (frame > 3 ? 0.1f * step : 0.0f), 0, 0});
        camera->SetClipDistances(0.1f + 0.01f * step, 1000 - 10 * step);
        const Texture2DPtr picture = Shoot();
        first = first ? first : picture;
        int blurred = 0;
        for (std::uint32_t i = 0; i < msSide * msSide; ++i)
        {
            const float shade = picture->GetTexel(i % msSide, i / msSide).x;
            ASSERT_NEAR(shade, first->GetTexel(i % msSide, i / msSide).x, 0.02f) << frame;
            blurred += shade > 0.1f && shade < 0.6f ? 1 : 0;
        }
        EXPECT_GT(blurred, 20);
    }
}

TEST_F(Shadows, Pitfall32NearAndFarReceiversKeepTheirShadowsAsTheCameraTiltsLow)
{
    PutGround(300, MakeMatt());
    PutLight(LightType::Directional, {}, {1, -1, 0});
    const std::array distances{4.0f, 12.0f, 40.0f, 130.0f};
    for (const float distance : distances) // the casters are high above the view
        Put(StandardMesh::Box({0.3f * distance, 0.1f, 0.2f * distance}), MakeFlat(gRedShade),
            {-100 - 0.3f * distance, 100, -distance});
    camera->SetPerspective(1.2f, 1, 0.1f, INFINITY);
    for (const float tilt : {0.5f, 0.25f, 0.05f})
    {
        camera->LookAt({0, 2.5f, 0}, {0.1f * tilt, 2.5f - tilt, -1});
        const Texture2DPtr picture = Shoot(512);
        for (const float distance : distances)
        {
            EXPECT_NEAR(At(*picture, {-0.2f * distance, 0, -distance}).x, 0, 0.01f) << tilt << " " << distance;
            EXPECT_NEAR(At(*picture, {0.2f * distance, 0, -distance}).x, std::sqrt(0.5f), 0.01f)
                << tilt << " " << distance;
        }
    }
}

TEST_F(Shadows, SpotAndPointLightsCastThemInEveryDirection)
{
    const VisualPtr screen = Put(StandardMesh::Rectangle({3, 3}), MakeMatt());
    const VisualPtr blocker =
        Put(StandardMesh::Box({0.25f, 0.25f, 0.001f}), MakeFlat(gRedShade, "colorWrite = none; offsetBias = 0;"));
    const auto lamp = Make<Light>(LightType::Point);
    const auto farLamp = Make<Light>(LightType::Point); // it takes the first tiles
    farLamp->intensity = 1e-9f;
    lamp->castsShadows = farLamp->castsShadows = true;
    renderer->SetLights(std::array{lamp, farLamp});
    pipeline.settings.shadows.resolution = 1024;
    for (const AVector& axis : {AVector(1, 0, 0), AVector(-1, 0, 0), AVector(0, 1, 0), AVector(0, -1, 0),
                                AVector(0, 0, 1), AVector(0, 0, -1), Normalize(AVector(1, 1, 1))})
    {
        const HQuaternion turn = HQuaternion::LookAlong(axis);
        const auto place = [&](float x, float y, float ahead) { return APoint() + turn * AVector(x, y, -ahead); };
        screen->SetLocalTransform({place(0, 0, 2), turn});
        blocker->SetLocalTransform({place(0.25f, 0.25f, 1), turn});
        camera->SetPosition(place(0, 0, 1.5f));
        camera->SetOrientation(turn);
        camera->SetOrthographic(3, 1, 0.1f, 9);
        farLamp->position = camera->GetPosition();
        lamp->direction = axis;
        for (const LightType type : {LightType::Point, LightType::Spot})
        {
            lamp->type = type;
            lamp->innerAngle = 0.78f;
            const Texture2DPtr picture = Shoot();
            for (const Float2& at :
                 {Float2{0.1f, 0.1f}, {0.9f, 0.9f}, {-0.1f, 0.5f}, {1.1f, 0.5f}, {0.5f, -0.1f}, {0.5f, 1.1f}})
            {
                const bool hidden = std::max(std::abs(at.x - 0.5f), std::abs(at.y - 0.5f)) < 0.5f;
                EXPECT_NEAR(At(*picture, place(at.x, at.y, 2)).x, hidden ? 0 : 2 / std::pow(4 + Dot(at, at), 1.5f),
                            0.01f)
                    << axis.x << axis.y << axis.z;
            }
        }
    }
}

TEST_F(Shadows, TheNearestLightsGetTheMapsAndOneListedTwiceTakesOne)
{
    PutGround(5, MakeMatt());
    const auto putLamp = [&](float x) {
        PutCube(MakeFlat(gRedShade), {x, 0, 1});
        return PutLight(LightType::Spot, {x, 2, 2}, {0, -1, -1});
    };
    putLamp(2);
    const LightPtr nearer = putLamp(-1.5f);
    renderer->SetLights(std::array{nearer, nearer});
    LookDown(3);
    for (const std::uint32_t maps : {1U, 2U})
    {
        pipeline.settings.shadows.maxLocalMaps = maps;
        const Texture2DPtr picture = Shoot();
        EXPECT_NEAR(At(*picture, {-1.5f, 0, 0}).x, 0, 0.01f);
        EXPECT_NEAR(At(*picture, {2, 0, 0}).x, maps == 1 ? std::sqrt(0.5f) / 8 : 0, 0.01f);
    }
}

TEST_F(Shadows, WhatIsBlendedOrToldNotToCastsNone)
{
    PutGround(5, MakeMatt());
    PutLight(LightType::Directional, {}, {0, -1, -1});
    PutCube(MakeFlat(gRedShade), {-2, 0, 1});
    PutCube(MakeFlat(gRedShade), {0, 0, 1})->SetCastsShadows(false);
    PutCube(MakeFlat(gRedShade, "blend = alpha;"), {2, 0, 1});
    LookDown(3);
    const Texture2DPtr picture = Shoot();
    EXPECT_NEAR(At(*picture, {-2, 0, 0}).x, 0, 0.01f);
    EXPECT_NEAR(At(*picture, {0, 0, 0}).x, std::sqrt(0.5f), 0.01f);
    EXPECT_NEAR(At(*picture, {2, 0, 0}).x, std::sqrt(0.5f), 0.01f);
}

TEST_F(Shadows, AnExtensionKeepsTheMaterialAndItsChangesHoldInShadows)
{
    const VisualEffectPtr extension = Compile(R"(
        #include "Material.fx"
        void ChangeVertex(inout Vertex point) { point.position.z += 1.0; }
        void ChangeSurface(inout Surface surface)
        {
            if (surface.extra.x > 0.0)
                discard;
            surface.baseColor.g = 0.5;
        }
        void ChangeColor(Surface surface, inout vec4 color) { color.b += 2.0; })");
    const auto instance =
        MetallicRoughnessEffect::CreateInstance({.baseColor = {0.25f, 1, 0, 1}, .specular = {.strength = 0.0f}});
    instance->SetEffect(extension);
    PutGround(5, MakeMatt());
    const VisualPtr roof = PutGround(1, instance);
    roof->SetModelBound({{}, 2});
    Add(Clone(roof))->SetTranslate({0, 0, 2.5f});
    PutLight(LightType::Directional, {}, {0, -1, -2});
    LookDown(4);
    const float lit = 1 / std::sqrt(5.0f);
    const Texture2DPtr picture = Shoot();
    EXPECT_TRUE(IsNear(At(*picture, {-0.5f, 1, 0}), {0.25f * lit, 0.5f * lit, 2, 1}, 0.01f));
    EXPECT_NEAR(At(*picture, {-0.5f, 0, -2}).x, 0, 0.01f);
    EXPECT_NEAR(At(*picture, {0.5f, 0, -2}).x, lit, 0.01f);
    EXPECT_EQ(renderer->GetStatistics().drawCalls, 5U); // the two roofs are one, in the shadow map and in the picture
}
} // namespace
} // namespace wm::test
