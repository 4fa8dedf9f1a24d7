#include "ComputationalGeometry/PlanarMesh.h"

namespace wm::triangulation
{
void PlanarMesh::SetPoint(Index vertex, const Point2& point)
{
    if (vertex >= mPoints.size())
    {
        mLeaving.resize(vertex + 1);
        mPoints.resize(vertex + 1);
    }
    mPoints[vertex] = point;
}

void PlanarMesh::Start(Index a, Index b, Index c)
{
    mHalves.clear();
    mCovers.clear();
    mFreeHalves.clear();
    mSuspects.clear();
    if (Turn(a, b, c) < 0)
        std::swap(a, b);
    mAnyVertex = a;
    mLeaving[a] = AddEdge(a, b);
    mLeaving[b] = AddEdge(b, c);
    mLeaving[c] = AddEdge(c, a);
    Link(mLeaving[a], mLeaving[b], mLeaving[c]);
    Link(Twin(mLeaving[c]), Twin(mLeaving[b]), Twin(mLeaving[a]));
    Split(Twin(mLeaving[a]), gInfinite);
}

std::vector<Index> PlanarMesh::InsertAll(InsertionOrder<2>& order)
{
    mPoints = std::move(order.points);
    mLeaving.resize(mPoints.size());
    mHalves.reserve(6 * mPoints.size());
    const std::vector<Index> first = FindSimplex<2>(mPoints);
    Start(first[0], first[1], first[2]);

    std::vector<Index> vertices(mPoints.size());
    Index last = first[0];
    for (Index vertex = 0; vertex < mPoints.size(); ++vertex)
    {
        last = Insert(vertex, last);
        vertices[order.sources[vertex]] = last;
        order.Merge(last, vertex);
    }
    return vertices;
}

Index PlanarMesh::Insert(Index vertex, Index start)
{
    const auto [half, contact] = Locate(mPoints[vertex], start);
    if (contact == Contact::AtOrigin)
        return Origin(half);

    // Only the edges that face the new vertex can be illegal.
    const auto flipFacing = [this](Index facing) {
        mSuspects.push_back(Next(Twin(facing)));
        mSuspects.push_back(Previous(Twin(facing)));
        Flip(facing);
    };
    mSuspects.push_back(Next(half));
    mSuspects.push_back(Previous(half));
    Split(half, vertex);
    if (contact == Contact::OnEdge || IsIllegal(half))
        flipFacing(half);
    while (!mSuspects.empty())
    {
        const Index facing = mSuspects.back();
        mSuspects.pop_back();
        if (IsIllegal(facing))
            flipFacing(facing);
    }
    return vertex;
}

PlanarMesh::Place PlanarMesh::Locate(const Point2& point, Index start) const
{
    const auto getSide = [&](Index half) { return exact::Turn(mPoints[Origin(half)], mPoints[End(half)], point); };
    Index half = mLeaving[start];
    if (End(half) == gInfinite)
        half = Swing(half);
    const int side = getSide(half);
    if (side < 0 || (side == 0 && Apex(half) == gInfinite))
        half = Twin(half);

    for (bool isOnFirst = side == 0; Apex(half) != gInfinite; isOnFirst = false)
    {
        const Index second = Next(half);
        const Index third = Next(second);
        const int secondSide = getSide(second);
        const int thirdSide = secondSide < 0 ? 1 : getSide(third);
        if (secondSide < 0 || thirdSide < 0)
        {
            half = Twin(secondSide < 0 ? second : third);
            continue;
        }
        if (secondSide == 0 && thirdSide == 0)
            return {third, Contact::AtOrigin};
        if (secondSide == 0)
            return {second, isOnFirst ? Contact::AtOrigin : Contact::OnEdge};
        if (isOnFirst)
            return {half, thirdSide == 0 ? Contact::AtOrigin : Contact::OnEdge};
        return thirdSide == 0 ? Place{third, Contact::OnEdge} : Place{half, Contact::Inside};
    }
    return {half, Contact::Outside};
}

Simplices<2> PlanarMesh::Extract(const std::vector<bool>& chosen) const
{
    Simplices<2> result;
    result.corners.reserve(mHalves.size() / 3);
    result.neighbors.reserve(mHalves.size() / 3);
    std::vector<Index> triangles(mHalves.size(), gNoIndex);
    for (Index half = 0; half < mHalves.size(); ++half)
    {
        if (triangles[half] != gNoIndex || Origin(half) == gNoIndex || (!chosen.empty() && !chosen[half]))
            continue;
        const std::array<Index, 3> corners = GetCorners(half);
        if (corners[0] == gInfinite || corners[1] == gInfinite || corners[2] == gInfinite)
            continue;
        triangles[half] = triangles[Next(half)] = triangles[Previous(half)] = ToIndex(result.corners.size());
        result.corners.push_back(corners);
        result.neighbors.push_back({Twin(Next(half)), Twin(Previous(half)), Twin(half)});
    }
    for (auto& halves : result.neighbors)
        halves = {triangles[halves[0]], triangles[halves[1]], triangles[halves[2]]};
    return result;
}

int PlanarMesh::Turn(Index a, Index b, Index c) const
{
    return exact::Turn(mPoints[a], mPoints[b], mPoints[c]);
}

Index PlanarMesh::AddEdge(Index from, Index to)
{
    Index half = ToIndex(mHalves.size());
    if (mFreeHalves.empty())
    {
        mHalves.emplace_back();
        mHalves.emplace_back();
        mCovers.push_back(Cover::Free);
    }
    else
    {
        half = mFreeHalves.back();
        mFreeHalves.pop_back();
    }
    mHalves[half].origin = from;
    mHalves[Twin(half)].origin = to;
    return half;
}

void PlanarMesh::Link(Index first, Index second, Index third)
{
    mHalves[first].next = second;
    mHalves[second].next = third;
    mHalves[third].next = first;
}

void PlanarMesh::Split(Index half, Index vertex)
{
    const std::array sides{half, Next(half), Previous(half)};
    std::array<Index, 3> spokes{};
    for (std::size_t i = 0; i < 3; ++i)
        spokes[i] = AddEdge(vertex, Origin(sides[i]));
    for (std::size_t i = 0; i < 3; ++i)
        Link(spokes[i], sides[i], Twin(spokes[(i + 1) % 3]));
    if (vertex != gInfinite)
        mLeaving[vertex] = spokes[0];
}

void PlanarMesh::Flip(Index half)
{
    const Index twin = Twin(half);
    const std::array round{Next(half), Previous(half), Next(twin), Previous(twin)};
    for (const Index staying : {round[0], round[2]})
    {
        if (Origin(staying) != gInfinite)
            mLeaving[Origin(staying)] = staying;
    }
    mHalves[half].origin = Origin(round[3]);
    mHalves[twin].origin = Origin(round[1]);
    Link(half, round[1], round[2]);
    Link(twin, round[3], round[0]);
}

bool PlanarMesh::IsIllegal(Index half) const
{
    const auto [a, b, left] = GetCorners(half);
    const Index right = Apex(Twin(half));
    if (left == gInfinite || right == gInfinite)
        return false;
    if (a == gInfinite) // then it is illegal if the hull has a dent
        return Turn(right, b, left) > 0;
    if (b == gInfinite)
        return Turn(a, right, left) > 0;
    return exact::InBall(mPoints[right], mPoints[a], mPoints[b], mPoints[left]) > 0;
}

void PlanarMesh::Suspect(Index half)
{
    mSuspects.insert(mSuspects.end(), {half, Next(half), Previous(half), Next(Twin(half)), Previous(Twin(half))});
}

void PlanarMesh::FlipSuspects()
{
    while (!mSuspects.empty())
    {
        const Index half = mSuspects.back();
        mSuspects.pop_back();
        if (Origin(half) != gNoIndex && !IsFixed(half) && IsIllegal(half))
        {
            Suspect(half);
            Flip(half);
        }
    }
}
} // namespace wm::triangulation
