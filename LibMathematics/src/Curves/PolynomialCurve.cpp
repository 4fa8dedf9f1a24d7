#include <Wildmere/Mathematics/Curves/PolynomialCurve.h>

#include <Wildmere/Core/Diagnostics/Error.h>

namespace wm
{
template <class Real, std::size_t Size>
BasicPolynomialCurve<Real, Size>::BasicPolynomialCurve(std::array<Polynomial1, Size> coordinates,
                                                       const ParameterRange& domain)
    : mDerivatives{std::move(coordinates)}, mDomain(domain)
{
    if (!(domain.GetWidth() > 0.0) || !std::isfinite(domain.GetWidth()))
        throw Error("PolynomialCurve: the domain from {} to {} is empty or endless", domain.lower, domain.upper);
    for (std::size_t order = 1; order < mDerivatives.size(); ++order)
    {
        for (std::size_t axis = 0; axis < Size; ++axis)
            mDerivatives[order][axis] = mDerivatives[order - 1][axis].GetDerivative();
    }
}

template <class Real, std::size_t Size>
CurveJet<Size> BasicPolynomialCurve<Real, Size>::Evaluate(double t) const
{
    t = mDomain.Confine(t);
    CurveJet<Size> jet;
    for (std::size_t order = 0; order < jet.size(); ++order)
    {
        for (std::size_t axis = 0; axis < Size; ++axis)
            jet[order][axis] = mDerivatives[order][axis](t);
    }
    return jet;
}

template class BasicPolynomialCurve<float, 2>;
template class BasicPolynomialCurve<float, 3>;
template class BasicPolynomialCurve<double, 2>;
template class BasicPolynomialCurve<double, 3>;
} // namespace wm
