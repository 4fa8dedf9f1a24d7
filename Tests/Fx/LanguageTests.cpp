#include "FxSupport.h"

namespace wm::test
{
namespace
{
using Words = std::vector<std::uint32_t>;

TEST(FxLanguage, CompilesTheExamples)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    ExpectTranslationsCompile(fx::CompileFile(GetSharedFolder() / "examples/Flat.fx"));
    const fx::EffectDescription toon = fx::CompileFile(GetSharedFolder() / "examples/Toon.fx");
    ExpectTranslationsCompile(toon);
    EXPECT_EQ(toon.name, "Toon");
    ASSERT_EQ(toon.programs.size(), 3U);
    EXPECT_EQ(toon.programs[0].blockConstants, (Words{2, 3}));
    EXPECT_EQ(toon.programs[2].blockConstants, Words{4});
    EXPECT_TRUE(toon.programs[2].samplers.empty());
    EXPECT_EQ(toon.techniques.at(0).passes.at(1).states.cull.face, CullFace::Front);
}

TEST(FxLanguage, FoldsDefaults)
{
    const auto constants = CompileParts({R"(
        const float half_ = 0.5;
        struct Lamp { vec2 at; int kind; bool lit; };
        material vec3 a = normalize(vec3(0, 3, 0)) * half_, b;
        view mat2 c : Custom = mat2(1, 2, 3, 4);
        object Lamp d = Lamp(vec2(1e1, -.25), -2, true);
        material float e[1 + 1] = {1, max(2, 3)};
        material uvec2 f[] = uvec2[](uvec2(1, 2), uvec2(0xFFFFFFFFu));
        material vec4[] g;)"})
                               .constants;
    ASSERT_EQ(constants.size(), 7U);
    EXPECT_EQ(constants[0].defaultValue, FloatBits({0, 0.5f, 0}));
    EXPECT_EQ(constants[1].defaultValue, FloatBits({0, 0, 0}));
    EXPECT_EQ(constants[2].defaultValue, FloatBits({1, 2, 3, 4}));
    EXPECT_EQ(constants[2].semantic, "Custom");
    EXPECT_EQ(constants[2].group, fx::ConstantGroup::View);
    EXPECT_EQ(constants[3].defaultValue, (Words{0x41200000, 0xBE800000, 0xFFFFFFFE, 1}));
    EXPECT_EQ(constants[3].type, "Lamp");
    EXPECT_EQ(constants[4].defaultValue, FloatBits({1, 3}));
    EXPECT_EQ(constants[5].defaultValue, (Words{1, 2, 0xFFFFFFFF, 0xFFFFFFFF}));
    EXPECT_TRUE(constants[6].defaultValue.empty());
    EXPECT_EQ(constants[6].elementSlots, 1U);
}

TEST(FxLanguage, OptionsAreSpecializationConstants)
{
    const auto effect = CompileParts({.shared = "option bool a = true; option int b = -3; option float c = 1.0 / 4.0;",
                                      .pixel = PixelOf("a ? c : 0.0")});
    EXPECT_EQ(effect.options, (std::vector<fx::Option>{{"a", "", fx::Scalar::Boolean, 1},
                                                       {"b", "", fx::Scalar::Int, 0xFFFFFFFD},
                                                       {"c", "", fx::Scalar::Float, 0x3E800000}}));
    for (const std::string& code : {effect.programs[0].pixel.glsl, effect.programs[0].pixel.hlsl})
    {
        EXPECT_TRUE(Contains(code, "#define SPIRV_CROSS_CONSTANT_ID_2 true"));
        EXPECT_TRUE(Contains(code, "#define SPIRV_CROSS_CONSTANT_ID_4 0.25"));
    }
}

TEST(FxLanguage, LocalNamesHideConstants)
{
    const auto effect = CompileParts({.shared = R"(
        material float a, b, c, d, e; material float list[];
        struct S { float a, list; };
        float F(float b, S c) { float list[2] = float[](b, c.a); return list[1] + c.list + float(list.length()); }
        float G()
        {
            float view = 0.0, material = 1.0, a = 2.0;
            for (int b = 0; b < 2; ++b) if (a > 1.0) view += float(b); else view -= float(b);
            { float d = 1.0; view += d; }
            float e = e + material;
            return view + d + e;
        })",
                                      .pixel = PixelOf("F(1.0, S(1.0, 2.0)) + G()")});
    EXPECT_EQ(effect.programs[0].blockConstants, (Words{3, 4}));
}

TEST(FxLanguage, AStageGetsOnlyWhatItReaches)
{
    const auto effect = CompileParts({.shared = R"(
        sampler2D unused;
        float Slope(float x) { if (x < 0.0) discard; return dFdx(x); }
        void Put(vec4 p) { gl_Position = p; }
        void PutOrigin() { Put(vec4(0.0)); })",
                                      .vertex = "in vec3 n : NORMAL; out vec3 spare; void main() { PutOrigin(); }",
                                      .pixel = PixelOf("Slope(LinearDepth(gl_FragCoord.z))")});
    const fx::Program& program = effect.programs[0];
    EXPECT_TRUE(program.discards);
    EXPECT_TRUE(program.inputs.empty());
    EXPECT_TRUE(program.samplers.empty());
    EXPECT_FALSE(Contains(program.vertex.glsl, "out vec3"));
    EXPECT_TRUE(Contains(program.pixel.glsl, "layout(binding = 0, std140) uniform wm_Camera"));
    EXPECT_FALSE(CompileParts({"void Drop() { discard; }"}).programs[0].discards);
}

