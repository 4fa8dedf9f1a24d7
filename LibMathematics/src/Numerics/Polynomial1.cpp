#include <Wildmere/Mathematics/Numerics/Polynomial1.h>

#include <algorithm>

namespace wm
{
Polynomial1::Polynomial1(std::vector<double> coefficients) : mCoefficients(std::move(coefficients))
{
    while (!mCoefficients.empty() && mCoefficients.back() == 0.0)
        mCoefficients.pop_back();
}

double Polynomial1::operator()(double t) const noexcept
{
    double value = 0.0;
    for (std::size_t power = mCoefficients.size(); power-- > 0;)
        value = value * t + mCoefficients[power];
    return value;
}

Polynomial1 Polynomial1::GetDerivative() const
{
    std::vector<double> derivative;
    for (std::size_t power = 1; power < mCoefficients.size(); ++power)
        derivative.push_back(static_cast<double>(power) * mCoefficients[power]);
    return Polynomial1(std::move(derivative));
}

Polynomial1 Polynomial1::GetIntegral() const
{
    std::vector<double> integral{0.0};
    for (const double coefficient : mCoefficients)
        integral.push_back(coefficient / static_cast<double>(integral.size()));
    return Polynomial1(std::move(integral));
}

Polynomial1 operator+(const Polynomial1& a, const Polynomial1& b)
{
    std::vector<double> sum(std::max(a.GetCoefficients().size(), b.GetCoefficients().size()));
    for (std::size_t power = 0; power < sum.size(); ++power)
        sum[power] = a[power] + b[power];
    return Polynomial1(std::move(sum));
}

Polynomial1 operator-(const Polynomial1& a, const Polynomial1& b)
{
    return a + -b;
}

Polynomial1 operator-(const Polynomial1& a)
{
    return a * -1.0;
}

Polynomial1 operator*(const Polynomial1& a, const Polynomial1& b)
{
    std::vector<double> product(a.GetCoefficients().size() + b.GetCoefficients().size());
    for (std::size_t i = 0; i < a.GetCoefficients().size(); ++i)
    {
        for (std::size_t j = 0; j < b.GetCoefficients().size(); ++j)
            product[i + j] += a[i] * b[j];
    }
    return Polynomial1(std::move(product));
}

Polynomial1 operator*(const Polynomial1& a, double scale)
{
    return a * Polynomial1{scale};
}

Polynomial1 operator*(double scale, const Polynomial1& a)
{
    return a * scale;
}

PolynomialDivision Divide(const Polynomial1& dividend, const Polynomial1& divisor)
{
    if (divisor.GetDegree() < 0 || dividend.GetDegree() < divisor.GetDegree())
        return {{}, dividend};
    const std::size_t degree = divisor.GetCoefficients().size() - 1;
    std::vector<double> rest(dividend.GetCoefficients().begin(), dividend.GetCoefficients().end());
    std::vector<double> quotient(rest.size() - degree);
    for (std::size_t power = quotient.size(); power-- > 0; rest.pop_back())
    {
        quotient[power] = rest.back() / divisor[degree];
        for (std::size_t i = 0; i < degree; ++i)
            rest[power + i] -= quotient[power] * divisor[i];
    }
    return {Polynomial1(std::move(quotient)), Polynomial1(std::move(rest))};
}
} // namespace wm
