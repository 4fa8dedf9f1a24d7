#include "ImportSupport.h"

#include <Wildmere/Core/Diagnostics/Log.h>
#include <Wildmere/Core/InputOutput/SearchPaths.h>

#include <algorithm>
#include <limits>
#include <map>

namespace wm::test
{
namespace
{
const std::string gSampleObj = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 0 1\nusemtl m\nf 1//1 2//1 3//1\n";

const std::string gSampleMembers = R"("scene":0,"scenes":[{"nodes":[0]}],
    "nodes":[{"children":[1],"scale":[1,1,1]},{"mesh":0,"skin":0}],"skins":[{"joints":[0]}],
    "meshes":[{"weights":[1],"primitives":[{"attributes":{"POSITION":0,"NORMAL":2,"JOINTS_0":3,"WEIGHTS_0":3},
        "indices":1,"material":0,"mode":4,"targets":[{"POSITION":2}]}]}],
    "animations":[{"samplers":[{"input":1,"output":0}],"channels":[{"sampler":0,"target":{"node":0,"path":"scale"}}]}],
    "materials":[{"emissiveTexture":{"index":0}}],"textures":[{"source":0}],"images":[{"bufferView":4}])";

/// A small model that uses most of the ways in which one part of a file refers to another.
GltfWriter MakeSample()
{
    GltfWriter file;
    file.AddTriangle();
    file.Add<std::uint16_t>("SCALAR", {0, 1, 2});
    file.AddView<float>({0, 0, 1}, R"(,"byteStride":12)");
    file.AddAccessor(R"("componentType":5126,"type":"VEC3","count":3,"sparse":{"count":1,)"
                     R"("indices":{"bufferView":1,"byteOffset":4,"componentType":5123},"values":{"bufferView":2}})");
    file.Add<std::uint8_t>("VEC4", std::vector<std::uint8_t>(12));
    file.AddBytes(EncodePng(1, {gRed}));
    return file;
}

/// Anything but an Error that names the file fails the test.
bool Loads(std::string_view contents, std::string_view name)
{
    try
    {
        const Imported model(contents, name);
        return true;
    }
    catch (const Error& error)
    {
        EXPECT_TRUE(std::string_view(error.what()).starts_with(name)) << error.what();
        return false;
    }
}

TEST(LoadScene, TellsTheFormatByContentsAndThenByExtension)
{
    for (const std::string& contents : {MakeSample().ToGlb(gSampleMembers), "# by hand\n" + gSampleObj,
                                        "\xEF\xBB\xBF\r\n" + MakeSample().ToGltf(gSampleMembers)})
        for (const char* name : {"Model", "Model.obj", "Model.GLB", "Model.txt"})
            EXPECT_EQ(Imported(contents, name).GetTriangles().size(), 1U) << name;
    EXPECT_EQ(Imported("Exported today\n" + gSampleObj, "Model.Obj").GetTriangles().size(), 1U);

    EXPECT_TRUE(IsRefused("Kaydara FBX Binary", "Model.fbx", {"known format"}));
    EXPECT_TRUE(IsRefused("<html>", "Model.gltf", {"not a glTF file"}));
    EXPECT_TRUE(IsRefused(R"({"name":"x"})", "package.json", {"not a glTF file"}));
    EXPECT_TRUE(IsRefused("version https://git-lfs.github.com/spec/v1\n", "Model.glb", {"Git LFS"}));
    EXPECT_TRUE(IsRefused("", "Model.obj", {"empty"}));
    EXPECT_TRUE(ThrowsError([] { const Imported model("Absent.glb"); }, {"Absent.glb", "no such file"}));
}

TEST(LoadScene, LooksOnTheSearchPathsAndReturnsAnUpdatedScene)
{
    const ScratchFolder folder;
    folder.Write("Found.obj", gSampleObj);
    folder.Write("a.mtl", "newmtl m");
    AddSearchPath(folder.GetPath());
    const Imported model("Found.obj");
    RemoveSearchPath(folder.GetPath());
    EXPECT_TRUE(model.report.warnings.empty());
    EXPECT_EQ(model.scene->GetName(), "Found.obj");
    EXPECT_NEAR(model.scene->GetWorldBound().GetRadius(), std::sqrt(0.5f), 1e-3f);
}

TEST(LoadScene, ReadsEverythingFromTheCallersSource)
{
    const std::map<std::filesystem::path, std::string> archive{{"pack/Model.obj", gSampleObj},
                                                               {"pack/a.mtl", "newmtl m\nmap_Kd .\\maps\\a.png"},
                                                               {"pack/maps/a.png", EncodePng(2, {gRed, gRed})}};
    const auto source = [&](const std::filesystem::path& file) {
        if (!archive.contains(file))
            throw Error("{}: not in the archive", file);
        const std::span<const std::byte> bytes = std::as_bytes(std::span(archive.at(file)));
        return std::vector(bytes.begin(), bytes.end());
    };
    const NodePtr scene = LoadScene("pack/Model.obj", {.fileSource = source});
    EXPECT_EQ(scene->GetObjectByName<Texture>(".\\maps\\a.png")->GetWidth(), 2U);
    EXPECT_TRUE(Imported(gSampleObj, "other/Model.obj", {.fileSource = source}).Warns({"not in the archive"}));
}

TEST(LoadScene, WarningsGoToTheLogOnlyWithoutAReport)
{
    std::string logged;
    const LogHandler before = SetLogHandler([&](LogLevel, std::string_view message) { logged += message; });
    EXPECT_TRUE(Imported(gSampleObj, "Model.obj").Warns({"a.mtl"}));
    EXPECT_EQ(logged, "");
    EXPECT_TRUE(LoadScene(std::as_bytes(std::span(gSampleObj)), "Model.obj"));
    SetLogHandler(before);
    EXPECT_NE(logged.find("a.mtl"), std::string::npos);
}

TEST(LoadScene, KeepsToLimitsTellsProgressAndCanBeCancelled)
{
    for (const std::string& contents : {MakeSample().ToGlb(gSampleMembers), gSampleObj})
    {
        const auto load = [&](const SceneLoadOptions& options) { const Imported model(contents, "Model", options); };
        EXPECT_TRUE(ThrowsError([&] { load({.limits = {.bytes = 40}}); }, {"Model", "limit of 40 bytes"}));
        EXPECT_TRUE(ThrowsError([&] { load({.limits = {.spatials = 0}}); }, {"Model", "limit of 0 nodes"}));

        std::vector<float> steps;
        load({.progress = [&](float done) { steps.push_back(done); }});
        ASSERT_GT(steps.size(), 2U);
        EXPECT_TRUE(std::ranges::is_sorted(steps));
        EXPECT_EQ(steps.back(), 1.0f);
        EXPECT_TRUE(ThrowsError([&] { load({.progress = [](float) { throw Error("cancelled"); }}); }, {"cancelled"}));
    }
}

TEST(MalformedModel, EveryTruncatedPrefixOfAGltfIsRefused)
{
    for (const std::string& whole : {MakeSample().ToGlb(gSampleMembers), MakeSample().ToGltf(gSampleMembers)})
        for (std::size_t length = 0; length <= whole.size(); ++length)
            ASSERT_EQ(Loads(whole.substr(0, length), "Cut.glb"), length == whole.size()) << length;
}

TEST(MalformedModel, AnyByteOfAGlbOrAnObjMayBeWrong)
{
    for (const std::string& whole : {MakeSample().ToGlb(gSampleMembers), gSampleObj})
    {
        int refused = 0;
        for (std::size_t at = 0; at < whole.size(); ++at)
            for (const char wrong : {'\xFF', '0', '9'})
                refused += Loads(std::string(whole).replace(at, 1, 1, wrong), "Wrong.obj") ? 0 : 1;
        EXPECT_GT(refused, 10);
    }
}

TEST(MalformedModel, AnyNumberOfAGltfMayBeWrong)
{
    const std::string whole = MakeSample().ToGltf(gSampleMembers);
    int refused = 0;
    for (std::size_t at = whole.find("\"byteLength");
         (at = whole.find_first_of("0123456789", at)) != std::string::npos;)
    {
        const std::size_t length = whole.find_first_not_of("0123456789", at) - at;
        for (const char* wrong :
             {"-1", "1", "2", "3", "0.5", "4294967295", "18446744073709551615", "1e38", "null", "[]"})
            refused += Loads(std::string(whole).replace(at, length, wrong), "Wrong.gltf") ? 0 : 1;
        at += length;
    }
    EXPECT_GT(refused, 100);
}

TEST(MalformedModel, TheErrorNamesThePlaceAndTheCause)
{
    const std::string whole = MakeSample().ToGltf(gSampleMembers);
    const std::vector<std::array<std::string_view, 4>> faults{
        {R"("2.0")", R"("1.0")", "asset", "version '1.0'"},
        {R"("scene":0)", R"("scene":1)", "scene", "index 1 is out of range"},
        {R"("scene":0,)", R"("scene":0)", "line 1", "malformed JSON"},
        {R"({"mesh":0)", R"({"children":[0],"mesh":0)", "nodes[0]", "cycle"},
        {"[1],", "[1,1],", "nodes[0].children[1]", "already a child"},
        {"[1,1,1]", "[1,1]", "nodes[0].scale", "expected 3 values, found 2"},
        {R"("mesh":0)", R"("mesh":"0")", "nodes[1].mesh", "expected a whole number"},
        {R"("mode":4)", R"("mode":7)", "primitives[0].mode", "not a primitive mode"},
        {R"("indices":1)", R"("indices":0)", "primitives[0].indices", "unsigned"},
        {R"("NORMAL":2)", R"("NORMAL":3)", "attributes.NORMAL", "3 components, found 4"},
        {R"("count":3})", R"("count":2})", "primitives[0].indices", "index 2 is out of range"},
        {R"("count":3})", R"("count":4})", "accessors[0]", "pass the end of a buffer view"},
        {R"("count":3,)", R"("count":4,)", "attributes.NORMAL", "expected 3 elements"},
        {R"("count":3,)", R"("count":4000000000,)", "accessors[2]", "too many"},
        {R"("byteOffset":4,"componentType":5123)", R"("byteOffset":2,"componentType":5125)", "sparse", "out of range"},
        {R"("byteStride":12)", R"("byteStride":4)", "sparse.values", "stride of 4"},
        {R"("byteOffset":0)", R"("byteOffset":4294967295)", "bufferViews[0]", "pass the end of a buffer"},
        {R"("byteLength":)", R"("byteLength":9)", "buffers[0]", "cut short"},
        {"base64,", "base64,*", "buffers[0].uri", "not base64"},
        {R"("uri":")", R"("uri":"Absent.bin","old":")", "buffers[0].uri", "Absent.bin"},
        {R"("source":0)", R"("source":1)", "textures[0].source", "out of range"}};
    for (const auto& [right, wrong, place, cause] : faults)
        EXPECT_TRUE(IsRefused(Replaced(whole, right, wrong), "Bad.gltf", {place, cause})) << wrong;
}

TEST(MalformedModel, CompressedDataIsChecked)
{
    const std::string whole = MakeSample().ToGltf(gSampleMembers);
    for (const char* settings :
         {R"("mode":"ATTRIBUTES","byteStride":12,"count":3)", R"("mode":"ATTRIBUTES","byteStride":13,"count":3)",
          R"("mode":"ATTRIBUTES","byteStride":12,"count":200000000)", R"("mode":"TRIANGLES","byteStride":2,"count":4)",
          R"("mode":"INDICES","byteStride":0,"count":3)"})
    {
        const std::string view = Format(
            R"("extensions":{{"EXT_meshopt_compression":{{"buffer":0,"byteLength":36,{}}}}},"byteOffset":0)", settings);
        const std::string required = R"("extensionsRequired":["EXT_meshopt_compression"],"scene")";
        EXPECT_TRUE(IsRefused(Replaced(Replaced(whole, R"("byteOffset":0)", view), R"("scene")", required), "Bad.gltf",
                              {"EXT_meshopt_compression"}));
    }
    const std::string draco =
        Replaced(whole, R"("mode":4)", R"("extensions":{"KHR_draco_mesh_compression":{"bufferView":0}})");
    EXPECT_TRUE(
        IsRefused(Replaced(draco, R"("scene")", R"("extensionsRequired":["KHR_draco_mesh_compression"],"scene")"),
                  "Bad.gltf", {"KHR_draco_mesh_compression"}));
}

TEST(MalformedModel, SmallFaultsAreRepairedAndReported)
{
    GltfWriter file;
    file.Add("VEC3", {std::numeric_limits<float>::quiet_NaN(), 0, 0, 1, 0, 0, 0, 1, 0, 5, 5, 5});
    const Imported model(file.ToGltf(R"("scenes":[{"nodes":[0,1,0]}],"nodes":[{"children":[1]},{"mesh":0}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0},{"attributes":{}}]}],
        "materials":[{"alphaMode":"mask","pbrMetallicRoughness":{"metallicFactor":2}}])"),
                         "Odd.gltf");
    EXPECT_EQ(model.GetTriangles(), (std::vector<Triangle>{{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}}}));
    for (const char* word : {"not finite", "left over", "only roots", "no POSITION", "alpha mode", "metallicFactor"})
        EXPECT_TRUE(model.Warns({"Odd.gltf", word}));
}
} // namespace
} // namespace wm::test
