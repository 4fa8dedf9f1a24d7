#include "Support/PipelineTest.h"

namespace wm::test
{
namespace
{
using ManyLights = PipelineTest;

/// glTF's lux at a point of the ground.
float ShineOnGround(const Light& light, const APoint& point)
{
    const AVector ray = point - light.position;
    const float distance = Length(ray);
    const float window = std::max(1 - std::pow(distance / light.range, 4.0f), 0.0f);
    const float inCone =
        (Dot(ray, light.direction) / distance - std::cos(light.outerAngle)) / (1 - std::cos(light.outerAngle));
    const float cone = light.type == LightType::Spot ? std::pow(std::max(inCone, 0.0f), 2.0f) : 1.0f;
    return light.intensity * window * cone * -ray.y / (distance * distance * distance);
}

TEST_F(ManyLights, HundredsGiveWhatTheyWouldUnsortedAndAPixelMeetsFew)
{
    std::vector<LightPtr> lights;
    for (int i = 0; i < 400; ++i)
    {
        const auto n = static_cast<float>(i);
        const APoint place(n / 10 - 20, 0.3f + 0.2f * std::fmod(n * 0.41f, 1.0f),
                           40 * std::fmod(n * 0.618f, 1.0f) - 20);
        lights.push_back(
            PutLight(i % 3 == 0 ? LightType::Spot : LightType::Point, place, {std::sin(n), -1, std::cos(n)}, 1));
        lights.back()->range = i == 7 ? INFINITY : 1 + std::fmod(n * 0.73f, 2.0f);
        lights.back()->castsShadows = false;
    }
    PutGround(30, MakeEffect(R"(
        #include "Lighting.glsl"
        vec4 Shade(Receiver receiver) { return vec4(MattRadiance(receiver).x, receiver.lightCount, 0.0, 1.0); })",
                             "Shade(MakeReceiver(vec3(place.x, 0.0, -place.y), vec3(0.0, 1.0, 0.0)))")
                      ->CreateInstance());
    for (const bool perspective : {false, true})
    {
        LookDown(12);
        if (perspective)
        {
            camera->SetPerspective(1.0f, 1, 0.01f, INFINITY);
            camera->LookAt({1, 2, 9}, {0, 0, 6.5f});
        }
        const Texture2DPtr picture = Shoot(32);
        float met = 0;
        for (std::uint32_t i = 0; i < 32 * 32; ++i)
        {
            const APoint point = Trace(*picture, i % 32, i / 32);
            float lux = 0;
            for (const LightPtr& light : lights)
                lux += ShineOnGround(*light, point);
            ASSERT_NEAR(picture->GetTexel(i % 32, i / 32).x, lux / gPi, 2e-3f + 0.02f * lux) << i << " " << perspective;
            met += picture->GetTexel(i % 32, i / 32).y / (32 * 32);
        }
        EXPECT_LT(met, 10.0f);
    }
}

TEST_F(ManyLights, HundredsMayAllReachEverywhere)
{
    PutGround(2, MakeMatt());
    camera->SetPerspective(1, 1, 0.1f, 100);
    camera->LookAt({0, 1, 1}, {});
    for (int i = 0; i < 400; ++i)
    {
        const LightPtr light = PutLight(LightType::Point, {0, 2, 0}, {0, -1, 0}, 4 * gPi / 400);
        light->range = 500;
        light->castsShadows = false;
    }
    EXPECT_TRUE(IsNear(At(*Shoot(16), {}), gWhiteShade, 0.02f));
}

TEST_F(ManyLights, EachDrawOfAFrameHasItsOwnAndUploadsThemOnlyIfTheyChanged)
{
    const VisualPtr pane = Add(MakePane(MakeMatt()));
    scene->Update();
    const auto drawUnder = [&](std::size_t count, const Float3& color, std::int32_t x) {
        std::vector<LightPtr> lights(count);
        for (LightPtr& light : lights)
        {
            light = Make<Light>(LightType::Directional);
            light->direction = {0, 0, -1};
            light->color = color;
            light->intensity = gPi / static_cast<float>(count);
        }
        renderer->SetLights(lights);
        renderer->SetViewport({x, 0, 16, 64});
        renderer->Draw(*pane);
    };
    renderer->ClearBuffers();
    drawUnder(10, {1, 0, 0}, 0);
    drawUnder(10, {0, 1, 0}, 16);
    drawUnder(500, {0, 0, 1}, 32); // the table grows
    const auto uploaded = renderer->GetStatistics().uploadedBytes;
    drawUnder(500, {0, 0, 1}, 48);
    EXPECT_EQ(renderer->GetStatistics().uploadedBytes, uploaded);
    const Texture2DPtr picture = renderer->ReadColor();
    for (std::uint32_t x = 8; const Rgba& color : {gRed, gGreen, gBlue, gBlue})
        EXPECT_TRUE(PixelIs(*picture, std::exchange(x, x + 16), 32, color));
}

TEST_F(ManyLights, ABrokenLightSpoilsNoOther)
{
    PutGround(2, MakeMatt());
    LookDown(1);
    PutLight(LightType::Directional, {}, {0, -1, 0});
    std::vector<LightPtr> broken;
    for (int i = 0; i < 12; ++i)
    {
        Light& light = *broken.emplace_back(Make<Light>(i % 2 == 0 ? LightType::Point : LightType::Spot));
        light.castsShadows = true;
        *std::array{&light.intensity, &light.position.x, &light.range}.at(static_cast<std::size_t>(i % 3)) = NAN;
    }
    renderer->SetLights(broken);
    EXPECT_TRUE(IsNear(At(*Shoot(), {}), gWhiteShade, 0.01f));
}
} // namespace
} // namespace wm::test
