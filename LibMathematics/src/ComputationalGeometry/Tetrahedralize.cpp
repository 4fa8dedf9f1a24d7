#include "ComputationalGeometry/Simplices.h"

#include <bit>

namespace wm::triangulation
{
namespace
{
using Quartet = std::array<Index, 4>;

/// Bowyer and Watson's method: a new point takes away the cells whose spheres strictly hold it, and is joined to the
/// walls of the cavity.
class SpatialMesh
{
public:
    SpatialMesh(std::span<const Point3> points, const Quartet& first) : mPoints(points)
    {
        mCells.reserve(7 * points.size());
        mCells.push_back({first, {}});
        for (Index slot = 0; slot < 4; ++slot)
        {
            Quartet ghost = first;
            std::swap(ghost[(slot + 1) % 4], ghost[(slot + 2) % 4]);
            mWalls.push_back({ghost, slot, 0, slot});
        }
        FillCavity(gInfinite);
    }

    /// Returns `vertex`, or one that was already at its point.
    Index Insert(Index vertex)
    {
        const Index cell = Locate(mPoints[vertex]);
        for (const Index corner : mCells[cell].corners)
        {
            if (corner != gInfinite && mPoints[corner] == mPoints[vertex])
                return corner;
        }
        DigCavity(cell, vertex);
        FillCavity(vertex);
        return vertex;
    }

    [[nodiscard]] Simplices<3> Extract() const
    {
        std::vector<Index> places(mCells.size());
        Index count = 0;
        for (std::size_t i = 0; i < mCells.size(); ++i)
            places[i] = mCells[i].isGone || FindSlot(mCells[i].corners, gInfinite) < 4 ? gNoIndex : count++;

        Simplices<3> result;
        result.corners.reserve(count);
        result.neighbors.reserve(count);
        for (std::size_t i = 0; i < mCells.size(); ++i)
        {
            if (places[i] == gNoIndex)
                continue;
            const auto [a, b, c, d] = mCells[i].across;
            result.corners.push_back(mCells[i].corners);
            result.neighbors.push_back({places[a], places[b], places[c], places[d]});
        }
        return result;
    }

private:
    struct Cell
    {
        Quartet corners;
        Quartet across;
        Index lastTested = gNoIndex; ///< The vertex for which `isGone` was last worked out.
        bool isGone = false;
    };

    /// The side across from `corners[slot]`, which is the side `slotBeyond` of the cell that stays.
    struct Wall
    {
        Quartet corners;
        Index slot, beyond, slotBeyond;
    };

    /// A side of a new cell that waits for its neighbour, under the edge of the walls on which it stands.
    struct Seam
    {
        std::uint64_t edge = 0;
        Index apex = gNoIndex; ///< The entry is vacant for any other.
        Index cell = 0, slot = 0;
    };

    /// Or 4.
    static Index FindSlot(const Quartet& indices, Index index)
    {
        return indices[0] == index
                   ? 0
                   : (indices[1] == index ? 1 : (indices[2] == index ? 2 : (indices[3] == index ? 3 : 4)));
    }

    /// A cell that holds the point, or a ghost whose side it is strictly beyond.
    [[nodiscard]] Index Locate(const Point3& point) const
    {
        Index cell = mNewest;
        if (const Index slot = FindSlot(mCells[cell].corners, gInfinite); slot < 4)
            cell = mCells[cell].across[slot];
        for (Index previous = cell; FindSlot(mCells[cell].corners, gInfinite) == 4;)
        {
            const auto next = StepToward(mPoints, mCells[cell].corners, mCells[cell].across, previous, point);
            if (!next)
                break;
            previous = cell;
            cell = *next;
        }
        return cell;
    }

    [[nodiscard]] bool Conflicts(const Cell& cell, const Point3& point) const
    {
        if (const Index slot = FindSlot(cell.corners, gInfinite); slot < 4)
        {
            const int turn = TurnWith(mPoints, cell.corners, slot, point);
            return turn == 0 ? Conflicts(mCells[cell.across[slot]], point) : turn > 0;
        }
        const auto [a, b, c, d] = cell.corners;
        return exact::InBall(point, mPoints[a], mPoints[b], mPoints[c], mPoints[d]) > 0;
    }

    void DigCavity(Index first, Index vertex)
    {
        mWalls.clear();
        mCells[first].lastTested = vertex;
        mCells[first].isGone = true;
        mFree.push_back(first);
        for (std::size_t next = mFree.size() - 1; next < mFree.size(); ++next)
        {
            const Index gone = mFree[next];
            for (Index slot = 0; slot < 4; ++slot)
            {
                const Index beyond = mCells[gone].across[slot];
                Cell& other = mCells[beyond];
                if (other.lastTested != vertex)
                {
                    other.lastTested = vertex;
                    other.isGone = Conflicts(other, mPoints[vertex]);
                    if (other.isGone)
                        mFree.push_back(beyond);
                }
                if (!other.isGone)
                    mWalls.push_back({mCells[gone].corners, slot, beyond, FindSlot(other.across, gone)});
            }
        }
    }

    void FillCavity(Index apex)
    {
        const std::size_t seamCount = std::bit_ceil(8 * mWalls.size());
        mSeams.resize(std::max(mSeams.size(), seamCount));
        for (const Wall& wall : mWalls)
        {
            if (mFree.empty())
            {
                mFree.push_back(ToIndex(mCells.size()));
                mCells.emplace_back();
            }
            mNewest = mFree.back();
            mFree.pop_back();
            Cell& cell = mCells[mNewest] = {wall.corners, {}};
            cell.corners[wall.slot] = apex;
            cell.across[wall.slot] = wall.beyond;
            mCells[wall.beyond].across[wall.slotBeyond] = mNewest;
            for (Index i = 0; i < 3; ++i)
            {
                const auto slot = [&](Index step) { return (wall.slot + 1 + (i + step) % 3) % 4; };
                const auto [low, high] = std::minmax(cell.corners[slot(1)], cell.corners[slot(2)]);
                Sew({std::uint64_t{low} << 32U | high, apex, mNewest, slot(0)}, seamCount - 1);
            }
        }
    }

    void Sew(const Seam& seam, std::size_t mask)
    {
        std::size_t place = (seam.edge * 0x9E3779B97F4A7C15U >> 36U) & mask;
        while (mSeams[place].apex == seam.apex && mSeams[place].edge != seam.edge)
            place = (place + 1) & mask;
        Seam& other = mSeams[place];
        if (other.apex != seam.apex)
        {
            other = seam;
            return;
        }
        mCells[seam.cell].across[seam.slot] = other.cell;
        mCells[other.cell].across[other.slot] = seam.cell;
    }

    std::span<const Point3> mPoints;
    std::vector<Cell> mCells;
    std::vector<Index> mFree; ///< Cells that are gone.
    std::vector<Wall> mWalls;
    std::vector<Seam> mSeams; ///< A hash table.
    Index mNewest = 0;
};
} // namespace

Simplices<3> Tetrahedralize(std::span<const Point3> points)
{
    InsertionOrder<3> order(points);
    const std::vector<Index> first = FindSimplex<3>(order.points);
    SpatialMesh mesh(order.points, {first[0], first[1], first[2], first[3]});
    for (Index vertex = 0; vertex < points.size(); ++vertex)
        order.Merge(mesh.Insert(vertex), vertex);
    Simplices<3> result = mesh.Extract();
    result.Renumber(order.sources);
    return result;
}
} // namespace wm::triangulation
