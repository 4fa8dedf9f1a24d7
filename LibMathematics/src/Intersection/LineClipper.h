#pragma once

#include "Intersection/Slabs.h"

namespace wm::detail::intersection
{
using MaybeRange = std::optional<Interval<double>>;

/// Of two parts of one convex shape.
inline MaybeRange JoinRanges(const MaybeRange& a, const MaybeRange& b)
{
    if (!a || !b)
        return a ? a : b;
    return Interval<double>{std::min(a->lower, b->lower), std::max(a->upper, b->upper)};
}

template <std::size_t Size>
MaybeRange GetRange(const OneCurvePart<Size>& part)
{
    return part ? MaybeRange(part->range) : std::nullopt;
}

/// What a convex shape leaves of a curve's parameter. Each cut is made twice: by the shape, and by the shape grown by
/// the slack. If only the second leaves anything, the curve touches, at one point.
class RangeClipper
{
public:
    explicit RangeClipper(const Interval<double>& range) : mExact(range), mGrown(range) {}

    void Keep(const Interval<double>& exact, const Interval<double>& grown)
    {
        mExact = {std::max(mExact.lower, exact.lower), std::min(mExact.upper, exact.upper)};
        mGrown = {std::max(mGrown.lower, grown.lower), std::min(mGrown.upper, grown.upper)};
        KeepAllIf(grown.lower <= grown.upper); // NaN meets nothing.
    }
    void Keep(const Interval<double>& exact, double margin)
    {
        Keep(exact, {exact.lower - margin, exact.upper + margin});
    }
    void KeepAllIf(bool condition)
    {
        if (!condition)
            mGrown = {gInfinity, -gInfinity};
    }

    [[nodiscard]] std::optional<Interval<double>> GetRange() const
    {
        if (mGrown.lower > mGrown.upper)
            return std::nullopt;
        if (mExact.lower <= mExact.upper)
            return mExact;
        const double contact = Confine((mExact.lower + mExact.upper) / 2, mGrown);
        return Interval<double>{contact, contact};
    }

private:
    Interval<double> mExact;
    Interval<double> mGrown;
};

/// A rate of change along a line that is lost in rounding. A segment's direction has the errors of its ends.
template <std::size_t Size>
double GetNegligibleRate(const Straight<Size>& line)
{
    return gParallel * (line.range.upper < gInfinity ? GetMagnitude(line) : GetMagnitude(line.direction));
}

template <std::size_t Size>
Vector<double, Size> GetPoint(const Straight<Size>& line, double t)
{
    return MakeVector<double, Size>([&](std::size_t i) {
        return line.direction[i] == 0 ? line.origin[i] : line.origin[i] + line.direction[i] * t;
    });
}

template <std::size_t Size>
CurvePart<double, Size> GetPart(const Straight<Size>& line, const Interval<double>& range)
{
    return {range, GetPoint(line, range.lower), GetPoint(line, range.upper)};
}

template <std::size_t Size>
OneCurvePart<Size> GetPart(const Straight<Size>& line, const std::optional<Interval<double>>& range)
{
    if (!range)
        return std::nullopt;
    return GetPart(line, *range);
}

/// Where `offset + t * rate` is shortest. The rate is not zero.
template <std::size_t Size>
struct Flyby
{
    Flyby(const Vector<double, Size>& offset, const Vector<double, Size>& rate)
        : t(-Dot(offset, rate) / Dot(rate, rate)), distance(Length(offset + rate * t)), speed(Length(rate))
    {
    }

    /// Where it is no longer than `radius`; only t if it never is.
    [[nodiscard]] Interval<double> GetChord(double radius) const
    {
        return Around(t, GetOtherSide(radius, distance) / speed);
    }
    /// Likewise, but one that is within the slack of a tangent is a tangent.
    [[nodiscard]] Interval<double> GetChord(double radius, double slack) const
    {
        return GetChord(distance < radius - slack ? radius : 0.0);
    }

    double t;
    double distance;
    double speed;
};

/// Cuts a line, a ray or a segment down to what is in a convex shape.
template <std::size_t Size>
class LineClipper : public RangeClipper
{
public:
    using Point = Vector<double, Size>;

    /// Borrows the line.
    LineClipper(const Straight<Size>& line, double slack)
        : RangeClipper(line.range), mLine(line), mSlack(slack), mNegligibleRate(GetNegligibleRate(line))
    {
    }

    /// Keeps where `offset + t * rate` is in a range. All three are lengths times `weight`.
    void KeepBetween(double offset, double rate, const Interval<double>& range, double weight = 1)
    {
        const double slack = mSlack * weight;
        if (std::abs(rate) <= mNegligibleRate * weight)
        {
            KeepAllIf(offset >= range.lower - slack && offset <= range.upper + slack);
            return;
        }
        const double first = (range.lower - offset) / rate;
        const double second = (range.upper - offset) / rate;
        Keep(rate > 0 ? Interval<double>{first, second} : Interval<double>{second, first}, slack / std::abs(rate));
    }

    void KeepIn(const Slab<Size>& slab)
    {
        KeepBetween(Dot(slab.axis, mLine.origin), Dot(slab.axis, mLine.direction), slab.range, GetMagnitude(slab.axis));
    }

    /// Keeps where `offset + t * rate` is no longer than a radius.
    void KeepWithin(const Point& offset, const Point& rate, double radius)
    {
        if (GetMagnitude(rate) <= mNegligibleRate)
        {
            KeepAllIf(Length(offset) <= radius + mSlack);
            return;
        }
        const Flyby<Size> flyby(offset, rate);
        if (flyby.distance <= radius + mSlack)
            Keep(flyby.GetChord(radius, mSlack), flyby.GetChord(radius + mSlack));
        else
            KeepAllIf(false);
    }

    [[nodiscard]] OneCurvePart<Size> GetPart() const { return intersection::GetPart(mLine, GetRange()); }

private:
    const Straight<Size>& mLine;
    double mSlack;
    double mNegligibleRate;
};

/// The part of a line in a shape that has slabs.
template <std::size_t Size, class Shape>
OneCurvePart<Size> ClipLine(const Straight<Size>& line, const Shape& shape, double slack)
{
    LineClipper<Size> clipper(line, slack);
    for (const Slab<Size>& slab : GetSlabs(shape))
        clipper.KeepIn(slab);
    return clipper.GetPart();
}
} // namespace wm::detail::intersection
