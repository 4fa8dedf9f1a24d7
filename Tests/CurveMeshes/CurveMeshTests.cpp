#include "Support/PipelineTest.h"
#include "Support/Trials.h"
#include <Wildmere/Graphics/CurvesSurfaces/FreeFormDeformation.h>
#include <Wildmere/Graphics/CurvesSurfaces/Tessellate.h>
#include <Wildmere/Mathematics/Curves/ArcLength.h>
#include <Wildmere/Mathematics/Curves/BSplineCurve.h>
#include <Wildmere/Mathematics/Curves/BSplineRectangle.h>
#include <Wildmere/Mathematics/Curves/BSplineVolume.h>
#include <Wildmere/Mathematics/Curves/CubicSplines.h>

#include <map>

namespace wm::test
{
namespace
{
using Basis = BSplineBasis;

Float3 Read(const Visual& visual, VertexSemantic semantic, std::size_t vertex)
{
    const Float4 value = VertexBufferAccessor(*visual.GetGeometry()->FindVertexBuffer(semantic)).Get(semantic, vertex);
    return {value.x, value.y, value.z};
}

struct Survey
{
    double area = 0;
    double volume = 0;
    int openEdges = 0;        ///< Those that no other triangle runs back along, by exact positions.
    float leastAgreement = 1; ///< Of a vertex's normal with its triangles'.
};

/// It also checks the bound, and the vertices' frames against the texture's directions.
Survey Measure(const Visual& visual)
{
    Survey survey;
    const std::vector<Float3> positions = visual.ComputePositions();
    const Bound bound = visual.GetModelBound();
    std::map<std::array<float, 6>, int> edges;
    int faults = 0;
    for (std::uint32_t i = 0; i < visual.GetGeometry()->GetTriangleCount(); ++i)
    {
        const auto corners = visual.GetGeometry()->GetTriangle(i);
        const auto getSide = [&](VertexSemantic semantic, std::size_t k) {
            return Read(visual, semantic, corners[k]) - Read(visual, semantic, corners[0]);
        };
        const Float3 facing = Cross(getSide(VertexSemantic::Position, 1), getSide(VertexSemantic::Position, 2));
        survey.area += Length(facing) / 2;
        survey.volume += Dot(facing, positions[corners[0]]) / 6;
        faults += Cross(getSide(VertexSemantic::TexCoord0, 1), getSide(VertexSemantic::TexCoord0, 2)).z < 0 ? 0 : 1;
        for (std::size_t k = 0; k < 3; ++k)
        {
            const Float3 a = positions[corners[k]];
            const Float3 b = positions[corners[(k + 1) % 3]];
            ++edges[{a.x, a.y, a.z, b.x, b.y, b.z}];
            --edges[{b.x, b.y, b.z, a.x, a.y, a.z}];
            const Float3 normal = Read(visual, VertexSemantic::Normal, corners[k]);
            survey.leastAgreement = std::min(survey.leastAgreement, Dot(normal, Normalize(facing)));
            faults +=
                std::abs(Length(Cross(normal, Read(visual, VertexSemantic::Tangent, corners[k]))) - 1) < 1e-4f ? 0 : 1;
            faults += Length(a - bound.GetCenter().ToFloat3()) <= bound.GetRadius() * 1.0001f ? 0 : 1;
        }
    }
    for (const auto& [ends, balance] : edges)
        survey.openEdges += std::max(balance, 0);
    EXPECT_EQ(faults, 0);
    return survey;
}

/// Within a share of the closed forms.
void ExpectSolid(const Visual& visual, double area, double volume, double share)
{
    const Survey survey = Measure(visual);
    EXPECT_NEAR(survey.area, area, share * area);
    EXPECT_NEAR(survey.volume, volume, share * std::abs(volume));
    EXPECT_EQ(survey.openEdges, 0);
    EXPECT_GT(survey.leastAgreement, 0.98f);
}

/// Counter-clockwise from the bottom, with each point's weight in z.
std::vector<Float3> ListCirclePoints(std::size_t quarters)
{
    const float w = std::sqrt(0.5f);
    std::vector<Float3> points{{0, -1, 1}, {1, -1, w}, {1, 0, 1},   {1, 1, w}, {0, 1, 1},
                               {-1, 1, w}, {-1, 0, 1}, {-1, -1, w}, {0, -1, 1}};
    points.resize(2 * quarters + 1);
    return points;
}

Basis MakeCircleBasis(std::size_t quarters)
{
    std::vector<double> knots{0};
    for (std::size_t i = 0; i <= quarters; ++i)
        knots.insert(knots.end(), i < quarters ? 2 : 3, static_cast<double>(i));
    return Basis::FromKnots(knots, 2);
}

template <std::size_t Size>
BasicNURBSCurve<float, Size> MakeArc(std::size_t quarters, float radius, float x = 0)
{
    std::vector<Vector<float, Size>> points;
    std::vector<double> weights;
    for (const Float3& point : ListCirclePoints(quarters))
    {
        points.push_back({x + radius * point.x, radius * point.y});
        weights.push_back(point.z);
    }
    return {points, weights, MakeCircleBasis(quarters)};
}

NURBSRectangle<float> MakeUnitSphere()
{
    std::vector<Float3> points;
    std::vector<double> weights;
    for (const Float3& up : ListCirclePoints(2))
    {
        for (const Float3& round : ListCirclePoints(4))
        {
            points.push_back({round.x * up.x, round.y * up.x, up.y});
            weights.push_back(static_cast<double>(round.z) * up.z);
        }
    }
    return {points, weights, MakeCircleBasis(4), MakeCircleBasis(2)};
}

BSplineRectangle<float> MakeUnitSquare()
{
    return {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}}, Basis::Open(2, 1), Basis::Open(2, 1)};
}

