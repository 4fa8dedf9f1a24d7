#pragma once

#include "Fluids/Sampler.h"
#include <Wildmere/Physics/Fluids/Fluid.h>

namespace wm::fluid
{
/// What the sides and the obstacles mean for one field.
template <std::size_t Size>
struct Domain
{
    Field mask;    ///< 1 where it may be other than 0.
    Field leaking; ///< Its Laplacian is the sum of its neighbours, less itself times this.
    Sampler<Size> sampler;
};

struct OpenSide
{
    std::size_t axis = 0;
    bool isHigh = false;
};

template <std::size_t Size>
struct Boundaries
{
    /// `fluid` is 1 in each real cell that is not solid.
    Boundaries(const Grid<Size>& grid, const FluidTank<Size>& tank, Field fluid);

    Domain<Size> cells;
    std::vector<Domain<Size>> faces; ///< Along each axis.
    /// The flow through each face for a unit difference of pressure: 0 if it is closed, and 2 on an open side, where
    /// the pressure is 0 half a cell away.
    std::array<Field, Size> openings;
    std::vector<OpenSide> openSides;
    Field inner; ///< 1 in each cell whose neighbours are all fluid, as it is.
};
} // namespace wm::fluid
