#include "ComputationalGeometry/PlanarMesh.h"

namespace wm::triangulation
{
bool PlanarMesh::Constrain(Index from, Index to)
{
    if (HasMoreEdges(from, to)) // Trace looks at each edge of the vertex that it starts from
        std::swap(from, to);
    for (Index vertex = from; vertex != to;)
    {
        vertex = Trace(vertex, to).end;
        if (std::ranges::any_of(mCrossed, [this](Index half) { return IsFixed(half); }))
            return false;
    }
    while (from != to)
    {
        const auto [end, along] = Trace(from, to);
        Cover& cover = mCovers[(along != gNoIndex ? along : Uncross(from, end)) / 2];
        cover = cover == Cover::Odd ? Cover::Even : Cover::Odd;
        FlipSuspects();
        from = end;
    }
    return true;
}

std::vector<bool> PlanarMesh::FindEnclosed() const
{
    std::vector<bool> isEnclosed(mHalves.size());
    std::vector<bool> isSeen(mHalves.size());
    std::vector<Index> waiting;
    const auto enter = [&](Index first, bool isInside) {
        for (const Index half : {first, Next(first), Previous(first)})
        {
            isSeen[half] = true;
            isEnclosed[half] = isInside;
            waiting.push_back(half);
        }
    };
    Index ghost = 0;
    while (Origin(ghost) != gInfinite)
        ++ghost;
    enter(ghost, false);
    while (!waiting.empty())
    {
        const Index half = waiting.back();
        waiting.pop_back();
        if (!isSeen[Twin(half)])
            enter(Twin(half), isEnclosed[half] != (mCovers[half / 2] == Cover::Odd));
    }
    return isEnclosed;
}

bool PlanarMesh::HasMoreEdges(Index vertex, Index other) const
{
    Index own = Swing(mLeaving[vertex]);
    for (Index others = Swing(mLeaving[other]); own != mLeaving[vertex] && others != mLeaving[other];)
    {
        own = Swing(own);
        others = Swing(others);
    }
    return own != mLeaving[vertex];
}

PlanarMesh::Stretch PlanarMesh::Trace(Index from, Index to)
{
    const auto isAhead = [&](Index vertex) {
        return PrecedesByAxes(mPoints[from], mPoints[vertex]) == PrecedesByAxes(mPoints[from], mPoints[to]);
    };
    mCrossed.clear();
    Index spoke = mLeaving[from];
    for (;; spoke = Swing(spoke))
    {
        if (End(spoke) == gInfinite)
            continue;
        const int side = End(spoke) == to ? 0 : Turn(from, to, End(spoke));
        if (side == 0 && isAhead(End(spoke)))
            return {End(spoke), spoke};
        if (side < 0 && Apex(spoke) != gInfinite && Turn(from, to, Apex(spoke)) > 0)
            break;
    }
    for (Index half = Next(spoke);;) // it runs from the right of the constraint to the left
    {
        mCrossed.push_back(half);
        const Index apex = Apex(Twin(half));
        const int side = Turn(from, to, apex);
        if (side == 0)
            return {apex, gNoIndex};
        half = side < 0 ? Previous(Twin(half)) : Next(Twin(half));
    }
}

Index PlanarMesh::Uncross(Index from, Index to)
{
    for (const Index half : mCrossed)
        Suspect(half);
    const auto areApart = [this](Index a, Index b, Index one, Index other) {
        return Turn(a, b, one) * Turn(a, b, other) < 0;
    };

    // Sloan's method: some crossing edge always has a convex quadrilateral, and flipping those comes to an end.
    Index joining = gNoIndex;
    while (!mCrossed.empty())
    {
        std::size_t kept = 0;
        for (const Index half : mCrossed)
        {
            if (areApart(Apex(half), Apex(Twin(half)), Origin(half), End(half)))
                Flip(half);
            if (std::minmax({Origin(half), End(half)}) == std::minmax({from, to}))
                joining = half;
            else if (areApart(from, to, Origin(half), End(half)))
                mCrossed[kept++] = half;
        }
        mCrossed.resize(kept);
    }
    return joining;
}
} // namespace wm::triangulation
