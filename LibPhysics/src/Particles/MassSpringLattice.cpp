#include <Wildmere/Physics/Particles/MassSpring.h>

#include "Checks.h"

namespace wm
{
template <std::size_t Size, std::size_t Rank>
MassSpringLattice<Size, Rank>::MassSpringLattice(const Place& counts, std::span<const Point> positions,
                                                 const MassSpringOptions& options)
    : mCounts(counts)
{
    Place strides{};
    double product = 1.0;
    for (std::size_t axis = 0; axis < Rank; ++axis)
    {
        strides[axis] = axis == 0 ? 1 : strides[axis - 1] * counts[axis - 1];
        product *= counts[axis];
    }
    if (product != static_cast<double>(positions.size()))
        throw Error("MassSpring: a lattice of {} particles is given {} positions", product, positions.size());
    this->AddParticles(positions, options);

    for (std::uint32_t particle = 0; particle < positions.size(); ++particle)
    {
        const auto countBeyond = [&](std::size_t axis) {
            return counts[axis] - 1 - particle / strides[axis] % counts[axis];
        };
        for (std::size_t axis = 0; axis < Rank; ++axis)
        {
            if (countBeyond(axis) == 0)
                continue;
            const std::uint32_t next = particle + strides[axis];
            this->Join({particle, next}, options.stiffness, options);
            if (countBeyond(axis) > 1)
                this->Join({particle, next + strides[axis]}, options.bendStiffness, options);
            for (std::size_t across = axis + 1; across < Rank; ++across)
            {
                if (countBeyond(across) == 0)
                    continue;
                this->Join({particle, next + strides[across]}, options.shearStiffness, options);
                this->Join({next, particle + strides[across]}, options.shearStiffness, options);
            }
        }
    }
}

template <std::size_t Size, std::size_t Rank>
std::uint32_t MassSpringLattice<Size, Rank>::GetParticle(const Place& place) const
{
    std::uint32_t particle = 0;
    for (std::size_t axis = Rank; axis-- > 0;)
    {
        WM_ASSERT(place[axis] < mCounts[axis], "place {} of {} along axis {}", place[axis], mCounts[axis], axis);
        particle = particle * mCounts[axis] + place[axis];
    }
    return particle;
}

template class MassSpringLattice<2, 1>;
template class MassSpringLattice<3, 1>;
template class MassSpringLattice<2, 2>;
template class MassSpringLattice<3, 2>;
template class MassSpringLattice<3, 3>;
} // namespace wm
