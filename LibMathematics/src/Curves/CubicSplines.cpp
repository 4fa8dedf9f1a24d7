#include <Wildmere/Mathematics/Curves/CubicSplines.h>

#include "Curves/Checks.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Mathematics/Base/Cast.h>

#include <algorithm>

namespace wm
{
namespace
{
SplineTiming CompleteTiming(SplineTiming timing, std::size_t pointCount)
{
    if (pointCount < 2)
        throw Error("CubicSpline: it needs 2 points or more, and has {}", pointCount);
    std::vector<double>& times = timing.times;
    const std::size_t count = pointCount + (timing.closed ? 1 : 0);
    if (times.empty())
    {
        while (times.size() < count)
            times.push_back(static_cast<double>(times.size()));
    }
    curves::CheckCount("CubicSpline", "times", times.size(), count);
    for (std::size_t i = 0; i < count; ++i)
    {
        curves::CheckFinite("CubicSpline", "time", i, std::isfinite(times[i]));
        if (i > 0 && times[i] <= times[i - 1])
            throw Error("CubicSpline: time {} is not after the one before it", i);
    }
    return timing;
}

void CheckTCBShape(std::string_view caller, std::size_t index, const TCBShape& shape)
{
    curves::CheckFinite(caller, "shape", index, std::isfinite(shape.tension + shape.continuity + shape.bias));
}
} // namespace

template <class Real, std::size_t Size>
BasicCubicSpline<Real, Size>::BasicCubicSpline(std::vector<Vector<Real, Size>> points, SplineTiming timing)
    : ControlPoints<Real, Size>(std::move(points)),
      mTiming(CompleteTiming(std::move(timing), this->GetControlPoints().size()))
{
}

template <class Real, std::size_t Size>
ParameterRange BasicCubicSpline<Real, Size>::GetDomain() const
{
    return {mTiming.times.front(), mTiming.times.back(), mTiming.closed};
}

template <class Real, std::size_t Size>
CurveJet<Size> BasicCubicSpline<Real, Size>::Evaluate(double t) const
{
    using Point = Vector<double, Size>;
    t = GetDomain().Confine(t);
    const std::vector<double>& times = mTiming.times;
    const auto piece =
        static_cast<std::size_t>(std::upper_bound(times.begin(), times.end() - 1, t) - times.begin()) - 1;
    const auto points = this->GetControlPoints();
    const std::size_t next = (piece + 1) % points.size();

    // From the nearer end, at which the position and the velocity are then exact.
    const double duration = GetDuration(piece);
    const bool late = t - times[piece] > 0.5 * duration;
    const double elapsed = t - times[late ? piece + 1 : piece];
    const Point leaving = ChooseVelocity(piece, Passage::Leaving);
    const Point arriving = ChooseVelocity(next, Passage::Arriving);
    const Point jerk = (leaving + arriving - GetChord(piece) * (2.0 / duration)) * (6.0 / (duration * duration));
    const Point acceleration = (arriving - leaving) / duration + jerk * (late ? 0.5 * duration : -0.5 * duration);
    const Point velocity = late ? arriving : leaving;
    return {Cast<double>(points[late ? next : piece]) +
                (velocity + (acceleration + jerk * (elapsed / 3.0)) * (elapsed / 2.0)) * elapsed,
            velocity + (acceleration + jerk * (elapsed / 2.0)) * elapsed, acceleration + jerk * elapsed, jerk};
}

template <class Real, std::size_t Size>
Vector<double, Size> BasicCubicSpline<Real, Size>::GetChord(std::size_t piece) const
{
    const auto points = this->GetControlPoints();
    return Cast<double>(points[(piece + 1) % points.size()]) - Cast<double>(points[piece]);
}

template <class Real, std::size_t Size>
double BasicCubicSpline<Real, Size>::GetDuration(std::size_t piece) const
{
    return mTiming.times[piece + 1] - mTiming.times[piece];
}

template <class Real, std::size_t Size>
BasicHermiteSpline<Real, Size>::BasicHermiteSpline(std::vector<Vector<Real, Size>> points,
                                                   std::vector<Vector<Real, Size>> velocities, SplineTiming timing)
    : BasicCubicSpline<Real, Size>(std::move(points), std::move(timing)), mVelocities(std::move(velocities))
{
    curves::CheckCount("HermiteSpline", "velocities", mVelocities.size(), this->GetControlPoints().size());
    curves::CheckFinite("HermiteSpline", "velocity", GetVelocities());
}

template <class Real, std::size_t Size>
void BasicHermiteSpline<Real, Size>::SetVelocity(std::size_t index, const Vector<Real, Size>& velocity)
{
    curves::CheckIndex("SetVelocity", index, mVelocities.size());
    curves::CheckFinite("SetVelocity", "velocity", index, curves::IsFinite(velocity));
    mVelocities[index] = velocity;
}

template <class Real, std::size_t Size>
Vector<double, Size> BasicHermiteSpline<Real, Size>::ChooseVelocity(std::size_t point, Passage /*passage*/) const
{
    return Cast<double>(mVelocities[point]);
}

template <class Real, std::size_t Size>
BasicTCBSpline<Real, Size>::BasicTCBSpline(std::vector<Vector<Real, Size>> points, std::vector<TCBShape> shapes,
                                           SplineTiming timing)
    : BasicCubicSpline<Real, Size>(std::move(points), std::move(timing)), mShapes(std::move(shapes))
{
    if (mShapes.empty())
        mShapes.resize(this->GetControlPoints().size());
    curves::CheckCount("TCBSpline", "shapes", mShapes.size(), this->GetControlPoints().size());
    for (std::size_t i = 0; i < mShapes.size(); ++i)
        CheckTCBShape("TCBSpline", i, mShapes[i]);
}

template <class Real, std::size_t Size>
void BasicTCBSpline<Real, Size>::SetShape(std::size_t index, const TCBShape& shape)
{
    curves::CheckIndex("SetShape", index, mShapes.size());
    CheckTCBShape("SetShape", index, shape);
    mShapes[index] = shape;
}

template <class Real, std::size_t Size>
Vector<double, Size> BasicTCBSpline<Real, Size>::ChooseVelocity(std::size_t point, Passage passage) const
{
    // At an open end, the one piece stands for both.
    const std::size_t lastPiece = this->GetBreaks().size() - 2;
    const std::size_t before = point > 0 ? point - 1 : (this->GetDomain().periodic ? lastPiece : 0);
    const std::size_t after = std::min(point, lastPiece);

    const auto [tension, continuity, bias] = mShapes[point];
    const double corner = passage == Passage::Leaving ? continuity : -continuity;
    const Vector<double, Size> chords = this->GetChord(before) * ((1.0 + corner) * (1.0 + bias)) +
                                        this->GetChord(after) * ((1.0 - corner) * (1.0 - bias));
    return chords * ((1.0 - tension) / (this->GetDuration(before) + this->GetDuration(after)));
}

template class BasicCubicSpline<float, 2>;
template class BasicCubicSpline<float, 3>;
template class BasicCubicSpline<double, 2>;
template class BasicCubicSpline<double, 3>;
template class BasicHermiteSpline<float, 2>;
template class BasicHermiteSpline<float, 3>;
template class BasicHermiteSpline<double, 2>;
template class BasicHermiteSpline<double, 3>;
template class BasicTCBSpline<float, 2>;
template class BasicTCBSpline<float, 3>;
template class BasicTCBSpline<double, 2>;
template class BasicTCBSpline<double, 3>;
} // namespace wm
