#include <Wildmere/Mathematics/Miscellaneous/GridPath.h>

#include <Wildmere/Core/Diagnostics/Error.h>

#include <algorithm>
#include <array>
#include <limits>
#include <queue>
#include <tuple>

namespace wm
{
std::optional<GridPath> FindCheapestPath(const Int2& size, const Int2& from, const Int2& to,
                                         const GridMoveCost& getCost)
{
    struct Route
    {
        double cost = std::numeric_limits<double>::infinity();
        Int2 last; ///< The cell before.
    };
    struct Arrival
    {
        double cost = 0.0;
        Int2 cell;

        /// Ties are broken, so that every standard library finds the same path.
        bool operator<(const Arrival& other) const noexcept
        {
            return std::tie(other.cost, other.cell.y, other.cell.x) < std::tie(cost, cell.y, cell.x);
        }
    };
    constexpr std::array<Int2, 8> moves{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

    const auto isInside = [&](const Int2& cell) {
        return cell.x >= 0 && cell.y >= 0 && cell.x < size.x && cell.y < size.y;
    };
    if (!isInside(from) || !isInside(to))
        return std::nullopt;
    const auto width = static_cast<std::size_t>(size.x);
    std::vector<Route> routes(width * static_cast<std::size_t>(size.y));
    const auto routeTo = [&](const Int2& cell) -> Route& {
        return routes[static_cast<std::size_t>(cell.y) * width + static_cast<std::size_t>(cell.x)];
    };

    routeTo(from).cost = 0.0;
    std::priority_queue<Arrival> arrivals;
    arrivals.push({0.0, from});
    while (!arrivals.empty() && arrivals.top().cell != to)
    {
        const auto [cost, cell] = arrivals.top();
        arrivals.pop();
        if (cost > routeTo(cell).cost)
            continue;
        for (const Int2& move : moves)
        {
            const Int2 next = cell + move;
            if (!isInside(next) || routeTo(next).cost <= cost)
                continue;
            const double price = getCost(cell, next);
            if (!(price >= 0.0))
                throw Error("FindCheapestPath: the move from {}, {} to {}, {} costs {}", cell.x, cell.y, next.x, next.y,
                            price);
            if (cost + price < routeTo(next).cost)
            {
                routeTo(next) = {cost + price, cell};
                arrivals.push({cost + price, next});
            }
        }
    }
    if (arrivals.empty())
        return std::nullopt;

    GridPath path{{to}, routeTo(to).cost};
    while (path.cells.back() != from)
        path.cells.push_back(routeTo(path.cells.back()).last);
    std::ranges::reverse(path.cells);
    return path;
}
} // namespace wm
