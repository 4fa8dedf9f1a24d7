#pragma once

#include <Wildmere/Mathematics/Algebra/Matrix.h>
#include <Wildmere/Mathematics/Curves/ParameterRange.h>

#include <span>
#include <vector>

namespace wm
{
/// A position, and then its first three derivatives.
template <std::size_t Size>
using CurveJet = std::array<Vector<double, Size>, 4>;

template <class Real, std::size_t Size>
struct CurveFrame
{
    Vector<Real, Size> position;
    Matrix<Real, Size> axes{}; ///< A rotation, whose columns are the tangent, the normal and in 3D the binormal.

    void Fields(auto& visit) { visit(position, axes); }
};

/// A point that moves with a parameter. `Real` is the type of its points and vectors; it is evaluated in double.
/// Where pieces join, a query answers for the one that follows, and at the domain's end for the last.
template <class Real, std::size_t Size>
class BasicCurve
{
public:
    virtual ~BasicCurve() = default;

    [[nodiscard]] virtual ParameterRange GetDomain() const = 0;
    /// The stock curves confine `t` to the domain. The library passes no other.
    [[nodiscard]] virtual CurveJet<Size> Evaluate(double t) const = 0;
    /// Where smooth pieces join, in rising order. The domain's ends may be among them.
    [[nodiscard]] virtual std::span<const double> GetBreaks() const { return {}; }

    [[nodiscard]] Vector<Real, Size> GetPosition(double t) const;
    /// A unit vector. Where the curve stops, as at a cusp, it is the way in which it next moves, or else last moved.
    /// That of a curve that never moves is +X.
    [[nodiscard]] Vector<Real, Size> GetTangent(double t) const;
    /// In 2D the normal is to the left. In 3D it is towards the centre of the next bend that the derivatives show; on a
    /// straight part it depends on the tangent alone.
    [[nodiscard]] CurveFrame<Real, Size> GetFrenetFrame(double t) const;
    /// In 2D, a turn to the right is negative. It is 0 where the curve stops.
    [[nodiscard]] Real GetCurvature(double t) const;
    /// That of a right-handed helix is positive. It is 0 where the curve stops or is straight.
    [[nodiscard]] Real GetTorsion(double t) const
        requires(Size == 3);
};

template <class Real>
using Curve2 = BasicCurve<Real, 2>;
template <class Real>
using Curve3 = BasicCurve<Real, 3>;

/// The parameters, from one end to the other, that divide each smooth piece into `parts`.
template <class Real, std::size_t Size>
[[nodiscard]] std::vector<double> DividePieces(const BasicCurve<Real, Size>& curve, std::size_t parts);

/// Frames that follow the curve through `parameters` and do not twist about it. The first one's normal is as near to
/// `firstNormal` as may be; if that is zero or along the tangent, it is Frenet's. The error falls as the fourth power
/// of the steps.
template <class Real>
[[nodiscard]] std::vector<CurveFrame<Real, 3>> ComputeRotationMinimizingFrames(const Curve3<Real>& curve,
                                                                               std::span<const double> parameters,
                                                                               const Vector3<Real>& firstNormal = {});
} // namespace wm
