#include "Meshes/Neighborhood.h"

#include <Wildmere/Mathematics/Numerics/Decompositions.h>
#include <Wildmere/Mathematics/Numerics/LinearSystems.h>

#include <algorithm>

namespace wm::meshes
{
namespace
{
/// Gives the samples' x and y unit spread in every direction, so that long thin triangles fit as well as any.
std::optional<Matrix2<double>> FindWhitening(std::span<const Vector3<double>> samples)
{
    const auto count = static_cast<double>(samples.size());
    double xx = 0.0;
    double xy = 0.0;
    for (const Vector3<double>& sample : samples)
    {
        xx += sample.x * sample.x / count;
        xy += sample.x * sample.y / count;
    }
    const double shear = xy / xx;
    double rest = 0.0;
    for (const Vector3<double>& sample : samples)
        rest += (sample.y - shear * sample.x) * (sample.y - shear * sample.x) / count;
    if (!(xx > 0.0 && rest > 1e-26 * xx * (1.0 + shear * shear)))
        return std::nullopt;
    const double across = 1.0 / std::sqrt(rest);
    return Matrix2<double>::FromColumns({1.0 / std::sqrt(xx), -shear * across}, {0.0, across});
}

/// Holds back the terms that the normal equations leave in doubt. The first two are the slope's.
void Restrain(GMatrix& normal, SmallTerms smallTerms)
{
    const auto eigen = DecomposeSymmetric(normal);
    if (!eigen || eigen->values[0] > 1e-4 * eigen->values[4])
        return;
    for (std::size_t i = 0; i < 5; ++i)
    {
        const bool isSlope = i < 2;
        if (isSlope == (smallTerms == SmallTerms::Slope))
            normal(i, i) += 0.01 * eigen->values[4];
        else if (!isSlope)
            normal(i, i) += 1e-6 * eigen->values[4];
    }
}
} // namespace

Vector3<double> GetVertexNormal(const BasicMesh& mesh, std::span<const Vector3<double>> vertices, std::size_t vertex)
{
    Vector3<double> sum;
    for (const std::uint32_t triangle : mesh.GetVertexTriangles(vertex))
    {
        const TriangleIndices& corners = mesh.GetTriangles()[triangle];
        const auto corner = static_cast<std::size_t>(std::ranges::find(corners, vertex) - corners.begin());
        const Vector3<double> a = Normalize(vertices[corners[(corner + 1) % 3]] - vertices[vertex]);
        const Vector3<double> b = Normalize(vertices[corners[(corner + 2) % 3]] - vertices[vertex]);
        const Vector3<double> normal = Cross(a, b);
        if (const double sine = Length(normal); sine > 1e-12)
            sum += normal * (std::atan2(sine, Dot(a, b)) / sine);
    }
    return Length(sum) > 1e-12 ? Normalize(sum) : Vector3<double>{};
}

std::vector<std::uint32_t> ListTwoRings(const BasicMesh& mesh, std::size_t vertex)
{
    constexpr std::size_t largestFan = 64; // Keeps the work for a whole mesh proportional to its size.
    std::vector<std::uint32_t> rings;
    for (const std::uint32_t neighbor : mesh.GetVertexNeighbors(vertex))
    {
        rings.push_back(neighbor);
        if (const auto beyond = mesh.GetVertexNeighbors(neighbor); beyond.size() <= largestFan)
            rings.insert(rings.end(), beyond.begin(), beyond.end());
    }
    std::ranges::sort(rings);
    rings.erase(std::ranges::unique(rings).begin(), rings.end());
    std::erase(rings, vertex);
    return rings;
}

LocalQuadratic FitLocalQuadratic(std::span<const Vector3<double>> samples, SmallTerms smallTerms)
{
    const auto whitening = FindWhitening(samples);
    if (!whitening)
        return {};

    // With this factor on the mixed term, turning the samples does not change the equations' eigenvalues.
    const double mixed = std::sqrt(0.5);
    GMatrix normal(5, 5);
    GVector right(5);
    for (const Vector3<double>& sample : samples)
    {
        const Vector2<double> p = *whitening * Vector2<double>{sample.x, sample.y};
        const std::array terms{p.x, p.y, p.x * p.x / 2, mixed * p.x * p.y, p.y * p.y / 2};
        const double reach = Dot(p, p) + 0.1;
        for (std::size_t row = 0; row < 5; ++row)
        {
            const double weighted = terms[row] / (reach * reach);
            right[row] += weighted * sample.z;
            for (std::size_t column = 0; column < 5; ++column)
                normal(row, column) += weighted * terms[column];
        }
    }
    Restrain(normal, smallTerms);

    const GVector fit = Solve(normal, right).value_or(GVector(5));
    const auto bend = Matrix2<double>::FromColumns({fit[2], mixed * fit[3]}, {mixed * fit[3], fit[4]});
    return {Transpose(*whitening) * Vector2<double>{fit[0], fit[1]}, Transpose(*whitening) * bend * *whitening};
}
} // namespace wm::meshes
