#pragma once

#include <Wildmere/Mathematics/Curves/BSplineBasis.h>
#include <Wildmere/Mathematics/Curves/ControlPoints.h>
#include <Wildmere/Mathematics/Shapes/Faceted.h>

namespace wm
{
struct VolumeJet
{
    Vector3<double> position;
    Matrix3<double> jacobian{}; ///< Its columns are the derivatives by u, v and w.
};

/// A point that moves with three parameters, which it confines to their domains.
template <class Real>
class BSplineVolume : public ControlPoints<Real, 3>
{
public:
    BSplineVolume(std::vector<Vector3<Real>> points, BSplineBasis u, BSplineBasis v, BSplineBasis w);
    /// With open bases, and control points so placed that u, v and w run evenly along the box's x, y and z. Each count
    /// is 2 or more; along an axis that has too few for `degree`, the degree is the highest that it can have.
    [[nodiscard]] static BSplineVolume FromBox(const AxisAlignedBox3<Real>& box,
                                               const std::array<std::size_t, 3>& counts, std::size_t degree = 3);

    [[nodiscard]] const std::array<BSplineBasis, 3>& GetBases() const noexcept { return mBases; }
    [[nodiscard]] std::array<ParameterRange, 3> GetDomain() const noexcept;
    [[nodiscard]] VolumeJet Evaluate(double u, double v, double w) const;
    [[nodiscard]] Vector3<Real> GetPosition(double u, double v, double w) const;

private:
    std::array<BSplineBasis, 3> mBases;
};
} // namespace wm
