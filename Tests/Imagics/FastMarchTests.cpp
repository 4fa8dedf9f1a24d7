#include "TestImages.h"

namespace wm::test
{
namespace
{
/// The upwind equation at one pixel, by bisection.
template <std::size_t N>
float SolveUpwind(const Image<float, N>& times, const GridPoint<N>& place, float speed, const GridSpacing<N>& spacing)
{
    const auto read = [&](const GridPoint<N>& p) { return times.Contains(p) ? times[p] : gInfinity; };
    std::array<float, N> earlier{};
    for (std::size_t axis = 0; axis < N; ++axis)
        earlier[axis] = std::min(read(place - GetAxisStep<N>(axis)), read(place + GetAxisStep<N>(axis)));
    double time = std::ranges::min(earlier);
    if (speed == 0.0f || time == gInfinity)
        return gInfinity;
    for (int halvings = 0; halvings < 30; ++halvings)
    {
        const double later = time + std::ldexp(32.0, -halvings);
        double squared = 0.0;
        for (std::size_t axis = 0; axis < N; ++axis)
            squared += std::pow(std::max(later - earlier[axis], 0.0) / spacing[axis], 2.0);
        time = squared * speed * speed <= 1.0 ? later : time;
    }
    return static_cast<float>(time);
}

template <std::size_t N>
void ExpectTimesOfRelaxation(const GridPoint<N>& size, const GridSpacing<N>& spacing)
{
    const auto speeds = MapPixels(MakeNoise(size), [](float speed) { return speed < 0.2f ? 0.0f : speed; });
    const std::vector seeds{size / 2, GridPoint<N>(), size / 2};
    Image<float, N> times(size, gInfinity);
    for (const GridPoint<N>& seed : seeds)
        times[seed] = 0.0f;
    for (Image<float, N> before; before != times;)
    {
        before = times;
        for (const GridPoint<N>& place : ListPlaces(size))
            times[place] = std::min(times[place], SolveUpwind(times, place, speeds[place], spacing));
    }
    EXPECT_TRUE(AreNear(FastMarch(speeds, seeds, {spacing}), times, 1e-4f));
}
} // namespace

TEST(FastMarching, EqualsRelaxation)
{
    ExpectTimesOfRelaxation(Int2{1, 1}, {1.0f, 1.0f});
    ExpectTimesOfRelaxation(Int2{23, 17}, {0.5f, 1.3f});
    ExpectTimesOfRelaxation(Int3{8, 7, 6}, {1.0f, 0.6f, 1.4f});
}

TEST(FastMarching, GivesDistanceOverSpeed)
{
    const Image3<float> speeds({30, 4, 3}, 2.0f);
    const auto plane = GenerateImage(
        speeds.GetSize(), [](const Int3& p) { return p.x <= 20 ? 0.25f * static_cast<float>(p.x) : gInfinity; });
    EXPECT_TRUE(AreNear(FastMarch(speeds, ListPlaces(Int3{1, 4, 3}), {{0.5f, 1.0f, 1.0f}, 5.1f}), plane, 1e-6f));

    const auto cone = GenerateImage(Int2{101, 101}, [](const Int2& p) { return 0.01f * Length(ToPosition(p)); });
    EXPECT_TRUE(AreNear(FastMarch(Image2<float>({101, 101}, 1.0f), {{0, 0}}, {{0.01f, 0.01f}}), cone, 0.02f));
}

TEST(FastMarching, TakesExtremeSpeedsAndNamesBadOnes)
{
    Image2<float> speeds({4, 1}, std::array{1.0f, gInfinity, 1e-42f, 1.0f});
    EXPECT_TRUE(FastMarch(speeds, {{0, 0}}) == Image2<float>({4, 1}, std::array{0.0f, 0.0f, gInfinity, gInfinity}));
    EXPECT_TRUE(FastMarch(speeds, {}) == Image2<float>({4, 1}, gInfinity));
    EXPECT_TRUE(ThrowsError([&] { (void)FastMarch(speeds, {{0, -1}}); }, {"seed (0, -1)", "4 x 1"}));
    EXPECT_TRUE(ThrowsError([&] { (void)FastMarch(speeds, {}, {.maxTime = gNaN}); }, {"stops is nan"}));
    for (const float speed : {-1.0f, gNaN})
    {
        speeds[{2, 0}] = speed;
        EXPECT_TRUE(ThrowsError([&] { (void)FastMarch(speeds, {}); }, {"speed at (2, 0)"}));
    }
}
} // namespace wm::test