void Warp(BSplineVolume<float>& volume, const std::function<Float3(const Float3&)>& warp)
{
    for (std::size_t i = 0; i < volume.GetControlPoints().size(); ++i)
        volume.SetControlPoint(i, warp(volume.GetControlPoints()[i]));
}

TEST(CurveMeshes, ACurvesSegmentsAreSpacedAsAsked)
{
    const BSplineCurve3<float> corner({{0, 0, 0}, {1, 0, 0}, {1, 5, 0}}, Basis::Open(3, 1));
    Polysegment line;
    TessellateCurve(line, corner, {3, CurveSpacing::Length});
    EXPECT_TRUE(IsWithin(line.ComputePositions()[2], Float3{1, 3, 0}, 1e-6));
    line.SetPixelWidth(3);
    TessellateCurve(line, corner, {4});
    EXPECT_EQ(line.ComputePositions()[3], (Float3{1, 2.5f, 0}));
    EXPECT_EQ(Read(line, VertexSemantic::TexCoord0, 3).x, 0.75f);
    TessellateCurve(line, corner, {1, CurveSpacing::Pieces});
    EXPECT_TRUE(std::ranges::equal(line.ComputePositions(), corner.GetControlPoints()));
    EXPECT_EQ(line.GetGeometry()->GetPrimitiveCount(), 2U);
    EXPECT_EQ(line.GetGeometry()->GetPixelWidth(), 3);
}

TEST(CurveMeshes, TubesMakeACylinderAConeAndATorus)
{
    const BezierCurve3<float> rod({{1, 1, 1}, {1, 1, 1}, {1, 1, 1}, {2, 3, 3}});
    TriMesh mesh;
    TessellateTube(mesh, rod, 2.0f, {.along = {3, CurveSpacing::Length}, .sides = 64});
    ExpectSolid(mesh, 20 * gPi, 12 * gPi, 0.002);
    TessellateTube(mesh, rod, 2.0f, {.along = {3}, .sides = 64, .insideOut = true});
    ExpectSolid(mesh, 20 * gPi, -12 * gPi, 0.002);
    TessellateTube(mesh, rod, 2.0f, {.along = {3}, .sides = 8, .ends = StandardMesh::Ends::Open});
    EXPECT_EQ(Measure(mesh).openEdges, 16);
    TessellateTube(mesh, rod, [](double t) { return static_cast<float>(4 * t * t * t); }, {.along = {4}, .sides = 64});
    ExpectSolid(mesh, 36 * gPi, 16 * gPi, 0.002);
    TessellateTube(mesh, MakeArc<3>(4, 3), 1.0f, {.along = {48}});
    ExpectSolid(mesh, 12 * gPi * gPi, 6 * gPi * gPi, 0.01);
}

