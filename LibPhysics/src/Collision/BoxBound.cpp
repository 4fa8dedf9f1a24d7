#include <Wildmere/Physics/Collision/BoxBound.h>

namespace wm
{
using namespace detail;

namespace
{
constexpr float gBoxRounding = 1e-6f; ///< Several times the relative error of transforming a point.

Lanes Magnitude(Lanes a) noexcept
{
    return Max(a, Splat(0.0f) - a);
}

Lanes LoadPoint(const Float3& point) noexcept
{
    return MakeLanes(point.x, point.y, point.z, 0.0f);
}

APoint StorePoint(Lanes a) noexcept
{
    return APoint(As<AVector>(a).ToFloat3());
}
} // namespace

BoxBound BoxBound::FromPoints(std::span<const Float3> points) noexcept
{
    if (points.empty())
        return {};
    Lanes lower = LoadPoint(points.front());
    Lanes upper = lower;
    for (const Float3& point : points)
    {
        lower = Min(lower, LoadPoint(point));
        upper = Max(upper, LoadPoint(point));
    }
    const Lanes center = lower * Splat(0.5f) + upper * Splat(0.5f);
    BoxBound bound;
    bound.mCenter = StorePoint(center);
    bound.mExtents = As<AVector>(Max(upper - center, center - lower));
    return bound;
}

BoxBound BoxBound::TransformBy(const HMatrix& matrix) const noexcept
{
    // The centre's w of 1 brings in the rounding of the translation.
    const Lanes reach = Load(&mExtents) + (Load(&mExtents) + Magnitude(Load(&mCenter))) * Splat(gBoxRounding);
    const auto& [x, y, z, w] = matrix.columns;
    const Lanes extents = (Magnitude(Load(&x)) * Broadcast<0>(reach) + Magnitude(Load(&y)) * Broadcast<1>(reach)) +
                          (Magnitude(Load(&z)) * Broadcast<2>(reach) + Magnitude(Load(&w)) * Broadcast<3>(reach));
    BoxBound bound;
    bound.mCenter = matrix * mCenter;
    bound.mExtents = As<AVector>(extents * MakeLanes(1.0f, 1.0f, 1.0f, 0.0f));
    return bound;
}

/// The other's centre draws a segment. Six axes may separate that from the sum of the boxes.
bool BoxBound::Meets(const BoxBound& other, const AVector& travel) const noexcept
{
    const Lanes half = Load(&travel) * Splat(0.5f);
    const Lanes middle = Load(&other.mCenter) - Load(&mCenter) + half;
    const Lanes along = Magnitude(half);
    const Lanes reach = Load(&mExtents) + Load(&other.mExtents) + (Magnitude(middle) + along) * Splat(gBoxRounding);
    const Lanes across = Swizzle<1, 2, 0, 3>(reach * Swizzle<1, 2, 0, 3>(along) + Swizzle<1, 2, 0, 3>(reach) * along);
    return (LessMask(reach + along, Magnitude(middle)) | LessMask(across, Magnitude(CrossLanes(middle, half)))) == 0;
}

AxisAlignedBox3<float> BoxBound::Sweep(const AVector& travel) const noexcept
{
    const Lanes farther = Load(&travel) * Splat(1.0f + gBoxRounding);
    return {StorePoint(Load(&mCenter) - Load(&mExtents) + Min(farther, Splat(0.0f))).ToFloat3(),
            StorePoint(Load(&mCenter) + Load(&mExtents) + Max(farther, Splat(0.0f))).ToFloat3()};
}
} // namespace wm
