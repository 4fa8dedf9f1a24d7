#include <Wildmere/Graphics/SceneGraph/StandardMesh.h>

#include "SceneGraph/MeshBuilder.h"

#include <algorithm>
#include <numbers>

namespace wm
{
namespace
{
constexpr std::uint32_t gDefaultColumnsRound = 64;
constexpr std::uint32_t gDefaultRowsRound = 32;
constexpr Float3 gMeshRight{1.0f, 0.0f, 0.0f};
constexpr Float3 gMeshUp{0.0f, 1.0f, 0.0f};
constexpr Float3 gMeshFront{0.0f, 0.0f, 1.0f};

/// The cosine and sine of a fraction of a turn. Quarter turns are exact, so that seams and poles close.
Float2 GetTurn(double turns)
{
    const auto snap = [](double value) { return std::abs(value) < 1e-9 ? 0.0f : static_cast<float>(value); };
    return {snap(std::cos(2.0 * std::numbers::pi * turns)), snap(std::sin(2.0 * std::numbers::pi * turns))};
}

/// The direction from the Y axis at `s` of the way round, which starts at -Z and passes -X.
Float3 GetOutward(float s)
{
    const Float2 turn = GetTurn(s);
    return {-turn.y, 0.0f, -turn.x};
}

/// A point of a surface of revolution about Y. `place` and `facing` are (from the axis, up).
MeshBuilder::Vertex Revolve(const Float2& place, const Float2& facing, float s, float t)
{
    const Float3 outward = GetOutward(s);
    return {outward * place.x + gMeshUp * place.y,
            outward * facing.x + gMeshUp * facing.y,
            Cross(gMeshUp, outward),
            {s, t}};
}

/// A point of a flat face that shows a texture upright. `unit` is its place from the middle, out to -1 and 1.
MeshBuilder::Vertex Flatten(const Float3& position, const Float3& unit, const Float3& normal, const Float3& up)
{
    const Float3 right = Cross(up, normal);
    return {position, normal, right, {0.5f + 0.5f * Dot(unit, right), 0.5f - 0.5f * Dot(unit, up)}};
}

/// One face of the box with these half extents.
void AddBoxFace(MeshBuilder& builder, const Float3& halfExtents, const Float3& normal, const Float3& up,
                const StandardMeshOptions& options)
{
    const std::uint32_t columns = builder.CheckCells(options.columns.value_or(1), 1);
    // A lid meets the sides' columns along all four of its edges.
    const std::uint32_t rows = normal.y != 0.0f ? columns : builder.CheckCells(options.rows.value_or(1), 1);
    // From -1 to 1, and exactly symmetric, as two faces may run along their shared edge in opposite directions.
    const auto centre = [](float fraction, std::uint32_t cells) {
        const auto count = static_cast<float>(cells);
        return (2.0f * std::round(fraction * count) - count) / count;
    };
    builder.AddPatch(columns, rows, [&](float s, float t) {
        const Float3 unit = Cross(up, normal) * centre(s, columns) - up * centre(t, rows) + normal;
        return Flatten({unit.x * halfExtents.x, unit.y * halfExtents.y, unit.z * halfExtents.z}, unit, normal, up);
    });
}

/// The seeds with every choice of signs and in every cyclic order of components, once each and of unit length.
std::vector<Float3> GetSymmetricSet(std::initializer_list<Float3> seeds)
{
    std::vector<Float3> points;
    for (const Float3& seed : seeds)
    {
        for (std::size_t variant = 0; variant < 24; ++variant)
        {
            Float3 point = Normalize(seed);
            for (std::size_t axis = 0; axis < 3; ++axis)
                point[axis] *= (variant >> axis & 1U) != 0 ? -1.0f : 1.0f;
            for (std::size_t shift = 0; shift < variant / 8; ++shift)
                point = {point.z, point.x, point.y};
            if (std::ranges::find(points, point) == points.end())
                points.push_back(point);
        }
    }
    return points;
}

std::vector<Float3> GetCubeCorners()
{
    return GetSymmetricSet({{1.0f, 1.0f, 1.0f}});
}

/// Every other corner of the cube. `parity` is 1 or -1.
std::vector<Float3> GetTetrahedronCorners(float parity)
{
    std::vector<Float3> corners = GetCubeCorners();
    std::erase_if(corners, [&](const Float3& corner) { return corner.x * corner.y * corner.z * parity < 0.0f; });
    return corners;
}

std::vector<Float3> GetIcosahedronCorners()
{
    return GetSymmetricSet({{0.0f, 1.0f, std::numbers::phi_v<float>}});
}

std::vector<Float3> GetDodecahedronCorners()
{
    return GetSymmetricSet({{1.0f, 1.0f, 1.0f}, {0.0f, std::numbers::phi_v<float>, 1.0f / std::numbers::phi_v<float>}});
}

/// A Platonic solid's face normals are the corners of its dual, and each face has the corners nearest to its normal.
TriMeshPtr BuildPlatonicSolid(const std::vector<Float3>& corners, const std::vector<Float3>& normals, float radius,
                              bool insideOut)
{
    MeshBuilder builder("Platonic solid", {radius});
    for (const Float3& normal : normals)
    {
        const Float3 top = std::ranges::max(corners, {}, [&](const Float3& corner) { return Dot(corner, normal); });
        const float height = Dot(top, normal);
        const Float3 toTop = top - normal * height;
        std::vector<MeshBuilder::Vertex> face;
        for (const Float3& corner : corners)
        {
            if (Dot(corner, normal) > height - 0.01f)
                face.push_back(Flatten(corner * radius, corner / Length(toTop), normal, Normalize(toTop)));
        }
        std::ranges::sort(face, {}, [](const MeshBuilder::Vertex& vertex) {
            return std::atan2(0.5f - vertex.texCoord.y, vertex.texCoord.x - 0.5f);
        });
        builder.AddPolygon(face);
    }
    return builder.Build(insideOut);
}
} // namespace

TriMeshPtr StandardMesh::Rectangle(const Float2& halfExtents, const StandardMeshOptions& options,
                                   std::source_location where)
{
    const detail::CallerScope caller(where);
    MeshBuilder builder("rectangle", {halfExtents.x, halfExtents.y});
    AddBoxFace(builder, {halfExtents.x, halfExtents.y, 0.0f}, gMeshFront, gMeshUp, options);
    return builder.Build(options.insideOut);
}

TriMeshPtr StandardMesh::Disk(float radius, const StandardMeshOptions& options, std::source_location where)
{
    const detail::CallerScope caller(where);
    MeshBuilder builder("disk", {radius});
    builder.AddPatch(builder.CheckCells(options.columns.value_or(gDefaultColumnsRound), 3),
                     builder.CheckCells(options.rows.value_or(1), 1), [&](float s, float t) {
                         const Float2 turn = GetTurn(s) * t;
                         const Float3 unit{turn.x, turn.y, 0.0f};
                         return Flatten(unit * radius, unit, gMeshFront, gMeshUp);
                     });
    return builder.Build(options.insideOut);
}

TriMeshPtr StandardMesh::Box(const Float3& halfExtents, const StandardMeshOptions& options, std::source_location where)
{
    const detail::CallerScope caller(where);
    MeshBuilder builder("box", {halfExtents.x, halfExtents.y, halfExtents.z});
    for (const float side : {1.0f, -1.0f})
    {
        AddBoxFace(builder, halfExtents, gMeshRight * side, gMeshUp, options);
        AddBoxFace(builder, halfExtents, gMeshUp * side, gMeshFront * -side, options);
        AddBoxFace(builder, halfExtents, gMeshFront * side, gMeshUp, options);
    }
    return builder.Build(options.insideOut);
}

TriMeshPtr StandardMesh::Cylinder(float radius, float height, Ends ends, const StandardMeshOptions& options,
                                  std::source_location where)
{
    const detail::CallerScope caller(where);
    MeshBuilder builder("cylinder", {radius, height});
    const std::uint32_t columns = builder.CheckCells(options.columns.value_or(gDefaultColumnsRound), 3);
    builder.AddPatch(columns, builder.CheckCells(options.rows.value_or(1), 1),
                     [&](float s, float t) { return Revolve({radius, height * (0.5f - t)}, {1.0f, 0.0f}, s, t); });
    const auto addLid = [&](float side) {
        builder.AddPatch(columns, 1, [&](float s, float t) {
            const Float3 unit = GetOutward(s) * (side > 0.0f ? t : 1.0f - t);
            return Flatten(unit * radius + gMeshUp * (0.5f * height * side), unit, gMeshUp * side, gMeshFront * -side);
        });
    };
    if (ends == Ends::Closed)
    {
        addLid(1.0f);
        addLid(-1.0f);
    }
    return builder.Build(options.insideOut);
}

TriMeshPtr StandardMesh::Sphere(float radius, const StandardMeshOptions& options, std::source_location where)
{
    const detail::CallerScope caller(where);
    MeshBuilder builder("sphere", {radius});
    builder.AddPatch(builder.CheckCells(options.columns.value_or(gDefaultColumnsRound), 3),
                     builder.CheckCells(options.rows.value_or(gDefaultRowsRound), 2), [&](float s, float t) {
                         const Float2 facing = GetTurn(0.25 - 0.5 * t);
                         return Revolve(facing * radius, facing, s, t);
                     });
    return builder.Build(options.insideOut);
}

TriMeshPtr StandardMesh::Torus(float radius, float tubeRadius, const StandardMeshOptions& options,
                               std::source_location where)
{
    const detail::CallerScope caller(where);
    MeshBuilder builder("torus", {radius, tubeRadius});
    builder.AddPatch(builder.CheckCells(options.columns.value_or(gDefaultColumnsRound), 3),
                     builder.CheckCells(options.rows.value_or(gDefaultRowsRound), 3), [&](float s, float t) {
                         const Float2 facing = GetTurn(0.5 - t);
                         return Revolve(Float2{radius, 0.0f} + facing * tubeRadius, facing, s, t);
                     });
    return builder.Build(options.insideOut);
}

TriMeshPtr StandardMesh::Tetrahedron(float radius, const StandardMeshOptions& options, std::source_location where)
{
    const detail::CallerScope caller(where);
    return BuildPlatonicSolid(GetTetrahedronCorners(1.0f), GetTetrahedronCorners(-1.0f), radius, options.insideOut);
}

TriMeshPtr StandardMesh::Hexahedron(float radius, const StandardMeshOptions& options, std::source_location where)
{
    const detail::CallerScope caller(where);
    const float halfSide = radius * std::numbers::inv_sqrt3_v<float>;
    return Box({halfSide, halfSide, halfSide}, {.insideOut = options.insideOut});
}

TriMeshPtr StandardMesh::Octahedron(float radius, const StandardMeshOptions& options, std::source_location where)
{
    const detail::CallerScope caller(where);
    return BuildPlatonicSolid(GetSymmetricSet({gMeshRight}), GetCubeCorners(), radius, options.insideOut);
}

TriMeshPtr StandardMesh::Dodecahedron(float radius, const StandardMeshOptions& options, std::source_location where)
{
    const detail::CallerScope caller(where);
    return BuildPlatonicSolid(GetDodecahedronCorners(), GetIcosahedronCorners(), radius, options.insideOut);
}

TriMeshPtr StandardMesh::Icosahedron(float radius, const StandardMeshOptions& options, std::source_location where)
{
    const detail::CallerScope caller(where);
    return BuildPlatonicSolid(GetIcosahedronCorners(), GetDodecahedronCorners(), radius, options.insideOut);
}
} // namespace wm
