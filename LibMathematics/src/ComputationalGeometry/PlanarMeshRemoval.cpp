#include "ComputationalGeometry/PlanarMesh.h"

namespace wm::triangulation
{
bool PlanarMesh::Remove(Index vertex)
{
    std::size_t degree = 0;
    Index toInfinity = gNoIndex;
    Index spoke = mLeaving[vertex];
    do
    {
        ++degree;
        toInfinity = End(spoke) == gInfinite ? spoke : toInfinity;
        mSuspects.insert(mSuspects.end(), {spoke, Next(spoke)});
        spoke = Swing(spoke);
    } while (spoke != mLeaving[vertex]);

    spoke = ClipEars(spoke, degree);
    if (toInfinity != gNoIndex)
    {
        // The neighbours that are left are the new stretch of the hull, unless there is nothing behind them.
        if (Apex(Twin(Next(Swing(toInfinity)))) == gInfinite)
            return false;
        for (spoke = toInfinity; degree > 3; --degree)
            Flip(Swing(toInfinity));
    }
    Unsplit(spoke);
    FlipSuspects();
    return true;
}

Index PlanarMesh::ClipEars(Index spoke, std::size_t& degree)
{
    for (std::size_t misses = 0; degree > 3 && misses < degree;)
    {
        const auto [center, tip, after] = GetCorners(spoke);
        const Index before = Apex(Twin(spoke));
        if (before == gInfinite || tip == gInfinite || after == gInfinite || Turn(before, tip, after) <= 0 ||
            Turn(center, before, after) < 0)
        {
            spoke = Swing(spoke);
            ++misses;
            continue;
        }
        const Index earlier = Next(Twin(spoke));
        Flip(spoke);
        spoke = earlier;
        misses = 0;
        --degree;
    }
    return spoke;
}

void PlanarMesh::Unsplit(Index spoke)
{
    const std::array spokes{spoke, Swing(spoke), Swing(Swing(spoke))};
    const std::array sides{Next(spokes[0]), Next(spokes[1]), Next(spokes[2])};
    Link(sides[0], sides[1], sides[2]);
    for (const Index side : sides)
    {
        if (Origin(side) == gInfinite)
            continue;
        mAnyVertex = Origin(side);
        mLeaving[mAnyVertex] = side;
    }
    for (const Index gone : spokes)
    {
        mHalves[gone].origin = mHalves[Twin(gone)].origin = gNoIndex;
        mFreeHalves.push_back(gone);
    }
}
} // namespace wm::triangulation
