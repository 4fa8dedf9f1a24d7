#include "Program.h"
#include "Support/Desktop.h"
#include "Support/RenderTest.h"
#include <Wildmere/Graphics/Import/LoadTexture.h>

#include <algorithm>

namespace wm::test
{
namespace
{
/// wmviewer in a window at the screen's corner, where a metre of the model is a quarter of the window's height.
class RealWindow : public testing::Test
{
protected:
    using Rgb = std::array<int, 3>;

    void SetUp() override
    {
        viewer = std::make_unique<Process>(std::vector<std::string>{FindProgram("wmviewer"), WriteQuarters(folder),
                                                                    "--size=200x200", "--eye=0,0,2", "--fov=90",
                                                                    "--background=0.2,0,0.2", "--tonemap=none",
                                                                    "--validate", "--screenshot", shot},
                                           desktop.GetDisplay());
        window = desktop.Do({"search", "--sync", "--onlyvisible", "--name", "Quarters.gltf - wmviewer"});
        desktop.Do({"windowmove", window, "0", "0", "mousemove", "20", "100", "windowfocus", "--sync", window});
        ASSERT_TRUE(Shows(55, 55, {255, 0, 0}));
    }

    /// Waits for the screen to show that colour there.
    [[nodiscard]] testing::AssertionResult Shows(int x, int y, const Rgb& expected) const
    {
        Rgb seen{};
        const auto matches = [&] {
            seen = desktop.Look(x, y).front();
            return std::ranges::equal(seen, expected, [](int a, int b) { return std::abs(a - b) <= 1; });
        };
        if (Eventually(matches))
            return testing::AssertionSuccess();
        return testing::AssertionFailure() << "the screen shows " << testing::PrintToString(seen);
    }

    [[nodiscard]] bool ShowsText() const
    {
        return std::ranges::count(desktop.Look(0, 0, 200, 40), Rgb{255, 255, 255}) > 50;
    }

