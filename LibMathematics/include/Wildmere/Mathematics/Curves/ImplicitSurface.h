#pragma once

#include <Wildmere/Mathematics/Curves/SurfaceCurvature.h>

namespace wm
{
/// A function's value, and its first and second derivatives.
struct ImplicitJet
{
    double value = 0.0;
    Vector3<double> gradient;
    Matrix3<double> hessian = Matrix3<double>{} * 0.0;
};

/// Where a function is zero. It faces the side on which that is positive.
template <class Real>
class ImplicitSurface
{
public:
    virtual ~ImplicitSurface() = default;

    [[nodiscard]] virtual ImplicitJet Evaluate(const Vector3<double>& point) const = 0;

    [[nodiscard]] Real GetValue(const Vector3<Real>& point) const;
    [[nodiscard]] Vector3<Real> GetGradient(const Vector3<Real>& point) const;
    /// Of the level surface through `point`. Nothing where the gradient is zero, as at a cone's apex, or not finite.
    [[nodiscard]] std::optional<SurfaceCurvature<Real>> GetCurvature(const Vector3<Real>& point) const;
};
} // namespace wm
