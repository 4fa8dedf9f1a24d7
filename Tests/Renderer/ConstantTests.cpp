#include "Support/Drawing.h"

namespace wm::test
{
namespace
{
using Constants = DrawingTest;

TEST_F(Constants, EveryTypeArrivesInEveryGroup)
{
    struct Mixed
    {
        float first;
        Float3 middle;
        std::int32_t last;
    };
    for (const std::string_view group : {"view", "material", "object"})
    {
        const auto instance = MakeEffect(Format(R"(
            struct Mixed {{ float first; vec3 middle; int last; }};
            {0} bool on; {0} uint big; {0} ivec2 pair; {0} mat3 turn; {0} Mixed mixed; {0} Mixed list[]; {0} float none[];
            {0} vec2 preset = vec2(3, 4);)",
                                                group),
                                         "vec4(float(on) + float(big >> 28) + float(pair.y), turn[2][1] + preset.y, "
                                         "mixed.middle.z * float(mixed.last), "
                                         "list[1].middle.x + float(list.length() + none.length()))")
                                  ->CreateInstance();
        instance->SetConstant("on", true);
        instance->SetConstant("big", 0xF0000001U);
        instance->SetConstant("pair", Vector2<std::int32_t>{0, -20});
        instance->SetConstant("turn", HMatrix::FromRows({1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}, {}));
        instance->SetConstant("mixed", Mixed{1, {2, 3, 4}, -5});
        instance->SetConstant("list", std::vector<Mixed>{{}, {0, {0.5f, 0, 0}, 0}, {}});
        EXPECT_TRUE(IsNear(Probe(*MakePane(instance)), {-4, 11, -20, 3.5f})) << group;
    }
}

TEST_F(Constants, ObjectConstantsBeyondTheAttributesStayInstanced)
{
    const auto instance =
        MakeEffect("object mat4 a; object mat4 b; object mat4 c; object mat4 d; object vec4 shades[];",
                   "(a[0] + b[1] + c[2] + d[3]) * shades[shades.length() - 1]")
            ->CreateInstance();
    for (const char* name : {"a", "b", "c", "d"})
        instance->SetConstant(name, HMatrix());
    Add(MakePane(instance, {-0.5f, 0, 0}, {0.5f, 1}))->SetConstant("shades", std::array{gRedShade});
    const VisualPtr right = Add(MakePane(instance, {0.5f, 0, 0}, {0.5f, 1}));
    right->SetConstant("shades", std::array{gRedShade, Float4{1, 1, 1, 1}});
    right->SetConstant("a", HMatrix::Scale({}));
    right->SetConstant("c", HMatrix::Scale({}));
    const Texture2DPtr picture = Render();
    EXPECT_TRUE(PixelIs(*picture, 8, 8, gRed));
    EXPECT_TRUE(PixelIs(*picture, 56, 8, gGreen));
    EXPECT_EQ(renderer->GetStatistics().drawCalls, 1U);
}

TEST_F(Constants, AnArraysElementsMayBeLongerVectorsButNotOtherTypes)
{
    static_assert(!ShaderValue<std::vector<double>> && !ShaderValue<Vector2<double>>);
    const auto instance =
        MakeEffect("material vec3 points[]; material vec2 pair;", "vec4(points[2], points.length() + pair.x)")
            ->CreateInstance();
    instance->SetConstant("points", std::array{APoint(), APoint(), APoint(7, 8, 9)});
    EXPECT_TRUE(ThrowsError([&] { instance->SetConstant("points", std::array<Float2, 3>{}); },
                            {"points[]", "2 to an element"}));
    EXPECT_TRUE(ThrowsError([&] { instance->SetConstant("pair", 0.5); }, {"vec2 pair"}));
    EXPECT_TRUE(IsNear(Probe(*MakePane(instance)), {7, 8, 9, 3}));
}

TEST_F(Constants, TheMostObjectConstantsThatCompileAlsoDraw)
{
    const auto instance = MakeEffect("object vec4 many[120];", "many[119] + many[int(uv.x)]")->CreateInstance();
    std::array<Float4, 120> many{};
    many.back() = {1, 2, 3, 4};
    instance->SetConstant("many", many);
    EXPECT_TRUE(IsNear(Probe(*MakePane(instance)), many.back()));
    EXPECT_TRUE(ThrowsError([] { std::ignore = MakeEffect("object vec4 many[121];", "many[0]"); },
                            {"Sample.fx:", "object constants"}));
}

TEST_F(Constants, OptionsChooseAVariantForEachInstance)
{
    const VisualEffectPtr effect = MakeEffect(
        "option int n = 3; option bool on = false; option float f = 0.5; option uint u = 1u;", "vec4(n, on, f, u)");
    const auto changed = effect->CreateInstance();
    changed->SetOption("n", -2);
    changed->SetOption("on", 1);
    changed->SetOption("f", -1e-3);
    changed->SetOption("u", 7);
    EXPECT_TRUE(IsNear(Probe(*MakePane(changed)), {-2, 1, -1e-3f, 7}));
    EXPECT_TRUE(IsNear(Probe(*MakePane(effect->CreateInstance())), {3, 0, 0.5f, 1}));
    EXPECT_EQ(changed->GetOption("n"), -2.0);
}

TEST_F(Constants, AValueThatDoesNotFitIsRefusedAndTheOldOneStays)
{
    const auto instance =
        MakeEffect("material vec4 tint = vec4(1); material vec2 list[]; samplerCube sky;", "tint")->CreateInstance();
    EXPECT_TRUE(ThrowsError([&] { instance->SetConstant("tint", Float3{}); }, {"vec4 tint", "takes 4", "has 3"}));
    EXPECT_TRUE(
        ThrowsError([&] { instance->SetConstant("list", std::array<float, 3>{}); }, {"list[]", "multiple of 2"}));
    EXPECT_TRUE(ThrowsError([&] { instance->SetConstant("tnit", 1.0f); }, {"no constant 'tnit'"}));
    EXPECT_TRUE(ThrowsError([&] { instance->SetTexture("sky", Make<Texture2D>()); }, {"'sky'", "TextureCube"}));
    EXPECT_TRUE(ThrowsError([&] { instance->SetTechnique("Other"); }, {"no technique 'Other'", "Only"}));
    EXPECT_TRUE(IsNear(Probe(*MakePane(instance)), {1, 1, 1, 1}));
}

TEST_F(Constants, AProgramRegistersItsOwnSemantic)
{
    const VisualEffectPtr effect = MakeEffect("view float wind : Wind;", "vec4(wind)");
    EXPECT_TRUE(ThrowsError([&] { std::ignore = effect->CreateInstance(); }, {"Wind", "RegisterSemantic"}));
    auto wind = Make<ShaderFloat>(2.0f);
    RegisterSemantic("Wind", [wind]() -> ShaderFloatPtr { return {wind}; });
    const VisualPtr pane = MakePane(effect->CreateInstance());
    wind->Set(3);
    EXPECT_TRUE(IsNear(Probe(*pane), {3, 3, 3, 3}));
    RegisterSemantic("Wind", nullptr);
    EXPECT_TRUE(ThrowsError([&] { RegisterSemantic("WMatrix", nullptr); }, {"the engine's"}));
}

/// A pane that is moved, turned a quarter about Z and stretched, under a camera at (0, 0, 5) that shows x and y from -1
/// to 1.
class StockConstants : public DrawingTest
{
protected:
    /// The constant times (1, 1, 1, 1), as a shader sees it after a round trip.
    Float4 Read(std::string_view group, std::string_view type, std::string_view semantic,
                const ShaderFloatPtr& value = nullptr)
    {
        const auto instance =
            MakeEffect(Format("{} {} value : {};", group, type, semantic), "value * vec4(1)")->CreateInstance();
        instance->SetConstant("value", Clone(value ? value : instance->GetConstant("value"), CloneDepth::Everything));
        const VisualPtr pane = MakePane(instance, {}, {4, 4});
        pane->SetLocalTransform({{1, 2, 3}, HQuaternion::FromAxisAngle({0, 0, 1}, Degrees(90)), {2, 4, 0.5f}});
        return Probe(*pane);
    }
};

TEST_F(StockConstants, ThoseOfTheViewAndTheVisualAreRightInTheShaderAndOnTheCpu)
{
    renderer->SetTime(2.5);
    const std::initializer_list<std::tuple<const char*, const char*, Float4>> cases{
        {"mat4", "WMatrix", {-3, 4, 3.5f, 1}},          {"mat4", "VMatrix", {1, 1, -4, 1}},
        {"mat4", "PMatrix", {1, 1, 1.25f, 1}},          {"mat4", "PVMatrix", {1, 1, 0.625f, 1}},
        {"mat4", "VWMatrix", {-3, 4, -1.5f, 1}},        {"mat4", "PVWMatrix", {-3, 4, 0.9375f, 1}},
        {"mat4", "NormalMatrix", {-0.25f, 0.5f, 2, 1}}, {"vec4", "CameraWorldPosition", {0, 0, 5, 1}},
        {"vec4", "CameraWorldDVector", {0, 0, -1, 0}},  {"vec4", "CameraModelPosition", {-1, 0.25f, 4, 1}},
        {"vec4", "CameraModelDVector", {0, 0, -1, 0}},  {"vec4", "Viewport", {0, 0, 1, 1}},
        {"float", "Time", {2.5f, 2.5f, 2.5f, 2.5f}}};
    for (const auto& [type, semantic, expected] : cases)
    {
        for (const char* group : {"object", "view"})
            EXPECT_TRUE(IsNear(Read(group, type, semantic), expected)) << group << " " << semantic;
    }
}

TEST_F(StockConstants, ThoseOfLightsMaterialsAndProjectorsAreRight)
{
    const auto light = Make<Light>(LightType::Spot);
    light->ambient = {1, 2, 3};
    light->color = {4, 5, 6};
    light->specular = {7, 8, 9};
    light->attenuation = {1, 0.5f, 0.25f};
    light->intensity = 2.0f * gPi;
    light->outerAngle = std::atan2(0.6f, 0.8f);
    light->spotExponent = 9.0f;
    light->position = {1, 6, 3};
    light->direction = {-3, 0, 0};
    const auto material = Make<Material>();
    material->emissive = {1, 0, 0, 1};
    material->ambient = {2, 0, 0, 1};
    material->diffuse = {3, 0, 0, 0.5f};
    material->specular = {4, 0, 0, 64};

    const std::initializer_list<std::pair<ShaderFloatPtr, Float4>> cases{
        {Make<LightAmbientConstant>(light), {1, 2, 3, 1}},
        {Make<LightDiffuseConstant>(light), {4, 5, 6, 1}},
        {Make<LightSpecularConstant>(light), {7, 8, 9, 1}},
        {Make<LightAttenuationConstant>(light), {1, 0.5f, 0.25f, 2}},
        {Make<LightSpotConstant>(light), {light->outerAngle, 0.8f, 0.6f, 9}},
        {Make<LightWorldPositionConstant>(light), {1, 6, 3, 1}},
        {Make<LightWorldDVectorConstant>(light), {-1, 0, 0, 0}},
        {Make<LightModelPositionConstant>(light), {2, 0, 0, 1}},
        {Make<LightModelDVectorConstant>(light), {0, 1, 0, 0}},
        {Make<MaterialEmissiveConstant>(material), material->emissive},
        {Make<MaterialAmbientConstant>(material), material->ambient},
        {Make<MaterialDiffuseConstant>(material), material->diffuse},
        {Make<MaterialSpecularConstant>(material), material->specular},
        {Make<ProjectorWorldPositionConstant>(camera), {0, 0, 5, 1}}};
    for (const auto& [constant, expected] : cases)
    {
        const std::string_view name = constant->GetType().name;
        EXPECT_TRUE(IsNear(Read("material", "vec4", name.substr(0, name.rfind("Constant")), constant), expected))
            << name;
    }
    using enum ProjectorMatrixConstant::Space;
    EXPECT_TRUE(IsNear(Read("object", "mat4", "ProjectorMatrix", Make<ProjectorMatrixConstant>(camera, Clip)),
                       {-3, 4, 0.9375f, 1}));
    EXPECT_TRUE(IsNear(Read("object", "mat4", "ProjectorMatrix", Make<ProjectorMatrixConstant>(camera, Texture)),
                       {-1, -1.5f, 0.9375f, 1}));
}

TEST_F(StockConstants, ADerivedMatrixCanBeReplacedOrFrozen)
{
    EXPECT_TRUE(IsNear(Read("object", "mat4", "WMatrix", Make<ShaderFloat>(HMatrix::Scale({7, 8, 9}))), {7, 8, 9, 1}));
    const auto frozen = Make<WMatrixConstant>();
    frozen->DisableUpdater();
    EXPECT_TRUE(IsNear(Read("object", "mat4", "WMatrix", frozen), {1, 1, 1, 1}));

    const VisualEffectInstancePtr red = MakeFlat(gRedShade);
    Add(MakePane(red, {}, {0.25f, 0.25f}));
    Add(MakePane(red, {}, {0.25f, 0.25f}))->SetConstant("pvw", HMatrix::Translation({0.75f, 0.75f, 0.5f}));
    const Texture2DPtr picture = Render();
    EXPECT_TRUE(PixelIs(*picture, 32, 32, gRed));
    EXPECT_TRUE(PixelIs(*picture, 60, 4, gRed));
}

TEST_F(Constants, LinearDepthGivesMetresUnderEachProjection)
{
    const VisualPtr pane =
        MakePane(MakeEffect("", "vec4(LinearDepth(gl_FragCoord.z), 0, 0, 0)")->CreateInstance(), {0, 0, 2});
    EXPECT_TRUE(IsNear(Probe(*pane), {3, 0, 0, 0}));
    for (const float farDistance : {10.0f, INFINITY})
    {
        camera->SetPerspective(1.0f, 1.0f, 0.5f, farDistance);
        EXPECT_TRUE(IsNear(Probe(*pane), {3, 0, 0, 0}));
    }
}

TEST_F(Constants, AnyNumberOfLightsReachAnEffectOnceEach)
{
    const VisualPtr pane = MakePane(MakeEffect(R"(
        #include "Lighting.glsl"
        vec4 SumLights()
        {
            Receiver receiver = MakeReceiver(vec3(0.0, 0.0, -1.0), vec3(0.0));
            float sum = 0.0;
            for (int i = 0; i < receiver.lightCount; ++i)
                sum += GetLight(receiver, i).lux.x;
            return vec4(sum, receiver.lightCount, EnvironmentRadiance(vec3(1.0), 1.0).x, 0.0);
        })",
                                               "SumLights()")
                                        ->CreateInstance());
    std::vector<LightPtr> lights{Make<Light>(LightType::Ambient)};
    for (int count = 0; count <= 12; ++count)
    {
        renderer->SetLights(lights);
        const auto n = static_cast<float>(count);
        EXPECT_TRUE(IsNear(Probe(*pane), {n * (n + 1) / 2, n, 1, 0}));
        lights.push_back(Make<Light>(LightType::Point));
        lights.back()->intensity = n + 1;
    }
}

