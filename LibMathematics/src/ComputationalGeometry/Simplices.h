#pragma once

#include "ComputationalGeometry/PointSets.h"
#include "Exact/Determinants.h"

namespace wm::triangulation
{
template <std::size_t Size>
struct Simplices
{
    std::vector<std::array<Index, Size + 1>> corners;
    std::vector<std::array<Index, Size + 1>> neighbors; ///< Across from each corner, or gNoIndex.

    void Renumber(std::span<const Index> places)
    {
        for (auto& simplex : corners)
        {
            for (Index& corner : simplex)
                corner = places[corner];
        }
    }
};

/// The orientation of a simplex with `point` in place of the corner at `slot`: -1 if it is beyond the side across.
template <std::size_t Size>
[[nodiscard]] int TurnWith(std::span<const Vector<double, Size>> points, const std::array<Index, Size + 1>& corners,
                           std::size_t slot, const Vector<double, Size>& point)
{
    const auto get = [&](std::size_t i) -> const Vector<double, Size>& {
        return i == slot ? point : points[corners[i]];
    };
    if constexpr (Size == 2)
        return exact::Turn(get(0), get(1), get(2));
    else
        return exact::Turn(get(0), get(1), get(2), get(3));
}

/// A step of a walk that came from `previous`: a neighbour on the way to `target`, or nothing if this simplex holds it.
/// Such a walk never circles in a Delaunay triangulation whose ties were settled by the order of insertion.
template <std::size_t Size>
[[nodiscard]] std::optional<Index> StepToward(std::span<const Vector<double, Size>> points,
                                              const std::array<Index, Size + 1>& corners,
                                              const std::array<Index, Size + 1>& neighbors, Index previous,
                                              const Vector<double, Size>& target)
{
    for (std::size_t slot = 0; slot <= Size; ++slot)
    {
        if (neighbors[slot] != previous && TurnWith(points, corners, slot, target) < 0)
            return neighbors[slot];
    }
    return std::nullopt;
}

/// For points that span space.
[[nodiscard]] Simplices<3> Tetrahedralize(std::span<const Point3> points);
} // namespace wm::triangulation
