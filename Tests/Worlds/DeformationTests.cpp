#include "WorldSupport.h"
#include <Wildmere/Fx/Compiler/Compiler.h>

namespace wm::test
{
namespace
{
/// A bar from x = 0 to 1 and 0.2 across. Its far half follows the second joint, which is at x = 0.5. A morph moves its
/// end out by 0.4.
struct Bar
{
    explicit Bar(Node& parent, const VisualEffectInstancePtr& effect = VertexColor3Effect::CreateInstance())
        : figure(Hang(parent, Make<Node>()))
    {
        const VertexFormat format{{VertexSemantic::Position, AttributeType::Float32x3},
                                  {VertexSemantic::Normal, AttributeType::Float32x3},
                                  {VertexSemantic::Color0, AttributeType::Unorm8x4},
                                  {VertexSemantic::Joints0, AttributeType::UInt8x4},
                                  {VertexSemantic::Weights0, AttributeType::Float32x4}};
        buffer = Make<VertexBuffer>(format, 8U);
        VertexBufferAccessor vertices(*buffer);
        MorphTarget longer{"Longer", std::vector<Float3>(8)};
        for (std::size_t i = 0; i < 8; ++i)
        {
            vertices.SetPosition(i, {std::array{0.0f, 0.5f, 0.5f, 1.0f}[i / 2], i % 2 == 0 ? 0.1f : -0.1f, 0});
            vertices.SetNormal(i, {0, 0, 1});
            vertices.SetColor(i, gRedShade);
            vertices.Set(VertexSemantic::Joints0, i, {i < 4 ? 0.0f : 1.0f, 0, 0, 0});
            vertices.Set(VertexSemantic::Weights0, i, {1, 0, 0, 0});
            longer.positions[i].x = i < 6 ? 0 : 0.4f;
        }
        mesh = Hang(
            *figure,
            Make<TriMesh>(buffer, Make<IndexBuffer>(std::vector<std::uint16_t>{0, 1, 2, 2, 1, 3, 4, 5, 6, 6, 5, 7})),
            {}, "Bar");
        mesh->SetEffectInstance(effect);
        const std::vector<SpatialPtr> joints{base, tip};
        mesh->AttachController(Make<SkinController>(Make<Skin>(*mesh, joints), joints));
        morphs = Make<MorphController>(Make<MorphTargets>(8U, std::vector{longer}));
        mesh->AttachController(morphs);
    }

