#include <Wildmere/Mathematics/Curves/ImplicitSurface.h>

#include "Curves/ShapeOperator.h"
#include <Wildmere/Mathematics/Base/Cast.h>

namespace wm
{
template <class Real>
Real ImplicitSurface<Real>::GetValue(const Vector3<Real>& point) const
{
    return static_cast<Real>(Evaluate(Cast<double>(point)).value);
}

template <class Real>
Vector3<Real> ImplicitSurface<Real>::GetGradient(const Vector3<Real>& point) const
{
    return Cast<Real>(Evaluate(Cast<double>(point)).gradient);
}

template <class Real>
std::optional<SurfaceCurvature<Real>> ImplicitSurface<Real>::GetCurvature(const Vector3<Real>& point) const
{
    const ImplicitJet jet = Evaluate(Cast<double>(point));
    const double slope = Length(jet.gradient);
    if (!std::isnormal(slope))
        return std::nullopt;
    const auto bend = [&](const Vector3<double>& a, const Vector3<double>& b) {
        return Dot(b, jet.hessian * a) / slope;
    };
    return Cast<Real>(curves::FindPrincipalCurvatures(jet.gradient / slope, bend));
}

template class ImplicitSurface<float>;
template class ImplicitSurface<double>;
} // namespace wm
