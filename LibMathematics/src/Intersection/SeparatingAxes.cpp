#include "Intersection/Slabs.h"

// Convex polytopes are apart just if their shadows are, along a face's normal or across an edge of each. A shadow is
// right along any axis, so one that rounding has made of two parallel edges does no harm.
namespace wm::detail::intersection
{
namespace
{
/// A box, in whose frame the other shape is given.
struct CentredBox
{
    Vector3<double> extents;
    double slack = 0;

    /// `project` gives the other shape's shadow along an axis.
    [[nodiscard]] bool Meets(const auto& project, std::initializer_list<Vector3<double>> normals,
                             std::initializer_list<Vector3<double>> edges) const
    {
        const auto overlaps = [&](const Vector3<double>& axis) {
            const double reach = (extents.x + slack) * std::abs(axis.x) + (extents.y + slack) * std::abs(axis.y) +
                                 (extents.z + slack) * std::abs(axis.z);
            const Interval<double> shadow = project(axis);
            return shadow.lower <= reach && shadow.upper >= -reach;
        };
        const auto overlapsAcross = [&](const Vector3<double>& edge) {
            return overlaps({0, -edge.z, edge.y}) && overlaps({edge.z, 0, -edge.x}) && overlaps({-edge.y, edge.x, 0});
        };
        return overlaps({1, 0, 0}) && overlaps({0, 1, 0}) && overlaps({0, 0, 1}) &&
               std::ranges::all_of(normals, overlaps) && std::ranges::all_of(edges, overlapsAcross);
    }
};

template <std::size_t Size>
double GetShadowRadius(const Vector<double, Size>& extents, const Matrix<double, Size>& axes,
                       const Vector<double, Size>& axis)
{
    double radius = 0;
    for (std::size_t i = 0; i < Size; ++i)
        radius += extents[i] * std::abs(Dot(axes.columns[i], axis));
    return radius;
}
} // namespace

bool HaveCommonPoint(const Box2<double>& a, const Box2<double>& b)
{
    const double slack = GetSlack(a, b);
    const auto overlaps = [&](const Vector2<double>& axis) {
        return std::abs(Dot(axis, b.center - a.center)) <=
               GetShadowRadius(a.extents, a.axes, axis) + GetShadowRadius(b.extents, b.axes, axis) + slack;
    };
    return overlaps(a.axes.columns[0]) && overlaps(a.axes.columns[1]) && overlaps(b.axes.columns[0]) &&
           overlaps(b.axes.columns[1]);
}

bool HaveCommonPoint(const Box3<double>& a, const Box3<double>& b)
{
    const Vector3<double> center = ToAxes(a.axes, b.center - a.center);
    const Matrix3<double> axes = Transpose(a.axes) * b.axes;
    const auto project = [&](const Vector3<double>& axis) {
        return Around(Dot(axis, center), GetShadowRadius(b.extents, axes, axis));
    };
    const auto& [x, y, z] = axes.columns;
    return CentredBox{a.extents, GetSlack(a, b)}.Meets(project, {x, y, z}, {x, y, z});
}

bool HaveCommonPoint(const Triangle3<double>& triangle, const Box3<double>& box)
{
    std::array<Vector3<double>, 3> vertices;
    for (std::size_t i = 0; i < 3; ++i)
        vertices[i] = ToAxes(box.axes, triangle.vertices[i] - box.center);
    const auto project = [&](const Vector3<double>& axis) { return Project(vertices, axis); };
    const auto& [a, b, c] = vertices;
    return CentredBox{box.extents, GetSlack(triangle, box)}.Meets(project, {Cross(b - a, c - a)},
                                                                  {b - a, c - b, a - c});
}

bool HaveCommonPoint(const Box3<double>& box, const Frustum3<double>& frustum)
{
    const Vector3<double> origin = ToAxes(box.axes, frustum.origin - box.center);
    const Matrix3<double> axes = Transpose(box.axes) * frustum.axes;
    const Vector3<double> ahead = -axes.columns[2];
    const Vector3<double> right = axes.columns[0] * frustum.slopes.x;
    const Vector3<double> up = axes.columns[1] * frustum.slopes.y;

    // What is beyond the box is cut off, or a huge far distance would magnify the normals' errors.
    const double nearest = frustum.nearDistance;
    const double farthest = Confine(2 * (Length(origin) + Length(box.extents)), {nearest, frustum.farDistance});
    const auto project = [&](const Vector3<double>& axis) {
        const auto [least, most] = Around(Dot(axis, ahead), std::abs(Dot(axis, right)) + std::abs(Dot(axis, up)));
        return Interval<double>{Dot(axis, origin) + least * (least < 0 ? farthest : nearest),
                                Dot(axis, origin) + most * (most > 0 ? farthest : nearest)};
    };
    const auto& [x, y, z] = axes.columns;
    return CentredBox{box.extents, GetSlack(box, frustum)}.Meets(
        project,
        {z, x + z * frustum.slopes.x, x - z * frustum.slopes.x, y + z * frustum.slopes.y, y - z * frustum.slopes.y},
        {x, y, ahead + right + up, ahead + right - up, ahead - right + up, ahead - right - up});
}

template <std::size_t Size>
std::optional<BasicAxisAlignedBox<double, Size>> FindCommonPart(const BasicAxisAlignedBox<double, Size>& a,
                                                                const BasicAxisAlignedBox<double, Size>& b)
{
    BasicAxisAlignedBox<double, Size> common;
    for (std::size_t i = 0; i < Size; ++i)
    {
        common.lower[i] = std::max(a.lower[i], b.lower[i]);
        common.upper[i] = std::min(a.upper[i], b.upper[i]);
        if (!(common.lower[i] <= common.upper[i]))
            return std::nullopt;
    }
    return common;
}

template std::optional<AxisAlignedBox2<double>> FindCommonPart(const AxisAlignedBox2<double>&,
                                                               const AxisAlignedBox2<double>&);
template std::optional<AxisAlignedBox3<double>> FindCommonPart(const AxisAlignedBox3<double>&,
                                                               const AxisAlignedBox3<double>&);
} // namespace wm::detail::intersection
