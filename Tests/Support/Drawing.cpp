#include "Support/Drawing.h"

#include <Wildmere/Fx/Compiler/Compiler.h>

namespace wm::test
{
VisualEffectPtr Compile(std::string_view text)
{
    return Make<VisualEffect>(fx::CompileText(text, "Sample.fx"));
}

VisualEffectPtr MakeEffect(std::string_view declarations, std::string_view color, std::string_view states)
{
    return Compile(Format(R"(
        object mat4 pvw : PVWMatrix;
        {}
        vertex Place
        {{
            in vec3 position : POSITION;
            in vec2 texCoord : TEXCOORD0 = vec2(0.0);
            out vec2 uv;
            out vec3 place;
            void main() {{ uv = texCoord; place = position; gl_Position = pvw * vec4(position, 1.0); }}
        }}
        pixel Fill {{ in vec2 uv; in vec3 place; out vec4 color; void main() {{ color = {}; }} }}
        technique Only {{ pass {{ vertex = Place; pixel = Fill; {} }} }})",
                          declarations, color, states));
}

VisualEffectInstancePtr MakeFlat(const Float4& shade, std::string_view states)
{
    VisualEffectInstancePtr flat = MakeEffect("object vec4 shade;", "shade", states)->CreateInstance();
    flat->SetConstant("shade", shade);
    return flat;
}

VisualEffectInstancePtr MakeTextured(TexturePtr texture)
{
    VisualEffectInstancePtr textured =
        MakeEffect("sampler2D map { filter = nearest; }", "texture(map, uv)")->CreateInstance();
    textured->SetTexture("map", std::move(texture));
    return textured;
}

VisualPtr MakePane(VisualEffectInstancePtr effect, const APoint& center, const Float2& half)
{
    VisualPtr pane = StandardMesh::Rectangle(half);
    pane->SetEffectInstance(std::move(effect));
    pane->SetTranslate(center);
    return pane;
}

NodePtr MakeWavingFlag()
{
    const VertexFormat format{{VertexSemantic::Position, AttributeType::Float32x3},
                              {VertexSemantic::Joints0, AttributeType::UInt8x4},
                              {VertexSemantic::Weights0, AttributeType::Float32x4}};
    const auto buffer = Make<VertexBuffer>(format, 4U);
    VertexBufferAccessor vertices(*buffer);
    for (std::size_t i = 0; i < 4; ++i)
    {
        vertices.SetPosition(i, {i % 2 == 0 ? -0.1f : 0.1f, i < 2 ? 0.0f : 0.2f, 0});
        vertices.Set(VertexSemantic::Joints0, i, {i < 2 ? 0.0f : 1.0f, 0, 0, 0});
        vertices.Set(VertexSemantic::Weights0, i, {1, 0, 0, 0});
    }
    const auto cloth = Make<TriMesh>(buffer, Make<IndexBuffer>(std::vector<std::uint16_t>{0, 1, 2, 2, 1, 3}));
    cloth->SetEffectInstance(MetallicRoughnessEffect::CreateInstance());
    auto flag = Make<Node>();
    const std::vector<SpatialPtr> joints{Make<Node>(), Make<Node>()};
    joints[1]->SetName("Top");
    for (const SpatialPtr& part : {joints[0], joints[1], SpatialPtr(cloth)})
        flag->AttachChild(part);
    cloth->AttachController(Make<SkinController>(Make<Skin>(*cloth, joints), joints));
    const auto player = Make<AnimationPlayer>();
    player->Play(Make<AnimationClip>("", std::vector{AnimationChannel::Translate("Top", {{0, {}}, {20, {1, 0, 0}}})}));
    flag->AttachController(player);
    return flag;
}

VertexBufferPtr MakePositions(std::initializer_list<Float3> positions, Usage usage)
{
    return Make<VertexBuffer>(VertexFormat{{VertexSemantic::Position, AttributeType::Float32x3}},
                              std::as_bytes(std::span(positions)), usage);
}

VisualPtr DrawingTest::Add(VisualPtr visual)
{
    scene->AttachChild(visual);
    return visual;
}

Float4 DrawingTest::Probe(const Visual& visual)
{
    const auto target = Make<RenderTarget>(RenderTargetOptions{.colors = {TextureFormat::RGBA32F}});
    renderer->Enable(target);
    renderer->Draw(visual);
    renderer->Disable(target);
    return renderer->Read(*target->GetColorTexture())->GetTexel(0, 0);
}

testing::AssertionResult IsNear(const Float4& found, const Float4& expected, float slack)
{
    if (Length(found - expected) <= slack)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << Format("({}, {}, {}, {}) is not ({}, {}, {}, {})", found.x, found.y, found.z,
                                                 found.w, expected.x, expected.y, expected.z, expected.w);
}
} // namespace wm::test
