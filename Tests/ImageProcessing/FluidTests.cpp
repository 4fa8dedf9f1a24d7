#include "Grid.h"

#include "../../SampleGraphics/Common/Fluid.h"
#include <Wildmere/Physics/Fluids/Fluid.h>

#include <numeric>

namespace wm::test
{
namespace
{
using Fluids = RenderTest;
using samples::Fluid;

/// A box of fluid with a ball in its middle.
Grid MakeTank(const Int3& size)
{
    Grid tank{size};
    for (const Int3& cell : tank.ListCells())
        tank.masked.push_back(Dot(cell - size / 2, cell - size / 2) * 25 < size.x * size.x);
    return tank;
}

/// The velocity through a cell's low face, from the values of the field. The high sides are walls.
float GetFlux(const Grid& tank, std::span<const float> velocity, const Int3& cell, std::size_t axis)
{
    return cell[axis] < tank.size[axis] ? velocity[tank.Index(cell) * (tank.IsVolume() ? 4 : 2) + axis] : 0.0f;
}

bool IsOpen(const Grid& tank, const Int3& cell, std::size_t axis)
{
    Int3 lower = cell;
    --lower[axis];
    return !tank.masked[tank.Index(cell)] && (cell[axis] == 0 ? axis == 1 : !tank.masked[tank.Index(lower)]);
}

double MeasureDivergence(const Grid& tank, std::span<const float> velocity)
{
    double squares = 0;
    for (const Int3& cell : tank.ListCells())
    {
        double outflow = 0;
        for (std::size_t axis = 0; axis < (tank.IsVolume() ? 3U : 2U); ++axis)
        {
            Int3 higher = cell;
            ++higher[axis];
            outflow += GetFlux(tank, velocity, higher, axis) - GetFlux(tank, velocity, cell, axis);
            EXPECT_TRUE(IsOpen(tank, cell, axis) || GetFlux(tank, velocity, cell, axis) == 0);
        }
        squares += outflow * outflow;
    }
    return std::sqrt(squares);
}

TEST_F(Fluids, TheProjectionCutsTheDivergenceAHundredfoldAndTheSmokeRises)
{
    for (const Int3& size : {Int3{75, 50, 1}, Int3{19, 23, 17}})
    {
        Grid tank = MakeTank(size);
        Fluid fluid(*renderer, {.size = size, .detail = 1, .mask = tank.MakeMask()});
        tank.Scatter();
        for (const float noise : {0.0f, 5.0f}) // broad swells are the hard case, and ripples the easy one
        {
            std::vector<float> velocity;
            for (const Int3& cell : tank.ListCells())
            {
                for (std::size_t axis = 0; axis < (tank.IsVolume() ? 4U : 2U); ++axis)
                {
                    const float swell = std::sin(3.0f * static_cast<float>(cell.x) / static_cast<float>(size.x) +
                                                 static_cast<float>(axis));
                    const float ripple = noise * tank.values[tank.Index(cell)];
                    velocity.push_back(axis < 3 && IsOpen(tank, cell, axis) ? swell + ripple : 0.0f);
                }
            }
            fluid.GetFlow().SetValues(velocity, "velocity");
            fluid.Project();
            const double cut =
                MeasureDivergence(tank, velocity) / MeasureDivergence(tank, fluid.GetFlow().ReadValues("velocity"));
            EXPECT_GT(cut, 100) << size.z;
            RecordProperty(Format("cut{}_{}", size.z, noise), static_cast<int>(cut));
        }

        Fluid still(*renderer, {.size = size, .detail = 1, .mask = tank.MakeMask()});
        EXPECT_TRUE(ThrowsError([&] { still.Step(6); }, {"unstable", tank.IsVolume() ? "is 3.33" : "is 5"}));
        const LogCatcher warnings;
        renderer->LoseDevice();
        renderer->ClearBuffers();
        renderer->Finish();
        const Int3 spout{3, size.y - 4, size.z / 2};
        still.sources[0] = {.place = {3.5f, static_cast<float>(spout.y), static_cast<float>(spout.z) + 0.5f},
                            .radius = 2.5f,
                            .smoke = {0, 0, 0, 1}};
        still.Step(0.1f);
        still.sources[0] = {};
        for (int step = 0; step < 15; ++step)
            still.Step(0.1f);
        const std::vector<float> smoke = still.GetSmoke().ReadValues();
        double mass = 0;
        double rise = 0;
        for (const Int3& cell : tank.ListCells())
        {
            mass += smoke[4 * tank.Index(cell) + 3];
            rise += smoke[4 * tank.Index(cell) + 3] * static_cast<double>(spout.y - cell.y);
        }
        // A lone ball in a fluid at rest gets less than all of its buoyancy of 20, for 1.5 seconds.
        EXPECT_GT(rise / mass, 3);
        EXPECT_LT(rise / mass, 0.5 * 20 * 1.5 * 1.5);
    }
}

TEST_F(Fluids, ViscositySlowsAnEddyAsTheClosedFormSaysAndConfinementSpinsItUp)
{
    // The stream function is a Gaussian, which diffuses; the eddy's energy goes as its variance to the power -2.
    constexpr float variance = 16;
    const Grid tank{{48, 48, 1}};
    const auto stream = [&](const Int3& corner) {
        const Int3 offset = corner - Int3{24, 24, 0};
        return 0.1f * std::exp(static_cast<float>(-Dot(offset, offset)) / (2 * variance));
    };
    std::vector<float> eddy;
    for (const Int3& cell : tank.ListCells())
    {
        eddy.push_back(stream(cell + Int3{0, 1, 0}) - stream(cell));
        eddy.push_back(stream(cell) - stream(cell + Int3{1, 0, 0}));
    }
    const auto keptAfterASecond = [&](float viscosity, float confinement) {
        Fluid fluid(*renderer, {.size = tank.size, .detail = 1, .viscosity = viscosity, .confinement = confinement});
        fluid.GetFlow().SetValues(eddy, "velocity");
        fluid.Step(1e-6f); // which finds the velocity at the cells' middles
        for (int step = 0; step < 10; ++step)
            fluid.Step(0.1f);
        const std::vector<float> after = fluid.GetFlow().ReadValues("velocity");
        return std::inner_product(after.begin(), after.end(), after.begin(), 0.0f) /
               std::inner_product(eddy.begin(), eddy.end(), eddy.begin(), 0.0f);
    };
    EXPECT_NEAR(keptAfterASecond(0, 0), 1, 0.005f);
    EXPECT_NEAR(keptAfterASecond(1, 0), std::pow(variance / (variance + 2), 2.0f), 0.015f);
    EXPECT_GT(keptAfterASecond(0, 20), 1.02f);
}

/// The two solvers share no code, and treat walls and carry the velocity differently. Up is towards row 0 in both.
/// Returns their differences in the flow, as a share of it, and in the smoke, as a share of how that changed.
template <std::size_t Size>
Vector2<double> CompareWithTheCpu(Renderer& renderer, const Int3& coarseSize, int fineness)
{
    using Point = Vector<float, Size>;
    const Int3 size{coarseSize.x * fineness, coarseSize.y * fineness, Size == 2 ? 1 : coarseSize.z * fineness};
    const auto metre = static_cast<float>(fineness); // in cells
    const float viscosity = 0.2f * metre * metre;
    const float seconds = 0.1f / metre;
    const Grid tank = MakeTank(size);
    const auto findMiddle = [](const Int3& cell) {
        return detail::MakeVector<float, Size>([&](std::size_t axis) { return static_cast<float>(cell[axis]) + 0.5f; });
    };
    const auto puff = [&](const Point& place) {
        const Int3 start{coarseSize.x / 3, coarseSize.y - 9, coarseSize.z / 2};
        const Point offset = place / metre - findMiddle(start);
        return std::exp(-Dot(offset, offset) / 24);
    };

    FluidTank<Size> box{detail::MakeVector<std::int32_t, Size>([&](std::size_t axis) { return size[axis]; })};
    box.lowSides[1] = FluidSide::Open;
    BasicFluid<Size> cpu(box);
    cpu.settings = {.viscosity = viscosity, .buoyancy = {0, -10 * metre}};
    cpu.SetObstacles([&](const Point& place) -> bool {
        Int3 cell;
        for (std::size_t axis = 0; axis < Size; ++axis)
            cell[axis] = static_cast<std::int32_t>(place[axis]);
        return tank.masked[tank.Index(cell)];
    });
    cpu.SetDensity(puff);
    const std::vector<float> start = cpu.ReadDensities();

    Fluid gpu(renderer, {.size = size,
                         .detail = 1,
                         .mask = tank.MakeMask(),
                         .viscosity = viscosity,
                         .buoyancy = 10 * metre,
                         .confinement = 0,
                         .fading = 0});
    std::vector<float> smoke;
    for (const float density : start)
        smoke.insert(smoke.end(), 4, density);
    gpu.GetSmoke().SetValues(smoke);
    for (int step = 0; step < 18 * fineness; ++step)
    {
        cpu.Step(seconds);
        gpu.Step(seconds);
    }

    const std::vector<float> motion = gpu.GetFlow().ReadValues("motion");
    double flowError = 0;
    double flow = 0;
    for (const Int3& cell : tank.ListCells())
    {
        for (std::size_t axis = 0; axis < Size; ++axis)
        {
            const float expected = motion[(Size == 2 ? 2 : 4) * tank.Index(cell) + axis];
            flowError += std::pow(cpu.GetVelocity(findMiddle(cell))[axis] - expected, 2);
            flow += expected * expected;
        }
    }

    cpu.Step(seconds); // The GPU carries the smoke at the end of a step, and the CPU at the start of the next.
    smoke = gpu.GetSmoke().ReadValues();
    const std::vector<float> end = cpu.ReadDensities();
    double smokeError = 0;
    double smokeChange = 0;
    for (std::size_t i = 0; i < end.size(); ++i)
    {
        smokeError += std::pow(end[i] - smoke[4 * i + 3], 2);
        smokeChange += std::pow(start[i] - smoke[4 * i + 3], 2);
    }
    EXPECT_GT(smokeChange, 0.4 * std::inner_product(start.begin(), start.end(), start.begin(), 0.0)) << Size;
    return {std::sqrt(flowError / flow), std::sqrt(smokeError / smokeChange)};
}

TEST_F(Fluids, APuffRisesPastABallAsItDoesOnTheCpu)
{
    const Vector2<double> coarse = CompareWithTheCpu<2>(*renderer, {32, 40, 1}, 1);
    const Vector2<double> fine = CompareWithTheCpu<2>(*renderer, {32, 40, 1}, 4);
    EXPECT_LT(fine.x, std::min(0.045, 0.7 * coarse.x));
    EXPECT_LT(fine.y, std::min(0.02, 0.7 * coarse.y));
    const Vector2<double> volume = CompareWithTheCpu<3>(*renderer, {22, 32, 18}, 1);
    EXPECT_LT(volume.x, 0.12);
    EXPECT_LT(volume.y, 0.08);
}
} // namespace
} // namespace wm::test
