#include "Fluids/Boundaries.h"

namespace wm::fluid
{
namespace
{
/// Beyond an open side it reads the ghosts, which are clean.
template <std::size_t Size>
Sampler<Size> MakeDensitySampler(const Grid<Size>& grid, const FluidTank<Size>& tank)
{
    typename Grid<Size>::Cell lowest;
    typename Grid<Size>::Cell highest = grid.GetSize();
    for (std::size_t axis = 0; axis < Size; ++axis)
    {
        lowest[axis] -= tank.lowSides[axis] == FluidSide::Open ? 1 : 0;
        highest[axis] -= tank.highSides[axis] == FluidSide::Open ? 0 : 1;
    }
    return {grid, lowest, highest};
}

template <std::size_t Size>
Domain<Size> MakeFaceDomain(const Grid<Size>& grid, const FluidTank<Size>& tank, std::size_t axis, const Field& opening)
{
    const auto highest = grid.GetSize() - grid.Fill(1) + grid.Unit(axis);
    Domain<Size> domain{grid.MakeField(), grid.MakeField(), {grid, {}, highest}};
    grid.ForEachFace(axis, [&](const auto& cell, std::size_t index) {
        domain.mask[index] = std::min(opening[index], 1.0f);
        for (std::size_t way = 0; way < Size; ++way)
        {
            // A wall along the flow is half a cell away, and counts twice.
            const auto getFriction = [&](std::size_t neighbor, bool isOutside, FluidSide side) {
                if (isOutside)
                    return way != axis && side == FluidSide::Wall ? 2.0f : 0.0f;
                return way != axis && opening[neighbor] == 0.0f ? 2.0f : 1.0f;
            };
            domain.leaking[index] +=
                getFriction(index - grid.strides[way], cell[way] == 0, tank.lowSides[way]) +
                getFriction(index + grid.strides[way], cell[way] == highest[way], tank.highSides[way]);
        }
    });
    return domain;
}
} // namespace

template <std::size_t Size>
Boundaries<Size>::Boundaries(const Grid<Size>& grid, const FluidTank<Size>& tank, Field fluid)
    : cells{std::move(fluid), grid.MakeField(), MakeDensitySampler(grid, tank)},
      openings(MakeFields(grid)),
      inner(grid.MakeField())
{
    const Field& mask = cells.mask;
    grid.ForEachCell({}, grid.GetSize(), [&](const auto&, std::size_t index) {
        for (const std::size_t stride : grid.strides)
            cells.leaking[index] += mask[index - stride] + mask[index + stride];
        inner[index] = cells.leaking[index] == 2.0f * Size ? mask[index] : 0.0f;
    });
    for (std::size_t axis = 0; axis < Size; ++axis)
    {
        const auto findOutside = [](FluidSide side) { return side == FluidSide::Open ? 2.0f : 0.0f; };
        grid.ForEachFace(axis, [&](const auto& cell, std::size_t index) {
            const float low = cell[axis] == 0 ? findOutside(tank.lowSides[axis]) : mask[index - grid.strides[axis]];
            const float high = cell[axis] == grid.GetSize()[axis] ? findOutside(tank.highSides[axis]) : mask[index];
            openings[axis][index] = low * high;
        });
        faces.push_back(MakeFaceDomain(grid, tank, axis, openings[axis]));
        for (const bool isHigh : {false, true})
        {
            if ((isHigh ? tank.highSides : tank.lowSides)[axis] == FluidSide::Open)
                openSides.push_back({axis, isHigh});
        }
    }
}

template struct Boundaries<2>;
template struct Boundaries<3>;
} // namespace wm::fluid