TEST(CurveMeshes, ATwistedLoopMeetsItself)
{
    const BSplineCurve3<float> loop({{4, 0, 0}, {3, 4, 3}, {-3, 4, -3}, {-4, 0, 0}, {-1, -4, 4}, {0, -6, -2}},
                                    Basis::Periodic(6, 3));
    TriMesh mesh;
    TessellateTube(mesh, loop, 0.2f, {.along = {96, CurveSpacing::Length}, .sides = 24});
    const double length = ArcLength(loop).GetTotal();
    ExpectSolid(mesh, 0.4 * gPi * length, 0.04 * gPi * length, 0.015);
}

TEST(CurveMeshes, CornersAreSharpAndKeepATubesWidth)
{
    const SweepOptions options{.along = {1, CurveSpacing::Pieces}, .sides = 64};
    TriMesh mesh;
    TessellateRevolution(mesh, BSplineCurve2<float>({{0, 0}, {1, 0}, {1, 2}, {0, 2}}, Basis::Open(4, 1)), options);
    ExpectSolid(mesh, 6 * gPi, 2 * gPi, 0.002);
    TessellateRevolution(mesh, BSplineCurve2<float>({{1, 0}, {2, 0}, {2, 1}, {1, 1}}, Basis::Periodic(4, 1)), options);
    ExpectSolid(mesh, 12 * gPi, 3 * gPi, 0.002);

    // A mitre adds as much as it takes away. The loop is not flat, and so has a twist to spread.
    const std::vector<Float3> path{{0, 0, 0}, {4, 0, 0}, {4, 4, 0}, {4, 4, 4}, {0, 4, 7}};
    TessellateTube(mesh, BSplineCurve3<float>(path, Basis::Open(5, 1)), 0.5f, options);
    ExpectSolid(mesh, 17.5 * gPi, 4.25 * gPi, 0.002);
    TessellateTube(mesh, TCBSpline3<float>(path, std::vector<TCBShape>(5, {.tension = 1})), 0.5f, options);
    ExpectSolid(mesh, 17.5 * gPi, 4.25 * gPi, 0.002);
    TessellateTube(mesh, BSplineCurve3<float>(path, Basis::Periodic(5, 1)), 0.5f,
                   {.along = {4, CurveSpacing::Pieces}, .sides = 64});
    const double length = 17 + std::sqrt(65.0);
    ExpectSolid(mesh, length * gPi, length * gPi / 4, 0.01);
}

TEST(CurveMeshes, ProfilesTurnIntoASphereATorusAndACup)
{
    TriMesh mesh;
    TessellateRevolution(mesh, MakeArc<2>(2, 2), {.along = {24}, .sides = 48});
    ExpectSolid(mesh, 16 * gPi, 32 * gPi / 3, 0.01);
    const std::vector<Float3> positions = mesh.ComputePositions();
    for (std::size_t i = 0; i < std::size_t{25} * 49; ++i)
        ASSERT_TRUE(IsWithin(Read(mesh, VertexSemantic::Normal, i), positions[i] / 2, 1e-6));
    TessellateRevolution(mesh, MakeArc<2>(4, 1, 3), {.sides = 40});
    ExpectSolid(mesh, 12 * gPi * gPi, 6 * gPi * gPi, 0.01);
    TessellateRevolution(mesh, BezierCurve2<float>({{1, 0}, {4, 4}}), {.along = {1}, .sides = 64});
    ExpectSolid(mesh, 42 * gPi, 28 * gPi, 0.002);
}

