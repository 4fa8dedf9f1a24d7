#pragma once

#include <Wildmere/Mathematics/Algebra/HMatrix.h>
#include <Wildmere/Mathematics/Shapes/Faceted.h>

#include <span>

namespace wm
{
/// A CollisionBound that is an axis-aligned box. It fits floors and walls far more closely than a sphere does.
class BoxBound
{
public:
    /// With no points, it is the origin.
    [[nodiscard]] static BoxBound FromPoints(std::span<const Float3> points) noexcept;
    /// Round this one's image under an affine matrix, with a margin for rounding.
    [[nodiscard]] BoxBound TransformBy(const HMatrix& matrix) const noexcept;
    /// Whether they touch at any time while `other` moves by `travel`.
    [[nodiscard]] bool Meets(const BoxBound& other, const AVector& travel = {}) const noexcept;
    /// All that it passes through while it moves by `travel`.
    [[nodiscard]] AxisAlignedBox3<float> Sweep(const AVector& travel = {}) const noexcept;

private:
    APoint mCenter;
    AVector mExtents;
};
} // namespace wm
