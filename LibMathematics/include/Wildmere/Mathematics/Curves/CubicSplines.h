#pragma once

#include <Wildmere/Mathematics/Curves/ControlPoints.h>
#include <Wildmere/Mathematics/Curves/Curve.h>

namespace wm
{
/// When a spline passes through its points.
struct SplineTiming
{
    /// They rise; by default 0, 1, 2 and so on. A closed spline has one more, for its return to the first point.
    std::vector<double> times{};
    bool closed = false;
};

/// Cubic pieces through two or more points. Its kinds differ in how they choose the velocities there.
template <class Real, std::size_t Size>
class BasicCubicSpline : public BasicCurve<Real, Size>, public ControlPoints<Real, Size>
{
public:
    [[nodiscard]] ParameterRange GetDomain() const final;
    [[nodiscard]] CurveJet<Size> Evaluate(double t) const final;
    /// The times.
    [[nodiscard]] std::span<const double> GetBreaks() const final { return mTiming.times; }

protected:
    enum class Passage : std::uint8_t
    {
        Arriving,
        Leaving
    };

    BasicCubicSpline(std::vector<Vector<Real, Size>> points, SplineTiming timing);

    /// A piece begins at the point of the same index.
    [[nodiscard]] Vector<double, Size> GetChord(std::size_t piece) const;
    [[nodiscard]] double GetDuration(std::size_t piece) const;

private:
    [[nodiscard]] virtual Vector<double, Size> ChooseVelocity(std::size_t point, Passage passage) const = 0;

    SplineTiming mTiming;
};

/// The velocity at each point is given.
template <class Real, std::size_t Size>
class BasicHermiteSpline : public BasicCubicSpline<Real, Size>
{
public:
    BasicHermiteSpline(std::vector<Vector<Real, Size>> points, std::vector<Vector<Real, Size>> velocities,
                       SplineTiming timing = {});

    [[nodiscard]] std::span<const Vector<Real, Size>> GetVelocities() const noexcept { return mVelocities; }
    void SetVelocity(std::size_t index, const Vector<Real, Size>& velocity);

private:
    using Passage = typename BasicCubicSpline<Real, Size>::Passage;

    [[nodiscard]] Vector<double, Size> ChooseVelocity(std::size_t point, Passage passage) const override;

    std::vector<Vector<Real, Size>> mVelocities;
};

/// Each is usually from -1 to 1.
struct TCBShape
{
    double tension = 0.0;    ///< At 1 the curve stops at the point.
    double continuity = 0.0; ///< Any but 0 makes a corner; at -1 the curve arrives and leaves along the chords.
    double bias = 0.0;       ///< At 1 the curve passes along the chord before the point, and at -1 along that after.

    bool operator==(const TCBShape&) const = default;
};

/// Kochanek and Bartels's spline. Moving a point changes two pieces on each side of it.
template <class Real, std::size_t Size>
class BasicTCBSpline : public BasicCubicSpline<Real, Size>
{
public:
    /// A shape for each point; or none, which makes Catmull and Rom's spline.
    explicit BasicTCBSpline(std::vector<Vector<Real, Size>> points, std::vector<TCBShape> shapes = {},
                            SplineTiming timing = {});

    [[nodiscard]] std::span<const TCBShape> GetShapes() const noexcept { return mShapes; }
    void SetShape(std::size_t index, const TCBShape& shape);

private:
    using Passage = typename BasicCubicSpline<Real, Size>::Passage;

    [[nodiscard]] Vector<double, Size> ChooseVelocity(std::size_t point, Passage passage) const override;

    std::vector<TCBShape> mShapes;
};

template <class Real>
using HermiteSpline2 = BasicHermiteSpline<Real, 2>;
template <class Real>
using HermiteSpline3 = BasicHermiteSpline<Real, 3>;
template <class Real>
using TCBSpline2 = BasicTCBSpline<Real, 2>;
template <class Real>
using TCBSpline3 = BasicTCBSpline<Real, 3>;
} // namespace wm
