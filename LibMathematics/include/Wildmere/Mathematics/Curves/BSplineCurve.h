#pragma once

#include <Wildmere/Mathematics/Curves/BSplineBasis.h>
#include <Wildmere/Mathematics/Curves/ControlPoints.h>
#include <Wildmere/Mathematics/Curves/Curve.h>

namespace wm
{
template <class Real, std::size_t Size>
class BasicBSplineCurve : public BasicCurve<Real, Size>, public ControlPoints<Real, Size>
{
public:
    BasicBSplineCurve(std::vector<Vector<Real, Size>> points, BSplineBasis basis);

    [[nodiscard]] const BSplineBasis& GetBasis() const noexcept { return mBasis; }
    [[nodiscard]] ParameterRange GetDomain() const override { return mBasis.GetDomain(); }
    [[nodiscard]] CurveJet<Size> Evaluate(double t) const override;
    [[nodiscard]] std::span<const double> GetBreaks() const override { return mBasis.GetKnots(); }

private:
    BSplineBasis mBasis;
};

/// One piece over 0 to 1, whose degree is one less than the number of points.
template <class Real, std::size_t Size>
class BasicBezierCurve : public BasicBSplineCurve<Real, Size>
{
public:
    explicit BasicBezierCurve(const std::vector<Vector<Real, Size>>& points);
};

/// A B-spline with weights, which can follow a conic exactly.
template <class Real, std::size_t Size>
class BasicNURBSCurve : public BasicBSplineCurve<Real, Size>, public ControlWeights
{
public:
    BasicNURBSCurve(std::vector<Vector<Real, Size>> points, std::vector<double> weights, BSplineBasis basis);

    [[nodiscard]] CurveJet<Size> Evaluate(double t) const override;
};

template <class Real>
using BSplineCurve2 = BasicBSplineCurve<Real, 2>;
template <class Real>
using BSplineCurve3 = BasicBSplineCurve<Real, 3>;
template <class Real>
using BezierCurve2 = BasicBezierCurve<Real, 2>;
template <class Real>
using BezierCurve3 = BasicBezierCurve<Real, 3>;
template <class Real>
using NURBSCurve2 = BasicNURBSCurve<Real, 2>;
template <class Real>
using NURBSCurve3 = BasicNURBSCurve<Real, 3>;
} // namespace wm
