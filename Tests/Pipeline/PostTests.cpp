#include "Support/PipelineTest.h"

namespace wm::test
{
namespace
{
using PostEffects = PipelineTest;

VisualEffectInstancePtr MakeScreenEffect(std::string_view color)
{
    return Compile(Format(R"(
        #include "Screen.glsl"
        pixel Change {{ in vec2 uv; out vec4 color; void main() {{ vec4 old = texture(sceneColor, uv); color = {}; }} }}
        technique Only {{ pass {{ vertex = Cover; pixel = Change; }} }})",
                          color))
        ->CreateInstance();
}

Float4 SumTexels(const Texture& picture)
{
    Float4 sum;
    for (std::uint32_t i = 0; i < picture.GetWidth() * picture.GetHeight(); ++i)
        sum += picture.GetTexel(i % picture.GetWidth(), i / picture.GetWidth());
    return sum;
}

TEST_F(PostEffects, Pitfall16ColoursAreEncodedOnce)
{
    const auto grey = Make<Texture2D>(TextureFormat::RGBA8Srgb, 1U, 1U);
    grey->SetTexel(SrgbColor(128, 128, 128), 0);
    Put(StandardMesh::Rectangle({0.2f, 1}), {.baseColorMap = {grey}, .unlit = true}, {-0.5f, 0, 0});
    Add(MakePane(MakeFlat(SrgbColor(128, 128, 128), "queue = overlay;"), {0.5f, 0, 0}, {0.2f, 1}));
    renderer->SetClearColor({0.5f, 0.5f, 0.5f, 1});
    scene->Update();
    for (const ToneMapping toneMapping : {ToneMapping::Off, ToneMapping::Neutral, ToneMapping::Aces})
    {
        pipeline.settings.toneMapping = toneMapping;
        pipeline.Draw(*renderer, *scene, camera);
        const Texture2DPtr picture = renderer->ReadColor();
        EXPECT_EQ(static_cast<bool>(PixelIs(*picture, 16, 32, {128, 128, 128, 255})), toneMapping == ToneMapping::Off);
        EXPECT_TRUE(PixelIs(*picture, 32, 32, {188, 188, 188, 255}));
        EXPECT_TRUE(PixelIs(*picture, 48, 32, {128, 128, 128, 255}));
    }
}

TEST_F(PostEffects, ToneCurvesHaveTheirPublishedValues)
{
    const VisualPtr pane = Add(MakePane(MakeFlat({})));
    const auto map = [&](ToneMapping toneMapping, const Float4& radiance) {
        pipeline.settings.toneMapping = toneMapping;
        pane->SetConstant("shade", radiance);
        return At(*Shoot(), {});
    };
    EXPECT_TRUE(IsNear(map(ToneMapping::Off, {40, 2, 0.5f, 1}), {40, 2, 0.5f, 1}));
    EXPECT_TRUE(IsNear(map(ToneMapping::Neutral, {0.54f, 0.34f, 0.14f, 1}), {0.5f, 0.3f, 0.1f, 1}, 1e-3f));
    EXPECT_TRUE(IsNear(map(ToneMapping::Neutral, {2, 0, 0, 1}), {0.9611f, 0.1296f, 0.1296f, 1}, 1e-3f));
    const float x = 0.5f / 0.6f;
    const float fitted = (x * (x + 0.0245786f) - 0.000090537f) / (x * (0.983729f * x + 0.432951f) + 0.238081f);
    EXPECT_TRUE(IsNear(map(ToneMapping::Aces, {0.5f, 0.5f, 0.5f, 1}), {fitted, fitted, fitted, 1}, 1e-3f));
}

TEST_F(PostEffects, ExposureBringsRealSunlightWithinHalfFloats)
{
    PutLight(LightType::Directional, {}, {0, 0, -1}, 1e6f * gPi);
    Put(StandardMesh::Rectangle({1, 1}),
        {.baseColor = {1, 0, 0, 1}, .emissive = {0, 5e5f, 0}, .specular = {.strength = 0.0f}});
    pipeline.settings.exposure = 2e-6f;
    EXPECT_TRUE(IsNear(At(*Shoot(), {}), {2, 1, 0, 1}, 0.01f));
}

TEST_F(PostEffects, SamplesAreAveragedInLinearLight)
{
    Add(MakePane(MakeFlat({8, 0, 0, 1}), {-1 + 1.0f / msSide, 0, 0}));
    pipeline.settings.samples = 4;
    EXPECT_TRUE(IsNear(Shoot()->GetTexel(32, 32), {4, 0, 0, 1}));
}

TEST_F(PostEffects, BloomSpreadsItsShareOfTheLightAndLosesNone)
{
    Add(MakePane(MakeFlat({100, 0, 0, 1}), {}, {2.0f / msSide, 2.0f / msSide}));
    pipeline.settings.bloom = 0.25f;
    const Texture2DPtr picture = Shoot();
    EXPECT_NEAR(SumTexels(*picture).x, 400, 8);
    EXPECT_NEAR(picture->GetTexel(32, 32).x, 75, 3);
    EXPECT_GT(picture->GetTexel(36, 32).x, 2 * picture->GetTexel(44, 32).x);
    EXPECT_GT(picture->GetTexel(44, 32).x, 0.005f);
    EXPECT_NEAR(picture->GetTexel(36, 32).x, picture->GetTexel(31, 27).x, 0.002f);
}

TEST_F(PostEffects, FxaaTurnsAStaircaseIntoItsCoverage)
{
    const VisualPtr pane = Add(MakePane(MakeFlat(gWhiteShade), {0, -4, 0}, {4, 4}));
    scene->SetRotate(HQuaternion::FromAxisAngle({0, 0, 1}, std::atan(0.125f)));
    const auto measureError = [&] {
        const Texture2DPtr picture = Shoot();
        float worst = 0;
        for (std::uint32_t x = 12; x < 52; ++x)
        {
            float covered = 0;
            for (std::uint32_t y = 0; y < msSide; ++y)
                covered += picture->GetTexel(x, y).x;
            worst = std::max(worst, std::abs(covered - 32 - (static_cast<float>(x) - 31.5f) / 8));
        }
        return worst;
    };
    EXPECT_GT(measureError(), 0.4f);
    pipeline.settings.fxaa = true;
    EXPECT_LT(measureError(), 0.15f);
}

TEST_F(PostEffects, FogThickensWithDistanceAndThinsWithHeight)
{
    PutLight(LightType::Ambient, {}, {0, -1, 0});
    PutGround(1, MakeMatt());
    Put(StandardMesh::Box({0.1f, 0.1f, 0.1f}), {.unlit = true}, {0.5f, 4.9f, 0});
    camera->SetPerspective(0.4f, 1, 0.1f, 100);
    camera->LookAt({0, 10, 0}, {});
    pipeline.settings.fog = {.density = 0.1f, .color = {0, 0, 0.5f}};
    const Texture2DPtr even = Shoot();
    EXPECT_TRUE(IsNear(At(*even, {}), {std::exp(-1.0f), std::exp(-1.0f), 0.5f + 0.5f * std::exp(-1.0f), 1}, 0.005f));
    EXPECT_NEAR(At(*even, {0.5f, 5, 0}).x, std::exp(-0.1f * std::hypot(5.0f, 0.5f)), 0.005f);
    EXPECT_TRUE(IsNear(even->GetTexel(0, 0), {0, 0, 0.5f, 1}, 0.005f));
    pipeline.settings.fog.falloff = 0.5f;
    pipeline.settings.fog.height = 2;
    EXPECT_NEAR(At(*Shoot(), {}).x, std::exp(-0.1f * (std::exp(1.0f) - std::exp(-4.0f)) / 0.5f), 0.005f);
}

TEST_F(PostEffects, AUsersEffectsRunInOrderOnEachSideOfToneMappingAndSeeDepth)
{
    Add(MakePane(MakeFlat({0.1f, 0.1f, 0.1f, 1}), {0, 0, 2}));
    pipeline.settings.samples = 4;
    pipeline.settings.toneMapping = ToneMapping::Neutral;
    pipeline.settings.radianceEffects = {MakeScreenEffect("old + 0.1"), MakeScreenEffect("old * 2.0")};
    pipeline.settings.displayEffects = {MakeScreenEffect("vec4(old.r, LinearDepth(texture(sceneDepth, uv).r), uv)")};
    EXPECT_TRUE(IsNear(Shoot()->GetTexel(8, 48), {0.36f, 3, 8.5f / 64, 48.5f / 64}, 2e-3f));
}

TEST_F(PostEffects, AMultisampledSliverStaysWithinItsVerticesColours)
{
    // It covers a column of samples, well to the left of the pixels' middles.
    const VertexFormat format{{VertexSemantic::Position, AttributeType::Float32x3},
                              {VertexSemantic::Color0, AttributeType::Float32x4}};
    const auto buffer = Make<VertexBuffer>(format, 4U);
    VertexBufferAccessor vertices(*buffer);
    for (std::size_t i = 0; i < 4; ++i)
    {
        vertices.SetPosition(i, {(i < 2 ? 0.06f : 0.19f) * 2 / msSide, i % 2 == 0 ? 1.0f : -1.0f, 0});
        vertices.SetColor(i, {i < 2 ? 0.0f : 0.5f, 0, 0, 1});
    }
    const VisualPtr sliver = Add(Make<TriStrip>(buffer));
    pipeline.settings.samples = 4;
    for (const VisualEffectInstancePtr& effect :
         {MetallicRoughnessEffect::CreateInstance({.unlit = true}), VertexColor3Effect::CreateInstance()})
    {
        sliver->SetEffectInstance(effect);
        EXPECT_NEAR(Shoot()->GetTexel(msSide / 2, msSide / 2).x, 0.25f / 4, 0.02f);
    }
}

TEST_F(PostEffects, BadTexelsAndDegenerateSurfacesLeaveOtherPixelsAsTheyShouldBe)
{
    const auto map = Make<Texture2D>(TextureFormat::RGBA32F, msSide, msSide);
    for (std::uint32_t i = 0; i < msSide * msSide; ++i)
        map->SetTexel({0.5f, 0.5f, 0.5f, 1}, i % msSide, i / msSide);
    const auto stock = MetallicRoughnessEffect::CreateInstance(
        {.roughness = 0.0f,
         .emissive = {1, 1, 1},
         .emissiveMap = {map, {Filter::Nearest, Filter::Nearest, MipFilter::Off}}});
    const VisualPtr pane = Add(MakePane(stock));
    Add(MakePane(MetallicRoughnessEffect::CreateInstance({.transmission = {.strength = 1.0f}}), {0.5f, 0, 1},
                 {0.4f, 0.9f}));
    pipeline.settings = {.bloom = 0.1f, .fxaa = true};
    for (const VisualEffectInstancePtr& effect : {stock, MakeTextured(map)})
    {
        pane->SetEffectInstance(effect);
        const auto shootWith = [&](float first, float second) {
            map->SetTexel({first, first, first, 1}, 10, 10);
            map->SetTexel({second, second, second, 1}, 45, 30);
            return Shoot();
        };
        const Texture2DPtr good = shootWith(0, 0);
        const Texture2DPtr bad = shootWith(NAN, -INFINITY);
        bad->SetTexel(good->GetTexel(45, 30), 45, 30); // the glass is blended over it, and is lost with it
        for (std::uint32_t i = 0; i < msSide * msSide; ++i)
            ASSERT_TRUE(IsNear(bad->GetTexel(i % msSide, i / msSide), good->GetTexel(i % msSide, i / msSide), 5e-3f))
                << i;
    }

    const auto shootGlare = [&](float glare) {
        map->SetTexel({glare, glare, glare, 1}, 10, 10);
        return Shoot();
    };
    const Texture2DPtr brightest = shootGlare(65504);
    const Texture2DPtr overflowed = shootGlare(INFINITY);
    for (const std::uint32_t x : {10U, 11U, 14U})
        EXPECT_NEAR(overflowed->GetTexel(x, 10).x / brightest->GetTexel(x, 10).x, 1, 0.01f) << x;

    pane->SetEffectInstance(stock);
    PutLight(LightType::Point, {1.0f / msSide, 1.0f / msSide, 0}, {0, 0, -1}, 1e4f)->castsShadows = false;
    EXPECT_TRUE(std::isfinite(Length(SumTexels(*Shoot()))));
}
} // namespace
} // namespace wm::test
