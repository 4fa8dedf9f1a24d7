#pragma once

#include <Wildmere/Mathematics/Curves/BSplineBasis.h>
#include <Wildmere/Mathematics/Curves/ControlPoints.h>
#include <Wildmere/Mathematics/Curves/ParametricSurface.h>

namespace wm
{
template <class Real>
class BSplineRectangle : public ParametricSurface<Real>, public ControlPoints<Real, 3>
{
public:
    BSplineRectangle(std::vector<Vector3<Real>> points, BSplineBasis u, BSplineBasis v);

    [[nodiscard]] const std::array<BSplineBasis, 2>& GetBases() const noexcept { return mBases; }
    [[nodiscard]] std::array<ParameterRange, 2> GetDomain() const override;
    [[nodiscard]] SurfaceJet Evaluate(double u, double v) const override;

private:
    std::array<BSplineBasis, 2> mBases;
};

/// One with weights, which can follow a quadric or a torus exactly.
template <class Real>
class NURBSRectangle : public BSplineRectangle<Real>, public ControlWeights
{
public:
    NURBSRectangle(std::vector<Vector3<Real>> points, std::vector<double> weights, BSplineBasis u, BSplineBasis v);

    [[nodiscard]] SurfaceJet Evaluate(double u, double v) const override;
};
} // namespace wm
