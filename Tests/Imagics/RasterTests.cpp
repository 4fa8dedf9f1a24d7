#include "TestImages.h"

namespace wm::test
{
namespace
{
template <std::size_t N>
void ExpectLinesOfNearestPixels()
{
    Dice dice(N);
    const auto roll = [&] {
        return detail::MakeVector<std::int32_t, N>([&](std::size_t) { return dice.Roll(-6, 14); });
    };
    for (int trial = 0; trial < 200; ++trial)
    {
        const GridPoint<N> from = roll();
        const GridPoint<N> to = trial == 0 ? from : roll();
        int steps = 0;
        for (std::size_t axis = 0; axis < N; ++axis)
            steps = std::max(steps, std::abs(to[axis] - from[axis]));
        std::vector<GridPoint<N>> line = RasterizeLine(from, to);
        ASSERT_EQ(std::ssize(line), steps + 1);
        EXPECT_TRUE(line.front() == from && line.back() == to);
        for (int step = 0; const GridPoint<N>& place : line)
        {
            const GridPoint<N> miss = steps * (place - from) - step++ * (to - from);
            for (std::size_t axis = 0; axis < N; ++axis)
                EXPECT_LE(2 * std::abs(miss[axis]), steps);
        }
        const std::vector<GridPoint<N>> back = RasterizeLine(to, from);
        EXPECT_TRUE(std::equal(line.rbegin(), line.rend(), back.begin(), back.end()));
        std::erase_if(line, [](const GridPoint<N>& place) { return !detail::IsWithin(place, Repeat<N>(9)); });
        EXPECT_EQ(RasterizeLine(from, to, Repeat<N>(9)), line);
    }
}
} // namespace

TEST(Rasters, LinesTakeTheNearestPixels)
{
    ExpectLinesOfNearestPixels<2>();
    ExpectLinesOfNearestPixels<3>();
    ExpectLinesOfNearestPixels<4>();
}

TEST(Rasters, EllipsesTakeThePixelsWhoseCrossesTheyCut)
{
    for (const Int2& radii : {Int2{1, 1}, {4, 4}, {11, 11}, {12, 5}, {1, 12}, {7, 9}})
    {
        BinaryImage2 image({27, 27});
        DrawEllipse(image, {13, 13}, radii, 1);
        const auto isInside = [&](double x, double y) {
            return std::hypot(std::max(x, 0.0) / radii.x, std::max(y, 0.0) / radii.y) <= 1.0;
        };
        const auto expected = GenerateImage(image.GetSize(), [&](const Int2& place) {
            const double x = std::abs(place.x - 13);
            const double y = std::abs(place.y - 13);
            return static_cast<std::uint8_t>(isInside(x - 0.5, y) != isInside(x + 0.5, y) ||
                                             isInside(x, y - 0.5) != isInside(x, y + 0.5));
        });
        EXPECT_TRUE(image == expected) << detail::DescribeSize(radii);
        EXPECT_EQ(std::ssize(RasterizeEllipse({-5, 0}, radii)), std::ranges::count(image.GetPixels(), 1));
        EXPECT_EQ(LabelComponents(image).count, 1U);

        BinaryImage2 part({9, 20});
        DrawEllipse(part, {3, 13}, radii, 1);
        EXPECT_TRUE(part == GenerateImage(part.GetSize(), [&](const Int2& p) { return image[p + Int2{10, 0}]; }));
        FloodFill(image, {0, 0}, 2);
        EXPECT_EQ((image[{13, 13}]), 0);
    }
    EXPECT_EQ(RasterizeEllipse({2, 3}, {0, 0}), (std::vector{Int2{2, 3}}));
    EXPECT_EQ(RasterizeEllipse({2, 3}, {4, 0}), RasterizeLine(Int2{-2, 3}, Int2{6, 3}));
}

TEST(Rasters, ArcsArePartsOfEllipses)
{
    constexpr float quarter = std::numbers::pi_v<float> / 2.0f;
    const auto getPart = [](bool (*isIn)(const Int2&)) {
        std::vector<Int2> pixels = RasterizeEllipse({}, {9, 6});
        std::erase_if(pixels, std::not_fn(isIn));
        return pixels;
    };
    EXPECT_EQ(RasterizeArc({}, {9, 6}, {0.0f, quarter}), getPart([](const Int2& p) { return p.x >= 0 && p.y >= 0; }));
    EXPECT_EQ(RasterizeArc({}, {9, 6}, {quarter, 2.0f * quarter}), getPart([](const Int2& p) { return p.x <= 0; }));
    EXPECT_EQ(RasterizeArc({}, {9, 6}, {0.5f * quarter, -2.0f * quarter}),
              getPart([](const Int2& p) { return p.x >= p.y; }));
    EXPECT_EQ(RasterizeArc({}, {9, 6}, {1.0f, 7.0f}), RasterizeEllipse({}, {9, 6}));

    Image2<int> arc({5, 5});
    Image2<int> circle({5, 5});
    DrawArc(arc, {}, {4, 4}, {-1.0f, 3.0f}, 7);
    DrawCircle(circle, {}, 4, 7);
    EXPECT_TRUE(arc == circle && (arc[{4, 0}]) == 7);
}

TEST(Rasters, MayReachAsFarAsIntegersDo)
{
    Image2<int> image({4, 4});
    DrawLine(image, {INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}, 1);
    DrawCircle(image, {INT32_MAX, 0}, INT32_MAX, 1);
    DrawCircle(image, {INT32_MIN, INT32_MAX}, INT32_MAX, 1);
    EXPECT_TRUE(image == GenerateImage(Int2{4, 4}, [](const Int2& p) { return p.x == p.y || p.x == 0 ? 1 : 0; }));
    EXPECT_TRUE(ThrowsError([] { (void)RasterizeLine(Int2(), Int2{INT32_MAX, 0}); }, {"too large"}));
    EXPECT_TRUE(ThrowsError([] { (void)RasterizeLine(Int2(), Int2{5, 5}, Int2{4, -3}); }, {"along y is -3"}));
    EXPECT_TRUE(ThrowsError([] { (void)RasterizeEllipse({}, {3, 3}, Int2{INT32_MAX, 4}); }, {"along x is 2147483647"}));
    EXPECT_TRUE(ThrowsError([] { (void)RasterizeEllipse({}, {3, -1}); }, {"(3, -1)", "negative"}));
    EXPECT_TRUE(ThrowsError([] { (void)RasterizeArc({}, {3, 3}, {gNaN, 1.0f}); }, {"start is nan"}));
}
} // namespace wm::test
