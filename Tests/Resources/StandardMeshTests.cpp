#include "Support/TestSupport.h"
#include <Wildmere/Graphics/Resources/VertexBufferAccessor.h>
#include <Wildmere/Graphics/SceneGraph/StandardMesh.h>

#include <algorithm>
#include <map>
#include <numbers>

namespace wm::test
{
namespace
{
struct MeshMeasures
{
    double area = 0.0;
    double volume = 0.0; ///< Negative if the faces look inwards.
    int openEdges = 0;
    int badCorners = 0; ///< Whose normal, tangent or bitangent disagrees with their triangle.
};

void MeasureTriangle(const VertexBufferAccessor& vertices, const std::array<std::uint32_t, 3>& corners,
                     MeshMeasures& measures)
{
    const auto [a, b, c] = corners;
    const Float3 ab = vertices.GetPosition(b) - vertices.GetPosition(a);
    const Float3 ac = vertices.GetPosition(c) - vertices.GetPosition(a);
    const Float2 uvB = vertices.GetTexCoord(b) - vertices.GetTexCoord(a);
    const Float2 uvC = vertices.GetTexCoord(c) - vertices.GetTexCoord(a);
    const float uvArea = uvB.x * uvC.y - uvC.x * uvB.y; // negative unless the texture is mirrored, as v runs down
    const Float3 right = Normalize((ab * uvC.y - ac * uvB.y) / uvArea);
    measures.area += Length(Cross(ab, ac)) / 2.0;
    measures.volume += Dot(vertices.GetPosition(a), Cross(ab, ac)) / 6.0;
    for (const std::uint32_t corner : corners)
    {
        const Float3 normal = vertices.GetNormal(corner);
        const Float4 tangent = vertices.Get(VertexSemantic::Tangent, corner);
        const Float2 uv = vertices.GetTexCoord(corner);
        const bool good = std::abs(Dot(normal, Normalize(Cross(ab, ac))) - 1.0f) < 0.02f &&
                          std::abs(Dot(Float3{tangent.x, tangent.y, tangent.z}, right) - 1.0f) < 0.02f &&
                          tangent.w == 1.0f && uvArea < 0.0f &&
                          std::max(std::abs(uv.x - 0.5f), std::abs(uv.y - 0.5f)) < 0.5001f;
        measures.badCorners += good ? 0 : 1;
    }
}

MeshMeasures Measure(const TriMeshPtr& mesh)
{
    const Geometry& geometry = *mesh->GetGeometry();
    const VertexBufferAccessor vertices(*geometry.GetVertexBuffers().front());
    MeshMeasures measures;
    std::map<std::array<float, 6>, int> edges; // each use one way counts 1, and the other way -1
    for (std::uint32_t triangle = 0; triangle < geometry.GetTriangleCount(); ++triangle)
    {
        const auto corners = geometry.GetTriangle(triangle);
        MeasureTriangle(vertices, corners, measures);
        for (std::size_t i = 0; i < 3; ++i)
        {
            const Float3 from = vertices.GetPosition(corners.at(i));
            const Float3 to = vertices.GetPosition(corners.at((i + 1) % 3));
            ++edges[{from.x, from.y, from.z, to.x, to.y, to.z}];
            --edges[{to.x, to.y, to.z, from.x, from.y, from.z}];
        }
    }
    for (const auto& [edge, balance] : edges)
        measures.openEdges += std::max(balance, 0);
    return measures;
}

using MeshMaker = std::function<TriMeshPtr(const StandardMeshOptions&, std::source_location)>;

/// Checks a shape and its inside. `slack` is relative.
void CheckShape(const MeshMaker& make, const MeshMeasures& expected, double slack)
{
    for (const bool insideOut : {false, true})
    {
        const MeshMeasures found = Measure(make({.insideOut = insideOut}, {}));
        EXPECT_NEAR(found.area, expected.area, slack * expected.area);
        EXPECT_NEAR(found.volume, insideOut ? -expected.volume : expected.volume, slack * expected.volume);
        EXPECT_EQ(found.openEdges, expected.openEdges);
        EXPECT_EQ(found.badCorners, 0);
    }
}

constexpr double gHalfTurn = std::numbers::pi;

TEST(StandardMesh, FlatShapesFacePlusZWithTheTextureUpright)
{
    CheckShape(std::bind_front(StandardMesh::Rectangle, Float2{2, 3}), {24, 0, 4}, 1e-6);
    CheckShape(std::bind_front(StandardMesh::Disk, 2.0f), {4 * gHalfTurn, 0, 64}, 0.002);
    for (const TriMeshPtr& mesh : {StandardMesh::Rectangle({2, 2}, {3, 2}), StandardMesh::Disk(2, {5, 2})})
    {
        const VertexBufferAccessor vertices(*mesh->GetGeometry()->GetVertexBuffers().front());
        for (std::size_t i = 0; i < vertices.GetCount(); ++i)
        {
            const Float3 position = vertices.GetPosition(i);
            EXPECT_EQ(vertices.GetNormal(i), (Float3{0, 0, 1}));
            EXPECT_LT(Length(vertices.GetTexCoord(i) - Float2{2 + position.x, 2 - position.y} / 4), 1e-6);
        }
    }
}

TEST(StandardMesh, BoxIsClosedHoweverItIsDivided)
{
    CheckShape(std::bind_front(StandardMesh::Box, Float3{1, 2, 3}), {88, 48}, 1e-6);
    EXPECT_EQ(StandardMesh::Box({1, 1, 1})->GetGeometry()->GetTriangleCount(), 12U);
    EXPECT_EQ(Measure(StandardMesh::Box({1, 2, 3}, {.columns = 7, .rows = 3})).openEdges, 0);
}

TEST(StandardMesh, RoundShapesApproachTheirClosedForms)
{
    using enum StandardMesh::Ends;
    CheckShape(std::bind_front(StandardMesh::Sphere, 3.0f), {36 * gHalfTurn, 36 * gHalfTurn}, 0.005);
    CheckShape(std::bind_front(StandardMesh::Cylinder, 2.0f, 3.0f, Closed), {20 * gHalfTurn, 12 * gHalfTurn}, 0.002);
    CheckShape(std::bind_front(StandardMesh::Cylinder, 2.0f, 3.0f, Open), {12 * gHalfTurn, 8 * gHalfTurn, 128}, 0.002);
    CheckShape(std::bind_front(StandardMesh::Torus, 3.0f, 1.0f),
               {12 * gHalfTurn * gHalfTurn, 6 * gHalfTurn * gHalfTurn}, 0.01);
    EXPECT_EQ(Measure(StandardMesh::Sphere(1, {.columns = 7, .rows = 5})).openEdges, 0);
    EXPECT_EQ(Measure(StandardMesh::Torus(2, 1, {.columns = 7, .rows = 5})).openEdges, 0);
}

TEST(StandardMesh, PlatonicSolidsHaveTheirAreasAndVolumes)
{
    // Each is given as the edge of the solid of radius 2, and the area and volume of the one of edge 1.
    const auto check = [](auto make, double edge, double area, double volume) {
        CheckShape(std::bind_front(make, 2.0f), {area * edge * edge, volume * edge * edge * edge}, 1e-5);
    };
    check(StandardMesh::Tetrahedron, 2 / 0.6123724, 1.7320508, 0.1178511);
    check(StandardMesh::Hexahedron, 2 / 0.8660254, 6, 1);
    check(StandardMesh::Octahedron, 2 / 0.7071068, 3.4641016, 0.4714045);
    check(StandardMesh::Dodecahedron, 2 / 1.4012585, 20.6457288, 7.6631190);
    check(StandardMesh::Icosahedron, 2 / 0.9510565, 8.6602540, 2.1816950);
}

TEST(StandardMesh, WidensItsIndicesWhenItMust)
{
    const GeometryPtr grid = StandardMesh::Rectangle({1, 1}, {.columns = 256, .rows = 256})->GetGeometry();
    EXPECT_EQ(std::ranges::max(grid->GetTriangle(grid->GetTriangleCount() - 1)), 257U * 257 - 1);
}

TEST(StandardMesh, RefusesWhatMakesNoShape)
{
    EXPECT_TRUE(ThrowsError([] { Measure(StandardMesh::Sphere(0)); }, {"sphere", "positive"}));
    EXPECT_TRUE(ThrowsError([] { Measure(StandardMesh::Box({1, NAN, 1})); }, {"box", "nan"}));
    EXPECT_TRUE(ThrowsError([] { Measure(StandardMesh::Disk(1, {.columns = 2})); }, {"disk", "not 2"}));
}
} // namespace
} // namespace wm::test
