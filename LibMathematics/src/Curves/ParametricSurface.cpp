#include <Wildmere/Mathematics/Curves/ParametricSurface.h>

#include "Curves/ShapeOperator.h"
#include <Wildmere/Mathematics/Base/Cast.h>

namespace wm
{
namespace
{
/// Of the place, or of the nearest that it tries at which the derivatives span a plane.
template <class Real>
SurfaceJet FindRegularJet(const ParametricSurface<Real>& surface, double u, double v)
{
    const auto stepIn = [](const ParameterRange& range, double t, double share) {
        t = range.Confine(t);
        return t + range.GetWidth() * (t < range.GetParameter(0.5) ? share : -share);
    };
    const auto [uRange, vRange] = surface.GetDomain();
    for (const double share : {0.0, 1e-6, 1e-4, 1e-2})
    {
        // Unequal steps, so as not to stay on a crease that is a diagonal.
        const SurfaceJet jet = surface.Evaluate(stepIn(uRange, u, share), stepIn(vRange, v, 0.7 * share));
        const Vector3<double> across = jet.du * uRange.GetWidth();
        const Vector3<double> up = jet.dv * vRange.GetWidth();
        if (Length(Cross(across, up)) > 1e-10 * (Dot(across, across) + Dot(up, up)))
            return jet;
    }
    return {.du = {1.0, 0.0, 0.0}, .dv = {0.0, 1.0, 0.0}};
}
} // namespace

template <class Real>
Vector3<Real> ParametricSurface<Real>::GetPosition(double u, double v) const
{
    const auto [uRange, vRange] = GetDomain();
    return Cast<Real>(Evaluate(uRange.Confine(u), vRange.Confine(v)).position);
}

template <class Real>
Vector3<Real> ParametricSurface<Real>::GetNormal(double u, double v) const
{
    const SurfaceJet jet = FindRegularJet(*this, u, v);
    return Cast<Real>(Normalize(Cross(jet.du, jet.dv)));
}

template <class Real>
SurfaceCurvature<Real> ParametricSurface<Real>::GetCurvature(double u, double v) const
{
    const SurfaceJet jet = FindRegularJet(*this, u, v);
    const Vector3<double> area = Cross(jet.du, jet.dv);
    const Vector3<double> normal = Normalize(area);
    const Vector3<double> uGradient = Cross(jet.dv, normal) / Length(area);
    const Vector3<double> vGradient = Cross(normal, jet.du) / Length(area);
    const auto bend = [&](const Vector3<double>& a, const Vector3<double>& b) {
        return -Dot(normal, (jet.duu * Dot(uGradient, a) + jet.duv * Dot(vGradient, a)) * Dot(uGradient, b) +
                                (jet.duv * Dot(uGradient, a) + jet.dvv * Dot(vGradient, a)) * Dot(vGradient, b));
    };
    return Cast<Real>(curves::FindPrincipalCurvatures(normal, bend));
}

template class ParametricSurface<float>;
template class ParametricSurface<double>;
} // namespace wm
