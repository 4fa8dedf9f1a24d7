#include "Intersection/LineClipper.h"
#include "Shapes/Simplices.h"

#include <Wildmere/Mathematics/ComputationalGeometry/ConvexHull.h>

namespace wm::detail::intersection
{
namespace
{
/// Finds a line's part in a convex shape from where it meets the sides. Their planes would not do: rounding tilts a
/// sliver's, which may then cut through the middle of the shape.
template <std::size_t Size>
class SideCrossings
{
public:
    /// Borrows the line. One that is a point is inside if any line through it is, there.
    explicit SideCrossings(const Straight<Size>& line)
        : mLine(line),
          mIsPoint(GetMagnitude(line.direction) <= GetNegligibleRate(line)),
          mWhole{line.origin, mIsPoint ? Vector<double, Size>{1, 0} : line.direction, {-gInfinity, gInfinity}}
    {
    }

    template <class Side>
    void Add(const Side& side)
    {
        if (const MaybeRange crossing = GetRange(FindCommonPart(mWhole, side)))
        {
            mChord = JoinRanges(mChord, crossing);
            mOnSides = JoinRanges(mOnSides, GetRange(FindCommonPart(mLine, side)));
        }
    }

    [[nodiscard]] OneCurvePart<Size> GetPart() const
    {
        if (!mChord)
            return std::nullopt;
        if (mIsPoint && (mOnSides || (mChord->lower <= 0 && mChord->upper >= 0)))
            return intersection::GetPart(mLine, mLine.range);
        if (mIsPoint)
            return std::nullopt;
        return intersection::GetPart(mLine, JoinRanges(FindCommonPart(*mChord, mLine.range), mOnSides));
    }

private:
    const Straight<Size>& mLine;
    bool mIsPoint;
    Straight<Size> mWhole;
    MaybeRange mChord;   ///< Of the whole line.
    MaybeRange mOnSides; ///< It has an end that only touches, which rounding may leave just short of the chord.
};

OneCurvePart<3> ClipToSurface(const Straight<3>& line, std::span<const Vector3<double>> vertices,
                              std::span<const TriangleIndices> triangles)
{
    SideCrossings<3> crossings(line);
    for (const TriangleIndices& triangle : triangles)
        crossings.Add(fitting::GetFace(vertices, triangle));
    return crossings.GetPart();
}

/// Triangles that cover the hull's surface, even if it is a polygon, a segment or a point.
std::vector<TriangleIndices> CoverHull(std::span<const Vector3<double>> vertices)
{
    const ConvexHull hull = ComputeConvexHull(vertices);
    if (hull.dimension == 3)
        return hull.triangles;
    const std::vector<std::uint32_t>& ring = hull.vertices;
    std::vector<TriangleIndices> fan{{ring.front(), ring[std::min<std::size_t>(1, ring.size() - 1)], ring.back()}};
    for (std::size_t i = 2; i + 1 < ring.size(); ++i)
        fan.push_back({ring[i - 1], ring[i], ring.back()});
    return fan;
}

void RequireCorners(std::size_t count)
{
    if (count == 0)
        throw Error("Intersect: a convex polygon or polyhedron has no vertices");
}
} // namespace

OneCurvePart<2> FindCommonPart(const Straight<2>& line, const ConvexPolygon2<double>& polygon)
{
    const std::vector<Vector2<double>>& vertices = polygon.vertices;
    RequireCorners(vertices.size());
    SideCrossings<2> crossings(line);
    for (std::size_t i = 0; i < vertices.size(); ++i)
        crossings.Add(Straight<2>{vertices[i], vertices[(i + 1) % vertices.size()] - vertices[i], {0, 1}});
    return crossings.GetPart();
}

OneCurvePart<3> FindCommonPart(const Straight<3>& line, const Tetrahedron3<double>& tetrahedron)
{
    return ClipToSurface(line, tetrahedron.vertices, fitting::gTetrahedronFaces);
}

OneCurvePart<3> FindCommonPart(const Straight<3>& line, const ConvexPolyhedron3<double>& polyhedron)
{
    RequireCorners(polyhedron.vertices.size());
    fitting::CheckTriangles("Intersect", polyhedron);
    if (!polyhedron.triangles.empty())
        return ClipToSurface(line, polyhedron.vertices, polyhedron.triangles);
    if (!fitting::AllFinite(std::span(polyhedron.vertices)))
        return std::nullopt;
    return ClipToSurface(line, polyhedron.vertices, CoverHull(polyhedron.vertices));
}
} // namespace wm::detail::intersection
