#include "Support/PipelineTest.h"
#include <Wildmere/Graphics/Resources/ConvertTexture.h>

namespace wm::test
{
namespace
{
using ImageLighting = PipelineTest;

Float3 PointOutward(const Float3& direction)
{
    return Float3{1, 1, 1} + direction;
}

TEST_F(ImageLighting, WhiteThingsVanishInAWhiteFurnace)
{
    pipeline.settings.environment =
        Make<Environment>(*renderer, *PaintPanorama(4, [](const Float3&) { return Float3{1, 1, 1}; }));
    pipeline.settings.occlusion.enabled = true;
    Put(StandardMesh::Sphere(0.5f), {.roughness = 1.0f}, {-0.45f, 0.45f, 0});
    Put(StandardMesh::Sphere(0.5f), {.metallic = 1.0f, .roughness = 1.0f}, {0.45f, 0.45f, 0});
    Put(StandardMesh::Torus(0.4f, 0.2f), {.metallic = 0.5f, .roughness = 0.0f}, {0, 0, 0.3f});
    Put(StandardMesh::Sphere(0.5f), {.ior = 2.0f, .clearcoat = {1.0f, 0.3f}, .sheen = {{1, 1, 1}, 0.6f}},
        {0, -0.45f, 0});
    const Texture2DPtr picture = Shoot();
    for (std::uint32_t i = 0; i < msSide * msSide; ++i)
        ASSERT_TRUE(IsNear(picture->GetTexel(i % msSide, i / msSide), gWhiteShade, 0.02f))
            << i % msSide << "," << i / msSide;
}

TEST_F(ImageLighting, MirrorsMattThingsAndTheSkyShowEachDirectionOfAPanoramaOrACube)
{
    const auto cube = Make<TextureCube>(TextureFormat::RGBA16F, 16U, TextureOptions{.renderable = true});
    const auto panorama = Make<Environment>(*renderer, *PaintPanorama(64, PointOutward));
    for (std::uint32_t face = 0; face < 6; ++face)
    {
        const Texture& source = *panorama->GetRadiance();
        const ByteRange range = source.GetRange({1, face});
        std::vector<Float4> texels(std::size_t{16} * 16);
        DecodeTexels(source.GetFormat(), source.GetData().subspan(range.offset, range.size), texels);
        std::ranges::for_each(texels, [&](Float4& texel) { texel *= panorama->GetScale(); });
        EncodeTexels(cube->GetFormat(), texels, renderer->Lock(*cube, cube->GetRange({0, face})));
        renderer->Unlock(*cube);
    }
    const VisualPtr ball = Put(StandardMesh::Sphere(0.9f), gChalk);
    const auto chalk = ball->GetEffectInstance();
    const auto chrome = MetallicRoughnessEffect::CreateInstance({.metallic = 1.0f, .roughness = 0.0f});
    const auto expect = [](const Float3& direction) {
        return Float4{1 + direction.x, 1 + direction.y, 1 + direction.z, 1};
    };
    // The cube is the panorama's second level, whose blur has shortened the directions a little.
    for (const auto& [environment, slack] : {std::pair(panorama, 0.06f), {Make<Environment>(*renderer, *cube), 0.3f}})
    {
        pipeline.settings.environment = environment;
        for (const auto& effect : {chalk, chrome})
        {
            ball->SetEffectInstance(effect);
            const Texture2DPtr picture = Shoot();
            EXPECT_TRUE(IsNear(picture->GetTexel(0, 0), expect({0, 0, -1}), slack));
            for (const auto& [x, y] : {std::pair(32U, 32U), {50U, 30U}, {20U, 14U}, {25U, 52U}})
            {
                Float3 normal = Trace(*picture, x, y, {0, 0, 1, 0}).ToFloat3() / 0.9f;
                normal.z = std::sqrt(1 - Dot(normal, normal));
                const Float3 seen =
                    effect == chalk ? normal * (2.0f / 3.0f) : normal * (2 * normal.z) - Float3{0, 0, 1};
                EXPECT_TRUE(IsNear(picture->GetTexel(x, y), expect(seen), slack)) << x << "," << y;
            }
        }
    }
}

TEST_F(ImageLighting, TheSkyTurnsAndBrightensAndFollowsThePerspective)
{
    pipeline.settings.environment = Make<Environment>(*renderer, *PaintPanorama(64, PointOutward));
    pipeline.settings.environmentRotation = 1.0f;
    pipeline.settings.environmentIntensity = 3.0f;
    camera->SetFrustum({.left = -0.02f, .right = 0.1f});
    camera->LookAt({}, {1, 0.5f, 0.3f});
    const Texture2DPtr picture = Shoot();
    for (const std::uint32_t x : {0U, 40U, 63U})
    {
        const AVector ray = camera->GetPickRay({(static_cast<float>(x) + 0.5f) / msSide, 5.5f / msSide}).direction;
        const Float3 light = PointOutward((HQuaternion::FromAxisAngle({0, 1, 0}, -1.0f) * ray).ToFloat3()) * 3;
        EXPECT_TRUE(IsNear(picture->GetTexel(x, 5), {light.x, light.y, light.z, 1}, 0.02f));
    }
}

TEST_F(ImageLighting, ASunBeyondAHalfFloatKeepsItsLightAndCastsShadows)
{
    constexpr std::uint32_t height = 128;
    const Texture2DPtr panorama = PaintPanorama(height, [](const Float3&) { return Float3{0.25f, 0.25f, 0.25f}; });
    panorama->SetTexel({1e6f, 5e5f, 2e5f, 1}, height, height / 4);
    const float down = gPi * (height / 4.0f + 0.5f) / height;
    const float sunlit = std::cos(down) * std::sin(down) * gPi / (height * height); // of each unit of its radiance
    pipeline.settings.environment = Make<Environment>(*renderer, *panorama);
    PutGround(4, MakeMatt());
    Put(StandardMesh::Sphere(0.5f), MakeFlat(gRedShade), {2, 2, 0});
    LookDown(3);
    const Texture2DPtr picture = Shoot();
    EXPECT_TRUE(IsNear(At(*picture, {-2, 0, 0}),
                       {0.25f + 1e6f * sunlit, 0.25f + 5e5f * sunlit, 0.25f + 2e5f * sunlit, 1}, 0.5f));
    EXPECT_TRUE(IsNear(At(*picture, {}), {0.25f, 0.25f, 0.25f, 1}, 0.01f));

    PutLight(LightType::Directional, {}, {0, -1, 0});
    EXPECT_NEAR(At(*Shoot(), {-2, 0, 0}).x, 1.25f, 0.01f); // the scene's own takes its place
}

TEST_F(ImageLighting, TwoSourcesBeyondAHalfFloatAndBadTexelsSpoilNothing)
{
    const Texture2DPtr panorama =
        PaintPanorama(32, [](const Float3& direction) { return Float3{1, 1, 1} * (direction.y > 0 ? 3e5f : 1.0f); });
    for (std::uint32_t x = 0; const float bad : {NAN, INFINITY, -INFINITY, -5.0f})
        panorama->SetTexel({bad, bad, bad, 1}, x++, 31);
    pipeline.settings.environment = Make<Environment>(*renderer, *panorama);
    pipeline.settings.exposure = 1e-5f;
    EXPECT_FALSE(pipeline.settings.environment->sun);
    Put(StandardMesh::Rectangle({1, 1}), MakeMatt());
    EXPECT_TRUE(IsNear(At(*Shoot(), {}), {1.5f, 1.5f, 1.5f, 1}, 0.03f));
}

TEST_F(ImageLighting, AnEnvironmentOutlivesItsRendererAndCanBeSaved)
{
    RegisterGraphicsClasses();
    OutStream saved;
    saved.Insert(Make<Environment>(*renderer, *PaintPanorama(4, [](const Float3&) { return Float3{1, 2, 3}; })));
    InStream loaded;
    loaded.Load(saved.SaveToMemory(), "Sky.wmof");
    pipeline.settings.environment = std::dynamic_pointer_cast<Environment>(loaded.GetObjects().front());
    Restart({.width = msSide, .height = msSide});
    EXPECT_TRUE(IsNear(At(*Shoot(), {}), {1, 2, 3, 1}, 0.01f));
    EXPECT_TRUE(ThrowsError([&] { Environment(*renderer, Texture1D(TextureFormat::R8, 4)); },
                            {"panorama or a cube map", "Texture1D"}));
}

TEST_F(ImageLighting, ACompressedPanoramaOrCubeShowsItsLight)
{
    const TexturePtr panorama =
        PaintPanorama(32, [](const Float3& direction) { return direction.z < 0 ? Float3{8, 2, 1} : Float3{1, 1, 1}; });
    for (const TexturePtr& sky : {panorama, TexturePtr(MakeCubeFromPanorama(*panorama))})
    {
        pipeline.settings.environment =
            Make<Environment>(*renderer, *ConvertTexture(*sky, {.format = TextureFormat::BC6H}));
        EXPECT_TRUE(IsNear(At(*Shoot(), {}), {8, 2, 1, 1}, 0.05f));
    }
}

TEST_F(ImageLighting, AWallHidesHalfTheSkyFromItsFootAndAnOpenFloorNone)
{
    PutLight(LightType::Ambient, {}, {0, -1, 0});
    PutGround(20, MakeMatt());
    Put(StandardMesh::Box({20, 3, 1}), MakeFlat(gRedShade), {0, 3, -1});
    camera->SetPerspective(0.9f, 1, 0.1f, 100);
    camera->LookAt({0, 6, 6}, {0, 0, 1});
    pipeline.settings.occlusion = {.radius = 1.0f};
    const Texture2DPtr picture = Shoot(128);
    EXPECT_NEAR(At(*picture, {0, 0, 0.15f}).x, 0.6f, 0.12f);
    for (const float x : {-2.0f, -0.7f, 0.0f, 1.3f})
        EXPECT_NEAR(At(*picture, {x, 0, 3}).x, 1.0f, 0.005f);
}
} // namespace
} // namespace wm::test
