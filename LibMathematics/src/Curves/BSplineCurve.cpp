#include <Wildmere/Mathematics/Curves/BSplineCurve.h>

#include "Curves/BasisTerms.h"
#include "Curves/Checks.h"
#include <Wildmere/Mathematics/Base/Cast.h>

#include <algorithm>

namespace wm
{
namespace
{
/// With no weights, each is 1.
template <class Real, std::size_t Size>
CurveJet<Size> BlendCurve(const BasicBSplineCurve<Real, Size>& curve, std::span<const double> weights, double t)
{
    const curves::BasisTerms terms(curve.GetBasis(), t, 3);
    const auto getWeight = [&](std::size_t index) { return weights.empty() ? 1.0 : weights[index]; };

    // Points are taken from the one with the most say. Distance from the origin then costs no digits, and repeated
    // points give derivatives that are exactly zero.
    const auto strongest = std::ranges::max_element(terms, {}, [](const auto& term) { return term.values[0]; });
    const Vector<double, Size> anchor = Cast<double>(curve.GetControlPoints()[strongest->index]);
    const auto getPoint = [&](std::size_t index) { return Cast<double>(curve.GetControlPoints()[index]) - anchor; };

    std::array<double, 4> total{}; // the denominator, and its derivatives
    for (const auto& [index, values] : terms)
    {
        for (std::size_t order = 0; order < 4; ++order)
            total[order] += values[order] * getWeight(index);
    }
    CurveJet<Size> jet;
    for (const auto& [index, values] : terms)
        jet[0] += getPoint(index) * (values[0] * getWeight(index) / total[0]);
    for (const auto& [index, values] : terms)
    {
        const Vector<double, Size> pull = (getPoint(index) - jet[0]) * (getWeight(index) / total[0]);
        for (std::size_t order = 1; order < 4; ++order)
            jet[order] += pull * values[order];
    }
    jet[0] += anchor;
    jet[2] -= jet[1] * (2.0 * total[1] / total[0]);
    jet[3] -= (jet[1] * total[2] + jet[2] * total[1]) * (3.0 / total[0]);
    return jet;
}
} // namespace

template <class Real, std::size_t Size>
BasicBSplineCurve<Real, Size>::BasicBSplineCurve(std::vector<Vector<Real, Size>> points, BSplineBasis basis)
    : ControlPoints<Real, Size>(std::move(points)), mBasis(std::move(basis))
{
    curves::CheckCount("BSplineCurve", "control points", this->GetControlPoints().size(), mBasis.GetCount());
}

template <class Real, std::size_t Size>
CurveJet<Size> BasicBSplineCurve<Real, Size>::Evaluate(double t) const
{
    return BlendCurve(*this, {}, t);
}

template <class Real, std::size_t Size>
BasicBezierCurve<Real, Size>::BasicBezierCurve(const std::vector<Vector<Real, Size>>& points)
    : BasicBSplineCurve<Real, Size>(points, BSplineBasis::Open(points.size(), points.empty() ? 0 : points.size() - 1))
{
}

template <class Real, std::size_t Size>
BasicNURBSCurve<Real, Size>::BasicNURBSCurve(std::vector<Vector<Real, Size>> points, std::vector<double> weights,
                                             BSplineBasis basis)
    : BasicBSplineCurve<Real, Size>(std::move(points), std::move(basis)),
      ControlWeights(std::move(weights), this->GetControlPoints().size())
{
}

template <class Real, std::size_t Size>
CurveJet<Size> BasicNURBSCurve<Real, Size>::Evaluate(double t) const
{
    return BlendCurve(*this, GetWeights(), t);
}

template class BasicBSplineCurve<float, 2>;
template class BasicBSplineCurve<float, 3>;
template class BasicBSplineCurve<double, 2>;
template class BasicBSplineCurve<double, 3>;
template class BasicBezierCurve<float, 2>;
template class BasicBezierCurve<float, 3>;
template class BasicBezierCurve<double, 2>;
template class BasicBezierCurve<double, 3>;
template class BasicNURBSCurve<float, 2>;
template class BasicNURBSCurve<float, 3>;
template class BasicNURBSCurve<double, 2>;
template class BasicNURBSCurve<double, 3>;
} // namespace wm
