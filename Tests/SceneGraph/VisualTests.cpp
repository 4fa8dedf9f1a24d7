#include "SceneChecks.h"

#include <Wildmere/Graphics.h>

namespace wm::test
{
namespace
{
/// Vertex i is at x = i.
VertexBufferPtr MakeRow(std::size_t count)
{
    auto vertices = Make<VertexBuffer>(VertexFormat{{VertexSemantic::Position, AttributeType::Float32x3}}, count);
    for (std::size_t i = 0; i < count; ++i)
        VertexBufferAccessor(*vertices).SetPosition(i, {static_cast<float>(i), 0, 0});
    return vertices;
}

using Corners = std::array<std::uint32_t, 3>;

TEST(Geometry, CountsAndListsEachPrimitive)
{
    const VertexBufferPtr row = MakeRow(7);
    EXPECT_EQ(TriMesh(row).GetGeometry()->GetTriangleCount(), 2U);
    EXPECT_EQ(TriStrip(row).GetGeometry()->GetTriangleCount(), 5U);
    EXPECT_EQ(TriStrip(row).GetGeometry()->GetTriangle(1), (Corners{1, 3, 2}));
    EXPECT_EQ(TriFan(row).GetGeometry()->GetTriangle(2), (Corners{3, 4, 0}));
    EXPECT_EQ(Polysegment(row).GetGeometry()->GetPrimitiveCount(), 6U);
    EXPECT_EQ(Polysegment(row, Polysegment::Joining::Pairs).GetGeometry()->GetPrimitiveCount(), 3U);
    EXPECT_EQ(Polypoint(row).GetGeometry()->GetPrimitiveCount(), 7U);
    EXPECT_EQ(Polypoint(row).GetGeometry()->GetTriangleCount(), 0U);
}

TEST(Geometry, IsBoundedByTheVerticesThatItDraws)
{
    const auto indices = Make<IndexBuffer>(std::array<std::uint16_t, 6>{0, 1, 2, 4, 8, 6});
    const Geometry part({.vertices = {MakeRow(100)}, .indices = indices, .range = DrawRange{3, 3}});
    EXPECT_EQ(part.GetBound(), Bound({6, 0, 0}, 2.0f));
}

TEST(Geometry, WhatIsBeyondItsBuffersIsRefused)
{
    const auto indices = Make<IndexBuffer>(std::array<std::uint16_t, 3>{0, 1, 9});
    EXPECT_TRUE(ThrowsError([&] { TriMesh(MakeRow(3), indices); }, {"index 2 is 9", "3 vertices"}));
    Polypoint points(MakeRow(3));
    EXPECT_TRUE(ThrowsError([&] { points.SetDrawRange({2, 2}); }, {"beyond the 3 vertices"}));
    EXPECT_TRUE(ThrowsError([&] { points.SetDrawRange({2, UINT32_MAX}); }, {"beyond"}));
    EXPECT_EQ(points.GetGeometry()->GetDrawRange(), (DrawRange{0, 3}));
}

TEST(Visual, ARangeOrBoundOfItsOwnLeavesItsClonesAlone)
{
    const auto node = Make<Node>();
    const auto line = Make<Polysegment>(MakeRow(5));
    const auto copy = Clone(line);
    node->AttachChild(copy);
    EXPECT_EQ(copy->GetGeometry(), line->GetGeometry());
    node->Update();
    copy->SetDrawRange({0, 2});
    copy->SetModelBound(Bound({0, 9, 0}, 1.0f));
    node->Update();
    EXPECT_EQ(node->GetWorldBound(), Bound({0, 9, 0}, 1.0f));
    EXPECT_EQ(line->GetGeometry()->GetDrawRange().count, 5U);
    EXPECT_EQ(line->GetModelBound(), Bound({2, 0, 0}, 2.0f));

    VertexBufferAccessor(*line->GetGeometry()->GetVertexBuffers()[0]).SetPosition(1, {6, 0, 0});
    copy->UpdateModelBound();
    EXPECT_EQ(copy->GetModelBound(), Bound({3, 0, 0}, 3.0f));
    copy->SetDrawRange({2, 3});
    EXPECT_EQ(copy->GetModelBound(), Bound({3, 0, 0}, 1.0f));
}

TEST(RoundTrip, EverySceneClassKeepsEverySetting)
{
    const auto camera = Make<Camera>();
    camera->SetFrustum({Frustum::Projection::Orthographic, 1, 3, -2, -1, -2, 8});
    camera->LookAt({1, 2, 3}, {});
    camera->SetPreViewMatrix(HMatrix::Scale({1, -1, 1}));
    camera->SetPostProjectionMatrix(HMatrix::Scale({-1, 1, 1}));
    const auto light = Make<Light>(LightType::Spot);
    light->color = light->ambient = light->specular = light->attenuation = {0.1f, 0.2f, 0.3f};
    light->intensity = light->range = light->innerAngle = light->outerAngle = light->spotExponent = 0.4f;

    const auto scene = Make<Node>();
    const VertexBufferPtr row = MakeRow(6);
    for (const SpatialPtr& child : std::initializer_list<SpatialPtr>{
             Make<CameraNode>(camera), Make<LightNode>(light), Make<TriMesh>(row), Make<TriStrip>(row),
             Make<TriFan>(row), Make<Polysegment>(row), Make<Polypoint>(row), MakeBall({1, 2, 3})})
        scene->AttachChild(child);
    const auto mesh = std::static_pointer_cast<Visual>(scene->GetChildren()[2]);
    mesh->SetName("Mesh");
    mesh->SetCulling(CullingMode::Shown);
    mesh->SetLocalTransform(Transform(HMatrix::FromRows({1, 1, 0, 4}, {0, 1, 0, 5}, {0, 0, 1, 6}, {})));
    mesh->SetDrawRange({3, 3});
    mesh->SetEffectInstance(MetallicRoughnessEffect::CreateInstance({.roughness = 0.25f, .doubleSided = true}));
    mesh->SetConstant("baseColor", Float4{1, 0, 1, 1});

    const NodePtr copy = Clone(scene, CloneDepth::Everything);
    ASSERT_EQ(copy->GetChildren().size(), scene->GetChildren().size());
    for (std::size_t i = 0; i < scene->GetChildren().size(); ++i)
    {
        const Spatial& before = *scene->GetChildren()[i];
        const Spatial& after = *copy->GetChildren()[i];
        EXPECT_EQ(after.GetType().name, before.GetType().name);
        EXPECT_EQ(after.GetLocalTransform().GetMatrix(), before.GetLocalTransform().GetMatrix());
        EXPECT_EQ(after.GetCulling(), before.GetCulling());
        EXPECT_EQ(after.GetWorldBound(), before.GetWorldBound());
    }
    EXPECT_EQ(std::static_pointer_cast<CameraNode>(copy->GetChildren()[0])->GetCamera()->GetProjectionViewMatrix(),
              camera->GetProjectionViewMatrix());
    const Light& lamp = *std::static_pointer_cast<LightNode>(copy->GetChildren()[1])->GetLight();
    const auto tie = [](const Light& l) {
        return std::tuple(l.type, l.color, l.ambient, l.specular, l.attenuation, l.intensity, l.range, l.innerAngle,
                          l.outerAngle, l.spotExponent);
    };
    EXPECT_NE(&lamp, light.get());
    EXPECT_TRUE(tie(lamp) == tie(*light));

    const auto loaded = copy->GetObjectByName<TriMesh>("Mesh");
    EXPECT_EQ(loaded->GetGeometry()->GetDrawRange(), (DrawRange{3, 3}));
    EXPECT_NE(loaded->GetGeometry()->GetVertexBuffers()[0], row);
    EXPECT_EQ(loaded->FindConstant("baseColor")->Get<Float4>(), (Float4{1, 0, 1, 1}));
    const VisualEffectInstance& instance = *loaded->GetEffectInstance();
    EXPECT_EQ(instance.GetConstant("roughness")->Get<float>(), 0.25f);
    EXPECT_EQ(instance.GetTechnique().name, mesh->GetEffectInstance()->GetTechnique().name);
    EXPECT_TRUE(instance.GetEffect()->GetDescription() == mesh->GetEffectInstance()->GetEffect()->GetDescription());
}

TEST(RoundTrip, ATransformKeepsItsForm)
{
    const Transform composed({1, 2, 3}, HQuaternion::FromAxisAngle({0, 1, 0}, 1.0f), {4, -5, 6});
    for (Transform saved : {composed, Transform(composed.GetMatrix())})
    {
        ByteWriter writer;
        writer(saved);
        Transform loaded;
        std::ignore = loaded.GetInverseMatrix();
        ByteReader(writer.GetBytes())(loaded);
        EXPECT_EQ(loaded.GetScale(), saved.GetScale());
        EXPECT_EQ(loaded.GetInverseMatrix(), saved.GetInverseMatrix());
    }
}

TEST(RoundTrip, AClonedInstanceSharesOnlyItsEffectAndWhatWasAttached)
{
    const VisualEffectInstancePtr original = MetallicRoughnessEffect::CreateInstance({.roughness = 0.25f});
    const VisualEffectInstancePtr copy = Clone(original);
    copy->GetConstant("roughness")->Set(0.75f);
    copy->GetConstant("wm_eye")->DisableUpdater();
    EXPECT_TRUE(original->GetConstant("wm_eye")->AllowUpdater());
    original->SetConstant("metallic", Make<ShaderFloat>(1.0f));
    EXPECT_EQ(Clone(original)->GetConstant("metallic"), original->GetConstant("metallic"));
    EXPECT_EQ(copy->GetEffect(), original->GetEffect());
    EXPECT_EQ(original->GetConstant("roughness")->Get<float>(), 0.25f);
}
} // namespace
} // namespace wm::test
