#include "ImportSupport.h"

#include <Wildmere/Graphics/SceneGraph/CameraNode.h>
#include <Wildmere/Graphics/SceneGraph/LightNode.h>

namespace wm::test
{
namespace
{
const std::string gOneMesh = R"("meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}])";

class Gltf : public testing::Test
{
protected:
    [[nodiscard]] Imported Load(std::string_view members) const { return {file.ToGltf(members), "Model.gltf"}; }

    GltfWriter file;
};

TEST_F(Gltf, NodesKeepTheirNamesAndTransformsAndShareMeshes)
{
    file.AddTriangle();
    const Imported model = Load(R"(
        "scene":1, "scenes":[{"nodes":[3]}, {"name":"Stage","nodes":[0]}],
        "nodes":[{"name":"Parent","children":[1,2],"translation":[10,0,0],"rotation":[0,0,1,1],"scale":[2,3,1]},
                 {"name":"Plain","mesh":0},
                 {"name":"Sheared","mesh":0,"matrix":[1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,5,1]},
                 {"name":"Elsewhere","mesh":0}],
        "meshes":[{"name":"Shape","primitives":[{"attributes":{"POSITION":0},"material":0}]}],
        "materials":[{"name":"Paint"}])");
    ASSERT_EQ(model.visuals.size(), 2U);
    EXPECT_EQ(model.scene->GetName(), "Stage");
    EXPECT_TRUE(model.Warns({"only scene 1"}));
    EXPECT_EQ(model.scene->GetObjectByName<Visual>("Sheared")->GetParent()->GetName(), "Parent");
    EXPECT_TRUE(AreNear(model.GetTriangles()[0][2], Float3{7, 0, 0}));
    EXPECT_TRUE(AreNear(model.GetTriangles()[1][2], Float3{7, 2, 5}));
    EXPECT_EQ(model.visuals[0]->GetGeometry(), model.visuals[1]->GetGeometry());
    EXPECT_EQ(model.visuals[0]->GetGeometry()->GetName(), "Shape");
    EXPECT_EQ(model.visuals[0]->GetEffectInstance(), model.visuals[1]->GetEffectInstance());
    EXPECT_EQ(model.GetMaterial("Paint").GetConstant("metallic")->Get<float>(), 1.0f);
}

TEST_F(Gltf, AllSevenModesShareTheirVertices)
{
    file.Add("VEC3", {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0});
    std::string primitives;
    for (int mode = 0; mode < 7; ++mode)
        primitives += Format(R"({}{{"attributes":{{"POSITION":0,"NORMAL":0}},"mode":{}}})", mode > 0 ? "," : "", mode);
    const Imported model = Load(R"("meshes":[{"primitives":[)" + primitives + "]}]");

    using enum PrimitiveType;
    const std::array types{Points, Segments, SegmentStrip, SegmentStrip, Triangles, TriangleStrip, TriangleFan};
    const std::array counts{6U, 3U, 6U, 5U, 2U, 4U, 4U};
    for (std::size_t mode = 0; mode < 7; ++mode)
    {
        const Geometry& geometry = *model.visuals.at(mode)->GetGeometry();
        EXPECT_EQ(geometry.GetPrimitiveType(), types[mode]);
        EXPECT_EQ(geometry.GetPrimitiveCount(), counts[mode]);
        EXPECT_EQ(geometry.GetVertexBuffers().size(), 1U);
        EXPECT_EQ(geometry.GetVertexBuffers()[0], model.visuals[0]->GetGeometry()->GetVertexBuffers()[0]);
    }
}

TEST_F(Gltf, StripsAndFansWithoutNormalsGetFlatOnes)
{
    file.Add("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0});
    file.Add<std::uint8_t>("SCALAR", {0, 1, 3, 2});
    const Imported model = Load(R"("meshes":[{"primitives":[{"attributes":{"POSITION":0},"mode":5},
                                                            {"attributes":{"POSITION":0},"mode":6,"indices":1}]}])");
    EXPECT_DOUBLE_EQ(model.GetArea(), 2.0);
    for (std::size_t visual = 0; visual < 2; ++visual)
        EXPECT_EQ(model.GetCorners(VertexSemantic::Normal, visual), std::vector(6, Float4{0, 0, 1, 1}));
}

