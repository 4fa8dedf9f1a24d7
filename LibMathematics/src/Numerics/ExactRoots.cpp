#include <Wildmere/Mathematics/Numerics/ExactRoots.h>

#include "Numerics/Values.h"

#include <bit>
#include <numeric>
#include <utility>

namespace wm
{
namespace numerics
{
namespace
{
/// From the constant term up, to the last that is not zero.
using ExactPolynomial = std::vector<Rational>;

void TrimZeros(ExactPolynomial& polynomial)
{
    while (!polynomial.empty() && polynomial.back().GetSign() == 0)
        polynomial.pop_back();
}

/// Returns the quotient, and leaves the remainder.
ExactPolynomial DivideOut(ExactPolynomial& dividend, const ExactPolynomial& divisor)
{
    ExactPolynomial quotient(dividend.size() + 1 - divisor.size());
    for (std::size_t power = quotient.size(); power-- > 0; dividend.pop_back())
    {
        quotient[power] = dividend.back() / divisor.back();
        for (std::size_t i = 0; i + 1 < divisor.size(); ++i)
            dividend[power + i] -= quotient[power] * divisor[i];
    }
    TrimZeros(dividend);
    return quotient;
}

/// The polynomial, its derivative and Euclid's remainders, negated. The last divides them all.
std::vector<ExactPolynomial> MakeSturmSequence(const ExactPolynomial& polynomial)
{
    std::vector<ExactPolynomial> sequence{polynomial};
    ExactPolynomial next;
    for (std::size_t power = 1; power < polynomial.size(); ++power)
        next.push_back(polynomial[power] * power);
    while (!next.empty())
    {
        sequence.push_back(std::exchange(next, sequence.back()));
        DivideOut(next, sequence.back());
        for (Rational& coefficient : next)
            coefficient = -coefficient;
    }
    return sequence;
}

using WholePolynomial = std::vector<Integer>;

/// With the same signs everywhere. Whole numbers spare each step of an evaluation its search for a common divisor.
WholePolynomial ClearDenominators(const ExactPolynomial& polynomial)
{
    Integer multiple = 1;
    for (const Rational& coefficient : polynomial)
        multiple *= coefficient.GetDenominator() / Gcd(multiple, coefficient.GetDenominator());
    WholePolynomial whole;
    for (const Rational& coefficient : polynomial)
        whole.push_back(coefficient.GetNumerator() * (multiple / coefficient.GetDenominator()));
    return whole;
}

/// The doubles, numbered in their order: 0 is zero, and this is infinity.
constexpr auto gLastRank = std::bit_cast<std::int64_t>(gInfinity);

double FromRank(std::int64_t rank) noexcept
{
    return rank < 0 ? -std::bit_cast<double>(-rank) : std::bit_cast<double>(rank);
}

/// Along the sequence, at the greatest number that rounds to the double of that rank. It falls by one at each root.
int CountSignChanges(const std::vector<WholePolynomial>& sequence, std::int64_t rank)
{
    const auto widen = [](std::int64_t at) {
        return std::abs(at) < gLastRank ? Rational(FromRank(at)) : Rational(Integer(at / gLastRank) << 1024);
    };
    const bool isBeyondAll = rank < -gLastRank || rank >= gLastRank;
    const Rational t = isBeyondAll ? Rational(rank) : (widen(rank) + widen(rank + 1)) / 2;
    const Integer denominator = isBeyondAll ? 0 : t.GetDenominator();
    int changes = 0;
    int lastSign = 0;
    for (const WholePolynomial& polynomial : sequence)
    {
        Integer value;
        Integer weight = 1;
        for (std::size_t power = polynomial.size(); power-- > 0; weight *= denominator)
            value = value * t.GetNumerator() + polynomial[power] * weight;
        if (const int sign = value.GetSign(); sign != 0 && std::exchange(lastSign, sign) == -sign)
            ++changes;
    }
    return changes;
}

void AddSimpleRoots(const ExactPolynomial& polynomial, int multiplicity, std::vector<PolynomialRoot>& roots)
{
    std::vector<WholePolynomial> sequence;
    for (const ExactPolynomial& term : MakeSturmSequence(polynomial))
        sequence.push_back(ClearDenominators(term));
    std::int64_t lower = -gLastRank - 1;
    const int last = CountSignChanges(sequence, gLastRank);
    for (int changes = CountSignChanges(sequence, lower); changes > last; --changes)
    {
        std::int64_t upper = gLastRank;
        while (lower + 1 < upper)
        {
            const std::int64_t middle = std::midpoint(lower, upper);
            (CountSignChanges(sequence, middle) < changes ? upper : lower) = middle;
        }
        const PolynomialRoot root{FromRank(upper), multiplicity};
        roots.insert(std::ranges::upper_bound(roots, root.value, {}, &PolynomialRoot::value), root);
    }
}
} // namespace
} // namespace numerics

std::vector<PolynomialRoot> FindExactRoots(std::span<const Rational> coefficients)
{
    numerics::ExactPolynomial rest(coefficients.begin(), coefficients.end());
    numerics::TrimZeros(rest);
    std::vector<PolynomialRoot> roots;
    // Each round takes out every root once. Those that the last took and this does not have run out.
    numerics::ExactPolynomial taken;
    for (int round = 0; rest.size() > 1 || taken.size() > 1; ++round)
    {
        numerics::ExactPolynomial repeated = numerics::MakeSturmSequence(rest).back();
        numerics::ExactPolynomial distinct = numerics::DivideOut(rest, repeated);
        if (round > 0)
            numerics::AddSimpleRoots(numerics::DivideOut(taken, distinct), round, roots);
        taken = std::move(distinct);
        rest = std::move(repeated);
    }
    return roots;
}
} // namespace wm
