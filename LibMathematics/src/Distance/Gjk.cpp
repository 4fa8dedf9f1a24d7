#include "Distance/Gaps.h"
#include "Distance/Support.h"

// Gilbert, Johnson and Keerthi's method finds the point of the set b − a that is nearest to the origin. Its simplex is
// reduced as in Wolfe's "Finding the nearest point in a polytope" (1976).
namespace wm::detail::distance
{
namespace
{
/// Polytopes take a few, and curved shapes a few dozen.
constexpr int gMaxSupportSteps = 400;

/// Up to four points of b − a, and the point of their hull that is nearest to the origin.
///
/// That point is moved from where it was, and never summed afresh from the vertices. So its direction stays exact as
/// its length falls to nothing, which is what tells shapes that touch from those that nearly do.
class Simplex
{
public:
    Simplex(const Point& onA, const Point& onB) noexcept : mVertices{{{onA, onB, 1.0}}}, mNearest(onB - onA) {}

    /// Zero once it has four vertices, after which no more may be added.
    [[nodiscard]] const Point& GetNearest() const noexcept { return mNearest; }

    /// How far a point lies beyond the simplex, towards the origin.
    [[nodiscard]] double GetAdvance(const Point& point) const noexcept
    {
        return Dot(mVertices[0].GetPoint() - point, mNearest) / Length(mNearest);
    }

    /// False if rounding leaves the new vertex of no use.
    bool Add(const Point& onA, const Point& onB) noexcept
    {
        const Point before = mNearest;
        mVertices[mCount++] = {onA, onB, 0.0};
        while (!Descend())
        {
        }
        return mNearest != before;
    }

    [[nodiscard]] Gap ToGap(double reach) const noexcept
    {
        Point onA = mVertices[0].onA;
        Point onB = mVertices[0].onB;
        for (std::size_t i = 1; i < mCount; ++i)
        {
            onA += (mVertices[i].onA - mVertices[0].onA) * mVertices[i].weight;
            onB += (mVertices[i].onB - mVertices[0].onB) * mVertices[i].weight;
        }
        return MakeGap(onA, onB, mNearest, reach);
    }

private:
    struct Vertex
    {
        Point onA;
        Point onB;
        double weight = 0.0;

        [[nodiscard]] Point GetPoint() const noexcept { return onB - onA; }
    };

    /// The way to the nearest point of the vertices' line, plane or space.
    struct Move
    {
        Point target;
        std::array<double, 4> changes{}; ///< Of the weights.
    };

    /// By Gram and Schmidt's method, run twice, which stays sound for slivers.
    [[nodiscard]] Move PlanMove() const noexcept
    {
        std::array<Point, 4> edges;
        std::array<Point, 4> basis;
        const auto reject = [&](Point vector, std::size_t count) {
            for (int pass = 0; pass < 2; ++pass)
            {
                for (std::size_t i = 1; i < count; ++i)
                    vector -= basis[i] * Project(vector, basis[i]);
            }
            return vector;
        };
        for (std::size_t i = 1; i < mCount; ++i)
        {
            edges[i] = mVertices[i].GetPoint() - mVertices[0].GetPoint();
            basis[i] = reject(edges[i], i);
        }

        Move move{mCount == 4 ? Point{} : reject(mNearest, mCount)};
        Point left = -mNearest;
        for (std::size_t i = mCount - 1; i > 0; --i)
        {
            move.changes[i] = Project(left, basis[i]);
            move.changes[0] -= move.changes[i];
            left -= edges[i] * move.changes[i];
        }
        return move;
    }

    /// Makes that move and returns true, or goes as far as the hull's boundary and drops a vertex.
    bool Descend() noexcept
    {
        const Move move = PlanMove();
        double share = 1.0;
        std::size_t dropped = mCount;
        for (std::size_t i = 0; i < mCount; ++i)
        {
            if (move.changes[i] < 0.0 && mVertices[i].weight <= -move.changes[i] * share)
            {
                share = std::max(mVertices[i].weight, 0.0) / -move.changes[i];
                dropped = i;
            }
        }

        for (std::size_t i = 0; i < mCount; ++i)
            mVertices[i].weight += move.changes[i] * share;
        mNearest = mNearest * (1.0 - share) + move.target * share;
        if (dropped == mCount)
            return true;
        mVertices[dropped] = mVertices[--mCount];
        return false;
    }

    std::array<Vertex, 4> mVertices;
    std::size_t mCount = 1;
    Point mNearest;
};
} // namespace

Gap MeasureBySupport(const ConvexCore& a, const ConvexCore& b, const Point& shift) noexcept
{
    Point onA = GetSupport(a, {});
    Point onB = GetSupport(b, {}) + shift;
    Simplex simplex(onA, onB);
    double reach = GetReach(onA, onB, shift);
    double doubt = gEndless; // how much less the distance may be
    for (int step = 0; step < gMaxSupportSteps; ++step)
    {
        if (!(Length(simplex.GetNearest()) > gRounding * reach))
            return simplex.ToGap(reach);

        onA = GetSupport(a, simplex.GetNearest());
        onB = GetSupport(b, -simplex.GetNearest()) + shift;
        reach = std::max(reach, GetReach(onA, onB));
        doubt = simplex.GetAdvance(onB - onA);
        if (!(doubt > gRounding / 4 * reach) || !simplex.Add(onA, onB))
            break;
    }

    Gap gap = simplex.ToGap(reach);
    gap.converged = doubt <= 1e-10 * reach;
    return gap;
}
} // namespace wm::detail::distance
