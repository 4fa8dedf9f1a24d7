#include "Support/RenderTest.h"

#include <Wildmere/Fx/Compiler/Compiler.h>
#include <Wildmere/Graphics/Effects/VisualEffectInstance.h>
#include <Wildmere/Graphics/SceneGraph/StandardMesh.h>

#include <numbers>

namespace wm::test
{
namespace
{
/// The shaders compare their constants with values worked out by hand.
class FxValues : public RenderTest
{
protected:
    /// Draws a square that is red where `condition` holds in the vertex stage, and green where it does in the pixel
    /// stage. A crowded effect leaves no attribute and no varying for its object constants.
    void Prepare(std::string_view declarations, std::string_view condition, bool crowded)
    {
        std::string inputs;
        std::string sum = "0.0";
        for (int i = 0; crowded && i < 11; ++i)
        {
            inputs += Format("in float i{} : CUSTOM = 0.0;", i);
            sum += Format(" + i{}", i);
        }
        const std::string source = Format(R"(
            object mat4 pvw : PVWMatrix;
            {0}
            bool Near(vec4 a, vec4 b) {{ return distance(a, b) < 1e-4; }}
            float Verdict() {{ return float({1}); }}
            vertex V
            {{
                in vec4 position : POSITION; {2} out float v[{3}];
                void main() {{ v[0] = Verdict() + {4}; gl_Position = pvw * vec4(position.xyz, 1); }}
            }}
            pixel P {{ in float v[{3}]; out vec4 color; void main() {{ color = vec4(v[0], Verdict(), 0, 1); }} }}
            technique T {{ pass {{ vertex = V; pixel = P; cull = none; }} }})",
                                          declarations, condition, inputs, crowded ? 14 : 1, sum);
        instance = Make<VisualEffect>(fx::CompileText(source, "Values.fx"))->CreateInstance();
        square->SetEffectInstance(instance);
    }

    testing::AssertionResult HoldsInBothStages()
    {
        return PixelIs(*Render(), msSide / 2, msSide / 2, {255, 255, 0, 255});
    }

    void SetUp() override { scene->AttachChild(square); }

    TriMeshPtr square = StandardMesh::Rectangle({1.0f, 1.0f});
    VisualEffectInstancePtr instance;
};

TEST_F(FxValues, AnUnusedConstantMayLieBetweenAStructAndTheNext)
{
    Prepare(R"(
        struct Pair { vec4 a; vec4 b; };
        material Pair one = Pair(vec4(1), vec4(2)); material float unread; material float three = 3.0;
        view Pair two[2]; view vec2 unseen; view vec2 four = vec2(4);)",
            "one.b.x == 2.0 && three == 3.0 && two[1].a.x == 0.0 && four.y == 4.0", false);
    EXPECT_TRUE(HoldsInBothStages());
}

TEST_F(FxValues, EveryKindOfConstantArrivesInEveryGroup)
{
    constexpr std::string_view declarations = R"(
        struct Loose {{ float a; vec2 b; int c[2]; mat2x3 d; bool e; }};
        struct Snug {{ vec3 a; uint b; ivec2 c; }};
        const Loose loose = Loose(1.0, vec2(2, 3), int[](-4, 5), mat2x3(6, 7, 8, 9, 10, 11), true);
        const Snug snug = Snug(vec3(1, 2, 3), 0x7FC00001u, ivec2(0, -1));
        struct Flags {{ vec2 a; bvec2 b; }};
        {0} float a = 0.5;
        {0} Loose b = loose;
        {0} Snug c[2] = Snug[](Snug(vec3(0), 0u, ivec2(1)), snug);
        {0} mat3 d = mat3(1, 2, 3, 4, 5, 6, 7, 8, 9);
        {0} ivec2 e[] = ivec2[](ivec2(1, -2), ivec2(3, 4));
        {0} Loose f[] = Loose[](loose, loose, loose);
        {0} vec4 g[];
        {0} Flags h = Flags(vec2(1), bvec2(false, true));)";
    constexpr std::string_view condition =
        "a == 0.5 && b == loose && c[1] == snug && d[2] == vec3(7, 8, 9) && e[1] == ivec2(3, 4) && f[2] == loose && "
        "f.length() == 3 && e[2] == ivec2(0) && e[g.length() - 1] == ivec2(0) && g.length() == 0 && g[0] == vec4(0) && "
        "h == Flags(vec2(1), bvec2(false, true))";
    for (const std::string_view group : {"view", "material", "object"})
        for (const bool crowded : {false, true})
        {
            Prepare(Format(declarations, group), condition, crowded);
            EXPECT_TRUE(HoldsInBothStages()) << group << crowded;
            instance->SetConstant("a", 0.25f);
            EXPECT_TRUE(PixelIs(*Render(), msSide / 2, msSide / 2, gBlack)) << group << crowded;
        }
}

TEST_F(FxValues, DerivedConstantsOfAMirroredObject)
{
    // The world matrix has the columns (0, -2, 0), (-4, 0, 0) and (0, 0, 0.5). The eye is at (0, 0, 5).
    square->SetScale({-2.0f, 4.0f, 0.5f});
    square->SetRotate(HQuaternion::FromAxisAngle({0.0f, 0.0f, 1.0f}, std::numbers::pi_v<float> / 2));
    square->SetTranslate({0.25f, 0.5f, 1.0f});
    constexpr std::string_view declarations = R"(
        object mat4 world : WMatrix; object mat4 toView : VWMatrix; object mat3 normals : NormalMatrix;
        object vec4 eye : CameraModelPosition; object vec3 ahead : CameraModelDVector;
        option float expectedY = 0.0625;)";
    constexpr std::string_view condition =
        "Near(world * vec4(1, 2, 4, 1), vec4(-7.75, -1.5, 3, 1)) && "
        "Near(toView * vec4(1, 2, 4, 1), vec4(-7.75, -1.5, -2, 1)) && "
        "Near(vec4(normals * vec3(1, 2, 4), 0), vec4(-0.5, -0.5, 8, 0)) && "
        "Near(eye, vec4(0.25, expectedY, 8, 1)) && Near(vec4(ahead, 0), vec4(0, 0, -1, 0))";
    for (const bool crowded : {false, true})
    {
        Prepare(declarations, condition, crowded);
        EXPECT_TRUE(HoldsInBothStages()) << crowded;
        instance->SetConstant("eye", Float4{0.25f, 3.0f, 8.0f, 1.0f});
        instance->SetOption("expectedY", 3.0);
        EXPECT_TRUE(HoldsInBothStages()) << crowded;
    }
}

TEST_F(FxValues, LinearDepthIsInMetres)
{
    camera->SetPerspective(1.0f, 1.0f, 0.5f, 50.0f);
    Prepare("", "abs(LinearDepth(pvw[3].z / pvw[3].w) - 5.0) < 1e-3", false);
    EXPECT_TRUE(HoldsInBothStages());
}
} // namespace
} // namespace wm::test
