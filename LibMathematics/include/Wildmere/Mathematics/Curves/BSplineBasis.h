#pragma once

#include <Wildmere/Mathematics/Curves/ParameterRange.h>

#include <cstddef>
#include <span>
#include <vector>

namespace wm
{
/// The functions that blend a B-spline's control points along one parameter. There are more of them than the degree.
class BSplineBasis
{
public:
    /// Evenly spaced over 0 to 1, and reaching the first and last control points.
    [[nodiscard]] static BSplineBasis Open(std::size_t count, std::size_t degree);
    /// Evenly spaced over 0 to 1, in a loop. No control point is repeated.
    [[nodiscard]] static BSplineBasis Periodic(std::size_t count, std::size_t degree);
    /// All of the knots, which never fall: `degree + 1` more than the control points. The domain leaves out `degree` of
    /// them at each end.
    [[nodiscard]] static BSplineBasis FromKnots(std::vector<double> knots, std::size_t degree);
    /// The knots of one period, with both ends: one more than the control points.
    [[nodiscard]] static BSplineBasis FromPeriodicKnots(const std::vector<double>& knots, std::size_t degree);

    /// Of the functions, and so of the control points.
    [[nodiscard]] std::size_t GetCount() const noexcept
    {
        return mKnots.size() - mDegree - 1 - (mDomain.periodic ? mDegree : 0);
    }
    [[nodiscard]] std::size_t GetDegree() const noexcept { return mDegree; }
    [[nodiscard]] const ParameterRange& GetDomain() const noexcept { return mDomain; }
    /// Those of a periodic basis go on for `degree` beyond each end.
    [[nodiscard]] std::span<const double> GetKnots() const noexcept { return mKnots; }
    /// The share of a control point at `t`.
    [[nodiscard]] double GetValue(std::size_t index, double t) const;

private:
    BSplineBasis(std::vector<double> knots, std::size_t degree);

    std::vector<double> mKnots;
    std::size_t mDegree;
    ParameterRange mDomain;
};
} // namespace wm
