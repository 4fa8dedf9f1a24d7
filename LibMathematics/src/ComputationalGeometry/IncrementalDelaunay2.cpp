#include <Wildmere/Mathematics/ComputationalGeometry/IncrementalDelaunay2.h>

#include "ComputationalGeometry/PlanarMesh.h"
#include "Shapes/Finite.h"
#include <Wildmere/Core/Diagnostics/Error.h>

#include <map>

namespace wm
{
struct IncrementalDelaunay2::State
{
    using Index = triangulation::Index;
    using Point = triangulation::Point2;

    /// The vertex at the point: `fresh`, unless there was one.
    Index Insert(Index fresh, const Point& point)
    {
        mesh.SetPoint(fresh, point);
        if (hasArea)
            return mesh.Insert(fresh, FindStart(point));
        if (line.size() < 2 || exact::Turn(line.begin()->first, line.rbegin()->first, point) == 0)
            return line.try_emplace(point, fresh).first->second;

        Index last = line.begin()->second;
        mesh.Start(last, std::next(line.begin())->second, fresh);
        for (const auto& entry : line)
            last = mesh.Insert(entry.second, last);
        line.clear();
        hasArea = true;
        return fresh;
    }

    void Remove(Index vertex)
    {
        unused.push_back(vertex);
        isPresent[vertex] = false;
        if (!hasArea)
            line.erase(mesh.GetPoints()[vertex]);
        else if (!mesh.Remove(vertex))
        {
            hasArea = false;
            for (Index i = 0; i < isPresent.size(); ++i)
            {
                if (isPresent[i])
                    line.emplace(mesh.GetPoints()[i], i);
            }
        }
    }

    [[nodiscard]] Index FindStart(const Point& point) const
    {
        const auto points = mesh.GetPoints();
        const auto getPoint = [&](std::size_t i) { return isPresent[i] ? &points[i] : nullptr; };
        Index start = triangulation::SampleNearest(point, isPresent.size(), getPoint);
        if (start == triangulation::gNoIndex)
            start = mesh.GetAnyVertex();
        const auto measure = [&](Index vertex) { return Dot(points[vertex] - point, points[vertex] - point); };
        return isPresent[newest] && measure(newest) < measure(start) ? newest : start;
    }

    triangulation::PlanarMesh mesh;
    bool hasArea = false;
    /// The vertices while they have no area, when the mesh holds only their points.
    std::map<Point, Index, bool (*)(const Point&, const Point&)> line{triangulation::PrecedesByAxes<2>};
    std::vector<bool> isPresent;
    std::vector<Index> unused;
    Index newest = 0;
};

IncrementalDelaunay2::IncrementalDelaunay2() noexcept = default;
IncrementalDelaunay2::IncrementalDelaunay2(IncrementalDelaunay2&& other) noexcept = default;
IncrementalDelaunay2::~IncrementalDelaunay2() = default;

IncrementalDelaunay2::IncrementalDelaunay2(const IncrementalDelaunay2& other)
    : mState(other.mState ? std::make_unique<State>(*other.mState) : nullptr)
{
}

IncrementalDelaunay2& IncrementalDelaunay2::operator=(IncrementalDelaunay2 other) noexcept
{
    mState.swap(other.mState);
    return *this;
}

std::uint32_t IncrementalDelaunay2::Insert(const Vector2<double>& point)
{
    if (!coordinates::IsFinite(point))
        throw Error("IncrementalDelaunay2::Insert: the point ({}, {}) is not finite", point.x, point.y);
    if (!mState)
        mState = std::make_unique<State>();
    if (mState->unused.empty())
    {
        mState->unused.push_back(triangulation::ToIndex(mState->isPresent.size()));
        mState->isPresent.push_back(false);
    }
    const std::uint32_t vertex = mState->newest = mState->Insert(mState->unused.back(), point);
    if (vertex == mState->unused.back())
    {
        mState->unused.pop_back();
        mState->isPresent[vertex] = true;
    }
    return vertex;
}

void IncrementalDelaunay2::Remove(std::uint32_t vertex)
{
    CheckVertex(vertex, "Remove");
    mState->Remove(vertex);
}

Vector2<double> IncrementalDelaunay2::GetPoint(std::uint32_t vertex) const
{
    CheckVertex(vertex, "GetPoint");
    return mState->mesh.GetPoints()[vertex];
}

std::size_t IncrementalDelaunay2::GetVertexCount() const noexcept
{
    return mState ? mState->isPresent.size() - mState->unused.size() : 0;
}

int IncrementalDelaunay2::GetDimension() const noexcept
{
    return mState && mState->hasArea ? 2 : static_cast<int>(std::min<std::size_t>(GetVertexCount(), 2)) - 1;
}

std::vector<TriangleIndices> IncrementalDelaunay2::ListTriangles() const
{
    return GetDimension() == 2 ? mState->mesh.Extract().corners : std::vector<TriangleIndices>();
}

std::optional<TriangleIndices> IncrementalDelaunay2::Locate(const Vector2<double>& point) const
{
    if (GetDimension() < 2 || !coordinates::IsFinite(point))
        return std::nullopt;
    const auto [half, contact] = mState->mesh.Locate(point, mState->FindStart(point));
    if (contact == triangulation::PlanarMesh::Contact::Outside)
        return std::nullopt;
    return mState->mesh.GetCorners(half);
}

void IncrementalDelaunay2::CheckVertex(std::uint32_t vertex, const char* caller) const
{
    if (!mState || vertex >= mState->isPresent.size() || !mState->isPresent[vertex])
        throw Error("IncrementalDelaunay2::{}: there is no vertex {}", caller, vertex);
}
} // namespace wm
