#include "Support/Drawing.h"

namespace wm::test
{
namespace
{
class Canvases : public DrawingTest
{
protected:
    Texture2DPtr Show()
    {
        renderer->ClearBuffers();
        canvas.Draw(*renderer);
        return renderer->ReadColor();
    }

    /// In pixels: the sum of the picture's linear red.
    double MeasureInk()
    {
        const Texture2DPtr picture = Show();
        double ink = 0.0;
        for (std::uint32_t i = 0; i < msSide * msSide; ++i)
            ink += picture->GetTexel(i % msSide, i / msSide).x;
        return ink;
    }

    Canvas canvas;
};

TEST_F(Canvases, ShapesLieInOrderAndWithinTheirClipsInOneDraw)
{
    canvas.AddRectangle({2, 4, 10, 20}, gRedShade);
    canvas.PushClip({0, 14, 64, 50});
    canvas.PushClip({8, 0, 8, 18});
    canvas.AddRectangle({-9, -9, 99, 99}, gGreenShade);
    canvas.PopClip();
    canvas.AddLine({40, 0}, {40, 30}, gBlueShade, 4);
    canvas.PopClip();
    canvas.AddRectangle({60, 60, 4, 4}, {1, 1, 1, 0.5f});
    const Texture2DPtr picture = Show();
    EXPECT_EQ(renderer->GetStatistics().drawCalls, 1U);
    EXPECT_EQ(CountPixels(*picture, gRed), 200 - 16);
    EXPECT_EQ(CountPixels(*picture, gGreen), 8 * 4);
    EXPECT_EQ(CountPixels(*picture, gBlue), 4 * 16);
    EXPECT_TRUE(PixelIs(*picture, 2, 4, gRed));
    EXPECT_TRUE(PixelIs(*picture, 63, 63, {188, 188, 188, 255}));
    EXPECT_THROW(canvas.PopClip(), AssertionError);

    canvas.Clear();
    canvas.AddDisk({32, 32}, 20, gRedShade);
    EXPECT_NEAR(MeasureInk(), gPi * 400, 15);
}

TEST_F(Canvases, FollowsItsViewportAndScaleWhateverTheStates)
{
    renderer->SetCamera(nullptr);
    renderer->SetOverrideStates({.wire = WireState{true}});
    renderer->SetViewport({32, 16, 16, 32});
    canvas.scale = 2;
    canvas.PushClip({0, 0, 99, 4});
    canvas.AddRectangle({1, 1, 99, 99}, gRedShade);
    const Texture2DPtr picture = Show();
    EXPECT_EQ(CountPixels(*picture, gRed), 14 * 6);
    EXPECT_TRUE(PixelIs(*picture, 34, 18, gRed));
    EXPECT_TRUE(renderer->GetOverrideStates().wire);
}

TEST_F(Canvases, ImagesAreUprightAndOnlyAChangeOfTextureCostsADraw)
{
    const auto texture = Make<Texture2D>(TextureFormat::RGBA8, 2U, 2U);
    texture->SetTexel(gRedShade, 0, 0);
    texture->SetTexel({1, 1, 1, 1}, 1, 1);
    canvas.AddImage(texture, {0, 0, 8, 8}, {.filter = Filter::Nearest});
    canvas.AddRectangle({20, 0, 1, 1}, gBlueShade);
    canvas.AddImage(texture, {30, 0, 3, 3},
                    {.part = {0.5f, 0.5f, 0.5f, 0.5f}, .tint = gGreenShade, .filter = Filter::Nearest});
    const Texture2DPtr picture = Show();
    EXPECT_EQ(renderer->GetStatistics().drawCalls, 1U);
    EXPECT_TRUE(PixelIs(*picture, 3, 3, gRed));
    EXPECT_TRUE(PixelIs(*picture, 4, 4, gWhite));
    EXPECT_TRUE(PixelIs(*picture, 4, 3, gBlack));
    EXPECT_EQ(CountPixels(*picture, gGreen), 9);

    canvas.AddImage(picture, {0, 32, 64, 64});
    EXPECT_TRUE(PixelIs(*Show(), 20, 32, gBlue));
    EXPECT_EQ(renderer->GetStatistics().drawCalls, 2U);
    EXPECT_THROW(canvas.AddImage(Make<TextureCube>(), {}), AssertionError);
}

/// DejaVu Sans has 2,048 units in an em, and 2,384 in a line.
class Fonts : public Canvases
{
protected:
    void SetUp() override
    {
        if (!std::filesystem::exists(file))
            GTEST_SKIP() << "DejaVu Sans is not installed";
        font.emplace(file);
    }

