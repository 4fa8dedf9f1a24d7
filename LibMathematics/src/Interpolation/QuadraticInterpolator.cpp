#include <Wildmere/Mathematics/Interpolation/ScatteredInterpolators.h>

#include "Interpolation/PowellSabin.h"
#include "Interpolation/Sites.h"
#include "Meshes/Neighborhood.h"

#include <Wildmere/Mathematics/Base/Cast.h>

namespace wm
{
/// One or more functions on a triangulation.
class detail::PlanarPieces
{
public:
    /// `epsilon` is that of the type in which the points were given.
    PlanarPieces(std::span<const Vector2<double>> points, double epsilon) : mMesh(points), mEpsilon(epsilon)
    {
        const auto triangles = mMesh.GetSimplices();
        mSplits.resize(triangles.size());
        std::vector<std::optional<Vector2<double>>> centers(triangles.size()); // From the first corner.
        for (std::uint32_t i = 0; i < triangles.size(); ++i)
        {
            const auto& [a, b, c] = triangles[i];
            const Vector3<double> sides{Length(points[c] - points[b]), Length(points[a] - points[c]),
                                        Length(points[b] - points[a])};
            const Vector3<double> center = mSplits[i].center = sides / (sides.x + sides.y + sides.z);
            if (interpolation::Weigh(mMesh, i, points[a], epsilon))
                centers[i] = (points[b] - points[a]) * center.y + (points[c] - points[a]) * center.z;
        }
        for (std::uint32_t i = 0; i < triangles.size(); ++i)
        {
            for (std::size_t k = 0; k < 3 && centers[i]; ++k)
            {
                const std::uint32_t other = mMesh.GetNeighbors()[i][k];
                if (other == Delaunay2::msNoNeighbor || !centers[other])
                    continue;
                const auto corner = *interpolation::Weigh(mMesh, i, points[triangles[other][0]], epsilon);
                for (std::size_t j = 0; j < 3; ++j)
                    mSplits[i].neighborCenters[k][j] = corner.weights[j] + Dot(corner.gradients[j], *centers[other]);
            }
        }
    }

    /// With no gradients, it estimates them.
    void AddFunction(std::vector<double> values, std::vector<Vector2<double>> gradients = {})
    {
        if (gradients.empty())
            gradients = EstimateGradients(values);
        mFunctions.push_back({std::move(values), std::move(gradients)});
    }

    [[nodiscard]] auto Locate(const Vector2<double>& point) const
    {
        return interpolation::LocateAndWeigh(mMesh, point, mEpsilon);
    }

    [[nodiscard]] Interpolated<double, 2> Evaluate(std::size_t function,
                                                   const interpolation::Barycentric<3, 2>& place) const
    {
        const auto& [values, gradients] = mFunctions[function];
        const TriangleIndices& corners = mMesh.GetSimplices()[place.simplex];
        const double base = values[corners[0]]; // Left out, so that it cannot cancel in the derivatives.
        Matrix3<double> blossom;
        for (std::size_t i = 0; i < 3; ++i)
        {
            for (std::size_t j = 0; j < 3; ++j)
            {
                const Vector2<double> side = mMesh.GetPoints()[corners[j]] - mMesh.GetPoints()[corners[i]];
                blossom(i, j) = values[corners[i]] - base + Dot(gradients[corners[i]], side) / 2;
            }
        }
        Interpolated<double, 2> result = interpolation::EvaluatePowellSabin(mSplits[place.simplex], blossom, place);
        result.value += base;
        return result;
    }

private:
    struct Function
    {
        std::vector<double> values;
        std::vector<Vector2<double>> gradients;
    };

    [[nodiscard]] std::vector<Vector2<double>> EstimateGradients(std::span<const double> values) const
    {
        const auto points = mMesh.GetPoints();
        const BasicMesh adjacency(points.size(), mMesh.GetSimplices());
        std::vector<Vector2<double>> gradients(points.size());
        std::vector<Vector3<double>> samples;
        for (std::size_t i = 0; i < points.size(); ++i)
        {
            samples.clear();
            for (const std::uint32_t j : meshes::ListTwoRings(adjacency, i))
                samples.push_back({points[j].x - points[i].x, points[j].y - points[i].y, values[j] - values[i]});
            gradients[i] = meshes::FitLocalQuadratic(samples, meshes::SmallTerms::Bend).slope;
        }
        return gradients;
    }

    Delaunay2 mMesh;
    double mEpsilon;
    std::vector<interpolation::TriangleSplit> mSplits;
    std::vector<Function> mFunctions;
};

template <class Real>
QuadraticInterpolator2<Real>::QuadraticInterpolator2(std::span<const Point> points, std::span<const Real> values,
                                                     std::span<const Vector2<Real>> gradients)
{
    const interpolation::Sites<2> sites("QuadraticInterpolator2", Cast<double>(points));
    auto pieces = std::make_shared<detail::PlanarPieces>(sites.GetPoints(), std::numeric_limits<Real>::epsilon());
    pieces->AddFunction(sites.Average("value", Cast<double>(values)),
                        gradients.empty() ? std::vector<Vector2<double>>{}
                                          : sites.Average("gradient", Cast<double>(gradients)));
    mPieces = std::move(pieces);
}

template <class Real>
std::optional<Real> QuadraticInterpolator2<Real>::Evaluate(const Point& point) const
{
    return interpolation::KeepValue(Differentiate(point));
}

template <class Real>
std::optional<Interpolated<Real, 2>> QuadraticInterpolator2<Real>::Differentiate(const Point& point) const
{
    const auto place = mPieces->Locate(Cast<double>(point));
    if (!place)
        return std::nullopt;
    return Cast<Real>(mPieces->Evaluate(0, *place));
}

template <class Real>
VectorFieldInterpolator2<Real>::VectorFieldInterpolator2(std::span<const Point> points,
                                                         std::span<const Vector2<Real>> vectors)
{
    const interpolation::Sites<2> sites("VectorFieldInterpolator2", Cast<double>(points));
    const auto means = sites.Average("vector", Cast<double>(vectors));
    auto pieces = std::make_shared<detail::PlanarPieces>(sites.GetPoints(), std::numeric_limits<Real>::epsilon());
    for (std::size_t axis = 0; axis < 2; ++axis)
    {
        std::vector<double> components(means.size());
        for (std::size_t i = 0; i < means.size(); ++i)
            components[i] = means[i][axis];
        pieces->AddFunction(std::move(components));
    }
    mPieces = std::move(pieces);
}

template <class Real>
std::optional<Vector2<Real>> VectorFieldInterpolator2<Real>::Evaluate(const Point& point) const
{
    return interpolation::KeepValue(Differentiate(point));
}

template <class Real>
std::optional<InterpolatedVector2<Real>> VectorFieldInterpolator2<Real>::Differentiate(const Point& point) const
{
    const auto place = mPieces->Locate(Cast<double>(point));
    if (!place)
        return std::nullopt;
    const Interpolated<double, 2> x = mPieces->Evaluate(0, *place);
    const Interpolated<double, 2> y = mPieces->Evaluate(1, *place);
    return Cast<Real>(InterpolatedVector2<double>{{x.value, y.value},
                                                  Transpose(Matrix2<double>::FromColumns(x.gradient, y.gradient))});
}

template class QuadraticInterpolator2<float>;
template class QuadraticInterpolator2<double>;
template class VectorFieldInterpolator2<float>;
template class VectorFieldInterpolator2<double>;
} // namespace wm
