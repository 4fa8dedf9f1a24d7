#include <Wildmere/Mathematics/Interpolation/ScatteredInterpolators.h>

#include "Interpolation/Barycentric.h"
#include "Interpolation/Sites.h"

#include <Wildmere/Mathematics/Base/Cast.h>

namespace wm
{
template <std::size_t Size>
struct detail::LinearPieces
{
    std::vector<double> values;
    Delaunay<Size> mesh;
};

template <class Real, std::size_t Size>
LinearInterpolator<Real, Size>::LinearInterpolator(std::span<const Point> points, std::span<const Real> values)
{
    const interpolation::Sites<Size> sites("LinearInterpolator", Cast<double>(points));
    mPieces = std::make_shared<detail::LinearPieces<Size>>(
        detail::LinearPieces<Size>{sites.Average("value", Cast<double>(values)), Delaunay<Size>(sites.GetPoints())});
}

template <class Real, std::size_t Size>
std::optional<Real> LinearInterpolator<Real, Size>::Evaluate(const Point& point) const
{
    return interpolation::KeepValue(Differentiate(point));
}

template <class Real, std::size_t Size>
std::optional<Interpolated<Real, Size>> LinearInterpolator<Real, Size>::Differentiate(const Point& point) const
{
    const auto place =
        interpolation::LocateAndWeigh(mPieces->mesh, Cast<double>(point), std::numeric_limits<Real>::epsilon());
    if (!place)
        return std::nullopt;
    const auto& corners = mPieces->mesh.GetSimplices()[place->simplex];
    Interpolated<double, Size> sum{mPieces->values[corners[0]]};
    for (std::size_t i = 1; i <= Size; ++i)
    {
        const double rise = mPieces->values[corners[i]] - mPieces->values[corners[0]];
        sum.value += place->weights[i] * rise;
        sum.gradient += place->gradients[i] * rise;
    }
    return Cast<Real>(sum);
}

template class LinearInterpolator<float, 2>;
template class LinearInterpolator<double, 2>;
template class LinearInterpolator<float, 3>;
template class LinearInterpolator<double, 3>;
} // namespace wm
