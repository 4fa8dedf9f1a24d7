#include <Wildmere/Mathematics/Miscellaneous/QuadMaps.h>

#include <Wildmere/Mathematics/Algebra/Perpendicular.h>
#include <Wildmere/Mathematics/Base/Cast.h>

#include <utility>

namespace wm
{
namespace
{
/// A quad in the axes of its first corner, in which the others are (1, 0), `opposite` and (0, 1).
struct QuadFrame
{
    Vector2<double> origin;
    Matrix2<double> axes;
    Vector2<double> opposite;

    static std::optional<QuadFrame> Of(const Quad2<double>& quad) noexcept
    {
        const auto& [a, b, c, d] = quad.vertices;
        QuadFrame frame{a, Matrix2<double>::FromColumns(b - a, d - a)};
        frame.opposite = frame.ToLocal(c);
        const auto [x, y] = frame.opposite;
        return x > 0.0 && y > 0.0 && x + y > 1.0 && std::isfinite(x + y) ? std::optional(frame) : std::nullopt;
    }

    [[nodiscard]] Vector2<double> ToLocal(const Vector2<double>& point) const noexcept
    {
        const auto& [u, v] = axes.columns;
        return Vector2<double>{Cross(point - origin, v), Cross(u, point - origin)} / Cross(u, v);
    }

    /// The perspective map from the unit square.
    [[nodiscard]] Matrix3<double> GetPerspective() const noexcept
    {
        const auto lift = [&](const Vector2<double>& axis, double weight) {
            const Vector2<double> column = axis * weight + origin * (weight - 1.0);
            return Vector3<double>{column.x, column.y, weight - 1.0};
        };
        const Vector2<double> weights = opposite / (opposite.x + opposite.y - 1.0);
        return Matrix3<double>::FromColumns(lift(axes.columns[0], weights.x), lift(axes.columns[1], weights.y),
                                            {origin.x, origin.y, 1.0});
    }

    [[nodiscard]] Vector2<double> FromSquare(const Vector2<double>& at) const noexcept
    {
        return origin + axes * (at + (opposite - Vector2<double>{1.0, 1.0}) * (at.x * at.y));
    }

    /// The inverse of that, on the side of its fold where the quad is; NaN beyond the fold.
    [[nodiscard]] Vector2<double> ToSquare(const Vector2<double>& point) const noexcept
    {
        const Vector2<double> local = ToLocal(point);
        const Vector2<double> twist = opposite - Vector2<double>{1.0, 1.0};
        const double skew = Cross(twist, local);
        const auto solve = [](double a, double b, double c) { // a t² + b t = c
            const double root = std::sqrt(b * b + 4.0 * a * c);
            return b > 0.0 ? 2.0 * c / (b + root) : (root - b) / (2.0 * a);
        };
        return {solve(twist.y, 1.0 + skew, local.x), solve(twist.x, 1.0 - skew, local.y)};
    }
};

std::optional<Matrix3<double>> JoinPerspectives(const QuadFrame& from, const QuadFrame& to) noexcept
{
    const std::optional<Matrix3<double>> toSquare = Inverse(from.GetPerspective());
    return toSquare ? std::optional(to.GetPerspective() * *toSquare) : std::nullopt;
}

std::optional<Vector2<double>> MapByPerspective(QuadFrame from, const QuadFrame& to,
                                                const Vector2<double>& point) noexcept
{
    const Vector2<double> offset = point - std::exchange(from.origin, {});
    const std::optional<Matrix3<double>> map = JoinPerspectives(from, to);
    const Vector3<double> mapped = map ? *map * Vector3<double>{offset.x, offset.y, 1.0} : Vector3<double>();
    return mapped.z > 0.0 ? std::optional(Vector2<double>{mapped.x, mapped.y} / mapped.z) : std::nullopt;
}
} // namespace

template <class Real>
std::optional<Vector2<Real>> MapQuadToQuad(const Quad2<Real>& from, const Quad2<Real>& to, const Vector2<Real>& point,
                                           QuadMapping mapping)
{
    const std::optional<QuadFrame> source = QuadFrame::Of(Cast<double>(from));
    const std::optional<QuadFrame> target = QuadFrame::Of(Cast<double>(to));
    if (!source || !target)
        return std::nullopt;
    const auto mapped =
        Cast<Real>(mapping == QuadMapping::Perspective ? MapByPerspective(*source, *target, Cast<double>(point))
                                                       : target->FromSquare(source->ToSquare(Cast<double>(point))));
    return mapped && std::isfinite(mapped->x) && std::isfinite(mapped->y) ? mapped : std::nullopt;
}

template <class Real>
std::optional<Matrix3<Real>> MakePerspectiveMap(const Quad2<Real>& from, const Quad2<Real>& to)
{
    const std::optional<QuadFrame> source = QuadFrame::Of(Cast<double>(from));
    const std::optional<QuadFrame> target = QuadFrame::Of(Cast<double>(to));
    return source && target ? Cast<Real>(JoinPerspectives(*source, *target)) : std::nullopt;
}

template std::optional<Float2> MapQuadToQuad(const Quad2<float>&, const Quad2<float>&, const Float2&, QuadMapping);
template std::optional<Vector2<double>> MapQuadToQuad(const Quad2<double>&, const Quad2<double>&,
                                                      const Vector2<double>&, QuadMapping);
template std::optional<Matrix3<float>> MakePerspectiveMap(const Quad2<float>&, const Quad2<float>&);
template std::optional<Matrix3<double>> MakePerspectiveMap(const Quad2<double>&, const Quad2<double>&);
} // namespace wm
