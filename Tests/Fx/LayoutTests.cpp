#include "FxSupport.h"

namespace wm::test
{
namespace
{
using Offsets = std::vector<std::uint32_t>;
constexpr fx::Scalar gFloat = fx::Scalar::Float;

Offsets GetOffsets(const auto& items)
{
    Offsets offsets;
    for (const auto& item : items)
        offsets.push_back(item.offset);
    return offsets;
}

std::string VertexOf(std::string_view expression, std::string_view variables = "")
{
    return Format("{} void main() {{ gl_Position = vec4({}); }}", variables, expression);
}

TEST(FxLayout, BlocksFollowStd140)
{
    const auto effect = CompileParts({.shared = R"(
        material float a; material vec3 b; material bool c; view int d; material mat3 e; view vec4 f[];
        material float g[2]; material vec2 h;)",
                                      .pixel = PixelOf("a + b.x + float(c) + d + e[1].x + f[0].x + g[1] + h.y")});
    EXPECT_EQ(GetOffsets(effect.constants), (Offsets{0, 4, 7, 0, 8, 2, 20, 28}));
    EXPECT_EQ(effect.viewSlots, 1U);
    EXPECT_EQ(effect.materialSlots, 8U);
    EXPECT_EQ(effect.constants[4].fields, (std::vector<fx::Field>{{gFloat, 3, 3, 0}}));
    EXPECT_EQ(GetOffsets(effect.constants[6].fields), (Offsets{0, 4}));
    EXPECT_TRUE(Contains(effect.programs[0].pixel.hlsl, "wm_material_c : packoffset(c1.w)"));
}

TEST(FxLayout, StructsAreFlattened)
{
    // Direct3D would pack Inner and Outer in another way than std140 does.
    const auto effect = CompileParts({.shared = R"(
        struct Inner { float a; vec2 b; };
        struct Outer { Inner inner[2]; uint c; mat2x3 d; bool e; };
        material Outer x; object Outer y; view Outer z[];)",
                                      .pixel = PixelOf("x.inner[1].b, y.d[1].z, z[0].e")});
    EXPECT_EQ(GetOffsets(effect.constants[0].fields), (Offsets{0, 2, 4, 6, 8, 12, 20}));
    EXPECT_EQ(GetOffsets(effect.constants[1].fields), (Offsets{0, 1, 3, 4, 6, 8, 15}));
    EXPECT_EQ(effect.constants[1].fields[5], (fx::Field{gFloat, 3, 2, 8}));
    EXPECT_EQ(effect.constants[1].defaultValue.size(), 14U);
    EXPECT_EQ(effect.constants[2].fields, effect.constants[1].fields);
    EXPECT_EQ(effect.constants[2].elementSlots, 4U);
}

TEST(FxLayout, AStructIsReadInPlaceUnlessItIsChosenWhole)
{
    const auto isInPlace = [](std::string_view expression) {
        const auto effect = CompileParts(
            {.shared = "struct S { vec4 a; }; material S s[2]; material int i;", .pixel = PixelOf(expression)});
        return Contains(effect.programs[0].pixel.glsl, "wm_material.s[wm_material.i].a");
    };
    EXPECT_TRUE(isInPlace("i > 0 ? s[i].a : s[0].a"));
    EXPECT_FALSE(isInPlace("s[i].a + (i > 0 ? S(vec4(1)) : (s[0])).a"));
}

TEST(FxLayout, ObjectConstantsShareSlots)
{
    const auto program = CompileParts({.shared = "object float a; object vec3 b; object vec4 unused; object vec2 c; "
                                                 "object int d[];",
                                       .vertex = VertexOf("a + b.x + c.x + d[0]")})
                             .programs[0];
    EXPECT_EQ(program.objectConstants, (std::vector<fx::ObjectPlace>{{0, 15}, {1, 12}, {3, 16}, {4, 18}}));
    EXPECT_EQ(program.attributeSlots, (std::vector{gFloat, gFloat, gFloat, gFloat, fx::Scalar::UInt}));
    EXPECT_EQ(program.recordSlots, 5U);
    EXPECT_EQ(program.fullRecordSlots, 5U);
    EXPECT_FALSE(Contains(program.vertex.glsl, "flat"));
}

