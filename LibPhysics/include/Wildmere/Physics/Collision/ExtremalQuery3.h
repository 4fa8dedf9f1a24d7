#pragma once

#include <Wildmere/Mathematics/Algebra/Vector.h>

#include <span>
#include <vector>

namespace wm
{
/// Finds the vertex of a convex polyhedron that lies farthest in a direction, as separating axes and GJK ask.
/// It starts from a table of directions and climbs along edges, so that a query seldom looks at more than a few dozen.
class ExtremalQuery3
{
public:
    /// The polyhedron is the points' convex hull, which may be flat. Throws Error if there are none, or one is not
    /// finite.
    explicit ExtremalQuery3(std::span<const Float3> points);

    /// A place among those points. For the other extreme, negate the direction. If that is zero or not finite, it is
    /// any vertex.
    [[nodiscard]] std::uint32_t FindFarthest(const Float3& direction) const noexcept;

private:
    struct Corner
    {
        Float3 position;
        std::uint32_t point = 0;
        std::vector<std::uint32_t> neighbors{};
    };

    [[nodiscard]] std::uint32_t Scan(const Float3& direction) const noexcept;
    [[nodiscard]] std::uint32_t Climb(std::uint32_t corner, const Float3& direction) const noexcept;

    std::vector<Corner> mCorners;
    std::size_t mSide = 0;              ///< Of each face of the table, in cells; 0 if there is no table.
    std::vector<std::uint32_t> mStarts; ///< A cube map of the farthest corners.
};
} // namespace wm
