#pragma once

#include <Wildmere/Mathematics/Interpolation/Interpolated.h>

#include <span>
#include <vector>

namespace wm
{
/// The function through scattered values, in 2D or 3D, that bends least. It is defined everywhere. Making one takes
/// time that grows as the cube of the points' count, and a query visits them all. Any number of threads may read one.
template <class Real, std::size_t Size>
class ThinPlateSpline
{
public:
    using Point = Vector<Real, Size>;

    /// It minimises the sum of the squared misses, plus `smoothing` times the bending energy that it would have if the
    /// points' RMS distance from their mean were 1. So 0 passes through the values, and infinity is the best plane.
    /// Points in a line, or in 3D a plane, give no slope across it. Throws Error if there are no points, the counts
    /// differ, a point or value is not finite, or `smoothing` is negative.
    ThinPlateSpline(std::span<const Point> points, std::span<const Real> values, double smoothing = 0.0);

    [[nodiscard]] Real Evaluate(const Point& point) const;
    /// At one of the points, its own term has no Hessian, nor in 3D a gradient, and is left out of them.
    [[nodiscard]] Interpolated<Real, Size> Differentiate(const Point& point) const;
    /// The integral, over all space, of the sum of the squares of the Hessian's entries.
    [[nodiscard]] double GetBendingEnergy() const noexcept { return mBendingEnergy; }

private:
    Vector<double, Size> mCenter;
    double mRadius = 1.0;
    std::vector<Vector<double, Size>> mPoints; ///< From the centre, in radii, as the slope is.
    std::vector<double> mWeights;
    double mConstant = 0.0;
    Vector<double, Size> mSlope;
    double mBendingEnergy = 0.0;
};

template <class Real>
using ThinPlateSpline2 = ThinPlateSpline<Real, 2>;
template <class Real>
using ThinPlateSpline3 = ThinPlateSpline<Real, 3>;
} // namespace wm
