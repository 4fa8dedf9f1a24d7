#include <Wildmere/Mathematics/Interpolation/ScatteredInterpolators.h>

#include "Interpolation/PowellSabin.h"
#include "Interpolation/Sites.h"
#include "Meshes/Neighborhood.h"
#include "Shapes/Coordinates.h"

#include <Wildmere/Mathematics/Algebra/Perpendicular.h>
#include <Wildmere/Mathematics/Base/Cast.h>
#include <Wildmere/Mathematics/ComputationalGeometry/ConvexHull.h>

namespace wm
{
namespace interpolation
{
namespace
{
/// Zero and what is not finite give what is not finite.
Vector3<double> ToSphere(const Vector3<double>& direction)
{
    const Vector3<double> scaled =
        direction / std::max({std::abs(direction.x), std::abs(direction.y), std::abs(direction.z)});
    return scaled / Length(scaled);
}

/// Unit vectors that rounding alone could have parted, such as a pole at each longitude, become equal.
std::vector<Vector3<double>> MergeNearDirections(std::vector<Vector3<double>> units, double tolerance)
{
    // Along a slanted axis, the rings and meridians of a regular grid do not fall together.
    const Vector3<double> axis = Normalize(Vector3<double>{1.0, std::sqrt(2.0), std::cbrt(5.0)});
    std::vector<std::pair<double, std::size_t>> order(units.size());
    for (std::size_t i = 0; i < units.size(); ++i)
        order[i] = {Dot(units[i], axis), i};
    std::ranges::sort(order);

    std::vector<std::pair<double, std::size_t>> kept;
    for (const auto& [height, i] : order)
    {
        auto other = std::ranges::lower_bound(kept, std::pair{height - tolerance, std::size_t{0}});
        while (other != kept.end() && Length(units[other->second] - units[i]) > tolerance)
            ++other;
        if (other == kept.end())
            kept.emplace_back(height, i);
        else
            units[i] = units[other->second];
    }
    return units;
}

/// The sphere's Delaunay triangles are those faces of the points' hull that have the centre well behind them.
BasicMesh TriangulateSphere(std::vector<Vector3<double>> points, double tolerance)
{
    const std::size_t count = points.size();
    points.emplace_back(); // With the centre, points in one plane have a solid hull.
    std::vector<TriangleIndices> triangles = ComputeConvexHull(points).triangles;
    std::erase_if(triangles, [&](const TriangleIndices& triangle) {
        const auto& [a, b, c] = triangle;
        return std::ranges::max(triangle) == count ||
               Dot(Normalize(Cross(points[b] - points[a], points[c] - points[a])), points[a]) < tolerance;
    });
    return {count, triangles};
}
} // namespace
} // namespace interpolation

class detail::SphericalPieces
{
public:
    /// Radians. Points that are closer are one, and a query may be so far outside the hull. Rounding floats moves them
    /// less, and at this distance the sphere's bulge is still far above a double's rounding.
    static constexpr double msResolution = 5e-7;

    SphericalPieces(std::vector<Vector3<double>> points, std::vector<double> values,
                    std::vector<Vector3<double>> gradients)
        : mPoints(std::move(points)),
          mValues(std::move(values)),
          mGradients(std::move(gradients)),
          mMesh(interpolation::TriangulateSphere(mPoints, msResolution))
    {
        for (std::size_t i = mGradients.size(); i < mPoints.size(); ++i)
            mGradients.push_back(EstimateGradient(i));
        for (std::size_t i = 0; i < mPoints.size(); ++i)
            mGradients[i] -= mPoints[i] * Dot(mPoints[i], mGradients[i]);
    }

    [[nodiscard]] std::optional<Interpolated<double, 3>> Evaluate(const Vector3<double>& direction) const
    {
        const Vector3<double> unit = interpolation::ToSphere(direction);
        const auto place = Locate(unit);
        if (!place)
            return std::nullopt;

        // On the sphere, x² + y² + z² is the quadratic that is constant.
        const TriangleIndices& corners = mMesh.GetTriangles()[place->simplex];
        const double base = mValues[corners[0]];
        Matrix3<double> blossom;
        interpolation::TriangleSplit split{GetIncenter(place->simplex)};
        for (std::size_t i = 0; i < 3; ++i)
        {
            const std::uint32_t a = corners[i];
            for (std::size_t j = 0; j < 3; ++j)
            {
                const Vector3<double>& b = mPoints[corners[j]];
                blossom(i, j) = (mValues[a] - base) * Dot(mPoints[a], b) + Dot(mGradients[a], b - mPoints[a]) / 2;
            }
            if (const auto other = mMesh.FindTriangleNeighbor(place->simplex, i))
                split.neighborCenters[i] = Weigh(place->simplex, GetCorners(*other) * GetIncenter(*other)).weights;
        }

        const Interpolated<double, 3> inSpace = interpolation::EvaluatePowellSabin(split, blossom, *place);
        const Matrix3<double> toTangent = Matrix3<double>{} - coordinates::MultiplyOuter(unit, unit);
        return Interpolated<double, 3>{inSpace.value + base, toTangent * inSpace.gradient,
                                       toTangent * inSpace.hessian * toTangent - toTangent * (2 * inSpace.value)};
    }

private:
    using Place = interpolation::Barycentric<3, 3>;

