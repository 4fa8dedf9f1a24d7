#include <Wildmere/Mathematics/Exact/Rational.h>

#include "Exact/Dyadic.h"
#include <Wildmere/Core/Diagnostics/Error.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace wm
{
namespace exact
{
namespace
{
const Integer& GetOne()
{
    static const Integer one = 1;
    return one;
}

template <class Real>
Real RoundFraction(const Integer& numerator, const Integer& denominator)
{
    using Limits = std::numeric_limits<Real>;
    const Integer magnitude = numerator.GetSign() < 0 ? -numerator : numerator;
    const auto divideByPower = [&](std::int64_t exponent) {
        const auto bits = static_cast<std::size_t>(std::abs(exponent));
        return exponent < 0 ? std::pair(magnitude << bits, denominator) : std::pair(magnitude, denominator << bits);
    };

    // The least for which the fraction is below 2^exponent.
    auto exponent = static_cast<std::int64_t>(magnitude.GetBitCount() - denominator.GetBitCount());
    if (const auto [top, bottom] = divideByPower(exponent); top >= bottom)
        ++exponent;

    Real rounded = Limits::infinity();
    if (exponent <= Limits::max_exponent)
    {
        const int unit = static_cast<int>(std::max<std::int64_t>(exponent, Limits::min_exponent)) - Limits::digits;
        const auto [top, bottom] = divideByPower(unit);
        std::int64_t count = *(top / bottom).ToInt64();
        const Integer twiceRest = (top - bottom * count) << 1;
        if (twiceRest > bottom || (twiceRest == bottom && count % 2 == 1))
            ++count;
        rounded = std::ldexp(static_cast<Real>(count), unit);
    }
    return numerator.GetSign() < 0 ? -rounded : rounded;
}
} // namespace
} // namespace exact

Rational::Rational(double value)
{
    if (!std::isfinite(value))
        throw Error("Rational: {} is not finite", value);
    const exact::Dyadic parts(value);
    const auto magnitude = static_cast<std::int64_t>(parts.magnitude);
    mNumerator = parts.isNegative ? -magnitude : magnitude;
    if (parts.exponent < 0)
        mDenominator = exact::GetOne() << static_cast<std::size_t>(-parts.exponent);
    else
        mNumerator = mNumerator << static_cast<std::size_t>(parts.exponent);
}

Rational::Rational(const Integer& numerator, const Integer& denominator)
    : mNumerator(numerator), mDenominator(denominator)
{
    if (denominator.GetSign() == 0)
        throw Error("Rational: the divisor is 0");
    if (denominator != exact::GetOne())
    {
        const Integer common = denominator.GetSign() < 0 ? -Gcd(numerator, denominator) : Gcd(numerator, denominator);
        if (common != exact::GetOne())
        {
            mNumerator /= common;
            mDenominator /= common;
        }
    }
    if (mDenominator == exact::GetOne())
        mDenominator = {};
}

std::optional<Rational> Rational::Parse(std::string_view text)
{
    const std::size_t slash = text.find('/');
    const std::optional<Integer> top = Integer::Parse(text.substr(0, slash));
    const std::optional<Integer> bottom =
        Integer::Parse(slash == std::string_view::npos ? "1" : text.substr(slash + 1));
    if (!top || !bottom || bottom->GetSign() == 0)
        return std::nullopt;
    return Rational(*top, *bottom);
}

std::string Rational::ToString() const
{
    return mDenominator.GetSign() == 0 ? mNumerator.ToString() : mNumerator.ToString() + '/' + mDenominator.ToString();
}

double Rational::ToDouble() const
{
    return exact::RoundFraction<double>(mNumerator, GetDenominator());
}

float Rational::ToFloat() const
{
    return exact::RoundFraction<float>(mNumerator, GetDenominator());
}

const Integer& Rational::GetDenominator() const
{
    return mDenominator.GetSign() == 0 ? exact::GetOne() : mDenominator;
}

Rational Rational::operator-() const
{
    Rational negated = *this;
    negated.mNumerator = -mNumerator;
    return negated;
}

Rational operator+(const Rational& a, const Rational& b)
{
    if (a.mDenominator == b.mDenominator)
        return {a.mNumerator + b.mNumerator, a.GetDenominator()};
    return {a.mNumerator * b.GetDenominator() + b.mNumerator * a.GetDenominator(),
            a.GetDenominator() * b.GetDenominator()};
}

Rational operator-(const Rational& a, const Rational& b)
{
    return a + -b;
}

Rational operator*(const Rational& a, const Rational& b)
{
    return {a.mNumerator * b.mNumerator, a.GetDenominator() * b.GetDenominator()};
}

Rational operator/(const Rational& a, const Rational& b)
{
    return {a.mNumerator * b.GetDenominator(), a.GetDenominator() * b.mNumerator};
}

std::strong_ordering Rational::operator<=>(const Rational& other) const
{
    return mNumerator * other.GetDenominator() <=> other.mNumerator * GetDenominator();
}
} // namespace wm
