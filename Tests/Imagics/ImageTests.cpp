#include "TestImages.h"

#include <Wildmere/Core/ObjectSystems/ByteArchives.h>
#include <Wildmere/Graphics.h> // shares the namespace, so no name may clash

namespace wm::test
{
TEST(Images, RunAlongXThenYThenZ)
{
    const auto image = GenerateImage(Int3{4, 3, 2}, [](const Int3& p) { return p.x + 4 * (p.y + 3 * p.z); });
    ASSERT_EQ(image.GetPixels().size(), 24U);
    for (std::size_t i = 0; i < 24; ++i)
    {
        EXPECT_EQ(image.GetPixels()[i], static_cast<int>(i));
        EXPECT_EQ(image[image.GetPlace(i)], static_cast<int>(i));
    }
    EXPECT_TRUE(image.Contains({3, 2, 1}));
    EXPECT_FALSE(image.Contains({3, 2, 2}));
    EXPECT_FALSE(image.Contains({-1, 0, 0}));
    EXPECT_THROW((void)(image[{4, 0, 0}]), AssertionError);
}

TEST(Images, AreValuesOfAnyPixelType)
{
    Image2<std::string> words({2, 1}, "a");
    Image2<std::string> copy = words;
    copy[{1, 0}] = "b";
    EXPECT_EQ((words[{1, 0}]), "a");
    EXPECT_FALSE(copy == words);
    words = std::move(copy);
    EXPECT_EQ((words[{1, 0}]), "b");
    EXPECT_EQ(copy.GetSize(), Int2()); // NOLINT(*-use-after-move)
    EXPECT_TRUE(Image2<bool>({3, 3}, true).GetPixels().back());
    EXPECT_FALSE(Image2<int>({2, 3}) == Image2<int>({3, 2}));
}

TEST(Images, RefuseAbsurdSizes)
{
    EXPECT_TRUE(ThrowsError([] { Image2<float>({-1, 4}); }, {"-1 x 4", "from 0 to 1048576"}));
    EXPECT_TRUE(ThrowsError([] { Image2<float>({INT32_MAX, 0}); }, {"2147483647 x 0"}));
    EXPECT_TRUE(ThrowsError([] { Image3<float>(Repeat<3>(1 << 20)); }, {"at most 1073741824 pixels"}));
    EXPECT_TRUE(ThrowsError([] { Image2<float>({2, 2}, std::vector<float>(3)); }, {"2 x 2", "3 pixels"}));
}

TEST(Images, ConvertToTheNearestValue)
{
    const Image2<float> floats({7, 1}, std::array{-3.0f, 1.4f, 1.5f, 300.0f, gNaN, gInfinity, -gInfinity});
    EXPECT_TRUE(ConvertImage<std::uint8_t>(floats) ==
                BinaryImage2({7, 1}, std::array<std::uint8_t, 7>{0, 1, 2, 255, 0, 255, 0}));
    EXPECT_TRUE(ConvertImage<int>(floats) == Image2<int>({7, 1}, std::array{-3, 1, 2, 300, 0, INT32_MAX, INT32_MIN}));
    EXPECT_TRUE(Threshold(floats, 1.5f) == BinaryImage2({7, 1}, std::array<std::uint8_t, 7>{0, 0, 1, 1, 0, 1, 0}));
    EXPECT_EQ(ConvertPixel<int>(2'147'483'648.0f), INT32_MAX);
    EXPECT_EQ(ConvertPixel<std::uint64_t>(-1), 0U);
    EXPECT_EQ(ConvertPixel<std::int8_t>(UINT64_MAX), 127);
    EXPECT_EQ(ConvertPixel<float>(-1e300), std::numeric_limits<float>::lowest());
    EXPECT_EQ(ConvertPixel<float>(double{gInfinity}), gInfinity);
    EXPECT_TRUE(std::isnan(ConvertPixel<float>(double{gNaN})));
    EXPECT_EQ(ConvertPixel<double>(std::uint8_t{200}), 200.0);
    EXPECT_EQ(ConvertPixel<Vector3<std::uint8_t>>(Float3{-1.0f, 7.6f, 1e9f}), (Vector3<std::uint8_t>{0, 8, 255}));
}

TEST(Images, TakeThresholdsThatNoPixelCouldEqual)
{
    const BinaryImage2 bytes({4, 1}, std::array<std::uint8_t, 4>{0, 127, 128, 255});
    const auto countSet = [](const auto& image, auto level) {
        const BinaryImage2 binary = Threshold(image, level);
        return std::ranges::count(binary.GetPixels(), 1);
    };
    EXPECT_EQ(countSet(bytes, 127), 3);
    EXPECT_EQ(countSet(bytes, 127.5f), 2);
    EXPECT_EQ(countSet(bytes, 300), 0);
    EXPECT_EQ(countSet(ConvertImage<std::uint32_t>(bytes), -1), 4);
    EXPECT_EQ(countSet(Image2<float>({1, 1}, 0.7f), 0.7), 1);
    EXPECT_TRUE(ThrowsError([&] { (void)Threshold(bytes, gNaN); }, {"level is NaN"}));
}

TEST(Images, AreStreamedAndSurviveBadData)
{
    Image3<float> saved = MakeNoise(Int3{3, 2, 2});
    ByteWriter writer;
    writer(saved);
    std::vector<std::byte> bytes(writer.GetBytes().begin(), writer.GetBytes().end());
    Image3<float> loaded;
    ByteReader{bytes}(loaded);
    EXPECT_TRUE(loaded == saved);

    for (std::size_t length = 0; length < bytes.size(); ++length)
        EXPECT_THROW(ByteReader{std::span(bytes).first(length)}(loaded), Error);
    bytes[1] = std::byte{100};
    EXPECT_TRUE(ThrowsError([&] { ByteReader{bytes}(loaded); }, {"25603 x 2 x 2", "12 pixels"}));
    EXPECT_TRUE(loaded == saved);
}

namespace
{
template <std::size_t N>
void ExpectNothingOfEmpty(const GridPoint<N>& size)
{
    const BinaryImage<N> binary(size);
    const Image<float, N> grey(size);
    EXPECT_EQ(LabelComponents(binary).labels.GetSize(), size);
    EXPECT_EQ(LabelComponents(binary).count, 0U);
    EXPECT_TRUE(Open(binary) == binary && Skeletonize(binary) == binary);
    EXPECT_TRUE(DistanceTransform(binary) == grey && FastMarch(grey, {}) == grey);
    EXPECT_TRUE(FastBlur(grey, 1.0f) == grey && CurvatureFlow(grey) == grey);
    EXPECT_TRUE(RasterizeLine(Repeat<N>(-2), Repeat<N>(2), size).empty());
    if constexpr (N == 2)
        EXPECT_TRUE(TraceContours(binary).empty() && ExtractLevelCurves(grey, {.closeAtBorder = true}).empty());
    else
        EXPECT_TRUE(ExtractLevelSurface(grey, {.closeAtBorder = true}).positions.empty());
}
} // namespace

TEST(Images, MayBeEmptyInEveryOperation)
{
    for (const Int2& size : {Int2{0, 0}, Int2{0, 3}, Int2{3, 0}})
        ExpectNothingOfEmpty(size);
    for (const Int3& size : {Int3{0, 0, 0}, Int3{0, 2, 2}, Int3{2, 0, 2}, Int3{2, 2, 0}})
        ExpectNothingOfEmpty(size);
}
} // namespace wm::test
