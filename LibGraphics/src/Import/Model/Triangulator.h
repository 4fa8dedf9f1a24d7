#pragma once

#include <Wildmere/Mathematics/Algebra/Vector.h>

#include <span>
#include <vector>

namespace wm
{
/// Along the normal of a polygon, planar or not, and twice its area long.
[[nodiscard]] Vector3<double> GetAreaVector(std::span<const Float3> polygon);

/// Splits polygons by clipping ears. They may be concave, and may have holes that a doubled edge joins to the outline.
class Triangulator
{
public:
    /// Returns n - 2 triangles, wound as the polygon is, as indices of its n corners. They last until the next call.
    [[nodiscard]] std::span<const std::uint32_t> Split(std::span<const Float3> polygon);
    /// Whether the last polygon was too intricate to finish in reasonable time, so that some of it became a fan.
    [[nodiscard]] bool GaveUp() const noexcept { return mGaveUp; }

private:
    struct Corner
    {
        Vector2<double> point; ///< In a plane where the polygon runs counter-clockwise.
        std::uint32_t previous = 0;
        std::uint32_t next = 0;
        bool clipped = false;
    };

    void Project(std::span<const Float3> polygon);
    /// Positive where the outline turns left.
    [[nodiscard]] double GetTurn(std::uint32_t corner) const;
    [[nodiscard]] bool IsSpike(std::uint32_t corner) const;
    [[nodiscard]] bool IsEar(std::uint32_t corner);
    [[nodiscard]] std::uint32_t FindEar(std::uint32_t start);
    /// Returns the corner to try next.
    std::uint32_t Clip(std::uint32_t corner);

    std::vector<Corner> mCorners;
    std::vector<std::uint32_t> mReflex; ///< Only these can lie in a triangle that is not an ear.
    std::vector<std::uint32_t> mTriangles;
    std::int64_t mStepsLeft = 300'000'000; ///< Clipping is quadratic or worse. Each polygon adds a linear allowance.
    bool mGaveUp = false;
};
} // namespace wm
