#pragma once

#include <cstdint>

namespace wm
{
/// What a filter or a solver finds beyond the edge of a grid.
enum class BoundaryKind : std::uint8_t
{
    Neumann,  ///< The nearest cell's own value, so that nothing flows across.
    Dirichlet ///< A given value.
};
} // namespace wm
