#pragma once

#include <Wildmere/Mathematics/Shapes/Polytopes.h>
#include <Wildmere/Physics/Particles/ParticleSystem.h>

#include <optional>

namespace wm
{
struct Spring
{
    EdgeIndices ends{};     ///< Two particles.
    float stiffness = 1.0f; ///< Newtons for a metre of stretch.
    float damping = 0.0f;   ///< Newtons for a metre a second of stretching.
    /// By default, the distance between its ends when it is added or set.
    std::optional<float> restLength{};
};

/// For many particles and springs at once. The springs rest at the lengths that they start with.
struct MassSpringOptions
{
    float mass = 1.0f;           ///< Of each particle.
    float stiffness = 100.0f;    ///< Of the springs between neighbours.
    float shearStiffness = 0.0f; ///< Of those along the diagonals of a lattice's squares; with 0 there are none.
    float bendStiffness = 0.0f;  ///< Likewise, of those that skip a particle, or that join two triangles' far corners.
    float damping = 0.0f; ///< Of the springs between neighbours; the others' is in proportion to their stiffness.
};

/// Particles, with springs between any of them. A spring whose ends are one particle or are not there, or that has a
/// negative number, is an Error. While its ends coincide it has no direction, and no force.
template <std::size_t Size>
class BasicMassSpring : public BasicParticleSystem<Size>
{
public:
    using Point = Vector<float, Size>;

    BasicMassSpring() = default;
    /// A spring along each edge, once. Weld a mesh that has seams first.
    BasicMassSpring(std::span<const Point> positions, std::span<const TriangleIndices> triangles,
                    const MassSpringOptions& options = {});
    BasicMassSpring(std::span<const Point> positions, std::span<const TetrahedronIndices> tetrahedra,
                    const MassSpringOptions& options = {});

    /// Returns its number; these count from 0.
    std::uint32_t AddSpring(const Spring& spring);
    void SetSpring(std::uint32_t number, const Spring& spring);
    /// The last spring takes its number.
    void RemoveSpring(std::uint32_t number);
    /// Each has its rest length.
    [[nodiscard]] std::span<const Spring> GetSprings() const noexcept { return mSprings; }

    /// Its springs go with it.
    void RemoveParticle(std::uint32_t particle) override;

protected:
    void AddParticles(std::span<const Point> positions, const MassSpringOptions& options);
    /// Nothing if the stiffness is 0.
    void Join(const EdgeIndices& ends, float stiffness, const MassSpringOptions& options);

private:
    using Moment = typename BasicParticleSystem<Size>::Moment;

    void AddInnerForces(const Moment& moment, std::span<Point> forces) const override;
    [[nodiscard]] float BoundInnerRate(std::span<float> scratch) const override;
    [[nodiscard]] Spring Complete(std::size_t number, Spring spring) const;

    std::vector<Spring> mSprings;
};

/// A row, a sheet or a block of particles, each joined to its neighbours.
template <std::size_t Size, std::size_t Rank>
class MassSpringLattice : public BasicMassSpring<Size>
{
public:
    using Point = Vector<float, Size>;
    using Place = std::array<std::uint32_t, Rank>;

    /// The first count runs fastest in `positions`. Throws Error unless their product is its size.
    MassSpringLattice(const Place& counts, std::span<const Point> positions, const MassSpringOptions& options = {});
    explicit MassSpringLattice(std::span<const Point> positions, const MassSpringOptions& options = {})
        requires(Rank == 1)
        : MassSpringLattice({static_cast<std::uint32_t>(positions.size())}, positions, options)
    {
    }

    [[nodiscard]] const Place& GetCounts() const noexcept { return mCounts; }
    /// Its number, so long as none has been removed.
    [[nodiscard]] std::uint32_t GetParticle(const Place& place) const;

private:
    Place mCounts;
};

using MassSpringArbitrary2 = BasicMassSpring<2>;
using MassSpringArbitrary3 = BasicMassSpring<3>;
using MassSpringCurve2 = MassSpringLattice<2, 1>;
using MassSpringCurve3 = MassSpringLattice<3, 1>;
using MassSpringSurface2 = MassSpringLattice<2, 2>;
using MassSpringSurface3 = MassSpringLattice<3, 2>;
using MassSpringVolume3 = MassSpringLattice<3, 3>;
} // namespace wm
