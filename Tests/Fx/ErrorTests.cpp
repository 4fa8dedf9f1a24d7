#include "FxSupport.h"

#include <random>

namespace wm::test
{
namespace
{
TEST(FxErrors, MistakesInGlsl)
{
    EXPECT_TRUE(FailsAt({.pixel = PixelOf("lihgt")}, 3, "'lihgt' : undeclared identifier"));
    EXPECT_TRUE(FailsAt({"float Unused()\n{\n    return nothing;\n}"}, 3, "nothing"));
    EXPECT_TRUE(FailsAt({"pixel Unused {\nvoid main() { nothing(); } }"}, 2, "nothing"));
    EXPECT_TRUE(FailsAt({"/* a\nb */ #define TWICE(x) \\\n  (x + x)\nfloat F() { return TWICE(y); }"}, 4, "'y'"));
    EXPECT_TRUE(FailsAt({.shared = "float Missing();", .pixel = PixelOf("Missing()")}, 3, "Missing"));
    EXPECT_TRUE(FailsAt({.vertex = "void main() { gl_Position = vec4(dFdx(1.0)); }"}, 2, "dFdx"));
    EXPECT_TRUE(FailsAt({.shared = "object float a;", .pixel = "void main() { a = 1.0; }"}, 3, "cannot be changed"));
    EXPECT_TRUE(FailsAt({.vertex = "void main() { gl_ClipDistance[0] = 1.0; }"}, 2, "discard"));
    EXPECT_TRUE(FailsAt({.vertex = "void main() { gl_PointSize = 4.0; }"}, 2, "SetPixelWidth"));
    EXPECT_TRUE(FailsAt({.vertex = "void main() { gl_Position = vec4(gl_InstanceIndex); }"}, 2, "`object` constant"));
    EXPECT_TRUE(FailsAt({.pixel = "out vec4 color;"}, 3, "no `void main()`"));
}

TEST(FxErrors, MistakesOfSyntax)
{
    EXPECT_TRUE(FailsAt({"materal vec4 a;"}, 1, "'materal' : syntax error"));
    EXPECT_TRUE(FailsAt({"\nmaterial vec5 a;"}, 2, "'vec5' : syntax error"));
    EXPECT_TRUE(FailsAt({"vertx A { }"}, 1, "'vertx' does not start a declaration"));
    for (const char* unended : {"material float a", "material vec2 a = vec2(1)", "struct S { float a; }",
                                "const int a = 1", "float a", "sampler2D a"})
        EXPECT_TRUE(FailsAt({unended}, 1, "expected ';'")) << unended;
    EXPECT_TRUE(FailsAt({"void F() {"}, 1, "'{' is never closed"));
    EXPECT_TRUE(FailsAt({"void F() {\nF(;\n}"}, 2, "'(' is never closed"));
    EXPECT_TRUE(FailsAt({"}"}, 1, "closes nothing"));
    EXPECT_TRUE(FailsAt({"float größe;"}, 1, "outside a comment"));
    EXPECT_TRUE(FailsAt({"float a = " + std::string(300, '(')}, 1, "nested more than"));
    EXPECT_TRUE(FailsAt({"\n#error too old"}, 2, "too old"));
    EXPECT_TRUE(FailsAt({"#version 450"}, 1, "remove the #version"));
    EXPECT_TRUE(ThrowsError([] { (void)fx::CompileText("", "Empty.fx"); }, {"Empty.fx:1: error: ", "no technique"}));
}

TEST(FxErrors, MistakesInDeclarations)
{
    const std::initializer_list<std::pair<const char*, const char*>> cases{
        {"float wm_a;", "wm_a"},
        {"uniform vec4 a;", "no `uniform`"},
        {"layout(std430) buffer B { float a; };", "no `buffer`"},
        {"in vec3 a;", "inside a `vertex` or `pixel`"},
        {"material float a; view int a;", "'a' is already declared, at Test.fx:1"},
        {"material double a;", "float, int, uint and bool"},
        {"material vec3 a = vec2(1);", "cannot convert"},
        {"material float a; material float b = a;", "'b' must be a constant expression"},
        {"option int n = 2; material int a = n;", "uses no option"},
        {"option int n = 2; material float a[n];", "do not depend on options"},
        {"material float a[2][];", "'a' needs a size"},
        {"option vec2 a = vec2(1);", "one bool, int, uint or float"},
        {"option int a;", "needs a default"},
        {"isampler2D a;", "'isampler2D' is not a sampler type"},
        {"sampler2D a[2];", "sampler2DArray"},
        {"view sampler2D a;", "view sampler2D a : Semantic"},
        {"sampler2D a : SceneColor;", "view sampler2D a : Semantic"},
        {"object sampler2D a;", "cannot be `object`"},
        {"sampler2D a { filter = cubic; }", "'cubic' is not a value of filter; the choices are nearest, linear"},
        {"sampler2D a { anisotropy = 17; }", "from 1 to 16, not '17'"},
        {"technique Bare { }", "has no pass"},
        {"technique Half { pass { vertex = V; } }", "no `pixel = Name;`"},
        {"technique Swapped { pass { vertex = P; pixel = V; } }", "no vertex shader 'P'; the effect has V"},
    };
    for (const auto& [shared, cause] : cases)
        EXPECT_TRUE(FailsAt({shared}, 1, cause)) << shared;
    EXPECT_TRUE(FailsAt({.shared = "object vec4 a : WMatrix;", .pixel = PixelOf("a")}, 1, "a mat3 or a mat4"));
    EXPECT_TRUE(FailsAt({.shared = "view vec4 a[];", .pixel = PixelOf("(a)[0]")}, 3, "a[i] or a.length()"));
    EXPECT_TRUE(FailsAt({"material vec4 color;"}, 3, "'color' is already declared, at Test.fx:1"));
}

TEST(FxErrors, MistakesBetweenStages)
{
    EXPECT_TRUE(FailsAt({.vertex = "in vec3 p; void main() {}"}, 2, "needs a semantic"));
    EXPECT_TRUE(FailsAt({.vertex = "in vec3 p : POS; void main() {}"}, 2, "'POS' is not a vertex semantic"));
    EXPECT_TRUE(FailsAt({.vertex = "in mat3 p : CUSTOM; void main() {}"}, 2, "a scalar or a vector"));
    EXPECT_TRUE(FailsAt({.vertex = "layout(location = 0) out vec3 p; void main() {}"}, 2, "remove this `layout`"));
    EXPECT_TRUE(FailsAt({.pixel = "in vec2 uv; void main() {}"}, 3, "'uv' is not an output of the vertex shader 'V'"));
    EXPECT_TRUE(FailsAt({.vertex = "out vec3 uv; void main() {}", .pixel = "in vec2 uv; void main() {}"}, 3,
                        "a vec2 here, but a vec3"));
    EXPECT_TRUE(
        FailsAt({.vertex = "flat out vec4 a; void main() {}", .pixel = "noperspective in vec4 a;" + PixelOf("a")}, 3,
                "interpolated in another way"));
}

TEST(FxErrors, MistakesInPasses)
{
    EXPECT_TRUE(
        FailsAt({.pass = "\ncull = frnt;"}, 5, "'frnt' is not a value of cull; the choices are none, back, front"));
    EXPECT_TRUE(FailsAt({.pass = "depth = off;"}, 4, "'depth' is not a pass state"));
    EXPECT_TRUE(FailsAt({.pass = "wire = on; wire = off;"}, 4, "wire is set twice"));
    EXPECT_TRUE(FailsAt({.pass = "stencilReference = 256;"}, 4, "from 0 to 255"));
    EXPECT_TRUE(FailsAt({.pass = "offsetSlope = 1e99;"}, 4, "takes a number"));
    EXPECT_TRUE(FailsAt({.pass = "colorWrite = xyz;"}, 4, "letters of rgba"));
}

TEST(FxErrors, WarningsAreReportedOnce)
{
    fx::CompileReport report;
    (void)fx::CompileText(WriteSource({"\n#extension GL_WM_unknown : enable"}), "Test.fx", {.report = &report});
    ASSERT_EQ(report.warnings.size(), 1U);
    EXPECT_TRUE(report.warnings[0].starts_with("Test.fx:2: warning: ")) << report.warnings[0];
}

TEST(FxErrors, AVertexShaderThatSetsNoPositionGetsAWarning)
{
    const auto getWarnings = [](const std::string& vertex) {
        fx::CompileReport report;
        const std::string source = WriteSource({.shared = "void Put() { gl_Position = vec4(1); }", .vertex = vertex});
        (void)fx::CompileText(source, "Test.fx", {.report = &report});
        return report.warnings;
    };
    EXPECT_TRUE(getWarnings("void main() { Put(); }").empty());
    EXPECT_EQ(getWarnings("void main() {}"),
              std::vector<std::string>{"Test.fx:2: warning: 'V' never sets gl_Position, so it draws nothing"});
}

TEST(FxErrors, AMisspeltReplacementOfADefaultGetsAWarning)
{
    fx::CompileReport report;
    const std::string offer =
        "default void Change(inout vec2 a) {} void Used(inout vec2 a) {} void F(vec2 a) { Used(a); }";
    (void)fx::CompileText(WriteSource({offer + "\nvoid Chnage(inout vec2 b) {}"}), "Test.fx", {.report = &report});
    EXPECT_EQ(report.warnings,
              std::vector<std::string>{"Test.fx:2: warning: nothing calls 'Chnage'; is it meant to be 'Change'?"});
}

TEST(FxErrors, DamagedSourceCompilesOrNamesALine)
{
    const std::string source = WriteSource(
        {.shared =
             "struct S { vec2 a[2]; }; view S s[]; object mat4 m : WMatrix; option int n = 1;\n"
             "sampler2D t { wrap = clamp; }\n#define N 2\n"
             "float F(float x) { for (int i = 0; i < N; ++i) if (i > n) x += s[i].a[0].x; else break; return x; }",
         .vertex = "in vec4 p : POSITION = vec4(1); out float v; void main() { v = F(p.x); gl_Position = m * p; }",
         .pixel = "in float v;" + PixelOf("texture(t, vec2(v))"),
         .pass = "blend = alpha;"});
    std::mt19937 random(25); // NOLINT(*-random-generator-seed)
    for (int i = 0; i < 300; ++i)
    {
        std::string damaged = source;
        damaged.replace(random() % source.size(), random() % 12, source, random() % source.size(), random() % 6);
        try
        {
            fx::Validate(fx::CompileText(damaged, "Test.fx"));
        }
        catch (const Error& error)
        {
            EXPECT_TRUE(std::string_view(error.what()).starts_with("Test.fx:")) << error.what() << "\n" << damaged;
        }
    }
}
} // namespace
} // namespace wm::test
