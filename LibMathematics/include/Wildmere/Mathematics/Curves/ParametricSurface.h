#pragma once

#include <Wildmere/Mathematics/Curves/ParameterRange.h>
#include <Wildmere/Mathematics/Curves/SurfaceCurvature.h>

namespace wm
{
/// A position, and its partial derivatives.
struct SurfaceJet
{
    Vector3<double> position{};
    Vector3<double> du{}, dv{};
    Vector3<double> duu{}, duv{}, dvv{};
};

/// A point that moves with two parameters. Seen from its front, u runs to the right and v upwards. `Real` is the type
/// of its points and vectors; it is evaluated in double.
template <class Real>
class ParametricSurface
{
public:
    virtual ~ParametricSurface() = default;

    /// Of u, and of v.
    [[nodiscard]] virtual std::array<ParameterRange, 2> GetDomain() const = 0;
    /// The stock surfaces confine the parameters to the domain. The library passes no others.
    [[nodiscard]] virtual SurfaceJet Evaluate(double u, double v) const = 0;

    [[nodiscard]] Vector3<Real> GetPosition(double u, double v) const;
    // Where the derivatives span no plane, as at a pole, these two answer for a place just beside it. Where there is
    // no area there either, the surface counts as flat and as facing +Z.
    /// A unit vector.
    [[nodiscard]] Vector3<Real> GetNormal(double u, double v) const;
    [[nodiscard]] SurfaceCurvature<Real> GetCurvature(double u, double v) const;
};
} // namespace wm
