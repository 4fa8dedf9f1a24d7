#pragma once

#include <Wildmere/Mathematics/Curves/Curve.h>
#include <Wildmere/Mathematics/Numerics/Polynomial1.h>

namespace wm
{
/// Each coordinate is a polynomial of the parameter.
template <class Real, std::size_t Size>
class BasicPolynomialCurve : public BasicCurve<Real, Size>
{
public:
    explicit BasicPolynomialCurve(std::array<Polynomial1, Size> coordinates, const ParameterRange& domain = {});

    [[nodiscard]] const std::array<Polynomial1, Size>& GetCoordinates() const noexcept { return mDerivatives[0]; }
    [[nodiscard]] ParameterRange GetDomain() const override { return mDomain; }
    [[nodiscard]] CurveJet<Size> Evaluate(double t) const override;

private:
    std::array<std::array<Polynomial1, Size>, 4> mDerivatives; ///< By order, from 0.
    ParameterRange mDomain;
};

template <class Real>
using PolynomialCurve2 = BasicPolynomialCurve<Real, 2>;
template <class Real>
using PolynomialCurve3 = BasicPolynomialCurve<Real, 3>;
} // namespace wm
