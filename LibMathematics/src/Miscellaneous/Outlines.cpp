#include <Wildmere/Mathematics/Miscellaneous/Outlines.h>

#include <Wildmere/Mathematics/Algebra/Perpendicular.h>
#include <Wildmere/Mathematics/Base/Cast.h>
#include <Wildmere/Mathematics/Numerics/Decompositions.h>

namespace wm
{
namespace
{
std::optional<Ellipse3<double>> ProjectEllipsoid(const Ellipsoid3<double>& ellipsoid, const Vector3<double>& eye,
                                                 const Plane3<double>& plane)
{
    // In the plane's axes, from the eye, and sheared so that the centre is straight ahead.
    const Matrix3<double> basis = CompleteBasis(plane.normal);
    const Vector3<double> center = Transpose(basis) * (ellipsoid.center - eye);
    const Vector3<double> slope = center / center.z;
    Matrix3<double> radii = Transpose(basis) * ellipsoid.axes;
    for (std::size_t i = 0; i < 3; ++i)
    {
        Vector3<double>& radius = radii.columns[i];
        radius *= ellipsoid.extents[i] / center.z;
        radius -= Vector3<double>{slope.x, slope.y, 0.0} * radius.z;
    }
    // The planes through the eye that touch it are the l with lᵀ (spread − z zᵀ) l = 0: the outline's dual conic.
    const Matrix3<double> spread = radii * Transpose(radii);
    const double clearance = 1.0 - spread(2, 2);
    const double depth = -plane.DistanceTo(eye);
    if (!(clearance > 0.0 && depth / center.z > 0.0))
        return std::nullopt;
    const Vector2<double> middle = Vector2<double>{spread(0, 2), spread(1, 2)} / -clearance;
    Matrix2<double> shape;
    for (std::size_t i = 0; i < 2; ++i)
        shape.columns[i] = Vector2<double>{spread(0, i), spread(1, i)} / clearance + middle * middle[i];
    const auto principal = DecomposeSymmetric(shape);
    if (!principal)
        return std::nullopt;

    Ellipse3<double> outline{eye + basis * (slope + Vector3<double>{middle.x, middle.y, 0.0}) * depth};
    for (std::size_t i = 0; i < 2; ++i)
    {
        outline.extents[i] = std::abs(depth) * std::sqrt(std::max(principal->values[i], 0.0));
        outline.axes[i] = basis * Vector3<double>{principal->vectors(0, i), principal->vectors(1, i), 0.0};
    }
    return outline;
}

std::vector<Line2<double>> FindTangentLines(const Circle2<double>& a, const Circle2<double>& b)
{
    const Vector2<double> between = b.center - a.center;
    const double distance = std::hypot(between.x, between.y);
    std::vector<Line2<double>> tangents;
    // A tangent's normal n, out of `a`, has Dot(n, between) equal to the difference of the radii, or to their sum.
    const auto add = [&](double gap) {
        if (!(distance > 0.0 && std::abs(gap) <= distance) || std::isinf(distance))
            return;
        const double cosine = gap / distance;
        const double sine = std::sqrt((1.0 - cosine) * (1.0 + cosine));
        for (const double side : {1.0, -1.0})
        {
            const Vector2<double> normal = (between * cosine + Perpendicular(between) * (side * sine)) / distance;
            if (side > 0.0 || sine > 0.0)
                tangents.push_back({a.center + normal * a.radius, Perpendicular(normal) * -side});
        }
    };
    add(a.radius - b.radius);
    if (a.radius > 0.0 && b.radius > 0.0)
        add(a.radius + b.radius);
    else if (a.radius == b.radius && !tangents.empty())
        tangents.pop_back(); // two points have one line
    return tangents;
}
} // namespace

template <class Real>
std::optional<Ellipse3<Real>> ProjectOutline(const Ellipsoid3<Real>& ellipsoid, const Vector3<Real>& eye,
                                             const Plane3<Real>& plane)
{
    return Cast<Real>(ProjectEllipsoid(Cast<double>(ellipsoid), Cast<double>(eye), Cast<double>(plane)));
}

template <class Real>
std::vector<Line2<Real>> FindCommonTangents(const Circle2<Real>& a, const Circle2<Real>& b)
{
    return Cast<Real>(FindTangentLines(Cast<double>(a), Cast<double>(b)));
}

template std::optional<Ellipse3<float>> ProjectOutline(const Ellipsoid3<float>&, const Float3&, const Plane3<float>&);
template std::optional<Ellipse3<double>> ProjectOutline(const Ellipsoid3<double>&, const Vector3<double>&,
                                                        const Plane3<double>&);
template std::vector<Line2<float>> FindCommonTangents(const Circle2<float>&, const Circle2<float>&);
template std::vector<Line2<double>> FindCommonTangents(const Circle2<double>&, const Circle2<double>&);
} // namespace wm
