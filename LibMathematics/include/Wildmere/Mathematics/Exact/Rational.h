#pragma once

#include <Wildmere/Mathematics/Exact/Integer.h>

namespace wm
{
/// A fraction of any size, in its lowest terms. `Vector<Rational, Size>` has all of Vector but Length and Normalize.
class Rational
{
public:
    Rational() = default;
    Rational(Integer whole) : mNumerator(std::move(whole)) {}
    template <std::integral Whole>
    Rational(Whole whole) : mNumerator(whole)
    {
    }
    /// Exactly that float or double, so that 0.1 is not 1/10. Throws Error if it is not finite.
    Rational(double value);
    /// Throws Error if the denominator is 0.
    Rational(const Integer& numerator, const Integer& denominator);

    /// As "-22/7" or "3". Nothing for any other text, or for a denominator of 0.
    [[nodiscard]] static std::optional<Rational> Parse(std::string_view text);
    [[nodiscard]] std::string ToString() const;

    /// The nearest, or the even one of two as near. What is too large gives an infinity.
    [[nodiscard]] double ToDouble() const;
    [[nodiscard]] float ToFloat() const;

    [[nodiscard]] const Integer& GetNumerator() const noexcept { return mNumerator; }
    /// It is positive.
    [[nodiscard]] const Integer& GetDenominator() const;
    /// -1, 0 or 1.
    [[nodiscard]] int GetSign() const noexcept { return mNumerator.GetSign(); }

    Rational operator-() const;
    friend Rational operator+(const Rational& a, const Rational& b);
    friend Rational operator-(const Rational& a, const Rational& b);
    friend Rational operator*(const Rational& a, const Rational& b);
    /// Throws Error if `b` is 0.
    friend Rational operator/(const Rational& a, const Rational& b);

    Rational& operator+=(const Rational& other) { return *this = *this + other; }
    Rational& operator-=(const Rational& other) { return *this = *this - other; }
    Rational& operator*=(const Rational& other) { return *this = *this * other; }
    Rational& operator/=(const Rational& other) { return *this = *this / other; }

    std::strong_ordering operator<=>(const Rational& other) const;
    bool operator==(const Rational& other) const = default;

private:
    Integer mNumerator;
    Integer mDenominator; ///< 0 stands for 1, so that a whole number, and one that was moved from, needs none.
};
} // namespace wm
