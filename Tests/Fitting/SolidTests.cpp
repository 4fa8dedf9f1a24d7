#include "Samples.h"

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Mathematics/Containment/Contains.h>
#include <Wildmere/Mathematics/Containment/SimplexSpheres.h>
#include <Wildmere/Mathematics/Shapes/Measures.h>

namespace wm::test
{
namespace
{
/// Three unit squares, counter-clockwise.
Polygon2<double> MakeElbow()
{
    return {{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}};
}

bool IsInElbow(double x, double y)
{
    return x >= 0 && y >= 0 && std::max(x, y) <= 2 && std::min(x, y) <= 1;
}

/// From z = 0 to 1. The polygon's first vertex sees all the others.
Polyhedron3<double> Extrude(const Polygon2<double>& polygon)
{
    Polyhedron3<double> prism;
    const auto count = static_cast<std::uint32_t>(polygon.vertices.size());
    for (std::uint32_t i = 0; i < count; ++i)
    {
        const auto [x, y] = polygon.vertices[i];
        prism.vertices.insert(prism.vertices.end(), {{x, y, 0}, {x, y, 1}});
        const std::uint32_t a = 2 * i;
        const std::uint32_t b = 2 * ((i + 1) % count);
        prism.triangles.insert(prism.triangles.end(), {{a, b, b + 1}, {a, b + 1, a + 1}});
        if (a != 0 && b != 0)
            prism.triangles.insert(prism.triangles.end(), {{0, b, a}, {1, a + 1, b + 1}});
    }
    return prism;
}

/// Compares Contains, in both precisions, with a rule in the shape's own frame, away from the boundary.
template <class Shape, std::size_t Size, class Rule>
void CheckSolid(Dice& dice, const Similarity<Size>& place, const Shape& shape, Rule getExcess)
{
    const auto narrow = Cast<float>(shape);
    int inside = 0;
    for (int i = 0; i < 200; ++i)
    {
        const auto point = dice.Point<Size>(i % 2 == 0 ? 1.0 : 2.5);
        const double excess = getExcess(point);
        if (std::abs(excess) < 1e-4)
            continue;
        inside += excess < 0 ? 1 : 0;
        EXPECT_EQ(Contains(shape, place(point)), excess < 0);
        EXPECT_EQ(Contains(narrow, Cast<float>(place(point))), excess < 0);
    }
    EXPECT_GT(inside, 0);
    EXPECT_FALSE(Contains(shape, Vector<double, Size>{gNaN}) || Contains(shape, Vector<double, Size>{-gInfinity}));
}

TEST(Containing, AgreesWithEachSolidsEquation)
{
    Dice dice;
    for (int trial = 0; trial < 8; ++trial)
    {
        const auto place = dice.Placement<3>();
        const auto& [axes, s, center] = place;
        const auto [x, y, z] = axes.columns;
        const auto beyond = [](double value, double limit) { return std::max(std::abs(value) - limit, 0.0); };
        const auto check = [&](const auto& shape, auto rule) { CheckSolid(dice, place, shape, rule); };
        check(Halfspace3<double>{Plane3<double>::FromNormal(y, center)}, [](P3 p) { return p.y; });
        check(Box3<double>{center, P3{1, 2, 0.5} * s, axes},
              [](P3 p) { return std::max({std::abs(p.x), std::abs(p.y) / 2, std::abs(p.z) * 2}) - 1; });
        check(Frustum3<double>{center, {1, 2}, 0.3 * s, 2 * s, axes},
              [](P3 p) { return std::max({std::abs(p.x) + p.z, std::abs(p.y) + 2 * p.z, p.z + 0.3, -2 - p.z}); });
        check(Sphere3<double>{center, 2 * s}, [](P3 p) { return Dot(p, p) - 4; });
        check(Ellipsoid3<double>{center, P3{1, 2, 0.5} * s, axes},
              [](P3 p) { return std::hypot(p.x, p.y / 2, p.z * 2) - 1; });
        check(Capsule3<double>{{center - z * s, center + z * s}, s},
              [&](P3 p) { return std::hypot(p.x, p.y, beyond(p.z, 1)) - 1; });
        check(Lozenge3<double>{{center, {s, s / 2}, {x, y}}, s},
              [&](P3 p) { return std::hypot(beyond(p.x, 1), beyond(p.y, 0.5), p.z) - 1; });
        check(Cylinder3<double>{center, s, 3 * s, z},
              [](P3 p) { return std::max(std::hypot(p.x, p.y) - 1, std::abs(p.z) - 1.5); });
        check(Cylinder3<double>{center, s, gInfinity, z}, [](P3 p) { return std::hypot(p.x, p.y) - 1; });
        check(Cone3<double>{center, z, 1, 2 * s},
              [](P3 p) { return std::max(std::acos(p.z / Length(p)) - 1, p.z - 2); });
        check(Torus3<double>{{center, s, z}, s / 2},
              [](P3 p) { return std::pow(Dot(p, p) + 0.75, 2) - 4 * (p.x * p.x + p.y * p.y); });
        check(Tetrahedron3<double>{{center, place({2, 0, 0}), place({0, 0, 2}), place({0, 2, 0})}},
              [](P3 p) { return std::max({-p.x, -p.y, -p.z, p.x + p.y + p.z - 2}); });
        const auto outsideElbow = [](auto p) {
            return std::max({-p.x, -p.y, p.x - 2, p.y - 2, std::min(p.x, p.y) - 1});
        };
        Polyhedron3<double> prism = Extrude(MakeElbow());
        prism.vertices = Place(place, prism.vertices);
        check(prism, [&](P3 p) { return std::max({outsideElbow(p), -p.z, p.z - 1}); });

        const auto flat = dice.Placement<2>();
        const P2 extents = P2{2, 1} * flat.scale;
        CheckSolid(dice, flat, Circle2<double>{flat.offset, flat.scale}, [](P2 p) { return Dot(p, p) - 1; });
        CheckSolid(dice, flat, Box2<double>{flat.offset, extents, flat.rotation},
                   [](P2 p) { return std::max(std::abs(p.x) / 2, std::abs(p.y)) - 1; });
        CheckSolid(dice, flat, Ellipse2<double>{flat.offset, extents, flat.rotation},
                   [](P2 p) { return std::hypot(p.x / 2, p.y) - 1; });
        CheckSolid(dice, flat, Polygon2<double>{Place(flat, MakeElbow().vertices)}, outsideElbow);
    }
}

TEST(Containing, IsExactWhereRaysMeetVerticesAndEdges)
{
    const Polygon2<double> elbow = MakeElbow();
    const Polygon2<double> clockwise{{elbow.vertices.rbegin(), elbow.vertices.rend()}};
    const ConvexPolygon2<double> wedge{{{{0, 0}, {1, 0}, {2, 0}, {2, 0}, {0, 2}}}};
    const Polyhedron3<double> prism = Extrude(elbow);
    const ConvexPolyhedron3<double> block{Extrude(wedge)};
    const Tetrahedron3<double> corner{{{{0, 0, 0}, {2, 0, 0}, {0, 2, 0}, {0, 0, 2}}}};
    const Triangle3<double> slope{{{{2, 0, 0}, {0, 2, 0}, {0, 0, 2}}}};
    const std::array places{-1.0, -1e-300, 0.0, 0.5, 1.0, 1 + 0x1p-50, 1.5, 2.0, 3.0};
    for (std::size_t i = 0; i < 729; ++i)
    {
        const P3 p{places[i % 9], places[i / 9 % 9], places[i / 81]};
        const P2 q{p.x, p.y};
        const bool inWedge = p.x >= 0 && p.y >= 0 && p.x + p.y <= 2;
        const bool inSlab = p.z >= 0 && p.z <= 1;
        const bool inOctant = std::min({p.x, p.y, p.z}) >= 0;
        EXPECT_EQ(Contains(elbow, q), IsInElbow(p.x, p.y)) << i;
        EXPECT_EQ(Contains(clockwise, q), IsInElbow(p.x, p.y)) << i;
        EXPECT_EQ(Contains(wedge, q), inWedge) << i;
        EXPECT_EQ(Contains(Triangle2<double>{{{{0, 0}, {0, 2}, {2, 0}}}}, q), inWedge) << i;
        EXPECT_EQ(Contains(prism, p), IsInElbow(p.x, p.y) && inSlab) << i;
        EXPECT_EQ(Contains(block, p), inWedge && inSlab) << i;
        EXPECT_EQ(Contains(corner, p), inOctant && p.x + p.y + p.z <= 2) << i;
        EXPECT_EQ(Contains(slope, p), inOctant && p.x + p.y + p.z == 2) << i;
        EXPECT_EQ(Contains(AxisAlignedBox3<double>{{}, {2, 3, 1}}, p), inOctant && inSlab && p.x <= 2) << i;
    }
}

TEST(Containing, KeepsFlatShapesToTheirPoints)
{
    const ConvexPolygon2<float> segment{{{{0, 0}, {2, 2}}}};
    EXPECT_TRUE(Contains(segment, {1, 1}));
    EXPECT_FALSE(Contains(segment, {3, 3}) || Contains(ConvexPolygon2<float>{}, {}) ||
                 Contains(Polyhedron3<float>{}, {}));
    const Tetrahedron3<float> square{{{{0, 0, 0}, {0, 1, 0}, {1, 0, 1}, {1, 1, 1}}}};
    EXPECT_TRUE(Contains(square, {0.75f, 0.5f, 0.75f}));
    EXPECT_FALSE(Contains(square, {2, 0.5f, 2}) || Contains(square, {0, 0.5f, 0.5f}));
    const ConvexPolyhedron3<float> sheet{{{{0, 0, 0}, {2, 0, 0}, {0, 2, 0}}, {{0, 1, 2}, {2, 1, 0}}}};
    EXPECT_TRUE(Contains(sheet, {1, 1, 0}));
    EXPECT_FALSE(Contains(sheet, {2, 2, 0}));
    EXPECT_TRUE(Contains(Ellipsoid3<float>{{}, {2, 0, 1}}, {2, 0, 0}) && Contains(Capsule3<float>{{}, 1}, {0, 1, 0}));
    EXPECT_FALSE(Contains(Ellipsoid3<float>{{}, {2, 0, 1}}, {0, 1e-30f, 0}));
    EXPECT_TRUE(Contains(Cone3<float>{}, {0, 0, -5}) && Contains(Cone3<float>{}, {}));
    EXPECT_FALSE(Contains(Cone3<float>{}, {0, 0, 5}));
}

TEST(Measuring, FindsAnElbowsSizeAndCentroid)
{
    Dice dice;
    for (int trial = 0; trial < 20; ++trial)
    {
        const auto flat = dice.Placement<2>();
        Polygon2<double> elbow{Place(flat, MakeElbow().vertices)};
        EXPECT_NEAR(GetPerimeter(elbow) / flat.scale, 8, 1e-12);
        EXPECT_NEAR(GetSignedArea(elbow) / std::pow(flat.scale, 2), 3, 1e-12);
        std::ranges::reverse(elbow.vertices);
        EXPECT_EQ(GetSignedArea(elbow), -GetArea(elbow));
        EXPECT_NEAR(GetArea(Cast<float>(elbow)) / std::pow(flat.scale, 2), 3, 1e-4);
        EXPECT_TRUE(IsWithin(GetCentroid(elbow).value(), flat({5.0 / 6, 5.0 / 6}), 1e-12 * flat.scale));

        const auto place = dice.Placement<3>();
        Polyhedron3<double> prism = Extrude(MakeElbow());
        prism.vertices = Place(place, prism.vertices);
        EXPECT_NEAR(GetSurfaceArea(prism) / std::pow(place.scale, 2), 14, 1e-12);
        EXPECT_NEAR(GetVolume(prism) / std::pow(place.scale, 3), 3, 1e-12);
        EXPECT_NEAR(GetVolume(Cast<float>(prism)) / std::pow(place.scale, 3), 3, 1e-4);
        EXPECT_TRUE(IsWithin(GetCentroid(prism).value(), place({5.0 / 6, 5.0 / 6, 0.5}), 1e-12 * place.scale));
    }
    EXPECT_FALSE(GetCentroid(Polygon2<double>{}) || GetCentroid(Polygon2<double>{{{0, 0}, {1, 1}, {2, 2}}}) ||
                 GetCentroid(Polyhedron3<double>{}));
    EXPECT_EQ(GetPerimeter(Polygon2<double>{}), 0);
}

TEST(Measuring, FindsASimplexsSizeWeightsAndSpheres)
{
    Dice dice;
    for (int trial = 0; trial < 20; ++trial)
    {
        const auto flat = dice.Placement<2>();
        const Triangle2<double> right{{flat({0, 0}), flat({0, 3}), flat({4, 0})}};
        EXPECT_NEAR(GetArea(right) / GetPerimeter(right) / flat.scale, 0.5, 1e-13);
        EXPECT_TRUE(IsWithin(GetCentroid(right), flat({4.0 / 3, 1}), 1e-13 * flat.scale));
        EXPECT_NEAR(GetBarycentrics(right, flat({6, 1})).value()[0], -5.0 / 6, 1e-13);
        EXPECT_TRUE(IsWithin(Circumscribe(right)->center, flat({2, 1.5}), 1e-13 * flat.scale));
        EXPECT_TRUE(IsWithin(Inscribe(right).center, flat({1, 1}), 1e-13 * flat.scale));
        EXPECT_NEAR(Circumscribe(Cast<float>(right))->radius / flat.scale, 2.5, 1e-5);
        EXPECT_NEAR(Inscribe(Cast<float>(right)).radius / flat.scale, 1, 1e-5);

        const auto place = dice.Placement<3>();
        const double s = place.scale;
        const Triangle3<double> base{{place({0, 0, 0}), place({4, 0, 0}), place({0, 3, 0})}};
        EXPECT_NEAR(GetArea(base) / (s * s), 6, 1e-12);
        EXPECT_NEAR(GetBarycentrics(base, place({1, 1, 7})).value()[2], 1.0 / 3, 1e-13);
        EXPECT_TRUE(IsWithin(Circumscribe(base)->center, place({2, 1.5, 0}), 1e-13 * s));
        EXPECT_TRUE(IsWithin(Circumscribe(base)->normal, place.rotation.columns[2], 1e-13));
        EXPECT_TRUE(IsWithin(Inscribe(base).center, place({1, 1, 0}), 1e-13 * s));

        // Its faces' areas are 1, 1.5, 3 and 3.5.
        const Tetrahedron3<double> corner{{place({1, 0, 0}), place({0, 2, 0}), place({0, 0, 3}), place({0, 0, 0})}};
        EXPECT_NEAR(GetVolume(corner) / (s * s * s), 1, 1e-13);
        EXPECT_NEAR(GetSurfaceArea(corner) / (s * s), 9, 1e-12);
        EXPECT_TRUE(IsWithin(GetCentroid(corner), place({0.25, 0.5, 0.75}), 1e-13 * s));
        const auto [a, b, c, d] = GetBarycentrics(corner, place({2, 1, -3})).value();
        EXPECT_TRUE(IsWithin<double>(Vector4<double>{a, b, c, d}, {2, 0.5, -1, -0.5}, 1e-12));
        EXPECT_TRUE(IsWithin(Circumscribe(corner)->center, place({0.5, 1, 1.5}), 1e-13 * s));
        EXPECT_NEAR(Circumscribe(Cast<float>(corner))->radius / s, std::sqrt(3.5), 1e-5);
        EXPECT_TRUE(IsWithin(Inscribe(corner).center, place(P3{1, 1, 1} / 3), 1e-13 * s));
        EXPECT_NEAR(Inscribe(Cast<float>(corner)).radius / s, 1.0 / 3, 1e-5);
    }
}

TEST(Measuring, SaysWhenASimplexIsFlat)
{
    const Triangle2<double> line{{{{0, 0}, {1, 1}, {3, 3}}}};
    const Tetrahedron3<double> square{{{{0, 0, 1}, {0, 1, 1}, {1, 0, 1}, {1, 1, 1}}}};
    EXPECT_FALSE(Circumscribe(line) || Circumscribe(square) || Circumscribe(Triangle3<double>{}));
    EXPECT_FALSE(GetBarycentrics(line, {1, 1}) || GetBarycentrics(square, {}));
    EXPECT_EQ(Inscribe(line), (Circle2<double>{{1, 1}, 0}));
    EXPECT_EQ(Inscribe(square), (Sphere3<double>{{0.5, 0.5, 1}, 0}));
    EXPECT_EQ(Inscribe(Triangle3<double>{}), Circle3<double>{});
    EXPECT_EQ(Inscribe(Tetrahedron3<double>{}), Sphere3<double>{});
}

TEST(Measuring, TellsConvexShapesExactly)
{
    const auto isConvex = [](const Samples<2>& vertices) { return IsConvex(Polygon2<double>{vertices}); };
    EXPECT_TRUE(isConvex({}) && isConvex({{1, 1}}) && isConvex({{0, 0}, {2, 2}, {1, 1}}));
    EXPECT_TRUE(isConvex({{0, 0}, {0, 2}, {0, 2}, {1, 1}, {2, 0}, {0, 0}}));
    EXPECT_FALSE(isConvex({{0, 0}, {0, 2}, {1, 1 - 0x1p-53}, {2, 0}}));
    EXPECT_FALSE(isConvex({{0, 3}, {-2, -3}, {3, 1}, {-3, 1}, {2, -3}})) << "a star always turns one way";
    EXPECT_FALSE(isConvex({{0, 0}, {2, 0}, {1, 0}, {2, 0}, {0, 2}})) << "it doubles back";
    EXPECT_FALSE(isConvex({{0, 0}, {gNaN, 0}, {0, 1}}) || IsConvex(MakeElbow()) || IsConvex(Extrude(MakeElbow())));

    Polyhedron3<double> cube = Extrude({{{0, 0}, {1, 0}, {1, 1}, {0, 1}}});
    cube.vertices.push_back({9, 9, 9}); // no triangle uses it
    EXPECT_TRUE(IsConvex(cube) && IsConvex(Cast<float>(cube)));
    cube.vertices[1].z -= 0x1p-53;
    EXPECT_FALSE(IsConvex(cube));

    cube.triangles[3][1] = 9;
    EXPECT_THROW((void)IsConvex(cube), Error);
    EXPECT_THROW((void)GetVolume(cube), Error);
    EXPECT_THROW((void)GetSurfaceArea(cube), Error);
    EXPECT_THROW((void)Contains(cube, {}), Error);
    EXPECT_THROW((void)Contains(ConvexPolyhedron3<double>{cube}, {}), Error);
}
} // namespace
} // namespace wm::test
