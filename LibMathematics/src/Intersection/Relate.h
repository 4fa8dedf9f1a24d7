#pragma once

#include <Wildmere/Mathematics/Intersection/CommonParts.h>

namespace wm::detail::intersection
{
/// Of two shapes that meet.
constexpr ShapeRelation Relate(bool isFirstInside, bool isSecondInside)
{
    if (isFirstInside)
        return isSecondInside ? ShapeRelation::Same : ShapeRelation::FirstInside;
    return isSecondInside ? ShapeRelation::SecondInside : ShapeRelation::Crossing;
}
} // namespace wm::detail::intersection
