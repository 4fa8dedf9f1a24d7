#pragma once

#include <initializer_list>
#include <span>
#include <vector>

namespace wm
{
/// A polynomial in one variable. The default is zero.
class Polynomial1
{
public:
    Polynomial1() = default;
    /// From the constant term up.
    Polynomial1(std::initializer_list<double> coefficients) : Polynomial1(std::vector(coefficients)) {}
    explicit Polynomial1(std::vector<double> coefficients);

    /// From the constant term up, to the last that is not zero.
    [[nodiscard]] std::span<const double> GetCoefficients() const noexcept { return mCoefficients; }
    /// Of zero, -1.
    [[nodiscard]] int GetDegree() const noexcept { return static_cast<int>(mCoefficients.size()) - 1; }
    /// Zero beyond the degree.
    double operator[](std::size_t power) const noexcept
    {
        return power < mCoefficients.size() ? mCoefficients[power] : 0.0;
    }
    double operator()(double t) const noexcept;

    [[nodiscard]] Polynomial1 GetDerivative() const;
    /// The one that is zero at zero.
    [[nodiscard]] Polynomial1 GetIntegral() const;

    bool operator==(const Polynomial1&) const = default;

private:
    std::vector<double> mCoefficients;
};

Polynomial1 operator+(const Polynomial1& a, const Polynomial1& b);
Polynomial1 operator-(const Polynomial1& a, const Polynomial1& b);
Polynomial1 operator-(const Polynomial1& a);
Polynomial1 operator*(const Polynomial1& a, const Polynomial1& b);
Polynomial1 operator*(const Polynomial1& a, double scale);
Polynomial1 operator*(double scale, const Polynomial1& a);

struct PolynomialDivision
{
    Polynomial1 quotient;
    Polynomial1 remainder;
};

/// Dividing by zero leaves everything in the remainder.
[[nodiscard]] PolynomialDivision Divide(const Polynomial1& dividend, const Polynomial1& divisor);
} // namespace wm
