#pragma once

#include "Fluids/Grid.h"
#include <Wildmere/Physics/Fluids/Fluid.h>

namespace wm::fluid
{
/// Takes the divergence out of a velocity. It finds the pressure by conjugate gradients, with a cycle of multigrid as
/// the preconditioner, and so in about as many iterations on any grid.
template <std::size_t Size>
class Projector
{
public:
    Projector(const Grid<Size>& grid, const std::array<Field, Size>& openings);

    FluidStep Project(std::array<Field, Size>& velocity, float tolerance);

private:
    struct Level
    {
        Level(const Grid<Size>& layout, std::array<Field, Size> faces);
        [[nodiscard]] Level Coarsen() const;

        /// The flow that a pressure drives out of four cells.
        [[nodiscard]] Lanes GetOutflow(const Field& pressure, std::size_t index) const noexcept;
        void Relax(float weight);

        Grid<Size> grid;
        std::array<Field, Size> openings;
        Field inverse; ///< Of the sum of a cell's openings; 0 if it has none, or is a ghost.
        Field wanted;  ///< The outflow that is asked of the guess.
        Field guess, spare;
    };

    void Cycle(std::size_t depth);

    std::vector<Level> mLevels; ///< Each has half the cells of the last along each axis, down to one.
    Field mPressure, mDirection;
};
} // namespace wm::fluid
