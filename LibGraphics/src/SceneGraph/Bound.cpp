#include <Wildmere/Graphics/SceneGraph/Bound.h>

#include "SceneGraph/AffineQuad.h"

#include <algorithm>
#include <limits>

namespace wm
{
Bound Bound::FromPoints(std::span<const Float3> points) noexcept
{
    const auto isFinite = [](const Float3& p) {
        return std::isfinite(p.x) && std::isfinite(p.y) && std::isfinite(p.z);
    };
    constexpr float most = std::numeric_limits<float>::max();
    Float3 low{most, most, most};
    Float3 high = -low;
    for (const Float3& point : points)
    {
        if (!isFinite(point))
            continue;
        low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
    }
    if (low.x > high.x)
        return {};

    const Float3 center = 0.5f * low + 0.5f * high;
    float farthest = 0.0f;
    for (const Float3& point : points)
    {
        if (isFinite(point))
            farthest = std::max(farthest, Dot(point - center, point - center));
    }
    return {APoint(center), std::sqrt(farthest)};
}

void Bound::GrowToContain(const Bound& other) noexcept
{
    const AVector apart = other.GetCenter() - GetCenter();
    const float distance = Length(apart);
    if (other.IsEmpty() || (!IsEmpty() && GetRadius() >= distance + other.GetRadius()))
        return;
    if (IsEmpty() || other.GetRadius() >= distance + GetRadius())
    {
        *this = other;
        return;
    }
    const float radius = 0.5f * (GetRadius() + distance + other.GetRadius());
    *this = Bound(GetCenter() + apart * ((radius - GetRadius()) / distance), radius);
}

Bound Bound::TransformBy(const HMatrix& matrix) const noexcept
{
    if (IsEmpty())
        return {};
    const AffineRows rows = AffineRows::FromMatrix(matrix);
    const VectorQuad own = VectorQuad::Gather([&](std::size_t) { return &mSphere; });
    const auto [x, y, z, radius] = AffineQuad::Gather([&](std::size_t) { return &rows; }).TransformSpheres(own);
    return {{First(x), First(y), First(z)}, First(radius)};
}

bool Bound::Meets(const Bound& other, const AVector& travel) const noexcept
{
    if (IsEmpty() || other.IsEmpty())
        return false;
    const AVector apart = other.GetCenter() - GetCenter();
    const float squaredTravel = Dot(travel, travel);
    const float nearest = squaredTravel > 0.0f ? std::clamp(-Dot(apart, travel) / squaredTravel, 0.0f, 1.0f) : 0.0f;
    const float reach = GetRadius() + other.GetRadius();
    const float rounding = 2e-6f * (reach + Length(apart) + Length(GetCenter() - APoint()));
    return !(Length(apart + travel * nearest) > reach + rounding);
}
} // namespace wm
