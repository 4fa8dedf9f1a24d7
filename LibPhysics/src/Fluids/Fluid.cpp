#include <Wildmere/Physics/Fluids/Fluid.h>

#include "Checks.h"
#include "Fluids/Solver.h"

namespace wm
{
using fluid::Field;

namespace
{
constexpr std::string_view gFluid = "Fluid";

template <std::size_t Size>
FluidTank<Size> CheckTank(const FluidTank<Size>& tank)
{
    constexpr std::int32_t longest = 1 << 16; // a float still places the fluid to a 128th of a cell
    double count = 1.0;
    for (std::size_t axis = 0; axis < Size; ++axis)
    {
        if (tank.cells[axis] < 1 || tank.cells[axis] > longest)
            throw Error("{}: it has {} cells along axis {}, and may have 1 to {}", gFluid, tank.cells[axis], axis,
                        longest);
        count *= tank.cells[axis];
    }
    if (count > 1 << 27)
        throw Error("{}: it has {} cells, and may have {}", gFluid, count, 1 << 27);
    physics::CheckPositive(gFluid, "the cells' size", tank.cellSize);
    if (tank.channels < 1 || tank.channels > 4)
        throw Error("{}: it has {} channels, and may have 1 to 4", gFluid, tank.channels);
    return tank;
}

template <std::size_t Size>
FluidSettings<Size> ConvertToCells(FluidSettings<Size> settings, float cellSize)
{
    physics::CheckNotNegative(gFluid, "the viscosity", settings.viscosity);
    physics::CheckNotNegative(gFluid, "the diffusion", settings.diffusion);
    physics::CheckNotNegative(gFluid, "the fading", settings.fading);
    physics::CheckNotNegative(gFluid, "the confinement", settings.confinement);
    physics::CheckPositive(gFluid, "the tolerance", settings.tolerance);
    physics::CheckFinite(gFluid, "the buoyancy", settings.buoyancy);
    physics::CheckFinite(gFluid, "the wind", settings.wind);
    settings.viscosity /= cellSize * cellSize;
    settings.diffusion /= cellSize * cellSize;
    settings.buoyancy /= cellSize;
    settings.wind /= cellSize;
    settings.tolerance = std::max(settings.tolerance, 1e-6f); // below that, the search chases its own rounding
    return settings;
}

float GetEmitterShare(float distanceInRadii) noexcept
{
    const float ramp = std::clamp((1.0f - distanceInRadii) / 0.6f, 0.0f, 1.0f);
    return ramp * ramp * (3.0f - 2.0f * ramp);
}
} // namespace

template <std::size_t Size>
struct BasicFluid<Size>::Parts
{
    using Cell = Vector<std::int32_t, Size>;

    explicit Parts(const FluidTank<Size>& given)
        : tank(CheckTank(given)),
          grid(tank.cells),
          solver(tank, Evaluate({}, [](const Point&) { return 1.0f; })),
          flow{MakeFields(grid), std::vector(tank.channels, grid.MakeField())}
    {
    }

    /// Where a cell's value is, or that of its low face along an axis.
    [[nodiscard]] Point GetPlace(const Cell& cell, std::optional<std::size_t> faceAxis) const noexcept
    {
        return detail::MakeVector<float, Size>([&](std::size_t axis) {
            return (static_cast<float>(cell[axis]) + (axis == faceAxis ? 0.0f : 0.5f)) * tank.cellSize;
        });
    }

    [[nodiscard]] Cell GetEnd(std::optional<std::size_t> faceAxis) const noexcept
    {
        return faceAxis ? tank.cells + grid.Unit(*faceAxis) : tank.cells;
    }

    [[nodiscard]] const Field& GetMask(std::optional<std::size_t> faceAxis) const noexcept
    {
        return (faceAxis ? solver.GetBoundaries().faces[*faceAxis] : solver.GetBoundaries().cells).mask;
    }

    [[nodiscard]] Field Evaluate(std::optional<std::size_t> faceAxis, const auto& function) const
    {
        Field field = grid.MakeField();
        grid.ForEachCell({}, GetEnd(faceAxis), [&](const Cell& cell, std::size_t index) {
            field[index] = function(GetPlace(cell, faceAxis));
            if (std::isfinite(field[index]))
                return;
            std::string name;
            for (std::size_t axis = 0; axis < Size; ++axis)
                name += Format("{}{}", axis == 0 ? "" : ", ", cell[axis]);
            throw Error("{}: the {} given for cell ({}) is not finite", gFluid, faceAxis ? "velocity" : "density",
                        name);
        });
        return field;
    }

    void ClearObstacles() noexcept
    {
        for (std::size_t axis = 0; axis < Size; ++axis)
            std::ranges::transform(flow.velocity[axis], GetMask(axis), flow.velocity[axis].begin(), std::multiplies());
        for (Field& density : flow.densities)
            std::ranges::transform(density, GetMask({}), density.begin(), std::multiplies());
    }

    void Blend(Field& field, std::optional<std::size_t> faceAxis, const FluidEmitter<Size>& emitter, float value) const
    {
        const auto findCorner = [&](float way) {
            return detail::MakeVector<std::int32_t, Size>([&](std::size_t axis) {
                const float place = (emitter.center[axis] + way * emitter.radius) / tank.cellSize + way;
                return static_cast<std::int32_t>(std::clamp(place, 0.0f, static_cast<float>(GetEnd(faceAxis)[axis])));
            });
        };
        const Field& mask = GetMask(faceAxis);
        grid.ForEachCell(findCorner(-1.0f), findCorner(1.0f), [&](const Cell& cell, std::size_t index) {
            const float share = GetEmitterShare(Length(GetPlace(cell, faceAxis) - emitter.center) / emitter.radius);
            field[index] = std::lerp(field[index], value, share * mask[index]);
        });
    }

