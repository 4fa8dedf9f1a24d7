#include "Program.h"
#include "Support/RenderTest.h"
#include <Wildmere/Graphics/Import/LoadTexture.h>
#include <Wildmere/Graphics/Resources/Color.h>

#include <sstream>

namespace wm::test
{
namespace
{
constexpr Rgba gQuarterGrey{188, 188, 188, 255};

class ProgramTest : public testing::Test
{
protected:
    /// Runs with no display, at 64x64 unless the arguments say otherwise.
    Outcome Start(std::string_view program, std::vector<std::string> arguments)
    {
        arguments.insert(arguments.begin(),
                         {FindProgram(program), "--headless", "--validate", "--size=64x64", "--screenshot", shot});
        return Process(arguments).Wait();
    }

    TexturePtr View(std::vector<std::string> arguments, std::string_view toneMapping = "none")
    {
        arguments.push_back(Format("--tonemap={}", toneMapping));
        const Outcome outcome = Start("wmviewer", arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        return LoadTexture(shot, {.mipmaps = false});
    }

    ScratchFolder folder;
    std::string model = WriteQuarters(folder);
    std::string shot = (folder.GetPath() / "shot.png").string();
};

TEST_F(ProgramTest, ViewerFramesAModelOfAnySize)
{
    for (const float half : {0.0035f, 1.0f, 20000.0f})
    {
        const TexturePtr picture = View({WriteQuarters(folder, half), "--background=0,0,0"});
        EXPECT_TRUE(PixelIs(*picture, 26, 24, gRed)) << half;
        EXPECT_TRUE(PixelIs(*picture, 38, 40, gQuarterGrey)) << half;
        EXPECT_GT(64 * 64 - CountPixels(*picture, gBlack), 64 * 64 / 5) << half;
        for (std::uint32_t i = 0; i < 64; ++i)
            EXPECT_TRUE(PixelIs(*picture, i, 0, gBlack) && PixelIs(*picture, 63, i, gBlack)) << half;
    }
}

TEST_F(ProgramTest, ViewerLooksFromTheEyeAtTheTarget)
{
    // At this distance and angle a metre is 16 pixels.
    const TexturePtr front = View({model, "--eye", "0,0,2", "--fov", "90", "--background", "1,1,1"});
    EXPECT_TRUE(PixelIs(*front, 16, 16, gRed));
    EXPECT_TRUE(PixelIs(*front, 47, 16, gGreen));
    EXPECT_EQ(CountPixels(*front, gBlue), 16 * 16);
    EXPECT_EQ(CountPixels(*front, gWhite), 64 * 64 - 32 * 32);

    const TexturePtr back = View({model, "--eye", "-1,0,-2", "--target", "-1,0,0", "--fov=90"});
    EXPECT_TRUE(PixelIs(*back, 0, 16, gGreen));
    EXPECT_TRUE(PixelIs(*back, 31, 47, gBlue));
}

TEST_F(ProgramTest, ViewerLooksThroughTheModelsCamera)
{
    const TexturePtr picture = View({model, "--camera=Side"});
    EXPECT_TRUE(PixelIs(*picture, 0, 16, gGreen));
    EXPECT_EQ(CountPixels(*picture, gGreen), 16 * 16);
    EXPECT_EQ(CountPixels(*picture, gRed), 0);
    EXPECT_TRUE(Failed(Start("wmviewer", {model, "--camera=Top"}), 1, "no camera 'Top'; it has 'Side'"));
}

TEST_F(ProgramTest, ViewerListsClipsAndShowsOneAtATime)
{
    for (const char* clip : {"--animation=Slide", "--animation=1"})
    {
        const TexturePtr picture = View({model, "--eye=0,0,2", "--target=0,0,0", "--fov=90", "--background=0,0,0", clip,
                                         "--time=2", "--frames=16"});
        EXPECT_TRUE(PixelIs(*picture, 19, 20, gBlack) && PixelIs(*picture, 20, 20, gRed)) << clip;
    }
    EXPECT_TRUE(Failed(Start("wmviewer", {model, "--animation=2"}), 1, "no animation '2'"));
    const std::string list = Process({FindProgram("wmviewer"), model, "--list-animations"}).Wait().output;
    EXPECT_TRUE(list.starts_with(" 0  Sink") && list.ends_with("1.00 s\n")) << list;
}

TEST_F(ProgramTest, ViewerShowsAModelWhoseOwnLightsAreTooBrightOrTooDim)
{
    // A matt square of a quarter grey, with a light at +Z. Its corners are those of the quarters.
    const auto shade = [&](std::string_view light, std::string_view flag) {
        const auto file = folder.Write("Lit.gltf", Format(R"({{"asset": {{"version": "2.0"}},
            "extensions": {{"KHR_lights_punctual": {{"lights": [{{{}}}]}}}}, "scenes": [{{"nodes": [0, 1]}}],
            "nodes": [{{"mesh": 0}},
                      {{"translation": [0.5, 0.5, 6], "extensions": {{"KHR_lights_punctual": {{"light": 0}}}}}}],
            "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "mode": 5, "material": 0}}]}}],
            "materials": [{{"pbrMetallicRoughness": {{"baseColorFactor": [0.25, 0.25, 0.25, 1], "metallicFactor": 0}}}}],
            "buffers": [{{"uri": "Quarter.bin", "byteLength": 48}}], "bufferViews": [{{"buffer": 0, "byteLength": 48}}],
            "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}}]}})",
                                                          light));
        const TexturePtr picture = View({file.string(), "--eye=0.5,0.5,2", std::string(flag)});
        return SrgbToLinear(static_cast<float>(GetPixel(*picture, 32, 32)[1]) / 255.0f);
    };
    const std::string_view outOfRange = R"("type": "point", "range": 1)";
    const float daylit = shade(outOfRange, "--fov=40");
    EXPECT_NEAR(daylit, 0.25f, 0.06f);
    EXPECT_NEAR(shade(outOfRange, "--exposure=1"), 2.0f * daylit, 0.01f);
    EXPECT_EQ(shade(outOfRange, "--own-lights"), 0.0f);
    // Blender's default lamp, and its sun.
    for (const char* light : {R"("type": "point", "intensity": 54351)", R"("type": "directional", "intensity": 683)"})
    {
        EXPECT_NEAR(shade(light, "--fov=40"), daylit + 0.25f * 0.5f, 0.02f) << light;
        EXPECT_NEAR(shade(light, "--own-lights"), 1.0f, 1e-3f) << light;
    }
}

TEST_F(ProgramTest, ViewerShowsAPanoramaOrTheBackgroundThatItIsGiven)
{
    Texture2D panorama(TextureFormat::RGBA32F, 2U, 1U);
    for (const std::uint32_t x : {0U, 1U})
        panorama.SetTexel({0.5f, 0.25f, 0.125f, 1.0f}, x);
    const std::string file = (folder.GetPath() / "Tan.hdr").string();
    SaveTexture(panorama, file);
    EXPECT_TRUE(PixelIs(*View({model, "--environment", file}), 0, 0, {188, 137, 99, 255}));
    EXPECT_TRUE(PixelIs(*View({model, "--environment", file, "--background=1,1,1"}, "aces"), 0, 0, gWhite));
    EXPECT_TRUE(Failed(Start("wmviewer", {model, "--environment=Nowhere.hdr"}), 1, "Nowhere.hdr"));
    EXPECT_TRUE(Failed(Start("wmviewer", {model, "--tonemap=sepia"}), 2, "--tonemap"));
}

TEST_F(ProgramTest, ViewerSavesABackgroundWithAlpha)
{
    EXPECT_TRUE(PixelIs(*View({model, "--background=0.5,0,1,0.5"}), 0, 0, {188, 0, 255, 128}, 2));

    // The square's left edge runs through the middle of a pixel, which is half covered and still pure red.
    const TexturePtr cut =
        View({model, "--eye=-0.03125,0,2", "--target=-0.03125,0,0", "--fov=90", "--background=0,1,0,0"});
    EXPECT_EQ(GetPixel(*cut, 15, 20)[3], 0);
    EXPECT_TRUE(PixelIs(*cut, 16, 20, {255, 0, 0, 128}, 2));
    EXPECT_TRUE(PixelIs(*cut, 17, 20, gRed));
}

TEST_F(ProgramTest, ViewerDrawsWithAnEffectFromItsSourceOrCompiled)
{
    const std::string source = folder
                                   .Write("White.fx", R"(
        object mat4 pvw : PVWMatrix;
        vertex Place { in vec3 position : POSITION; void main() { gl_Position = pvw * vec4(position, 1.0); } }
        pixel Fill { out vec4 color; void main() { color = vec4(1.0); } }
        technique Main { pass { vertex = Place; pixel = Fill; } })")
                                   .string();
    const std::string compiled = (folder.GetPath() / "White.wmfx").string();
    ASSERT_EQ(Process({FindProgram("wmfxcompiler"), source, "-o", compiled}).Wait().errors, "");
    for (const std::string& effect : {source, compiled})
        EXPECT_EQ(CountPixels(*View({model, "--eye=0,0,2", "--fov=90", "--effect", effect}), gWhite), 32 * 32);

    const Outcome broken =
        Start("wmviewer", {model, "--effect", folder.Write("Bad.fx", "\n#include \"No.glsl\"\n").string()});
    EXPECT_TRUE(Failed(broken, 1, "Bad.fx:2: error:"));
}

TEST_F(ProgramTest, ViewerWarnsOfWhatTheModelLacks)
{
    const auto file = folder.Write("Bare.obj", "mtllib Lost.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const Outcome outcome = Start("wmviewer", {file.string()});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_NE(outcome.errors.find("Lost.mtl"), std::string::npos) << outcome.errors;
    EXPECT_EQ(outcome.output, "");
}

TEST_F(ProgramTest, ViewerTellsBadFilesFromWrongCalls)
{
    EXPECT_TRUE(Failed(Start("wmviewer", {"Nowhere.glb"}), 1, "Nowhere.glb"));
    EXPECT_TRUE(Failed(Start("wmviewer", {folder.Write("Cut.gltf", "{\"asset\": {").string()}), 1, "Cut.gltf"));
    EXPECT_TRUE(Failed(Start("wmviewer", {}), 2, "MODEL"));
    EXPECT_TRUE(Failed(Start("wmviewer", {model, "--fov=180"}), 2, "--fov"));
    EXPECT_TRUE(Failed(Start("wmviewer", {model, "--eye=1,2,3", "--target=1,2,3"}), 2, "--target"));
    EXPECT_TRUE(Failed(Start("wmviewer", {model, "--eye=1,2,3", "--camera=Side"}), 2, "--camera"));
    EXPECT_TRUE(Failed(Start("wmviewer", {model, "--background=0,0,0,2"}), 2, "--background"));
    EXPECT_FALSE(std::filesystem::exists(shot));
}

TEST_F(ProgramTest, WithoutADisplayTheErrorSuggestsHeadless)
{
    EXPECT_TRUE(Failed(Process({FindProgram("wmviewer"), model}).Wait(), 1, "--headless"));
}

TEST(RunScript, KnowsWhichOfTheViewersFlagsTakeAValue)
{
    // It names the last word that it takes for a model, and stops before it builds.
    const std::string script = (GetSourceFolder() / "run.sh").string();
    std::istringstream help(Process({FindProgram("wmviewer"), "--help"}).Wait().output);
    int flags = 0;
    for (std::string line; std::getline(help, line);)
    {
        if (!line.starts_with("  --"))
            continue;
        const std::size_t end = line.find(' ', 2);
        const bool takesValue = line.at(end + 1) != ' ';
        const Outcome outcome = Process({script, "Before.glb", line.substr(2, end - 2), "After.glb"}).Wait();
        EXPECT_TRUE(Failed(outcome, 1, takesValue ? "Before.glb: no such file" : "After.glb: no such file")) << line;
        ++flags;
    }
    EXPECT_GT(flags, 20);
}

TEST_F(ProgramTest, ShowcaseDrawsTenThousandObjectsInAFewCalls)
{
    const Outcome outcome = Start("Showcase", {"--size=320x180", "--stats"});
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    const auto count = [&](const std::string& key) {
        return std::stoi(outcome.output.substr(outcome.output.find(key) + key.size() + 2));
    };
    EXPECT_GE(count("visible"), 10'000);
    EXPECT_LE(count("drawCalls"), 40);
}
} // namespace
} // namespace wm::test