TEST(CurveMeshes, SurfacesCloseAtSeamsAndPoles)
{
    TriMesh mesh;
    TessellateSurface(mesh, MakeUnitSphere(), {.columns = 48, .rows = 24});
    ExpectSolid(mesh, 4 * gPi, 4 * gPi / 3, 0.01);

    const BSplineRectangle<float> sleeve({{0, 0, 0}, {3, 0, 0}, {0, 4, 0}, {0, 0, 1}, {3, 0, 1}, {0, 4, 1}},
                                         Basis::Periodic(3, 2), Basis::Open(2, 1));
    TessellateSurface(mesh, sleeve, {.columns = 7, .rows = 3});
    EXPECT_EQ(Measure(mesh).openEdges, 14);

    TessellateSurface(mesh, MakeUnitSquare(), {.columns = 3, .rows = 2});
    const TriMeshPtr stock = StandardMesh::Rectangle({1, 1}, {.columns = 3, .rows = 2});
    for (std::size_t i = 0; i < 12; ++i)
    {
        for (const VertexSemantic semantic :
             {VertexSemantic::Normal, VertexSemantic::Tangent, VertexSemantic::TexCoord0})
            EXPECT_TRUE(IsWithin(Read(mesh, semantic, i), Read(*stock, semantic, i), 1e-6));
    }
}

TEST(CurveMeshes, TrianglesAreDividedToALevelWithoutCracks)
{
    const BSplineRectangle<float> square = MakeUnitSquare();
    const std::vector<SurfaceTriangle> kite{{&square, {{{0.1, 0.1}, {0.9, 0.3}, {0.7, 0.7}}}},
                                            {&square, {{{0.7, 0.7}, {0.1, 0.1}, {0.3, 0.9}}}}};
    TriMesh mesh;
    for (std::uint32_t level = 0; level < 4; ++level)
    {
        TessellateTriangles(mesh, kite, level);
        const Survey survey = Measure(mesh);
        EXPECT_EQ(mesh.GetGeometry()->GetTriangleCount(), 2U << (2 * level));
        EXPECT_NEAR(survey.area, 0.36, 1e-6);
        EXPECT_EQ(survey.openEdges, 4 << level);
        EXPECT_GT(survey.leastAgreement, 0.9999f);
    }
    const NURBSRectangle<float> sphere = MakeUnitSphere();
    const std::vector<SurfaceTriangle> octant{{&sphere, {{{0, 1}, {1, 1}, {1, 2}}}},
                                              {&sphere, {{{0, 1}, {1, 2}, {0, 2}}}}};
    TessellateTriangles(mesh, octant, 4);
    EXPECT_NEAR(Measure(mesh).area, gPi / 2, 0.005);
}

TEST(CurveMeshes, AVolumesSkinIsWatertight)
{
    auto volume = BSplineVolume<float>::FromBox({{}, {1, 2, 3}}, {4, 3, 5});
    TriMesh mesh;
    TessellateVolume(mesh, volume, {3, 5, 7});
    ExpectSolid(mesh, 22, 6, 1e-6);
    Warp(volume, [](const Float3& p) { return Float3{p.x + 0.2f * std::sin(p.y + p.z), p.y, p.z}; }); // a shear
    TessellateVolume(mesh, volume, {3, 5, 7});
    const Survey survey = Measure(mesh);
    EXPECT_NEAR(survey.volume, 6, 1e-3);
    EXPECT_EQ(survey.openEdges, 0);
    EXPECT_GT(survey.leastAgreement, 0.99f);
}

