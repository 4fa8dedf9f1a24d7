#pragma once

#include <Wildmere/Mathematics/Curves/ImplicitSurface.h>

namespace wm
{
enum class QuadricKind : std::uint8_t
{
    Empty,
    Point,
    Line,
    Plane,
    ParallelPlanes,
    CrossingPlanes,
    ParabolicCylinder,
    EllipticCylinder,
    HyperbolicCylinder,
    EllipticParaboloid,
    HyperbolicParaboloid,
    EllipticCone,
    HyperboloidOfOneSheet,
    HyperboloidOfTwoSheets,
    Ellipsoid,
    AllOfSpace
};

/// The points p with `Dot(p, quadratic * p) + Dot(linear, p) + constant == 0`. The matrix need not be symmetric.
template <class Real>
class QuadricSurface : public ImplicitSurface<Real>
{
public:
    /// The coefficients are finite.
    QuadricSurface(const Matrix3<Real>& quadratic, const Vector3<Real>& linear, Real constant);

    [[nodiscard]] const Matrix3<Real>& GetQuadratic() const noexcept { return mQuadratic; }
    [[nodiscard]] const Vector3<Real>& GetLinear() const noexcept { return mLinear; }
    [[nodiscard]] Real GetConstant() const noexcept { return mConstant; }
    [[nodiscard]] ImplicitJet Evaluate(const Vector3<double>& point) const override;

    /// Exactly, for the coefficients as they are: a cone whose coefficients were rounded is a hyperboloid.
    [[nodiscard]] QuadricKind Classify() const;

private:
    Matrix3<Real> mQuadratic;
    Vector3<Real> mLinear;
    Real mConstant;
};
} // namespace wm
