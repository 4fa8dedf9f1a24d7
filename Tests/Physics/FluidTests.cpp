#include "Solids.h"

#include "Support/TestSupport.h"
#include <Wildmere/Core/Threading/ParallelFor.h>
#include <Wildmere/Physics/Fluids/Fluid.h>

#include <algorithm>

namespace wm::test
{
namespace
{
using enum FluidSide;
constexpr float gHalfTurn = std::numbers::pi_v<float>;

template <std::size_t Size>
void ForEachMiddle(const BasicFluid<Size>& fluid, const auto& visit)
{
    const FluidTank<Size>& tank = fluid.GetTank();
    const std::size_t count = fluid.ReadDensities().size();
    for (std::size_t index = 0; index < count; ++index)
    {
        Vector<float, Size> place;
        for (std::size_t axis = 0, rest = index; axis < Size; rest /= static_cast<std::size_t>(tank.cells[axis++]))
            place[axis] =
                (static_cast<float>(rest % static_cast<std::size_t>(tank.cells[axis])) + 0.5f) * tank.cellSize;
        visit(place);
    }
}

/// The root of the summed squares of each cell's net outflow, as a share of that of the flows through the faces.
template <std::size_t Size>
double MeasureLeak(const BasicFluid<Size>& fluid)
{
    double leaks = 0;
    double flows = 0;
    ForEachMiddle(fluid, [&](const Vector<float, Size>& middle) {
        double outflow = 0;
        for (std::size_t axis = 0; axis < Size; ++axis)
        {
            Vector<float, Size> half;
            half[axis] = fluid.GetTank().cellSize / 2;
            const float low = fluid.GetVelocity(middle - half)[axis];
            outflow += fluid.GetVelocity(middle + half)[axis] - low;
            flows += low * low;
        }
        leaks += outflow * outflow;
    });
    return std::sqrt(leaks / flows);
}

/// Taylor and Green's vortex solves the whole equations, between slippery walls. Returns the worst error.
template <std::size_t Size>
float MeasureVortexError(std::int32_t cells, std::size_t u, std::size_t v)
{
    FluidTank<Size> tank{.cellSize = gHalfTurn / static_cast<float>(cells)};
    tank.lowSides.fill(SlipperyWall);
    tank.highSides = tank.lowSides;
    tank.cells[Size - 1] = tank.cells[0] = tank.cells[1] = 3;
    tank.cells[u] = tank.cells[v] = cells;
    const auto vortex = [&](const Vector<float, Size>& place) {
        Vector<float, Size> velocity;
        velocity[u] = std::sin(place[u]) * std::cos(place[v]);
        velocity[v] = -std::cos(place[u]) * std::sin(place[v]);
        return velocity;
    };
    BasicFluid<Size> fluid(tank);
    fluid.settings.viscosity = 0.1f;
    fluid.SetVelocity(vortex);
    for (int step = 0; step < 2 * cells; ++step)
        EXPECT_TRUE(fluid.Step(0.5f / static_cast<float>(cells)).converged);
    float worst = 0;
    ForEachMiddle(fluid, [&](const auto& place) {
        worst = std::max(worst, Length(fluid.GetVelocity(place) - vortex(place) * std::exp(-0.2f)));
    });
    return worst;
}

TEST(Fluid, AVortexDecaysAsTheClosedFormSays)
{
    const float coarse = MeasureVortexError<2>(16, 0, 1);
    EXPECT_LT(coarse, 0.015f);
    EXPECT_LT(MeasureVortexError<2>(64, 0, 1), coarse / 3.5f);
    for (std::size_t axis = 0; axis < 3; ++axis)
        EXPECT_NEAR(MeasureVortexError<3>(16, axis, (axis + 1) % 3), coarse, 1e-3f) << axis;
}

TEST(Fluid, AChannelFlowBetweenWallsOrObstaclesIsAParabola)
{
    for (const int lining : {0, 2})
    {
        Fluid2 fluid({{12, 16 + 2 * lining}, 1.0f / 16, {Open, Wall}, {Open, Wall}});
        const float floor = static_cast<float>(lining) / 16;
        fluid.SetObstacles([&](const Float2& place) { return place.y < floor || place.y > floor + 1; });
        fluid.settings = {.viscosity = 1, .buoyancy = {0.08f, 0}};
        for (int step = 0; step < 1000; ++step)
        {
            fluid.SetDensity([](const Float2&) { return 1.0f; });
            fluid.Step(0.001f);
        }
        for (const float y : {1.0f / 32, 9.0f / 32, 15.0f / 32, 27.0f / 32})
            EXPECT_TRUE(IsWithin(fluid.GetVelocity({0.4f, floor + y}), {0.04f * y * (1 - y), 0}, 1e-4)) << y;
    }
}

TEST(Fluid, AWindCarriesAPuffWhichDiffusesAndFades)
{
    Fluid3 fluid({{40, 24, 24}, 0.5f, {Open, Open, Open}, {Open, Open, Open}, 2});
    const Float3 wind{4, 0.5f, -0.3f};
    const Float3 start{6, 5.5f, 6.5f};
    const auto puff = [](const Float3& offset, float variance) {
        return std::exp(-Dot(offset, offset) / (2 * variance)) / std::pow(variance, 1.5f);
    };
    fluid.settings = {.diffusion = 0.1f, .fading = 0.25f, .wind = wind};
    fluid.SetVelocity([&](const Float3&) { return wind; });
    fluid.SetDensity([&](const Float3& place) { return puff(place - start, 2); }, 1);
    for (int step = 0; step < 20; ++step)
        fluid.Step(0.1f);
    ForEachMiddle(fluid, [&](const Float3& place) {
        ASSERT_NEAR(fluid.GetDensity(place, 1), puff(place - start - wind * 2, 2.4f) * std::exp(-0.5f), 0.015f);
    });
    EXPECT_EQ(std::ranges::max(fluid.ReadDensities(0)), 0);
    EXPECT_TRUE(IsWithin(fluid.GetVelocity({-5, 99, 3}), wind, 1e-4));
}

TEST(Fluid, ADraughtThroughAnOpenTankTakesTheWindsVelocity)
{
    for (const float way : {-1.0f, 1.0f})
    {
        // Drawn from still air, it loses u² / 2 of pressure as it enters, over a length of 4.
        Fluid2 fluid({{16, 3}, 0.25f, {Open, SlipperyWall}, {Open, SlipperyWall}});
        fluid.SetVelocity([&](const Float2&) { return Float2{2 * way, 0}; });
        for (int step = 0; step < 200; ++step)
            fluid.Step(0.02f);
        EXPECT_TRUE(IsWithin(fluid.GetVelocity({2, 0.4f}), {way / (0.5f + 4.0f / 8), 0}, 0.01));

        Fluid3 air({{5, 4, 6}, 0.5f, {Open, Open, Open}, {Open, Open, Open}});
        air.settings.wind = Float3{3, -1, 2} * way;
        for (int step = 0; step < 100; ++step)
            air.Step(0.25f);
        EXPECT_TRUE(IsWithin(air.GetVelocity({1, 1, 1}), air.settings.wind, 0.01));
    }
}

TEST(Fluid, APlumeBetweenOpenSidesDoesNotRunAway)
{
    for (const float seconds : {0.1f, 1.5f})
    {
        Fluid2 fluid({{24, 24}, 0.125f, {Open, Wall}, {Open, Open}});
        fluid.settings = {.buoyancy = {0, 2}, .confinement = 2};
        for (int step = 1; step <= 1500; ++step)
        {
            fluid.Emit({.center = {1.4f, 0.4f}, .radius = 0.3f, .densities = Float4{1}});
            fluid.Step(seconds);
            // Rising through the whole tank would give it 3.5 m/s.
            ASSERT_LT(Length(fluid.GetVelocity({1.5f, 1.5f})), 7) << seconds << ", " << step;
        }
    }
}

TEST(Fluid, DiffusionLosesNothingToWallsOrObstacles)
{
    Fluid2 fluid({.cells = {9, 7}});
    fluid.SetObstacles([](const Float2& place) { return place.x == 4.5f && place.y < 5; });
    fluid.SetDensity([](const Float2& place) { return place.x < 1 ? 58.0f / 7 : 0; });
    fluid.settings.diffusion = 1;
    fluid.Step(400);
    ForEachMiddle(fluid, [&](const Float2& place) {
        EXPECT_NEAR(fluid.GetDensity(place), place.x == 4.5f && place.y < 5 ? 0 : 1, 1e-3f);
    });
}

template <std::size_t Size>
void CheckProjection(const Vector<std::int32_t, Size>& cells, FluidSide top)
{
    using Point = Vector<float, Size>;
    FluidTank<Size> tank{cells};
    tank.highSides[1] = top;
    BasicFluid<Size> fluid(tank);
    const auto width = static_cast<float>(cells.x);
    const auto isSolid = [&](const Point& place) { // a baffle, and a ring that seals some fluid in
        const float ring = Length(Float2{place.x - width / 4, place.y - width / 4}) - width / 8;
        return (std::abs(place.x - 0.6f * width) < 0.6f && place.y < 0.7f * static_cast<float>(cells.y)) ||
               std::abs(ring) < 0.8f;
    };
    fluid.SetObstacles(isSolid);
    Dice dice;
    fluid.SetVelocity([&](const Point& place) {
        Point velocity = Cast<float>(dice.Point<Size>());
        velocity.x += 3 * std::sin(3 * place.y / width);
        return velocity;
    });
    const FluidStep step = fluid.Step(0);
    EXPECT_TRUE(step.converged);
    EXPECT_LE(step.iterations, 22) << cells.x;
    EXPECT_LT(MeasureLeak(fluid), 4e-4) << cells.x;
    ForEachMiddle(fluid,
                  [&](const Point& place) { ASSERT_TRUE(!isSolid(place) || fluid.GetVelocity(place) == Point{}); });
}

TEST(Fluid, TheProjectionTakesFewIterationsOnAnyGrid)
{
    for (const FluidSide top : {Wall, Open})
    {
        for (const Int2& cells : {Int2{19, 23}, Int2{64, 64}, Int2{301, 200}})
            CheckProjection<2>(cells, top);
        for (const Int3& cells : {Int3{13, 17, 1}, Int3{40, 33, 21}})
            CheckProjection<3>(cells, top);
    }
    Fluid3 lone({{1, 1, 1}, 1, {Open}});
    lone.SetVelocity([](const Float3&) { return Float3{1, 1, 1}; });
    EXPECT_TRUE(lone.Step(1).converged);
    EXPECT_TRUE(IsWithin(lone.GetVelocity({}), {}, 1e-6));
}

Fluid3 RunPlume(float seconds, float confinement)
{
    Fluid3 fluid({.cells = {24, 32, 24}, .cellSize = 0.1f, .highSides = {Wall, Open, Wall}});
    fluid.settings = {.buoyancy = {0, 3, 0}, .confinement = confinement};
    for (int step = 0; step < 15; ++step)
    {
        fluid.Emit({.center = {1.2f, 0.5f, 1.2f}, .radius = 0.4f, .densities = Float4{1}});
        EXPECT_TRUE(fluid.Step(seconds).converged);
    }
    return fluid;
}

TEST(Fluid, APlumeRisesWithinItsDensitiesAtAnyStep)
{
    for (const float seconds : {0.1f, 3.0f})
    {
        const Fluid3 fluid = RunPlume(seconds, 0);
        const std::vector<float> smoke = fluid.ReadDensities();
        EXPECT_GE(std::ranges::min(smoke), 0);
        EXPECT_LE(std::ranges::max(smoke), 1);
        EXPECT_LT(MeasureLeak(fluid), 4e-4);
    }
    const Fluid3 fluid = RunPlume(0.1f, 0);
    EXPECT_GT(fluid.GetDensity({1.2f, 1.2f, 1.2f}), 0.3f);
    EXPECT_GT(fluid.GetVelocity({1.2f, 1.2f, 1.2f}).y, 0.5f);
    EXPECT_NEAR(fluid.GetDensity({1.0f, 1.2f, 1.2f}), fluid.GetDensity({1.2f, 1.2f, 1.4f}), 1e-3f);
}

template <std::size_t Size>
void CheckConfinement(const FluidTank<Size>& tank)
{
    using Point = Vector<float, Size>;
    const auto measureSwirl = [&](float confinement) {
        BasicFluid<Size> fluid(tank);
        fluid.settings.confinement = confinement;
        fluid.SetVelocity([](const Point& place) {
            const Float2 offset{place.x - 12, place.y - 12};
            return Point{-offset.y, offset.x} * (0.1f * std::exp(-Dot(offset, offset) / 18));
        });
        fluid.Step(0.1f);
        const Float3 beside{14, 12, 2.5f};
        return fluid.GetVelocity(detail::MakeVector<float, Size>([&](std::size_t axis) { return beside[axis]; })).y;
    };
    // The push is the confinement times the curl, which there is 0.2 (1 - 4 / 18) exp(-4 / 18).
    EXPECT_NEAR(measureSwirl(2) - measureSwirl(0), 0.1f * 2 * 0.1246f, 0.004f);
}

TEST(Fluid, ConfinementSpinsAnEddyUp)
{
    CheckConfinement<2>({{24, 24}});
    CheckConfinement<3>({{24, 24, 5}});
}

TEST(Fluid, ItIsTheSameOnAnyThreads)
{
    const std::vector<float> expected = RunPlume(0.1f, 3).ReadDensities();
    SetJobRunner([](std::size_t count, const auto& job) {
        while (count > 0)
            job(--count);
    });
    const std::vector<float> backwards = RunPlume(0.1f, 3).ReadDensities();
    SetJobRunner({});
    EXPECT_TRUE(backwards == expected);
}

TEST(Fluid, BadInputIsNamedAndLeavesItUsable)
{
    EXPECT_TRUE(ThrowsError([] { Fluid2({.cells = {4, 0}}); }, {"0 cells along axis 1"}));
    EXPECT_TRUE(ThrowsError([] { Fluid3({.cells = {4000, 4000, 4000}}); }, {"cells, and may have"}));
    EXPECT_TRUE(ThrowsError([] { Fluid2({{4, 4}, -1}); }, {"size is -1"}));
    EXPECT_TRUE(ThrowsError([] { Fluid2({.cells = {4, 4}, .channels = 5}); }, {"5 channels"}));

    const auto make = [] {
        Fluid2 fluid({.cells = {8, 8}});
        fluid.Emit({{4, 4}, 3, Float2{1, 2}, Float4{1}});
        return fluid;
    };
    Fluid2 fluid = make();
    const auto spoil = [](const Float2& place) { return place == Float2{2.5f, 5.5f} ? gNotANumber : 7; };
    EXPECT_TRUE(ThrowsError([&] { fluid.SetDensity(spoil); }, {"density", "cell (2, 5)"}));
    EXPECT_TRUE(ThrowsError([&] { fluid.SetVelocity([](auto) { return Float2{1, gEndless}; }); }, {"velocity"}));
    EXPECT_TRUE(ThrowsError([&] { fluid.Emit({{4, 4}, 3, Float2{9, 9}, Float4{gNotANumber}}); }, {"density"}));
    EXPECT_TRUE(ThrowsError([&] { fluid.Step(-1); }, {"step is -1"}));
    fluid.settings = {.wind = {gNotANumber, 0}};
    EXPECT_TRUE(ThrowsError([&] { fluid.Step(1); }, {"wind is not finite"}));
    fluid.settings = {.viscosity = 1e9f};
    EXPECT_TRUE(ThrowsError([&] { fluid.Step(1); }, {"viscosity is too great"}));
    fluid.settings = {.buoyancy = {0, 3e38f}};
    EXPECT_TRUE(ThrowsError([&] { fluid.Step(10); }, {"overflow"}));
    fluid.Emit({{1e30f, 0}, 1, Float2{1, 2}});
    EXPECT_EQ(fluid.GetDensity({gNotANumber, 0}), 0);

    fluid.settings = {.viscosity = 0.1f, .confinement = 1};
    Fluid2 untouched = make();
    untouched.settings = fluid.settings;
    for (int step = 0; step < 3; ++step)
    {
        fluid.Step(0.5f);
        untouched.Step(0.5f);
    }
    EXPECT_TRUE(fluid.ReadDensities() == untouched.ReadDensities());
}
} // namespace
} // namespace wm::test