TEST_F(Gltf, IndicesOfEachWidthAndInterleavedAttributes)
{
    file.AddView<float>({9, 0, 0, 0, 0, 0, 2, 1, 0, 0, 0, 0, 2, 0, 1, 0, 0, 0, 2}, R"(,"byteStride":24)");
    file.AddAccessor(R"("bufferView":0,"byteOffset":4,"componentType":5126,"type":"VEC3","count":3)");
    file.AddAccessor(R"("bufferView":0,"byteOffset":16,"componentType":5126,"type":"VEC3","count":3)");
    for (const int indices : {file.Add<std::uint8_t>("SCALAR", {2, 0, 1}), file.Add<std::uint16_t>("SCALAR", {2, 0, 1}),
                              file.Add<std::uint32_t>("SCALAR", {2, 0, 1, 1})})
    {
        const Imported model = Load(Format(
            R"("meshes":[{{"primitives":[{{"attributes":{{"POSITION":0,"NORMAL":1}},"indices":{}}}]}}])", indices));
        EXPECT_EQ(model.GetTriangles(), (std::vector<Triangle>{{{{0, 1, 0}, {0, 0, 0}, {1, 0, 0}}}}));
        EXPECT_EQ(model.GetCorners(VertexSemantic::Normal), std::vector(3, Float4{0, 0, 1, 1}));
        EXPECT_EQ(model.visuals[0]->GetGeometry()->GetIndexBuffer()->GetIndexType(), IndexType::UInt16);
    }
}

TEST_F(Gltf, Pitfall12QuantisedAttributes)
{
    file.Add<std::int16_t>("VEC3", {-32768, -32767, 0, 32767, 0, 0, 0, 32767, 0}, R"(,"normalized":true)");
    file.Add<std::int8_t>("VEC3", {0, -127, 0, 0, -127, 0, 0, -127, 0}, R"(,"normalized":true)");
    file.Add<std::uint16_t>("VEC2", {300, 7, 0, 0, 0, 0});
    file.Add<std::uint8_t>("VEC3", {255, 51, 0, 0, 0, 0, 0, 0, 0}, R"(,"normalized":true)");
    const Imported model = Load(R"(
        "extensionsRequired":["KHR_mesh_quantization"], "nodes":[{"mesh":0,"scale":[2,2,2]}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0,"NORMAL":1,"TEXCOORD_0":2,"COLOR_0":3,"_HEAT":2}}]}])");
    EXPECT_EQ(model.GetTriangles(), (std::vector<Triangle>{{{{-2, -2, 0}, {2, 0, 0}, {0, 2, 0}}}}));
    EXPECT_EQ(model.GetCorners(VertexSemantic::Normal)[0], (Float4{0, -1, 0, 1}));
    EXPECT_EQ(model.GetCorners(VertexSemantic::TexCoord0)[0], (Float4{300, 7, 0, 1}));
    EXPECT_EQ(model.GetCorners(VertexSemantic::Color0)[0], (Float4{1, 0.2f, 0, 1}));
    EXPECT_TRUE(model.Warns({"_HEAT"}));
}

TEST_F(Gltf, InstancesAreVisualsThatShareGeometry)
{
    file.AddTriangle();
    file.Add("VEC3", {5, 0, 0, 0, 0, 0});
    file.Add<std::int16_t>("VEC4", {0, 0, 0, 32767, 0, 0, 32767, 0}, R"(,"normalized":true)");
    file.Add("VEC3", {1, 1, 1, 3, 1, 1});
    const Imported model = Load(gOneMesh + R"(,"nodes":[{"mesh":0,"translation":[0,0,1],
        "extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":1,"ROTATION":2,"SCALE":3}}}}])");
    ASSERT_EQ(model.visuals.size(), 2U);
    EXPECT_EQ(model.visuals[0]->GetGeometry(), model.visuals[1]->GetGeometry());
    EXPECT_TRUE(AreNear(model.GetTriangles()[0][1], Float3{6, 0, 1}));
    EXPECT_TRUE(AreNear(model.GetTriangles()[1][1], Float3{-3, 0, 1}));
}

