#pragma once

#include <Wildmere/Mathematics/Curves/CubicSplines.h>

namespace wm
{
/// The velocities at an open spline's ends. An end that has none is free, and has no acceleration.
template <class Velocity>
struct SplineClamps
{
    std::optional<Velocity> start{};
    std::optional<Velocity> end{};
};

/// The spline whose acceleration is continuous. Moving a point changes all of it, and solves for it again.
template <class Real, std::size_t Size>
class BasicNaturalSpline : public BasicCubicSpline<Real, Size>
{
public:
    explicit BasicNaturalSpline(std::vector<Vector<Real, Size>> points, SplineTiming timing = {},
                                const SplineClamps<Vector<Real, Size>>& clamps = {});

    void SetControlPoint(std::size_t index, const Vector<Real, Size>& point) override;

private:
    using Passage = typename BasicCubicSpline<Real, Size>::Passage;

    [[nodiscard]] Vector<double, Size> ChooseVelocity(std::size_t point, Passage passage) const override;
    void SolveVelocities();

    SplineClamps<Vector<Real, Size>> mClamps;
    std::vector<Vector<double, Size>> mVelocities;
};

template <class Real>
using NaturalSpline2 = BasicNaturalSpline<Real, 2>;
template <class Real>
using NaturalSpline3 = BasicNaturalSpline<Real, 3>;

/// The same, through numbers.
class NaturalSpline1
{
public:
    explicit NaturalSpline1(const std::vector<double>& values, SplineTiming timing = {},
                            const SplineClamps<double>& clamps = {});

    [[nodiscard]] ParameterRange GetDomain() const { return mSpline.GetDomain(); }
    double operator()(double t) const { return Evaluate(t)[0]; }
    /// The value, and then its first three derivatives.
    [[nodiscard]] std::array<double, 4> Evaluate(double t) const;
    void SetValue(std::size_t index, double value) { mSpline.SetControlPoint(index, {value, 0.0}); }

private:
    NaturalSpline2<double> mSpline; ///< Along the X axis.
};
} // namespace wm
