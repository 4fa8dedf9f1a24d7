#include <Wildmere/Physics/Particles/MassSpring.h>

#include "Checks.h"

#include <algorithm>
#include <map>
#include <set>

namespace wm
{
namespace
{
constexpr std::string_view gSprings = "MassSpring";

/// Each edge of the simplices, with the corners that it faces.
template <std::size_t Count>
std::map<EdgeIndices, std::vector<std::uint32_t>> ListEdges(std::span<const std::array<std::uint32_t, Count>> simplices)
{
    std::map<EdgeIndices, std::vector<std::uint32_t>> edges;
    for (const auto& corners : simplices)
    {
        for (std::size_t i = 0; i < Count; ++i)
        {
            for (std::size_t j = i + 1; j < Count; ++j)
            {
                if (corners[i] == corners[j])
                    continue;
                auto& facing = edges[{std::min(corners[i], corners[j]), std::max(corners[i], corners[j])}];
                if constexpr (Count == 3)
                    facing.push_back(corners[3 - i - j]);
            }
        }
    }
    return edges;
}
} // namespace

template <std::size_t Size>
BasicMassSpring<Size>::BasicMassSpring(std::span<const Point> positions, std::span<const TriangleIndices> triangles,
                                       const MassSpringOptions& options)
{
    AddParticles(positions, options);
    const auto edges = ListEdges(triangles);
    std::set<EdgeIndices> bridges;
    for (const auto& [edge, facing] : edges)
    {
        Join(edge, options.stiffness, options);
        if (facing.size() == 2 && facing[0] != facing[1])
            bridges.insert({std::min(facing[0], facing[1]), std::max(facing[0], facing[1])});
    }
    for (const EdgeIndices& bridge : bridges)
    {
        if (!edges.contains(bridge))
            Join(bridge, options.bendStiffness, options);
    }
}

template <std::size_t Size>
BasicMassSpring<Size>::BasicMassSpring(std::span<const Point> positions, std::span<const TetrahedronIndices> tetrahedra,
                                       const MassSpringOptions& options)
{
    AddParticles(positions, options);
    for (const auto& [edge, facing] : ListEdges(tetrahedra))
        Join(edge, options.stiffness, options);
}

template <std::size_t Size>
void BasicMassSpring<Size>::AddParticles(std::span<const Point> positions, const MassSpringOptions& options)
{
    physics::CheckPositive(gSprings, "the stiffness", options.stiffness);
    physics::CheckNotNegative(gSprings, "the shear stiffness", options.shearStiffness);
    physics::CheckNotNegative(gSprings, "the bend stiffness", options.bendStiffness);
    physics::CheckNotNegative(gSprings, "the damping", options.damping);
    for (const Point& position : positions)
        this->AddParticle(position, options.mass);
}

template <std::size_t Size>
void BasicMassSpring<Size>::Join(const EdgeIndices& ends, float stiffness, const MassSpringOptions& options)
{
    if (stiffness > 0.0f)
        AddSpring({ends, stiffness, options.damping * (stiffness / options.stiffness)});
}

template <std::size_t Size>
Spring BasicMassSpring<Size>::Complete(std::size_t number, Spring spring) const
{
    const std::span<const Point> positions = this->GetPositions();
    const auto [a, b] = spring.ends;
    if (a == b || std::max(a, b) >= positions.size())
        throw Error("{}: spring {} joins particles {} and {}, of {}", gSprings, number, a, b, positions.size());
    spring.restLength = spring.restLength.value_or(Length(positions[b] - positions[a]));
    for (const auto& [what, value] : {std::pair("stiffness", spring.stiffness), std::pair("damping", spring.damping),
                                      std::pair("rest length", *spring.restLength)})
    {
        if (!(value >= 0.0f && std::isfinite(value)))
            physics::CheckNotNegative(gSprings, Format("the {} of spring {}", what, number), value);
    }
    return spring;
}

template <std::size_t Size>
std::uint32_t BasicMassSpring<Size>::AddSpring(const Spring& spring)
{
    mSprings.push_back(Complete(mSprings.size(), spring));
    return static_cast<std::uint32_t>(mSprings.size() - 1);
}

template <std::size_t Size>
void BasicMassSpring<Size>::SetSpring(std::uint32_t number, const Spring& spring)
{
    WM_ASSERT(number < mSprings.size(), "spring {} of {}", number, mSprings.size());
    mSprings[number] = Complete(number, spring);
}

template <std::size_t Size>
void BasicMassSpring<Size>::RemoveSpring(std::uint32_t number)
{
    WM_ASSERT(number < mSprings.size(), "spring {} of {}", number, mSprings.size());
    mSprings[number] = mSprings.back();
    mSprings.pop_back();
}

template <std::size_t Size>
void BasicMassSpring<Size>::RemoveParticle(std::uint32_t particle)
{
    BasicParticleSystem<Size>::RemoveParticle(particle);
    std::erase_if(mSprings, [&](const Spring& spring) { return std::ranges::count(spring.ends, particle) > 0; });
    for (Spring& spring : mSprings)
        std::ranges::replace(spring.ends, static_cast<std::uint32_t>(this->GetMasses().size()), particle);
}

template <std::size_t Size>
void BasicMassSpring<Size>::AddInnerForces(const Moment& moment, std::span<Point> forces) const
{
    for (const Spring& spring : mSprings)
    {
        const auto [a, b] = spring.ends;
        const Point apart = moment.positions[b] - moment.positions[a];
        const float length = Length(apart);
        if (length == 0.0f)
            continue;
        const Point along = apart * (1.0f / length);
        const float stretching = Dot(moment.velocities[b] - moment.velocities[a], along);
        const Point pull = along * (spring.stiffness * (length - *spring.restLength) + spring.damping * stretching);
        forces[a] += pull;
        forces[b] -= pull;
    }
}

/// By Gershgorin's circles, no mode is quicker than a particle whose springs' other ends all move against it.
template <std::size_t Size>
float BasicMassSpring<Size>::BoundInnerRate(std::span<float> scratch) const
{
    const auto bound = [&](float Spring::* coefficient) {
        std::ranges::fill(scratch, 0.0f);
        for (const Spring& spring : mSprings)
        {
            for (const std::uint32_t end : spring.ends)
                scratch[end] += 2.0f * (spring.*coefficient / this->GetMasses()[end]);
        }
        return scratch.empty() ? 0.0f : std::ranges::max(scratch);
    };
    return std::max(std::sqrt(bound(&Spring::stiffness)), bound(&Spring::damping));
}

template class BasicMassSpring<2>;
template class BasicMassSpring<3>;
} // namespace wm