TEST_F(Gltf, CamerasFollowTheirNodes)
{
    const Imported model = Load(R"(
        "nodes":[{"children":[1,2,3],"translation":[0,1,0]},
                 {"name":"Tripod","camera":0,"translation":[0,0,4],"rotation":[0,1,0,1]},
                 {"name":"Crane","camera":1}, {"camera":2}],
        "cameras":[{"name":"Wide","type":"perspective","perspective":{"yfov":1.25,"aspectRatio":2,"znear":0.5}},
                   {"type":"orthographic","orthographic":{"xmag":3,"ymag":2,"znear":0,"zfar":9}},
                   {"type":"perspective","perspective":{"yfov":1,"znear":5,"zfar":1}}])");
    const CameraPtr wide = model.scene->GetObjectByName<Camera>("Wide");
    ASSERT_EQ(wide, model.scene->GetObjectByName<CameraNode>("Tripod")->GetCamera());
    EXPECT_TRUE(AreNear(wide->GetPosition().ToFloat3(), Float3{0, 1, 4}));
    EXPECT_TRUE(AreNear(wide->GetDirection().ToFloat3(), Float3{-1, 0, 0}));
    EXPECT_FLOAT_EQ(wide->GetVerticalFov(), 1.25f);
    EXPECT_FLOAT_EQ(wide->GetAspect(), 2.0f);
    EXPECT_TRUE(std::isinf(wide->GetFrustum().farDistance));
    EXPECT_EQ(model.scene->GetObjectByName<CameraNode>("Crane")->GetCamera()->GetFrustum(),
              (Frustum{Frustum::Projection::Orthographic, -3, 3, -2, 2, 0, 9}));
    EXPECT_TRUE(model.scene->FindObjectByName<Camera>("camera2"));
    EXPECT_TRUE(model.Warns({"cameras[2]", "default lens"}));
}

TEST_F(Gltf, EachNodeGetsItsOwnLight)
{
    const Imported model = Load(R"(
        "nodes":[{"children":[1,2],"extensions":{"KHR_lights_punctual":{"light":1}}},
                 {"translation":[1,2,3],"rotation":[-1,0,0,1],"extensions":{"KHR_lights_punctual":{"light":0}}},
                 {"camera":0,"translation":[4,0,0],"extensions":{"KHR_lights_punctual":{"light":0}}}],
        "cameras":[{"type":"perspective","perspective":{"yfov":1,"znear":1}}],
        "extensions":{"KHR_lights_punctual":{"lights":[
            {"name":"Torch","type":"spot","color":[1,0.5,0],"intensity":40,"range":7,
             "spot":{"innerConeAngle":0.25,"outerConeAngle":0.5}},
            {"name":"Sun","type":"directional"}]}})");
    const std::vector<LightPtr> torches = model.scene->ListObjectsByName<Light>("Torch");
    ASSERT_EQ(torches.size(), 2U);
    const Light& torch = *torches[0];
    EXPECT_EQ(torch.type, LightType::Spot);
    EXPECT_EQ(torch.color, (Float3{1, 0.5f, 0}));
    EXPECT_EQ((Float4{torch.intensity, torch.range, torch.innerAngle, torch.outerAngle}), (Float4{40, 7, 0.25f, 0.5f}));
    EXPECT_TRUE(AreNear(torch.position.ToFloat3(), Float3{1, 2, 3}));
    EXPECT_TRUE(AreNear(torch.direction.ToFloat3(), Float3{0, -1, 0}));
    EXPECT_TRUE(AreNear(torches[1]->position.ToFloat3(), Float3{4, 0, 0}));
    EXPECT_EQ(model.scene->GetObjectByName<Light>("Sun")->intensity, 1.0f);
}

