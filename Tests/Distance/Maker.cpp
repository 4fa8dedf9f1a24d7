#include "Maker.h"

#include <algorithm>

namespace wm::test
{
namespace
{
using Place3 = Vector3<double>;

constexpr double gInfinity = std::numeric_limits<double>::infinity();
constexpr double gLarge = 30.0; ///< How much of an endless shape an oracle's height sees, over the scale.

template <std::size_t Size>
Oracle<Size> DescribeLinear(const Vector<double, Size>& origin, const Vector<double, Size>& direction, double lower,
                            double scale)
{
    const Vector<double, Size> unit = Normalize(direction);
    const double large = gLarge * scale;
    return {Oracle<Size>::OfCorners({origin + unit * std::max(lower, -large), origin + unit * large}).height,
            [=](const Vector<double, Size>& point) {
                return Length(point - origin - unit * std::max(Dot(point - origin, unit), lower));
            }};
}

template <std::size_t Size>
Oracle<Size> DescribeBox(const BasicBox<double, Size>& box)
{
    return {[=](const Vector<double, Size>& unit) {
                double height = Dot(unit, box.center);
                for (std::size_t i = 0; i < Size; ++i)
                    height += std::abs(Dot(unit, box.axes.columns[i])) * box.extents[i];
                return height;
            },
            [=](const Vector<double, Size>& point) {
                Vector<double, Size> beyond = Transpose(box.axes) * (point - box.center);
                for (std::size_t i = 0; i < Size; ++i)
                    beyond[i] = std::max(std::abs(beyond[i]) - box.extents[i], 0.0);
                return Length(beyond);
            }};
}

/// The hull of two disks about one axis, at heights from `origin`. Its radius is `radius + slope * height`.
Oracle<3> DescribeRound(const Place3& origin, const Place3& axis, const Interval<double>& heights, double radius,
                        double slope, double scale)
{
    return {[=](const Place3& unit) {
                const auto reach = [&](double height) {
                    height = std::clamp(height, -gLarge * scale, gLarge * scale);
                    return Dot(unit, origin + axis * height) + Length(Cross(unit, axis)) * (radius + slope * height);
                };
                return std::max(reach(heights.lower), reach(heights.upper));
            },
            [=](const Place3& point) {
                const double height = Dot(point - origin, axis);
                const double width = Length(Cross(point - origin, axis));
                return std::max({heights.lower - height, height - heights.upper, width - radius - slope * height});
            }};
}

Specimen<Cylinder3<double>, 3> MakeCylinderOfHeight(Maker<3>& maker, double height)
{
    const Cylinder3<double> cylinder{maker.PickPlace(), maker.PickLength(), height, maker.PickAxes().columns[0]};
    return {cylinder, DescribeRound(cylinder.center, cylinder.axis, {-height / 2, height / 2}, cylinder.radius, 0.0,
                                    maker.GetScale())};
}

Specimen<Cone3<double>, 3> MakeConeOfHeight(Maker<3>& maker, double height)
{
    const double slope = maker.PickLength() / maker.GetScale();
    const Cone3<double> cone{maker.PickPlace(), maker.PickAxes().columns[0], std::atan(slope), height};
    return {cone, DescribeRound(cone.apex, cone.axis, {0.0, height}, 0.0, slope, maker.GetScale())};
}

template <std::size_t Size>
Vector<double, Size> PickLengths(Maker<Size>& maker)
{
    return detail::MakeVector<double, Size>([&](std::size_t) { return maker.PickLength(); });
}
} // namespace

template <std::size_t Size>
Maker<Size>::Maker(Dice& dice, int trial) : mDice(dice), mLayout(static_cast<Layout>(trial % 4))
{
    if (mLayout != Layout::OnGrid)
        mPlacement = dice.Placement<Size>();
    if (mLayout == Layout::NearPlacedGrid)
        mNudge = std::pow(10.0, dice.Between(-13.0, -4.0));
}

template <std::size_t Size>
auto Maker<Size>::PickNudge() -> Place
{
    return mDice.Point<Size>(mNudge);
}

template <std::size_t Size>
auto Maker<Size>::PickVector() -> Place
{
    Place vector = mDice.Point<Size>(2.0);
    for (std::size_t i = 0; i < Size && mLayout != Layout::Scattered; ++i)
        vector[i] = mDice.Below(3) == 0 ? 0.0 : std::round(vector[i]);
    return mPlacement.rotation * (vector + PickNudge()) * mPlacement.scale;
}

template <std::size_t Size>
auto Maker<Size>::PickPlace() -> Place
{
    return mPlacement.offset + PickVector();
}

template <std::size_t Size>
double Maker<Size>::PickLength()
{
    const double length = mDice.Between(0.05, 1.7);
    return (mLayout == Layout::Scattered ? length : std::round(length) + std::abs(PickNudge().x)) * mPlacement.scale;
}

template <std::size_t Size>
Matrix<double, Size> Maker<Size>::PickAxes()
{
    if (mLayout == Layout::Scattered)
        return mDice.Rotation<Size>();

    Matrix<double, Size> axes = mPlacement.rotation;
    std::ranges::rotate(axes.columns, axes.columns.begin() + mDice.Below(Size));
    const Place turn = PickNudge();
    if constexpr (Size == 2)
        return axes * Matrix2<double>::FromColumns(Normalize(Place{1.0, turn.x}), Normalize(Place{-turn.x, 1.0}));
    else
        return axes * Quaternion<double>{turn.x, turn.y, turn.z, std::sqrt(1.0 - Dot(turn, turn))}.ToMatrix();
}

template <std::size_t Size>
Specimen<Vector<double, Size>, Size> MakePoint(Maker<Size>& maker)
{
    const Vector<double, Size> point = maker.PickPlace();
    return {point, Oracle<Size>::OfSimplex({point})};
}

template <std::size_t Size>
Specimen<BasicLine<double, Size>, Size> MakeLine(Maker<Size>& maker)
{
    const BasicLine<double, Size> line{maker.PickPlace(), maker.PickVector()};
    return {line, DescribeLinear(line.origin, line.direction, -gInfinity, maker.GetScale())};
}

template <std::size_t Size>
Specimen<BasicRay<double, Size>, Size> MakeRay(Maker<Size>& maker)
{
    const BasicRay<double, Size> ray{maker.PickPlace(), maker.PickVector()};
    return {ray, DescribeLinear(ray.origin, ray.direction, 0.0, maker.GetScale())};
}

template <std::size_t Size>
Specimen<BasicSegment<double, Size>, Size> MakeSegment(Maker<Size>& maker)
{
    const BasicSegment<double, Size> segment{maker.PickPlace(), maker.PickPlace()};
    return {segment, Oracle<Size>::OfSimplex({segment.from, segment.to})};
}

template <std::size_t Size>
Specimen<BasicTriangle<double, Size>, Size> MakeTriangle(Maker<Size>& maker)
{
    const std::array corners{maker.PickPlace(), maker.PickPlace(), maker.PickPlace()};
    return {{corners}, Oracle<Size>::OfSimplex({corners[0], corners[1], corners[2]})};
}

template <std::size_t Size>
Specimen<BasicBox<double, Size>, Size> MakeBox(Maker<Size>& maker)
{
    const BasicBox<double, Size> box{maker.PickPlace(), PickLengths(maker), maker.PickAxes()};
    return {box, DescribeBox(box)};
}

template <std::size_t Size>
Specimen<BasicAxisAlignedBox<double, Size>, Size> MakeAlignedBox(Maker<Size>& maker)
{
    const BasicBox<double, Size> box{maker.PickPlace(), PickLengths(maker)};
    return {{box.center - box.extents, box.center + box.extents}, DescribeBox(box)};
}

template <std::size_t Size>
Specimen<BasicSphere<double, Size>, Size> MakeSphere(Maker<Size>& maker)
{
    const auto [center, oracle] = MakePoint(maker);
    const double radius = maker.PickLength();
    return {{center, radius}, oracle.Grown(radius)};
}

template <std::size_t Size>
Specimen<BasicEllipsoid<double, Size>, Size> MakeEllipsoid(Maker<Size>& maker)
{
    using Place = Vector<double, Size>;
    const BasicEllipsoid<double, Size> shape{maker.PickPlace(), PickLengths(maker), maker.PickAxes()};
    const auto height = [=](const Place& unit) {
        Place local = Transpose(shape.axes) * unit;
        for (std::size_t i = 0; i < Size; ++i)
            local[i] *= shape.extents[i];
        return Dot(unit, shape.center) + Length(local);
    };

    // Each coordinate is first drawn in a little, which lets a flat ellipsoid hold a rounded point.
    const auto excess = [=, scale = maker.GetScale()](const Place& point) {
        Place local = Transpose(shape.axes) * (point - shape.center);
        for (std::size_t i = 0; i < Size; ++i)
        {
            const double drawn = std::abs(local[i]) - 1e-12 * scale;
            local[i] = drawn > 0.0 ? drawn / shape.extents[i] : 0.0;
        }
        return (Length(local) - 1.0) * scale;
    };
    return {shape, {height, excess}};
}

Specimen<ConvexPolygon2<double>, 2> MakePolygon(Maker<2>& maker)
{
    const auto [box, oracle] = MakeBox(maker);
    const Vector2<double> x = box.axes.columns[0] * box.extents.x;
    const Vector2<double> y = Vector2<double>{-box.axes(1, 0), box.axes(0, 0)} * box.extents.y;
    return {{{{box.center - x - y, box.center - y, box.center + x - y, box.center + x + y, box.center - x + y}}},
            oracle};
}

Specimen<Plane3<double>, 3> MakePlane(Maker<3>& maker)
{
    const Place3 point = maker.PickPlace();
    const auto plane = Plane3<double>::FromNormal(maker.PickAxes().columns[0], point);
    return {plane,
            {DescribeRound(point, plane.normal, {}, gLarge * maker.GetScale(), 0.0, maker.GetScale()).height,
             [=](const Place3& other) { return std::abs(plane.DistanceTo(other)); }}};
}

Specimen<Halfspace3<double>, 3> MakeHalfspace(Maker<3>& maker)
{
    const auto made = MakePlane(maker);
    const Oracle<3> floor = made.oracle.Moved(made.shape.normal * (-gLarge * maker.GetScale()));
    return {{made.shape},
            {[=](const Place3& unit) { return std::max(made.oracle.height(unit), floor.height(unit)); },
             [plane = made.shape](const Place3& point) { return plane.DistanceTo(point); }}};
}

Specimen<Rectangle3<double>, 3> MakeRectangle(Maker<3>& maker)
{
    const Box3<double> box{maker.PickPlace(), {maker.PickLength(), maker.PickLength(), 0.0}, maker.PickAxes()};
    return {{box.center, {box.extents.x, box.extents.y}, {box.axes.columns[0], box.axes.columns[1]}}, DescribeBox(box)};
}

Specimen<Tetrahedron3<double>, 3> MakeTetrahedron(Maker<3>& maker)
{
    const std::array corners{maker.PickPlace(), maker.PickPlace(), maker.PickPlace(), maker.PickPlace()};
    return {{corners}, Oracle<3>::OfSimplex({corners.begin(), corners.end()})};
}

Specimen<Frustum3<double>, 3> MakeFrustum(Maker<3>& maker)
{
    const Place3 slopes = PickLengths(maker) / maker.GetScale();
    const Place3 depths = PickLengths(maker);
    const Frustum3<double> frustum{
        maker.PickPlace(), {slopes.x, slopes.y}, depths.x, depths.x + depths.y, maker.PickAxes()};
    std::vector<Place3> corners;
    for (unsigned i = 0; i < 8; ++i)
    {
        const Place3 edge{(i & 1U) != 0 ? slopes.x : -slopes.x, (i & 2U) != 0 ? slopes.y : -slopes.y, -1.0};
        corners.push_back(frustum.origin + frustum.axes * edge * (i < 4 ? frustum.nearDistance : frustum.farDistance));
    }
    const auto excess = [=](const Place3& point) {
        const Place3 local = Transpose(frustum.axes) * (point - frustum.origin);
        return std::max({frustum.nearDistance + local.z, -local.z - frustum.farDistance,
                         std::abs(local.x) + slopes.x * local.z, std::abs(local.y) + slopes.y * local.z});
    };
    return {frustum, {Oracle<3>::OfCorners(corners).height, excess}};
}

Specimen<Capsule3<double>, 3> MakeCapsule(Maker<3>& maker)
{
    const auto [segment, oracle] = MakeSegment(maker);
    const double radius = maker.PickLength();
    return {{segment, radius}, oracle.Grown(radius)};
}

Specimen<Lozenge3<double>, 3> MakeLozenge(Maker<3>& maker)
{
    const auto [rectangle, oracle] = MakeRectangle(maker);
    const double radius = maker.PickLength();
    return {{rectangle, radius}, oracle.Grown(radius)};
}

Specimen<Cylinder3<double>, 3> MakeCylinder(Maker<3>& maker)
{
    return MakeCylinderOfHeight(maker, 2 * maker.PickLength());
}

Specimen<Cylinder3<double>, 3> MakeEndlessCylinder(Maker<3>& maker)
{
    return MakeCylinderOfHeight(maker, gInfinity);
}

Specimen<Cone3<double>, 3> MakeCone(Maker<3>& maker)
{
    return MakeConeOfHeight(maker, maker.PickLength());
}

Specimen<Cone3<double>, 3> MakeEndlessCone(Maker<3>& maker)
{
    return MakeConeOfHeight(maker, gInfinity);
}

Specimen<ConvexPolyhedron3<double>, 3> MakePolyhedron(Maker<3>& maker)
{
    const auto [tetrahedron, oracle] = MakeTetrahedron(maker);
    const auto& corners = tetrahedron.vertices;
    return {{{{corners.begin(), corners.end()}, {}}}, oracle}; // Distance reads no triangle
}

template class Maker<2>;
template class Maker<3>;

#define WM_INSTANTIATE_MAKERS(Size)                                                                                    \
    template Specimen<Vector<double, Size>, Size> MakePoint(Maker<Size>&);                                             \
    template Specimen<BasicLine<double, Size>, Size> MakeLine(Maker<Size>&);                                           \
    template Specimen<BasicRay<double, Size>, Size> MakeRay(Maker<Size>&);                                             \
    template Specimen<BasicSegment<double, Size>, Size> MakeSegment(Maker<Size>&);                                     \
    template Specimen<BasicTriangle<double, Size>, Size> MakeTriangle(Maker<Size>&);                                   \
    template Specimen<BasicBox<double, Size>, Size> MakeBox(Maker<Size>&);                                             \
    template Specimen<BasicAxisAlignedBox<double, Size>, Size> MakeAlignedBox(Maker<Size>&);                           \
    template Specimen<BasicSphere<double, Size>, Size> MakeSphere(Maker<Size>&);                                       \
    template Specimen<BasicEllipsoid<double, Size>, Size> MakeEllipsoid(Maker<Size>&)
WM_INSTANTIATE_MAKERS(2);
WM_INSTANTIATE_MAKERS(3);
} // namespace wm::test