    std::filesystem::path file = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
    std::optional<Font> font;
};

TEST_F(Fonts, MeasuresKernsAndWraps)
{
    const auto measure = [&](std::string_view text, float wrapWidth = INFINITY) {
        return font->Measure(text, {.size = 2048, .wrapWidth = wrapWidth});
    };
    EXPECT_EQ(measure(""), (Float2{0, 2384}));
    EXPECT_EQ(measure("AV"), (Float2{1401 + 1401 - 131, 2384}));
    EXPECT_EQ(measure("0\r\n000\n"), (Float2{3 * 1303, 3 * 2384}));
    EXPECT_EQ(measure("00 0  000", 5000), (Float2{3 * 1303 + 651, 2 * 2384}));
    EXPECT_EQ(measure("00000", 3000), (Float2{2 * 1303, 3 * 2384}));
    EXPECT_EQ(measure("00", 0), (Float2{1303, 2 * 2384}));
    EXPECT_EQ(measure("\xC3\xA9"), measure("e"));
    for (const std::string_view broken : {"\x80", "\xC3", "\xFF"})
        EXPECT_EQ(measure(broken), measure("\xEF\xBF\xBD"));
    EXPECT_EQ(measure("\xC0\x80").x, 2 * measure("\xEF\xBF\xBD").x); // an overlong form
}

TEST_F(Fonts, InkIsWhereTheOutlineIsAtAnyScale)
{
    // A capital I is a bar from x = 201 to 403, and 1,493 high, in a cell of 604. The baseline is 1,901 down.
    for (const float scale : {1.0f, 2.5f})
    {
        canvas.Clear();
        canvas.scale = scale;
        canvas.AddRectangle({0, 0, 1, 1}, gBlueShade);
        const float size = 40 / scale;
        const CanvasRect box =
            canvas.AddText(*font, "I", Float2{32, 10} / scale, {.size = size, .alignment = TextAlignment::Center});
        EXPECT_FLOAT_EQ(box.x, 32 / scale - 302 * size / 2048);
        EXPECT_NEAR(MeasureInk(), 202 * 1493 * std::pow(40.0 / 2048, 2), 1);
        EXPECT_EQ(renderer->GetStatistics().drawCalls, 1U);
        const Texture2DPtr picture = Show();
        EXPECT_TRUE(PixelIs(*picture, 31, 46, gWhite));
        EXPECT_TRUE(PixelIs(*picture, 31, 47, gBlack));
    }
}

TEST_F(Fonts, TextOutlastsThePagesOfItsGlyphs)
{
    canvas.AddText(*font, "Wm\xCE\xA9", {2, 2}, {.size = 20});
    const Texture2DPtr first = Show();
    for (int size = 1000; size < 1020; ++size)
        canvas.AddText(*font, "W", {500, 0}, {.size = static_cast<float>(size)});
    EXPECT_TRUE(SamePicture(*Show(), *first));
    canvas.Clear();
    canvas.AddText(*font, "Wm\xCE\xA9", {2, 2}, {.size = 20});
    EXPECT_TRUE(SamePicture(*Show(), *first));

    canvas.Clear();
    canvas.AddText(*font, "I", {32 - 2 * 403, -2000}, {.size = 4096}); // stretched; its right edge is in the middle
    EXPECT_NEAR(MeasureInk(), 32 * msSide, 3 * msSide);
}

TEST_F(Fonts, ACutOrDamagedFileIsRefused)
{
    std::vector<std::byte> bytes = ReadFile(file);
    for (std::size_t size = 0; size < bytes.size(); size = 2 * size + 1)
        EXPECT_TRUE(ThrowsError([&] { Font(std::span(bytes).first(size), "Cut.ttf"); }, {"Cut.ttf", "cut short"}));
    bytes[bytes.size() / 2] ^= std::byte{1};
    EXPECT_TRUE(ThrowsError([&] { Font(bytes, "Bad.ttf"); }, {"Bad.ttf", "'glyf'", "damaged"}));
    bytes[0] = std::byte{9};
    EXPECT_TRUE(ThrowsError([&] { Font(bytes, "Bad.ttf"); }, {"not a TrueType"}));
}
} // namespace
} // namespace wm::test
