// What is translated differently for each API, drawn and read back.
#include "Support/Drawing.h"

namespace wm::test
{
namespace
{
class ShaderLanguage : public DrawingTest
{
protected:
    /// `k` is (1, 2, 3, 4), but the compilers cannot know that.
    Float4 Evaluate(std::string_view declarations, std::string_view color)
    {
        const auto look =
            MakeEffect(Format("material vec4 k = vec4(1, 2, 3, 4); {}", declarations), color)->CreateInstance();
        return Probe(*MakePane(look));
    }
};

TEST_F(ShaderLanguage, ModuloFollowsTheDivisor)
{
    EXPECT_TRUE(IsNear(Evaluate("", "vec4(mod(-k.x, k.z), mod(k.zw + 0.5, k.y), int(k.w) % 3)"), {2, 1.5f, 0.5f, 1}));
}

TEST_F(ShaderLanguage, NotANumberAndInfinityAreRecognised)
{
    EXPECT_TRUE(IsNear(
        Evaluate("float Bits(uint top) { return uintBitsToFloat(top * uint(k.x)); }",
                 "vec4(isnan(vec2(Bits(0x7fc00000u), Bits(0x7f800000u))), isinf(Bits(0xff800000u)), isinf(k.x))"),
        {1, 0, 1, 0}));
}

TEST_F(ShaderLanguage, LoopsOverloadsAndMatrices)
{
    EXPECT_TRUE(IsNear(Evaluate(R"(
        float Twice(float x) { return 2.0 * x; }
        vec2 Twice(vec2 x) { return 2.0 * x.yx; }
        float Sum()
        {
            float squares[4];
            for (int i = 0; i < 4; ++i) squares[i] = k[i] * k[i];
            float sum = 0.0;
            for (int i = 0; i < 9; ++i)
            {
                if (i == int(k.w)) break;
                switch (i) { case 1: sum += 100.0; break; default: sum += squares[i]; }
            }
            return sum;
        })",
                                "vec4(Sum(), Twice(k.z), Twice(k.xy).x, (inverse(mat2(k)) * k.xy).x)"),
                       {126, 6, 4, 1}));
}

TEST_F(ShaderLanguage, TexturesAreFetchedGatheredAndMeasured)
{
    const auto texture = Make<Texture2D>(TextureFormat::R32F, 4U, 2U);
    for (std::uint32_t i = 0; i < 8; ++i)
        texture->SetTexel({static_cast<float>(i), 0, 0, 0}, i % 4, i / 4);
    const auto look = MakeEffect("sampler2D map;", R"(vec4(texelFetch(map, ivec2(2, 1), 0).r, textureSize(map, 0).x,
        dot(textureGather(map, vec2(0.5)), vec4(1000, 100, 10, 1)), textureOffset(map, vec2(0.125, 0.25), ivec2(3, 0)).r))")
                          ->CreateInstance();
    look->SetTexture("map", texture);
    EXPECT_TRUE(IsNear(Probe(*MakePane(look)), {6, 4, 5621, 3}, 0.01f));
}

TEST_F(ShaderLanguage, FlatVaryingsComeFromTheFirstVertexAndItsIndexIncludesTheRangesStart)
{
    const Visual triangle(Make<Geometry>(GeometryOptions{.vertices = {}, .range = DrawRange{6, 3}, .bound = Bound()}),
                          Compile(R"(
        vertex V
        {
            flat out int index;
            void main()
            {
                index = gl_VertexIndex;
                gl_Position = vec4(index == 7 ? 3 : -1, index == 8 ? 3 : -1, 0.5, 1);
            }
        }
        pixel P { flat in int index; out vec4 color; void main() { color = vec4(index, gl_FrontFacing, gl_FragCoord.z, 0); } }
        technique T { pass { vertex = V; pixel = P; } })")
                              ->CreateInstance());
    EXPECT_TRUE(IsNear(Probe(triangle), {6, 1, 0.5f, 0}));
}

TEST_F(ShaderLanguage, FlatVaryingsOfEveryWidthArriveBesideTheFacing)
{
    EXPECT_TRUE(IsNear(Probe(*MakePane(Compile(R"(
        vertex V
        {
            in vec2 p : POSITION;
            flat out uvec2 a;
            flat out vec3 b;
            flat out float c;
            void main() { a = uvec2(1, 2); b = vec3(3, 4, 5); c = 6.0; gl_Position = vec4(p, 0.5, 1); }
        }
        pixel P
        {
            flat in uvec2 a;
            flat in vec3 b;
            flat in float c;
            out vec4 color;
            void main() { color = vec4(a.x + 10u * a.y, dot(b, vec3(1, 10, 100)), c, gl_FrontFacing); }
        }
        technique T { pass { vertex = V; pixel = P; } })")
                                           ->CreateInstance())),
                       {21, 543, 6, 1}));
}

TEST_F(ShaderLanguage, APixelMayBeDiscardedOrGivenADepth)
{
    const auto target = Make<RenderTarget>(RenderTargetOptions{.width = 2, .colors = {}});
    renderer->Enable(target);
    renderer->Draw(*MakePane(Compile(R"(
        vertex V { in vec2 p : POSITION; void main() { gl_Position = vec4(p, 0.5, 1); } }
        pixel P { void main() { if (gl_FragCoord.x < 1.0) discard; gl_FragDepth = 0.25; } }
        technique T { pass { vertex = V; pixel = P; } })")
                                 ->CreateInstance()));
    renderer->Disable(target);
    const Texture2DPtr depth = renderer->Read(*target->GetDepthTexture());
    EXPECT_EQ(depth->GetTexel(0).x, 0.0f);
    EXPECT_EQ(depth->GetTexel(1).x, 0.25f);
}

TEST_F(ShaderLanguage, InterpolationIsInPerspectiveUnlessItIsToldNotToBe)
{
    // Halfway across the picture, between depths of 1 and 3.
    const Float4 found = Probe(*MakePane(Compile(R"(
        vertex V
        {
            in vec2 p : POSITION;
            out float a;
            noperspective out float b;
            void main() { a = p.x; b = p.x; gl_Position = vec4(p, 0.5, 1) * (2.0 + p.x); }
        }
        pixel P { in float a; noperspective in float b; out vec4 color; void main() { color = vec4(a, b, gl_FragCoord.w, 0); } }
        technique T { pass { vertex = V; pixel = P; } })")
                                             ->CreateInstance()));
    EXPECT_TRUE(IsNear(found, {-0.5f, 0, 2.0f / 3, 0}));
}
} // namespace
} // namespace wm::test
