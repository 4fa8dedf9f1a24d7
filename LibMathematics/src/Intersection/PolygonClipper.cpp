#include "Intersection/PolygonClipper.h"

#include <utility>

namespace wm::detail::intersection
{
PolygonClipper::PolygonClipper(const Triangle3<double>& triangle, double slack)
    : mVertices{triangle.vertices[0], triangle.vertices[1], triangle.vertices[2]}, mSlack(slack)
{
}

void PolygonClipper::KeepIn(std::span<const Slab<3>> slabs)
{
    for (const Slab<3>& slab : slabs)
    {
        if (mCount == 0)
            return;
        KeepBelow(slab.axis, slab.range.upper);
        KeepBelow(-slab.axis, -slab.range.lower);
    }
}

void PolygonClipper::KeepBelow(const Vector3<double>& axis, double limit)
{
    const double slack = mSlack * GetMagnitude(axis);
    std::array<double, msCapacity> heights{};
    bool cuts = false;
    for (std::size_t i = 0; i < mCount; ++i)
    {
        heights[i] = Dot(axis, mVertices[i]) - limit;
        cuts = cuts || !(heights[i] <= slack);
    }
    if (!cuts)
        return;

    const auto old = mVertices;
    const std::size_t oldCount = std::exchange(mCount, 0);
    const auto add = [&](const Vector3<double>& vertex) {
        if (mCount < msCapacity)
            mVertices[mCount++] = vertex;
    };
    for (std::size_t i = 0; i < oldCount; ++i)
    {
        const std::size_t next = i + 1 < oldCount ? i + 1 : 0;
        if (heights[i] <= slack)
            add(old[i]);
        if ((heights[i] < -slack && heights[next] > slack) || (heights[i] > slack && heights[next] < -slack))
            add(old[i] + (old[next] - old[i]) * (heights[i] / (heights[i] - heights[next])));
    }
}

void PolygonClipper::Simplify()
{
    for (std::size_t i = 0; i < mCount && mCount > 1;)
    {
        const Vector3<double> before = mVertices[(i + mCount - 1) % mCount];
        const Vector3<double> chord = mVertices[(i + 1) % mCount] - before;
        const Vector3<double> offset = mVertices[i] - before;
        const double along = Dot(chord, chord) > 0 ? Confine(Dot(offset, chord) / Dot(chord, chord), {0, 1}) : 0.0;
        if (Length(offset - chord * along) <= mSlack)
        {
            for (--mCount; i < mCount; ++i)
                mVertices[i] = mVertices[i + 1];
            i = 0;
        }
        else
            ++i;
    }
}
} // namespace wm::detail::intersection
