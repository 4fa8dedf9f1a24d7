#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace wm
{
/// A whole number of any size. Copies share their digits, so they are cheap, and may go to other threads.
class Integer
{
public:
    Integer() = default;
    template <std::integral Whole>
    Integer(Whole value) : Integer(static_cast<std::uint64_t>(value), value < Whole{})
    {
    }

    /// Decimal digits, which may have a sign before them. Nothing for any other text.
    [[nodiscard]] static std::optional<Integer> Parse(std::string_view text);
    [[nodiscard]] std::string ToString() const;
    /// Nothing if it does not fit.
    [[nodiscard]] std::optional<std::int64_t> ToInt64() const;

    /// -1, 0 or 1.
    [[nodiscard]] int GetSign() const noexcept;
    /// Of the magnitude; 0 for 0.
    [[nodiscard]] std::size_t GetBitCount() const;

    Integer operator-() const;
    friend Integer operator+(const Integer& a, const Integer& b);
    friend Integer operator-(const Integer& a, const Integer& b);
    friend Integer operator*(const Integer& a, const Integer& b);
    /// As with int, quotients are rounded towards zero. Throws Error if `b` is 0, as % does.
    friend Integer operator/(const Integer& a, const Integer& b);
    friend Integer operator%(const Integer& a, const Integer& b);
    /// Multiplies by 2^bits.
    Integer operator<<(std::size_t bits) const;

    Integer& operator+=(const Integer& other) { return *this = *this + other; }
    Integer& operator-=(const Integer& other) { return *this = *this - other; }
    Integer& operator*=(const Integer& other) { return *this = *this * other; }
    Integer& operator/=(const Integer& other) { return *this = *this / other; }
    Integer& operator%=(const Integer& other) { return *this = *this % other; }

    std::strong_ordering operator<=>(const Integer& other) const noexcept;
    bool operator==(const Integer& other) const noexcept { return std::is_eq(*this <=> other); }

    /// The greatest common divisor, which is never negative.
    friend Integer Gcd(const Integer& a, const Integer& b);

private:
    struct Digits;

    Integer(std::uint64_t twosComplement, bool isNegative);
    explicit Integer(Digits&& digits);
    [[nodiscard]] const Digits& GetDigits() const noexcept;

    std::shared_ptr<const Digits> mDigits; ///< Null for 0.
};
} // namespace wm