    [[nodiscard]] float Sample(const Field& field, std::optional<std::size_t> faceAxis, const Point& at) const noexcept
    {
        const fluid::Sampler<Size> sampler(grid, {}, GetEnd(faceAxis) - grid.Fill(1));
        const Point inCells = (at - GetPlace({}, faceAxis)) / tank.cellSize;
        std::array<fluid::Lanes, Size> place{};
        for (std::size_t axis = 0; axis < Size; ++axis)
            place[axis] = fluid::Splat(inCells[axis]);
        return First(sampler.Sample(field, sampler.Locate(place)));
    }

    Field& GetChannel(std::size_t channel)
    {
        WM_ASSERT(channel < tank.channels, "channel {} of {}", channel, tank.channels);
        return flow.densities[channel];
    }

    FluidTank<Size> tank;
    fluid::Grid<Size> grid;
    fluid::Solver<Size> solver;
    fluid::Flow<Size> flow;
    fluid::Flow<Size> next; ///< A step works on a copy, so that it can fail.
};

template <std::size_t Size>
BasicFluid<Size>::BasicFluid(const FluidTank<Size>& tank) : mParts(std::make_unique<Parts>(tank))
{
}

template <std::size_t Size>
BasicFluid<Size>::BasicFluid(BasicFluid&& other) noexcept = default;
template <std::size_t Size>
BasicFluid<Size>& BasicFluid<Size>::operator=(BasicFluid&& other) noexcept = default;
template <std::size_t Size>
BasicFluid<Size>::~BasicFluid() = default;

template <std::size_t Size>
const FluidTank<Size>& BasicFluid<Size>::GetTank() const noexcept
{
    return mParts->tank;
}

template <std::size_t Size>
void BasicFluid<Size>::SetObstacles(const std::function<bool(const Point&)>& isSolid)
{
    mParts->solver = {mParts->tank, mParts->Evaluate({}, [&](const Point& at) { return isSolid(at) ? 0.0f : 1.0f; })};
    mParts->ClearObstacles();
}

template <std::size_t Size>
void BasicFluid<Size>::SetVelocity(const std::function<Point(const Point&)>& velocity)
{
    std::array<Field, Size> faces;
    for (std::size_t axis = 0; axis < Size; ++axis)
        faces[axis] = mParts->Evaluate(axis, [&](const Point& at) { return velocity(at)[axis] / GetTank().cellSize; });
    mParts->flow.velocity = std::move(faces);
    mParts->ClearObstacles();
}

template <std::size_t Size>
void BasicFluid<Size>::SetDensity(const std::function<float(const Point&)>& density, std::size_t channel)
{
    mParts->GetChannel(channel) = mParts->Evaluate({}, density);
    mParts->ClearObstacles();
}

template <std::size_t Size>
void BasicFluid<Size>::Emit(const FluidEmitter<Size>& emitter)
{
    const Point velocity = emitter.velocity.value_or(Point{}) / GetTank().cellSize;
    physics::CheckFinite(gFluid, "an emitter's centre", emitter.center);
    physics::CheckPositive(gFluid, "an emitter's radius", emitter.radius);
    physics::CheckFinite(gFluid, "an emitter's velocity", velocity);
    physics::CheckFinite(gFluid, "an emitter's density", emitter.densities.value_or(Float4{}));
    for (std::size_t axis = 0; emitter.velocity && axis < Size; ++axis)
        mParts->Blend(mParts->flow.velocity[axis], axis, emitter, velocity[axis]);
    for (std::size_t channel = 0; emitter.densities && channel < GetTank().channels; ++channel)
        mParts->Blend(mParts->flow.densities[channel], {}, emitter, (*emitter.densities)[channel]);
}

template <std::size_t Size>
FluidStep BasicFluid<Size>::Step(float seconds)
{
    physics::CheckNotNegative(gFluid, "the step", seconds);
    const FluidSettings<Size> inCells = ConvertToCells(settings, GetTank().cellSize);
    mParts->next = mParts->flow;
    const FluidStep result = mParts->solver.Step(mParts->next, inCells, seconds);
    std::swap(mParts->flow, mParts->next);
    return result;
}

template <std::size_t Size>
auto BasicFluid<Size>::GetVelocity(const Point& place) const noexcept -> Point
{
    return detail::MakeVector<float, Size>([&](std::size_t axis) {
        return mParts->Sample(mParts->flow.velocity[axis], axis, place) * GetTank().cellSize;
    });
}

template <std::size_t Size>
float BasicFluid<Size>::GetDensity(const Point& place, std::size_t channel) const
{
    return mParts->Sample(mParts->GetChannel(channel), {}, place);
}

template <std::size_t Size>
std::vector<float> BasicFluid<Size>::ReadDensities(std::size_t channel) const
{
    const Field& field = mParts->GetChannel(channel);
    std::vector<float> values;
    values.reserve(field.size());
    mParts->grid.ForEachCell({}, GetTank().cells,
                             [&](const auto&, std::size_t index) { values.push_back(field[index]); });
    return values;
}

template class BasicFluid<2>;
template class BasicFluid<3>;
} // namespace wm
