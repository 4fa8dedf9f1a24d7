#include <Wildmere/Mathematics/Curves/BSplineVolume.h>

#include "Curves/BasisTerms.h"
#include "Curves/Checks.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Mathematics/Base/Cast.h>

#include <algorithm>
#include <numeric>

namespace wm
{
namespace
{
BSplineBasis MakeLatticeBasis(std::size_t count, std::size_t degree)
{
    if (count < 2 || degree == 0)
        throw Error("BSplineVolume::FromBox: {} control points of degree {} cannot span a box", count, degree);
    return BSplineBasis::Open(count, std::min(degree, count - 1));
}

/// The control value with which a spline gives back its parameter.
double GetGrevilleAbscissa(const BSplineBasis& basis, std::size_t index)
{
    const auto knots = basis.GetKnots().subspan(index + 1, basis.GetDegree());
    return std::accumulate(knots.begin(), knots.end(), 0.0) / static_cast<double>(knots.size());
}
} // namespace

template <class Real>
BSplineVolume<Real>::BSplineVolume(std::vector<Vector3<Real>> points, BSplineBasis u, BSplineBasis v, BSplineBasis w)
    : ControlPoints<Real, 3>(std::move(points)), mBases{std::move(u), std::move(v), std::move(w)}
{
    curves::CheckCount("BSplineVolume", "control points", this->GetControlPoints().size(),
                       mBases[0].GetCount() * mBases[1].GetCount() * mBases[2].GetCount());
}

template <class Real>
BSplineVolume<Real> BSplineVolume<Real>::FromBox(const AxisAlignedBox3<Real>& box,
                                                 const std::array<std::size_t, 3>& counts, std::size_t degree)
{
    const std::array bases{MakeLatticeBasis(counts[0], degree), MakeLatticeBasis(counts[1], degree),
                           MakeLatticeBasis(counts[2], degree)};
    std::vector<Vector3<Real>> points(counts[0] * counts[1] * counts[2]);
    for (std::size_t i = 0; i < points.size(); ++i)
    {
        for (std::size_t axis = 0, rest = i; axis < 3; rest /= counts[axis++])
        {
            const ParameterRange side{box.lower[axis], box.upper[axis]};
            points[i][axis] =
                static_cast<Real>(side.GetParameter(GetGrevilleAbscissa(bases[axis], rest % counts[axis])));
        }
    }
    return {std::move(points), bases[0], bases[1], bases[2]};
}

template <class Real>
std::array<ParameterRange, 3> BSplineVolume<Real>::GetDomain() const noexcept
{
    return {mBases[0].GetDomain(), mBases[1].GetDomain(), mBases[2].GetDomain()};
}

template <class Real>
VolumeJet BSplineVolume<Real>::Evaluate(double u, double v, double w) const
{
    const curves::BasisTerms columns(mBases[0], u, 1);
    const curves::BasisTerms rows(mBases[1], v, 1);
    const curves::BasisTerms layers(mBases[2], w, 1);
    VolumeJet jet{{}, Matrix3<double>{} * 0.0};
    for (const auto& layer : layers)
    {
        for (const auto& row : rows)
        {
            const std::size_t first = (layer.index * mBases[1].GetCount() + row.index) * mBases[0].GetCount();
            Vector3<double> position;
            Vector3<double> slope;
            for (const auto& column : columns)
            {
                const Vector3<double> point = Cast<double>(this->GetControlPoints()[first + column.index]);
                position += point * column.values[0];
                slope += point * column.values[1];
            }
            jet.position += position * (row.values[0] * layer.values[0]);
            jet.jacobian.columns[0] += slope * (row.values[0] * layer.values[0]);
            jet.jacobian.columns[1] += position * (row.values[1] * layer.values[0]);
            jet.jacobian.columns[2] += position * (row.values[0] * layer.values[1]);
        }
    }
    return jet;
}

template <class Real>
Vector3<Real> BSplineVolume<Real>::GetPosition(double u, double v, double w) const
{
    return Cast<Real>(Evaluate(u, v, w).position);
}

template class BSplineVolume<float>;
template class BSplineVolume<double>;
} // namespace wm
