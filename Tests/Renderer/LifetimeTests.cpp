#include "Support/Drawing.h"

#include <cstdlib>
#include <thread>

namespace wm::test
{
namespace
{
using Lifetime = DrawingTest;

TEST(Headless, Pitfall23OneBlockingCallReturnsThePixels)
{
    Renderer renderer({.width = 16, .height = 16, .validate = true});
    renderer.SetClearColor(gGreenShade);
    renderer.ClearBuffers();
    EXPECT_EQ(CountPixels(*renderer.ReadColor(), gGreen), 16 * 16);
    EXPECT_EQ(renderer.GetValidationMessageCount(), 0U);
}

#if defined(__linux__)
/// For a process that has not yet loaded a driver.
[[noreturn]] void StartWithNoDriver()
{
    for (const char* drivers : {"__EGL_VENDOR_LIBRARY_FILENAMES", "VK_DRIVER_FILES"})
        setenv(drivers, "/nonexistent.json", 1);
    try
    {
        const Renderer renderer;
    }
    catch (const Error& error)
    {
        Log(LogLevel::Error, "{}", error.what());
        std::_Exit(1);
    }
    std::_Exit(0);
}

TEST(Headless, Pitfall23WithNoDriverTheErrorSaysWhatIsNeeded)
{
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(StartWithNoDriver(), testing::ExitedWithCode(1), "no device.*needs.*driver");
}
#endif

TEST_F(Lifetime, Pitfall24ResourcesDieBeforeOrAfterTheRenderer)
{
    static const auto outliving = Make<Texture2D>(TextureFormat::RGBA8, 1U, 1U);
    outliving->SetTexel(gGreenShade, 0);
    for (int frame = 0; frame < 6; ++frame)
    {
        {
            const auto target = Make<RenderTarget>(RenderTargetOptions{.width = 8, .height = 8, .samples = 4});
            renderer->Enable(target);
            renderer->Draw(*MakePane(MakeTextured(outliving)));
            renderer->Disable(target);
            renderer->ClearBuffers();
            renderer->Draw(*MakePane(MakeTextured(target->GetColorTexture())));
        }
        if (frame % 2 == 0)
            renderer->DisplayColorBuffer();
        else
            EXPECT_EQ(CountPixels(*renderer->ReadColor(), gGreen), 64 * 64);
    }
    std::ignore = renderer->BeginReadColor(); // never taken
    Restart({.width = 4, .height = 4});
    Add(MakePane(MakeTextured(outliving)));
    EXPECT_EQ(CountPixels(*Render(), gGreen), 4 * 4);
}

TEST_F(Lifetime, AResourceMayDieLocked)
{
    for (int i = 0; i < 3; ++i)
        EXPECT_EQ(renderer->Lock(*Make<IndexBuffer>(IndexType::UInt16, 3U)).size(), 6U);
}

TEST_F(Lifetime, ARendererThatDiesOnAnotherThreadHarmsNoOther)
{
    const LogHandler old = SetLogHandler([](LogLevel, std::string_view) {});
    std::jthread([&] { renderer.reset(); }).join();
    SetLogHandler(old);
    Restart({.width = 4, .height = 4});
    EXPECT_EQ(CountPixels(*Render(), gBlack), 4 * 4);
}

TEST_F(Lifetime, SpaceInSharedBuffersIsReusedWithoutHarmingNeighbours)
{
    const VisualEffectInstancePtr red = MakeFlat(gRedShade);
    for (std::uint32_t frame = 0; frame < 60; ++frame)
    {
        // Each of 8 columns is drawn by a mesh of some 100 kB, and one is replaced in every frame.
        const float x = static_cast<float>(frame % 8) / 4.0f - 0.875f;
        if (frame >= 8)
            scene->DetachChild(*scene->GetObjectByName<Visual>(Format("{}", frame % 8)));
        const VisualPtr column =
            Add(StandardMesh::Rectangle({0.125f, 1.0f}, {.columns = 20 + frame * 7 % 50, .rows = 60}));
        column->SetName(Format("{}", frame % 8));
        column->SetTranslate({x, 0, 0});
        column->SetEffectInstance(red);
        ASSERT_EQ(CountPixels(*Render(), gRed), static_cast<int>(std::min(frame + 1, 8U)) * 8 * 64);
    }
}

TEST_F(Lifetime, ScenesAreBuiltAndFreedOnOtherThreadsAndTheRendererMovesToOne)
{
    std::jthread([&] { Add(MakePane(MakeFlat(gRedShade))); }).join();
    EXPECT_EQ(CountPixels(*Render(), gRed), 64 * 64);
    renderer->ReleaseThread();
    std::jthread([&] {
        scene->DetachAllChildren();
        Add(MakePane(MakeFlat(gBlueShade)));
        EXPECT_EQ(CountPixels(*Render(), gBlue), 64 * 64);
        renderer->ReleaseThread();
    }).join();
    EXPECT_EQ(CountPixels(*Render(), gBlue), 64 * 64);
}

TEST_F(Lifetime, TwoRenderersDrawOneSceneTurnAndTurnAbout)
{
    const VisualPtr pane = MakePane(MakeFlat(gRedShade));
    Renderer other({.width = 8, .height = 8, .validate = true});
    other.SetCamera(camera);
    renderer->Draw(*pane);
    pane->SetConstant("shade", gBlueShade);
    other.Draw(*pane);
    EXPECT_EQ(CountPixels(*renderer->ReadColor(), gRed), 64 * 64);
    EXPECT_EQ(CountPixels(*other.ReadColor(), gBlue), 8 * 8);
    EXPECT_EQ(other.GetValidationMessageCount(), 0U);
}
} // namespace
} // namespace wm::test
