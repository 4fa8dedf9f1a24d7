#pragma once

#include <Wildmere/Mathematics/Intersection/CommonParts.h>
#include <Wildmere/Mathematics/Shapes/Polytopes.h>

// What Intersects and Intersect call: each pair in one order, in double.
namespace wm::detail::intersection
{
inline constexpr double gInfinity = std::numeric_limits<double>::infinity();

/// A line, a ray or a segment: `origin + t * direction`, for t in the range.
template <std::size_t Size>
struct Straight
{
    Vector<double, Size> origin;
    Vector<double, Size> direction;
    Interval<double> range; ///< Its upper end is 1, or infinite.
};

template <std::size_t Size>
using OneCurvePart = std::optional<CurvePart<double, Size>>;
template <std::size_t Size>
using CurveParts = std::vector<CurvePart<double, Size>>;
template <std::size_t Size>
using CommonPoints = std::vector<Vector<double, Size>>;
using MeetingAtPoint = Meeting<std::optional<Vector3<double>>>;

std::optional<Interval<double>> FindCommonPart(const Interval<double>& a, const Interval<double>& b);

OneCurvePart<2> FindCommonPart(const Straight<2>& a, const Straight<2>& b);
OneCurvePart<2> FindCommonPart(const Straight<2>& line, const Triangle2<double>& triangle);
OneCurvePart<2> FindCommonPart(const Straight<2>& line, const ConvexPolygon2<double>& polygon);
OneCurvePart<3> FindCommonPart(const Straight<3>& line, const Triangle3<double>& triangle);
OneCurvePart<3> FindCommonPart(const Straight<3>& line, const Rectangle3<double>& rectangle);
OneCurvePart<3> FindCommonPart(const Straight<3>& line, const Tetrahedron3<double>& tetrahedron);
OneCurvePart<3> FindCommonPart(const Straight<3>& line, const Frustum3<double>& frustum);
OneCurvePart<3> FindCommonPart(const Straight<3>& line, const ConvexPolyhedron3<double>& polyhedron);
OneCurvePart<3> FindCommonPart(const Straight<3>& line, const Plane3<double>& plane);
OneCurvePart<3> FindCommonPart(const Straight<3>& line, const Halfspace3<double>& halfspace);
OneCurvePart<3> FindCommonPart(const Straight<3>& line, const Capsule3<double>& capsule);
OneCurvePart<3> FindCommonPart(const Straight<3>& line, const Lozenge3<double>& lozenge);
OneCurvePart<3> FindCommonPart(const Straight<3>& line, const Cylinder3<double>& cylinder);
OneCurvePart<3> FindCommonPart(const Straight<3>& line, const Cone3<double>& cone);
template <std::size_t Size>
OneCurvePart<Size> FindCommonPart(const Straight<Size>& line, const BasicBox<double, Size>& box);
template <std::size_t Size>
OneCurvePart<Size> FindCommonPart(const Straight<Size>& line, const BasicAxisAlignedBox<double, Size>& box);
template <std::size_t Size>
OneCurvePart<Size> FindCommonPart(const Straight<Size>& line, const BasicSphere<double, Size>& sphere);
template <std::size_t Size>
OneCurvePart<Size> FindCommonPart(const Straight<Size>& line, const BasicEllipsoid<double, Size>& ellipsoid);

CurveParts<3> FindCommonPart(const Straight<3>& line, const Torus3<double>& torus);
CurveParts<2> FindCommonPart(const Straight<2>& line, const Arc2<double>& arc);
CurveParts<2> FindCommonPart(const Arc2<double>& a, const Arc2<double>& b);
CurveParts<2> FindCommonPart(const Arc2<double>& arc, const Circle2<double>& disk);
CurveParts<3> FindCommonPart(const Circle3<double>& ring, const Plane3<double>& plane);

CommonPoints<2> FindCommonPart(const Triangle2<double>& a, const Triangle2<double>& b);
CommonPoints<3> FindCommonPart(const Triangle3<double>& a, const Triangle3<double>& b);
CommonPoints<3> FindCommonPart(const Triangle3<double>& triangle, const Plane3<double>& plane);
CommonPoints<3> FindCommonPart(const Triangle3<double>& triangle, const Halfspace3<double>& halfspace);
CommonPoints<3> FindCommonPart(const Triangle3<double>& triangle, const Box3<double>& box);
std::optional<ConvexPolyhedron3<double>> FindCommonPart(const Tetrahedron3<double>& a, const Tetrahedron3<double>& b);
template <std::size_t Size>
std::optional<BasicAxisAlignedBox<double, Size>> FindCommonPart(const BasicAxisAlignedBox<double, Size>& a,
                                                                const BasicAxisAlignedBox<double, Size>& b);

Meeting<std::optional<Line3<double>>> FindCommonPart(const Plane3<double>& a, const Plane3<double>& b);
std::optional<Circle3<double>> FindCommonPart(const Plane3<double>& plane, const Sphere3<double>& sphere);
std::optional<CylinderSection<double>> FindCommonPart(const Plane3<double>& plane, const Cylinder3<double>& cylinder);

Meeting<CommonPoints<2>> FindCommonPart(const Circle2<double>& a, const Circle2<double>& b);
Meeting<CommonPoints<2>> FindCommonPart(const Ellipse2<double>& a, const Ellipse2<double>& b);
Meeting<std::optional<Circle3<double>>> FindCommonPart(const Sphere3<double>& a, const Sphere3<double>& b);
MeetingAtPoint FindCommonPart(const Ellipsoid3<double>& a, const Ellipsoid3<double>& b);
MeetingAtPoint FindCommonPart(const Sphere3<double>& sphere, const Cone3<double>& cone);

// For pairs that have no set, or a quicker test than finding it.

bool HaveCommonPoint(const Triangle2<double>& a, const Triangle2<double>& b);
bool HaveCommonPoint(const Triangle3<double>& a, const Triangle3<double>& b);
bool HaveCommonPoint(const Triangle3<double>& triangle, const Plane3<double>& plane);
bool HaveCommonPoint(const Triangle3<double>& triangle, const Halfspace3<double>& halfspace);
bool HaveCommonPoint(const Triangle3<double>& triangle, const Box3<double>& box);
bool HaveCommonPoint(const Triangle3<double>& triangle, const Cylinder3<double>& cylinder);
bool HaveCommonPoint(const Triangle3<double>& triangle, const Cone3<double>& cone);
bool HaveCommonPoint(const Tetrahedron3<double>& a, const Tetrahedron3<double>& b);
bool HaveCommonPoint(const Box2<double>& a, const Box2<double>& b);
bool HaveCommonPoint(const Box3<double>& a, const Box3<double>& b);
bool HaveCommonPoint(const Box3<double>& box, const Frustum3<double>& frustum);
bool HaveCommonPoint(const Sphere3<double>& sphere, const Frustum3<double>& frustum);
template <std::size_t Size>
bool HaveCommonPoint(const BasicSphere<double, Size>& sphere, const BasicBox<double, Size>& box);
template <std::size_t Size>
bool HaveCommonPoint(const BasicSphere<double, Size>& a, const BasicSphere<double, Size>& b);
template <std::size_t Size>
bool HaveCommonPoint(const BasicEllipsoid<double, Size>& a, const BasicEllipsoid<double, Size>& b);
} // namespace wm::detail::intersection
