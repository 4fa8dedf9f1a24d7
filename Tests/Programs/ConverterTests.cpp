#include "Program.h"
#include <Wildmere/Core.h>
#include <Wildmere/Graphics.h>

namespace wm::test
{
namespace
{
class Converter : public testing::Test
{
protected:
    static Outcome Convert(std::vector<std::string> arguments)
    {
        arguments.insert(arguments.begin(), FindProgram("wmofconvert"));
        return Process(arguments).Wait();
    }

    [[nodiscard]] std::string GetPath(const char* name) const { return (folder.GetPath() / name).string(); }

    ScratchFolder folder;
    std::string model = WriteQuarters(folder);
    std::string saved = GetPath("Saved.wmof");
};

TEST_F(Converter, WritesASceneThatConvertsToItselfAndIsDescribedAlike)
{
    const Outcome first = Convert({model, saved, "--info"});
    ASSERT_EQ(first.status, 0) << first.errors;
    const std::vector<std::byte> bytes = ReadFile(saved);
    EXPECT_EQ(Convert({saved, saved, "--info"}).output, first.output);
    EXPECT_EQ(ReadFile(saved), bytes);
    EXPECT_NE(LoadScene(saved)->FindObjectByName<CameraNode>("Side"), nullptr);
}

TEST_F(Converter, LeavesTheOldOutputWhenItFails)
{
    ASSERT_EQ(Convert({model, saved}).status, 0);
    const std::vector<std::byte> bytes = ReadFile(saved);
    WriteFile(GetPath("Cut.wmof"), std::span(bytes).first(bytes.size() - 1));
    EXPECT_TRUE(Failed(Convert({GetPath("Cut.wmof"), saved}), 1, "Cut.wmof: the file is cut short"));
    EXPECT_TRUE(Failed(Convert({model, GetPath("Nowhere/A.wmof")}), 1, "Nowhere/A.wmof"));
    EXPECT_EQ(Convert({saved, model}).status, 2);
    EXPECT_EQ(Convert({model, model, saved}).status, 2);
    EXPECT_EQ(ReadFile(saved), bytes);
}

TEST_F(Converter, ReplacesASceneBesideItsInputOnlyIfForced)
{
    ASSERT_EQ(Convert({model, saved}).status, 0);
    const std::vector<std::byte> bytes = ReadFile(saved);
    const std::string other = GetPath("Other.wmof");
    SaveScene(*Make<Node>(), other);
    EXPECT_TRUE(Failed(Convert({"--info", other, saved}), 1, "--force"));
    EXPECT_EQ(ReadFile(saved), bytes);
    EXPECT_EQ(Convert({other, saved, "--force"}).status, 0);
    EXPECT_TRUE(LoadScene(saved)->GetChildren().empty());
}

TEST_F(Converter, CountsOneChildOfASwitchOrOfLevelsOfDetail)
{
    const auto choice = Make<SwitchNode>();
    const auto levels = Make<DlodNode>(DlodOptions{.thresholds = {10}});
    choice->AttachChild(StandardMesh::Sphere(1));
    choice->AttachChild(levels);
    choice->activeChild = 1;
    levels->AttachChild(StandardMesh::Box({1, 1, 1}));
    levels->AttachChild(StandardMesh::Rectangle({1, 1}));
    SaveScene(*choice, saved);
    const std::string output = Convert({saved, "--info"}).output;
    EXPECT_EQ(std::stoi(output.substr(output.find(':', output.find("triangles")) + 1)), 12) << output;
}

TEST_F(Converter, BuildsListsAndChecksAPackage)
{
    const std::string package = GetPath("Props.wmpk");
    for (const char* name : {"Wall.png", "Bumps.png"})
        SaveTexture(Texture2D(TextureFormat::RGBA8, 4, 4), GetPath(name));
    ASSERT_EQ(Convert({model, GetPath("Wall.png"), package, "--linear", GetPath("Bumps.png")}).status, 0);

    RegisterGraphicsClasses();
    ResourceManager resources;
    resources.Mount(package);
    EXPECT_NE(resources.Load<Geometry>(Format("{}/Geometry#4", std::filesystem::path(model).stem())), nullptr);
    EXPECT_EQ(resources.Load<Texture>("wall")->GetFormat(), TextureFormat::RGBA8Srgb);
    EXPECT_EQ(resources.Load<Texture>("bumps")->GetFormat(), TextureFormat::RGBA8);
    EXPECT_NE(resources.Load<Node>(std::filesystem::path(model).stem().string()), nullptr);
    EXPECT_NE(Convert({package}).output.find("wm.Texture2D             Wall\n"), std::string::npos);
    EXPECT_NE(Convert({package, "--info"}).output.find(R"("name": "Bumps")"), std::string::npos);

    EXPECT_EQ(Convert({"--linear", GetPath("Bumps.png"), GetPath("Data.wmpk")}).status, 0);
    EXPECT_TRUE(Failed(Convert({model, model, package}), 1, "already"));
    EXPECT_TRUE(Failed(Convert({package, saved}), 1, "resource package"));
    std::vector<std::byte> bytes = ReadFile(package);
    bytes.back() ^= std::byte{1};
    WriteFile(package, bytes);
    EXPECT_TRUE(Failed(Convert({package}), 1, "Props.wmpk: the file is damaged"));
}
} // namespace
} // namespace wm::test
