#include <Wildmere/Mathematics/Exact/Integer.h>

#include <Wildmere/Core/Diagnostics/Error.h>

#include <boost/multiprecision/cpp_int.hpp>

namespace wm
{
struct Integer::Digits
{
    using Value =
        boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

    Value value;
};

Integer::Integer(std::uint64_t twosComplement, bool isNegative)
    : Integer(Digits{isNegative ? -Digits::Value(0 - twosComplement) : Digits::Value(twosComplement)})
{
}

Integer::Integer(Digits&& digits)
    : mDigits(digits.value.is_zero() ? nullptr : std::make_shared<const Digits>(std::move(digits)))
{
}

const Integer::Digits& Integer::GetDigits() const noexcept
{
    static const Digits zero;
    return mDigits ? *mDigits : zero;
}

std::optional<Integer> Integer::Parse(std::string_view text)
{
    const bool isNegative = text.starts_with('-');
    if (isNegative || text.starts_with('+'))
        text.remove_prefix(1);
    if (text.empty() || text.find_first_not_of("0123456789") != std::string_view::npos)
        return std::nullopt;
    text.remove_prefix(std::min(text.find_first_not_of('0'), text.size() - 1)); // Boost would read octal
    const Digits::Value magnitude(std::string{text});
    return Integer(Digits{isNegative ? -magnitude : magnitude});
}

std::string Integer::ToString() const
{
    return GetDigits().value.str();
}

std::optional<std::int64_t> Integer::ToInt64() const
{
    const Digits::Value& value = GetDigits().value;
    if (value < INT64_MIN || value > INT64_MAX)
        return std::nullopt;
    return value.convert_to<std::int64_t>();
}

int Integer::GetSign() const noexcept
{
    return GetDigits().value.sign();
}

std::size_t Integer::GetBitCount() const
{
    return mDigits ? std::size_t{msb(abs(mDigits->value))} + 1 : 0;
}

Integer Integer::operator-() const
{
    return Integer(Digits{-GetDigits().value});
}

Integer operator+(const Integer& a, const Integer& b)
{
    return Integer(Integer::Digits{a.GetDigits().value + b.GetDigits().value});
}

Integer operator-(const Integer& a, const Integer& b)
{
    return Integer(Integer::Digits{a.GetDigits().value - b.GetDigits().value});
}

Integer operator*(const Integer& a, const Integer& b)
{
    return Integer(Integer::Digits{a.GetDigits().value * b.GetDigits().value});
}

Integer operator/(const Integer& a, const Integer& b)
{
    if (!b.mDigits)
        throw Error("Integer: a quotient's divisor is 0");
    return Integer(Integer::Digits{a.GetDigits().value / b.mDigits->value});
}

Integer operator%(const Integer& a, const Integer& b)
{
    if (!b.mDigits)
        throw Error("Integer: a remainder's divisor is 0");
    return Integer(Integer::Digits{a.GetDigits().value % b.mDigits->value});
}

Integer Integer::operator<<(std::size_t bits) const
{
    return Integer(Digits{GetDigits().value << bits});
}

std::strong_ordering Integer::operator<=>(const Integer& other) const noexcept
{
    return GetDigits().value.compare(other.GetDigits().value) <=> 0;
}

Integer Gcd(const Integer& a, const Integer& b)
{
    if (!a.mDigits || !b.mDigits)
        return Integer(Integer::Digits{abs((a.mDigits ? a : b).GetDigits().value)});

    // The denominators of doubles, and of their sums and products, are powers of two.
    const Integer::Digits::Value first = abs(a.mDigits->value);
    const Integer::Digits::Value second = abs(b.mDigits->value);
    if (lsb(first) == msb(first) || lsb(second) == msb(second))
        return Integer(Integer::Digits{Integer::Digits::Value(1U) << std::min(lsb(first), lsb(second))});
    return Integer(Integer::Digits{gcd(first, second)});
}
} // namespace wm
