#include <Wildmere/Mathematics/Curves/BSplineRectangle.h>

#include "Curves/BasisTerms.h"
#include "Curves/Checks.h"
#include <Wildmere/Mathematics/Base/Cast.h>

namespace wm
{
namespace
{
/// With no weights, each is 1.
template <class Real>
SurfaceJet BlendRectangle(const BSplineRectangle<Real>& surface, std::span<const double> weights, double u, double v)
{
    const curves::BasisTerms columns(surface.GetBases()[0], u, 2);
    const curves::BasisTerms rows(surface.GetBases()[1], v, 2);
    const auto forEachPoint = [&](const auto& visit) {
        for (const auto& row : rows)
        {
            for (const auto& column : columns)
            {
                const std::size_t index = row.index * surface.GetBases()[0].GetCount() + column.index;
                visit(Cast<double>(surface.GetControlPoints()[index]), weights.empty() ? 1.0 : weights[index],
                      column.values, row.values);
            }
        }
    };

    SurfaceJet jet;
    double total = 0.0;
    forEachPoint([&](const Vector3<double>& point, double weight, const auto& across, const auto& up) {
        jet.position += point * (weight * across[0] * up[0]);
        total += weight * across[0] * up[0];
    });
    jet.position /= total;

    // The derivatives are taken about the position, so that distance from the origin costs them no digits.
    Vector2<double> growth; // of the total, over the total
    forEachPoint([&](const Vector3<double>& point, double weight, const auto& across, const auto& up) {
        const Vector3<double> pull = (point - jet.position) * (weight / total);
        jet.du += pull * (across[1] * up[0]);
        jet.dv += pull * (across[0] * up[1]);
        jet.duu += pull * (across[2] * up[0]);
        jet.duv += pull * (across[1] * up[1]);
        jet.dvv += pull * (across[0] * up[2]);
        growth += Vector2<double>{across[1] * up[0], across[0] * up[1]} * (weight / total);
    });
    jet.duu -= jet.du * (2.0 * growth.x);
    jet.duv -= jet.du * growth.y + jet.dv * growth.x;
    jet.dvv -= jet.dv * (2.0 * growth.y);
    return jet;
}
} // namespace

template <class Real>
BSplineRectangle<Real>::BSplineRectangle(std::vector<Vector3<Real>> points, BSplineBasis u, BSplineBasis v)
    : ControlPoints<Real, 3>(std::move(points)), mBases{std::move(u), std::move(v)}
{
    curves::CheckCount("BSplineRectangle", "control points", this->GetControlPoints().size(),
                       mBases[0].GetCount() * mBases[1].GetCount());
}

template <class Real>
std::array<ParameterRange, 2> BSplineRectangle<Real>::GetDomain() const
{
    return {mBases[0].GetDomain(), mBases[1].GetDomain()};
}

template <class Real>
SurfaceJet BSplineRectangle<Real>::Evaluate(double u, double v) const
{
    return BlendRectangle(*this, {}, u, v);
}

template <class Real>
NURBSRectangle<Real>::NURBSRectangle(std::vector<Vector3<Real>> points, std::vector<double> weights, BSplineBasis u,
                                     BSplineBasis v)
    : BSplineRectangle<Real>(std::move(points), std::move(u), std::move(v)),
      ControlWeights(std::move(weights), this->GetControlPoints().size())
{
}

template <class Real>
SurfaceJet NURBSRectangle<Real>::Evaluate(double u, double v) const
{
    return BlendRectangle(*this, GetWeights(), u, v);
}

template class BSplineRectangle<float>;
template class BSplineRectangle<double>;
template class NURBSRectangle<float>;
template class NURBSRectangle<double>;
} // namespace wm
