#include "Program.h"
#include "Support/RenderTest.h"
#include <Wildmere/Core/InputOutput/File.h>
#include <Wildmere/Graphics/Import/LoadTexture.h>
#include <Wildmere/Graphics/Resources/Color.h>

#include <algorithm>

namespace wm::test
{
namespace
{
class TextureConverter : public testing::Test
{
protected:
    static Outcome Convert(std::vector<std::string> arguments)
    {
        arguments.insert(arguments.begin(), FindProgram("wmtfconvert"));
        return Process(arguments).Wait();
    }

    [[nodiscard]] std::string GetPath(std::string_view name) const { return (folder.GetPath() / name).string(); }

    std::string Write(std::string_view name, const Float4& color, std::uint32_t width = 4, // NOLINT(*-nodiscard)
                      std::uint32_t height = 4) const
    {
        Texture2D picture(name.ends_with(".hdr") ? TextureFormat::RGBA32F : TextureFormat::RGBA8Srgb, width, height);
        for (std::uint32_t i = 0; i < width * height; ++i)
            picture.SetTexel(color, i % width, i / width);
        SaveTexture(picture, GetPath(name));
        return GetPath(name);
    }

    /// What the arguments make, when a file of that name follows them.
    [[nodiscard]] TexturePtr Make(std::vector<std::string> arguments, std::string_view name = "Out.wmtf") const
    {
        arguments.push_back(GetPath(name));
        const Outcome outcome = Convert(arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        return LoadTexture(GetPath(name), {.mipmaps = false});
    }

    ScratchFolder folder;
    std::string orange = Write("Orange.bmp", SrgbColor(255, 128, 0));
};

TEST_F(TextureConverter, NamesAreCompletedAndInfoWritesNothing)
{
    EXPECT_EQ(Convert({orange, "--info", "--format=bc7", "--mipmaps"}).output,
              R"({"type": "2D", "format": "BC7Srgb", "width": 4, "height": 4, "depth": 1, "layers": 1, "levels": 3})"
              "\n");
    EXPECT_FALSE(std::filesystem::exists(GetPath("Orange.wmtf")));
    ASSERT_EQ(Convert({"-a", "100", GetPath("Orange")}).status, 0);
    EXPECT_TRUE(PixelIs(*Make({GetPath("Orange.wmtf")}, "Out.png"), 3, 3, {255, 128, 0, 100}, 0));
}

TEST_F(TextureConverter, IntegerFormatsKeepNumbersAndFloatsGetLight)
{
    // The luminance is 0.2126 + 0.7152 * 0.2159.
    EXPECT_TRUE(PixelIs(*Make({orange, "--gray"}), 0, 0, {163, 163, 163, 255}, 0));
    EXPECT_NEAR(Make({orange, "--format=BC5"})->GetTexel(0).y, 128.0f / 255.0f, 1e-6f);
    EXPECT_NEAR(Make({orange, "--format=RGBA32F"})->GetTexel(0).y, 0.21586f, 1e-5f);
    EXPECT_EQ(Make({orange, "--format=BC1", "--colors=linear"})->GetFormat(), TextureFormat::BC1);
    EXPECT_TRUE(PixelIs(*Make({Write("Half.hdr", {0.5f, 0, 4, 1}), "--format=RGBA8"}), 0, 0, {188, 0, 255, 255}, 0));
    ASSERT_EQ(Make({orange, "--format=BC4", "--gray"})->GetFormat(), TextureFormat::BC4);
    EXPECT_TRUE(PixelIs(*Make({GetPath("Out.wmtf"), "-a", "7"}), 0, 0, {146, 146, 146, 7}, 0));
}

TEST_F(TextureConverter, CubesComeFromFacesAStackOrAPanorama)
{
    std::vector<std::string> arguments{"--cube"};
    for (std::uint8_t face = 0; face < 6; ++face)
        arguments.push_back(Write(Format("{}.png", face), SrgbColor(face, 0, 0)));
    EXPECT_TRUE(PixelIs(*Make(arguments, "Stack.png"), 0, 17, {4, 0, 0, 255}, 0));
    EXPECT_EQ(Make({"--cube", GetPath("Stack.png")})->GetTexel(0, 0, 0, {0, 5}), SrgbColor(5, 0, 0));
    EXPECT_TRUE(Failed(Convert(arguments), 2, "six and then OUT"));
    arguments.push_back(arguments.back());
    EXPECT_TRUE(Failed(Convert(arguments), 1, "is an input"));

    const TexturePtr sky =
        Make({"--cube", Write("Sky.hdr", {8, 2, 1, 1}, 16, 8), "--side=8", "--format=BC6H", "--mipmaps"});
    EXPECT_EQ(sky->GetTextureType(), TextureType::TextureCube);
    EXPECT_EQ(sky->GetTexel(0, 0, 0, {3, 2}), (Float4{8, 2, 1, 1}));
}

TEST_F(TextureConverter, OneBadFileSpoilsNoOtherAndNoInputIsReplaced)
{
    const std::string twin = Write("Orange.png", {0, 0, 1, 1});
    const std::string cut = folder.Write("Cut.dds", "DDS |").string();
    const Outcome many = Convert({"-o", GetPath("New"), cut, orange, twin, Write("Last.tga", {0, 1, 0, 1})});
    EXPECT_EQ(many.status, 1);
    for (const char* words : {"Cut.dds: the DDS image is cut short", "Orange.png: it is not converted", "2 of the 4"})
        EXPECT_NE(many.errors.find(words), std::string::npos) << many.errors;
    EXPECT_TRUE(PixelIs(*LoadTexture(GetPath("New/Orange.wmtf")), 0, 0, {255, 128, 0, 255}));
    EXPECT_TRUE(PixelIs(*LoadTexture(GetPath("New/Last.wmtf")), 0, 0, gGreen));

    const std::vector<std::byte> before = ReadFile(twin);
    EXPECT_EQ(Convert({"--to=png", "--gray", orange, GetPath("New/../Orange.png")}).status, 1);
    EXPECT_TRUE(Failed(Convert({orange, orange, twin}), 2, "--to"));
    EXPECT_TRUE(Failed(Convert({cut, twin}), 1, "Cut.dds"));
    EXPECT_TRUE(Failed(Convert({GetPath("New/Last.wmtf"), "--gray"}), 1, "is an input"));
    EXPECT_EQ(ReadFile(twin), before);
}

TEST_F(TextureConverter, AGlobOfTwoFilesLosesNeither)
{
    const std::string first = Write("A.png", {1, 1, 1, 1}, 8);
    const std::string second = Write("B.PNG", {0, 0, 1, 1});
    for (const char* flag : {"--gray", "--mipmaps", "--alpha=3", "--format=R8", "--cube"})
        EXPECT_TRUE(Failed(Convert({first, second, flag}), 1, "B.PNG: it is not replaced")) << flag;
    EXPECT_TRUE(Failed(Convert({Write("C.jpeg", {}), Write("D.jpg", {})}), 1, "--force"));
    for (const std::string& other : {first, orange})
        EXPECT_EQ(std::ranges::count(Convert({"--info", other, second}).output, '\n'), 2);
    EXPECT_TRUE(PixelIs(*LoadTexture(second), 0, 0, {0, 0, 255, 255}, 0));

    EXPECT_TRUE(PixelIs(*Make({orange}, "B.PNG"), 0, 0, {255, 128, 0, 255}, 0));
    EXPECT_TRUE(PixelIs(*Make({second, "--gray"}, "B.PNG"), 0, 0, {163, 163, 163, 255}, 0));
    EXPECT_TRUE(PixelIs(*Make({first, "--force", "--info"}, "B.PNG"), 0, 0, {255, 255, 255, 255}, 0));
}

TEST_F(TextureConverter, TellsBadFilesFromWrongCalls)
{
    EXPECT_TRUE(Failed(Convert({Write("Odd.png", {}, 5, 4), "--format=BC1"}), 1, "Odd.png: the sides"));
    EXPECT_TRUE(Failed(Convert({orange, GetPath("A.gif")}), 1, "A.gif: cannot write: the extension"));
    EXPECT_TRUE(Failed(Convert({orange, GetPath("New/")}), 2, "is a folder"));
    EXPECT_TRUE(Failed(Convert({orange, "--cube"}), 0, "4x4 is not twice as wide"));
    EXPECT_TRUE(Failed(Convert({orange, "--format=ETC2"}), 2, "BC7Srgb"));
    EXPECT_TRUE(Failed(Convert({orange, "-a", "256"}), 2, "0 to 255"));
    EXPECT_TRUE(Failed(Convert({orange, "-a", "1", "--format=R8"}), 2, "no alpha"));
}
} // namespace
} // namespace wm::test