TEST(FxLayout, DerivedConstantsLieBeyondTheRecord)
{
    const auto program = CompileParts({.shared = "object mat4 a : PVWMatrix; object vec3 b : CameraModelPosition; "
                                                 "object mat3 c : NormalMatrix; object vec4 d : Other;",
                                       .vertex = VertexOf("a * d + b.x"),
                                       .pixel = PixelOf("c[2], 1")})
                             .programs[0];
    EXPECT_EQ(program.objectConstants, (std::vector<fx::ObjectPlace>{{0, 20, 1}, {1, 36, 2}, {2, 40, 4}, {3, 12, 0}}));
    EXPECT_EQ(program.recordSlots, 4U);
    EXPECT_EQ(program.fullRecordSlots, 13U);
    EXPECT_TRUE(Contains(program.vertex.glsl, "layout(location = 4) in uint wm_record;"));
    EXPECT_TRUE(Contains(program.pixel.glsl, "layout(location = 2) flat in vec3"));
    EXPECT_FALSE(Contains(program.pixel.glsl, "wm_data"));
}

TEST(FxLayout, OnlyObjectConstantsAreDerived)
{
    const auto effect = CompileParts({.shared = "material mat4 a : PVWMatrix;", .vertex = VertexOf("a[0]")});
    EXPECT_TRUE(effect.programs[0].objectConstants.empty());
    EXPECT_EQ(effect.constants[0].semantic, "PVWMatrix");
}

TEST(FxLayout, WhatTheAttributesCannotHoldIsInTheDataBuffer)
{
    const auto program =
        CompileParts({.shared = "object mat4 a; object vec4 b; object vec4 c;",
                      .vertex = VertexOf("a * b + c" + Repeat(" + i{0}", 11), Repeat("in float i{0} : CUSTOM;", 11))})
            .programs[0];
    EXPECT_EQ(program.attributeSlots.size(), 4U);
    EXPECT_EQ(GetOffsets(program.objectConstants), (Offsets{20, 12, 36}));
    EXPECT_EQ(program.recordSlots, 10U);
    EXPECT_TRUE(Contains(program.vertex.glsl, "layout(location = 15) in uint wm_record;"));
    EXPECT_TRUE(Contains(program.vertex.glsl, "c = uintBitsToFloat(wm_data.slots[wm_record + 9u]);"));
}

TEST(FxLayout, ThePixelStageReadsTheRecordWhenVaryingsRunOut)
{
    const auto withVaryings = [](int count) {
        return EffectParts{.shared = "object vec4 a, b;",
                           .vertex = VertexOf("0", Format("out vec4 v[{}];", count)),
                           .pixel = Format("in vec4 v[{}];", count) + PixelOf("a + b + v[0]")};
    };
    const fx::Program roomy = CompileParts(withVaryings(13)).programs[0];
    EXPECT_EQ(roomy.recordSlots, 5U);
    EXPECT_FALSE(Contains(roomy.pixel.glsl, "wm_data"));

    const fx::Program full = CompileParts(withVaryings(14)).programs[0];
    EXPECT_EQ(full.recordSlots, 6U);
    EXPECT_TRUE(Contains(full.pixel.glsl, "b = uintBitsToFloat(wm_data.slots[wm_flatRecord + 4u]);"));
    EXPECT_TRUE(FailsAt(withVaryings(15), 4, "at most 14 vectors"));
    EXPECT_TRUE(FailsAt(withVaryings(16), 3, "more than 15 vectors"));
}

TEST(FxLayout, Limits)
{
    const auto withSamplers = [](int count) {
        return EffectParts{.shared = Repeat("sampler2D s{0};", count),
                           .pixel = PixelOf("0" + Repeat(" + texture(s{0}, vec2(0))", count))};
    };
    EXPECT_EQ(CompileParts(withSamplers(16)).programs[0].samplers.size(), 16U);
    EXPECT_TRUE(FailsAt(withSamplers(17), 1, "uses 17 samplers"));
    EXPECT_TRUE(FailsAt({.vertex = VertexOf("0" + Repeat(" + i{0}", 13), Repeat("in float i{0} : CUSTOM;", 13))}, 2,
                        "'i12' is one vertex input too many"));
    EXPECT_TRUE(FailsAt({.pixel = "out vec4 a[8]; out vec4 b; void main() {}"}, 3, "more than 8 outputs"));
    EXPECT_EQ(CompileParts({"material vec4 a[1024];"}).materialSlots, 1024U);
    EXPECT_TRUE(FailsAt({"material vec4 a[1024];\nmaterial float b;"}, 2, "1025 slots"));
    EXPECT_TRUE(FailsAt({"object float a[100000][100000];"}, 1, "'a' is larger than"));
}
} // namespace
} // namespace wm::test
