#include <Wildmere/Mathematics/Meshes/ConformalMap.h>

#include "Meshes/MeshChecks.h"

#include <Wildmere/Mathematics/Algebra/Perpendicular.h>
#include <Wildmere/Mathematics/Base/Cast.h>
#include <Wildmere/Mathematics/Meshes/SimplexMesh.h>
#include <Wildmere/Mathematics/Numerics/LinearSystems.h>

#include <numeric>

// The potential of a dipole in one triangle maps the rest of the surface conformally to the plane (Angenent, Haker,
// Tannenbaum and Kikinis, 1999), and stereographic projection takes the plane to the sphere.
namespace wm
{
namespace meshes::conformal
{
namespace
{
using Points2 = std::vector<Vector2<double>>;
using Points3 = std::vector<Vector3<double>>;

struct Surface
{
    std::vector<SparseMatrix::Entry> laplacian; ///< Of cotangents.
    std::vector<double> shares;                 ///< Each vertex's part of the area; 0 if it is unused.
    TriangleIndices puncture{};                 ///< A large triangle of good shape.
};

bool IsTopologicalSphere(std::size_t vertexCount, std::span<const TriangleIndices> triangles)
{
    ETManifoldMesh mesh;
    std::vector<bool> used(vertexCount);
    for (const TriangleIndices& triangle : triangles)
    {
        if (mesh.Insert(triangle) != MeshInsertion::Inserted)
            return false;
        for (const std::uint32_t vertex : triangle)
            used[vertex] = true;
    }
    // Euler's V - E + F = 2, with E = 3 F / 2. A pinch lowers that sum, as a handle does.
    const auto usedCount = static_cast<std::size_t>(std::count(used.begin(), used.end(), true));
    return 2 * usedCount == triangles.size() + 4 && mesh.IsClosed() && mesh.IsOriented() &&
           mesh.ListComponents().size() == 1;
}

/// Each faces the corner of its number.
std::array<Vector3<double>, 3> GetSides(std::span<const Vector3<double>> vertices, const TriangleIndices& triangle)
{
    const auto& [a, b, c] = triangle;
    return {vertices[c] - vertices[b], vertices[a] - vertices[c], vertices[b] - vertices[a]};
}

std::optional<Surface> Measure(std::span<const Vector3<double>> vertices, std::span<const TriangleIndices> triangles)
{
    Surface surface;
    surface.shares.resize(vertices.size());
    double bestMerit = 0.0;
    for (const TriangleIndices& triangle : triangles)
    {
        const auto sides = GetSides(vertices, triangle);
        const double area = Length(Cross(sides[0], sides[1])) / 2;
        const double shape = area / (Dot(sides[0], sides[0]) + Dot(sides[1], sides[1]) + Dot(sides[2], sides[2]));
        if (!(shape > 1e-14))
            return std::nullopt;
        if (area * shape > bestMerit)
        {
            bestMerit = area * shape;
            surface.puncture = triangle;
        }
        for (std::size_t i = 0; i < 3; ++i)
        {
            surface.shares[triangle[i]] += area;
            for (std::size_t j = 0; j < 3; ++j)
                surface.laplacian.push_back({triangle[i], triangle[j], Dot(sides[i], sides[j]) / (4 * area)});
        }
    }
    const double total = std::accumulate(surface.shares.begin(), surface.shares.end(), 0.0);
    for (double& share : surface.shares)
        share /= total;
    return surface;
}

/// A held vertex stays at what it is given. For any other, that is the Laplacian of the result.
std::optional<Points2> SolvePoisson(const Surface& surface, const std::vector<bool>& held, Points2 given)
{
    SparseMatrix matrix{given.size()};
    for (const SparseMatrix::Entry& entry : surface.laplacian)
    {
        if (held[entry.row])
            continue;
        if (held[entry.column])
            given[entry.row] -= given[entry.column] * entry.value;
        else
            matrix.entries.push_back(entry);
    }
    GMatrix right(given.size(), 2);
    for (std::size_t i = 0; i < given.size(); ++i)
    {
        if (held[i])
            matrix.entries.push_back({i, i, 1.0});
        right(i, 0) = given[i].x;
        right(i, 1) = given[i].y;
    }
    const auto solution = SolvePositiveDefinite(matrix, right);
    if (!solution)
        return std::nullopt;
    for (std::size_t i = 0; i < given.size(); ++i)
        given[i] = {(*solution)(i, 0), (*solution)(i, 1)};
    return given;
}

/// The inverse of stereographic projection from (0, 0, 1).
Vector3<double> Lift(const Vector2<double>& p)
{
    return Vector3<double>{2 * p.x, 2 * p.y, Dot(p, p) - 1} / (Dot(p, p) + 1);
}

std::optional<Points3> MapByDipole(const Surface& surface, std::span<const Vector3<double>> vertices)
{
    const std::size_t count = vertices.size();
    const auto sides = GetSides(vertices, surface.puncture);
    const Matrix3<double> toPlane = Transpose(CompleteBasis(Normalize(Cross(sides[0], sides[1]))));
    Points2 charges(count);
    for (std::size_t i = 0; i < 3; ++i)
    {
        const Vector3<double> side = toPlane * sides[i] / Length(sides[0]);
        charges[surface.puncture[i]] = {side.x, side.y};
    }

    // A potential is free by a constant. The charges sum to zero, so holding any vertex at zero changes only that.
    std::vector<bool> held(count);
    for (std::size_t i = 0; i < count; ++i)
        held[i] = surface.shares[i] == 0.0;
    held[surface.puncture[0]] = true;
    charges[surface.puncture[0]] = {};
    const auto plane = SolvePoisson(surface, held, charges);
    if (!plane)
        return std::nullopt;

    Vector2<double> middle;
    for (std::size_t i = 0; i < count; ++i)
        middle += (*plane)[i] * surface.shares[i];
    double radius = 0.0;
    for (std::size_t i = 0; i < count; ++i)
        radius += Length((*plane)[i] - middle) * surface.shares[i];
    Points3 points(count);
    for (std::size_t i = 0; i < count; ++i)
        points[i] = Lift(((*plane)[i] - middle) / radius);
    return points;
}

/// Newton's method, over the inversions of the sphere, brings the points' weighted mean to zero.
bool Balance(const Surface& surface, Points3& points)
{
    for (int step = 0; step < 200; ++step)
    {
        Vector3<double> mean;
        Matrix3<double> response;
        for (std::size_t i = 0; i < points.size(); ++i)
        {
            const Vector3<double> weighted = points[i] * surface.shares[i];
            mean += weighted;
            for (std::size_t axis = 0; axis < 3; ++axis)
                response.columns[axis] -= weighted * points[i][axis];
        }
        if (Length(mean) < 1e-12)
            return true;
        const auto inverse = Inverse(response);
        Vector3<double> center = (inverse ? *inverse * mean : mean) * -0.5;
        center *= std::min(1.0, 0.3 / Length(center));
        for (Vector3<double>& point : points)
        {
            const Vector3<double> moved = point + center;
            point = Normalize(moved * ((1 - Dot(center, center)) / Dot(moved, moved)) + center);
        }
    }
    return false;
}

/// Triangles are too coarse for the dipole near it. So all but a cap on the far side is solved again, in the plane
/// that has the puncture at its origin.
bool MendPuncture(const Surface& surface, Points3& points)
{
    const Matrix3<double> frame = CompleteBasis(-points[surface.puncture[0]]);
    std::vector<bool> held(points.size());
    std::vector<double> heights(points.size());
    for (std::size_t i = 0; i < points.size(); ++i)
    {
        held[i] = surface.shares[i] == 0.0;
        heights[i] = held[i] ? -1.0 : Dot(points[i], frame.columns[2]);
    }
    const double cap = std::min(0.85, std::ranges::max(heights));
    for (const SparseMatrix::Entry& entry : surface.laplacian)
        held[entry.row] = held[entry.row] || heights[entry.column] >= cap;

    Points2 given(points.size());
    for (std::size_t i = 0; i < points.size(); ++i)
    {
        const Vector3<double> local = Transpose(frame) * points[i];
        if (held[i] && heights[i] < cap)
            given[i] = Vector2<double>{local.x, local.y} / (1 - heights[i]);
    }
    const auto plane = SolvePoisson(surface, held, given);
    if (!plane)
        return false;
    for (std::size_t i = 0; i < points.size(); ++i)
    {
        if (!held[i])
            points[i] = frame * Lift((*plane)[i]);
    }
    return true;
}
} // namespace
} // namespace meshes::conformal

std::optional<ConformalMap<double>> MapToSphere(std::span<const Vector3<double>> vertices,
                                                std::span<const TriangleIndices> triangles)
{
    namespace conformal = meshes::conformal;
    meshes::CheckMesh("MapToSphere", vertices, triangles);
    if (!conformal::IsTopologicalSphere(vertices.size(), triangles))
        return std::nullopt;
    const auto surface = conformal::Measure(vertices, triangles);
    if (!surface)
        return std::nullopt;
    auto points = conformal::MapByDipole(*surface, vertices);
    if (!points || !conformal::Balance(*surface, *points) || !conformal::MendPuncture(*surface, *points) ||
        !conformal::Balance(*surface, *points))
        return std::nullopt;

    ConformalMap<double> map{std::move(*points)};
    for (std::size_t i = 0; i < vertices.size(); ++i)
    {
        if (surface->shares[i] == 0.0)
            map.points[i] = {};
    }
    for (const TriangleIndices& triangle : triangles)
    {
        const auto sides = conformal::GetSides(map.points, triangle);
        if (Dot(Cross(sides[0], sides[1]), map.points[triangle[0]]) <= 0.0)
            ++map.foldCount;
    }
    return map;
}

std::optional<ConformalMap<float>> MapToSphere(std::span<const Float3> vertices,
                                               std::span<const TriangleIndices> triangles)
{
    return Cast<float>(MapToSphere(Cast<double>(vertices), triangles));
}
} // namespace wm