TEST(CurveMeshes, BoundsAndPicksFollowAChangeAndClonesDoNot)
{
    BSplineRectangle<float> square = MakeUnitSquare();
    const auto mesh = Make<TriMesh>();
    VisualPtr clone;
    Picker picker;
    const auto findHeight = [&](Visual& visual) {
        visual.Update();
        return picker.Pick(visual, PickProbe::FromRay({0.5f, 0.5f, 99}, {0, 0, -1})).value().point.z;
    };
    for (const float height : {0.0f, 10.0f, 20.0f, 30.0f, 40.0f})
    {
        for (std::size_t i = 0; i < 4; ++i)
            square.SetControlPoint(i, {square.GetControlPoints()[i].x, square.GetControlPoints()[i].y, height});
        TessellateSurface(*mesh, square, {.columns = 3, .rows = 3});
        EXPECT_FLOAT_EQ(findHeight(*mesh), height);
        EXPECT_FLOAT_EQ(mesh->GetWorldBound().GetCenter().z, height);
        if (height == 20)
            clone = Clone(mesh);
    }
    EXPECT_FLOAT_EQ(findHeight(*clone), 20);

    const ScratchFolder folder;
    SaveScene(*mesh, folder.GetPath() / "Square.wmof");
    const auto loaded = LoadScene(folder.GetPath() / "Square.wmof");
    loaded->Update();
    EXPECT_EQ(loaded->GetWorldBound(), mesh->GetWorldBound());
}

TEST(CurveMeshes, ALatticeCarriesPositionsNormalsAndTangents)
{
    const TriMeshPtr ball = StandardMesh::Sphere(1, {.columns = 24, .rows = 12});
    const VisualPtr rest = Clone(ball);
    const FreeFormDeformation deformation(ball);
    EXPECT_EQ(deformation.GetBox(), (AxisAlignedBox3<float>{{-1, -1, -1}, {1, 1, 1}}));
    for (const float twist : {0.0f, 0.5f, -0.3f})
    {
        const auto warp = [&](const Float3& p) { return Float3{2 * p.x + 5, p.y + twist * p.x * p.z, p.z}; };
        auto lattice = BSplineVolume<float>::FromBox(deformation.GetBox(), {4, 2, 5});
        Warp(lattice, warp);
        deformation.Apply(lattice);
        const std::vector<Float3> points = rest->ComputePositions();
        for (std::size_t i = 0; i < points.size(); ++i)
        {
            const Float3 p = points[i];
            const Float3 gradient{(p.x - twist * p.z * p.y) / 2, p.y, p.z - twist * p.x * p.y};
            ASSERT_TRUE(IsWithin(Read(*ball, VertexSemantic::Position, i), warp(p), 1e-5));
            ASSERT_TRUE(IsWithin(Read(*ball, VertexSemantic::Normal, i), Normalize(gradient), 1e-5));
        }
        EXPECT_NEAR(Measure(*ball).volume, 2 * Measure(*rest).volume, 1e-3);
    }
}

TEST(CurveMeshes, ALatticeTakesFlatMeshesAndPartsOfMeshes)
{
    const TriMeshPtr pane = StandardMesh::Rectangle({2, 1}, {.columns = 2});
    EXPECT_GT(FreeFormDeformation(pane).GetBox().upper.z, 0);
    const FreeFormDeformation deformation(pane, AxisAlignedBox3<float>{{-1, -1, -1}, {1, 1, 1}});
    auto lattice = BSplineVolume<float>::FromBox(deformation.GetBox(), {2, 2, 2});
    Warp(lattice, [](const Float3& p) { return Float3{p.x, p.y, p.z + p.x}; });
    deformation.Apply(lattice);
    EXPECT_EQ(pane->ComputePositions()[2], (Float3{2, 1, 1}));
    EXPECT_EQ(Read(*pane, VertexSemantic::Normal, 2), (Float3{0, 0, 1}));
    EXPECT_TRUE(IsWithin(Read(*pane, VertexSemantic::Normal, 1), Normalize(Float3{-1, 0, 1}), 1e-6));
}

