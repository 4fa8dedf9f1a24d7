#pragma once

#include <Wildmere/Mathematics/Algebra/Vector.h>

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace wm
{
enum class FluidSide : std::uint8_t
{
    Wall,         ///< The fluid clings to it.
    SlipperyWall, ///< It slides along it.
    Open          ///< It leaves freely, and what comes in is clean and moves with the wind.
};

/// The box that holds a fluid, from the origin to `cells * cellSize`.
template <std::size_t Size>
struct FluidTank
{
    Vector<std::int32_t, Size> cells;
    float cellSize = 1.0f;
    std::array<FluidSide, Size> lowSides{}, highSides{}; ///< Along each axis.
    std::size_t channels = 1; ///< How many densities it carries, up to 4: smoke, heat or colours.
};

/// These may change between steps.
template <std::size_t Size>
struct FluidSettings
{
    float viscosity = 0.0f;         ///< Kinematic, in square metres a second.
    float diffusion = 0.0f;         ///< Of the densities, likewise.
    float fading = 0.0f;            ///< It leaves exp(-fading) of each density after a second.
    Vector<float, Size> buoyancy{}; ///< The acceleration where the first density is 1.
    Vector<float, Size> wind{};     ///< The velocity of the fluid beyond the open sides.
    float confinement = 0.0f;       ///< How strongly eddies are kept spinning; a few make smoke curl.
    float tolerance = 1e-4f;        ///< The net flow out of a cell that a step may leave, as a share of the speed.
};

/// A ball that sets the fluid within it, wholly out to 0.4 of its radius and fading beyond.
template <std::size_t Size>
struct FluidEmitter
{
    Vector<float, Size> center;
    float radius = 1.0f;
    std::optional<Vector<float, Size>> velocity{};
    std::optional<Float4> densities{}; ///< One for each channel.
};

/// How a step's search for the pressure went.
struct FluidStep
{
    int iterations = 0;
    bool converged = true; ///< If not, the fluid is less incompressible than the tolerance asks.
};

/// The incompressible Navier-Stokes equations on a grid. A step uses all cores, and gives the same on any number.
/// Whatever is given a number that is impossible or not finite throws Error, and leaves the fluid as it was.
template <std::size_t Size>
class BasicFluid
{
public:
    using Point = Vector<float, Size>;

    /// Still and clean.
    explicit BasicFluid(const FluidTank<Size>& tank);
    BasicFluid(BasicFluid&& other) noexcept;
    BasicFluid& operator=(BasicFluid&& other) noexcept;
    ~BasicFluid();

    [[nodiscard]] const FluidTank<Size>& GetTank() const noexcept;

    // These three call the function for places throughout the tank, on this thread. It may read the fluid.
    /// Replaces the obstacles, which are whole cells, at rest, and walls to the fluid.
    void SetObstacles(const std::function<bool(const Point&)>& isSolid);
    void SetVelocity(const std::function<Point(const Point&)>& velocity);
    void SetDensity(const std::function<float(const Point&)>& density, std::size_t channel = 0);
    /// Acts once, at once. For a steady source, call it before each step.
    void Emit(const FluidEmitter<Size>& emitter);

    /// It is stable at any length, and more accurate where the fluid moves a cell or less.
    FluidStep Step(float seconds);

    // Interpolated. Outside the tank, they are those of the nearest place inside.
    [[nodiscard]] Point GetVelocity(const Point& place) const noexcept;
    [[nodiscard]] float GetDensity(const Point& place, std::size_t channel = 0) const;
    /// Of each cell, with x running fastest.
    [[nodiscard]] std::vector<float> ReadDensities(std::size_t channel = 0) const;

    FluidSettings<Size> settings;

private:
    struct Parts;

    std::unique_ptr<Parts> mParts;
};

using Fluid2 = BasicFluid<2>;
using Fluid3 = BasicFluid<3>;
} // namespace wm
