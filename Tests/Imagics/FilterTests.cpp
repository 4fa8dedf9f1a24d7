#include "TestImages.h"

#include <numeric>

namespace wm::test
{
namespace
{
template <std::size_t N>
double SumPixels(const Image<float, N>& image)
{
    return std::accumulate(image.GetPixels().begin(), image.GetPixels().end(), 0.0);
}

/// Steps of `u_t = div flux(∇u)`, a neighbour at a time.
template <std::size_t N>
Image<float, N> DiffuseSlowly(Image<float, N> u, const PdeOptions<N>& options, float edgeSlope)
{
    const auto isOpen = [&](const GridPoint<N>& p) {
        return u.Contains(p) && (!options.mask || (*options.mask)[p] != 0);
    };
    const auto step = [&](const GridPoint<N>& place) {
        float rate = 0.0f;
        for (std::size_t side = 0; side < 2 * N && isOpen(place); ++side)
        {
            const GridPoint<N> neighbor = place + GetAxisStep<N>(side / 2, side % 2 == 0 ? -1 : 1);
            const float beyond = options.boundary == BoundaryKind::Neumann ? u[place] : options.boundaryValue;
            const float slope = ((isOpen(neighbor) ? u[neighbor] : beyond) - u[place]) / options.spacing[side / 2];
            rate += slope / (1.0f + std::pow(slope / edgeSlope, 2.0f)) / options.spacing[side / 2];
        }
        return u[place] + *options.timeStep * rate;
    };
    for (int i = 0; i < options.steps; ++i)
        u = GenerateImage(u.GetSize(), step);
    return u;
}

template <std::size_t N>
void ExpectDiffusionByDefinition(const GridPoint<N>& size, const GridSpacing<N>& spacing)
{
    const BinaryImage<N> mask = MakeSpeckles(size, 0.85f, 2);
    for (const BoundaryKind boundary : {BoundaryKind::Neumann, BoundaryKind::Dirichlet})
    {
        for (const bool isMasked : {false, true})
        {
            Image<float, N> image = MakeNoise(size);
            for (const GridPoint<N>& place : ListPlaces(size))
                image[place] = isMasked && mask[place] == 0 ? gNaN : image[place];
            const PdeOptions<N> options{5,    GetMaxTimeStep(spacing),   spacing, boundary,
                                        2.0f, isMasked ? &mask : nullptr};
            EXPECT_TRUE(AreNear(GaussianBlur(image, options), DiffuseSlowly(image, options, gInfinity), 1e-5f));
            EXPECT_TRUE(
                AreNear(AnisotropicDiffusion(image, 0.4f, options), DiffuseSlowly(image, options, 0.4f), 1e-5f));
        }
    }
}

template <std::size_t N>
Image<float, N> MakeBell(const GridPoint<N>& size, const GridSpacing<N>& spacing, float variance)
{
    return GenerateImage(size, [&](const GridPoint<N>& place) {
        const auto way = ToPosition(place - size / 2, spacing);
        return std::exp(-0.5f * Dot(way, way) / variance) * std::pow(4.0f / variance, 0.5f * N);
    });
}

template <std::size_t N>
void ExpectBellsToSpread(const GridPoint<N>& size, const GridSpacing<N>& spacing)
{
    const Image<float, N> before = MakeBell(size, spacing, 4.0f);
    const Image<float, N> after = MakeBell(size, spacing, 8.0f);
    EXPECT_TRUE(AreNear(GaussianBlur(before, {.steps = 40, .timeStep = 0.05f, .spacing = spacing}), after, 0.007f));
    // The boxes' kurtosis lowers this peak by 1.25% for each axis.
    EXPECT_TRUE(AreNear(FastBlur(before, 2.0f, {.spacing = spacing}), after, 0.014f));
}

/// The level sets of r² are spheres, whose r² falls by 2 (N - 1) in unit time; central differences are exact for it.
template <std::size_t N>
void ExpectSpheresToShrink(const GridSpacing<N>& spacing)
{
    const auto bowl = GenerateImage(Repeat<N>(13), [&](const GridPoint<N>& place) {
        const auto way = ToPosition(place - Repeat<N>(6), spacing);
        return Dot(way, way);
    });
    const Image<float, N> flowed = CurvatureFlow(bowl, {.steps = 3, .timeStep = 0.0625f, .spacing = spacing});
    for (const GridPoint<N>& place : ListPlaces(Repeat<N>(7)))
        EXPECT_NEAR(flowed[place + Repeat<N>(3)] - bowl[place + Repeat<N>(3)], 3 * 0.0625f * 2 * (N - 1), 1e-4f);
}

/// A mask's walls do what an image's border does.
template <std::size_t N>
void ExpectAMaskedBoxToFlowAsACrop(BoundaryKind boundary)
{
    const Image<float, N> image = MakeNoise(Repeat<N>(8));
    const GridPoint<N> corner = Repeat<N>(2) - GetAxisStep<N>(1, 2);
    const auto crop = [&](const Image<float, N>& whole) {
        return GenerateImage(Repeat<N>(5), [&](const GridPoint<N>& place) { return whole[place + corner]; });
    };
    const auto mask = GenerateImage(image.GetSize(), [&](const GridPoint<N>& place) {
        return static_cast<std::uint8_t>(detail::IsWithin(place - corner, Repeat<N>(5)));
    });
    PdeOptions<N> options{.steps = 3, .boundary = boundary, .boundaryValue = 0.3f};
    const Image<float, N> expected = CurvatureFlow(crop(image), options);
    options.mask = &mask;
    EXPECT_TRUE(AreNear(crop(CurvatureFlow(image, options)), expected, 1e-5f));
}

/// Three whole boxes of this radius along each axis, reflecting each read that is outside.
template <std::size_t N>
Image<float, N> BlurSlowly(Image<float, N> u, int radius, BoundaryKind boundary, float value)
{
    const int gap = boundary == BoundaryKind::Dirichlet ? 1 : 0;
    const auto read = [&](GridPoint<N> place, std::size_t axis) {
        const int side = u.GetSize()[axis];
        float sign = 1.0f;
        for (; place[axis] < -gap || place[axis] >= side + gap; sign *= gap == 1 ? -1.0f : 1.0f)
            place[axis] = (place[axis] < 0 ? -gap : 2 * side + gap) - 1 - place[axis];
        return u.Contains(place) ? value + sign * (u[place] - value) : value;
    };
    for (std::size_t pass = 0; pass < 3 * N; ++pass)
    {
        u = GenerateImage(u.GetSize(), [&](const GridPoint<N>& place) {
            float sum = 0.0f;
            for (int i = -radius; i <= radius; ++i)
                sum += read(place + GetAxisStep<N>(pass / 3, i), pass / 3);
            return sum / static_cast<float>(2 * radius + 1);
        });
    }
    return u;
}
} // namespace

TEST(PdeFilters, EqualTheirDefinitions)
{
    for (const Int2& size : {Int2{1, 1}, {1, 5}, {13, 9}, {300, 2}})
        ExpectDiffusionByDefinition(size, {0.7f, 1.2f});
    for (const Int3& size : {Int3{1, 1, 1}, {4, 1, 3}, {7, 6, 5}})
        ExpectDiffusionByDefinition(size, {1.0f, 1.5f, 0.8f});
}

TEST(PdeFilters, SpreadAGaussianAsTheClosedFormDoes)
{
    ExpectBellsToSpread(Int2{49, 33}, {0.5f, 0.75f});
    ExpectBellsToSpread(Int3{25, 29, 33}, {0.9f, 0.75f, 0.6f});
}

TEST(PdeFilters, ConserveTheTotalWithinNeumannBoundaries)
{
    const Image3<float> image = MakeNoise(Int3{12, 9, 7});
    const BinaryImage3 mask = MakeSpeckles(image.GetSize(), 0.7f, 2);
    EXPECT_NEAR(SumPixels(GaussianBlur(image, {.steps = 100, .mask = &mask})), SumPixels(image), 1e-3);
    EXPECT_NEAR(SumPixels(AnisotropicDiffusion(image, 0.2f, {.steps = 100})), SumPixels(image), 1e-3);
    EXPECT_NEAR(SumPixels(FastBlur(image, 3.3f)), SumPixels(image), 1e-3);
}

TEST(PdeFilters, CurvatureFlowShrinksSpheresAndLeavesPlanes)
{
    ExpectSpheresToShrink(Float2{1.0f, 0.75f});
    ExpectSpheresToShrink(Float3{1.0f, 0.75f, 1.5f});
    const auto edge = GenerateImage(Int2{8, 8}, [](const Int2& place) { return place.x < 4 ? 0.0f : 1.0f; });
    EXPECT_TRUE(AreNear(CurvatureFlow(edge, {.steps = 20}), edge, 1e-6f));
    for (const BoundaryKind boundary : {BoundaryKind::Neumann, BoundaryKind::Dirichlet})
    {
        ExpectAMaskedBoxToFlowAsACrop<2>(boundary);
        ExpectAMaskedBoxToFlowAsACrop<3>(boundary);
    }
}

TEST(PdeFilters, CurvatureFlowIsStableAtTheBound)
{
    const Image2<float> flat = CurvatureFlow(MakeNoise(Int2{20, 20}), {.steps = 2000, .timeStep = 0.25f});
    const Image3<float> solid = CurvatureFlow(MakeNoise(Int3{9, 9, 9}), {.steps = 1000, .timeStep = 1.0f / 6.0f});
    EXPECT_TRUE(AreNear(flat, Image2<float>(flat.GetSize(), 0.5f), 0.1f));
    EXPECT_TRUE(AreNear(solid, Image3<float>(solid.GetSize(), 0.5f), 0.1f));
}

TEST(PdeFilters, DoNotDependOnTheUnits)
{
    const Image3<float> image = MapPixels(MakeNoise(Int3{5, 4, 3}), [](float u) { return u < 0.5f ? u - 1.0f : u; });
    const auto filter = [&](float value, float length) {
        const Image3<float> scaled = MapPixels(image, [&](float u) { return u * value; });
        const PdeOptions<3> options{.steps = 3, .spacing = Float3{1.0f, 1.25f, 1.5f} * length};
        const auto unscale = [&](const Image3<float>& u) { return MapPixels(u, [&](float v) { return v / value; }); };
        const float edgeSlope = value / length;
        return std::array{unscale(GaussianBlur(scaled, options)), unscale(CurvatureFlow(scaled, options)),
                          unscale(AnisotropicDiffusion(scaled, edgeSlope, options))};
    };
    const auto expected = filter(1.0f, 1.0f);
    for (const auto& [value, length] : {Float2{1e37f, 1.0f}, {1e-30f, 1.0f}, {1e25f, 1e-9f}, {1e-25f, 1e8f}})
    {
        const auto found = filter(value, length);
        for (std::size_t i = 0; i < found.size(); ++i)
            EXPECT_TRUE(AreNear(found[i], expected[i], 1e-5f)) << i << ": " << value << ", " << length;
    }
}

TEST(PdeFilters, TakeTheSteepestPixelsThatTheyAllow)
{
    Image3<float> pit({3, 3, 3}, 1e37f);
    pit[{1, 1, 1}] = -1e37f;
    EXPECT_NEAR((GaussianBlur(pit, {.timeStep = 0.125f})[{1, 1, 1}]), 0.5e37f, 1e31f);
    EXPECT_NEAR((CurvatureFlow(pit, {.timeStep = 0.125f})[{1, 1, 1}]), 0.0f, 1e31f);
    EXPECT_TRUE(AnisotropicDiffusion(pit, 1e-40f) == pit);
    pit[{1, 1, 1}] = -2e37f;
    EXPECT_TRUE(ThrowsError([&] { (void)GaussianBlur(pit); }, {"pixel at (1, 1, 1) is -2e+37", "-1e+37 to 1e+37"}));
    EXPECT_TRUE(ThrowsError([&] { (void)GaussianBlur(pit, {.boundaryValue = 3e38f}); }, {"boundary value is 3e+38"}));
}

TEST(PdeFilters, RefuseAnUnstableStepWithTheBound)
{
    const Image2<float> flat({3, 3});
    const Image3<float> solid({3, 3, 3});
    EXPECT_TRUE(ThrowsError([&] { (void)GaussianBlur(flat, {.timeStep = 0.26f}); }, {"0.26 is unstable", "most 0.25"}));
    EXPECT_TRUE(ThrowsError([&] { (void)CurvatureFlow(solid, {.timeStep = 0.17f}); }, {"unstable", "most 0.166666"}));
    const PdeOptions<2> fine{.timeStep = 0.11f, .spacing = {0.5f, 1.0f}};
    EXPECT_TRUE(ThrowsError([&] { (void)AnisotropicDiffusion(flat, 1.0f, fine); }, {"unstable", "most 0.1"}));
    for (const float timeStep : {0.0f, -1.0f, gNaN})
        EXPECT_TRUE(ThrowsError([&] { (void)GaussianBlur(flat, {.timeStep = timeStep}); }, {"above 0", "0.25"}));
}

TEST(PdeFilters, NameOtherBadInput)
{
    Image2<float> image({3, 3});
    const BinaryImage2 mask({3, 2});
    EXPECT_TRUE(ThrowsError([&] { (void)GaussianBlur(image, {.mask = &mask}); }, {"mask is 3 x 2", "3 x 3"}));
    EXPECT_TRUE(ThrowsError([&] { (void)GaussianBlur(image, {.steps = -1}); }, {"steps is -1"}));
    EXPECT_TRUE(ThrowsError([&] { (void)GaussianBlur(image, {.boundaryValue = gNaN}); }, {"boundary value is nan"}));
    EXPECT_TRUE(ThrowsError([&] { (void)AnisotropicDiffusion(image, 0.0f); }, {"edge slope is 0"}));
    EXPECT_TRUE(ThrowsError([&] { (void)FastBlur(image, -1.0f); }, {"sigma is -1"}));
    image[{2, 1}] = gInfinity;
    EXPECT_TRUE(ThrowsError([&] { (void)CurvatureFlow(image); }, {"pixel at (2, 1) is inf"}));
    EXPECT_TRUE(ThrowsError([&] { (void)FastBlur(image, 1.0f); }, {"pixel at (2, 1) is inf"}));
}

TEST(FastBlurs, EqualThreeBoxes)
{
    for (const BoundaryKind boundary : {BoundaryKind::Neumann, BoundaryKind::Dirichlet})
    {
        for (const int radius : {0, 1, 3, 11})
        {
            const float sigma = std::sqrt(static_cast<float>(radius * (radius + 1)));
            const auto check = [&](const auto& image) {
                return AreNear(FastBlur(image, sigma, {.boundary = boundary, .boundaryValue = 2.0f}),
                               BlurSlowly(image, radius, boundary, 2.0f), 1e-5f);
            };
            EXPECT_TRUE(check(MakeNoise(Int2{1, 1})) && check(MakeNoise(Int2{19, 17}))) << radius;
            EXPECT_TRUE(check(MakeNoise(Int3{5, 4, 3}))) << radius;
        }
    }
}

TEST(FastBlurs, FeelAHugeValueOnlyWithinTheirReach)
{
    const Image2<float> noise = MakeNoise(Int2{40, 21});
    Image2<float> spiked = noise;
    spiked[{0, 10}] = std::numeric_limits<float>::lowest();
    spiked[{2, 10}] = 1e20f;
    const Image2<float> expected = FastBlur(noise, 2.0f);
    const Image2<float> pastSpikes = FastBlur(spiked, 2.0f);
    const auto walled = FastBlur(noise, 2.0f, {.boundary = BoundaryKind::Dirichlet, .boundaryValue = 1e30f});
    for (Int2 place{9, 10}; place.x < 31; ++place.x)
    {
        EXPECT_FLOAT_EQ(pastSpikes[place], expected[place]);
        EXPECT_FLOAT_EQ(walled[place], expected[place]);
    }
}

TEST(FastBlurs, HaveTheVarianceThatIsAskedFor)
{
    Image2<float> dot({81, 1});
    dot[{40, 0}] = 1.0f;
    for (const float sigma : {0.3f, 1.0f, 2.7f, 9.1f})
    {
        const Image2<float> blurred = FastBlur(dot, sigma);
        double variance = 0.0;
        for (int x = 0; x < 81; ++x)
            variance += double{blurred[{x, 0}]} * (x - 40) * (x - 40);
        EXPECT_NEAR(std::sqrt(variance), sigma, 1e-5);
    }
    EXPECT_TRUE(AreNear(FastBlur(dot, 1e30f), Image2<float>({81, 1}, 1.0f / 81.0f), 1e-6f));
}
} // namespace wm::test