TEST(FxLanguage, ArraysOfAnyLength)
{
    const auto effect = CompileParts({.shared = R"(
        struct Lamp { vec3 at; float range; mat2 m; };
        view Lamp lamps[]; object int order[]; material float rows[][2];
        float Sum()
        {
            float sum = rows[1u][0];
            for (int i = 0; i < lamps.length(); ++i) sum += lamps[order[i]].at.x;
            return sum;
        })",
                                      .pixel = PixelOf("Sum()")});
    EXPECT_EQ(effect.constants[0].elementSlots, 3U);
    EXPECT_EQ(effect.constants[2].elementSlots, 1U);
    EXPECT_TRUE(Contains(effect.programs[0].pixel.hlsl, "ByteAddressBuffer wm_data : register(t3)"));
    EXPECT_TRUE(Contains(effect.programs[0].pixel.hlsl, "[loop]"));
}

TEST(FxLanguage, GlobalsMayStartFromConstants)
{
    const auto effect = CompileParts(
        {.shared = "object vec4 a; material float b[3]; const int n = b.length(); vec4 twice = a * b[n - 1];",
         .pixel = PixelOf("twice")});
    const std::string& glsl = effect.programs[0].pixel.glsl;
    EXPECT_LT(glsl.find("a = wm_flat0;"), glsl.find("twice = a * wm_material.b[2];")) << glsl;
}