TEST(CurveMeshes, BadInputLeavesTheMeshAsItWas)
{
    const TriMeshPtr mesh = StandardMesh::Box({1, 1, 1});
    const GeometryPtr before = mesh->GetGeometry();
    const BezierCurve3<float> dot(std::vector<Float3>(2));
    EXPECT_TRUE(ThrowsError([&] { TessellateTube(*mesh, dot, -1.0f); }, {"radius", "-1"}));
    EXPECT_TRUE(ThrowsError([&] { TessellateTube(*mesh, dot, NAN); }, {"radius", "finite"}));
    EXPECT_TRUE(ThrowsError([&] { TessellateTube(*mesh, dot, 1.0f, {.sides = 2}); }, {"tube", "not 2"}));
    EXPECT_TRUE(ThrowsError([&] { TessellateCurve(*mesh, dot, {0}); }, {"curve", "not 0"}));
    EXPECT_TRUE(ThrowsError([&] { TessellateSurface(*mesh, MakeUnitSquare(), {.rows = 0}); }, {"surface", "not 0"}));
    EXPECT_TRUE(ThrowsError([&] { TessellateTriangles(*mesh, {}, 11); }, {"level", "11"}));
    EXPECT_TRUE(ThrowsError([&] { TessellateTriangles(*mesh, std::vector<SurfaceTriangle>(1), 1); }, {"no surface"}));
    EXPECT_TRUE(ThrowsError([&] { (void)FreeFormDeformation(Make<TriMesh>()); }, {"POSITION"}));
    EXPECT_TRUE(ThrowsError([&] { (void)FreeFormDeformation(mesh, AxisAlignedBox3<float>{}); }, {"sides"}));
    EXPECT_EQ(mesh->GetGeometry(), before);
    TessellateTube(*mesh, dot, 1.0f, {.along = {2, CurveSpacing::Length}});
    EXPECT_EQ(mesh->GetGeometry()->GetTriangleCount(), 0U);
}

using CurveMeshPictures = PipelineTest;

TEST_F(CurveMeshPictures, ShadingAndShadowsFollowEachChange)
{
    const auto chalk = MetallicRoughnessEffect::CreateInstance(gChalk);
    PutGround(9, chalk);
    PutLight(LightType::Directional, {}, {0, -1, -1});
    LookDown(4);
    const VisualPtr tube = Put(Make<TriMesh>(), chalk);
    const VisualPtr slab = Put(StandardMesh::Box({0.5f, 0.1f, 0.5f}), chalk, {3, 1, 3});
    const FreeFormDeformation deformation(slab);
    const float lit = std::sqrt(0.5f);
    const VertexBuffer* buffer = nullptr;
    for (const float step : {0.0f, 1.0f, 2.0f})
    {
        const float x = 2 * step - 3;
        TessellateTube(*tube, BezierCurve3<float>({{x, 3, 0}, {x, 3, 1.5f}}), 0.6f, {.along = {2}});
        auto lattice = BSplineVolume<float>::FromBox(deformation.GetBox(), {2, 2, 2});
        Warp(lattice, [&](const Float3& p) { return Float3{p.x, p.y + 0.5f * step * p.x, p.z}; });
        deformation.Apply(lattice);

        const Texture2DPtr picture = Shoot(128);
        for (const float place : {-3.0f, -1.0f, 1.0f})
            EXPECT_NEAR(At(*picture, {place, 0, -2.25f}).x, place == x ? 0 : lit, 0.01f) << step << " " << place;
        EXPECT_NEAR(At(*picture, {x, 3.6f, 0.75f}).x, lit, 0.02f) << step;
        EXPECT_NEAR(At(*picture, {3, 1.1f, 3}).x, lit / std::hypot(1.0f, 0.5f * step), 0.01f) << step;
        const VertexBuffer* last = std::exchange(buffer, tube->GetGeometry()->GetVertexBuffers().front().get());
        EXPECT_EQ(buffer == last, step == 2) << "a mesh that keeps changing keeps its buffer";
    }
}
} // namespace
} // namespace wm::test