    NodePtr figure;
    NodePtr base = Hang(*figure, Make<Node>(), {}, "Base");
    NodePtr tip = Hang(*base, Make<Node>(), {0.5f, 0, 0}, "Tip");
    VertexBufferPtr buffer;
    VisualPtr mesh;
    std::shared_ptr<MorphController> morphs;
};

class Deformation : public PipelineTest
{
protected:
    bool IsDrawnAt(float x, float y) { return At(*Render(), {x, y, 0}).x > 0.5f; }
    std::optional<PickRecord> PickAt(float x, float y)
    {
        return Picker().Pick(*scene, PickProbe::FromRay({x, y, 5}, {0, 0, -1}));
    }
};

TEST_F(Deformation, Pitfall29MorphsComeBeforeTheSkinForPicturesAndPicks)
{
    const Bar bar(*scene);
    EXPECT_TRUE(IsDrawnAt(0.9f, 0));
    EXPECT_TRUE(PickAt(0.9f, 0));
    bar.morphs->SetWeight("Longer", 1);
    bar.tip->SetRotate(AboutZ(gPi / 2));
    EXPECT_TRUE(IsDrawnAt(0.5f, 0.85f));
    EXPECT_FALSE(IsDrawnAt(0.5f, 0.95f));
    EXPECT_FALSE(IsDrawnAt(0.9f, 0));
    EXPECT_TRUE(IsAt(PickAt(0.5f, 0.85f).value().point, {0.5f, 0.85f, 0}));
    EXPECT_FALSE(PickAt(0.5f, 0.95f));
    EXPECT_FALSE(PickAt(0.9f, 0));
}

TEST_F(Deformation, AMorphFindsItsVerticesInALateRangeWithoutIndices)
{
    const std::array<Float3, 6> places{{{}, {}, {}, {-1, -0.5f, 0}, {-0.5f, -0.5f, 0}, {-1, 0.5f, 0}}};
    const auto buffer = Make<VertexBuffer>(VertexFormat{{VertexSemantic::Position}}, std::as_bytes(std::span(places)));
    const VisualPtr mesh = Hang(*scene, Make<TriMesh>(buffer));
    mesh->SetDrawRange({3, 3});
    mesh->SetEffectInstance(DefaultEffect::CreateInstance());
    const Float3 right{1, 0, 0};
    const auto morphs = Make<MorphController>(
        Make<MorphTargets>(6U, std::vector<MorphTarget>{{"", {{}, {}, {}, right, right, right}}}));
    mesh->AttachController(morphs);
    morphs->GetWeights()[0] = 1;
    EXPECT_TRUE(IsDrawnAt(0.1f, -0.3f));
    EXPECT_FALSE(IsDrawnAt(-0.9f, -0.3f));
}

// The kept file holds version 1's layouts of poses, lights, shadows and surroundings. Once released, it never changes.
TEST_F(Deformation, AKeptLitEffectDrawsAsItsSourceDoesToday)
{
    const VisualEffectPtr kept = LoadEffect(GetSourceFolder() / "Tests/Worlds/Version1/Lit.wmfx");
    const auto recompiled = Make<VisualEffect>(fx::Recompile(kept->GetDescription().origin));
    const Bar bar(*scene);
    bar.figure->SetLocalTransform({{-0.5f, 0.3f, 0}, HQuaternion::FromAxisAngle({1, 0, 0}, -gPi / 2)});
    bar.morphs->SetWeight("Longer", 1);
    bar.tip->SetRotate(AboutZ(1));
    const VisualPtr ground = PutGround(5, nullptr);
    LookDown(1.2f);
    PutLight(LightType::Directional, {}, {0, -1, -1}, 1);
    PutLight(LightType::Spot, {1, 2, 0}, {-0.5f, -1, 0});
    const auto sky = [](const Float3& direction) { return Float3{0.2f, 0.2f + 0.1f * direction.x, 0.3f}; };
    pipeline.settings.environment = Make<Environment>(*renderer, *PaintPanorama(16, sky));
    pipeline.settings.occlusion.enabled = true;
    pipeline.settings.fog = {.density = 0.05f, .falloff = 0.5f};

    const auto shootWith = [&](const VisualEffectPtr& effect) {
        for (const VisualPtr& visual : {bar.mesh, ground})
            visual->SetEffectInstance(effect->CreateInstance());
        return Shoot();
    };
    for (const int lamps : {0, 9}) // few lights lie in a block, and many in a texture
    {
        for (int i = 0; i < lamps; ++i)
        {
            const LightPtr lamp = PutLight(LightType::Point, {0.25f * static_cast<float>(i - 4), 0.6f, 0}, {0, -1, 0});
            lamp->castsShadows = false;
            lamp->intensity = 0.1f;
            lamp->range = 1;
        }
        const Texture2DPtr expected = shootWith(recompiled);
        const Texture2DPtr found = shootWith(kept);
        EXPECT_LT(At(*found, {-0.25f, 0, -0.3f}).x, 0.8f * At(*found, {-0.25f, 0, 0.5f}).x) << "the bar's shadow";
        for (std::uint32_t i = 0; i < msSide * msSide; ++i)
            ASSERT_TRUE(
                IsNear(found->GetTexel(i % msSide, i / msSide), expected->GetTexel(i % msSide, i / msSide), 0.02f));
    }
}

TEST_F(Deformation, Pitfall28BoundsPicturesAndShadowsFollowInTheSameFrame)
{
    const APoint away(50, 0, 0);
    PutGround(100, MetallicRoughnessEffect::CreateInstance(gChalk));
    PutLight(LightType::Directional, {}, {0, -1, -1});
    for (const bool byMorph : {false, true})
    {
        const Bar bar(*scene,
                      MetallicRoughnessEffect::CreateInstance({.baseColor = gRedShade, .specular = {.strength = 0}}));
        bar.figure->SetLocalTransform({{0, 0.5f, 0}, HQuaternion::FromAxisAngle({1, 0, 0}, -gPi / 2)});
        LookDown(1.2f, away);
        EXPECT_GT(At(*Shoot(), {50.5f, 0, 0}).y, 0.6f);
        if (byMorph)
        {
            bar.mesh->DetachController(*bar.morphs);
            const auto carry = Make<MorphController>(
                Make<MorphTargets>(8U, std::vector<MorphTarget>{{"", std::vector<Float3>(8, {25, 0, 0})}}));
            carry->GetWeights()[0] = 2;
            bar.mesh->AttachController(carry);
        }
        else
            bar.base->SetTranslate(away);
        const Texture2DPtr picture = Shoot();
        EXPECT_TRUE(IsNear(At(*picture, {50.5f, 0, 0}), {std::sqrt(0.5f), 0, 0, 1}, 0.02f));
        EXPECT_LT(At(*picture, {50.5f, 0, -0.5f}).y, 0.1f);
        const Bound bound = bar.mesh->GetWorldBound();
        EXPECT_LT(bound.GetRadius(), 1);
        for (const Float3& position : bar.mesh->ComputePositions())
            EXPECT_LE(Length(bar.mesh->GetWorldTransform() * APoint(position) - bound.GetCenter()),
                      bound.GetRadius() + 1e-4f);
        scene->DetachChild(*bar.figure);
    }
}

TEST_F(Deformation, Pitfall19TheOutlineIsTheSameFarFromTheOrigin)
{
    const Bar bar(*scene);
    bar.figure->SetLocalTransform({{-0.75f, -0.5f, 0}, AboutZ(0.3f), {2, 2, 2}});
    bar.base->SetRotate(AboutZ(-0.1f));
    bar.tip->SetRotate(AboutZ(1));
    const Texture2DPtr atOrigin = Render();
    EXPECT_GT(CountCovered(*atOrigin), 600);
    const AVector far(100'000, -100'000, 100'000);
    bar.figure->SetTranslate(bar.figure->GetTranslate() + far);
    camera->SetPosition(camera->GetPosition() + far);
    EXPECT_TRUE(SamePicture(*Render(), *atOrigin));
}

TEST_F(Deformation, AnEffectThatIncludesOneFileGetsPosedNormals)
{
    const Bar bar(*scene, Compile(R"(
        #include "Deformation.glsl"
        object mat4 pvw : PVWMatrix;
        vertex Place
        {
            in vec3 position : POSITION;
            in vec3 normal : NORMAL;
            out vec3 way;
            void main() { way = normal; gl_Position = pvw * vec4(position, 1.0); }
        }
        pixel Paint { in vec3 way; out vec4 color; void main() { color = vec4(way, 1.0); } }
        #include "Techniques.fx")")
                              ->CreateInstance());
    bar.base->SetScale({0.5f, 1, 1});
    bar.tip->SetRotate(HQuaternion::FromAxisAngle({0, 1, 0}, gPi / 4));
    // Squeezing x makes the slope twice as steep.
    EXPECT_TRUE(IsNear(At(*Shoot(), {0.35f, 0, 0}), {2 / std::sqrt(5.0f), 0, 1 / std::sqrt(5.0f), 1}, 2e-3f));
}

TEST_F(Deformation, CharactersThatShareAMeshAreOneDrawInTheirOwnPoses)
{
    const Bar bar(*scene);
    for (int i = 0; i < 5; ++i)
    {
        const NodePtr clone = Hang(*scene, Clone(bar.figure), {-1, 0.3f * static_cast<float>(i) - 0.8f, 0});
        clone->GetObjectByName<Node>("Tip")->SetRotate(AboutZ(0.2f * static_cast<float>(i)));
        clone->GetObjectByName<Visual>("Bar")->GetController<MorphController>()->GetWeights()[0] =
            static_cast<float>(i % 3) / 2;
    }
    const Texture2DPtr together = Render();
    EXPECT_EQ(renderer->GetStatistics().visuals, 6U);
    EXPECT_EQ(renderer->GetStatistics().drawCalls, 1U);

    // The same, baked on the CPU.
    const auto baked = Make<Node>();
    for (const Visual* visual : culler.GetVisibleSet().GetVisuals())
    {
        const VertexBufferPtr vertices = Clone(bar.buffer);
        for (std::size_t i = 0; const Float3& position : visual->ComputePositions())
            VertexBufferAccessor(*vertices).SetPosition(i++, position);
        Hang(*baked, Make<TriMesh>(vertices, visual->GetGeometry()->GetIndexBuffer()),
             visual->GetParent()->GetTranslate())
            ->SetEffectInstance(visual->GetEffectInstance());
    }
    scene = baked;
    EXPECT_TRUE(SamePicture(*Render(), *together));
}

TEST_F(Deformation, WhatAControllerAttachesIsPosedInThatUpdate)
{
    const auto store = Make<Node>();
    const Bar bar(*store);
    const auto player = Make<AnimationPlayer>();
    player->Play(Make<AnimationClip>("", std::vector{AnimationChannel::Rotate("Tip", {{0, AboutZ(gPi / 2)}})}));
    bar.figure->AttachController(player);
    const auto bystander = Make<TransformController>();
    bar.mesh->AttachController(bystander);
    int calls = 0;
    scene->AttachController(Make<Hook>([&] {
        ++calls;
        scene->AttachChild(bar.figure);
    }));
    scene->Update(0);
    EXPECT_EQ(calls, 1);
    EXPECT_TRUE(PickAt(0.5f, 0.45f));
    bar.mesh->DetachController(*bystander);
    EXPECT_TRUE(PickAt(0.5f, 0.45f));
}

TEST_F(Deformation, WeightsWithTooFewComponentsAreNamed)
{
    const VertexFormat format{{VertexSemantic::Position, AttributeType::Float32x3},
                              {VertexSemantic::Joints0, AttributeType::UInt8x4},
                              {VertexSemantic::Weights0, AttributeType::Float32x2}};
    Hang(*scene, Make<Polypoint>(Make<VertexBuffer>(format, 1U)), {}, "Dot")
        ->AttachController(Make<SkinController>(Make<Skin>(std::vector<HMatrix>(1)), std::vector<SpatialPtr>(1)));
    EXPECT_TRUE(ThrowsError([&] { scene->Update(); }, {"'Dot'", "WEIGHTS0", "2 components"}));
}

TEST_F(Deformation, WeightsAreSharesAndAJointOutOfRangeIsNamed)
{
    const Bar bar(*scene);
    bar.tip->SetTranslate({0.5f, 0.8f, 0});
    VertexBufferAccessor vertices(*bar.buffer);
    for (std::size_t i = 0; i < 8; ++i)
    {
        vertices.Set(VertexSemantic::Joints0, i, {1, 0, 200, 0});
        vertices.Set(VertexSemantic::Weights0, i, i < 4 ? Float4() : Float4{3, 3, 0, 0});
    }
    EXPECT_TRUE(IsDrawnAt(0.25f, 0));
    EXPECT_TRUE(IsDrawnAt(0.75f, 0.4f));
    EXPECT_TRUE(PickAt(0.25f, 0) && PickAt(0.75f, 0.4f));
    vertices.Set(VertexSemantic::Weights0, 6, {1, 0, 1, 0});
    EXPECT_TRUE(ThrowsError([&] { scene->Update(); }, {"vertex 6", "'Bar'", "joint 200"}));
}
} // namespace
} // namespace wm::test
