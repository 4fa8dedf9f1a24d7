#include "ComputationalGeometry/Quickhull.h"

#include <numeric>
#include <utility>

namespace wm::triangulation
{
namespace
{
/// Grows a hull by the point that is farthest above each face in turn. Only a point that is strictly above a face sees
/// it, so no face is ever without area. Equal points stay together and in order, so the first of them is the one taken.
class Quickhull
{
public:
    Quickhull(std::span<const Point3> points, const Point3& extent)
        : mPoints(points), mExtent(extent), mFaceAfter(points.size()), mOrphans(points.size())
    {
        const std::vector<Index> simplex = FindSimplex(points);
        const std::array<TriangleIndices, 4> sides{{{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}}};
        for (const TriangleIndices& side : sides)
            mFresh.push_back(AddFace({simplex[side[0]], simplex[side[1]], simplex[side[2]]}, side));
        std::iota(mOrphans.begin(), mOrphans.end(), 0U);
        ShareOrphans();

        for (std::vector<Task> round; !mWaiting.empty(); round.clear())
        {
            round.swap(mWaiting);
            std::erase_if(round, [this](const Task& task) { return !IsDue(task); });
            std::ranges::sort(round, {}, &Task::apex); // close points have close numbers, which spares the cache
            for (const Task& task : round)
            {
                if (IsDue(task))
                    Raise(task);
            }
        }
    }

    [[nodiscard]] ConvexHull Extract() const
    {
        ConvexHull hull{.dimension = 3};
        std::vector<Index> places(mFaces.size());
        Index count = 0;
        for (std::size_t i = 0; i < mFaces.size(); ++i)
            places[i] = mFaces[i].isGone ? gNoIndex : count++;
        hull.triangles.reserve(count);
        hull.neighbors.reserve(count);

        std::vector<std::uint8_t> creases(mPoints.size());
        for (const Face& face : mFaces)
        {
            if (face.isGone)
                continue;
            hull.triangles.push_back(face.corners);
            hull.neighbors.push_back({places[face.across[0]], places[face.across[1]], places[face.across[2]]});
            for (std::size_t i = 0; i < 3; ++i)
            {
                const Index from = face.corners[(i + 1) % 3];
                if (creases[from] < 3 && GetSide(mFaces[face.across[i]], face.corners[i]) != 0)
                    ++creases[from];
            }
        }
        for (Index i = 0; i < creases.size(); ++i)
        {
            if (creases[i] == 3)
                hull.vertices.push_back(i);
        }
        return hull;
    }

private:
    struct Face
    {
        TriangleIndices corners;
        TriangleIndices across;
        std::size_t outsideStart = 0; ///< In mOutside.
        Index outsideCount = 0;
        Index farthest = gNoIndex;
        bool isGone = false;
    };

    struct Task
    {
        Index face, apex;
    };

    /// An edge between a face that the new point sees and one that it does not.
    struct Brink
    {
        Index from, to, beyond;
    };

    [[nodiscard]] bool IsDue(const Task& task) const
    {
        return !mFaces[task.face].isGone && mFaces[task.face].farthest == task.apex;
    }

    [[nodiscard]] int GetSide(const Face& face, Index point) const
    {
        const auto [a, b, c] = face.corners;
        return exact::Turn(mPoints[a], mPoints[b], mPoints[c], mPoints[point]);
    }

    Index AddFace(const TriangleIndices& corners, const TriangleIndices& across)
    {
        if (mFree.empty())
        {
            mFaces.push_back({corners, across});
            return ToIndex(mFaces.size() - 1);
        }
        const Index face = mFree.back();
        mFree.pop_back();
        mFaces[face] = {corners, across};
        return face;
    }

    void Raise(const Task& task)
    {
        const auto [face, apex] = task;
        RemoveVisible(face, apex);
        mFresh.clear();
        for (const auto [from, to, beyond] : mHorizon)
        {
            const Index fresh = AddFace({from, to, apex}, {gNoIndex, gNoIndex, beyond});
            Face& old = mFaces[beyond];
            old.across[old.corners[0] == from ? 1 : (old.corners[1] == from ? 2 : 0)] = fresh;
            mFaceAfter[from] = fresh;
            mFresh.push_back(fresh);
        }
        for (const Index fresh : mFresh)
        {
            const Index next = mFaceAfter[mFaces[fresh].corners[1]];
            mFaces[fresh].across[0] = next;
            mFaces[next].across[1] = fresh;
        }
        ShareOrphans();
    }

