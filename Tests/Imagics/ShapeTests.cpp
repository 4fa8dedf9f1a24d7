#include "TestImages.h"

namespace wm::test
{
namespace
{
template <std::size_t N>
void ExpectMorphologyByDefinition(const BinaryImage<N>& image, const StructuringElement<N>& element)
{
    const auto morph = [&](int sign) {
        return GenerateImage(image.GetSize(), [&](const GridPoint<N>& place) {
            std::uint8_t extreme = sign < 0 ? 0 : 255;
            for (const GridPoint<N>& offset : element.offsets)
            {
                if (const GridPoint<N> p = place + sign * offset; image.Contains(p))
                    extreme = sign < 0 ? std::max(extreme, image[p]) : std::min(extreme, image[p]);
            }
            return extreme;
        });
    };
    SCOPED_TRACE(detail::DescribeSize(image.GetSize()));
    const BinaryImage<N> dilated = morph(-1);
    const BinaryImage<N> eroded = morph(1);
    EXPECT_TRUE(Dilate(image, element) == dilated);
    EXPECT_TRUE(Erode(image, element) == eroded);
    const BinaryImage<N> opened = Open(image, element);
    const BinaryImage<N> closed = Close(image, element);
    EXPECT_TRUE(opened == Dilate(eroded, element) && Open(opened, element) == opened);
    EXPECT_TRUE(closed == Erode(dilated, element) && Close(closed, element) == closed);
}

template <std::size_t N>
void ExpectMorphologyOfEachElement(const GridPoint<N>& size)
{
    using Element = StructuringElement<N>;
    const Element lopsided = Element::FromImage(MakeSpeckles(Repeat<N>(4), 0.4f), GetAxisStep<N>(1));
    const Element scattered{{GetAxisStep<N>(0, 5), GetAxisStep<N>(0, 5), GetAxisStep<N>(N - 1, -3), Repeat<N>(999)}};
    for (const Element& element : {Element::Box(), Element::Diamond(2), Element::Ball(N == 2 ? 5.0f : 1.5f),
                                   Element::Box(0), lopsided, scattered})
        ExpectMorphologyByDefinition(MakeSpeckles(size, 1.0f), element);
}

template <std::size_t N>
void ExpectDistancesOfASearch(const BinaryImage<N>& image, const GridSpacing<N>& spacing)
{
    std::vector<GridPoint<N>> background = ListPlaces(image.GetSize());
    std::erase_if(background, [&](const GridPoint<N>& place) { return image[place] != 0; });
    for (const DistanceMetric metric : {DistanceMetric::L1, DistanceMetric::L2})
    {
        const auto expected = GenerateImage(image.GetSize(), [&](const GridPoint<N>& place) {
            float least = gInfinity;
            for (const GridPoint<N>& other : background)
            {
                const auto way = ToPosition(other - place, spacing);
                const float sum = std::abs(way.x) + std::abs(way.y) + (N == 3 ? std::abs(way[2]) : 0.0f);
                least = std::min(least, metric == DistanceMetric::L1 ? sum : Length(way));
            }
            return least;
        });
        const float tolerance = spacing == gUnitSpacing<N> ? 0.0f : 2e-5f;
        EXPECT_TRUE(AreNear(DistanceTransform(image, {metric, spacing}), expected, tolerance));
    }
}

/// Components, pieces of background, and the Euler characteristic of the union of closed boxes.
template <std::size_t N>
std::array<std::int64_t, 3> GetTopology(const BinaryImage<N>& image)
{
    // Vertices, edges, faces and boxes have 0, 1, 2 and 3 odd coordinates on a grid that is twice as fine.
    Image<int, N> parts(2 * image.GetSize() + Repeat<N>(1));
    const std::vector<GridPoint<N>> offsets = ListPlaces(Repeat<N>(3));
    for (const GridPoint<N>& place : ListPlaces(image.GetSize()))
    {
        for (std::size_t i = 0; image[place] != 0 && i < offsets.size(); ++i)
            parts[2 * place + offsets[i]] = Dot(offsets[i], Repeat<N>(1)) % 2 == 0 ? 1 : -1;
    }
    return {LabelComponents(image).count, LabelComponents(FrameBackground(image), gSideConnectivity<N>).count,
            std::ranges::count(parts.GetPixels(), 1) - std::ranges::count(parts.GetPixels(), -1)};
}

/// Every pixel that is left ends a curve, or is needed by the topology of its neighbourhood.
template <std::size_t N>
void ExpectThinWithTheSameTopology(const BinaryImage<N>& image)
{
    const BinaryImage<N> skeleton = Skeletonize(image);
    EXPECT_EQ(GetTopology(skeleton), GetTopology(image));
    for (const GridPoint<N>& place : ListPlaces(image.GetSize()))
    {
        if (skeleton[place] == 0)
            continue;
        ASSERT_TRUE(skeleton[place] == 1 && image[place] != 0);
        BinaryImage<N> block = GenerateImage(Repeat<N>(3), [&](const GridPoint<N>& offset) {
            const GridPoint<N> neighbor = place + offset - Repeat<N>(1);
            return skeleton.Contains(neighbor) ? skeleton[neighbor] : std::uint8_t{0};
        });
        const auto with = GetTopology(block);
        block[Repeat<N>(1)] = 0;
        EXPECT_TRUE(std::ranges::count(block.GetPixels(), 1) == 1 || GetTopology(block) != with)
            << detail::DescribePlace(place);
    }
}
} // namespace

TEST(Morphology, HasTheStandardElements)
{
    EXPECT_EQ(StructuringElement2::Diamond().offsets, (std::vector<Int2>{{0, -1}, {-1, 0}, {0, 0}, {1, 0}, {0, 1}}));
    EXPECT_EQ(StructuringElement2::Box(2).offsets.size(), 25U);
    EXPECT_EQ(StructuringElement2::Ball(5.0f).offsets.size(), 81U);
    EXPECT_EQ(StructuringElement3::Diamond().offsets.size(), 7U);
    EXPECT_EQ(StructuringElement3::Ball(1.5f).offsets.size(), 19U);
    EXPECT_EQ(StructuringElement3::Box().offsets.size(), 27U);
    EXPECT_TRUE(ThrowsError([] { (void)StructuringElement2::Box(-1); }, {"radius is -1", "0 to 511"}));
    EXPECT_TRUE(ThrowsError([] { (void)StructuringElement3::Box(128); }, {"radius is 128", "0 to 127"}));
    EXPECT_TRUE(ThrowsError([] { (void)StructuringElement3::Ball(gNaN); }, {"radius is nan"}));
    EXPECT_TRUE(ThrowsError([] { (void)Dilate(BinaryImage2({1, 1}), {}); }, {"element is empty"}));
}

TEST(Morphology, EqualsItsDefinition)
{
    for (const Int2& size : {Int2{1, 1}, {1, 9}, {9, 1}, {37, 14}})
        ExpectMorphologyOfEachElement(size);
    for (const Int3& size : {Int3{1, 1, 1}, {4, 1, 5}, {9, 6, 7}})
        ExpectMorphologyOfEachElement(size);
}

TEST(Morphology, ReachesAcrossTheStripsOfLargeImages)
{
    ExpectMorphologyByDefinition(MakeSpeckles(Int2{300, 240}, 1.0f), {{{-1, -2}, {2, 3}}});
    ExpectMorphologyByDefinition(MakeSpeckles(Int3{60, 20, 60}, 1.0f), {{{-1, -2, -1}, {2, 3, 2}}});
}

TEST(Distances, EqualASearch)
{
    for (const float share : {0.0f, 0.8f, 0.99f, 1.0f})
    {
        for (const Int2& size : {Int2{1, 1}, {1, 40}, {40, 1}, share < 0.9f ? Int2{18, 9} : Int2{53, 35}})
        {
            ExpectDistancesOfASearch(MakeSpeckles(size, share), {1.0f, 1.0f});
            ExpectDistancesOfASearch(MakeSpeckles(size, share), {0.3f, 1.7f});
        }
        for (const Int3& size : {Int3{1, 1, 1}, {1, 9, 8}, share < 0.9f ? Int3{5, 6, 7} : Int3{19, 9, 11}})
        {
            ExpectDistancesOfASearch(MakeSpeckles(size, share), {1.0f, 1.0f, 1.0f});
            ExpectDistancesOfASearch(MakeSpeckles(size, share), {1.1f, 0.4f, 2.5f});
        }
    }
}

TEST(Distances, StayExactFarAway)
{
    BinaryImage2 image({2, 60'000}, 1);
    image[{0, 0}] = 0;
    EXPECT_EQ((DistanceTransform(image)[{1, 59'999}]), 59'999.0f);
    EXPECT_FLOAT_EQ((DistanceTransform(image, {DistanceMetric::L1, {1.0f, 0.1f}})[{1, 59'999}]), 6'000.9f);
    EXPECT_TRUE(ThrowsError([&] { (void)DistanceTransform(image, {.spacing = {1.0f, 0.0f}}); }, {"along y is 0"}));
}

TEST(Skeletons, AreThinAndKeepTheTopology)
{
    for (const float share : {0.4f, 0.7f, 0.95f, 1.0f})
    {
        ExpectThinWithTheSameTopology(MakeSpeckles(Int2{25, 21}, share));
        ExpectThinWithTheSameTopology(MakeSpeckles(Int3{7, 6, 7}, share));
    }
    ExpectThinWithTheSameTopology(Threshold(FastBlur(MakeNoise(Int2{70, 60}), 2.5f), 0.49f));
    ExpectThinWithTheSameTopology(Threshold(FastBlur(MakeNoise(Int3{15, 14, 13}), 1.2f), 0.49f));
    ExpectThinWithTheSameTopology(BinaryImage3({1, 1, 1}, 1));
}

TEST(Skeletons, OfBarsAreTheirMiddleLines)
{
    const auto line = GenerateImage(Int2{30, 7}, [](const Int2& p) { return p.y == 3 && p.x >= 3 && p.x < 27; });
    EXPECT_TRUE(Skeletonize(BinaryImage2({30, 7}, 1)) == ConvertImage<std::uint8_t>(line));
    const auto rod =
        GenerateImage(Int3{5, 5, 20}, [](const Int3& p) { return p.x == 2 && p.y == 2 && p.z >= 1 && p.z < 19; });
    EXPECT_TRUE(Skeletonize(BinaryImage3({5, 5, 20}, 1)) == ConvertImage<std::uint8_t>(rod));

    for (const Int3& size : {Int3{1, 2, 20}, {2, 1, 20}, {1, 20, 2}, {20, 2, 1}, {20, 2, 2}})
    {
        const BinaryImage3 ribbon = Skeletonize(BinaryImage3(size, 1));
        EXPECT_GE(std::ranges::count(ribbon.GetPixels(), 1), 18) << detail::DescribeSize(size);
    }
}
} // namespace wm::test
