#include "Samples.h"

#include <Wildmere/Mathematics/Containment/Bounding.h>
#include <Wildmere/Mathematics/Containment/Contains.h>
#include <Wildmere/Mathematics/Containment/Merge.h>

namespace wm::test
{
namespace
{
/// The point of a shape that is farthest along a unit vector.
template <std::size_t Size>
Vector<double, Size> GetTip(const BasicSphere<double, Size>& sphere, const Vector<double, Size>& direction)
{
    // A merge may be one of its spheres, unchanged, so this must not round outwards.
    const double rounding = 1e-15 * (Length(sphere.center) + sphere.radius);
    return sphere.center + direction * std::max(sphere.radius - rounding, 0.0);
}

template <std::size_t Size>
Vector<double, Size> GetTip(const BasicBox<double, Size>& box, const Vector<double, Size>& direction)
{
    auto tip = box.center;
    for (std::size_t i = 0; i < Size; ++i)
        tip += box.axes.columns[i] * std::copysign(box.extents[i], Dot(direction, box.axes.columns[i]));
    return tip;
}

template <std::size_t Size>
Vector<double, Size> GetTip(const BasicEllipsoid<double, Size>& ellipsoid, const Vector<double, Size>& direction)
{
    const auto& [center, extents, axes] = ellipsoid;
    return center + axes * Stretched(Normalize(Stretched(Transpose(axes) * direction, extents)), extents);
}

P3 GetTip(const Capsule3<double>& capsule, const P3& direction)
{
    const auto& [from, to] = capsule.segment;
    return (Dot(to - from, direction) > 0 ? to : from) + direction * capsule.radius;
}

P3 GetTip(const Lozenge3<double>& lozenge, const P3& direction)
{
    const auto& [center, extents, axes] = lozenge.rectangle;
    const Box3<double> box{center, {extents.x, extents.y, 0}, Matrix3<double>::FromColumns(axes[0], axes[1], {})};
    return GetTip(box, direction) + direction * lozenge.radius;
}

P3 GetTip(const Cylinder3<double>& cylinder, const P3& direction)
{
    const auto& [center, radius, height, axis] = cylinder;
    return center + axis * std::copysign(height / 2, Dot(direction, axis)) +
           Normalize(Cross(axis, Cross(direction, axis))) * radius;
}

/// Checks that the merger holds both shapes, in both precisions, and is not much wider than they are.
template <std::size_t Size, class Shape>
void CheckMerge(Dice& dice, const Shape& a, const Shape& b, double size)
{
    const auto check = [&](const auto& first, const auto& second) {
        const Shape merged = Cast<double>(Merge(first, second));
        for (int i = 0; i < 12; ++i)
        {
            const auto direction = dice.Direction<Size>();
            EXPECT_TRUE(Contains(merged, GetTip(Cast<double>(i % 2 == 0 ? first : second), direction)));
            EXPECT_LT(Length(GetTip(merged, direction) - GetTip(a, direction)), 14 * size);
        }
    };
    check(a, b);
    check(Cast<float>(a), Cast<float>(b));
}

/// Bounds two awkward sets in both precisions, and merges the bounds.
template <std::size_t Size, class Bound>
void CheckBound(const Bound& bound)
{
    Dice dice;
    for (int trial = 0; trial < 49; ++trial)
    {
        SCOPED_TRACE(trial);
        auto place = dice.Placement<Size>();
        const auto make = [&](int kind) {
            const auto points = Place(place, AwkwardPoints<Size>(dice, kind, 1 + static_cast<int>(dice.Below(20))));
            const auto floats = Cast<float>(points);
            const auto shape = bound(points).value();
            const auto narrow = bound(floats).value();
            for (std::size_t i = 0; i < points.size(); ++i)
                EXPECT_TRUE(Contains(shape, points[i]) && Contains(narrow, floats[i]));
            return shape;
        };
        const auto a = make(trial);
        place.rotation = dice.Rotation<Size>();
        place.offset += dice.Point<Size>(place.scale);
        const auto b = make(trial / 7);
        CheckMerge<Size>(dice, a, b, place.scale);

        const auto direction = dice.Direction<Size>();
        EXPECT_NEAR(Dot(GetTip(Merge(a, a), direction) - GetTip(a, direction), direction), 0, 1e-5 * place.scale);
    }
    EXPECT_FALSE(bound(Samples<Size>{}) || bound(Samples<Size>{{}, {gNaN}}) || bound(Samples<Size>{{}, {gInfinity}}));
    EXPECT_FALSE(bound(Samples<Size>{{1.7e308, 1.7e308}, {-1.7e308, -1.7e308}}));
}

TEST(Bounds, SpheresContainTheirInput)
{
    CheckBound<2>([](const auto& points) { return BoundByCircle(points); });
    CheckBound<3>([](const auto& points) { return BoundBySphere(points); });
}

TEST(Bounds, BoxesContainTheirInput)
{
    CheckBound<2>([](const auto& points) { return BoundByBox(points); });
    CheckBound<3>([](const auto& points) { return BoundByBox(points); });
}

TEST(Bounds, EllipsoidsContainTheirInput)
{
    CheckBound<2>([](const auto& points) { return BoundByEllipse(points); });
    CheckBound<3>([](const auto& points) { return BoundByEllipsoid(points); });
}

TEST(Bounds, SweptShapesContainTheirInput)
{
    CheckBound<3>([](const auto& points) { return BoundByCapsule(points); });
    CheckBound<3>([](const auto& points) { return BoundByLozenge(points); });
    CheckBound<3>([](const auto& points) { return BoundByCylinder(points); });
}

TEST(Bounds, AxisAlignedBoxesAreExact)
{
    const std::array<Float3, 3> points{{{1, -2, 0.1f}, {-3, 5, 0.2f}, {0, 0, 0.3f}}};
    const auto box = BoundByAxisAlignedBox(points).value();
    EXPECT_EQ(box, (AxisAlignedBox3<float>{{-3, -2, 0.1f}, {1, 5, 0.3f}}));
    EXPECT_EQ(Merge(box, {{0, -7, 0}, {2, 0, 0}}), (AxisAlignedBox3<float>{{-3, -7, 0}, {2, 5, 0.3f}}));
    EXPECT_EQ(BoundByAxisAlignedBox(CubeCorners<2>()), (AxisAlignedBox2<double>{{-1, -1}, {1, 1}}));
    EXPECT_FALSE(BoundByAxisAlignedBox(Samples<2>{}) || BoundByAxisAlignedBox(Samples<2>{{}, {gNaN}}));
}

TEST(Bounds, FitABoxsCornersClosely)
{
    Dice dice;
    for (int trial = 0; trial < 10; ++trial)
    {
        const auto place = dice.Placement<3>();
        const double s = place.scale;
        Samples<3> points = CubeCorners<3>();
        for (P3& point : points)
            point = place(Stretched(point, {3, 4, 12}));
        EXPECT_NEAR(BoundBySphere(points)->radius / s, 13, 1e-11);
        EXPECT_TRUE(IsWithin(BoundByBox(points)->extents / s, {3, 4, 12}, 1e-11));
        EXPECT_TRUE(IsWithin(BoundByEllipsoid(points)->extents / s, P3{3, 4, 12} * std::sqrt(3), 1e-11));
        const auto cylinder = BoundByCylinder(points).value();
        EXPECT_TRUE(IsWithin(P2{cylinder.radius, cylinder.height} / s, {5, 24}, 1e-11));

        points.insert(points.end(), {place({0, 0, 16}), place({0, 0, -16})}); // they fit in the rounded ends
        const auto [segment, radius] = BoundByCapsule(points).value();
        EXPECT_TRUE(IsWithin(P2{radius, Length(segment.to - segment.from)} / s, {5, 24}, 1e-5));
        const auto lozenge = BoundByLozenge(points).value();
        EXPECT_NEAR(lozenge.radius / s, 3, 1e-11);
        EXPECT_TRUE(IsWithin(lozenge.rectangle.extents / s, {4, 13}, 1e-5));
    }
}

TEST(Bounds, MergeToTheLeastWhereThatIsPlain)
{
    const Circle2<double> circle = Merge(Circle2<double>{{0, 0}, 1}, {{6, 0}, 3});
    EXPECT_TRUE(IsWithin(P3{circle.center.x, circle.center.y, circle.radius}, {4, 0, 5}, 1e-12));
    EXPECT_EQ(Merge(Circle2<double>{{5, 0}, 1}, circle), circle);
    EXPECT_TRUE(IsWithin(Merge(Box2<double>{{0, 0}, {1, 2}}, {{4, 0}, {1, 1}}).extents, {3, 2}, 1e-12));

    const Capsule3<double> capsule = Merge(Capsule3<double>{{{0, 0, 0}, {1, 0, 0}}, 1}, {{{5, 0, 0}, {4, 0, 0}}, 1});
    EXPECT_TRUE(IsWithin(P2{capsule.radius, Length(capsule.segment.to - capsule.segment.from)}, {1, 5}, 1e-12));
    const Cylinder3<double> cylinder = Merge(Cylinder3<double>{{}, 1, 2}, {{0, 5, 0}, 2, 4});
    EXPECT_TRUE(IsWithin(P3{cylinder.radius, cylinder.height, cylinder.center.y}, {2, 8, 3}, 1e-12));
    const Lozenge3<double> lozenge = Merge(Lozenge3<double>{{{}, {1, 2}}, 1}, {{{6, 0, 0}, {1, 1}}, 1});
    EXPECT_TRUE(IsWithin(lozenge.rectangle.extents, {4, 2}, 1e-12));
    EXPECT_NEAR(Product(Merge(Ellipse2<double>{{}, {4, 1}}, {{2, 0}, {0.5, 0.5}}).extents), 4, 0.5);
    // Through the tips of two crossed ellipses goes a circle.
    EXPECT_TRUE(IsWithin(Merge(Ellipse2<double>{{}, {4, 1}}, {{}, {1, 4}}).extents, {4, 4}, 1e-9));
}

TEST(Bounds, MergeEndlessCylinders)
{
    const Cylinder3<double> endless{{}, 1, gInfinity};
    const Cylinder3<double> withFinite = Merge(Cylinder3<double>{{3, 9, 0}, 1, 2}, endless);
    EXPECT_NEAR(withFinite.radius, 4, 1e-12);
    EXPECT_EQ(withFinite.height, gInfinity);
    EXPECT_NEAR(Merge(endless, {{0, 0, 2}, 1, gInfinity, {0, -1, 0}}).radius, 3, 1e-12);
    EXPECT_EQ(Merge(endless, {{}, 1, gInfinity, {1, 0, 0}}).radius, gInfinity);
}
} // namespace
} // namespace wm::test
