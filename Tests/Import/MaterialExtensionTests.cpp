#include "ImportSupport.h"

#include <Wildmere/Core/InputOutput/File.h>

namespace wm::test
{
namespace
{
/// A triangle with the material "Layered", whose members are given; there are five textures.
Imported ImportLayered(std::string_view members)
{
    GltfWriter writer;
    writer.AddTriangle();
    writer.Add("VEC2", {0, 0, 1, 0, 0, 1});
    std::string images;
    for (int i = 0; i < 5; ++i)
        images +=
            Format(R"({}{{"bufferView": {}}})", i == 0 ? "" : ",", writer.AddBytes(EncodePng(1, {{i, 0, 0, 255}})));
    return {writer.ToGltf(Format(
                R"("meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0, "TEXCOORD_0": 1}}, "material": 0}}]}}],
        "images": [{}], "textures": [{{"source": 0}}, {{"source": 1}}, {{"source": 2}}, {{"source": 3}}, {{"source": 4}}],
        "materials": [{{"name": "Layered", {}}}])",
                images, members)),
            "Layered.gltf"};
}

TEST(GltfLayers, FactorsReachTheEffect)
{
    const Imported model = ImportLayered(R"("extensions": {"KHR_materials_ior": {"ior": 1.25},
        "KHR_materials_specular": {"specularFactor": 0.5, "specularColorFactor": [1, 2, 3]},
        "KHR_materials_clearcoat": {"clearcoatFactor": 0.75, "clearcoatRoughnessFactor": 0.125},
        "KHR_materials_sheen": {"sheenColorFactor": [0.5, 0, 0], "sheenRoughnessFactor": 0.375},
        "KHR_materials_transmission": {"transmissionFactor": 0.625},
        "KHR_materials_volume": {"thicknessFactor": 3, "attenuationDistance": 2, "attenuationColor": [0.25, 1, 1]}})");
    const VisualEffectInstance& material = model.GetMaterial("Layered");
    for (const auto& [name, first] : {std::pair("ior", 1.25f),
                                      {"specular", 0.5f},
                                      {"specularColor", 1.0f},
                                      {"clearcoat", 0.75f},
                                      {"clearcoatRoughness", 0.125f},
                                      {"sheenColor", 0.5f},
                                      {"sheenRoughness", 0.375f},
                                      {"transmission", 0.625f},
                                      {"thickness", 3.0f},
                                      {"absorption", std::numbers::ln2_v<float>}})
        EXPECT_FLOAT_EQ(material.GetConstant(name)->Get<float>(), first) << name;
    EXPECT_EQ(material.GetTechnique().name, "Refractive");
    EXPECT_EQ(material.GetOption("hasClearcoat") + material.GetOption("hasSheen"), 2.0);
    EXPECT_TRUE(model.report.warnings.empty());
}

TEST(GltfLayers, MapsOfOneImageShareASlotAndAFourthImageIsDropped)
{
    const Imported model = ImportLayered(R"("extensions": {
        "KHR_materials_clearcoat": {"clearcoatTexture": {"index": 0}, "clearcoatRoughnessTexture": {"index": 0}},
        "KHR_materials_sheen": {"sheenColorTexture": {"index": 1}, "sheenRoughnessTexture": {"index": 1}},
        "KHR_materials_specular": {"specularTexture": {"index": 2}, "specularColorTexture": {"index": 3}}})");
    const VisualEffectInstance& material = model.GetMaterial("Layered");
    for (const auto& [name, slot] : {std::pair("clearcoat", 0),
                                     {"clearcoatRoughness", 0},
                                     {"sheenColor", 1},
                                     {"sheenRoughness", 1},
                                     {"specular", 2},
                                     {"specularColor", -1}})
        EXPECT_EQ(material.GetOption(Format("{}MapSlot", name)), slot) << name;
    EXPECT_TRUE(model.Warns({"materials[0]", "specularColorMap"}));
}

TEST(Tangents, AMirroredSeamIsSplit)
{
    const ScratchFolder folder;
    folder.Write("Bumps.png", EncodePng(1, {{128, 128, 255, 255}}));
    folder.Write("Wings.mtl", "newmtl Bumpy\nnorm Bumps.png\n");
    const Imported model(folder.Write("Wings.obj",
                                      "mtllib Wings.mtl\nusemtl Bumpy\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv -1 0 0\n"
                                      "vt 0 0\nvt 1 0\nvt 0 1\nvn 0 0 1\nf 1/1/1 2/2/1 3/3/1\nf 1/1/1 3/3/1 4/2/1\n"));
    const std::vector<Float4> tangents = model.GetCorners(VertexSemantic::Tangent);
    for (std::size_t corner = 0; corner < 6; ++corner)
        EXPECT_TRUE(AreNear(tangents.at(corner), corner < 3 ? Float4{1, 0, 0, 1} : Float4{-1, 0, 0, -1}));
}

TEST(Tangents, AreThoseThatMikkTSpaceGaveARealModel)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    const std::filesystem::path file = GetSharedFolder() / "corpus/gltf/NormalTangent/NormalTangentMirrorTest.gltf";
    const std::vector<std::byte> bytes = ReadFile(file);
    const std::string text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    const std::vector<Float4> given = Imported(file).GetCorners(VertexSemantic::Tangent);
    const std::vector<Float4> made =
        Imported(Replaced(text, "\"TANGENT\"", "\"_HIDDEN\""), file.string()).GetCorners(VertexSemantic::Tangent);
    ASSERT_EQ(made.size(), given.size());
    std::size_t wrong = 0;
    for (std::size_t i = 0; i < made.size(); ++i)
        wrong += AreNear(made[i], given[i], 0.01f) ? 0U : 1U;
    EXPECT_EQ(wrong, 0U) << "of " << made.size();
}
} // namespace
} // namespace wm::test