TEST_F(Constants, TheRendererSuppliesViewConstantsAndOptions)
{
    RegisterSemantic("Wind", [] { return Make<SuppliedConstant>(); });
    const VisualPtr pane = MakePane(
        MakeEffect("view vec2 wind : Wind = vec2(1.0, 2.0); view option int rain : Rain = 3;", "vec4(wind, rain, 0)")
            ->CreateInstance());
    EXPECT_TRUE(IsNear(Probe(*pane), {1, 2, 3, 0}));
    renderer->SetViewConstant("Wind", Make<ShaderFloat>(Float2{4, 5}));
    renderer->SetViewConstant("Rain", Make<ShaderFloat>(6.0f));
    EXPECT_TRUE(IsNear(Probe(*pane), {4, 5, 6, 0}));
    pane->GetEffectInstance()->SetConstant("wind", Float2{7, 8});
    EXPECT_TRUE(IsNear(Probe(*pane), {7, 8, 6, 0}));
    renderer->SetViewConstant("Rain", Make<ShaderFloat>(Float2()));
    EXPECT_TRUE(ThrowsError([&] { renderer->Draw(*pane); }, {"'rain'", "one number"}));
}

TEST_F(Constants, TheRendererSuppliesViewTextures)
{
    const VisualPtr pane =
        MakePane(MakeEffect("view sampler2D sky : Environment;", "texture(sky, uv)")->CreateInstance());
    EXPECT_TRUE(IsNear(Probe(*pane), {1, 1, 1, 1}));
    const auto sky = Make<Texture2D>(TextureFormat::RGBA16F, 1U, 1U);
    sky->SetTexel({2, 3, 4, 5}, 0);
    renderer->SetViewTexture("Environment", sky);
    EXPECT_TRUE(IsNear(Probe(*pane), {2, 3, 4, 5}));
}
} // namespace
} // namespace wm::test
