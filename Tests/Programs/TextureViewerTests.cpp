#include "Program.h"
#include "Support/Desktop.h"
#include "Support/RenderTest.h"
#include <Wildmere/Graphics/GlobalEffects/ScreenTarget.h>
#include <Wildmere/Graphics/Import/LoadTexture.h>
#include <Wildmere/Graphics/LocalEffects/UnlitEffects.h>
#include <Wildmere/Graphics/Resources/Color.h>

#include <algorithm>

namespace wm::test
{
namespace
{
class TextureViewer : public testing::Test
{
protected:
    [[nodiscard]] Outcome Start(const Texture& texture, std::vector<std::string> arguments) const
    {
        SaveTexture(texture, file);
        arguments.insert(arguments.begin(), {FindProgram("wmtfviewer"), file, "--headless", "--validate",
                                             "--size=16x16", "--screenshot", shot});
        return Process(arguments).Wait();
    }

    [[nodiscard]] TexturePtr View(const Texture& texture, const std::vector<std::string>& arguments = {}) const
    {
        const Outcome outcome = Start(texture, arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        return LoadTexture(shot, {.mipmaps = false});
    }

    /// 2x2, with one colour at the top left and another elsewhere.
    static TexturePtr MakeCorner(TextureFormat format, const Float4& corner, const Float4& rest)
    {
        TexturePtr texture = Make<Texture2D>(format, 2U, 2U);
        for (std::uint32_t i = 0; i < 4; ++i)
            texture->SetTexel(i == 0 ? corner : rest, i % 2, i / 2);
        return texture;
    }

    ScratchFolder folder;
    std::string file = (folder.GetPath() / "Shown.wmtf").string();
    std::string shot = (folder.GetPath() / "shot.png").string();
};

TEST_F(TextureViewer, ShowsEveryByteAsItIsStored)
{
    for (const TextureFormat format : {TextureFormat::RGBA8Srgb, TextureFormat::RGBA8})
    {
        Texture2D bytes(format, 16, 16);
        for (std::size_t i = 0; std::byte & byte : bytes.Edit())
        {
            byte = static_cast<std::byte>(i % 4 == 3 ? 255 : i / 4 + 80 * (i % 4));
            ++i;
        }
        const TexturePtr picture = View(bytes);
        for (std::uint32_t i = 0; i < 256; ++i)
            ASSERT_TRUE(PixelIs(*picture, i % 16, i / 16, GetPixel(bytes, i % 16, i / 16)));
    }
}

TEST_F(TextureViewer, ShowsChannelsAndAlphaOverAChequerboard)
{
    const TexturePtr texture = MakeCorner(TextureFormat::RGBA8Srgb, SrgbColor(200, 100, 50, 51), {});
    const TexturePtr blended = View(*texture);
    EXPECT_TRUE(PixelIs(*blended, 8, 0, {102, 102, 102, 255}) && PixelIs(*blended, 8, 8, {153, 153, 153, 255}));
    EXPECT_TRUE(PixelIs(*blended, 7, 7, {164, 144, 140, 255})); // a fifth, in linear light
    EXPECT_TRUE(PixelIs(*View(*texture, {"--channels=rb"}), 0, 0, {200, 0, 50, 255}));
    EXPECT_TRUE(PixelIs(*View(*texture, {"--channels=g"}), 0, 0, {100, 100, 100, 255}));
    EXPECT_TRUE(PixelIs(*View(*texture, {"--channels=a"}), 0, 0, {51, 51, 51, 255}));
    EXPECT_TRUE(Failed(Start(*texture, {"--channels=rgr"}), 2, "--channels"));
}

TEST_F(TextureViewer, ExposesFloatsAndStretchesDepth)
{
    const TexturePtr light =
        View(*MakeCorner(TextureFormat::RGBA32F, {4, 2, 16, 1}, {NAN, 0, 0, 1}), {"--exposure=-3"});
    EXPECT_TRUE(PixelIs(*light, 0, 0, {188, 137, 255, 255}) && PixelIs(*light, 15, 15, {255, 0, 255, 255}));

    const TexturePtr depth = MakeCorner(TextureFormat::Depth32FStencil8, {0.002f}, {0.001f});
    depth->SetTexel({}, 1, 1);
    const TexturePtr shown = View(*depth);
    EXPECT_TRUE(PixelIs(*shown, 0, 0, gWhite) && PixelIs(*shown, 15, 0, {51, 51, 51, 255}) &&
                PixelIs(*shown, 15, 15, gBlack));
    EXPECT_TRUE(PixelIs(*View(*depth, {"--range=0,0.005"}), 0, 0, {102, 102, 102, 255}));
}

TEST_F(TextureViewer, ShowsWhatIsReadBackFromARenderTarget)
{
    Renderer renderer;
    const auto target =
        Make<RenderTarget>(RenderTargetOptions{.width = 2, .height = 2, .colors = {TextureFormat::RGBA16F}});
    const TriMeshPtr pane = ScreenTarget::CreateRectangle({0, 0}, {0.5f, 0.5f}, 0.4f);
    const Float4 color{0.5f, 0.25f, 2, 1};
    pane->SetEffectInstance(Texture2DEffect::CreateInstance(MakeCorner(TextureFormat::RGBA32F, color, color)));
    pane->Update(0.0);
    renderer.Enable(target);
    renderer.ClearBuffers();
    ScreenTarget().Draw(renderer, *pane);
    renderer.Disable(target);
    EXPECT_TRUE(PixelIs(*View(*renderer.Read(*target->GetColorTexture())), 7, 7, {188, 137, 255, 255}));
    const TexturePtr depth = View(*renderer.Read(*target->GetDepthTexture()), {"--range=0,1"});
    EXPECT_TRUE(PixelIs(*depth, 7, 7, {153, 153, 153, 255}) && PixelIs(*depth, 7, 8, gBlack));
}

TEST_F(TextureViewer, PicksALevelAFaceAndASlice)
{
    TextureCubeArray cubes(TextureFormat::BC4, 4, 2, {.levels = gAllLevels});
    cubes.Edit(cubes.GetRange({1, 10}))[0] = std::byte{90};
    EXPECT_TRUE(PixelIs(*View(cubes, {"--level=1", "--face=4", "--slice=1"}), 15, 15, {90, 90, 90, 255}));

    Texture3D volume(TextureFormat::RG8, 2, 2, 6, {.levels = 2});
    volume.SetTexel({0, 1}, 0, 0, 2, {1});
    EXPECT_EQ(CountPixels(*View(volume, {"--level=1", "--slice=2"}), gGreen), 16 * 16);
    EXPECT_TRUE(Failed(Start(volume, {"--level=1", "--slice=3"}), 1, "Shown.wmtf: there is no slice 3"));

    Texture1D ramp(TextureFormat::RGB8, 64);
    for (std::uint32_t x = 0; x < 64; x += 4)
        ramp.SetTexel({1, 0, 0}, x);
    EXPECT_TRUE(PixelIs(*View(ramp), 5, 8, {64, 0, 0, 255})); // averaged, as it is shrunk
}

TEST_F(TextureViewer, ZoomsPansFollowsItsFileAndTakesAnother)
{
    using Rgb = std::array<int, 3>;
    SaveTexture(*MakeCorner(TextureFormat::RGBA8, {1, 0, 0, 1}, {0, 0, 1, 1}), file);
    const Desktop desktop;
    Process viewer({FindProgram("wmtfviewer"), file, "--size=200x200", "--validate"}, desktop.GetDisplay());
    const std::string window = desktop.Do({"search", "--sync", "--onlyvisible", "--name", "Shown.wmtf - wmtfviewer"});
    desktop.Do({"windowmove", window, "0", "0", "mousemove", "20", "20", "windowfocus", "--sync", window});
    const auto shows = [&](int x, const Rgb& left, const Rgb& right) {
        return Eventually([&] { return desktop.Look(x - 1, 50, 2) == std::vector{left, right}; });
    };
    const auto readsTexel = [&] { return std::ranges::count(desktop.Look(0, 185, 200, 12), Rgb{255, 255, 255}) > 50; };
    const Rgb red{255, 0, 0};
    const Rgb blue{0, 0, 255};
    ASSERT_TRUE(shows(100, red, blue));
    EXPECT_TRUE(Eventually(readsTexel));

    desktop.Do({"click", "--repeat", "2", "4"}); // twice as large, about the pointer
    ASSERT_TRUE(shows(180, red, blue));
    desktop.Do({"mousemove", "100", "20", "mousedown", "1", "mousemove", "70", "20", "mouseup", "1"});
    ASSERT_TRUE(shows(150, red, blue));

    folder.Write("Shown.wmtf", "half written");
    ASSERT_TRUE(Eventually([&] { return desktop.Look(0, 199).front() == Rgb{124, 0, 0}; }));
    ASSERT_TRUE(shows(150, red, blue));
    SaveTexture(*MakeCorner(TextureFormat::RGBA8, {0, 0, 1, 1}, {1, 0, 0, 1}), file);
    ASSERT_TRUE(shows(150, blue, red));

    TextureCube cube(TextureFormat::RGB8, 2);
    cube.SetTexel({1, 0, 0}, 1, 0, 0, {0, 5});
    SaveTexture(cube, folder.GetPath() / "Cube.ktx2");
    desktop.Drop(window, folder.GetPath() / "Cube.ktx2");
    ASSERT_TRUE(shows(100, {}, {}));
    desktop.Do({"key", "Left", "r"});
    ASSERT_TRUE(shows(100, {}, {255, 255, 255}));
    desktop.Do({"key", "Escape"});
    EXPECT_EQ(viewer.Wait().status, 0);
}
} // namespace
} // namespace wm::test
