#include <Wildmere/Mathematics/Algebra/Quaternion.h>

namespace wm
{
template <class Real>
Quaternion<Real> Quaternion<Real>::FromAxisAngle(const Vector3<Real>& axis, Real angle) noexcept
{
    const Vector3<Real> part = Normalize(axis) * std::sin(angle / 2);
    return Normalize(Quaternion{part.x, part.y, part.z, std::cos(angle / 2)});
}

template <class Real>
Quaternion<Real> Quaternion<Real>::FromMatrix(const Matrix3<Real>& rotation) noexcept
{
    // Each candidate is the quaternion times one of its own components; a large one is chosen.
    const auto& [xAxis, yAxis, zAxis] = rotation.columns;
    const Real xx = xAxis.x;
    const Real yy = yAxis.y;
    const Real zz = zAxis.z;
    const Vector3<Real> sums{yAxis.z + zAxis.y, zAxis.x + xAxis.z, xAxis.y + yAxis.x};
    const Vector3<Real> differences{yAxis.z - zAxis.y, zAxis.x - xAxis.z, xAxis.y - yAxis.x};
    if (xx + yy + zz > 0)
        return Normalize(Quaternion{differences.x, differences.y, differences.z, 1 + xx + yy + zz});
    if (xx >= yy && xx >= zz)
        return Normalize(Quaternion{1 + xx - yy - zz, sums.z, sums.y, differences.x});
    if (yy >= zz)
        return Normalize(Quaternion{sums.z, 1 - xx + yy - zz, sums.x, differences.y});
    return Normalize(Quaternion{sums.y, sums.x, 1 - xx - yy + zz, differences.z});
}

template <class Real>
Matrix3<Real> Quaternion<Real>::ToMatrix() const noexcept
{
    Matrix3<Real> rotation;
    for (Vector3<Real>& axis : rotation.columns)
        axis = *this * axis;
    return rotation;
}

template <class Real>
Quaternion<Real> Slerp(const Quaternion<Real>& a, const Quaternion<Real>& b, std::type_identity_t<Real> t) noexcept
{
    // Unlike an arc cosine, the arc tangent keeps its precision when the two are close.
    const Quaternion<Real> step = Conjugate(a) * b;
    const Vector3<Real> axis{step.x, step.y, step.z};
    const Real angle = 2 * std::atan2(Length(axis), std::abs(step.w));
    return a * Quaternion<Real>::FromAxisAngle(step.w < 0 ? -axis : axis, angle * t);
}

template struct Quaternion<float>;
template struct Quaternion<double>;
template Quaternion<float> Slerp(const Quaternion<float>&, const Quaternion<float>&, float) noexcept;
template Quaternion<double> Slerp(const Quaternion<double>&, const Quaternion<double>&, double) noexcept;
} // namespace wm