TEST(FxLanguage, VertexInputs)
{
    const auto program = CompileParts({.vertex = R"(
        in vec4 c : COLOR = vec4(1.0); in uvec4 j : JOINTS1; in vec2 t : TEXCOORD = c.xy;
        void main() { gl_Position = c + vec4(j) + t.x; })"})
                             .programs[0];
    EXPECT_EQ(program.inputs,
              (std::vector<fx::VertexInput>{{"c", VertexSemantic::Color0, fx::Scalar::Float, true},
                                            {"j", VertexSemantic::Joints1, fx::Scalar::UInt, false},
                                            {"t", VertexSemantic::TexCoord0, fx::Scalar::Float, true}}));
    for (const char* part : {"layout(location = 1) in uvec4 ", "wm_absent = SPIRV_CROSS_CONSTANT_ID_1",
                             "wm_absent & 4u", "gl_PointSize = 1.0;", "invariant gl_Position;"})
        EXPECT_TRUE(Contains(program.vertex.glsl, part)) << part;
}

TEST(FxLanguage, VaryingsAreJoinedByName)
{
    const auto program =
        CompileParts({.vertex = "out int id; flat out vec2 a; out mat2 m; void main() { id = 1; a = vec2(2); }",
                      .pixel = "in mat2 m; in vec2 a; in int id; " + PixelOf("m * a, id, 0")})
            .programs[0];
    for (const auto& [code, direction] : {std::pair(program.vertex.glsl, "out"), std::pair(program.pixel.glsl, "in")})
        for (const char* line :
             {"(location = 0) {} mat2 m;", "(location = 2) flat {} vec2 a;", "(location = 3) flat {} int id;"})
            EXPECT_TRUE(Contains(code, Format(line, direction))) << line << code;
}

TEST(FxLanguage, PixelOutputsAreInOrder)
{
    const auto program =
        CompileParts({.pixel = "out vec4 b; out vec4 a; void main() { a = vec4(0); b = vec4(1); }"}).programs[0];
    EXPECT_EQ(program.colorOutputs, 2U);
    EXPECT_TRUE(Contains(program.pixel.glsl, "layout(location = 1) out vec4 a;"));
    EXPECT_TRUE(FailsAt({.pixel = "out uint a; void main() { a = 1u; }"}, 3, "'a' must be of floats"));

    const auto depthOnly = CompileParts({.pixel = "layout(early_fragment_tests) in; void main() {}"}).programs[0];
    EXPECT_EQ(depthOnly.colorOutputs, 0U);
    EXPECT_TRUE(Contains(depthOnly.pixel.glsl, "early_fragment_tests"));
}

TEST(FxLanguage, Samplers)
{
    const auto effect = CompileParts({.shared = R"(
        sampler1D a; sampler2D b { filter = nearest; mip = linear; wrap = mirror, border; border = white; }
        sampler3D c { filter = bilinear; anisotropy = 16; }; samplerCube d; sampler2DArray e; samplerCubeArray f;
        view sampler2DArrayShadow g : Shadows { wrap = clamp; })",
                                      .vertex = "void main() { gl_Position = textureLod(c, vec3(0), 0.0); }",
                                      .pixel = PixelOf("texture(g, vec4(0.5))")});
    for (std::size_t i = 0; i < 6; ++i)
        EXPECT_EQ(effect.samplers.at(i).type, static_cast<TextureType>(i));
    EXPECT_EQ(effect.samplers[0].state, SamplerState());
    EXPECT_EQ(effect.samplers[1].state, (SamplerState{.magnify = Filter::Nearest,
                                                      .minify = Filter::Nearest,
                                                      .wrap = {Wrap::Mirror, Wrap::Border, Wrap::Border},
                                                      .border = BorderColor::White}));
    EXPECT_EQ(effect.samplers[2].state, (SamplerState{.mip = MipFilter::Nearest, .anisotropy = 16}));
    EXPECT_EQ(
        effect.samplers[6],
        (fx::Sampler{
            "g", "Shadows", TextureType::Texture2DArray, true, {.wrap = {Wrap::Clamp, Wrap::Clamp, Wrap::Clamp}}}));

    const fx::Program& program = effect.programs[0];
    EXPECT_EQ(program.samplers, (Words{2, 6}));
    EXPECT_TRUE(Contains(program.vertex.glsl, "layout(binding = 0) uniform sampler3D c;"));
    EXPECT_TRUE(Contains(program.pixel.glsl, "layout(binding = 1) uniform sampler2DArrayShadow g;"));
    EXPECT_TRUE(Contains(program.pixel.hlsl, "g : register(t4)") && Contains(program.pixel.hlsl, "register(s0)"));
    EXPECT_EQ(program.vertex.samplers, std::vector<std::uint32_t>{0});
    EXPECT_EQ(program.pixel.samplers, std::vector<std::uint32_t>{1});
}

