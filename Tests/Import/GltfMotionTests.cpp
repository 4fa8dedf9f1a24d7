#include "ImportSupport.h"

#include <Wildmere/Graphics/Controllers/MorphController.h>
#include <Wildmere/Graphics/Detail/DetailLevels.h>

namespace wm::test
{
namespace
{
class GltfMotion : public testing::Test
{
protected:
    [[nodiscard]] Imported Load(std::string_view members) const { return {file.ToGltf(members), "Model.gltf"}; }

    static Triangle PoseAt(const Imported& model, double time, std::size_t triangle = 0)
    {
        model.scene->GetController<AnimationPlayer>()->Play(model.GetClips()[0], {.speed = 0}).time = time;
        model.scene->Update(0.0);
        return model.GetTriangles().at(triangle);
    }

    GltfWriter file;
};

TEST_F(GltfMotion, Pitfall11SparseAndEmptyMorphTargetsAtTheirDefaultWeights)
{
    file.AddTriangle();
    file.AddView<std::uint16_t>({2});
    file.AddView<float>({0, 0, 4});
    file.AddAccessor(R"("componentType":5126,"type":"VEC3","count":3,
        "sparse":{"count":1,"indices":{"bufferView":1,"componentType":5123},"values":{"bufferView":2}})");
    file.AddAccessor(R"("componentType":5126,"type":"VEC3","count":3)");
    const Imported model = Load(R"(
        "nodes":[{"children":[1,2]}, {"mesh":0}, {"mesh":0,"weights":[0.25,0]}],
        "meshes":[{"weights":[1,1],
                   "primitives":[{"attributes":{"POSITION":0},"targets":[{"POSITION":1},{"POSITION":2}]}]}])");
    const std::vector<Triangle> expected{{{{0, 0, 0}, {1, 0, 0}, {0, 1, 4}}}, {{{0, 0, 0}, {1, 0, 0}, {0, 1, 1}}}};
    EXPECT_EQ(model.GetTriangles(), expected);
    EXPECT_EQ(model.visuals[0]->GetGeometry(), model.visuals[1]->GetGeometry());
}

TEST_F(GltfMotion, Pitfall12QuantisedPositionsWithFloatAndQuantisedTargets)
{
    file.Add<std::int16_t>("VEC3", {-32767, -32767, 0, 32767, 0, 0, 0, 32767, 0}, R"(,"normalized":true)");
    file.Add("VEC3", {0, 0, 0.5f, 0, 0, 0, 0, 0, 0});
    file.Add<std::int16_t>("VEC3", {0, 0, 0, 0, 0, -16384, 0, 0, 0}, R"(,"normalized":true)");
    const Imported model = Load(R"(
        "extensionsRequired":["KHR_mesh_quantization"], "nodes":[{"mesh":0,"scale":[2,2,2]}],
        "meshes":[{"extras":{"targetNames":["Float","Short"]},
                   "primitives":[{"attributes":{"POSITION":0},"targets":[{"POSITION":1},{"POSITION":2}]}]}])");
    EXPECT_EQ(model.GetTriangles(), (std::vector<Triangle>{{{{-2, -2, 0}, {2, 0, 0}, {0, 2, 0}}}}));
    for (const char* target : {"Float", "Short"})
        model.visuals[0]->GetController<MorphController>()->SetWeight(target, 1);
    model.scene->Update();
    EXPECT_TRUE(AreNear(model.GetTriangles()[0][0], Float3{-2, -2, 1}));
    EXPECT_TRUE(AreNear(model.GetTriangles()[0][1], Float3{2, 0, -1}, 2.0f / 32767));
}

TEST_F(GltfMotion, ASkinIgnoresItsNodesTransform)
{
    file.AddTriangle();
    file.Add("VEC3", {1, 0, 0, 1, 0, 0, 1, 0, 0});
    file.Add<std::uint8_t>("VEC4", {0, 9, 9, 9, 1, 0, 0, 0, 0, 1, 0, 0});
    file.Add("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, 0});
    file.Add("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1});
    const std::string members = R"(
        "scenes":[{"nodes":[0,1]}],
        "nodes":[{"mesh":0,"skin":0,"translation":[50,0,0],"scale":[2,2,2]},
                 {"children":[2],"translation":[0,0,3]}, {"rotation":[0,0,1,1]}],
        "skins":[{"joints":[1,2],"inverseBindMatrices":4}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0,"NORMAL":1,"JOINTS_0":2,"WEIGHTS_0":3}}]}])";
    for (const char* scale : {"[2,2,2]", "[0,0,0]"})
    {
        // The second joint shifts by x = 1, and turns a quarter about z. The last vertex is half with each joint.
        const Imported model = Load(Replaced(members, "[2,2,2]", scale));
        const Triangle triangle = model.GetTriangles().at(0);
        EXPECT_TRUE(AreNear(triangle[0], Float3{0, 0, 3}));
        EXPECT_TRUE(AreNear(triangle[1], Float3{0, 2, 3}));
        EXPECT_TRUE(AreNear(triangle[2], Float3{-0.5f, 1, 3}));
    }
    const Imported apart = Load(Replaced(members, "[0,1]", "[0]"));
    EXPECT_TRUE(apart.Warns({"joint", "not in the scene"}));
    EXPECT_TRUE(AreNear(apart.GetTriangles().at(0)[1], Float3{0, 2, 3}));
    EXPECT_TRUE(IsRefused(file.ToGltf(Replaced(members, "[1,2]", "[1]")), "Skin.gltf", {"vertex 1 names joint 1"}));
    EXPECT_TRUE(IsRefused(file.ToGltf(Replaced(members, "[1,2]", "[1,2,0]")), "Skin.gltf", {"2 inverse bind"}));
    EXPECT_TRUE(IsRefused(file.ToGltf(Replaced(members, "[1,2]", "[]")), "Skin.gltf", {"no joints"}));
}