    /// Fits the values about a point, in the stereographic chart that is true to scale there.
    [[nodiscard]] Vector3<double> EstimateGradient(std::size_t i) const
    {
        const Matrix3<double> frame = CompleteBasis(mPoints[i]);
        std::vector<Vector3<double>> samples;
        for (const std::uint32_t j : meshes::ListTwoRings(mMesh, i))
        {
            const Vector3<double> local = Transpose(frame) * mPoints[j];
            if (local.z > -0.9)
                samples.push_back({2 * local.x / (1 + local.z), 2 * local.y / (1 + local.z), mValues[j] - mValues[i]});
        }
        const Vector2<double> slope = meshes::FitLocalQuadratic(samples, meshes::SmallTerms::Bend).slope;
        return frame * Vector3<double>{slope.x, slope.y, 0.0};
    }

    [[nodiscard]] Matrix3<double> GetCorners(std::size_t triangle) const
    {
        const auto& [a, b, c] = mMesh.GetTriangles()[triangle];
        return Matrix3<double>::FromColumns(mPoints[a], mPoints[b], mPoints[c]);
    }

    /// As weights.
    [[nodiscard]] Vector3<double> GetIncenter(std::size_t triangle) const
    {
        const auto [a, b, c] = GetCorners(triangle).columns;
        const Vector3<double> sines{Length(Cross(b, c - b)), Length(Cross(c, a - c)), Length(Cross(a, b - a))};
        return sines / (sines.x + sines.y + sines.z);
    }

    [[nodiscard]] Place Weigh(std::uint32_t triangle, const Vector3<double>& point) const
    {
        // Taking differences first keeps the digits of a small triangle.
        const auto corners = GetCorners(triangle).columns;
        const double volume = Dot(corners[0], Cross(corners[1] - corners[0], corners[2] - corners[0]));
        Place place{triangle};
        for (std::size_t i = 0; i < 3; ++i)
        {
            const Vector3<double>& next = corners[(i + 1) % 3];
            place.gradients[i] = Cross(next, corners[(i + 2) % 3] - next) / volume;
            place.weights[i] = Dot(place.gradients[i], point - next);
        }
        return place;
    }

    /// The nearest of a few triangles.
    [[nodiscard]] std::uint32_t ChooseStart(const Vector3<double>& unit) const
    {
        const auto triangles = mMesh.GetTriangles();
        const auto step = 1 + static_cast<std::size_t>(std::pow(static_cast<double>(triangles.size()), 0.6));
        std::size_t best = 0;
        for (std::size_t i = step; i < triangles.size(); i += step)
        {
            if (Dot(mPoints[triangles[i][0]], unit) > Dot(mPoints[triangles[best][0]], unit))
                best = i;
        }
        return static_cast<std::uint32_t>(best);
    }

    /// Walks across sides that the point is beyond. Among Delaunay triangles, that never comes back to one.
    [[nodiscard]] std::optional<Place> Locate(const Vector3<double>& unit) const
    {
        if (!coordinates::IsFinite(unit))
            return std::nullopt;
        std::uint32_t next = ChooseStart(unit);
        for (std::size_t step = 0; step < mMesh.GetTriangles().size(); ++step)
        {
            const Place place = Weigh(next, unit);
            double farthest = 1e-14;
            bool isInHull = true;
            for (std::size_t i = 0; i < 3; ++i)
            {
                const double beyond = -place.weights[i] / Length(place.gradients[i]);
                const auto neighbor = mMesh.FindTriangleNeighbor(place.simplex, i);
                if (!neighbor)
                    isInHull = isInHull && beyond <= msResolution;
                else if (beyond > farthest)
                {
                    next = *neighbor;
                    farthest = beyond;
                }
            }
            if (next == place.simplex)
                return isInHull ? std::optional(place) : std::nullopt;
        }
        return std::nullopt;
    }

    std::vector<Vector3<double>> mPoints;
    std::vector<double> mValues;
    std::vector<Vector3<double>> mGradients;
    BasicMesh mMesh;
};

template <class Real>
SphereInterpolator<Real>::SphereInterpolator(std::span<const Vector3<Real>> directions, std::span<const Real> values,
                                             std::span<const Vector3<Real>> gradients)
{
    std::vector<Vector3<double>> units = Cast<double>(directions);
    for (std::size_t i = 0; i < units.size(); ++i)
    {
        units[i] = interpolation::ToSphere(units[i]);
        if (!coordinates::IsFinite(units[i]))
            throw Error("SphereInterpolator: direction {} is zero, or is not finite", i);
    }
    const interpolation::Sites<3> sites(
        "SphereInterpolator",
        interpolation::MergeNearDirections(std::move(units), detail::SphericalPieces::msResolution));
    mPieces = std::make_shared<detail::SphericalPieces>(
        sites.GetPoints(), sites.Average("value", Cast<double>(values)),
        gradients.empty() ? std::vector<Vector3<double>>{} : sites.Average("gradient", Cast<double>(gradients)));
}

template <class Real>
std::optional<Real> SphereInterpolator<Real>::Evaluate(const Vector3<Real>& direction) const
{
    return interpolation::KeepValue(Differentiate(direction));
}

template <class Real>
std::optional<Interpolated<Real, 3>> SphereInterpolator<Real>::Differentiate(const Vector3<Real>& direction) const
{
    const auto result = mPieces->Evaluate(Cast<double>(direction));
    return result ? std::optional(Cast<Real>(*result)) : std::nullopt;
}

template class SphereInterpolator<float>;
template class SphereInterpolator<double>;
} // namespace wm
