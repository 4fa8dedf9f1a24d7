#include "Intersection/PolygonClipper.h"

#include <Wildmere/Mathematics/ComputationalGeometry/ConvexHull.h>

namespace wm::detail::intersection
{
namespace
{
template <class Shape>
PolygonClipper ClipTriangle(const Triangle3<double>& triangle, const Shape& shape)
{
    PolygonClipper clipper(triangle, GetSlack(triangle, shape));
    clipper.KeepIn(GetSlabs(shape));
    return clipper;
}

CommonPoints<3> ListCorners(PolygonClipper clipper)
{
    clipper.Simplify();
    return {clipper.GetVertices().begin(), clipper.GetVertices().end()};
}

/// A quick test for most misses, along the first's normal.
bool AreApartAlongNormal(const Triangle3<double>& a, const Triangle3<double>& b)
{
    const Vector3<double> normal = Cross(a.vertices[1] - a.vertices[0], a.vertices[2] - a.vertices[0]);
    const Interval<double> first = Project(a.vertices, normal);
    const Interval<double> second = Project(b.vertices, normal);
    return std::max(first.lower - second.upper, second.lower - first.upper) > 4 * GetSlack(a, b) * Length(normal);
}

/// For a cylinder or a cone. If no edge meets it, then its cut by the triangle's plane is wholly in the triangle or
/// wholly out, and the axis tells which.
template <class Solid>
bool MeetsSolidOfRevolution(const Triangle3<double>& triangle, const Solid& solid, const Vector3<double>& onAxis)
{
    const double slack = GetSlack(triangle, solid);
    const Slab<3> ends = GetEnds(solid);
    PolygonClipper clipper(triangle, slack);
    clipper.KeepIn({&ends, 1});
    const std::span<const Vector3<double>> corners = clipper.GetVertices();
    for (std::size_t i = 0; i < corners.size(); ++i)
    {
        const Straight<3> edge{corners[i], corners[(i + 1) % corners.size()] - corners[i], {0, 1}};
        if (FindCommonPart(edge, solid))
            return true;
    }

    const auto pierced = FindCommonPart(Straight<3>{onAxis, solid.axis, {-gInfinity, gInfinity}}, triangle);
    return pierced && Dot(ends.axis, pierced->to) >= ends.range.lower - slack &&
           Dot(ends.axis, pierced->from) <= ends.range.upper + slack;
}

std::array<Triangle3<double>, 4> GetFaces(const Tetrahedron3<double>& tetrahedron)
{
    const auto& [a, b, c, d] = tetrahedron.vertices;
    return {{{{a, b, c}}, {{a, b, d}}, {{a, c, d}}, {{b, c, d}}}};
}

/// Across its faces; and across their edges, which bound one that is flat.
std::array<Slab<3>, 20> GetTetrahedronSlabs(const Tetrahedron3<double>& tetrahedron)
{
    const auto faces = GetFaces(tetrahedron);
    std::array<Slab<3>, 20> slabs;
    for (std::size_t face = 0; face < 4; ++face)
    {
        const auto ofFace = GetSlabs(faces[face]);
        for (std::size_t i = 0; i < 5; ++i) // The faces' planes come first.
            slabs[4 * i + face] = {ofFace[i].axis, Project(tetrahedron.vertices, ofFace[i].axis)};
    }
    return slabs;
}

/// Adds the corners of what one tetrahedron's faces have in another.
void AddCorners(const Tetrahedron3<double>& tetrahedron, const Tetrahedron3<double>& other, CommonPoints<3>& corners)
{
    const double slack = GetSlack(tetrahedron, other);
    const auto slabs = GetTetrahedronSlabs(other);
    for (const Triangle3<double>& face : GetFaces(tetrahedron))
    {
        PolygonClipper clipper(face, slack);
        clipper.KeepIn(slabs);
        clipper.Simplify();
        for (const Vector3<double>& corner : clipper.GetVertices())
        {
            const auto isSame = [&](const Vector3<double>& old) { return Length(old - corner) <= 4 * slack; };
            if (std::isfinite(Dot(corner, corner)) && std::ranges::none_of(corners, isSame))
                corners.push_back(corner);
        }
    }
}

CommonPoints<3> FindCorners(const Tetrahedron3<double>& a, const Tetrahedron3<double>& b)
{
    CommonPoints<3> corners;
    AddCorners(a, b, corners);
    AddCorners(b, a, corners);
    return corners;
}

/// A common part that has no volume is in a face's plane.
bool AreFlatAlongFace(const CommonPoints<3>& corners, const Tetrahedron3<double>& tetrahedron, double slack)
{
    const auto slabs = GetTetrahedronSlabs(tetrahedron);
    return std::ranges::any_of(slabs, [&](const Slab<3>& slab) {
        const Interval<double> shadow = Project(corners, slab.axis);
        return shadow.upper - shadow.lower < 2 * slack * GetMagnitude(slab.axis);
    });
}
} // namespace

CommonPoints<2> FindCommonPart(const Triangle2<double>& a, const Triangle2<double>& b)
{
    PolygonClipper clipper = ClipTriangle(Lift(a), Lift(b));
    clipper.Simplify();
    CommonPoints<2> corners;
    for (const Vector3<double>& corner : clipper.GetVertices())
        corners.push_back({corner.x, corner.y});
    return corners;
}

CommonPoints<3> FindCommonPart(const Triangle3<double>& a, const Triangle3<double>& b)
{
    return ListCorners(ClipTriangle(a, b));
}

CommonPoints<3> FindCommonPart(const Triangle3<double>& triangle, const Plane3<double>& plane)
{
    return ListCorners(ClipTriangle(triangle, plane));
}

CommonPoints<3> FindCommonPart(const Triangle3<double>& triangle, const Halfspace3<double>& halfspace)
{
    return ListCorners(ClipTriangle(triangle, halfspace));
}

CommonPoints<3> FindCommonPart(const Triangle3<double>& triangle, const Box3<double>& box)
{
    return ListCorners(ClipTriangle(triangle, box));
}

std::optional<ConvexPolyhedron3<double>> FindCommonPart(const Tetrahedron3<double>& a, const Tetrahedron3<double>& b)
{
    const CommonPoints<3> corners = FindCorners(a, b);
    if (corners.empty())
        return std::nullopt;
    if (AreFlatAlongFace(corners, a, GetSlack(a, b)) || AreFlatAlongFace(corners, b, GetSlack(a, b)))
        return ConvexPolyhedron3<double>{{corners, {}}};

    // The exact hull is closed and convex, however the corners were rounded.
    ConvexPolyhedron3<double> common;
    const ConvexHull hull = ComputeConvexHull(corners);
    std::vector<std::uint32_t> places(corners.size());
    for (const std::uint32_t corner : hull.vertices)
    {
        places[corner] = static_cast<std::uint32_t>(common.vertices.size());
        common.vertices.push_back(corners[corner]);
    }
    for (const auto& [i, j, k] : hull.triangles)
        common.triangles.push_back({places[i], places[j], places[k]});
    return common;
}

bool HaveCommonPoint(const Triangle2<double>& a, const Triangle2<double>& b)
{
    return HaveCommonPoint(Lift(a), Lift(b));
}

bool HaveCommonPoint(const Triangle3<double>& a, const Triangle3<double>& b)
{
    return !AreApartAlongNormal(a, b) && !AreApartAlongNormal(b, a) && !ClipTriangle(a, b).GetVertices().empty();
}

bool HaveCommonPoint(const Triangle3<double>& triangle, const Plane3<double>& plane)
{
    return !ClipTriangle(triangle, plane).GetVertices().empty();
}

bool HaveCommonPoint(const Triangle3<double>& triangle, const Halfspace3<double>& halfspace)
{
    return !ClipTriangle(triangle, halfspace).GetVertices().empty();
}

bool HaveCommonPoint(const Tetrahedron3<double>& a, const Tetrahedron3<double>& b)
{
    return !FindCorners(a, b).empty();
}

bool HaveCommonPoint(const Triangle3<double>& triangle, const Cylinder3<double>& cylinder)
{
    return MeetsSolidOfRevolution(triangle, cylinder, cylinder.center);
}

bool HaveCommonPoint(const Triangle3<double>& triangle, const Cone3<double>& cone)
{
    return MeetsSolidOfRevolution(triangle, cone, cone.apex);
}
} // namespace wm::detail::intersection
