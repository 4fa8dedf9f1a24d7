#include "Support/Drawing.h"

namespace wm::test
{
namespace
{
class Strokes : public DrawingTest
{
protected:
    VisualPtr Show(const VisualPtr& visual, float width)
    {
        visual->SetEffectInstance(MakeFlat(gRedShade, "cull = front;"));
        visual->SetPixelWidth(width);
        scene->DetachAllChildren();
        return Add(visual);
    }

    static int CountRedInColumn(const Texture& picture, std::uint32_t x)
    {
        int count = 0;
        for (std::uint32_t y = 0; y < picture.GetHeight(); ++y)
            count += GetPixel(picture, x, y) == gRed ? 1 : 0;
        return count;
    }
};

TEST_F(Strokes, Pitfall18ALineFivePixelsWideCoversFiveRows)
{
    const VisualPtr line = Show(Make<Polysegment>(MakePositions({{-0.5f, 0.01f, 0}, {0.5f, 0.01f, 0}})), 5);
    EXPECT_EQ(CountRedInColumn(*Render(), 32), 5);
    EXPECT_EQ(CountPixels(*Render(), gRed), 5 * 32);
    line->SetScale({-1, 3, 1});
    line->SetRotate(HQuaternion::FromAxisAngle({0, 0, 1}, gPi / 4));
    EXPECT_EQ(CountRedInColumn(*Render(), 32), 7);
}

TEST_F(Strokes, TheWidthHoldsInPerspectiveEvenFromBehindTheEye)
{
    camera->SetPerspective(1, 1, 0.1f, INFINITY);
    Show(Make<Polysegment>(MakePositions({{3, 0, 20}, {-3, 0, -90}})), 6);
    const Texture2DPtr picture = Render();
    for (const std::uint32_t x : {34U, 45U, 63U})
        EXPECT_EQ(CountRedInColumn(*picture, x), 6) << x;
}

TEST_F(Strokes, AStripsBendsAreFilledAndPairsAreApart)
{
    const VertexBufferPtr corner = MakePositions({{-0.5f, 0, 0}, {0, 0, 0}, {0, -0.5f, 0}, {0.5f, -0.5f, 0}});
    Show(Make<Polysegment>(corner), 8);
    EXPECT_TRUE(PixelIs(*Render(), 32, 30, gRed));
    const std::array<std::uint16_t, 4> indices{1, 0, 3, 2};
    Show(Make<Polysegment>(corner, Polysegment::Joining::Pairs, Make<IndexBuffer>(indices)), 8);
    EXPECT_EQ(CountPixels(*Render(), gRed), 2 * 8 * 16);
}

TEST_F(Strokes, PointsAreSquaresThatFollowTheirBufferAndRange)
{
    const VertexBufferPtr points = MakePositions({{-0.5f, 0.5f, 0}, {0.5f, 0.5f, 0}, {0, -0.5f, 0}});
    const VisualPtr cloud = Show(Make<Polypoint>(points), 4);
    EXPECT_EQ(CountPixels(*Render(), gRed), 3 * 16);
    for (const float x : {0.0f, 0.25f})
    {
        VertexBufferAccessor(*points).SetPosition(0, {x, 0, 0});
        EXPECT_EQ(CountRedInColumn(*Render(), 33 + static_cast<std::uint32_t>(32 * x)), x == 0 ? 8 : 4);
    }
    cloud->SetDrawRange({1, 2});
    EXPECT_EQ(CountPixels(*Render(), gRed), 2 * 16);
}

TEST_F(Strokes, Pitfall18AWidthThatCannotBeDrawnIsAnError)
{
    EXPECT_TRUE(ThrowsError([] { MakePane(nullptr)->SetPixelWidth(2); }, {"triangles"}));
    const VertexBufferPtr points = MakePositions({{0, 0, 0}});
    const VisualPtr cloud = Show(Make<Polypoint>(points), 3);
    EXPECT_TRUE(ThrowsError([&] { cloud->SetPixelWidth(NAN); }, {"pixels wide"}));
    cloud->SetEffectInstance(Compile(R"(vertex Fixed { void main() { gl_Position = vec4(0, 0, 0, 1); } }
        pixel Fill { out vec4 color; void main() { color = vec4(1.0); } }
        technique Only { pass { vertex = Fixed; pixel = Fill; } })")
                                 ->CreateInstance());
    EXPECT_TRUE(ThrowsError([&] { Render(); }, {"width in pixels", "Fixed"}));
    renderer->Bind(*points);
    points->DiscardData();
    EXPECT_TRUE(ThrowsError([&] { Render(); }, {"system memory"}));
}
} // namespace
} // namespace wm::test
