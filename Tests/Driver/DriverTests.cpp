#include "Driver/Spy.h"

#include <Wildmere/Graphics.h>

#include <algorithm>

namespace wm::test
{
void SpiedTest::DrawPane(Renderer& renderer)
{
    const auto map = Make<Texture2D>(TextureFormat::RGBA8, 1U, 1U);
    map->SetTexel({1, 0, 0, 1}, 0);
    map->SetName("map");
    const VisualEffectInstancePtr effect =
        MetallicRoughnessEffect::CreateInstance({.baseColorMap = {map}, .unlit = true});
    const VisualPtr pane = StandardMesh::Rectangle({9.0f, 9.0f});
    pane->SetEffectInstance(effect);
    pane->SetTranslate({0, 0, -2});
    pane->Update();
    renderer.SetCamera(Make<Camera>());
    renderer.Draw(*pane);
}

namespace
{
using Driver = SpiedTest;

TEST_F(Driver, SeesTheNamesOfObjectsAndAMarkerRoundEachPass)
{
    Renderer renderer({.width = 4, .height = 4});
    const auto mirror = Make<RenderTarget>(RenderTargetOptions{.width = 4, .height = 4});
    mirror->SetName("mirror");
    mirror->GetColorTexture()->SetName("réflexion");
    VertexBuffer particles({{VertexSemantic::Position, AttributeType::Float32x3}}, 3, Usage::Streaming);
    particles.SetName("particles");
    renderer.Bind(particles);
    renderer.Enable(mirror);
    DrawPane(renderer);
    renderer.Disable(mirror);
    DrawPane(renderer);
    renderer.DisplayColorBuffer();

    EXPECT_EQ(gSpy.markers, (std::vector<std::string>{"mirror", "back buffer"}));
    EXPECT_EQ(gSpy.openMarkers, 0);
    for (const char* name : {"'map'", "'réflexion'", "'particles'", "'back buffer'", "'MetallicRoughness'"})
    {
        EXPECT_TRUE(std::ranges::any_of(gSpy.names, [&](const std::string& seen) { return seen.ends_with(name); }))
            << name << " is not in " << testing::PrintToString(gSpy.names);
    }
}

TEST_F(Driver, OfTooOldAVersionIsAnErrorThatNamesTheOneNeeded)
{
    gSpy.oldVersion = true;
    EXPECT_TRUE(ThrowsError([] { Renderer(); }, {GetNeededVersion()}));
}

TEST_F(Driver, WithoutAFormatNamesItAndTheTextureAndCarriesOn)
{
    gSpy.noCompressedFormats = true;
    Renderer renderer({.width = 4, .height = 4});
    Texture2D bricks(TextureFormat::BC1, 4, 4);
    bricks.SetName("bricks");
    EXPECT_TRUE(ThrowsError([&] { renderer.Bind(bricks); }, {renderer.GetDeviceName(), "lacks", "BC1", "'bricks'"}));
    DrawPane(renderer);
    EXPECT_EQ(CountPixels(*renderer.ReadColor(), gRed), 4 * 4);
}

TEST_F(Driver, ThatIsRestartingIsWaitedFor)
{
    Renderer renderer({.width = 4, .height = 4});
    gSpy.absences = 3;
    renderer.LoseDevice();
    renderer.ClearBuffers();
    renderer.DisplayColorBuffer();
    DrawPane(renderer);
    EXPECT_EQ(CountPixels(*renderer.ReadColor(), gRed), 4 * 4);
    EXPECT_EQ(gSpy.absences, 0);
    EXPECT_EQ(renderer.GetDeviceLossCount(), 1U);
}

TEST_F(Driver, IsGivenWhatItCompiledInAnEarlierRun)
{
    const ScratchFolder folder;
    const auto countColdStarts = [](const std::filesystem::path& cache) {
        gSpy.coldStarts = 0;
        Renderer renderer({.width = 4, .height = 4, .cacheFolder = cache});
        DrawPane(renderer);
        EXPECT_EQ(CountPixels(*renderer.ReadColor(), gRed), 4 * 4);
        return gSpy.coldStarts;
    };
    const int uncached = countColdStarts("");
    if (uncached == 0)
        GTEST_SKIP() << "the driver keeps its own cache";
    EXPECT_EQ(countColdStarts(folder.GetPath()), uncached);
    EXPECT_EQ(countColdStarts(folder.GetPath()), 0);
    EXPECT_EQ(countColdStarts(""), uncached);
}
} // namespace
} // namespace wm::test
