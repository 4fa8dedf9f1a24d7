#pragma once

#include <Wildmere/Mathematics/Algebra/Vector.h>

#include <functional>
#include <optional>
#include <vector>

namespace wm
{
struct GridPath
{
    std::vector<Int2> cells; ///< Both ends included.
    double cost = 0.0;
};

/// Of a move to one of a cell's eight neighbours: zero or more, and infinite where there is no way.
using GridMoveCost = std::function<double(const Int2& from, const Int2& to)>;

/// Nothing if there is no way, or an end is outside the grid. Throws Error for a cost that is negative or NaN.
[[nodiscard]] std::optional<GridPath> FindCheapestPath(const Int2& size, const Int2& from, const Int2& to,
                                                       const GridMoveCost& getCost);
} // namespace wm