TEST(FxLanguage, EveryPassState)
{
    const fx::Pass pass = CompileParts({.pass = R"(
        queue = overlay; blendColor = constant, oneMinusTargetAlpha, reverseSubtract; blendAlpha = zero, sourceColor;
        blendConstant = 1, .5, -2e-1, 0.25f; colorWrite = ga; alphaToCoverage = on; cull = none;
        depthTest = fartherOrEqual; depthWrite = true; offsetSlope = -1.5; offsetBias = -4; wire = on;
        stencilTest = notEqual, greater; stencilFail = invert; stencilDepthFail = incrementWrap, decrementWrap;
        stencilPass = replace, zero; stencilReference = 7; stencilReadMask = 0x0F; stencilWriteMask = 3;)"})
                              .techniques[0]
                              .passes[0];
    using enum StencilOperation;
    const RenderStates expected{
        .alpha = {true,
                  {BlendFactor::Constant, BlendFactor::OneMinusTargetAlpha, BlendOperation::ReverseSubtract},
                  {BlendFactor::Zero, BlendFactor::SourceColor},
                  {1.0f, 0.5f, -0.2f, 0.25f},
                  {false, true, false, true},
                  true},
        .cull = {CullFace::Neither},
        .depth = {DepthTest::FartherOrEqual, true},
        .offset = {-1.5f, -4},
        .stencil = {true,
                    7,
                    15,
                    3,
                    {StencilTest::NotEqual, Invert, IncrementWrap, Replace},
                    {StencilTest::Greater, Invert, DecrementWrap, Zero}},
        .wire = {true}};
    EXPECT_EQ(pass.states, expected);
    EXPECT_EQ(pass.queue, RenderQueue::Overlay);
}

TEST(FxLanguage, BlendingChangesTheDefaults)
{
    const auto passOf = [](const char* states) { return CompileParts({.pass = states}).techniques[0].passes[0]; };
    EXPECT_EQ(passOf("blend = off;"), fx::Pass());
    EXPECT_EQ(passOf("blend = alpha;"), (fx::Pass{.states = {.alpha = {true}, .depth = {.write = false}},
                                                  .queue = RenderQueue::Blended,
                                                  .weightedProgram = 1}));
    EXPECT_EQ(passOf("blend = additive;").states.alpha.color,
              (BlendEquation{BlendFactor::SourceAlpha, BlendFactor::One}));
    EXPECT_EQ(passOf("queue = opaque; blend = multiply;").queue, RenderQueue::Opaque);
    EXPECT_TRUE(passOf("depthWrite = on; blend = premultiplied;").states.depth.write);
}

TEST(FxLanguage, ADepthProgramKeepsThePixelShaderOnlyIfThatCanDiscard)
{
    for (const std::string discard : {"", "if (color.a < 0.5) discard;"})
    {
        const auto effect =
            CompileParts({.shared = "sampler2D map;",
                          .pixel = "out vec4 color; void main() { color = texture(map, vec2(0.0));" + discard + "}"});
        const fx::Program& depth = effect.programs.at(effect.techniques[0].depthProgram);
        EXPECT_EQ(depth.colorOutputs, 0U);
        EXPECT_EQ(depth.samplers.size(), discard.empty() ? 0U : 1U);
        EXPECT_FALSE(Contains(depth.pixel.glsl, "out vec4"));
    }
}

TEST(FxLanguage, ADefaultFunctionGivesWayWithAllThatItUses)
{
    const std::string offer = "sampler2D map; default float Level(float x) { return texture(map, vec2(x)).r; }"
                              "float Twice() { return 2.0 * Level(1.0); }\n";
    EXPECT_EQ(CompileParts({.shared = offer, .pixel = PixelOf("Twice()")}).programs[0].samplers.size(), 1U);
    const auto replaced =
        CompileParts({.shared = offer + "float Level(float y) { return 0.375 * y; }", .pixel = PixelOf("Twice()")});
    EXPECT_TRUE(replaced.programs[0].samplers.empty());
    EXPECT_TRUE(Contains(replaced.programs[0].pixel.glsl, "0.375"));
    EXPECT_TRUE(FailsAt({.shared = offer + "float Level(int x) { return 1.0; }"}, 2, "must be `float Level(float x)`"));
    EXPECT_TRUE(FailsAt({.shared = "default float level = 1.0;"}, 1, "only a function"));
}

TEST(FxLanguage, AViewOptionHasASemantic)
{
    EXPECT_EQ(CompileParts({.shared = "view option bool wet : Rain = true;"}).options.at(0).semantic, "Rain");
    EXPECT_TRUE(FailsAt({.shared = "view option bool wet = true;"}, 1, "needs a semantic"));
    EXPECT_TRUE(FailsAt({.shared = "option bool wet : Rain = true;"}, 1, "cannot have a semantic"));
}

TEST(FxLanguage, PassesShareAProgram)
{
    const auto effect =
        fx::CompileText(WriteSource({}) + "pixel Q { void main() {} } technique U { pass A { vertex = V; pixel = Q; } "
                                          "pass B { pixel = P; vertex = V; wire = on; } }",
                        "Test.fx");
    ASSERT_EQ(effect.programs.size(), 3U);
    EXPECT_EQ(effect.techniques.at(1).passes.at(0).program, 2U);
    EXPECT_EQ(effect.techniques[1].depthProgram, effect.techniques[0].depthProgram);
    EXPECT_EQ(effect.techniques[1].passes.at(1).program, 0U);
    EXPECT_EQ(effect.techniques[1].passes[1].name, "B");
}

TEST(FxLanguage, HlslHasNoOverloads)
{
    const auto effect = CompileParts({.shared = "float F(float x) { return x; } float F(vec2 x) { return F(x.y); }",
                                      .pixel = PixelOf("F(gl_FragCoord.xy)")});
    const std::string& hlsl = effect.programs[0].pixel.hlsl;
    ASSERT_TRUE(Contains(hlsl, "float F("));
    EXPECT_EQ(hlsl.find("float F("), hlsl.rfind("float F("));
}
} // namespace
} // namespace wm::test