    ScratchFolder folder;
    std::string shot = (folder.GetPath() / "last.png").string();
    Desktop desktop;
    std::unique_ptr<Process> viewer;
    std::string window;
};

TEST_F(RealWindow, StepsThroughClipsAndScrubsOne)
{
    desktop.Do({"key", "n"});
    ASSERT_TRUE(Shows(145, 145, {0, 255, 0}));
    desktop.Do({"key", "n", "keydown", "comma"});
    ASSERT_TRUE(Shows(145, 145, {188, 188, 188}));
    ASSERT_TRUE(Shows(55, 55, {124, 0, 124}));
    desktop.Do({"keyup", "comma", "key", "n"});
    ASSERT_TRUE(Shows(51, 55, {255, 0, 0}));
}

TEST_F(RealWindow, TakesKeysADragAResizeAndClose)
{
    // The right way up, and encoded as sRGB just once.
    constexpr Rgb background{124, 0, 124};
    ASSERT_TRUE(Shows(145, 55, {0, 255, 0}));
    ASSERT_TRUE(Shows(55, 145, {0, 0, 255}));
    ASSERT_TRUE(Shows(145, 145, {188, 188, 188}));
    ASSERT_TRUE(Shows(45, 145, background));

    EXPECT_FALSE(ShowsText());
    desktop.Do({"key", "F1"});
    ASSERT_TRUE(Eventually([&] { return ShowsText(); }));
    desktop.Do({"key", "F1"});
    ASSERT_TRUE(Eventually([&] { return !ShowsText(); }));

    // Half a turn, which carries on beyond the window's edge, shows the back.
    desktop.Do({"mousedown", "1", "mousemove", "150", "100", "mousemove", "544", "100", "mouseup", "1"});
    ASSERT_TRUE(Shows(55, 55, {0, 255, 0}));
    ASSERT_TRUE(Shows(145, 145, {0, 0, 255}));

    desktop.Do({"windowsize", window, "600", "400"});
    ASSERT_TRUE(Shows(595, 395, background));
    ASSERT_TRUE(Shows(395, 295, {0, 0, 255}));
    ASSERT_TRUE(Shows(405, 295, background));

    // Two notches closer, the square's edge moves from 100 to 132 pixels from the middle.
    desktop.Do({"click", "--repeat", "2", "4"});
    ASSERT_TRUE(Shows(428, 295, {0, 0, 255}));
    ASSERT_TRUE(Shows(436, 295, background));

    desktop.AskToClose(window);
    const Outcome outcome = viewer->Wait();
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    const TexturePtr last = LoadTexture(shot);
    ASSERT_EQ(last->GetWidth(), 600U);
    EXPECT_TRUE(PixelIs(*last, 428, 295, gBlue));
}

TEST_F(RealWindow, TakesDroppedFilesAndOutlivesABadOne)
{
    desktop.Drop(window, folder.Write("Cut.gltf", "{"));
    desktop.Drop(window, folder.Write("Yellow.fx", R"(
        #include "Material.fx"
        void ChangeColor(Surface surface, inout vec4 color) { color.rgb = vec3(1.0, 1.0, 0.0); })"));
    ASSERT_TRUE(Shows(55, 55, {255, 255, 0}));
    const ScratchFolder other;
    std::filesystem::rename(WriteQuarters(other, 100.0f), other.GetPath() / "Large.gltf");
    desktop.Drop(window, other.GetPath() / "Large.gltf");
    ASSERT_TRUE(Eventually([&] { return desktop.Do({"getwindowname", window}).starts_with("Large.gltf"); }));
    ASSERT_TRUE(Shows(30, 30, {124, 0, 124}));
    ASSERT_TRUE(Shows(90, 90, {255, 255, 0}));
    desktop.AskToClose(window);
    const Outcome outcome = viewer->Wait();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_NE(outcome.errors.find("Cut.gltf"), std::string::npos);
}

TEST_F(RealWindow, FillsTheScreenAndComesBack)
{
    desktop.Do({"key", "F11"});
    ASSERT_TRUE(Shows(635, 475, {124, 0, 124}));
    ASSERT_TRUE(Shows(435, 355, {188, 188, 188}));
    desktop.Do({"key", "F11"});
    ASSERT_TRUE(Shows(145, 55, {0, 255, 0}));
    ASSERT_TRUE(Shows(635, 475, {0, 0, 0}));
}

#if defined(WILDMERE_WITH_INSPECTOR)
TEST_F(RealWindow, TheInspectorSelectsEditsAndDiagnoses)
{
    // The inspector covers all from x = 240, which leaves some of the red quarter.
    desktop.Do({"windowsize", window, "640", "480"});
    ASSERT_TRUE(Shows(210, 130, {255, 0, 0}));
    desktop.Do({"mousemove", "210", "130", "click", "1"});
    ASSERT_TRUE(Shows(635, 475, {15, 15, 15}));

    // The translation's x takes text, which then starts at the field's left end.
    desktop.Do({"mousemove", "290", "281", "keydown", "ctrl", "click", "1", "keyup", "ctrl"});
    ASSERT_TRUE(Eventually([&] { return std::ranges::count(desktop.Look(250, 275, 12, 12), Rgb{255, 255, 255}) > 0; }));
    desktop.Do({"type", "--", "-40"});
    desktop.Do({"key", "Return"});
    ASSERT_TRUE(Shows(210, 130, {124, 0, 124}));
    desktop.Do({"mousemove", "440", "232", "click", "1"});
    ASSERT_TRUE(Eventually([&] { return viewer->GetErrors().find("outside the left plane") != std::string::npos; }));

    desktop.Do({"key", "Escape"});
    ASSERT_TRUE(Shows(635, 475, {124, 0, 124}));
    ASSERT_TRUE(Shows(400, 130, {0, 255, 0}));
    desktop.AskToClose(window);
    EXPECT_EQ(viewer->Wait().status, 0);
}
#endif

TEST_F(RealWindow, FliesWithTheKeysAndClosesOnEscape)
{
    // A rise of the camera takes the square down the screen.
    desktop.Do({"key", "Tab", "keydown", "e"});
    ASSERT_TRUE(Shows(55, 55, {124, 0, 124}));
    desktop.Do({"keyup", "e", "key", "f"});
    ASSERT_TRUE(Shows(90, 90, {255, 0, 0}));
    desktop.Do({"key", "Escape"});
    EXPECT_EQ(viewer->Wait().status, 0);
}
} // namespace
} // namespace wm::test
