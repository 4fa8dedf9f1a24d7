#pragma once

#include <Wildmere/Mathematics/Shapes/Round.h>

namespace wm
{
/// A connected part of a line, a ray, a segment, an arc or a ring. Where the ends of its range are equal, it is a
/// point.
template <class Real, std::size_t Size>
struct CurvePart
{
    Interval<Real> range;    ///< Of the curve's own parameter: t, or an angle.
    Vector<Real, Size> from; ///< At the lower end. If that is infinite, so is each coordinate that changes.
    Vector<Real, Size> to;   ///< At the upper end, likewise.

    void Fields(auto& visit) { visit(range, from, to); }
    bool operator==(const CurvePart&) const = default;
};

enum class ShapeRelation : std::uint8_t
{
    Apart,
    Crossing,     ///< They meet, if only by touching, and neither holds the other.
    FirstInside,  ///< It may touch the second's boundary.
    SecondInside, ///< Likewise.
    Same
};

/// How two shapes lie, where their common part is no simple shape.
template <class Where>
struct Meeting
{
    ShapeRelation relation = ShapeRelation::Apart;
    Where where{}; ///< Where their boundaries cross or, if no shape can say so, a point of both.

    void Fields(auto& visit) { visit(relation, where); }
    bool operator==(const Meeting&) const = default;
};

/// A plane's cut through a cylinder: the part of a rectangle that is within an ellipse.
template <class Real>
struct CylinderSection
{
    Rectangle3<Real> bounds;               ///< The least about the cut. Its first axis follows the cylinder's.
    std::optional<Ellipse3<Real>> ellipse; ///< With the same axes. Nothing if the plane is parallel to the cylinder.

    void Fields(auto& visit) { visit(bounds, ellipse); }
    bool operator==(const CylinderSection&) const = default;
};
} // namespace wm