TEST_F(GltfMotion, ChannelsFindTheirNodesWhateverTheNames)
{
    file.AddTriangle();
    file.Add("SCALAR", {2, 0});
    file.Add("VEC3", {0, 0, 8, 0, 0, 0});
    file.Add("SCALAR", {1, 0});
    const std::string members = R"(
        "nodes":[{"name":"Twin","children":[1,2]}, {"name":"Twin","mesh":0}, {"mesh":0}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0},"targets":[{"POSITION":0}]},
                                 {"attributes":{"POSITION":0},"targets":[{"POSITION":0}]}]}],
        "animations":[{"name":"Go","samplers":[{"input":1,"output":2},{"input":1,"output":3,"interpolation":"LINEAR"}],
            "channels":[{"sampler":0,"target":{"node":1,"path":"translation"}},
                        {"sampler":1,"target":{"node":2,"path":"weights"}},
                        {"sampler":0,"target":{"path":"pointer"}}]}])";
    const Imported model = Load(members);
    EXPECT_TRUE(model.Warns({"out of order"}));
    EXPECT_TRUE(model.Warns({"channels[2]", "left out"}));
    EXPECT_EQ(model.GetClips()[0]->GetDuration(), 2);
    EXPECT_TRUE(AreNear(PoseAt(model, 0.5, 0)[1], Float3{1, 0, 2}));
    EXPECT_TRUE(AreNear(PoseAt(model, 0.5, 2)[1], Float3{1.25f, 0, 0}));
    EXPECT_TRUE(AreNear(PoseAt(model, 1.0, 3)[1], Float3{1.5f, 0, 0}));

    EXPECT_TRUE(IsRefused(file.ToGltf(Replaced(members, R"("output":2)", R"("output":0)")), "A.gltf",
                          {"samplers[0]", "3 values for 2 keys"}));
    EXPECT_TRUE(IsRefused(file.ToGltf(Replaced(members, "LINEAR", "SMOOTH")), "A.gltf", {"SMOOTH"}));
}

TEST_F(GltfMotion, AVertexKeepsItsFourHeaviestJoints)
{
    file.AddTriangle();
    file.Add<std::uint8_t>("VEC4", {1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    file.Add("VEC4", {0.01f, 0.1f, 0.1f, 0.1f, 0, 0, 0, 0, 0, 0, 0, 0});
    file.Add("VEC4", {0.3f, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    const Imported model = Load(R"(
        "nodes":[{"mesh":0,"skin":0,"children":[1,2]}, {}, {"translation":[0,0,2]}], "skins":[{"joints":[1,2]}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2,"JOINTS_1":1,"WEIGHTS_1":3}}]}])");
    EXPECT_TRUE(model.Warns({"four heaviest"}));
    EXPECT_TRUE(AreNear(model.GetTriangles().at(0)[0], Float3{0, 0, 1}));
}
} // namespace
} // namespace wm::test
