#pragma once

#include <Wildmere/Mathematics/Algebra/Vector.h>

#include <array>
#include <span>

/// The corners of a square or a cube are numbered by their offsets: 1 for x, 2 for y and 4 for z. A set of them is a
/// bit for each.
namespace wm::imagics
{
[[nodiscard]] constexpr Int3 GetCornerOffset(unsigned corner) noexcept
{
    return {static_cast<int>(corner & 1U), static_cast<int>(corner >> 1U & 1U), static_cast<int>(corner >> 2U & 1U)};
}

[[nodiscard]] constexpr bool HasCorner(unsigned corners, unsigned corner) noexcept
{
    return (corners >> corner & 1U) != 0;
}

/// A side or a diagonal of a cell. Each one that is used only rises, so it belongs to the sample at its lower end.
struct CellEdge
{
    std::uint8_t from = 0;
    std::uint8_t direction = 0; ///< A corner's number, as an offset.

    [[nodiscard]] static constexpr CellEdge Between(unsigned a, unsigned b) noexcept
    {
        return {static_cast<std::uint8_t>(a & b), static_cast<std::uint8_t>(a ^ b)};
    }

    bool operator==(const CellEdge&) const = default;
};

/// Whether, of a square's four corners in order, just two opposite ones are inside.
[[nodiscard]] constexpr bool IsSaddle(std::span<const unsigned, 4> square, unsigned inside) noexcept
{
    const auto differ = [&](std::size_t i) { return HasCorner(inside, square[i]) != HasCorner(inside, square[i + 1]); };
    return differ(0) && differ(1) && differ(2);
}

/// Calls `visit(from, to)` with the two edges of each piece of the level curve on a face, whose corners go
/// counter-clockwise. The inside is on the piece's left. `joinsInside` decides a saddle.
template <class Visit>
void ForEachCurvePiece(std::span<const unsigned> face, unsigned inside, bool joinsInside, const Visit& visit)
{
    const std::size_t count = face.size();
    const auto isInside = [&](std::size_t i) { return HasCorner(inside, face[i % count]); };
    const auto getEdge = [&](std::size_t i) { return CellEdge::Between(face[i % count], face[(i + 1) % count]); };
    for (std::size_t leaving = 0; leaving < count; ++leaving)
    {
        if (!isInside(leaving) || isInside(leaving + 1))
            continue;
        // Looking ahead cuts off the outside corners that follow, and looking back the inside ones that went before.
        std::size_t entering = leaving;
        while (isInside(entering) || !isInside(entering + 1))
            entering += joinsInside ? 1 : count - 1;
        visit(getEdge(leaving), getEdge(entering));
    }
}
} // namespace wm::imagics
