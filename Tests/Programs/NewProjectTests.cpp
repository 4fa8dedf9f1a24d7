#include "Program.h"

namespace wm::test
{
namespace
{
TEST(NewProject, RefusesABadNameAndLeavesWhatExistsAlone)
{
    const ScratchFolder folder;
    const auto make = [&](std::string_view name) {
        return Process({FindProgram("wmnewproject"), (folder.GetPath() / name).string()}).Wait();
    };
    EXPECT_TRUE(Failed(make("my game"), 2, "'my game' cannot name a program"));
    EXPECT_TRUE(Failed(make("install"), 2, "CMake uses"));
    const std::filesystem::path mine = folder.Write("Taken/Main.cpp", "mine");
    EXPECT_TRUE(Failed(make("Taken"), 1, "not an empty folder"));
    EXPECT_EQ(std::filesystem::file_size(mine), 4U);
    EXPECT_TRUE(Failed(make("Taken/Main.cpp/Inner"), 1, "cannot be made"));

    std::filesystem::create_directory(folder.GetPath() / "Empty");
    EXPECT_EQ(make("Empty/").status, 0);
    EXPECT_TRUE(std::filesystem::exists(folder.GetPath() / "Empty/Model.gltf"));
}
} // namespace
} // namespace wm::test
