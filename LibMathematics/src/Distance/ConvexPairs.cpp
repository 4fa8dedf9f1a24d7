#include "Distance/Gaps.h"
#include "Distance/Support.h"

#include <Wildmere/Core/Diagnostics/Error.h>

namespace wm::detail::distance
{
namespace
{
bool IsEndless(const ConvexCore& core) noexcept
{
    return GetEscape(core, {1.0, 0.0, 0.0}) != Point{};
}

/// The point of a core, which is not a slab, that is nearest to a slab or in it.
Point FindNearestToSlab(const ConvexCore& core, const Slab& slab) noexcept
{
    const auto getRise = [&](const Point& point) {
        return Limit(Dot(slab.normal, point), slab.heights) - Dot(slab.normal, point);
    };
    const Point lowest = GetSupport(core, -slab.normal);
    const Point highest = GetSupport(core, slab.normal);
    if (getRise(lowest) > 0.0 && getRise(highest) <= 0.0)
        return lowest + (highest - lowest) * (getRise(lowest) / (getRise(lowest) - getRise(highest)));

    const Point& nearest = getRise(lowest) > 0.0 ? highest : lowest;
    const Point towards = slab.normal * std::copysign(1.0, getRise(nearest));
    const Point escape = GetEscape(core, towards);
    const double rate = Dot(escape, towards);
    return rate > gRounding ? nearest + escape * (std::abs(getRise(nearest)) / rate) : nearest;
}

/// As much of `slab` as is needed to find the distance to `other`: a line across its boundary, or down from it.
Linear Reduce(const Slab& slab, const Slab& other) noexcept
{
    const Point origin = slab.normal * slab.heights.upper;
    if (GetReach(Cross(slab.normal, other.normal)) > gRounding)
        return {origin, Reject(other.normal, slab.normal), {-gEndless, gEndless}};
    return {origin, -slab.normal, {0.0, slab.heights.upper - slab.heights.lower}};
}

Gap MeasureToSlab(const ConvexCore& core, const Slab& slab, const Point& shift) noexcept
{
    const double rise = Dot(slab.normal, shift);
    const Slab shifted{slab.normal, {slab.heights.lower + rise, slab.heights.upper + rise}};
    const auto* other = std::get_if<Slab>(&core);
    const ConvexCore reduced = other ? Reduce(*other, shifted) : core;
    const double reach = GetReach(GetSupport(reduced, slab.normal), GetSupport(reduced, -slab.normal), shift);
    return AllowFor(Measure(FindNearestToSlab(reduced, shifted), shifted), reach);
}

/// A bounded part of an endless line, ray or cone that has the point nearest to `other`, when moved by `shift`.
ConvexCore Trim(const ConvexCore& core, const ConvexCore& other, const Point& shift) noexcept
{
    // No point of `other` is further than this from a given one, and so neither are their nearest points on the core.
    const auto getRadius = [&](const Point& center) {
        return Length(MakeVector<double, 3>([&](std::size_t i) {
            const Point axis = Matrix3<double>{}.columns[i];
            const double middle = center[i] - shift[i];
            return std::max(GetSupport(other, axis)[i] - middle, middle - GetSupport(other, -axis)[i]);
        }));
    };

    if (const auto* linear = std::get_if<Linear>(&core))
    {
        const double t =
            Limit(Project(GetSupport(other, {}) + shift - linear->origin, linear->direction), linear->range);
        const double half =
            2 * getRadius(linear->GetPoint(t)) / Length(linear->direction); // an end would tilt the normal
        return Join(linear->GetPoint(Limit(t - half, linear->range)), linear->GetPoint(Limit(t + half, linear->range)));
    }

    Cone3<double> cone = *std::get_if<Cone3<double>>(&core);
    cone.height = 2 * getRadius(cone.apex);
    return cone;
}

const Cylinder3<double>* GetEndlessCylinder(const ConvexCore& core) noexcept
{
    const auto* cylinder = std::get_if<Cylinder3<double>>(&core);
    return cylinder && cylinder->height == gEndless ? cylinder : nullptr;
}

Linear GetAxis(const Cylinder3<double>& cylinder) noexcept
{
    return {cylinder.center, cylinder.axis, {-gEndless, gEndless}};
}

void RequireVertices(const ConvexCore& core)
{
    if (const auto* vertices = std::get_if<std::span<const Point>>(&core); vertices && vertices->empty())
        throw Error("Distance: a convex polygon or polyhedron has no vertices");
}
} // namespace

Gap MeasureConvex(const ConvexCore& a, const ConvexCore& b, const Point& shift)
{
    RequireVertices(a);
    RequireVertices(b);

    if (const auto* slab = std::get_if<Slab>(&b))
        return MeasureToSlab(a, *slab, shift);
    if (const auto* slab = std::get_if<Slab>(&a))
    {
        Gap gap = Reverse(MeasureToSlab(b, *slab, -shift));
        gap.onA += shift;
        gap.onB += shift;
        return gap;
    }

    if (const auto* cylinder = GetEndlessCylinder(a))
        return Inflate(MeasureConvex(GetAxis(*cylinder), b, shift), cylinder->radius, 0.0);
    if (const auto* cylinder = GetEndlessCylinder(b))
        return Inflate(MeasureConvex(a, GetAxis(*cylinder), shift), 0.0, cylinder->radius);

    if (!IsEndless(a))
        return MeasureBySupport(a, IsEndless(b) ? Trim(b, a, -shift) : b, shift);
    if (!IsEndless(b))
        return MeasureBySupport(Trim(a, b, shift), b, shift);

    const auto* linearA = std::get_if<Linear>(&a);
    const auto* linearB = std::get_if<Linear>(&b);
    if (!linearA || !linearB)
        throw Error("Distance: a cone needs a finite height to be measured against another endless shape");
    const Linear shifted{linearB->origin + shift, linearB->direction, linearB->range};
    return AllowFor(Measure(*linearA, shifted), GetReach(shift));
}
} // namespace wm::detail::distance
