#pragma once

#include "Fluids/Boundaries.h"
#include "Fluids/Projector.h"

namespace wm::fluid
{
/// All that a fluid remembers.
template <std::size_t Size>
struct Flow
{
    std::array<Field, Size> velocity; ///< Through the faces, in cells a second.
    std::vector<Field> densities;
};

/// Steps a flow within fixed boundaries.
template <std::size_t Size>
class Solver
{
public:
    /// `fluid` is 1 in each real cell that is not solid.
    Solver(const FluidTank<Size>& tank, Field fluid);

    [[nodiscard]] const Boundaries<Size>& GetBoundaries() const noexcept { return mBoundaries; }
    /// The settings' lengths are in cells. Throws Error if the flow ends up not finite.
    FluidStep Step(Flow<Size>& flow, const FluidSettings<Size>& settings, float seconds);

private:
    void Center(const Flow<Size>& flow);
    void Trace(float seconds);
    /// `faceAxis` is that of a velocity's component.
    void Carry(Field& field, std::optional<std::size_t> faceAxis, float kept);
    void LetIn(Field& velocity, std::size_t faceAxis, const Vector<float, Size>& wind, float seconds);
    void Diffuse(Field& field, const Domain<Size>& domain, float spread, float seconds, std::string_view cause);
    void Confine(Flow<Size>& flow, float strength);
    void Lift(Flow<Size>& flow, const Vector<float, Size>& gain);

    Grid<Size> mGrid;
    Boundaries<Size> mBoundaries;
    Projector<Size> mProjector;
    std::array<Field, Size> mMotion; ///< The velocity at each cell's middle.
    std::array<Field, Size> mTravel; ///< How far the fluid there has come in this step.
    std::array<Field, 4> mScratch;
};
} // namespace wm::fluid