TEST_F(Gltf, Pitfall10ImagesByEachKindOfUri)
{
    const ScratchFolder folder;
    folder.Write("models/old wall.png", EncodePng(1, {gRed}));
    folder.Write("models/50%25.png", EncodePng(1, {gBlue}));
    folder.Write("models/cut.png", EncodePng(1, {gRed}).substr(0, 30));
    file.AddTriangle();
    file.Add("VEC2", {0, 0, 1, 0, 0, 1});
    const auto load = [&](std::string_view uri) {
        return Imported(folder.Write("models/Wall.gltf", file.ToGltf(Replaced(R"(
            "meshes":[{"primitives":[{"attributes":{"POSITION":0,"TEXCOORD_0":1},"material":0}]}],
            "materials":[{"name":"m","pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],
            "textures":[{"source":0}], "images":[{"uri":"URI"}])",
                                                                              "URI", uri))));
    };
    const auto getTexel = [&](std::string_view uri) {
        return GetPixel(*load(uri).GetMaterial("m").GetTexture("baseColorMap"), 0, 0);
    };
    EXPECT_EQ(getTexel("old%20wall.png"), gRed);
    EXPECT_EQ(getTexel("old wall.png"), gRed);
    EXPECT_EQ(getTexel("50%25.png"), gBlue);
    EXPECT_EQ(getTexel("data:image/png;base64," + EncodeBase64(EncodePng(1, {gGreen}))), gGreen);
    EXPECT_TRUE(load("old%20wall.png").report.warnings.empty());

    EXPECT_EQ(getTexel("maps/absent.png"), gWhite);
    EXPECT_TRUE(load("maps/absent.png").Warns({"Wall.gltf", "images[0]", "maps/absent.png"}));
    EXPECT_TRUE(load("cut.png").Warns({"stand-in", "cut.png"}));
    EXPECT_TRUE(load("other://wall.png").Warns({"not a local file"}));
}

TEST_F(Gltf, AnImageIsDecodedOnceForEachColourSpace)
{
    file.AddTriangle();
    file.AddBytes(EncodePng(2, {gRed, gGreen}));
    const Imported model = Load(R"(
        "meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0}]}],
        "materials":[{"name":"m","emissiveFactor":[1,0.5,0],
            "extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":4}},
            "pbrMetallicRoughness":{"baseColorTexture":{"index":0},"metallicRoughnessTexture":{"index":0}},
            "emissiveTexture":{"index":1},"occlusionTexture":{"index":1,"strength":0.5},"normalTexture":{"index":0}}],
        "textures":[{"source":0},{"source":0,"sampler":0}], "images":[{"bufferView":1}],
        "samplers":[{"magFilter":9728,"minFilter":9985,"wrapS":33071,"wrapT":33648}])");
    const VisualEffectInstance& material = model.GetMaterial("m");
    EXPECT_EQ(material.GetTexture("baseColorMap")->GetFormat(), TextureFormat::RGBA8Srgb);
    EXPECT_EQ(material.GetTexture("baseColorMap")->GetLevelCount(), 2U);
    EXPECT_EQ(material.GetTexture("emissiveMap"), material.GetTexture("baseColorMap"));
    EXPECT_EQ(material.GetTexture("normalMap")->GetFormat(), TextureFormat::RGBA8);
    EXPECT_EQ(material.GetTexture("occlusionMap"), material.GetTexture("normalMap"));
    EXPECT_EQ(material.GetTexture("metallicRoughnessMap"), material.GetTexture("normalMap"));
    EXPECT_EQ(material.GetSampler("emissiveMap"),
              (SamplerState{Filter::Nearest, Filter::Linear, MipFilter::Nearest, {Wrap::Clamp, Wrap::Mirror}}));
    EXPECT_EQ(material.GetConstant("emissive")->Get<Float3>(), (Float3{4, 2, 0}));
    EXPECT_EQ(material.GetConstant("occlusionStrength")->Get<float>(), 0.5f);
    EXPECT_TRUE(model.Warns({"primitives[0]", "lacks TEXCOORD_0"}));
}

TEST_F(Gltf, Pitfall13AnUnknownExtensionIsRefusedIfRequiredAndElseReported)
{
    file.AddTriangle();
    const std::string used = gOneMesh + R"(,"extensionsUsed":["KHR_materials_unlit","ACME_fur"])";
    EXPECT_TRUE(IsRefused(file.ToGltf(used + R"(,"extensionsRequired":["ACME_fur"])"), "Fur.gltf", {"ACME_fur"}));
    const Imported model = Load(used);
    EXPECT_EQ(model.visuals.size(), 1U);
    EXPECT_EQ(model.report.warnings.size(), 1U);
    EXPECT_TRUE(model.Warns({"ACME_fur"}));
}

TEST_F(Gltf, AVeryDeepTreeLoads)
{
    constexpr int depth = 30'000;
    file.AddTriangle();
    std::string nodes;
    for (int node = 1; node <= depth; ++node)
        nodes += Format(R"({{"children":[{}],"translation":[0,0,1]}},)", node);
    const Imported model = Load(gOneMesh + R"(,"nodes":[)" + nodes + R"({"mesh":0}],"extras":)" +
                                std::string(depth, '[') + std::string(depth, ']'));
    EXPECT_EQ(model.GetTriangles().at(0)[0], (Float3{0, 0, depth}));
}
} // namespace
} // namespace wm::test
