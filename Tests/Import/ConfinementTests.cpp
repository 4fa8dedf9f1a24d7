#include "ImportSupport.h"
#include <Wildmere/Core/InputOutput/SearchPaths.h>
#include <Wildmere/Graphics/Import/SaveScene.h>
#include <Wildmere/Graphics/Terrain/Terrain.h>

#if !defined(_WIN32)
#include <sys/stat.h>
#endif

namespace wm::test
{
namespace
{
namespace fs = std::filesystem;

const std::string gPaintedObj = "mtllib Paint.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n";

std::string NameABuffer(std::string_view uri)
{
    GltfWriter file;
    file.AddTriangle();
    return Replaced(file.ToGltf(R"("meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}])"), R"("uri":")",
                    Format(R"("uri":"{}","old":")", uri));
}

class Confinement : public testing::Test
{
protected:
    Confinement()
    {
        for (const char* name : {"Upload/Maps/Own.png", "Upload2/Other.png", "Other.png"})
            folder.Write(name, EncodePng(2, {gRed, gRed}));
    }

    /// Whether a model in Upload gets the image that it calls `name`.
    [[nodiscard]] bool Reaches(const std::string& name, const fs::path& confineTo) const
    {
        folder.Write("Upload/Paint.mtl", "newmtl m\nmap_Kd " + name);
        const Imported model(gPaintedObj, Format("{}", upload / "Model.obj"), {.confineTo = confineTo});
        const bool isStandIn = model.GetMaterial("m").GetTexture("baseColorMap")->GetWidth() == 1;
        EXPECT_EQ(static_cast<bool>(model.Warns({"to which the model is confined"})), isStandIn) << name;
        return !isStandIn;
    }

    ScratchFolder folder;
    fs::path upload = folder.GetPath() / "Upload";
};

TEST_F(Confinement, AModelReadsOnlyWithinItsFolder)
{
    for (const char* name : {"Maps/Own.png", "MAPS\\own.PNG", "../Upload/Maps/Own.png"})
        for (const fs::path& spelt : {upload, upload / "", upload / "Maps/.."})
            EXPECT_TRUE(Reaches(name, spelt)) << name;
    for (const std::string& name :
         std::vector<std::string>{"../Other.png", "..\\OTHER.png", "Maps/../../Other.png", "../Upload2/Other.png",
                                  Format("{}", folder.GetPath() / "Other.png")})
    {
        EXPECT_TRUE(Reaches(name, {})) << name;
        EXPECT_FALSE(Reaches(name, upload)) << name;
    }
}

TEST_F(Confinement, HoldsForBuffersAndForTheModelItself)
{
    const fs::path buffer = folder.Write("Data.bin", std::string(36, '\0'));
    for (const std::string& uri :
         std::vector<std::string>{"../Data.bin", "%2E%2E%2FData.bin", "file://" + buffer.generic_string()})
    {
        const fs::path model = folder.Write("Upload/Model.gltf", NameABuffer(uri));
        EXPECT_EQ(Imported(model).GetTriangles().size(), 1U);
        EXPECT_TRUE(ThrowsError([&] { std::ignore = LoadScene(model, {.confineTo = upload}); },
                                {"Model.gltf: buffers[0].uri", "confined"}));
    }
    const fs::path outside = folder.Write("Model.obj", gPaintedObj);
    EXPECT_TRUE(
        ThrowsError([&] { std::ignore = LoadScene(outside, {.confineTo = upload}); }, {"Model.obj", "confined"}));
    EXPECT_TRUE(ThrowsError([&] { std::ignore = LoadScene(outside, {.confineTo = upload / "Absent"}); },
                            {"Model.obj", "cannot be confined", "Absent"}));
}

TEST_F(Confinement, ARelativeFolderIsFoundAsTheModelIs)
{
    folder.Write("Upload/Model.obj", gPaintedObj);
    AddSearchPath(folder.GetPath());
    EXPECT_NO_THROW(std::ignore = LoadScene("Upload/Model.obj", {.confineTo = "Upload"}));
    EXPECT_TRUE(ThrowsError([] { std::ignore = LoadScene("Upload/Model.obj", {.confineTo = "Upload2"}); },
                            {"Model.obj", "confined"}));
    EXPECT_TRUE(ThrowsError([] { std::ignore = LoadScene("Upload/Model.obj", {.confineTo = "Absent"}); },
                            {"Model.obj", "cannot be confined", "Absent"}));
    RemoveSearchPath(folder.GetPath());
}

TEST_F(Confinement, RefusesASavedTerrainThatWouldReadFilesLater)
{
    const auto scene = Make<Node>();
    scene->AttachChild(
        Make<Terrain>(Make<HeightImages>(HeightImageOptions{Format("{}", folder.GetPath() / "Other.png")}), nullptr));
    SaveScene(*scene, upload / "Land.wmof");
    EXPECT_TRUE(ThrowsError([&] { std::ignore = LoadScene(upload / "Land.wmof", {.confineTo = upload}); },
                            {"Land.wmof", "Other.png", "cannot be confined"}));
}

#if !defined(_WIN32)
TEST_F(Confinement, ALinkIsJudgedByWhereItLeads)
{
    fs::create_symlink("Maps/Own.png", upload / "In.png");
    fs::create_symlink("../Other.png", upload / "Out.png");
    fs::create_directory_symlink("..", upload / "Up");
    fs::create_directory_symlink("Upload", folder.GetPath() / "Alias");
    EXPECT_TRUE(Reaches("In.png", upload));
    EXPECT_TRUE(Reaches("In.png", folder.GetPath() / "Alias"));
    for (const char* name : {"Out.png", "OUT.PNG", "Up/Other.png", "Elsewhere/Out.png"})
    {
        EXPECT_TRUE(Reaches(name, {})) << name;
        EXPECT_FALSE(Reaches(name, upload)) << name;
    }
}

// Opening a pipe that has no writer would wait for ever.
TEST_F(Confinement, NoModelOpensAPipe)
{
    ASSERT_EQ(mkfifo((upload / "Pipe").c_str(), 0600), 0);
    fs::create_symlink("Pipe", upload / "Link");
    for (const std::string name : {"Pipe", "Link"})
    {
        constexpr std::string_view cause = "not a regular file";
        EXPECT_TRUE(ThrowsError([&] { const Imported model(upload / name); }, {name, cause}));
        EXPECT_TRUE(IsRefused(NameABuffer(name), Format("{}", upload / "Model.gltf"), {name, cause}));
        EXPECT_TRUE(
            Imported(folder.Write("Upload/A.obj", Replaced(gPaintedObj, "Paint.mtl", name))).Warns({name, cause}));
        folder.Write("Upload/Paint.mtl", "newmtl m\nmap_Kd " + name);
        EXPECT_TRUE(Imported(folder.Write("Upload/B.obj", gPaintedObj)).Warns({name, cause}));
    }
}
#endif
} // namespace
} // namespace wm::test