    /// Fills mHorizon, and mOrphans with the points that were above the faces.
    void RemoveVisible(Index first, Index apex)
    {
        mHorizon.clear();
        mOrphans.clear();
        mFaces[first].isGone = true;
        mFree.push_back(first);
        for (std::size_t next = mFree.size() - 1; next < mFree.size(); ++next)
        {
            Face& face = mFaces[mFree[next]];
            for (Index i = 0; i < face.outsideCount; ++i)
            {
                if (const Index point = mOutside[face.outsideStart + i]; point != apex)
                    mOrphans.push_back(point);
            }
            face.outsideCount = 0;
            for (std::size_t i = 0; i < 3; ++i)
            {
                Face& other = mFaces[face.across[i]];
                if (other.isGone)
                    continue;
                other.isGone = GetSide(other, apex) > 0;
                if (other.isGone)
                    mFree.push_back(face.across[i]);
                else
                    mHorizon.push_back({face.corners[(i + 1) % 3], face.corners[(i + 2) % 3], face.across[i]});
            }
        }
    }

    /// Gives each to the first fresh face that it is above. The rest are in the hull.
    void ShareOrphans()
    {
        if (mOutside.size() > 2 * mPoints.size())
            CompactOutside();
        for (const Index fresh : mFresh)
        {
            if (mOrphans.empty())
                return;
            Face& face = mFaces[fresh];
            face.outsideStart = mOutside.size();
            const auto [a, b, c] = face.corners;
            const RoughPlane plane(mPoints[a], mPoints[b], mPoints[c], mExtent);
            double greatest = 0.0;
            std::size_t left = 0;
            for (const Index point : mOrphans)
            {
                const double height = plane.GetHeight(mPoints[point]);
                if (std::abs(height) > plane.error ? height < 0.0 : GetSide(face, point) <= 0)
                {
                    mOrphans[left++] = point;
                    continue;
                }
                mOutside.push_back(point);
                if (face.outsideCount++ == 0 || height > greatest)
                {
                    face.farthest = point;
                    greatest = height;
                }
            }
            mOrphans.resize(left);
            if (face.outsideCount > 0)
                mWaiting.push_back({fresh, face.farthest});
        }
    }

    void CompactOutside()
    {
        std::vector<Index> kept;
        kept.reserve(mOutside.capacity());
        for (Face& face : mFaces)
        {
            const std::size_t start = std::exchange(face.outsideStart, kept.size());
            for (Index i = 0; i < face.outsideCount; ++i)
                kept.push_back(mOutside[start + i]);
        }
        mOutside.swap(kept);
    }

    std::span<const Point3> mPoints;
    Point3 mExtent;
    std::vector<Face> mFaces;
    std::vector<Index> mFree;      ///< Faces that are gone.
    std::vector<Task> mWaiting;    ///< Faces that had points above them when they were made.
    std::vector<Index> mOutside;   ///< Each face's points, in a run.
    std::vector<Index> mFaceAfter; ///< For each vertex of the horizon, the fresh face whose base starts there.
    std::vector<Index> mOrphans;
    std::vector<Index> mFresh;
    std::vector<Brink> mHorizon;
};
} // namespace

ConvexHull RunQuickhull(std::span<const Point3> points, std::span<const Index> chosen, const Point3& extent)
{
    std::vector<Point3> gathered;
    gathered.reserve(chosen.size());
    for (const Index point : chosen)
        gathered.push_back(points[point]);
    ConvexHull hull = Quickhull(gathered, extent).Extract();
    for (Index& vertex : hull.vertices)
        vertex = chosen[vertex];
    for (TriangleIndices& corners : hull.triangles)
        corners = {chosen[corners[0]], chosen[corners[1]], chosen[corners[2]]};
    return hull;
}
} // namespace wm::triangulation
